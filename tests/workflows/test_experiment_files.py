import pytest

from conceptkit.core.errors import InputError
from conceptkit.workflows.experiment import Experiment


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ("Seeds: [1]", "seeds"),
        ("settings: {split: {fold: 3}}", "folds"),
        ("settings: {image.sise: 3}", "size"),
        ("systems: {a: {presett: paper}}", "preset"),
        ("systems: {a: {image: {sise: 3}}}", "size"),
    ],
)
def test_a_misspelt_key_gets_the_nearest_at_any_depth(tmp_path, line, nearest):
    (path := tmp_path / "plan.yaml").write_text(f"method: radprism\ndataset: archive.csv\n{line}")
    with pytest.raises(InputError, match=rf"plan\.yaml.*Did you mean '{nearest}'"):
        Experiment.load(path).resolve({}, path)
