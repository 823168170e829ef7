import numpy as np
import pytest
import torch
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from torch.utils.data import DataLoader

from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.medcbr.fitting import logit_scale
from conceptkit.medcbr.module import MedCBR
from conceptkit.medcbr.nn.heads import Standardiser, fuse
from conceptkit.medcbr.nn.label_free import select_by_utility
from conceptkit.medcbr.nn.losses import concept_loss, contrastive_loss
from conceptkit.medcbr.settings import MedCBRSettings


@pytest.fixture
def data():
    torch.manual_seed(0)
    features = torch.randn(120, 6) / 2
    concepts = (features[:, :3] + torch.randn(120, 3) / 3 > 0).float()
    label = (concepts[:, 0] - concepts[:, 1] + torch.randn(120) / 2 > 0).long()
    return {"features": features, "concepts": concepts, "label": label}


def trained(data, leaning=None, **changes):
    module = MedCBR(MedCBRSettings().updated(changes), 6, 3, 2)
    module.prepare(**data)
    if leaning is not None:
        module.network.diagnosis.leaning.copy_(leaning)
    TrainingLoop(Hardware("cpu", "fp32")).trainer(max_epochs=1).fit(
        module, DataLoader([data] * 120, None), DataLoader([data], None)
    )
    return module.eval().requires_grad_(False)


def test_linear_heads_reach_the_optimum_of_logistic_regression(data):
    module = trained(data, head={"components": None, "shared": False, "diagnosis": "image"})
    concepts, terms = module(data["features"])
    for ours, truth, variance in [
        (concepts[:, 2], data["concepts"][:, 2], 10),
        (terms.logits.softmax(1)[:, 1], data["label"], 2),
    ]:
        theirs = (
            LogisticRegression(alpha=1 / variance)
            .fit(data["features"], truth)
            .predict_proba(data["features"])
        )
        np.testing.assert_allclose(ours, theirs[:, 1], atol=0.02)


def test_a_correction_moves_only_its_own_term_and_never_against_the_guideline(data):
    # The data have the second concept speak against class 1; this guideline has both speak for it.
    module = trained(data, torch.tensor([[-1.0, 1], [-1, 1], [0, 0]]))

    def corrected(concept, value):
        corrections = torch.full((120, 3), torch.nan)
        corrections[:, concept] = value
        return module(data["features"], corrections)[1]

    with_first, without = corrected(0, 1), corrected(0, 0)
    assert (with_first.logits.softmax(1)[:, 1] > without.logits.softmax(1)[:, 1]).all()
    assert torch.equal(with_first.contributions[:, 1:], without.contributions[:, 1:])
    assert torch.equal(with_first.residual, without.residual)
    assert torch.equal(corrected(1, 1).logits, corrected(1, 0).logits)


def test_a_concept_without_labels_is_neither_learnt_nor_used(data):
    data["concepts"][:, 0] = torch.nan
    data["concepts"][:60, 1] = torch.nan
    module = trained(data)
    terms = module(data["features"])[1]
    assert module.network.learnt.tolist() == [False, True, True]
    assert terms.logits.isfinite().all() and not terms.contributions[:, 0].any()


def test_unknown_concept_labels_give_no_gradient():
    logits = torch.zeros(1, 3, requires_grad=True)
    concept_loss(logits, torch.tensor([[1, torch.nan, 0]]), torch.ones(1)).backward()
    assert logits.grad.sign().tolist() == [[-1, 0, 1]]


def test_the_contrastive_loss_is_open_clips():
    from open_clip.loss import ClipLoss

    images, texts = torch.nn.functional.normalize(torch.randn(2, 5, 8), dim=2)
    torch.testing.assert_close(contrastive_loss(3 * images, texts, 0.07), ClipLoss()(images, texts, 1 / 0.07))


@pytest.mark.parametrize("shape", [(10, 30), (30, 10)])
def test_the_standardiser_gives_principal_components(shape):
    features, standardiser = (
        torch.randn(shape, generator=torch.Generator().manual_seed(0)),
        Standardiser(shape[1], 4),
    )
    standardiser.fit(features, 0, 1, 0)
    theirs = PCA(4).fit_transform(
        (features - features.mean(0)) / features.std(0, correction=0) / shape[1] ** 0.5
    )
    np.testing.assert_allclose(standardiser(features).abs().flip(1), np.abs(theirs), atol=1e-3)


def test_on_a_large_archive_the_components_keep_as_much_variance():
    torch.manual_seed(0)
    features = (torch.randn(1100, 40) / torch.arange(1, 41)) @ torch.randn(40, 1100) + torch.randn(1100, 1100)
    standardiser = Standardiser(1100, 8)
    standardiser.fit(features, 0, 1, 0)
    theirs = PCA(8, random_state=0).fit((features - features.mean(0)) / features.std(0) / 1100**0.5)
    assert standardiser(features).var(0).sum() == pytest.approx(theirs.explained_variance_.sum(), rel=0.01)


def test_logit_scale_undoes_overconfidence():
    torch.manual_seed(0)
    logits = torch.randn(5000, 3)
    truth = torch.distributions.Categorical(logits=logits).sample()
    assert logit_scale(torch.zeros(3), 4 * logits, truth) == pytest.approx(0.25, rel=0.1)


def test_selection_keeps_the_better_of_two_near_copies():
    torch.manual_seed(0)
    label = torch.arange(200) % 2
    best = label + torch.randn(200) / 4
    scores = torch.stack([best + torch.randn(200) / 8, best, torch.randn(200)], dim=1)
    assert select_by_utility(scores, label, 2)[:, 1].tolist() == [False, True, True]


def test_fusing_is_the_log_of_each_examinations_mean_odds():
    torch.manual_seed(0)
    views = [1, 12, 2, 1, 3]
    scores = 60 * torch.randn(sum(views), 4)
    examination = torch.tensor([9, 3, 9, 0, 5]).repeat_interleave(torch.tensor(views))
    expected = [(own.logsumexp(0) - np.log(len(own))).expand_as(own) for own in scores.split(views)]
    torch.testing.assert_close(fuse(scores, examination), torch.cat(expected))


def test_an_examination_counts_once_however_often_its_view_is_repeated(data):
    network, views = trained(data).network, torch.arange(120) % 3 + 1
    batch = {"standardised": network.standardise(data["features"]), "examination": torch.arange(120), **data}
    repeated = {name: values.repeat_interleave(views, dim=0) for name, values in batch.items()}
    torch.testing.assert_close(network.losses(repeated), network.losses(batch))


def test_a_finding_is_learnt_although_only_one_view_in_four_shows_it():
    torch.manual_seed(0)
    examination, features = torch.arange(400) // 4, torch.randn(400, 6) / 4
    label = examination % 2
    shows = (label == 1) & (torch.arange(400) % 4 == 0)
    features[shows, 0] += 2
    cases = {"features": features, "concepts": label[:, None].expand(-1, 3).float(), "label": label}
    module = MedCBR({"head.components": None}, 6, 3, 2)
    module.prepare(**cases)
    loader = DataLoader([cases | {"examination": examination}] * 60, None)
    TrainingLoop(Hardware("cpu", "fp32")).trainer(max_epochs=1).fit(module, loader, DataLoader([cases], None))
    assert torch.equal(module(features)[0][:, 0] > 0.5, shows)
    concepts, terms = module(features, examination=examination)
    assert torch.equal(concepts[:, 0] > 0.5, label == 1) and torch.equal(terms.logits.argmax(1), label)
