import subprocess
import sys

import pytest


def test_the_help_loads_no_heavy_library():
    code = "import sys; from conceptkit.cli.main import build_app; build_app(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {"numpy", "pandas", "pydantic", "torch"}.isdisjoint(loaded.split())


@pytest.mark.parametrize(
    ("stop", "status"), [("exit(0)", 0), ("exit(3)", 3), ("exit('No room')", 1), ("1 / 0", 1)]
)
def test_the_quick_exit_keeps_the_status_the_output_and_the_libraries_tidying(stop, status):
    code = f"""
import atexit
from conceptkit.cli import main
main.main = lambda: (atexit.register(print, "tidied", end=""), print("said"), {stop})
main.start()"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (status, "said\ntidied")
