"""Starting the processes of one command, or joining those that torchrun or Slurm started."""

import logging
import os
import sys
import threading
import time
from dataclasses import replace
from datetime import timedelta
from typing import Literal, NamedTuple

from pydantic import PositiveInt

from conceptkit.core.errors import InputError
from conceptkit.core.progress import log
from conceptkit.core.settings import Settings
from conceptkit.core.training.ranks import ALONE, Ranks

#: How long a rank waits for the others. The launcher ends all if one dies; a slow one may encode for hours more.
_PATIENCE = timedelta(days=2)


class Cluster(Settings):
    """The processes that the user asks for."""

    #: Processes on each machine. "auto" is as many as the launcher started, or else one per GPU.
    devices: PositiveInt | Literal["auto"] = "auto"
    nodes: PositiveInt | None = None
    #: Lightning's name for how training is spread. Each rank holds the whole model.
    strategy: Literal["auto", "ddp", "ddp_find_unused_parameters_true"] = "auto"


class Layout(NamedTuple):
    """How many processes there are on each of how many machines."""

    devices: int = 1
    nodes: int = 1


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
    """This process's number on its machine, if it has joined others."""
    is_joined = Ranks.of_process_group().count > 1
    return int(os.environ.get("LOCAL_RANK", os.environ.get("SLURM_LOCALID", 0))) if is_joined else 0


def join(cluster: Cluster) -> Ranks:
    """Connect to the other processes, if there are any. Without a launcher, Lightning starts them."""
    wanted = _resolve(cluster)
    count = wanted.devices * wanted.nodes
    if count == 1:
        return ALONE
    if (joined := Ranks.of_process_group().count) == 1:
        _connect(wanted)
    elif joined != count:
        raise InputError(f"This program already runs on {joined} devices. Keep to that, or to one.")
    strategy = "ddp" if cluster.strategy == "auto" else cluster.strategy
    return replace(Ranks.of_process_group(), nodes=wanted.nodes, strategy=strategy)


def _resolve(cluster: Cluster) -> Layout:
    if started := launched():
        if cluster.devices not in ("auto", started.devices) or cluster.nodes not in (None, started.nodes):
            raise InputError(
                f"The launcher started {started.devices} processes on each of {started.nodes} nodes, which is "
                "not what --devices and --nodes say. Leave them out."
            )
        return started
    if (cluster.nodes or 1) > 1:
        raise InputError(
            f"--nodes {cluster.nodes} needs a launcher. Start the command with torchrun or srun."
        )
    if cluster.devices != "auto":
        return Layout(cluster.devices)
    import torch

    return Layout(max(1, torch.cuda.device_count()))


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
    if Ranks.of_process_group().rank:
        log.setLevel(logging.ERROR)
        if not launched():
            threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()


def _end_with(parent: int) -> None:
    """A process whose parent was killed would keep its GPU until it next needs the others."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
