import numpy as np
import open_clip
import pytest
import torch
from torch.nn.functional import normalize
from torch.utils.data import DataLoader

from conceptkit.core.encoders.text import split_to_fit
from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.core.training.sampling import Sampler
from conceptkit.medcbr.data.training import FeatureBatches
from tests.medcbr.two_ranks import REPORTS, example


@pytest.fixture(scope="module")
def tuned(clip):
    return example({"preset": "paper"}, clip)


@pytest.mark.parametrize("reports", [REPORTS, ["Benign!", "A halo.", "Benign!"]])
def test_packed_reports_have_the_embeddings_and_gradients_of_open_clips_own(tuned, clip, reports):
    tower, tokenizer = tuned[0].network.tower, open_clip.get_tokenizer(f"local-dir:{clip}")
    pieces = [split_to_fit(text, lambda piece: len(tokenizer.encode(piece)) < 30) for text in reports]
    theirs = normalize(
        torch.stack([normalize(tower.clip.encode_text(tokenizer(own))).mean(0) for own in pieces])
    )
    packed = tower.pack(tower.tokenise(reports))
    ours = tower.encode_texts(packed)
    torch.testing.assert_close(ours, theirs)
    weights = [tower.clip.positional_embedding, tower.clip.token_embedding.weight]
    gradients = (torch.autograd.grad(side[:, 0].sum(), weights) for side in (ours, theirs))
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)
    distinct = {piece for own in pieces for piece in own}
    assert packed.tokens.shape == (len(distinct), 2 + max(len(tokenizer.encode(one)) for one in distinct))


@pytest.mark.filterwarnings("ignore:.*in eval mode")
def test_mixed_precision_with_clipping_follows_the_loss_of_full_precision(clip):
    losses = []
    for precision in ("fp32", "bf16"):
        module, share = example({"preset": "paper", "learning_rate": 1e-3}, clip)
        trainer = TrainingLoop(Hardware("cpu", precision)).trainer(max_epochs=1, gradient_clip_val=1)
        trainer.fit(module.train(), *(DataLoader([share(slice(None))] * count, None) for count in (3, 1)))
        losses.append(float(trainer.callback_metrics["validation_loss"]))
    assert losses[0] != losses[1] == pytest.approx(losses[0], rel=0.02)


def test_a_step_reads_no_value_back_from_the_device(clip, monkeypatch):
    """Tensors on `meta` have no values, and refuse to mix with the CPU's, as a GPU's do."""
    autocast = torch.autocast
    monkeypatch.setattr(torch, "autocast", lambda _, **options: autocast("cpu", **options))
    module, share = example({"preset": "paper"}, clip)
    batch = module.to("meta").transfer_batch_to_device(share(slice(None)), torch.device("meta"), 0)
    (sum(module.network.losses(module.whole(batch)).values()) + module.network.penalty()).backward()
    module.on_train_batch_end()
    assert module.network.tower.clip.positional_embedding.grad.is_meta


def test_each_pass_has_an_order_of_its_own_that_depends_on_the_epoch_alone():
    def passes(*epochs):
        batches = FeatureBatches(
            {"row": torch.arange(9)}, Sampler(9, 4, seed=1), np.arange(9)[:, None], passes=2
        )
        for epoch in epochs:
            started = iter(batches)
            batches.sampler.set_epoch(epoch)
            drawn = [batch["row"] for batch in started]
        assert len(drawn) == len(batches)
        return torch.cat(drawn).view(2, 9).tolist()

    orders = [*passes(0), *passes(1)]
    assert passes(0, 1) == orders[2:]
    assert len(set(map(tuple, orders))) == 4 and all(sorted(order) == list(range(9)) for order in orders)
