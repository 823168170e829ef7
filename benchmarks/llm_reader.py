"""What each way of reading costs in requests and generated tokens, and how well a model's answers score.

`run` needs no model: the rule reader's findings are written out as each protocol's answers, and counted.
`python -m benchmarks.llm_reader OPENI FOLDER` exports a sample of Open-I through `batch:FOLDER` and, once
any model has answered, scores those answers against the human codes.
"""

import json
import random
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from tokenizers import Tokenizer

from benchmarks._shared import chest
from benchmarks._size import Size
from conceptkit.core.encoders.hub import Pretrained
from conceptkit.core.errors import AwaitingAnswersError
from conceptkit.core.reports import Report, read_reports
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import (
    POSITIVE,
    STATUSES,
    Reading,
    deciding,
    findings_frame,
    status_table,
)
from conceptkit.datasets.catalog import load_dataset
from conceptkit.datasets.dataset import Dataset
from conceptkit.evaluation.bootstrap import Scorer
from conceptkit.llm import Client, LLMSettings
from conceptkit.structuring.readers import ReaderSettings, make_reader
from conceptkit.structuring.rule_reader import RuleReader

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
SCHEMA = Schema.load("chest_xray")
RULES = RuleReader(SCHEMA)
READERS: dict[str, dict[str, Any]] = {
    "paper": {"protocol": "paper"},
    "sentences": {},
    "cascade": {"cascade": True},
}
SAMPLE = 100
#: Reports drawn for each scored concept from those in which the rules find it.
ENRICHED = 4


def read(reports: Sequence[Report], reader: str, folder: Path) -> Reading:
    llm = LLMSettings(address=f"batch:{folder}")
    return make_reader(SCHEMA, ReaderSettings(llm=llm, **READERS[reader]), Client(llm)).read(reports)


def paper_answer(report: Report) -> dict[str, Any]:
    """Each field with the rules' shortest deciding span: a model that copies more would cost more."""
    found = sorted(RULES.findings(report), key=lambda f: (STATUSES.index(f.status), -len(f.text)))
    best = {finding.concept: finding for finding in found}
    answer: dict[str, Any] = {}
    for leaf in SCHEMA.leaves:
        text, label = (
            (best[leaf.name].text, STATUSES.index(best[leaf.name].status) + 1)
            if leaf.name in best
            else ("", 0)
        )
        label = int(label > 1) if leaf.kind == "presence" else label
        answer[leaf.name] = text if leaf.kind == "text" else {"text": text, "label": label}
    return answer


def sentence_answer(message: str) -> dict[str, Any]:
    """Every mention that the rules find in the numbered sentences of a request."""
    found = []
    for line in message.splitlines():
        mark, _, text = line.partition(" ")
        if mark.isdecimal():
            findings = RULES.findings(Report("", {"report": text}))
            found += [f"{mark} {finding.concept} {finding.status}" for finding in findings]
    return {"found": list(dict.fromkeys(found))}


def token_counter() -> Callable[[object], int]:
    """Counts an answer as JSON without spare spaces, and the token that ends it."""
    tokenizer = Tokenizer.from_file(str(Pretrained.fetch(TOKENIZER).folder / "tokenizer.json"))
    return lambda answer: (
        1 + len(tokenizer.encode(json.dumps(answer, separators=(",", ":"), ensure_ascii=False)))
    )


def exported(reports: Sequence[Report], reader: str, folder: Path) -> list[str]:
    """The user's message of each request that a reader makes."""
    try:
        read(reports, reader, folder)
    except AwaitingAnswersError:
        lines = (folder / "requests.jsonl").read_text().splitlines()
        return [json.loads(line)["body"]["messages"][1]["content"] for line in lines]
    return []


def run(data: Path | None, size: Size) -> dict[str, Any]:
    count = token_counter()
    with tempfile.TemporaryDirectory() as scratch:
        dataset = chest(data, size)
        reports = read_reports(dataset.table, dataset.columns)[: size.pick(40, 500, None)]
        # The paper sends every report, repeated or not.
        answers = {"paper": [paper_answer(report) for report in reports]}
        for reader in ("sentences", "cascade"):
            answers[reader] = [
                sentence_answer(text) for text in exported(reports, reader, Path(scratch, reader))
            ]
    costs = {
        name: {"requests": len(own), "generated_tokens": sum(map(count, own))}
        for name, own in answers.items()
    }
    return {
        "dataset": dataset.name,
        "reports": len(reports),
        "tokenizer": TOKENIZER,
        **costs,
        "times_fewer_tokens": costs["paper"]["generated_tokens"] / costs["sentences"]["generated_tokens"],
        "times_fewer_requests_with_cascade": costs["sentences"]["requests"]
        / max(1, costs["cascade"]["requests"]),
    }


def sample(reports: list[Report], concepts: list[str]) -> list[Report]:
    """A seeded draw that never looks at the codes. Purely at random, rare concepts would have no case."""
    shuffled = random.Random(0).sample(reports, len(reports))
    findings = deciding(findings_frame(RULES.read(shuffled).findings))
    positive = findings[findings["status"].isin(POSITIVE)].drop_duplicates(["id", "concept"])
    enriched = positive[positive["concept"].isin(concepts)].groupby("concept").head(ENRICHED)["id"]
    chosen = list(dict.fromkeys([*enriched, *(report.id for report in shuffled)]))[:SAMPLE]
    return [report for report in shuffled if report.id in chosen]


def cases(reading: Reading, truth: pd.DataFrame) -> pd.DataFrame:
    if reading.failures:
        raise RuntimeError(f"{len(reading.failures)} reports were not read: {reading.failures[0].reason}.")
    statuses = status_table(findings_frame(reading.findings), list(truth.index), list(truth.columns))
    table = pd.DataFrame({"code": truth.stack(), "predicted": statuses.isin(POSITIVE).stack()})
    table = table[table["code"] != ""].rename_axis(["id", "concept"]).reset_index()
    return table.assign(patient=table["id"], truth=table["code"] == "1")


def quality(dataset: Dataset, folder: Path, *earlier: Path) -> dict[str, Any]:
    """F1 with its interval per reader and concept. Reports sampled into `earlier` folders are not drawn."""
    truth = dataset.table.frame.drop_duplicates("id").set_index("id")
    truth = truth[[leaf.name for leaf in SCHEMA.visible if leaf.name in truth]]
    reports = read_reports(dataset.table, dataset.columns)
    # Kept, so that a change to the rules does not draw other reports than those answered.
    drawn = folder / "sample.json"
    if not drawn.exists():
        folder.mkdir(0o700, parents=True, exist_ok=True)
        used = {id for other in earlier for id in json.loads((other / drawn.name).read_text())}
        unused = [report for report in reports if report.id not in used]
        drawn.write_text(json.dumps([report.id for report in sample(unused, list(truth.columns))]))
    ids = json.loads(drawn.read_text())
    reports = [report for report in reports if report.id in ids]
    readings = {"rules": RULES.read(reports)}
    for reader in READERS:
        try:
            readings[reader] = read(reports, reader, folder / reader)
        except AwaitingAnswersError as waiting:
            print(waiting, file=sys.stderr)
    scorer = Scorer(dataset.name, dataset.labels)
    return {
        name: {
            e.concept: (e.value, e.low, e.high)
            for e in scorer.score(name, cases(reading, truth.loc[ids]), ["f1"])
        }
        for name, reading in readings.items()
    }


if __name__ == "__main__":
    print(json.dumps(quality(load_dataset("openi", Path(sys.argv[1])), *map(Path, sys.argv[2:])), indent=1))
