import json

import numpy as np
import pandas as pd
import pytest

from conceptkit.datasets.demo import chest as demo_chest


@pytest.fixture(scope="package")
def training(tmp_path_factory, tiny_vit):
    """The arguments of a training with 499 test images, a probe by minibatches and augmented views."""
    folder = tmp_path_factory.mktemp("scaling") / "archive"
    demo_chest.write(folder, examinations=620, seed=1)
    table = pd.read_csv(folder / "archive.csv", dtype=str, keep_default_na=False).head(620)
    parts = np.repeat(["train", "validation", "test"], [90, 31, 499])
    table.assign(id=range(620), patient=range(620), split=parts).to_csv(folder / "archive.csv", index=False)
    settings = {
        "image": {"name": tiny_vit, "size": 56},
        "replicates": 20,
        "min_steps": 0,
        "batch_size": 16,
        "augmented_views": 1,
        "probe.schedule": {"epochs": 2, "batch_size": 16, "learning_rate": 0.01},
    }
    changes = [f"--set={key}={json.dumps(value)}" for key, value in settings.items()]
    return ["train", "radprism", folder / "archive.csv", "--schema=chest_xray", "--baseline=none", *changes]
