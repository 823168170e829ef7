"""Times a command in a process of its own."""

import json
import subprocess
import sys
from pathlib import Path

# A child's peak memory starts at its parent's size, so a small process stands in between.
_STOPWATCH = """
import json, resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
seconds, used = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
print(json.dumps({"seconds": seconds, "cpu_seconds": used.ru_utime + used.ru_stime, "peak_megabytes": peak}))
"""


def measure_python(*arguments: str | Path) -> dict[str, float]:
    """Wall time, CPU time and peak resident memory of `python ARGUMENTS`."""
    command = [sys.executable, "-c", _STOPWATCH, sys.executable, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout)


def measure_command(*arguments: str | Path) -> dict[str, float]:
    return measure_python("-m", "conceptkit", *arguments)
