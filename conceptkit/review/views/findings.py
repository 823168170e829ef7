"""Reports with their findings, to be corrected."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
from pydantic import Field

from conceptkit.core.errors import InputError
from conceptkit.core.files import digest, file_digest
from conceptkit.core.reports import Report
from conceptkit.core.runs.ratings import Answer
from conceptkit.core.schema.concepts import Concept, Schema, in_language
from conceptkit.core.schema.findings import STATUSES, Finding, Status, label_table
from conceptkit.core.settings import Settings, Word
from conceptkit.core.tables import write_csv
from conceptkit.review.lists import ABSENT, PRESENT, UNCERTAIN, CaseIndex, status_codes
from conceptkit.review.sampling import Quota, quota_sample
from conceptkit.review.sources import Source
from conceptkit.review.views.base import AnswersIn, Choices, FreeText, Json, OutputView, scales, status_words
from conceptkit.structuring.expansion import expand
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.suggestions import Reference, Suggestion, apply, propose
from conceptkit.structuring.suggestions.changes import WordList

_FIELDS = list(Finding._fields[1:])
# How much each sign of a misreading moves a report up the queue.
_CONFLICT, _DOUBT, _EMPTY, _HEDGE = 3, 2, 2, 1
# Finding doubts means reading a report again, which delays the start. So a large run, which is slow to open
# as it is and has many reports with other signs, rereads fewer.
_MAX_REREAD, _MAX_REREAD_IF_LARGE, _LARGE = 1_000, 100, 20_000


class _CorrectedFinding(Settings):
    concept: str
    status: Status
    value: FreeText = ""
    #: Ignored: the text is always cut from the report.
    text: str = ""
    column: str = ""
    start: int = Field(default=0, ge=0)
    end: int = Field(default=0, ge=0)


class _FindingsAnswer(Settings):
    findings: list[_CorrectedFinding]


class AcceptedSuggestion(Settings):
    """A phrase that the reader wants added to the list `key` of a concept."""

    concept: str
    key: WordList
    phrase: Word
    value: str = ""


class FindingsView(OutputView):
    """An item is a report. The answer is its whole list of findings, which starts as the run's."""

    kind = "findings"
    omission = "not mentioned"

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        if source.dataset is None:
            raise InputError("its reports are not where the run read them. Name their table with --table.")
        labels, self.findings = source.labels, source.findings
        self.names = labels.index.tolist()
        self.schema = self._schema(labels.columns.tolist())
        self._concepts = {leaf.name: leaf for leaf in self.schema.leaves}
        self._words = status_words(self.schema)
        #: The item of each finding.
        self._items = labels.index.get_indexer(self.findings["id"])
        self.reports = self._reports(source.dataset.table.name)
        self.identify(
            [
                file_digest(source.folder / "findings.csv"),
                digest([(one.id, one.texts) for one in self.reports]),
            ],
            concepts=list(self._concepts),
        )
        everything = np.ones(len(self.names), bool)
        self.queues = {
            "Least certain first": np.argsort(-self._uncertainty(), kind="stable"),
            "Study sample": quota_sample(everything, self._quotas(labels), scales()["findings"]["sample"]),
            "Table order": np.arange(len(self.names)),
        }
        ids, predicted = (
            labels.index.to_series(),
            source.predictions if source.has("predictions.csv") else None,
        )
        self.index = CaseIndex(
            ids,
            ids,
            labels[[name for name, leaf in self._concepts.items() if leaf.kind != "text"]],
            predicted.examinations[1].reindex(ids) if predicted else None,
            predicted.disagreement if predicted else None,
            source.texts,
        )

    def _schema(self, names: list[str]) -> Schema:
        source, self._rules = self.source, None
        for schema in (source.schema, source.named_schema):
            if schema and [leaf.name for leaf in schema.leaves] == names:
                with suppress(InputError):  # A language model can read languages that the rules cannot.
                    self._rules = RuleReader(schema)
                return schema
        self.notices.append("The schema has moved or changed, so concepts are shown by their names alone.")
        headers = source.read("labels.csv").columns
        concepts = [
            Concept(name=name, kind="text" if f"{name}.value" in headers else "graded") for name in names
        ]
        return Schema(name=source.name, concepts=concepts)

    def _reports(self, table: str) -> list[Report]:
        by_id, findings = self.source.reports, self.findings
        fix = "Name the table that the run read with --table."
        if missing := [id for id in self.names if id not in by_id]:
            raise InputError(f"{table} has no report {missing[0]!r}. {fix}")
        if (strays := (self._items < 0) | ~findings["concept"].isin(list(self._concepts))).any():
            raise InputError(f"row {strays.argmax() + 2} of findings.csv is not in labels.csv. Run it again.")
        reports = [by_id[id] for id in self.names]
        spans = (findings[name].tolist() for name in ("column", "start", "end", "text"))
        for item, column, start, end, text in zip(self._items.tolist(), *spans, strict=True):
            if column and reports[item].texts.get(column, "")[start:end] != text:
                changed = (
                    f"report {self.names[item]!r} has changed since the run, or its rows in findings.csv"
                )
                raise InputError(f"{table}: {changed} have. {fix}")
        return reports

    def _uncertainty(self) -> np.ndarray:
        items, codes, count = self._items, status_codes(self.findings["status"]), len(self.names)
        columns, concepts = self.findings["concept"].factorize()
        affirmed = np.zeros((count, len(concepts)), bool)
        denied = affirmed.copy()
        affirmed[items[codes > ABSENT], columns[codes > ABSENT]] = True
        denied[items[codes == ABSENT], columns[codes == ABSENT]] = True
        score = _CONFLICT * (affirmed & denied).sum(axis=1) + _HEDGE * np.bincount(
            items, codes == UNCERTAIN, count
        )
        score[np.bincount(items, minlength=count) == 0] = _EMPTY
        if self._rules:
            reread = _MAX_REREAD_IF_LARGE if count > _LARGE else _MAX_REREAD
            for item in np.argsort(-score, kind="stable")[:reread]:
                score[item] += _DOUBT * len(self._rules.doubts(self.reports[item]))
        return score

    def _quotas(self, labels: pd.DataFrame) -> list[Quota]:
        """RadPRISM's: the rarest devices, and each status of the rarest graded findings."""
        plan, mentions = scales()["findings"], (labels > 0).sum()
        quotas: list[Quota] = []
        for kind, strata in (
            ("presence", [(UNCERTAIN, PRESENT)]),
            ("graded", [(ABSENT,), (UNCERTAIN,), (PRESENT,)]),
        ):
            names = [leaf.name for leaf in self.schema.visible if leaf.kind == kind and mentions[leaf.name]]
            for name in mentions[names].nsmallest(plan["rarest"]).index:
                quotas += [
                    (labels[name].isin(stratum).to_numpy(), plan["quotas"][kind]) for stratum in strata
                ]
        return quotas

    def setup(self) -> Json:
        schema = expand(self.schema, self.schema.language) if self._rules else self.schema
        concepts = [
            leaf.model_dump(include={"name", "kind", "description", "unit"})
            | {"values": list(leaf.values), "has_value": leaf.has_value}
            | {
                "terms": [
                    term
                    for own in (leaf.terms, leaf.weak_terms, leaf.anatomy)
                    for term in in_language(own, schema.language)
                ]
            }
            for leaf in schema.leaves
        ]
        return {"concepts": concepts, "words": self._words, "can_suggest": self._rules is not None}

    def case(self, item: int) -> Json:
        doubts = self._rules.doubts(self.reports[item]) if self._rules else []
        return {
            "texts": self.report(self.names[item]),
            # A hedge shows already, as an uncertain finding.
            "doubts": [
                {"text": doubt.sentence.text, "reason": doubt.reason}
                for doubt in doubts
                if doubt.reason != "hedge"
            ],
        }

    def blank(self, item: int) -> Json:
        return {
            "findings": self.findings.iloc[np.flatnonzero(self._items == item)][_FIELDS].to_dict("records")
        }

    def check(self, item: int, answer: Json) -> Json:
        texts, checked = self.reports[item].texts | {"": ""}, []
        for finding in _FindingsAnswer.parse(answer, "The answer").findings:
            concept = self._concepts.get(finding.concept) or self.schema[finding.concept]
            if finding.column not in texts or not finding.start <= finding.end <= len(texts[finding.column]):
                raise InputError(f"The span of {concept.label} lies outside the report.")
            text, value = texts[finding.column][finding.start : finding.end], finding.value
            if concept.kind == "text" and text and not self._is_as_read(item, finding):
                value = "" if finding.status == "absent" else " ".join(text.split())
            checked.append(finding.model_dump() | {"text": text, "value": value})
        return {"findings": checked}

    def _is_as_read(self, item: int, finding: _CorrectedFinding) -> bool:
        """Whether the run itself gave this finding. Its value then stays, being free of the report's markup."""
        return any(
            finding.model_dump(exclude={"text"}).items() <= own.items()
            for own in self.blank(item)["findings"]
        )

    def choices(self, answer: Json) -> Choices:
        return {
            ("What does the report say?", one["concept"]): self._words.get(one["concept"], {}).get(
                status, status
            )
            for status in STATUSES  # The strongest comes last, and stays.
            for one in answer["findings"]
            if one["status"] == status
        }

    def shown(self, item: int) -> Json:
        id, sampled = self.names[item], item in self.queues["Study sample"]
        return {"id": id, "patient": self.source.patients[id], "sampled": sampled, **self.blank(item)}

    def corrected(self, answers: Sequence[Answer]) -> pd.DataFrame:
        """The findings of all reports, with those of `answers` in place of the run's."""
        rows = [
            {"id": self.names[one.item], **finding}
            for one in answers
            for finding in self.check(one.item, one.content)["findings"]
        ]
        own = pd.DataFrame(rows, columns=list(Finding._fields)).astype(self.findings.dtypes)
        untouched = self.findings[~np.isin(self._items, [answer.item for answer in answers])]
        return pd.concat([untouched, own], ignore_index=True)

    def suggest(self, answers: Sequence[Answer]) -> Json:
        """What `schema suggest` proposes, with the reports of `answers` as its `--findings`."""
        if self._rules is None:
            raise InputError("Terms can be suggested only for a schema that the rules can read.")
        ids = [self.names[one.item] for one in answers if one.done or one.content != self.blank(one.item)]
        findings = self.corrected(answers)
        reference = Reference.of_findings(findings[findings["id"].isin(ids)], ids, self._concepts)
        is_labelled = any(map(reference.ids, self.schema.leaves))
        proposal = propose(self.schema, self.reports, reference if is_labelled else None)
        return {"suggestions": [one._asdict() for one in proposal.suggestions], "corrected": len(ids)}

    def improved(self, accepted: Sequence[AcceptedSuggestion]) -> Schema:
        """The run's schema with the accepted phrases added."""
        for one in accepted:
            if one.key == "values" and one.value not in self.schema[one.concept].values:
                raise InputError(f"{one.concept} has no value {one.value!r}.")
        return apply(self.schema, [Suggestion(**one.model_dump()) for one in accepted])

    def export(self, answers_in: AnswersIn, folder: Path) -> dict[str, Path]:
        answers = answers_in(self)
        findings = self.corrected(answers)
        written = {
            "All reports, with your corrections, to train on": self.write(
                findings, self.names, folder / "all"
            )
        }
        if confirmed := [self.names[answer.item] for answer in answers if answer.done]:
            path = self.write(findings[findings["id"].isin(confirmed)], confirmed, folder / "confirmed")
            written["Only the reports that you confirmed, to evaluate against"] = path
        elif (folder / "confirmed").exists():
            shutil.rmtree(folder / "confirmed")
        return written

    def write(self, findings: pd.DataFrame, ids: Sequence[str], folder: Path) -> Path:
        """Write `findings.csv` and `labels.csv`, and return the path of the first."""
        with self.writing(folder) as run:
            write_csv(findings, run / "findings.csv")
            write_csv(label_table(findings, ids, self.schema), run / "labels.csv")
        return folder / "findings.csv"
