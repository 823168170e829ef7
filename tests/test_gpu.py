"""A model gives the same answers whichever device it was trained and run on. Skipped without a GPU."""

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.metrics import roc_auc_score

import conceptkit as ck

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")]
METHODS = {"radprism": ("demo_chest", "chest_xray"), "medcbr": ("demo_lesions", "breast_ultrasound")}


@pytest.mark.parametrize("trained_on", ["cuda", "cpu"])
@pytest.mark.parametrize("method", METHODS)
def test_a_model_answers_alike_on_the_gpu_and_the_cpu(method, trained_on, tmp_path):
    demo, schema = METHODS[method]
    table, new = (ck.write_demo(tmp_path / str(seed), demo, 200, seed) for seed in (0, 1))
    settings = {"device": trained_on, "replicates": 0}
    ck.train(method, table, schema, tmp_path / "run", baselines=[], settings=settings)
    truth = pd.read_csv(new, index_col="id")

    def answers(**settings):
        rows = ck.load(tmp_path / "run", settings=settings).predict(new)
        rows = rows[rows["concept"].isin(truth.columns)]
        return rows.pivot(index="id", columns="concept", values="probability").loc[truth.index]

    exact = [answers(device=device, precision="fp32") for device in ("cuda", "cpu")]
    usual = [answers(device=device) for device in ("cuda", "cpu")]
    labels = truth[exact[0].columns]
    labels = labels.loc[:, labels.nunique() == 2]
    aurocs = [roc_auc_score(labels, one[labels.columns]) for one in exact + usual]
    gaps = [np.abs(one - other).to_numpy() for one, other in (exact, usual)]
    print(method, trained_on, "AUROC", aurocs, "gaps", [(gap.mean(), gap.max()) for gap in gaps])
    assert gaps[0].max() < 0.01
    assert min(aurocs) > 0.7
    assert np.ptp(aurocs) < 0.005
