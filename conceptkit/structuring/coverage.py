"""Refuses a corpus in which a schema finds next to nothing, which would otherwise pass for a healthy one."""

from collections.abc import Sequence

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.structuring.text.language import supported_languages
from conceptkit.structuring.text.language_check import MIN_REPORTS, guess_language, text_columns

#: The share of reports that must mention some concept.
MIN_COVERAGE = 0.02


def telling_leaves(schema: Schema) -> list[Concept]:
    """Those whose findings show that the terms fit, as a section copied into a text field does not."""
    return [leaf for leaf in schema.leaves if leaf.kind != "text"] or schema.leaves


def refuse_empty_reading(reports: Sequence[Report], findings: pd.DataFrame, schema: Schema) -> None:
    """Raise `InputError` with the likely cause. A few reports may honestly mention nothing."""
    telling = [leaf.name for leaf in telling_leaves(schema)]
    covered = findings["id"][findings["concept"].isin(telling)].nunique()
    if len(reports) < MIN_REPORTS or covered >= min(MIN_COVERAGE * len(reports), MIN_REPORTS):
        return
    columns = text_columns(reports)
    if _look_like_reports(reports, schema.language):
        fix = f"Add the reports' own words to its `terms`, or check that column {columns} holds the findings."
    else:
        fix = f"Column {columns} does not look like reports. Name the right one with --text-column."
    raise InputError(
        f"Schema {schema.name!r} found something in {covered} of {len(reports):,} reports. {fix}"
    )


def _look_like_reports(reports: Sequence[Report], language: str) -> bool:
    if language not in supported_languages():
        return True
    return sum(bool(guess_language(report.text, language)) for report in reports) >= len(reports) / 4
