"""Writing MedCBR's metrics and pages."""

from collections.abc import Mapping

import pandas as pd

from conceptkit.core.archive import Archive
from conceptkit.core.tables import write_csv
from conceptkit.explain.records import DIAGNOSIS, read_evidence
from conceptkit.medcbr.data.lesions import shown
from conceptkit.medcbr.model import MedCBRModel
from conceptkit.medcbr.workflow import pages as diagnoses
from conceptkit.medcbr.workflow.annotations import CATEGORY, Annotations
from conceptkit.medcbr.workflow.scoring import Judge
from conceptkit.medcbr.workflow.testing import Trial
from conceptkit.report import explanations, plots
from conceptkit.report.metrics import add_concept_plot
from conceptkit.study.scoring import write_metrics
from conceptkit.study.study import Study


def write_results(
    study: Study,
    model: MedCBRModel,
    truth: Annotations,
    trials: Mapping[int, dict[str, Trial]] | Mapping[None, dict[str, Trial]],
    archive: Archive,
    not_run: Mapping[str, str],
) -> pd.DataFrame:
    """`metrics.json` and `report.html`; for the first system and seed, `predictions.csv` and `cases.html`."""
    run, judge = study.run, Judge(study, truth, model.classes)
    with run.stage("Scoring"):
        estimates = [
            one
            for seed, own in trials.items()
            if own
            for one in judge.estimates(own, study.scorer(seed=seed))
        ]
    metrics = write_metrics(run, estimates, ())
    study.note_llm_usage()
    page = study.page("MedCBR")
    facts = {
        "Images": len(archive),
        "Patients": archive.images["patient"].nunique(),
        "Concepts": len(model.concepts),
    }
    page.facts(
        facts
        | {"Classes": len(model.classes), "Guideline": f"{model.guideline.name} ({model.guideline.origin})"}
    )
    for system, trial in list(next(iter(trials.values())).items())[:1]:
        for line in diagnoses.add_results(page, estimates, judge.headline):
            run.say(line)
        if judge.is_binary:
            cases = judge.diagnoses(trial.predictions)
            page.figures("Diagnosis", {"ROC": plots.roc(cases), "Calibration": plots.calibration(cases)})
        own = [one for one in estimates if one.system == system and one.concept not in (DIAGNOSIS, CATEGORY)]
        add_concept_plot(page, "Concepts", own, "auroc")
        write_csv(trial.predictions.round(6), run / "predictions.csv")
        _write_cases(study, model, trial.predictions, archive)
    if model.is_correctable and judge.is_binary:
        diagnoses.add_weights(page, model.weights(), model.classes[-1])
    if model.card.history:
        page.figures(
            "Training", {"Loss of the model that was calibrated": plots.training_curves(model.card.history)}
        )
    if not_run:
        page.table("Not run", pd.DataFrame(not_run.items(), columns=["system", "why"]))
    page.write(run / "report.html")
    return metrics


def _write_cases(study: Study, model: MedCBRModel, predictions: pd.DataFrame, archive: Archive) -> None:
    images = archive.images.drop_duplicates(["id", "image"])
    rows = {(row.id, row.image): row for row in images.itertuples()}
    cases = read_evidence(predictions[: explanations.MAX_CASES * (2 + len(model.schema.visible))])
    explained = model.explainer(client=study.client).explain(cases[: explanations.MAX_CASES])
    page = study.page("MedCBR test cases", confidential=True)
    explanations.add_cases(page, explained, (shown(rows[one.id, one.image]) for one in explained))
    page.write(study.run / "cases.html")
