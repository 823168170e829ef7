"""Who started this process, in the form that Lightning asks for. Its own guess misses some uses of srun."""

import os

from lightning_fabric.plugins.environments import (
    ClusterEnvironment,
    LightningEnvironment,
    SLURMEnvironment,
    TorchElasticEnvironment,
)


class _SlurmStep(SLURMEnvironment):
    """The layout is the step's own, so how the allocation was asked for does not matter."""

    @staticmethod
    def _validate_srun_variables() -> None:
        pass

    def validate_settings(self, num_devices: int, num_nodes: int) -> None:
        pass


def environment(*, launched: bool) -> ClusterEnvironment:
    """What tells Lightning this process's rank: its own launcher, torchrun or srun."""
    if not launched:
        return LightningEnvironment()
    return TorchElasticEnvironment() if "LOCAL_WORLD_SIZE" in os.environ else _SlurmStep(auto_requeue=False)
