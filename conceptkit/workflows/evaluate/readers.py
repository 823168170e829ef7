"""How far readers of the same reports agree."""

from collections.abc import Sequence

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.tables import TableLike, read_table
from conceptkit.evaluation.bootstrap import Scorer
from conceptkit.evaluation.metrics.agreement import agreement_estimates
from conceptkit.report.metrics import add_concept_plot, add_metric_table
from conceptkit.report.page import Page
from conceptkit.study import scoring
from conceptkit.study.earlier_findings import read_earlier_findings
from conceptkit.study.job import Job
from conceptkit.workflows.evaluate.answers import FileSettings, system_names

_AGREEMENT = ("macro_f1", "cohen_kappa", "span_bertscore", "krippendorff_alpha", "gwet_ac1")


def compare_readers(
    run: Run, job: Job, sources: Sequence[TableLike], schema: Schema | None, settings: FileSettings
) -> pd.DataFrame:
    """Agreement on the reports that every reader read. Findings name no patients, so reports are resampled."""
    readings = [read_earlier_findings(source, schema) for source in sources]
    findings = dict(zip(system_names(sources), (one.rows for one in readings), strict=True))
    for name, reading in zip(findings, readings, strict=True):
        readings[0].require_same_reports(reading, name)
    named = [set(frame["id"]) for frame in findings.values()]
    # A file without its `labels.csv` does not say what was read: it is taken to cover what any other names.
    read = [
        set.union(*named) if ids is None else own.union(ids)
        for own, (_, ids, *_) in zip(named, readings, strict=True)
    ]
    ids = sorted(set.intersection(*read))
    if not ids or not set.intersection(*named):
        raise InputError(
            f"{', '.join(findings)}: these findings have no id in common. Read the same reports."
        )
    run.skip(sorted(set.union(*read).difference(ids)), "reports that not every reader has")
    for name, frame in findings.items():
        run.note_input(name, read_table(frame))
    mentioned = pd.concat(findings.values())["concept"].unique().tolist()
    concepts = [leaf.name for leaf in schema.leaves] if schema else mentioned
    if unread := [
        name for name in concepts if any(one.concepts and name not in one.concepts for one in readings)
    ]:
        run.warn(f"Not compared, since one reader's schema lacks them: {', '.join(unread)}.")
        concepts = [name for name in concepts if name not in unread]
    scorer = Scorer("findings", "reports", replicates=job.replicates)
    estimates = agreement_estimates(findings, ids, concepts, ids, scorer, settings.span_encoder)
    page = Page("Agreement between readers")
    add_metric_table(page, "Agreement", estimates, _AGREEMENT)
    add_concept_plot(page, "Agreement per concept", estimates, "cohen_kappa")
    page.write_report(run)
    return scoring.write_metrics(run, estimates, _AGREEMENT)
