"""The paper's schedule from a cold cache, against its recipe, which augments and encodes in every epoch.

Both sides have the default encoders, loaded beforehand, at one size and precision.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sklearn.metrics import roc_auc_score

import conceptkit as ck
from benchmarks import _radprism_recipe as recipe
from benchmarks._shared import chest_table, cold_cache, seconds
from benchmarks._size import Size
from conceptkit.astar.corpus.holdout import held_out
from conceptkit.core.archive import read_archive
from conceptkit.core.reports import Columns
from conceptkit.core.schema.labels import report_labels
from conceptkit.core.splits import Split, SplitSettings, make_splits
from conceptkit.core.tables import read_table
from conceptkit.core.towers import Towers
from conceptkit.radprism.data.batches import pictures_of
from conceptkit.radprism.fitting import Corpus, fit_model, prepare
from conceptkit.radprism.network import Readout
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.study.job import preset

#: Most patients are tested: that steadies the AUROC, and the recipe encodes each of the others 29 times.
TESTED, SPLIT = 0.7, SplitSettings(validation=0.04)
MIN_POSITIVES = 10
#: The paper's batches of 256 would give a few hundred images 45 steps, and its rates suit 19,000.
SHARED = {
    "image.size": 112,
    "epochs": 15,
    "min_steps": 0,
    "inner_folds": 1,
    "unit": "image",
    "batch_size": 64,
    "probe.schedule": {"epochs": 14, "batch_size": 64, "learning_rate": 5e-3},
}
OURS = RadPRISMSettings().updated(SHARED)
PAPER = (
    RadPRISMSettings()
    .updated(
        {key: value for key, value in preset("radprism", "paper").items() if key not in ("image", "text")}
    )
    .updated(SHARED | {"image.depths": [1.0], "learning_rate": 3e-4})
)

Scores = Callable[[], dict[str, np.ndarray]]


def _ours(settings: RadPRISMSettings, corpus: Corpus, split: Split, towers: Towers) -> Scores:
    model = fit_model(corpus, split, settings, towers)
    return lambda: (
        Readout.join([answers.readout for answers in model.predict_cached(split.test.images)]).scores
    )


def _recipe(settings: RadPRISMSettings, corpus: Corpus, split: Split, towers: Towers) -> Scores:
    module, training, validation = prepare(corpus, split, settings, towers)
    assert module and settings.probe and settings.probe.schedule
    source, prompts = training.source, module.alignment.prompts.to(towers.hardware.device)
    head = recipe.Head(len(prompts), source.encoder.width, prompts.shape[-1]).to(prompts.device)
    recipe.train(head, settings, training, validation)
    probe, training.sampler.weights = recipe.Probe(head, training.labels).to(prompts.device), None
    recipe.train(probe, settings.probe.schedule, training, validation)

    @torch.no_grad()
    def scores() -> dict[str, np.ndarray]:
        tokens = source.take(pictures_of(split.test.images))
        return {
            "zero-shot": head.zero_shot(tokens, prompts).cpu().numpy(),
            "probe": probe(tokens).cpu().numpy(),
        }

    return scores


def _measure(
    train: Callable[[RadPRISMSettings, Corpus, Split, Towers], Scores],
    settings: RadPRISMSettings,
    corpus: Corpus,
    split: Split,
) -> dict[str, float]:
    """The time to train, and the macro AUROC against the test patients' reports."""
    truth = report_labels(corpus.findings, split.test.images["id"].unique(), corpus.schema.visible)
    labels = truth.loc[split.test.images["id"]].to_numpy()
    common = labels.sum(axis=0) >= min(MIN_POSITIVES, labels.sum(axis=0).max())
    with cold_cache():
        towers, trained = Towers(), []
        towers.image(settings.image)
        towers.text(settings.text, "en").embed(["warm-up"])
        taken = seconds(lambda: trained.append(train(settings, corpus, split, towers)))
        scores = trained[0]()
    return {"seconds": taken} | {
        f"{output}_auroc": roc_auc_score(labels[:, common], values[:, common])
        for output, values in scores.items()
    }


def run(data: Path | None, size: Size) -> dict[str, Any]:
    table = chest_table(data, size, size.pick(40, 600, 3_000))
    table["split"] = np.where(table["patient"].isin(held_out(table["patient"], TESTED, 0)), "test", "train")
    corpus = Corpus(ck.Schema.load("chest_xray"), ck.structure(table, "chest_xray"))
    [split] = make_splits(read_archive(read_table(table), Columns()), SPLIT, seed=0)
    briefly = {"epochs": 3, "probe.schedule.epochs": 3}
    changes = size.pick({"epochs": 1, "probe.schedule.epochs": 1}, briefly, {})
    ours = _measure(_ours, OURS.updated(changes), corpus, split)
    plain = _measure(_recipe, PAPER.updated(changes), corpus, split)
    sizes = {name: len(part) for name, part in split._asdict().items()}
    return {"images": sizes, "ours": ours, "recipe": plain, "ratio": plain["seconds"] / ours["seconds"]}
