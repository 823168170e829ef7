"""What reports say about concepts, and the labels that follow from it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

import pandas as pd

from conceptkit.core.errors import Failure
from conceptkit.core.reports import Report
from conceptkit.core.schema import Schema
from conceptkit.core.tables import Table, TableLike, read_table

FORMAT_VERSION = 1

Status = Literal["absent", "uncertain", "present"]
#: Weakest first: where sentences conflict, the later one here wins.
STATUSES: tuple[Status, ...] = ("absent", "uncertain", "present")
POSITIVE: tuple[Status, ...] = ("uncertain", "present")


class Finding(NamedTuple):
    """One mention of a concept: a row of `findings.csv`. `texts[column][start:end] == text`."""

    id: str
    concept: str
    status: Status
    value: str
    text: str
    column: str
    start: int
    end: int


class Reading(NamedTuple):
    findings: list[Finding]
    #: Reports that could not be read. They have no findings, which does not make them normal.
    failures: list[Failure]


class Reader(Protocol):
    """Fills a schema from reports, by rules or with a language model."""

    def read(self, reports: Sequence[Report]) -> Reading: ...


def findings_frame(findings: Iterable[Finding]) -> pd.DataFrame:
    return pd.DataFrame(list(findings), columns=list(Finding._fields))


def read_findings(source: Table | TableLike, schema: Schema | None = None) -> pd.DataFrame:
    """A findings file or frame. Only `id`, `concept` and `status` are required."""
    table = read_table(source).unescaped()
    statuses = table.filled("status").str.lower()
    table.refuse(~statuses.isin(STATUSES), "status", "is not a status. Write present, uncertain or absent.")
    frame = pd.DataFrame({"id": table.filled("id"), "concept": table.filled("concept"), "status": statuses})
    if schema is not None:
        unknown = ~frame["concept"].isin([leaf.name for leaf in schema.leaves])
        table.refuse(
            unknown, "concept", f"is not in schema {schema.name!r}. Use the schema that made this file."
        )
    for column in ("value", "text", "column"):
        frame[column] = table.frame[table.header(column)] if column in table else ""
    for column in ("start", "end"):
        frame[column] = table.numbers(column).fillna(0).astype(int) if column in table else 0
    return frame.reset_index(drop=True)


def deciding(findings: pd.DataFrame) -> pd.DataFrame:
    """The findings that carry the winning status of their report and concept."""
    strength = findings["status"].map({status: rank for rank, status in enumerate(STATUSES)})
    return findings[strength == strength.groupby([findings["id"], findings["concept"]]).transform("max")]


def status_table(findings: pd.DataFrame, ids: Sequence[str], concepts: Sequence[str]) -> pd.DataFrame:
    """Rows `ids` by columns `concepts`, holding each status, or "" where unmentioned."""
    first = deciding(findings).drop_duplicates(["id", "concept"])
    table = first.pivot(index="id", columns="concept", values="status")
    return table.reindex(index=ids, columns=concepts).astype(object).fillna("")


def label_table(findings: pd.DataFrame, ids: Sequence[str], schema: Schema) -> pd.DataFrame:
    """The contents of `labels.csv`. Several values of one concept are joined by "; "."""
    statuses = status_table(findings, ids, [leaf.name for leaf in schema.leaves])
    values: dict[str, dict[str, str]] = {leaf.name: {} for leaf in schema.leaves if leaf.has_value}
    stated = deciding(findings[findings["concept"].isin(list(values))])[["id", "concept", "value"]]
    for id, concept, value in stated[stated["value"] != ""].drop_duplicates().itertuples(index=False):
        earlier = values[concept].get(id)
        values[concept][id] = f"{earlier}; {value}" if earlier else value
    columns = {"id": list(ids)}
    for name in statuses.columns:
        columns[name] = statuses[name].tolist()
        if name in values:
            columns[f"{name}.value"] = [values[name].get(id, "") for id in ids]
    return pd.DataFrame(columns)
