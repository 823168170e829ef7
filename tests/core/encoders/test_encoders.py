import numpy as np
import pytest
import torch
from PIL import Image

from conceptkit.core import cache as cache_module
from conceptkit.core.archive import facts as image_facts
from conceptkit.core.cache import Cache
from conceptkit.core.encoders.hub import Pretrained
from conceptkit.core.encoders.image import ImageEncoder, ImageSettings
from conceptkit.core.encoders.text import ENGLISH, TextSettings
from conceptkit.core.encoders.tokens import Picture
from conceptkit.core.errors import InputError
from conceptkit.core.images.augmentation import Augmentation
from conceptkit.core.images.decoding import read_image
from conceptkit.core.towers import Towers
from conceptkit.core.training.devices import Hardware

CPU = Hardware("cpu", "fp32")
PIXELS = torch.rand(2, 3, 56, 56, generator=torch.Generator().manual_seed(0))


def test_transformers_tokens_match_the_models_own_hidden_states(tiny_vit):
    import transformers

    encoder = ImageEncoder(ImageSettings(name=tiny_vit, size=56, depths=[0.5, 1], mean=0, std=1))
    output = transformers.AutoModel.from_pretrained(tiny_vit)(PIXELS, output_hidden_states=True)
    expected = torch.cat(
        [torch.nn.functional.layer_norm(output.hidden_states[2], [24]), output.last_hidden_state], -1
    )
    without_registers = torch.cat([expected[:, :1], expected[:, 3:]], dim=1)
    torch.testing.assert_close(encoder(PIXELS), without_registers)
    assert len(ImageEncoder(ImageSettings(name=tiny_vit, size=56, depths=[0.5])).blocks) == 2


@pytest.mark.parametrize(("architecture", "grid"), [("test_vit", 4), ("test_resnet", 2)])
def test_timm_models_give_a_summary_and_a_grid(tmp_path, architecture, grid):
    import timm

    timm.models._hub.save_for_hf(timm.create_model(architecture), tmp_path, safe_serialization=True)
    encoder = ImageEncoder(ImageSettings(name=str(tmp_path), size=64, depths=[0.5, 0.67]))
    assert encoder(torch.rand(1, 3, 64, 64)).shape == (1, 1 + grid**2, encoder.width)


def test_both_towers_of_an_open_clip_model_load(clip):
    assert ImageEncoder(ImageSettings(name=str(clip), size=56))(PIXELS).shape == (2, 50, 32)
    long = "word " * 80
    first, second = (
        Towers(CPU).text(TextSettings(name=str(clip)), "en").embed([long + "left", long + "right"])
    )
    assert not np.allclose(first, second)


def test_text_matches_sentence_transformers_and_a_long_texts_ending_counts():
    from sentence_transformers import SentenceTransformer

    texts = ["No effusion.", "The heart is enlarged.", "No effusion."]
    encoder = Towers(CPU).text(TextSettings(), "en")
    np.testing.assert_allclose(encoder.embed(texts), SentenceTransformer(ENGLISH).encode(texts), atol=1e-5)
    long = "The lungs are clear. " * 70
    fracture, effusion, probe = encoder.embed(
        [long + "Rib fracture.", long + "Large effusion.", "Rib fracture."]
    )
    assert fracture @ probe > effusion @ probe + 0.01


def test_a_model_that_lacks_one_of_its_parts_is_not_taken_for_whole(tiny_vit, tmp_path):
    ImageEncoder(ImageSettings(name=tiny_vit, size=28)).model.save_pretrained(tmp_path, max_shard_size="50kB")
    assert Pretrained.fetch(str(tmp_path)).fingerprint
    max(tmp_path.glob("*.safetensors")).unlink()
    with pytest.raises(InputError, match="only some"):
        Pretrained.fetch(str(tmp_path))


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="no model weights"):
        ImageEncoder(ImageSettings(name=str(tmp_path)))


