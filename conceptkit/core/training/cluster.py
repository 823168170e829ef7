"""Starting the processes of one command, or joining those that torchrun or Slurm started."""

import logging
import os
import sys
import threading
import time
from datetime import timedelta
from typing import Literal, NamedTuple

from pydantic import PositiveInt

from conceptkit.core.errors import InputError
from conceptkit.core.progress import log
from conceptkit.core.settings import Settings
from conceptkit.core.training import ranks

#: How long a rank waits for the others. The launcher ends all if one dies; a slow one may encode for hours more.
_PATIENCE = timedelta(days=2)


class Cluster(Settings):
    #: Processes on each machine. "auto" is as many as the launcher started, or else one per GPU.
    devices: PositiveInt | Literal["auto"] = "auto"
    nodes: PositiveInt | None = None
    #: Lightning's name for how training is spread. Each rank holds the whole model.
    strategy: Literal["auto", "ddp", "ddp_find_unused_parameters_true"] = "auto"


class Layout(NamedTuple):
    devices: int = 1
    nodes: int = 1
    strategy: str = "ddp"


_joined: Layout | None = None


def layout() -> Layout:
    """What `join` set up."""
    return _joined or Layout()


def launched() -> Layout | None:
    """The processes that torchrun or srun started with this one, if there are several."""
    variables = os.environ
    if "LOCAL_WORLD_SIZE" in variables:
        total = int(variables["WORLD_SIZE"])
        nodes = total // int(variables["LOCAL_WORLD_SIZE"])
    elif "SLURM_PTY_PORT" in variables:  # A shell, which is the only task of its step that runs.
        return None
    else:
        total = int(variables.get("SLURM_STEP_NUM_TASKS", 1))
        nodes = int(variables.get("SLURM_STEP_NUM_NODES", 1))
    return Layout(total // nodes, nodes) if total > 1 else None


def local_rank() -> int:
    """This process's number on its machine."""
    return int(os.environ.get("LOCAL_RANK", os.environ.get("SLURM_LOCALID", 0))) if _joined else 0


def join(cluster: Cluster) -> bool:
    """Connect to the other processes, and say whether there are any. Without a launcher, Lightning starts them."""
    global _joined
    wanted = _resolve(cluster)
    if wanted.devices * wanted.nodes == 1:
        return False
    if _joined is None:
        _connect(wanted)
    elif _joined[:2] != wanted[:2]:
        raise InputError(f"This program already runs on {_joined.devices} devices. Keep to that, or to one.")
    _joined = wanted
    return True


def _resolve(cluster: Cluster) -> Layout:
    strategy = "ddp" if cluster.strategy == "auto" else cluster.strategy
    if started := launched():
        if cluster.devices not in ("auto", started.devices) or cluster.nodes not in (None, started.nodes):
            raise InputError(
                f"The launcher started {started.devices} processes on each of {started.nodes} nodes, which is "
                "not what --devices and --nodes say. Leave them out."
            )
        return started._replace(strategy=strategy)
    if (cluster.nodes or 1) > 1:
        raise InputError(
            f"--nodes {cluster.nodes} needs a launcher. Start the command with torchrun or srun."
        )
    if cluster.devices != "auto":
        return Layout(cluster.devices, 1, strategy)
    import torch

    return Layout(max(1, torch.cuda.device_count()), 1, strategy)


def _connect(wanted: Layout) -> None:
    import torch
    from lightning_fabric import Fabric
    from lightning_fabric.strategies import DDPStrategy

    from conceptkit.core.training.launchers import environment

    if not launched() and not hasattr(sys.modules["__main__"], "__file__"):
        raise InputError(
            "Several devices need a script, which each of them runs. Use one, or the command line."
        )
    if wanted.nodes == 1:
        # Ranks exchange patients' data, which has no business on the network here.
        os.environ.setdefault("GLOO_SOCKET_IFNAME", "lo0" if sys.platform == "darwin" else "lo")
    logging.getLogger("lightning_fabric").setLevel(logging.ERROR)
    strategy = DDPStrategy(
        cluster_environment=environment(launched=launched() is not None),
        process_group_backend="cpu:gloo,cuda:nccl" if torch.cuda.is_available() else "gloo",
        timeout=_PATIENCE,
    )
    Fabric(accelerator="cpu", strategy=strategy, devices=wanted.devices, num_nodes=wanted.nodes).launch()
    if ranks.rank():
        log.setLevel(logging.ERROR)
        if not launched():
            threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()


def _end_with(parent: int) -> None:
    """A process whose parent was killed would keep its GPU until it next needs the others."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
