import pytest
import torch

import conceptkit as ck
from conceptkit.core.runs.model_folder import ModelFolder


def schema(**groups):
    nodes = [
        {"name": name, "concepts": [{"name": leaf} for leaf in leaves]} for name, leaves in groups.items()
    ]
    return ck.Schema.load({"name": "test", "concepts": nodes})


@pytest.fixture
def folder(tmp_path):
    stored = ModelFolder(tmp_path / "model", "radprism", {})
    stored.save(schema(first=["mass", "cyst"], second=["tear", "scar"]), {"bias": torch.arange(4)})
    return stored.path


def test_concepts_keep_their_weights_when_the_schema_is_reordered(folder):
    schema(second=["scar", "tear"], first=["cyst", "mass"]).save(folder / "schema.yaml")
    assert [one.name for one in ModelFolder.open(folder).schema().visible] == ["mass", "cyst", "tear", "scar"]


def test_a_schema_with_other_concepts_is_refused(folder):
    schema(first=["mass", "cyst"], second=["tear", "stone"]).save(folder / "schema.yaml")
    with pytest.raises(ck.InputError, match="changed: scar, stone"):
        ModelFolder.open(folder).schema()