@pytest.fixture
def pictures(tmp_path):
    paths = [tmp_path / f"{number}.png" for number in range(3)]
    for path, noise in zip(
        paths, np.random.default_rng(0).integers(0, 255, (3, 40, 60), np.uint8), strict=True
    ):
        Image.fromarray(noise).save(path)
    return [Picture(str(path), f"{number:032x}") for number, path in enumerate(paths)]


def test_one_pass_serves_every_depth_and_needs_the_files_no_more(tiny_vit, pictures, tmp_path):
    towers = Towers(CPU, Cache(tmp_path / "cache"))
    variants = [ImageSettings(name=tiny_vit, size=56, depths=depths) for depths in ([0.25, 0.5], [1])]
    fresh = [towers.image(settings).take(pictures) for settings in variants]
    [source] = towers.covering(variants)
    source.store(pictures)
    for path in tmp_path.glob("*.png"):
        path.unlink()
    for settings, expected in zip(variants, fresh, strict=True):
        torch.testing.assert_close(towers.image(settings).take(pictures), expected)


def test_a_full_disk_means_encoding_on_the_fly(tiny_vit, pictures, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(cache_module, "RESERVE_BYTES", 10**18)
    source = Towers(CPU, Cache(tmp_path / "cache")).image(ImageSettings(name=tiny_vit, size=56))
    source.store(pictures)
    assert "lacks room" in caplog.text
    assert not list(tmp_path.rglob("*.npy"))
    assert source.take(pictures).shape == (3, 17, 24)


def test_an_augmented_view_repeats_and_blanks_the_corners(tiny_vit, pictures):
    augmentation = Augmentation(degrees=5, corners=(1, 1), corner_size=(0.5, 0.25))
    source = Towers(CPU).image(ImageSettings(name=tiny_vit, size=56), augmentation)
    first, again, second = (source.pixels(pictures[0]._replace(variant=variant)) for variant in (1, 1, 2))
    assert torch.equal(first, again)
    assert not torch.equal(first, second)
    assert first[:, :28, :14].max() == first[:, :28, -14:].max() == 0 < first[:, :28, 14:-14].max()


def test_compact_tokens_are_the_same_from_the_disk_as_without_room(tiny_vit, pictures, tmp_path):
    settings, cache = ImageSettings(name=tiny_vit, size=112, depths=[0.5, 1]), Cache(tmp_path / "cache")
    exact, source = (Towers(CPU, cache, compact).image(settings) for compact in (False, True))
    uncached = source.take(pictures)
    for one in (exact, source):
        one.store(pictures)
    assert torch.equal(source.take(pictures), uncached)
    assert torch.equal(source.take(pictures, 1), exact.take(pictures, 1))
    assert 0.98 < torch.cosine_similarity(uncached.float(), exact.take(pictures).float(), dim=-1).mean() < 1
    assert source.take([]).shape == (0, 65, 48)


def test_one_decoding_checks_and_encodes_and_a_changed_file_is_noticed(
    tiny_vit, pictures, tmp_path, monkeypatch
):
    decoded = []
    monkeypatch.setattr(image_facts, "_SETTLED_AFTER_SECONDS", 0)
    monkeypatch.setattr(image_facts, "read_image", lambda path: decoded.append(path) or read_image(path))
    cache, paths = Cache(tmp_path / "cache"), [picture.path for picture in pictures]
    source = Towers(CPU, cache).image(ImageSettings(name=tiny_vit, size=56))
    expected = source.take(pictures[:2])
    first = image_facts.inspect_images(paths, cache, [source], wanted=paths[:2])
    assert torch.equal(source.take([Picture("gone.png", facts.digest) for facts in first[:2]]), expected)
    Image.new("L", (9, 7)).save(paths[1])
    second = image_facts.inspect_images(paths, cache)
    assert sorted(decoded) == sorted([*paths, paths[1]])
    assert (second[0], second[1][1:], second[2]) == (first[0], (9, 7), first[2])
