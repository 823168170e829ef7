import krippendorff
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score, f1_score

from conceptkit.core.errors import InputError
from conceptkit.core.schema.findings import Finding, findings_frame
from conceptkit.evaluation.bootstrap import Scorer
from conceptkit.evaluation.metrics.agreement import (
    agreement_estimates,
    cohen_kappa,
    gwet_ac1,
    krippendorff_alpha,
    macro_f1,
)


def as_ratings(table):
    return pd.Series(list(map(tuple, table))).to_numpy()


def found(*rows):
    return findings_frame(
        Finding(id, concept, status, "", text, "report", 0, 0) for id, concept, status, text in rows
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.filterwarnings("ignore:invalid value")
def test_each_replicate_equals_the_reference_on_the_resampled_cases(seed):
    random = np.random.default_rng(seed)
    truth = random.choice(4, size=(30, 1), p=[0.6, 0.3, 0.07, 0.03])
    table = np.where(random.random((30, 3)) < 0.8, truth, random.integers(4, size=(30, 3)))
    weights = random.multinomial(30, np.full(30, 1 / 30), size=5).T.astype(np.float32)
    samples = [np.repeat(table, counts.astype(int), axis=0).T for counts in weights.T]

    assert macro_f1(table[:, 0], table[:, 1], weights) == pytest.approx(
        [f1_score(sample[0], sample[1], average="macro") for sample in samples]
    )
    assert cohen_kappa(table[:, 0], table[:, 1], weights) == pytest.approx(
        [cohen_kappa_score(sample[0], sample[1]) for sample in samples]
    )
    assert krippendorff_alpha(as_ratings(table), weights) == pytest.approx(
        [krippendorff.alpha(sample, level_of_measurement="nominal") for sample in samples]
    )


def test_ac1_stays_high_where_a_rare_category_sinks_kappa():
    table = np.array([(0, 0)] * 118 + [(0, 1)] * 5 + [(1, 0)] * 2)
    weights = np.ones((125, 1))
    # Observed 118/125 = 0.944; the rare category's share is 7/250, so chance is 2 x 0.028 x 0.972.
    assert gwet_ac1(as_ratings(table), weights) == pytest.approx((0.944 - 0.054432) / (1 - 0.054432))
    assert cohen_kappa(*table.T, weights) < 0


def test_ac1_for_three_readers_and_three_categories():
    table = ["aaa", "aab", "abc", "bbb"]
    # Agreeing pairs: (1 + 1/3 + 0 + 1) / 4. Shares 6/12, 5/12, 1/12, so chance is (36 + 35 + 11) / 144 / 2.
    assert gwet_ac1(as_ratings(table), np.ones((4, 1))) == pytest.approx((7 / 12 - 41 / 144) / (103 / 144))


def test_findings_files_are_compared_pairwise_and_together():
    first = found(("1", "mass", "present", ""), ("1", "mass", "absent", ""), ("2", "mass", "absent", ""))
    second = found(("1", "mass", "present", ""), ("3", "mass", "uncertain", ""))
    readers = {"a": first, "b": second, "c": first}
    estimates = agreement_estimates(
        readers, list("1234"), ["mass", "cyst"], list("ppqr"), Scorer("toy", "people")
    )
    values = {(e.system, e.metric, e.concept): e.value for e in estimates}

    kappa = cohen_kappa_score(["present", "absent", "", ""], ["present", "", "uncertain", ""])
    assert values["a vs b", "cohen_kappa", "mass"] == pytest.approx(kappa)
    assert values["a vs c", "macro_f1", "mass"] == 1
    alpha = krippendorff.alpha([[3, 1, 0, 0], [3, 0, 2, 0], [3, 1, 0, 0]], level_of_measurement="nominal")
    assert values["all readers", "krippendorff_alpha", "macro"] == pytest.approx(alpha)
    assert {value for (_, _, concept), value in values.items() if concept == "cyst"} == {None}


def test_a_span_that_only_one_reader_quotes_scores_zero():
    first = found(("1", "mass", "present", "A mass."), ("2", "mass", "absent", "No mass."))
    second = found(("1", "mass", "present", "A mass."))
    estimates = agreement_estimates(
        {"a": first, "b": second},
        list("123"),
        ["mass"],
        list("123"),
        Scorer("toy", "people"),
        encoder=object(),
    )
    [spans] = [e for e in estimates if e.metric == "span_bertscore" and e.concept == "mass"]
    assert (spans.value, spans.n) == (0.5, 2)


def test_one_file_is_refused():
    with pytest.raises(InputError, match="two or more"):
        agreement_estimates({"a": found()}, ["1"], ["mass"], ["1"], Scorer("toy", "people"))
