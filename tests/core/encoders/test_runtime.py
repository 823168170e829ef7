import copy
import socket
import sys

import numpy as np
import pytest
import torch

from conceptkit.core.cache import Cache
from conceptkit.core.encoders import runtime
from conceptkit.core.encoders.image import ImageEncoder, ImageSettings, OnnxImageEncoder
from conceptkit.core.encoders.text import TextSettings
from conceptkit.core.images.decoding import read_image
from conceptkit.core.towers import Towers
from conceptkit.core.training.devices import Hardware
from tests.system_calls import HAS_STRACE, run_offline

pytest.importorskip("onnxruntime", reason="It has no build for this Python.")

#: As in the shared run, so that it is converted once.
REAL = ImageSettings(size=112, depths=[0.5, 0.67])


@pytest.fixture
def any_size(monkeypatch):
    monkeypatch.setattr(runtime, "SIZES", range(10**9))


def on_cpu(precision="auto", **options):
    return Towers(Hardware.detect("cpu", precision), **options)


def test_int8_keeps_the_tokens_and_an_image_does_not_depend_on_its_batch(chest_archive):
    source = on_cpu().image(REAL)
    pixels = [source.fit(read_image(path)) for path in sorted(chest_archive.rglob("*.png"))[:5]]
    pixels[0][..., 40:] = 0  # A mammogram is mostly black.
    tokens = source.encode(pixels)
    assert source.encoder.precision == "int8"
    assert torch.equal(copy.deepcopy(source).encode(pixels[3:4]), tokens[3:4])
    exact = ImageEncoder(REAL)(torch.stack(pixels))
    assert torch.cosine_similarity(tokens.float(), exact, dim=-1).mean(dim=1).min() > 0.99


def test_a_model_of_the_first_release_gets_torchs_tokens_even_after_damage(tiny_vit, any_size, tmp_path):
    settings, pixels = ImageSettings(name=tiny_vit, size=42, depths=[0.5, 1]), torch.rand(2, 3, 42, 42)
    for _ in range(2):
        encoder = on_cpu(cache=Cache(tmp_path)).for_model("0" * 32).image(settings).encoder
        assert isinstance(encoder, OnnxImageEncoder)
        torch.testing.assert_close(encoder(pixels), ImageEncoder(settings)(pixels), atol=1e-4, rtol=0)
        [graph] = tmp_path.rglob("*.onnx")
        graph.write_bytes(graph.read_bytes()[:999])


def test_an_encoder_that_cannot_be_converted_stays_in_torch_and_is_tried_once(
    tiny_vit, any_size, tmp_path, monkeypatch
):
    tries = []
    monkeypatch.setattr(torch.onnx, "export", lambda *_, **__: tries.append(1) or 1 / 0)
    for _ in range(2):
        source = on_cpu(cache=Cache(tmp_path)).image(ImageSettings(name=tiny_vit, size=28))
        assert source.encode([torch.rand(3, 28, 28)]).shape == (1, 5, 24)
    assert tries == [1]


def test_without_a_writable_cache_the_encoder_stays_in_torch(tiny_vit, any_size, tmp_path):
    (tmp_path / "file").touch()
    source = on_cpu(cache=Cache(tmp_path / "file/cache")).image(ImageSettings(name=tiny_vit, size=28))
    assert source.encode([torch.rand(3, 28, 28)]).shape == (1, 5, 24)


def test_text_is_the_same_as_from_torch(tmp_path):
    texts = ["Kein Erguß.", "the lungs are clear " * 90, "", "Stable 4 mm NODULE", "Mild edema."]
    expected = Towers(Hardware("cpu", "fp32"), Cache(tmp_path)).text(TextSettings(), "en").embed(texts)
    np.testing.assert_allclose(on_cpu().text(TextSettings(), "en").embed(texts), expected, atol=1e-5)


PROGRAM = """
import sys, time, uuid, torch
from conceptkit.core.encoders.image import ImageSettings
from conceptkit.core.encoders.text import TextSettings
from conceptkit.core.towers import Hardware, Towers
towers = Towers(Hardware.detect("cpu"))
towers.image(ImageSettings(size=112, depths=[0.5, 0.67])).encode([torch.rand(3, 112, 112)])
towers.text(TextSettings(), "en").embed([uuid.uuid4().hex])
print(*sys.modules)
"""


@pytest.mark.skipif(not HAS_STRACE, reason="strace is not installed.")
def test_cached_graphs_open_no_socket_write_no_device_id_and_import_no_model_library(tmp_path):
    from huggingface_hub.constants import HF_HOME

    on_cpu().image(REAL)
    on_cpu().text(TextSettings(), "en").embed([str(tmp_path)])
    (home := tmp_path / "home").mkdir()
    modules = run_offline([sys.executable, "-c", PROGRAM], HOME=home, HF_HOME=HF_HOME).split()
    assert not list(home.iterdir())
    assert "onnxruntime" in modules
    assert not {"transformers", "sentence_transformers", "torchvision", "onnxscript"} & set(modules)


@pytest.mark.skipif(not HAS_STRACE, reason="strace is not installed.")
def test_a_connection_would_be_noticed_even_if_its_failure_is_swallowed():
    with socket.create_server(("127.0.0.1", 0)) as server, pytest.raises(AssertionError, match="network"):
        run_offline(
            [sys.executable, "-c", f"import socket; socket.socket().connect_ex({server.getsockname()})"]
        )
