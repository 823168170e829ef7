import pytest
import torch

from conceptkit.radprism.data.batches import NO_TEXT, Batch
from conceptkit.radprism.module import RadPRISM
from conceptkit.radprism.network import Alignment
from conceptkit.radprism.nn.fusion import fuse_views
from conceptkit.radprism.settings import RadPRISMSettings

WIDTH, TEXT_WIDTH = 8, 4


def examinations(count, views, left_is_at):
    """Half have a finding, which shows in their first view only: a bright patch in column 1 or 6 of 8."""
    labels, sides = torch.arange(count) % 2, torch.randint(2, (count,)) * 2 - 1
    patches = torch.randn(count, views, 8, 8, WIDTH) / 3
    columns = torch.where(sides == 1, left_is_at, 7 - left_is_at)
    patches[torch.arange(count), 0, torch.randint(8, (count,)), columns, 0] += 8 * labels
    tokens = torch.nn.functional.pad(patches.view(-1, 64, WIDTH), (0, 0, 1, 0))
    per_view = (
        values.repeat_interleave(views)[:, None].float()
        for values in (labels, sides.where(labels == 1, torch.nan))
    )
    no_text = torch.zeros(len(tokens), 1, TEXT_WIDTH), torch.full((len(tokens), 1), NO_TEXT)
    return Batch(tokens, *no_text, *per_view, torch.arange(count).repeat_interleave(views))


@pytest.mark.parametrize(("count", "views", "left_is_at"), [(200, 1, 1), (40, 12, 6)])
def test_a_finding_and_its_side_are_learnt_from_whichever_view_shows_it(count, views, left_is_at):
    torch.manual_seed(0)
    train, new = (examinations(count, views, left_is_at) for _ in range(2))
    module = RadPRISM.of(Alignment(torch.randn(1, 2, 1, TEXT_WIDTH), WIDTH, RadPRISMSettings()))
    module.alignment.head.adapt(train.tokens[:, 1:], None)
    optimizer = torch.optim.Adam(module.parameters(), 0.002)
    for _ in range(100):
        optimizer.zero_grad()
        module.loss(train).backward()
        optimizer.step()
    answers = module(new.tokens)
    fused = fuse_views(answers["scores"] / module.settings.temperature, answers["sides"], new.examinations)
    positive = new.labels[fused.rows] == 1
    assert (fused.logits[positive][:, None] > fused.logits[~positive]).float().mean() > 0.95
    assert (fused.sides.sign() == new.sides[fused.rows])[positive].float().mean() > 0.9


def test_fusing_is_the_log_of_the_mean_odds_in_any_order_of_views():
    torch.manual_seed(0)
    logits, numbers = 30 * torch.randn(20, 3), torch.randint(5, (20,)) * 7
    expected = [logits[numbers == one].double().exp().mean(dim=0).log() for one in numbers.unique()]
    fused = fuse_views(logits, logits, numbers)
    torch.testing.assert_close(fused.logits, torch.stack(expected).float())
    assert numbers[fused.rows].tolist() == numbers.unique().tolist()
