"""Times a command in a process of its own."""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path

from benchmarks._size import Size

# A child's peak memory starts at its parent's size, so a small process stands in between.
_STOPWATCH = """
import json, resource, subprocess, sys, time
began = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
# Among real images a few are refused, which gives status 1 after all the work is done.
if done.returncode and not (done.returncode == 1 and "failures.csv" in done.stderr):
    sys.exit(done.stderr)
seconds, used = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
print(json.dumps({"seconds": seconds, "cpu_seconds": used.ru_utime + used.ru_stime, "peak_megabytes": peak}))
"""


def measure_python(size: Size, *arguments: str | Path) -> dict[str, float]:
    """Wall time, CPU time and peak resident memory of `python ARGUMENTS`."""
    if size is Size.TINY:
        return _in_this_process(*map(str, arguments))
    command = [sys.executable, "-c", _STOPWATCH, sys.executable, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout)


def measure_command(size: Size, *arguments: str | Path) -> dict[str, float]:
    return measure_python(size, "-m", "conceptkit", *arguments)


def _in_this_process(flag: str, code: str, *arguments: str) -> dict[str, float]:
    """At the tiny size, a new process would spend nearly all its time on imports."""
    from conceptkit.cli.main import main

    clock, cpu = time.perf_counter(), time.process_time()
    try:
        exec(code, {}) if flag == "-c" else main(list(arguments))
    except SystemExit as stop:
        if stop.code:
            raise RuntimeError(f"conceptkit {' '.join(arguments)}: exit status {stop.code}") from None
    peak = (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    )
    return {
        "seconds": time.perf_counter() - clock,
        "cpu_seconds": time.process_time() - cpu,
        "peak_megabytes": peak,
    }
