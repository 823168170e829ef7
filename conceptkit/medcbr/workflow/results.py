"""Writing MedCBR's metrics and pages."""

from collections.abc import Mapping

import pandas as pd

from conceptkit.core.archive import Archive
from conceptkit.core.schema.findings import POSITIVE
from conceptkit.core.tables import write_csv
from conceptkit.evaluation.decisions import describe_gaps
from conceptkit.explain.records import DIAGNOSIS, read_evidence
from conceptkit.medcbr.data.lesions import shown_views
from conceptkit.medcbr.data.supervision import Annotations
from conceptkit.medcbr.model import MedCBRModel
from conceptkit.medcbr.workflow import pages
from conceptkit.medcbr.workflow.scoring import DiagnosisScorer
from conceptkit.medcbr.workflow.testing import SystemTest
from conceptkit.report import explanations, plots
from conceptkit.report.concepts import add_concept_table, worst_first
from conceptkit.study.scoring import write_metrics
from conceptkit.study.study import Study


def write_results(
    study: Study,
    model: MedCBRModel,
    truth: Annotations,
    tests: Mapping[int, dict[str, SystemTest]] | Mapping[None, dict[str, SystemTest]],
    archive: Archive,
    not_run: Mapping[str, str],
) -> pd.DataFrame:
    """`metrics.json` and `report.html`; for the first system and seed, its answers and `cases.html`."""
    run, scorer = study.run, DiagnosisScorer(study, truth, model.classes)
    with run.stage("Scoring"):
        estimates = [
            one
            for seed, own in tests.items()
            if own
            for one in scorer.estimates(own, study.scorer(seed=seed))
        ]
    metrics = write_metrics(run, estimates, ())
    study.note_llm_usage()
    page = study.page("MedCBR")
    page.facts(
        {
            "Images": len(archive),
            "Examinations": archive.images["id"].nunique(),
            "Patients": archive.images["patient"].nunique(),
            "Concepts": len(model.concepts),
            "Classes": len(model.classes),
            "Guideline": f"{model.guideline.name} ({model.guideline.origin})",
        }
    )
    test = next(iter(next(iter(tests.values())).values()), None)
    if test:
        diagnoses, concepts = scorer.diagnoses(test.examinations), scorer.concepts(test.examinations)
        if scorer.is_binary:
            add_concept_table(page, estimates, pd.concat([diagnoses, concepts]), model.rules)
        elif len(concepts):
            rules = {name: rule for name, rule in model.rules.items() if name != DIAGNOSIS}
            add_concept_table(page, estimates, concepts, rules)
        for line in pages.add_results(page, estimates, scorer.headline):
            run.say(line)
        if scorer.is_binary:
            page.figures(
                "Diagnosis", {"ROC": plots.roc(diagnoses), "Calibration": plots.calibration(diagnoses)}
            )
        write_csv(test.predictions.round(6), run / "predictions.csv")
        write_csv(test.examinations.round(6), run / "examinations.csv")
        _write_cases(study, model, truth, test.examinations, archive)
    for line in describe_gaps(model.rules):
        run.warn(line)
    if model.is_correctable and scorer.is_binary:
        pages.add_weights(page, model.weights(), model.classes[-1])
    if model.card.history:
        page.figures("Training", {"Loss of the first fit": plots.training_curves(model.card.history)})
    if not_run:
        page.table("Not run", pd.DataFrame(not_run.items(), columns=["system", "why"]))
    page.write_report(run)
    return metrics


def _write_cases(
    study: Study, model: MedCBRModel, truth: Annotations, answers: pd.DataFrame, archive: Archive
) -> None:
    rows = answers[answers["concept"] == DIAGNOSIS]
    labels = rows["id"].map(truth.labels)
    if len(model.classes) == 2:
        flagged = rows["status"].isin(POSITIVE)
        cases = rows.assign(truth=labels == model.classes[-1], predicted=rows["present"], flagged=flagged)
    else:  # The true class is found or missed, and a miss is the worse the surer the model is of another.
        is_right = rows["label"] == labels
        chance = rows["probability"].where(is_right, 1 - rows["probability"])
        cases = rows.assign(truth=True, predicted=is_right, probability=chance)
    chosen, note = worst_first(cases, explanations.MAX_CASES)
    in_doubt = chosen["outcome"].replace({"rightly absent": "needless doubt", "found": "only not ruled out"})
    chosen = chosen.assign(outcome=chosen["outcome"].mask(chosen["status"] == "uncertain", in_doubt))
    evidence = read_evidence(answers.set_index("id").loc[chosen["id"]].reset_index())
    truths = [
        explanations.CaseTruth(
            truth.labels[id], outcome, truth.concepts.loc[id].dropna().astype(bool).to_dict()
        )
        for id, outcome in zip(chosen["id"], chosen["outcome"], strict=True)
    ]
    page, views = (
        study.page("MedCBR test cases", confidential=True),
        shown_views(archive.images, chosen["id"]),
    )
    explanations.add_cases(
        page, model.explainer(study.client).explain(evidence), views, note=note, truths=truths
    )
    page.write(study.run / "cases.html")
