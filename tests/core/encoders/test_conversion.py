import pytest
import torch

pytest.importorskip("onnxruntime")

from conceptkit.core.encoders.conversion import convert_image_encoder
from conceptkit.core.encoders.runtime import Graph


class WithHugeToken(torch.nn.Module):
    """Its last layer reads one token that dwarfs the rest, as the late layers of DINOv2-base do."""

    def __init__(self):
        super().__init__()
        self.layers = torch.nn.ModuleList(torch.nn.Linear(64, 64) for _ in range(7))
        self.huge = torch.zeros(48, 64)
        self.huge[0] = 1e3

    def forward(self, pixels):
        tokens = pixels.reshape(1, 48, 64)
        for layer in self.layers[:-1]:
            tokens = tokens + layer(tokens).tanh()
        return self.layers[-1](tokens + self.huge)


def test_a_layer_that_rounding_would_spoil_stays_exact_while_the_others_are_rounded():
    torch.manual_seed(0)
    encoder, pixels = WithHugeToken(), torch.rand(1, 3, 32, 32)
    graph = Graph(convert_image_encoder(encoder, 32, {}, int8=True))
    assert graph.facts["precision"] == "int8"
    found, expected = torch.from_numpy(graph.run(pixels.numpy())[0]), encoder(pixels)
    assert 0 < (found - expected)[0, 1:].abs().max() < 0.05
