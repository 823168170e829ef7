import numpy as np
import pandas as pd
import pytest

from conceptkit.evaluation.bootstrap import Scorer


def values(**columns):
    cases = pd.DataFrame(columns).assign(concept="t", patient=lambda frame: frame.index)
    return {one.metric: one.value for one in Scorer("toy", "reports", replicates=20).score("t", cases)}


def test_case_coverage_averages_reports_and_key_coverage_keys():
    assert values(matched=[1, 2, 0], keys=[1, 8, 0]) == pytest.approx(
        {"case_coverage": 0.625, "key_coverage": 1 / 3}
    )


def test_the_key_tail_is_the_share_of_fields_that_under_one_report_in_a_hundred_needs():
    used = [np.array([True, report < 2, report < 1, False]) for report in range(200)]
    assert values(used=used) == {"key_tail_ratio": 0.5}


def test_a_report_without_a_mark_stays_out_of_the_mean():
    assert values(pda=[1, 0.6, np.nan]) == pytest.approx({"pda": 0.8})
