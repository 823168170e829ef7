import pytest

from conceptkit.core.errors import InputError
from conceptkit.core.resources import EXPERIMENTS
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


def test_no_and_off_stay_words(tmp_path):
    text = "method: medcbr\ndataset: a.csv\nsettings: {positive: no, by: [off]}\nsystems: {on: }"
    (path := tmp_path / "plan.yaml").write_text(text)
    job, systems = Experiment.load(path).resolve({}, path)
    assert (job.by, systems["on"].positive) == (["off"], "no")


@pytest.mark.parametrize("path", sorted(EXPERIMENTS.glob("*.yaml")), ids=lambda path: path.stem)
def test_every_shipped_experiment_has_valid_settings(path):
    plan = Experiment.load(path)
    assert plan.model or list(plan.resolve({})[1]) == list(plan.systems or [plan.method])
