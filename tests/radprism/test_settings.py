import pytest

from conceptkit.radprism.settings import RadPRISMSettings


@pytest.mark.parametrize("changes", [{"keep": "best"}, {"patience": 2}, {"augmented_views": "fresh"}])
def test_inner_folds_give_way_where_a_last_fit_needs_validation_or_is_dear(changes):
    assert RadPRISMSettings().updated(changes).folds == 1
