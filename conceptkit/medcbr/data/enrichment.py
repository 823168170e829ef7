"""Stage one: a report for each training image, from its concepts, its label and the guideline."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from pydantic import BaseModel

from conceptkit.core.schema.concepts import Schema
from conceptkit.explain.claims import ClaimReader
from conceptkit.explain.explainer import author_of
from conceptkit.explain.guideline import Clause, Guideline, Polarity
from conceptkit.explain.narrative_checks import finding_faults, without_quotations
from conceptkit.explain.wording import paragraph, statement
from conceptkit.llm import Client, Failed, Request, render
from conceptkit.medcbr.data.lesions import shown


class Annotated(NamedTuple):
    """A training image and what is known of it."""

    #: A row of an archive's `images`.
    image: Any
    #: Only the concepts that are known.
    statuses: Mapping[str, Polarity]
    label: str


class Written(BaseModel):
    """A report on one image."""

    report: str


class Enricher:
    """With a `client` a vision-language model writes, and the embedded writer stands in where it fails."""

    def __init__(self, schema: Schema, guideline: Guideline, client: Client | None = None) -> None:
        self.guideline, self.client = guideline, client
        self._concepts = {leaf.name: leaf for leaf in schema.visible}
        self._reader = ClaimReader(schema, guideline)
        self._embedded: dict[object, tuple[str, bool]] = {}

    def reports(self, cases: Sequence[Annotated]) -> tuple[list[str], Counter[str]]:
        """The reports; and how many each author wrote, and how many are `faulty` all the same."""
        answers = self._ask(self.client, cases) if self.client else [None] * len(cases)
        reports: list[str] = []
        counts: Counter[str] = Counter()
        for case, answer in zip(cases, answers, strict=True):
            report, is_faulty = (answer.report, False) if isinstance(answer, Written) else self._write(case)
            counts.update({author_of(answer): 1, "faulty": int(is_faulty)})
            reports.append(report)
        return reports, counts

    def complaint(self, case: Annotated, written: Written) -> str | None:
        """How a report departs from its concepts and label, if it does. Unknown concepts may be described."""
        text = without_quotations(written.report, self._clauses(case))
        claims = [claim for sentence in self._reader.read(text) for claim in sentence]
        checked = [claim for claim in claims if claim.kind == "concept" and claim.name in case.statuses]
        faults = [fault.message for fault in finding_faults(checked, case.statuses)]
        named = {claim.name for claim in checked}
        faults += [
            f"The report leaves out {name}."
            for name, status in case.statuses.items()
            if status == "present" and name not in named
        ]
        labels = {claim.name for claim in claims if claim.kind == "label" and claim.status == "present"}
        if labels and self.guideline.label_for(case.label) not in labels:
            faults.append(f"The diagnosis is {case.label}.")
        return " ".join(dict.fromkeys(faults)) or (None if written.report.strip() else "The report is empty.")

    def _write(self, case: Annotated) -> tuple[str, bool]:
        key = tuple(case.statuses.items()), case.label
        if key not in self._embedded:
            report = paragraph("report", **self._content(case))
            self._embedded[key] = report, self.complaint(case, Written(report=report)) is not None
        return self._embedded[key]

    def _clauses(self, case: Annotated) -> list[Clause]:
        return self.guideline.applying(case.statuses)

    def _content(self, case: Annotated) -> dict[str, Any]:
        clauses = self._clauses(case)
        telling = {name for clause in clauses for name in clause.when}
        statements = [
            statement(self._concepts[name], status)
            for name, status in case.statuses.items()
            if status == "present" or name in telling
        ]
        # A derived clause holds only counts, which say nothing about one image.
        quoted = (
            [] if self.guideline.origin == "derived" else [one for one in clauses if not one.contradiction]
        )
        return {"statements": statements, "clauses": quoted, "label": case.label}

    def _ask(self, client: Client, cases: Sequence[Annotated]) -> list[Written | Failed]:
        instructions = render("enrich", guideline=self.guideline)
        requests = [
            Request(
                instructions,
                render("enrich_case", **self._content(case)),
                Written,
                [shown(case.image)],
                partial(self.complaint, case),
            )
            for case in cases
        ]
        return client.ask(requests, "Writing reports")
