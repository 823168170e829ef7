import pytest
import torch
from sklearn.metrics import roc_auc_score

from conceptkit.medcbr.nn.focus import Focus, fit_detectors


@pytest.fixture(scope="module")
def planted():
    """Examinations of two views. Only one patch of one view shows the lesion, against a varying background."""
    random = torch.Generator().manual_seed(0)
    patches = torch.randn(400, 36, 12, generator=random) + torch.randn(400, 1, 12, generator=random) / 2
    examination = torch.arange(400) // 2
    label = examination % 2
    patches[2::4, 7, 3] += 8
    return 5 * patches + 3, examination, label


def test_a_lesion_that_the_mean_hides_is_found_from_diagnoses_alone(planted):
    patches, examination, label = planted
    trains = (examination < 120)[None]
    weights, biases = fit_detectors(patches.flatten(0, 1), patches.split(64), examination, label, trains)
    found = Focus.of(weights[0], biases[0])(patches[240:])
    truth = label[240::2]
    assert roc_auc_score(truth, found[:, -1].view(-1, 2).mean(dim=1)) > 0.9
    assert roc_auc_score(truth, patches[240:, :, 3].reshape(80, -1).mean(dim=1)) < 0.7
    assert ((patches[242::4] @ weights[0]).argmax(dim=1) == 7).float().mean() > 0.9


def test_a_detector_owes_nothing_to_the_labels_of_its_held_out_images(planted):
    patches, examination, label = planted
    trains = torch.stack([examination < 120, examination >= 80])
    first, second = (
        fit_detectors(patches.flatten(0, 1), [patches], examination, labels, trains)[0]
        for labels in (label, label.where(trains[0], 1 - label))
    )
    torch.testing.assert_close(first[0], second[0])
    assert not torch.allclose(first[1], second[1], atol=0.01)
