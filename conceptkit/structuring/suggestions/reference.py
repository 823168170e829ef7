"""The labels that the rules should reproduce."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import pandas as pd

from conceptkit.core.schema.concepts import Concept
from conceptkit.core.schema.findings import POSITIVE, Finding

#: By concept and then by report id, the findings that are present or uncertain.
type Positives = dict[str, dict[str, list[Finding]]]
#: A report's id and, for a categorical concept, a value that the report has.
type Label = tuple[str, str]


def positives_of(findings: Iterable[Finding]) -> Positives:
    """The findings that are present or uncertain, by concept and report."""
    positives: Positives = {}
    for finding in findings:
        if finding.status in POSITIVE:
            positives.setdefault(finding.concept, {}).setdefault(finding.id, []).append(finding)
    return positives


def labels_of(positives: Positives, concept: Concept, ids: Collection[str]) -> set[Label]:
    """The positive labels that `concept` has in the reports `ids`."""
    return {
        (id, finding.value if concept.values else "")
        for id, findings in positives.get(concept.name, {}).items()
        if id in ids
        for finding in findings
        if finding.value or not concept.values
    }


@dataclass(frozen=True)
class Reference:
    """Findings that are taken to be right, such as a reader's corrections or a language model's answers."""

    positives: Positives
    #: By concept, the reports whose label is known. Without a positive finding it is negative.
    labelled: Mapping[str, frozenset[str]]

    @classmethod
    def of_findings(cls, findings: pd.DataFrame, ids: Iterable[str], concepts: Iterable[str]) -> Self:
        """From rows as in `findings.csv`, made by reading the reports `ids` for the `concepts`."""
        rows = findings.reindex(columns=list(Finding._fields), fill_value="").itertuples(index=False)
        return cls(positives_of(map(Finding._make, rows)), dict.fromkeys(concepts, frozenset(ids)))

    @classmethod
    def of_labels(cls, labels: pd.DataFrame) -> Self:
        """From a table of ids by concepts that holds 1, 0, or NaN for unknown."""
        columns = {str(name): column for name, column in labels.items()}
        findings = (
            Finding(id, name, "present", "", "", "", 0, 0)
            for name, column in columns.items()
            for id in column.index[column == 1]
        )
        labelled = {name: frozenset(column.dropna().index) for name, column in columns.items()}
        return cls(positives_of(findings), labelled)

    def ids(self, concept: Concept) -> frozenset[str]:
        """The reports that have a label for `concept`. Numbers, text and values left out are no labels."""
        found = self.positives.get(concept.name, {}).values()
        has_values = concept.values and any(finding.value for findings in found for finding in findings)
        return (
            self.labelled.get(concept.name, frozenset())
            if has_values or not concept.has_value
            else frozenset()
        )
