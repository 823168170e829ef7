"""Starting a program as two ranks on this machine, in each of the ways that users do."""

import os
import socket
import subprocess
import sys

ONE_THREAD = {"OMP_NUM_THREADS": "1", "GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"}


def start(*arguments, **variables):
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        env=os.environ | ONE_THREAD | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def wait(*processes, status=0):
    """All that the processes printed."""
    try:
        printed = "".join(process.communicate(timeout=600)[0] for process in processes)
    finally:
        for process in processes:
            process.kill()
    assert [process.returncode for process in processes] == [status] * len(processes), printed
    return printed


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return str(server.getsockname()[1])


def on_two_nodes(*arguments):
    """Two torchrun agents on loopback, with a process each."""
    torchrun = [
        "-m",
        "torch.distributed.run",
        "--nnodes=2",
        "--master-addr=127.0.0.1",
        f"--master-port={free_port()}",
    ]
    return wait(*(start(*torchrun, f"--node-rank={node}", *arguments) for node in range(2)))


def as_slurm_tasks(*arguments, **allocation):
    """Two processes with the variables that `srun --ntasks=2` sets, inside `salloc` unless `allocation` differs."""
    step = {"NTASKS": "2", "STEP_NUM_TASKS": "2", "STEP_NUM_NODES": "1", "NODEID": "0"}
    step |= {"JOB_NAME": "interactive", "JOB_ID": "1", "NODELIST": "127.0.0.1"} | allocation
    port = free_port()
    tasks = [step | {"PROCID": task, "LOCALID": task} for task in "01"]
    variables = [{f"SLURM_{name}": value for name, value in task.items()} for task in tasks]
    return wait(*(start(*arguments, MASTER_PORT=port, **own) for own in variables))
