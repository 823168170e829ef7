"""`conceptkit structure`."""

from typing import Unpack

from conceptkit.core.files import PathLike
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.fhir import write_fhir
from conceptkit.core.tables import TableLike, write_csv
from conceptkit.report.findings import add_coverage, add_highlighted_reports, without_findings
from conceptkit.structuring.mapping import Mapping
from conceptkit.study.earlier_findings import Findings
from conceptkit.study.job import Options, describe, resolve, take_ranks
from conceptkit.study.study import Study


def structure(
    reports: TableLike,
    schema: Schema | PathLike,
    out: PathLike | None = None,
    *,
    mapping: PathLike | None = None,
    fhir: bool = False,
    **options: Unpack[Options],
) -> Findings:
    """Read reports along a schema.

    Args:
        reports: A table, a DataFrame, a folder of `.txt` files, or a list of reports.
        schema: A `Schema`, a file or a built-in name.
        out: A folder to write the findings, labels, lesions and pages into.
        mapping: Another vocabulary, such as `"chexpert"`, in which `out` also gets the labels.
        fhir: Whether `out` also gets a FHIR Questionnaire, and a QuestionnaireResponse for each report.
        options: The command's options.

    Returns:
        The rows of `findings.csv`. Its `read_ids` are the reports that were read, and its `failures` those
        that could not be.

    >>> structure(["No pneumothorax."], "chest_xray")[["concept", "status"]].values.tolist()
    [['pneumothorax', 'absent']]
    """
    ranks = take_ranks(options)
    job, _ = resolve(options)
    settings = {
        "reports": describe(reports),
        "schema": describe(schema),
        "mapping": mapping,
        **job.model_dump(),
    }
    with Run("structure", out, settings, overwrite=options.get("overwrite", False), ranks=ranks) as run:
        study = Study.of_table(run, job, reports, job.schema_for(schema))
        vocabulary = Mapping.load(mapping, study.schema) if mapping else None
        findings = study.findings
        lesions = None if out is None else study.lesions()
        if lesions is not None and ranks.is_first:
            with run.stage("Writing results"):
                write_csv(lesions, run / "lesions.csv")
                write_structure(study, vocabulary)
                if fhir:
                    write_fhir(study.schema, findings, lesions, study.read_ids, run / "")
    result = Findings(findings)
    result.read_ids, result.digests, result.failures = study.read_ids, study.digests, run.failures
    result.concepts = [leaf.name for leaf in study.schema.leaves]
    return result


def write_structure(study: Study, vocabulary: Mapping | None = None) -> None:
    """Write the study's findings and labels, with their two pages."""
    run = study.run
    labels = study.write_findings()
    if vocabulary:
        write_csv(vocabulary.labeler_table(study.findings, study.read_ids), run / "mapped_labels.csv")
    totals = {
        "Reports": len(labels),
        "Findings": len(study.findings),
        "Reports without a concept": len(without_findings(labels, study.schema)),
    }
    run.say(" ".join(f"{name}: {count:,}." for name, count in totals.items()))
    skipped = f"{run.record.get('skipped_text_share', 0):.0%}"
    if run.record.get("skipped_text_share"):
        run.say(f"Text skipped as history, technique or advice: {skipped}.")

    page = study.page("Structured reports")
    reader = "rules" if study.client is None else "language model"
    facts = {
        "Failed": len(run.failures),
        "Text skipped": skipped,
        "Schema": study.schema.name,
        "Read by": reader,
    }
    page.facts(totals | facts)
    add_coverage(page, labels, study.schema)
    page.write_report(run)

    cases = study.page("Findings in their reports", confidential=True)
    add_highlighted_reports(cases, study.reports, study.findings, labels, study.schema)
    cases.write(run / "cases.html")
