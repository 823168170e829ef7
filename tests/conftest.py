import gc
import json
import os

import pytest

# As the command line does: with torch loaded, looking for cycles as often as Python would takes much of the time.
gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests share one cache of their own and leave the user's alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CONCEPTKIT_CACHE", os.fspath(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def cli(capsys):
    """Run the command line in this process; returns the exit status and all that it printed."""
    from conceptkit.cli.main import main

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return stop.value.code, printed.out + printed.err

    return run


@pytest.fixture(scope="session")
def tiny_vit(tmp_path_factory):
    """The folder of a random DINOv2 with registers, 24 wide and 4 deep."""
    import torch
    import transformers

    torch.manual_seed(0)
    config = transformers.Dinov2WithRegistersConfig(
        hidden_size=24,
        num_hidden_layers=4,
        num_attention_heads=2,
        image_size=56,
        patch_size=14,
        num_register_tokens=2,
    )
    folder = tmp_path_factory.mktemp("tiny_vit")
    transformers.Dinov2WithRegistersModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def chest_archive(tmp_path_factory):
    """The folder of a small demo archive, with `archive.csv` and `boxes.csv`."""
    from conceptkit.datasets.demo import chest as demo_chest

    folder = tmp_path_factory.mktemp("chest") / "archive"
    demo_chest.write(folder, examinations=140, seed=0)
    return folder


@pytest.fixture(scope="session")
def chest_run(chest_archive, tmp_path_factory):
    """A RadPRISM run on `chest_archive`, with the real default encoders at a small size."""
    import conceptkit as ck

    out = tmp_path_factory.mktemp("chest") / "run"
    settings = {
        "image.size": 112,
        "split.test": 0.25,
        "split.validation": 0.15,
        "replicates": 50,
        "min_steps": 60,
    }
    ck.train(
        "radprism",
        chest_archive / "archive.csv",
        "chest_xray",
        out,
        by="site",
        logger="csv",
        settings=settings,
    )
    return out


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """The folder of a tiny random open_clip model, whose text tower takes 32 tokens."""
    import open_clip
    import torch
    from safetensors.torch import save_file

    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("clip")
    config = {
        "embed_dim": 16,
        "vision_cfg": {"image_size": 32, "layers": 2, "width": 32, "head_width": 16, "patch_size": 8},
        "text_cfg": {"context_length": 32, "width": 16, "heads": 2, "layers": 1},
    }
    save_file(open_clip.CLIP(**config).state_dict(), folder / "open_clip_model.safetensors")
    (folder / "open_clip_config.json").write_text(json.dumps({"model_cfg": config}))
    return folder


@pytest.fixture
def no_network():
    """Fails the test if it tries to reach any host."""
    from tests.network import closed_network

    with closed_network():
        yield
