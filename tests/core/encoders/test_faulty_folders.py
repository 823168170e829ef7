"""Encoders that are incomplete or unusual on disk either give the right tokens or are refused."""

import json
import shutil

import huggingface_hub as hub
import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file

from conceptkit.core.cache import Cache
from conceptkit.core.encoders.hub import PREPROCESSOR, Pretrained
from conceptkit.core.encoders.image import ImageEncoder, ImageSettings
from conceptkit.core.encoders.text import TextSettings
from conceptkit.core.errors import InputError
from conceptkit.core.towers import Towers
from conceptkit.core.training.devices import Hardware

pytestmark = pytest.mark.usefixtures("no_network")

PIXELS = torch.rand(2, 3, 56, 56, generator=torch.Generator().manual_seed(0))
HALVES = json.dumps({"image_mean": [0.5] * 3, "image_std": [0.5] * 3})
SHAPE = {"hidden_size": 24, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 24}


def tokens_of(folder):
    return ImageEncoder(ImageSettings(name=str(folder), size=56))(PIXELS)


def embed(folder, cache):
    towers = Towers(Hardware("cpu", "fp32"), Cache(cache))
    return towers.text(TextSettings(name=str(folder)), "en").embed(["no effusion"])


@pytest.fixture
def snapshot(tiny_vit, tmp_path, monkeypatch):
    """The hub's cache after another program has fetched only the config and the weights of some/vit."""
    monkeypatch.setattr(hub.constants, "HF_HUB_CACHE", str(tmp_path))
    (refs := tmp_path / "models--some--vit/refs").mkdir(parents=True)
    (refs / "main").write_text("a" * 40)
    monkeypatch.setattr(hub, "snapshot_download", lambda *_, **__: None)
    return shutil.copytree(tiny_vit, refs.parent / "snapshots" / ("a" * 40))


@pytest.fixture
def bert(tmp_path):
    folder = tmp_path / "bert"
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "no", "effusion"]
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **SHAPE)).save_pretrained(folder)
    transformers.BertTokenizer({word: number for number, word in enumerate(words)}).save_pretrained(folder)
    return folder


def test_statistics_that_the_hubs_cache_lacks_are_fetched(snapshot, monkeypatch):
    monkeypatch.setattr(hub, "hf_hub_download", lambda _, file, **__: (snapshot / file).write_text(HALVES))
    encoder = ImageEncoder(ImageSettings(name="some/vit", size=56))
    assert encoder.mean.flatten().tolist() == encoder.std.flatten().tolist() == [0.5] * 3


def test_statistics_that_cannot_be_fetched_are_not_replaced(snapshot, monkeypatch):
    def unreachable(*_, **__):
        raise ConnectionError

    monkeypatch.setattr(hub, "hf_hub_download", unreachable)
    with pytest.raises(InputError, match=f"lacks {PREPROCESSOR}"):
        tokens_of("some/vit")


def test_a_model_notices_other_statistics_under_the_same_weights(snapshot):
    before = Pretrained.fetch(str(snapshot)).fingerprint
    (snapshot / PREPROCESSOR).write_text(HALVES)
    with pytest.raises(InputError, match="other preprocessing"):
        Pretrained.fetch(str(snapshot)).require(before)


def test_weights_under_other_keys_are_refused(snapshot, bert, tmp_path):
    for folder in (snapshot, bert):
        weights = load_file(folder / "model.safetensors")
        renamed = {f"student.{key}": value.clone() for key, value in weights.items()}
        save_file(renamed, folder / "model.safetensors", {"format": "pt"})
    with pytest.raises(InputError, match="would be random"):
        tokens_of(snapshot)
    with pytest.raises(InputError, match="would be random"):
        embed(bert, tmp_path / "cache")


def test_a_masked_autoencoder_gives_every_patch_in_its_place(tmp_path):
    config = transformers.ViTMAEConfig(image_size=56, patch_size=14, **SHAPE | {"num_hidden_layers": 1})
    model = transformers.ViTMAEModel(config)
    for name, weight in model.named_parameters():
        if "attention" in name:  # Without attention, a token depends on its own patch alone.
            weight.data.zero_()
    model.save_pretrained(tmp_path)
    encoder, changed = ImageEncoder(ImageSettings(name=str(tmp_path), size=56)), PIXELS.clone()
    changed[..., 14:28, 28:42] = 0
    differs = (encoder(PIXELS) != encoder(changed)).any(dim=-1)
    assert differs[0].tolist() == [place == 1 + 4 + 2 for place in range(17)]


def test_a_text_encoder_saved_in_bf16_computes_in_fp32(bert, tmp_path):
    model = transformers.BertModel.from_pretrained(bert).bfloat16()
    model.save_pretrained(bert)
    mean = model.float()(torch.tensor([[2, 5, 6, 3]])).last_hidden_state.mean(dim=1).detach()
    np.testing.assert_allclose(embed(bert, tmp_path / "cache"), mean / mean.norm(), atol=1e-5)


@pytest.mark.parametrize("other", ["model.safetensors", "open_clip_pytorch_model.bin"])
def test_of_two_weight_files_the_one_that_is_hashed_is_loaded(clip, tmp_path, other):
    folder = shutil.copytree(clip, tmp_path / "clip")
    weights = {key: value + 1 for key, value in load_file(clip / "open_clip_model.safetensors").items()}
    (torch.save if other.endswith(".bin") else save_file)(weights, folder / other)
    assert Pretrained.fetch(str(folder)).fingerprint == Pretrained.fetch(str(clip)).fingerprint
    assert torch.equal(tokens_of(folder), tokens_of(clip))
