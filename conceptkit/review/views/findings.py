"""Reports with their findings, to be corrected."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
from pydantic import Field

from conceptkit.core.errors import InputError
from conceptkit.core.files import digest, file_digest
from conceptkit.core.progress import track
from conceptkit.core.reports import Report, read_reports
from conceptkit.core.runs.ratings import Answer
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import POSITIVE, STATUSES, Finding, Status, label_table, read_findings
from conceptkit.core.settings import Settings
from conceptkit.core.tables import Table, read_table, write_csv
from conceptkit.review.sources import Source
from conceptkit.review.views.base import FreeText, Json, View, scales
from conceptkit.review.views.sampling import Quota, quota_sample
from conceptkit.structuring.rule_reader import RuleReader

_FIELDS = list(Finding._fields[1:])
# How much each sign of a misreading moves a report up the queue.
_CONFLICT, _DOUBT, _EMPTY, _HEDGE = 3, 2, 2, 1
# Finding doubts means reading a report again. Beyond this many it would delay the start by minutes.
_MAX_REREAD = 10_000


class _Finding(Settings):
    concept: str
    status: Status
    value: FreeText = ""
    #: Ignored: the text is always cut from the report.
    text: str = ""
    column: str = ""
    start: int = Field(default=0, ge=0)
    end: int = Field(default=0, ge=0)


class _Answer(Settings):
    findings: list[_Finding]


class FindingsView(View):
    kind = "findings"

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        if (dataset := source.dataset) is None:
            raise InputError("its reports are not where the run read them. Name their table with --table.")
        labels = read_table(source.folder / "labels.csv")
        self.names = Table(labels.frame[["id"]]).unescaped().cells("id").tolist()
        self.schema = self._schema(labels)
        self.findings = read_findings(source.folder / "findings.csv", self.schema)
        self.rows = self.findings.groupby("id").indices
        self.reports = self._reports(read_reports(dataset.table, dataset.columns), dataset.table.name)
        table, columns = dataset.table, dataset.columns
        self.patients = dict(zip(columns.ids(table), columns.patients(table), strict=True))
        self.rules = None
        if self.schema is source.schema:
            with suppress(InputError):  # A language model can read languages that the rules cannot.
                self.rules = RuleReader(self.schema)
        self.identify(
            [file_digest(source.folder / "findings.csv"), digest(self.reports)],
            concepts=[leaf.name for leaf in self.schema.leaves],
        )
        everything = np.ones(len(self.names), bool)
        self.queues = {
            "Least certain first": np.argsort(-self._uncertainty(), kind="stable"),
            "Study sample": quota_sample(everything, self._quotas(labels), scales()["findings"]["sample"]),
            "Table order": np.arange(len(self.names)),
        }

    def _schema(self, labels: Table) -> Schema:
        headers = list(labels.frame.columns[1:])
        names = [name for name in headers if not (name.endswith(".value") and name[:-6] in headers)]
        if self.source.schema and [leaf.name for leaf in self.source.schema.leaves] == names:
            return self.source.schema
        self.notices.append("The schema has moved or changed, so concepts are shown by their names alone.")
        concepts = [
            Concept(name=name, kind="text" if f"{name}.value" in headers else "graded") for name in names
        ]
        return Schema(name=self.source.name, concepts=concepts)

    def _reports(self, reports: list[Report], table: str) -> list[Report]:
        by_id = {report.id: report for report in reports}
        fix = "Name the table that the run read with --table."
        if missing := [id for id in [*self.names, *self.rows] if id not in by_id]:
            raise InputError(f"{table} has no report {missing[0]!r}. {fix}")
        spans = (self.findings[name].tolist() for name in ("id", "column", "start", "end", "text"))
        for id, column, start, end, text in zip(*spans, strict=True):
            if column and by_id[id].texts.get(column, "")[start:end] != text:
                raise InputError(f"{table}: report {id!r} has changed since the run. {fix}")
        return [by_id[id] for id in self.names]

    def _uncertainty(self) -> np.ndarray:
        findings = self.findings
        positive = findings["status"].isin(POSITIVE).groupby([findings["id"], findings["concept"]])
        conflicts = (positive.any() & ~positive.all()).groupby("id").sum()
        hedges = (findings["status"] == "uncertain").groupby(findings["id"]).sum()
        score = (_CONFLICT * conflicts + _HEDGE * hedges).reindex(self.names).fillna(_EMPTY).to_numpy()
        if self.rules is None:
            return score
        foremost = np.argsort(-score, kind="stable")[:_MAX_REREAD]
        doubts = np.zeros(len(score))
        for item in track(foremost.tolist(), "Ranking reports", len(foremost)):
            doubts[item] = len(self.rules.doubts(self.reports[item]))
        return score + _DOUBT * doubts

    def _quotas(self, labels: Table) -> list[Quota]:
        """RadPRISM's: the rarest devices, and each status of the rarest graded findings."""
        plan, cells = scales()["findings"], labels.frame
        mentions = (cells != "").sum()
        quotas: list[Quota] = []
        for kind, strata in (("presence", [POSITIVE]), ("graded", [(status,) for status in STATUSES])):
            names = [leaf.name for leaf in self.schema.visible if leaf.kind == kind and mentions[leaf.name]]
            for name in mentions[names].nsmallest(plan["rarest"]).index:
                quotas += [(cells[name].isin(stratum).to_numpy(), plan["quotas"][kind]) for stratum in strata]
        return quotas

    def setup(self) -> Json:
        concepts = [
            leaf.model_dump(include={"name", "kind", "description", "unit"})
            | {"values": list(leaf.values), "has_value": leaf.has_value}
            for leaf in self.schema.leaves
        ]
        return {"concepts": concepts}

    def case(self, item: int) -> Json:
        report = self.reports[item]
        # A hedge shows already, as an uncertain finding.
        doubts = self.rules.doubts(report) if self.rules else []
        return {
            "texts": [{"column": column, "text": text} for column, text in report.texts.items()],
            "doubts": [
                {"text": doubt.sentence.text, "reason": doubt.reason}
                for doubt in doubts
                if doubt.reason != "hedge"
            ],
        }

    def blank(self, item: int) -> Json:
        own = self.findings.iloc[self.rows.get(self.names[item], [])]
        return {"findings": own[_FIELDS].to_dict("records")}

    def check(self, item: int, answer: Json) -> Json:
        texts, checked = self.reports[item].texts | {"": ""}, []
        for finding in _Answer.parse(answer, "The answer").findings:
            concept = self.schema[finding.concept]
            if finding.column not in texts or not finding.start <= finding.end <= len(texts[finding.column]):
                raise InputError(f"The span of {concept.label} lies outside the report.")
            checked.append(
                finding.model_dump() | {"text": texts[finding.column][finding.start : finding.end]}
            )
        return {"findings": checked}

    def shown(self, item: int) -> Json:
        id, sampled = self.names[item], item in self.queues["Study sample"]
        return {"id": id, "patient": self.patients[id], "sampled": sampled, **self.blank(item)}

    def export(self, answers: Sequence[Answer], folder: Path) -> dict[str, Path]:
        changed = [self.names[answer.item] for answer in answers]
        confirmed = [self.names[answer.item] for answer in answers if answer.done]
        rows = [
            {"id": self.names[one.item], **finding} for one in answers for finding in one.content["findings"]
        ]
        own = pd.DataFrame(rows, columns=list(Finding._fields)).astype(self.findings.dtypes)
        corrected = pd.concat([self.findings[~self.findings["id"].isin(changed)], own], ignore_index=True)
        written = {
            "All reports, with your corrections, to train on": self._write(
                corrected, self.names, folder / "all"
            )
        }
        if confirmed:
            checked = self._write(own[own["id"].isin(confirmed)], confirmed, folder / "confirmed")
            written["Only the reports that you confirmed, to evaluate against"] = checked
        return written

    def _write(self, findings: pd.DataFrame, ids: Sequence[str], folder: Path) -> Path:
        with Run("review", folder, {"output": self.output.id}, overwrite=True) as run:
            write_csv(findings, run / "findings.csv")
            write_csv(label_table(findings, ids, self.schema), run / "labels.csv")
        return folder / "findings.csv"
