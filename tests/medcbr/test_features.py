import numpy as np
import pandas as pd
import pytest
import torch
from PIL import Image

from conceptkit.core.archive import stream
from conceptkit.core.cache import Cache
from conceptkit.core.encoders import tokens
from conceptkit.core.encoders.image import ImageEncoder, ImageSettings
from conceptkit.core.towers import Towers
from conceptkit.core.training.devices import Hardware
from conceptkit.medcbr.data import features
from conceptkit.medcbr.nn.focus import Focus
from conceptkit.medcbr.settings import MedCBRSettings


@pytest.fixture
def listed(tmp_path):
    """Seven images of different sizes, of which the third is missing and the fifth blank."""
    random, paths = np.random.default_rng(0), [str(tmp_path / f"{number}.png") for number in range(7)]
    for number in (0, 1, 3, 4, 5, 6):
        noise = random.integers(0, 1 if number == 4 else 255, (60 + number, 80), np.uint8)
        Image.fromarray(noise).save(paths[number])
    rows = {
        "id": list("abcdefg"),
        "image": paths,
        "path": paths,
        "x": range(7),
        "y": 9,
        "width": 30,
        "height": 20,
    }
    return pd.DataFrame(rows, index=range(10, 17))


@pytest.mark.parametrize(
    ("changes", "pictures_each"),
    [
        ({"region": "whole"}, 2),
        ({"region": "whole", "whole.scales": [0.7, 1.0], "whole.copies": 1}, 4),
        ({"region": "whole", "whole.scales": [0.7], "whole.depths": [0.25, 0.5]}, 2),
        ({"region": "whole", "focus": None}, 2),
        ({"region": "lesion"}, 4),
    ],
)
def test_new_images_get_the_features_of_training_from_one_decoding(
    changes, pictures_each, listed, tiny_vit, tmp_path, monkeypatch
):
    settings = MedCBRSettings().updated({"image.name": tiny_vit, "image.size": 56} | changes)
    featurizer = features.Featurizers(Towers(Hardware("cpu", "fp32"), Cache(tmp_path / "cache"))).get(
        settings
    )
    focus = Focus.of(torch.linspace(-1, 1, 24), torch.tensor(0.3)) if featurizer.patch_width else None
    decoded, encoded, failures, read = [], [], [], stream.read_image
    for module in (stream, tokens, features):
        monkeypatch.setattr(module, "read_image", lambda path: decoded.append(path) or read(path))
    featurizer.tokens.encoder.register_forward_hook(lambda _, __, out: encoded.append(len(out)))

    rows, found = zip(*featurizer.describe(listed, focus, failures), strict=True)
    images = pd.concat(rows)
    assert list(images.index) == [10, 11, 13, 15, 16] and [one.id for one in failures] == ["c", "e"]
    assert sorted(decoded) == list(listed["path"]) and sum(encoded) == 5 * pictures_each

    featurizer.store(images)
    expected = featurizer.focused(images, featurizer.features(images), focus)
    assert expected.shape == (5, featurizer.full_width)
    torch.testing.assert_close(torch.cat(found), expected, atol=3e-3, rtol=0, equal_nan=True)


@pytest.mark.parametrize("depths", [[0.5], [1.0], [0.45, 0.5], [1.0, 0.25]])
def test_some_depths_of_an_encoder_equal_an_encoder_of_those_depths(depths, tiny_vit):
    wide, narrow = (
        ImageEncoder(ImageSettings(name=tiny_vit, size=56, depths=some))
        for some in ([1, 0.25, 0.45, 0.5], depths)
    )
    pixels = torch.rand(2, 3, 56, 56, generator=torch.Generator().manual_seed(0))
    torch.testing.assert_close(wide.at_depths(wide(pixels), depths), narrow(pixels))
