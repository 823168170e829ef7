"""The default against fine-tuned ResNets: macro AUROC on the same test patients, and the time to train.

All learn from the reports' labels, from a cold cache. A ResNet's learning rate is chosen on the validation
patients' report labels, and only the chosen training is timed. The test uses the data set's own truth.
"""

import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import conceptkit as ck
from benchmarks._shared import chest
from benchmarks._size import Size
from conceptkit.core.archive import Archive
from conceptkit.core.cache import Cache
from conceptkit.core.runs.run import Run
from conceptkit.core.splits import Split, SplitSettings, make_splits
from conceptkit.core.towers import Towers
from conceptkit.radprism.fitting import Corpus, fit_model
from conceptkit.radprism.model import RadPRISMModel
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.study import scoring
from conceptkit.study.job import Job, preset
from conceptkit.study.study import Study

LEARNING_RATES = [1e-3, 3e-4, 3e-3]
SPLIT = SplitSettings(validation=0.1, test=0.25)


def _auroc(model: RadPRISMModel, part: Archive, truth: pd.DataFrame) -> float:
    """The mean over the concepts of `truth` that have both classes in `part`."""
    answers = pd.concat(some.examinations for some in model.predict_cached(part.images))
    cases = scoring.with_truth(answers, truth, truth.iloc[:, :0]).groupby("concept")
    both = [rows for _, rows in cases if rows["truth"].nunique() == 2]
    return float(np.mean([roc_auc_score(rows["truth"], rows["probability"]) for rows in both]))


def _measure(study: Study, split: Split, settings: RadPRISMSettings) -> dict[str, float]:
    own, reports = scoring.truths(study, [concept.name for concept in study.schema.visible])
    with tempfile.TemporaryDirectory() as folder:
        towers = Towers(cache=Cache(Path(folder)))
        began, cpu_began = time.perf_counter(), time.process_time()
        model = fit_model(Corpus(study.schema, study.findings), split, settings, towers)
        figures = {"seconds": time.perf_counter() - began, "cpu_seconds": time.process_time() - cpu_began}
        if settings.variant == "fine-tuned":
            figures["validation_auroc"] = _auroc(model, split.validation, reports.labels)
        return figures | {"auroc": _auroc(model, split.test, own.labels), "rate": settings.learning_rate}


def run(data: Path | None, size: Size) -> dict[str, Any]:
    study = Study(Run("train", None, {}), Job(), chest(data, size), ck.Schema.load("chest_xray"))
    ids = study.read_ids[: size.pick(40, 300, None)]
    [split] = make_splits(study.archive.subset(study.archive.images["id"].isin(ids)), SPLIT, seed=0)
    changes = size.pick({"image.size": 28, "epochs": 1, "min_steps": 0}, {"image.size": 112, "epochs": 2}, {})
    figures = {"default": _measure(study, split, RadPRISMSettings().updated(changes))}
    for name in size.pick(["resnet18"], ["resnet18"], ["resnet18", "resnet50"]):
        settings = RadPRISMSettings().updated(preset("radprism", name)).updated(changes)
        rates = LEARNING_RATES[: size.pick(1, 1, None)]
        tried = [_measure(study, split, settings.updated({"learning_rate": rate})) for rate in rates]
        figures[name] = max(tried, key=lambda one: one["validation_auroc"])
    return {"images": {name: len(part) for name, part in split._asdict().items()}, **figures}
