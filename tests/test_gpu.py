"""A model gives the same answers whichever device it was trained and run on."""

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.metrics import roc_auc_score

import conceptkit as ck
from conceptkit.core.encoders.text import ENGLISH
from tests.mock_gpu import mock_gpu

pytestmark = pytest.mark.slow
METHODS = {"radprism": ("demo_chest", "chest_xray"), "medcbr": ("demo_lesions", "breast_ultrasound")}


def test_the_mock_gpu_refuses_what_a_real_one_does():
    with mock_gpu():
        layer = torch.nn.Linear(2, 2).to("cuda")
        result = layer(torch.ones(2, device="cuda")).detach()
        assert (result * torch.tensor(2))[torch.tensor([0])].cpu().numpy().shape == (1,)
        for wrong in (result.numpy, lambda: layer(torch.ones(2)), lambda: torch.ones(2)[result > 0]):
            with pytest.raises(Exception, match="cuda:0"):
                wrong()


@pytest.mark.parametrize(
    ("method", "preset", "changes"),
    [
        ("radprism", "default", {}),
        ("radprism", "paper", {"text": {"name": ENGLISH, "dimensions": 16}, "probe.schedule.epochs": 1}),
        ("medcbr", "default", {"passes": 1}),
        ("medcbr", "paper", {}),
    ],
)
def test_every_tensor_is_on_the_right_device(method, preset, changes, tiny_vit, clip, tmp_path):
    demo, schema = METHODS[method]
    table = ck.write_demo(tmp_path / "demo", demo, 40)
    name, size = (str(clip), 32) if (method, preset) == ("medcbr", "paper") else (tiny_vit, 56)
    settings = {"image.name": name, "image.size": size, "epochs": 1, "replicates": 0, "cache": "compact"}
    settings |= changes | ({"min_steps": 0} if method == "radprism" else {})
    with mock_gpu():
        ck.train(method, table, schema, tmp_path / "run", preset=preset, settings=settings)
        ck.predict(tmp_path / "run", table, tmp_path / "card", settings={"precision": "fp32"})
        if method == "radprism":
            assert len(ck.search(tmp_path / "run", "effusion", top=3)) == 3
    ck.predict(tmp_path / "run", table, tmp_path / "cpu", settings={"device": "cpu", "precision": "fp32"})
    on_card, on_cpu = (pd.read_csv(tmp_path / name / "predictions.csv") for name in ("card", "cpu"))
    np.testing.assert_allclose(on_card["probability"], on_cpu["probability"], atol=0.01)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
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
