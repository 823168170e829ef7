"""`conceptkit schema suggest`."""

import logging
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Unpack

from pydantic import Field

from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.labels import holds_statuses, table_labels
from conceptkit.core.settings import Settings
from conceptkit.core.tables import TableLike, read_table
from conceptkit.structuring.corpus import read_corpus
from conceptkit.structuring.readers import make_reader
from conceptkit.structuring.suggestions import Proposal, Reference, propose
from conceptkit.structuring.suggestions.proposal import FOLDS, MAX_LABELLED, sample
from conceptkit.study.earlier_findings import read_earlier_findings
from conceptkit.study.job import Options, resolve
from conceptkit.study.study import Study
from conceptkit.workflows.schemas import new_schema_file, open_schema

log = logging.getLogger("conceptkit")


class SuggestSettings(Settings):
    #: How many reports a language model reads for the rules to learn from.
    sample: int = Field(default=300, ge=1, le=MAX_LABELLED)


def suggest_schema(
    schema: Schema | PathLike,
    reports: TableLike,
    out: PathLike | None = None,
    *,
    findings: TableLike | None = None,
    **options: Unpack[Options],
) -> Proposal:
    """Propose the terms, misspellings and exclusions that `schema` lacks for `reports`.

    `findings` are the right answers for some of the reports: a findings file or frame, a run's folder, or a
    table with an `id` and a column of labels for each concept. With `llm=`, a language model gives them for
    a sample. The rules then learn to reproduce them. The other `options` are those of `structure`.

    The result has the `suggestions`, the improved `schema` and, given answers, F1 `scores` on held-out
    reports. With `out`, the improved schema is also written to that new YAML file.

    >>> hip = Schema.load({"name": "hip", "concepts": [{"name": "femoral_cam", "terms": ["deformity"]}]})
    >>> proposal = suggest_schema(hip, ["A deformity, or bump.", "Cam deformity (CD).", "No CD."])
    >>> [(each.key, each.phrase, each.reports) for each in proposal.suggestions]
    [('terms', '=CD', 1)]
    """
    target = None if out is None else new_schema_file(out)
    job, changes = resolve(options, SuggestSettings)
    settings = SuggestSettings.parse(changes, "options")
    if findings is not None and job.reader.llm:
        raise InputError("The rules learn either from --findings or from --llm. Give one of them.")
    with Run("schema", None, {}) as run:
        study = Study.of_table(run, job, reports, job.schema_for(open_schema(schema)))
        written = [report for report in study.reports if report.text]
        if not written:
            raise InputError(f"{study.dataset.table.name}: no report has text. Check --text-column.")
        reference = None if findings is None else _reference(findings, study)
        if study.client:
            with run.stage("Reading a sample with the language model"):
                reader = make_reader(study.schema, job.reader, study.client)
                chosen = sample(written, settings.sample, job.seed)
                reading = read_corpus(reader, chosen, study.schema, study.dataset.table.name)
            run.failures += reading.failures
            names = [leaf.name for leaf in study.schema.leaves]
            reference = Reference.of_findings(reading.findings, reading.ids, names)
        if reference:
            labelled = set().union(*reference.labelled.values())
            if 0 < len(unknown := labelled - {report.id for report in study.reports}) < len(labelled):
                log.warning(
                    "%d of %d labelled ids match no report, and teach nothing.", len(unknown), len(labelled)
                )
        with run.stage("Looking for suggestions"):
            proposal = propose(study.schema, written, reference)
    if target:
        target.parent.mkdir(parents=True, exist_ok=True)
        proposal.schema.save(target)
    return proposal


def _reference(source: TableLike, study: Study) -> Reference:
    """Findings or a table of labels. A concept that they were not made for stays unlabelled."""
    schema, id_column = study.schema, study.dataset.columns.id
    if not (isinstance(source, str | Path) and Path(source).is_dir()):
        table = read_table(source).unescaped()
        if not ("concept" in table and "status" in table):
            names = [leaf.name for leaf in schema.leaves if not leaf.has_value and leaf.name in table]
            ids = table.filled(id_column if id_column in table else "id", "--id-column")
            labels = table_labels(table, ids, names)
            return Reference.of_labels(labels.fillna(0) if holds_statuses(table, names) else labels)
    findings, read, concepts, _ = earlier = read_earlier_findings(source, None)
    earlier.check_reports(study.dataset.table, study.dataset.columns)
    concepts = concepts or findings["concept"].unique()
    return Reference.of_findings(findings, [*(read or ()), *findings["id"].unique()], concepts)


def describe_proposal(proposal: Proposal) -> Iterator[str]:
    """The lines that the command prints. They quote reports."""
    for concept, suggestions in groupby(proposal.suggestions, lambda each: each.concept):
        yield concept
        for each in suggestions:
            place = f"value {each.value}" if each.value else each.key
            mark = "+" if each.recommended else "?"
            yield f"  {mark} {place}: {each.phrase}  ({each.reason}; reports changed: {each.reports:,})"
            for example in each.examples:
                yield "      " + "".join(filter(str.isprintable, example))
    if proposal.scores is not None:
        yield f"\nF1 against the given labels, on held-out reports ({FOLDS}-fold cross-validation):"
        yield proposal.scores.rename_axis(None).to_string(float_format="{:.3f}".format, na_rep="-")
    recommended = sum(each.recommended for each in proposal.suggestions)
    yield (
        f"\nReports searched: {proposal.reports:,}. Recommended (+): {recommended}. "
        f"Guesses to weigh and add by hand (?): {len(proposal.suggestions) - recommended}."
    )
