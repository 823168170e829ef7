"""Watches a command's system calls, since compiled libraries reach the network without Python's knowledge."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

_CALLS = "connect,sendto,sendmsg,sendmmsg"
_HUSHED = re.compile("OFFLINE|TELEMETRY|DO_NOT_TRACK|XDG_|^CI$")
HAS_STRACE = bool(shutil.which("strace"))


def run_offline(command, **variables):
    """The output of `command`, run with no library told to be quiet. Fails if strace saw it try the network."""
    environment = {name: value for name, value in os.environ.items() if not _HUSHED.search(name)} | variables
    with tempfile.NamedTemporaryFile("r") as calls:
        # Every attempt is recorded and made to fail, so that not even a failing test sends anything.
        strace = [
            "strace",
            "-fo",
            calls.name,
            "--seccomp-bpf",
            f"-etrace={_CALLS}",
            f"-einject={_CALLS}:error=EPERM",
        ]
        printed = subprocess.check_output(
            [*(strace if HAS_STRACE else ()), *command],
            cwd=Path(__file__).parents[1],
            env=environment,
            text=True,
        )
        assert not [call for call in calls if "AF_INET" in call], "The network was asked for."
    return printed
