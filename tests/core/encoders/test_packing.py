import pytest
import torch

from conceptkit.core.encoders.packing import pack, packed_rows, unpack


@pytest.mark.parametrize("count", [2, 5, 6, 7, 65, 257])
@pytest.mark.parametrize("seed", range(3))
def test_values_come_back_within_half_a_step_and_the_summary_exactly(count, seed):
    random = torch.Generator().manual_seed(seed)
    tokens = (torch.randn(3, count, 11, generator=random) * torch.logspace(-3, 2, 11)).half()
    tokens[:, :, 4] = 1.5
    packed = pack(tokens)
    assert packed.shape == (3, packed_rows(count), 11)
    restored = unpack(packed, count)
    assert torch.equal(restored[:, 0], tokens[:, 0])
    patches = tokens[:, 1:].float()
    spread = (patches.amax(dim=1) - patches.amin(dim=1))[:, None]
    assert (
        (restored[:, 1:] - patches).abs() <= spread / 14 + 2e-3 * patches.abs().amax(dim=1, keepdim=True)
    ).all()
    assert torch.equal(unpack(packed[:, : packed_rows(1)], 1), tokens[:, :1])


def test_it_is_over_four_times_smaller_at_the_default_size_and_the_papers():
    assert 257 / packed_rows(257) > 4.6
    assert 1370 / packed_rows(1370) > 4.9
