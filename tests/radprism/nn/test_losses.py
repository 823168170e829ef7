import numpy as np
import pytest
import torch
from scipy.stats import linregress
from sklearn.metrics import log_loss
from torch.nn import functional

from conceptkit.radprism.nn import losses


def unit(*shape):
    return functional.normalize(torch.randn(*shape), dim=-1)


def test_infonce_equals_a_loop_over_concepts_with_enough_texts():
    torch.manual_seed(0)
    images, texts, temperature = (
        unit(4, 9, 6).requires_grad_(),
        unit(4, 9, 6),
        torch.tensor([0.02, 0.07, 0.1, 0.12]),
    )
    has_text = torch.arange(9) < torch.tensor([[9], [4], [1], [0]])
    terms = []
    for concept in (0, 1):
        logits = (
            images[concept, has_text[concept]] @ texts[concept, has_text[concept]].T / temperature[concept]
        )
        own = torch.arange(len(logits))
        terms.append((functional.cross_entropy(logits, own) + functional.cross_entropy(logits.T, own)) / 2)
    ours, expected = losses.infonce(images, texts, has_text, temperature), sum(terms) / 2
    torch.testing.assert_close(ours, expected)
    torch.testing.assert_close(torch.autograd.grad(ours, images), torch.autograd.grad(expected, images))


def test_copies_of_a_sentence_are_not_pushed_apart():
    images, texts = unit(1, 4, 6), unit(1, 1, 6).expand(1, 4, 6)
    assert (
        losses.wording_contrast(images, texts, torch.tensor([[7, 7, 7, -1]]), torch.ones(1)).abs().max() == 0
    )


def test_the_probe_loss_masks_tempers_and_balances_concepts():
    logits = torch.tensor([[0.5, -1, 2, 0], [1, 3, -2, 9]])
    labels = torch.tensor([[1, 0, 0, 0], [0, 1, torch.nan, torch.nan]])
    weights = losses.positive_weights(labels, 0.7)
    assert weights.tolist() == pytest.approx([2**0.7, 1])
    first = (
        log_loss(labels[0], logits[0].sigmoid(), sample_weight=np.array([2**0.7, 1, 1, 1]), normalize=False)
        / 4
    )
    second = log_loss(labels[1, :2], logits[1, :2].sigmoid())
    assert losses.tempered_bce(logits, labels, weights).item() == pytest.approx(
        (first + second) / 2, rel=1e-5
    )


def test_a_concept_borrows_by_its_regression_on_those_it_occurs_with():
    torch.manual_seed(0)
    common = (torch.rand(500) < 0.4).float()
    labels = torch.stack([common, common * (torch.rand(500) < 0.2), 1 - common])
    lent = losses.borrowing(labels)
    assert lent[1, 0] == pytest.approx(linregress(labels[0], labels[1]).slope, rel=0.02)
    assert lent[1, 2] == 0
    torch.testing.assert_close(lent.diagonal(), torch.ones(3))
