"""The paper's tests of templates on held-out reports. One extractor, matcher, filler and writer serve all."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from conceptkit.astar.corpus.lines import Line, cue_language, line_of
from conceptkit.astar.corpus.spans import Extractor
from conceptkit.astar.scoring.judge import TemplateJudge
from conceptkit.astar.scoring.matching import CoverageKey, KeyMatcher
from conceptkit.astar.scoring.reconstruction import Filled, ReportWriter, entries
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import Finding, Reader
from conceptkit.evaluation.metrics.bertscore import TokenEncoder, bertscores
from conceptkit.evaluation.metrics.text import overlap
from conceptkit.structuring.text.sentences import Splitter

#: Added to a template's name for its scores without free-text fields.
STRUCTURED = "-structured"


class HeldOutReport(NamedTuple):
    """A test report, parted into its findings and its impression."""

    id: str
    description: list[Line]
    impression: str

    @property
    def text(self) -> str:
        return "\n\n".join(line.text for line in self.description)


def cases_of(reports: Sequence[Report], language: str) -> list[HeldOutReport]:
    """The reports that have findings apart from their impression, which alone may fill a template."""
    splitter, cases = Splitter(cue_language(language)), []
    for report in reports:
        lines = [line_of(sentence) for sentence in splitter.sentences(report) if sentence.describes_image]
        if description := [line for line in lines if line.section == "description"]:
            cases.append(
                HeldOutReport(
                    report.id,
                    description,
                    " ".join(line.text for line in lines if line.section == "impression"),
                )
            )
    if not cases:
        raise InputError(
            "No test report has findings beside its impression. Name their column with --text-column."
        )
    return cases


@dataclass
class FidelityScorer:
    """Scores templates on test reports: what they can hold, and what survives filling them."""

    cases: Sequence[HeldOutReport]
    extractor: Extractor
    matcher: KeyMatcher
    filler: Callable[[Schema], Reader]
    writer: ReportWriter
    judge: TemplateJudge | None = None
    #: As an ordered set, since each template may meet the same one.
    failures: dict[Failure, None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        lines = sorted({line for case in self.cases for line in case.description})
        spans = dict(zip(lines, self.extractor.extract(lines), strict=True))
        self._keys: dict[str, list[CoverageKey]] = {}
        for case in self.cases:
            found = [spans[line] for line in case.description]
            if None in found:
                self._fail(case, "its keys could not be extracted")
            else:
                keys = {span.key: CoverageKey.of(span) for some in found for span, _ in some or ()}
                self._keys[case.id] = list(keys.values())

    def score(
        self, templates: Mapping[str, Schema], encoder: TokenEncoder | None = None
    ) -> dict[str, pd.DataFrame]:
        """The registry's cases for each template, with and without its free-text fields."""
        rows: list[dict[str, Any]] = []
        filled: list[tuple[Schema, Filled]] = []
        for name, schema in templates.items():
            holders, findings = self._match(schema), self._fill(schema)
            for case in self.cases:
                if case.id in holders and case.id in findings:
                    for system, free_text in ((name, True), (name + STRUCTURED, False)):
                        rows.append(
                            {"system": system, "case": case, **_coverage(holders[case.id], schema, free_text)}
                        )
                        filled.append((schema, entries(findings[case.id], schema, free_text=free_text)))
        if not rows:
            return {}
        frame = pd.DataFrame(rows).assign(
            id=[row["case"].id for row in rows], written=self.writer.write(filled)
        )
        if self.judge:
            frame = frame.join(self._diagnose(self.judge, list(frame["case"]), filled))
        for case in frame.loc[frame["written"].isna(), "case"]:
            self._fail(case, "it could not be reconstructed")
        # By report, so that each original is embedded once for all templates.
        frame = frame.dropna(subset="written").sort_values("id", kind="stable")
        written, originals = list(frame["written"]), [" ".join(case.text.split()) for case in frame["case"]]
        frame = frame.assign(**overlap(written, originals)).drop(columns="case")
        if encoder:
            frame["bertscore_f1"] = bertscores(written, originals, encoder).f1
        return {
            system: frame[frame["system"] == system]
            for system in dict.fromkeys(row["system"] for row in rows)
        }

    def _match(self, schema: Schema) -> dict[str, list[list[str]]]:
        keys = sorted({key for own in self._keys.values() for key in own})
        holders = dict(zip(keys, self.matcher.match(keys, schema), strict=True))
        matched = {}
        for case in self.cases:
            found = [holders[key] for key in self._keys.get(case.id, ())]
            if None in found:
                self._fail(case, "its keys could not be matched")
            elif case.id in self._keys:
                matched[case.id] = [names or [] for names in found]
        return matched

    def _fill(self, schema: Schema) -> dict[str, list[Finding]]:
        findings, failures = self.filler(schema).read(
            [Report(case.id, {"findings": case.text}) for case in self.cases]
        )
        self.failures |= dict.fromkeys(failures)
        by_id = defaultdict(list)
        for finding in findings:
            by_id[finding.id].append(finding)
        failed = {failure.id for failure in failures}
        return {case.id: by_id[case.id] for case in self.cases if case.id not in failed}

    def _diagnose(
        self, judge: TemplateJudge, cases: list[HeldOutReport], filled: list[tuple[Schema, Filled]]
    ) -> pd.DataFrame:
        rows = [row for row, case in enumerate(cases) if case.impression]
        marks = judge.diagnostic_fidelity(
            [filled[row] for row in rows], [cases[row].impression for row in rows]
        )
        for row, mark in zip(rows, marks, strict=True):
            if mark is None:
                self._fail(cases[row], "its diagnosis could not be judged")
        return pd.DataFrame([mark or (np.nan,) * 3 for mark in marks], rows, ["pda", "kfp", "ca"], float)

    def _fail(self, case: HeldOutReport, reason: str) -> None:
        self.failures[Failure(case.id, "", reason)] = None


def _coverage(holders: list[list[str]], schema: Schema, free_text: bool) -> dict[str, Any]:
    fields = dict.fromkeys(leaf.name for leaf in schema.leaves if free_text or leaf.kind != "text")
    used = {name for names in holders for name in names}
    matched = sum(any(name in fields for name in names) for names in holders)
    return {
        "keys": len(holders),
        "matched": matched,
        "used": np.array([name in used for name in fields], bool),
    }
