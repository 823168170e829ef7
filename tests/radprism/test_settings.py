import pytest

from conceptkit.radprism.settings import RadPRISMSettings


@pytest.mark.parametrize(
    ("changes", "size"),
    [
        ({}, 280),
        ({"image.name": "/models/DINOv2-small"}, 280),
        ({"image.name": "google/vit-base-patch16-224"}, 224),
        ({"image": {"name": "google/vit-base-patch16-224"}}, 224),
        ({"image.name": "microsoft/rad-dino", "image.size": 280}, 280),
    ],
)
def test_the_default_size_suits_the_encoder(changes, size):
    assert RadPRISMSettings().updated(changes).updated({"epochs": 2}).image.size == size


def test_a_size_that_was_chosen_survives_a_change_of_encoder():
    assert RadPRISMSettings().updated({"image.size": 384}).updated({"image.name": "other"}).image.size == 384


@pytest.mark.parametrize("changes", [{"keep": "best"}, {"patience": 2}, {"augmented_views": "fresh"}])
def test_inner_folds_give_way_where_a_last_fit_needs_validation_or_is_dear(changes):
    assert RadPRISMSettings().updated(changes).folds == 1
