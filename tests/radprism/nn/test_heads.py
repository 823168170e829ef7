import pytest
import torch
from torch.nn import functional

from conceptkit.radprism.nn.cross_attention import CrossAttentionHead
from conceptkit.radprism.nn.pooling import PoolingHead, coarse
from conceptkit.radprism.settings import RadPRISMSettings


def unfolded(head, patches):
    projected = head.norm(head.project(patches))
    tokens = head.concept_tokens.expand(len(patches), -1, -1)
    attended, weights = head.attention(head.norm(tokens), projected, projected)
    features = tokens + attended
    return features + head.feed_forward(features), weights


def test_the_papers_head_equals_multihead_attention_with_its_gradients():
    torch.manual_seed(0)
    head, patches = (
        CrossAttentionHead(5, 20, 8, RadPRISMSettings(dimensions=36)).double().eval(),
        torch.randn(3, 16, 20).double(),
    )
    torch.nn.init.normal_(head.attention.in_proj_bias)
    features, (expected, weights) = head(patches)[1], unfolded(head, patches)
    torch.testing.assert_close(features, expected)
    torch.testing.assert_close(head.maps(patches, None), weights)
    inputs = [head.concept_tokens, head.project.weight, head.attention.in_proj_weight]
    ours, theirs = (torch.autograd.grad(output.square().sum(), inputs) for output in (features, expected))
    torch.testing.assert_close(ours, theirs)


@pytest.mark.parametrize("side", [2, 4, 8, 14, 16, 37])
def test_patches_of_any_grid_are_averaged_without_the_pooling_that_mps_lacks(side, monkeypatch):
    patches = torch.randn(2, side**2, 3)
    expected = functional.adaptive_avg_pool2d(patches.mT.unflatten(2, (side, side)), 8).flatten(2).mT
    monkeypatch.delattr(functional, "adaptive_avg_pool2d")
    torch.testing.assert_close(coarse(patches), expected)


def test_the_default_map_peaks_on_the_evidence_for_a_concept_not_against_it():
    head, patches = PoolingHead(1, 4, 4, RadPRISMSettings(dimensions=2)), torch.zeros(1, 256, 4)
    with torch.no_grad():
        head.value[0, 0, 0] = 1
    patches[0, 16 * 4 + 11, 0], patches[0, 16 * 12 + 3, 0] = 1, -5
    assert head.maps(patches, torch.tensor([[1.0, 0]])).argmax() == 16 * 4 + 11
