"""How many hard wordings the rule reader gets right, and its negation F1 on general clinical sentences.

The cases in `wordings/` are model-written.
The tests hold the reader to the mended ones, and this scores the others.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks._size import Size
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import STATUSES
from conceptkit.structuring.rule_reader import RuleReader

FOLDER = Path(__file__).with_name("wordings")
_MARKED = re.compile(r"\[([-+])(.+?)]")


class Wording(NamedTuple):
    kind: str
    schema: str
    language: str
    report: str
    expected: str


def lines(name: str) -> list[str]:
    return [line for line in (FOLDER / name).read_text("utf-8").splitlines() if not line.startswith("#")]


def wordings(name: str) -> Iterator[Wording]:
    for line in lines(name):
        case, expected = line.split(" => ")
        kind, schema, language, report = case.split(" | ")
        yield Wording(kind, schema, language, report.replace("\\n", "\n"), expected)


@cache
def _reader(schema: str, language: str) -> RuleReader:
    own = FOLDER / f"{schema}.yaml"
    return RuleReader(Schema.load(own if own.is_file() else schema), language)


def mistakes(case: Wording) -> dict[str, str]:
    """The columns of `labels.csv` that differ from those expected, with what they hold."""
    reader = _reader(case.schema, case.language)
    findings = reader.findings(Report("1", {"report": case.report}))
    wrong = {}
    for column, expected in (pair.split("=") for pair in case.expected.split()):
        concept = reader.schema[column.removesuffix(".value")].name
        own = [found for found in findings if found.concept == concept]
        status = max((found.status for found in own), key=STATUSES.index, default="")
        values = dict.fromkeys(found.value for found in own if found.status == status and found.value)
        label = status if column == concept else "; ".join(values)
        if label not in (("", "absent") if expected == "no" else (expected,)):
            wrong[column] = label
    return wrong


def denials(line: str) -> Iterator[tuple[str, bool, bool]]:
    """Each marked finding, whether the sentence denies it, and whether the reader says so."""
    for sign, name in _MARKED.findall(line):
        reader = RuleReader(Schema(name="note", concepts=[Concept(name="marked", terms=[name])]))
        found = reader.findings(Report("1", {"report": _MARKED.sub(r"\2", line)}))
        yield name, sign == "-", {finding.status for finding in found} == {"absent"}


def run(data: Path | None, size: Size) -> dict[str, Any]:
    step = size.pick(30, 1, 1)
    right = [not mistakes(case) for case in list(wordings("held_out.txt"))[::step]]
    outcomes = Counter(
        (truth, read) for line in lines("negation_held_out.txt")[::step] for _, truth, read in denials(line)
    )
    hits, errors = outcomes[True, True], outcomes[True, False] + outcomes[False, True]
    return {
        "wordings": len(right),
        "wordings_right": sum(right),
        "negation_mentions": outcomes.total(),
        "negation_f1": 2 * hits / (2 * hits + errors),
    }
