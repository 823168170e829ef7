import pytest
from sklearn.metrics import precision_score

import conceptkit as ck
from conceptkit.evaluation import registry
from conceptkit.evaluation.bootstrap import Scorer
from tests.evaluation.metrics.test_classification import cases


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    registry.metrics_for([])
    monkeypatch.setattr(registry, "_METRICS", dict(registry._METRICS))


def scored(name):
    return next(one for one in Scorer("d", "people", replicates=50).score("s", cases()) if one.metric == name)


def test_a_users_metric_gets_an_interval_and_can_be_redefined():
    @ck.metric
    def precision(truth, predicted):
        return 0

    @ck.metric
    def precision(truth, predicted):  # noqa: F811
        return truth[predicted].mean()

    estimate = scored("precision")
    assert estimate.low < estimate.value < estimate.high
    assert estimate.value == pytest.approx(precision_score(cases()["truth"], cases()["predicted"]))


def test_a_parameter_with_a_default_is_no_column():
    @ck.metric
    def share_above(probability, cut=0.8):
        return (probability > cut).mean()

    assert scored("share_above").value == pytest.approx((cases()["probability"] > 0.8).mean())


def test_a_metric_that_raises_without_a_class_is_still_scored():
    @ck.metric
    def lowest_positive(truth, probability):
        return probability[truth].min()

    assert scored("lowest_positive").value == cases().query("truth")["probability"].min()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("auroc(truth, probability)", "built-in"),
        ("AUROC(truth, probability)", "built-in"),
        ("dice(case_dice)", "built-in"),
        ("mine(truth, probabilty)", "column 'probabilty'.*probability"),
        ("mine(truth, weight)", "column 'weight'.*weights"),
        ("mine(truth, probabilty=None)", "column 'probabilty'"),
        ("mine(*columns)", "column 'columns'"),
        ("mine()", "reads no column"),
    ],
)
def test_a_metric_that_would_mislead_or_never_be_reported_is_refused(source, message):
    before = dict(registry._METRICS)
    with pytest.raises(ck.InputError, match=message):
        exec(f"@ck.metric\ndef {source}: return 0", {"ck": ck})
    assert before == registry._METRICS
