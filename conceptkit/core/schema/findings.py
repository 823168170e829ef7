"""What reports say about concepts, and the labels that follow from it."""

from collections.abc import Iterable, Sequence
from itertools import batched
from typing import Literal, NamedTuple, Protocol

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from conceptkit.core.errors import Failure
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.tables import Table, TableLike, read_table

_FINDINGS_PER_BATCH = 10_000

Status = Literal["absent", "uncertain", "present"]
#: Weakest first: where sentences conflict, the later one here wins.
STATUSES: tuple[Status, ...] = ("absent", "uncertain", "present")
POSITIVE: tuple[Status, ...] = ("uncertain", "present")
_CELLS = ("", *STATUSES)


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
    """What a reader made of some reports."""

    findings: list[Finding]
    #: Reports that could not be read. They have no findings, which does not make them normal.
    failures: list[Failure]


class Reader(Protocol):
    """Fills a schema from reports, by rules or with a language model."""

    def read(self, reports: Sequence[Report]) -> Reading: ...


def findings_frame(findings: Iterable[Finding]) -> pd.DataFrame:
    """Built in batches: a finding takes several times less memory in a frame than as a tuple."""
    batches = batched(findings, _FINDINGS_PER_BATCH)
    return join_findings(pd.DataFrame(batch, columns=Finding._fields) for batch in batches)


def join_findings(frames: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Several frames of findings as one."""
    # An empty frame has no types of its own, and would turn every column into objects.
    filled = [frame for frame in frames if len(frame)]
    return pd.concat(filled, ignore_index=True) if filled else pd.DataFrame(columns=Finding._fields)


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
    strength = pd.Series(_places(findings["status"], STATUSES), findings.index)
    return findings[strength == strength.groupby([findings["id"], findings["concept"]]).transform("max")]


def status_table(findings: pd.DataFrame, ids: Sequence[str], concepts: Sequence[str]) -> pd.DataFrame:
    """Rows `ids` by columns `concepts`, holding each status, or "" where unmentioned."""
    cells = np.array(_CELLS, object)[_strongest(findings, ids, concepts)]
    return pd.DataFrame(cells, pd.Index(ids, name="id"), pd.Index(concepts, name="concept"), object)


def label_table(findings: pd.DataFrame, ids: Sequence[str], schema: Schema) -> pd.DataFrame:
    """The contents of `labels.csv`. Several values of one concept are joined by "; "."""
    strongest = _strongest(findings, ids, [leaf.name for leaf in schema.leaves])
    is_valued = findings["concept"].isin([leaf.name for leaf in schema.leaves if leaf.has_value])
    stated = deciding(findings[["id", "concept", "status", "value"]][is_valued])
    values = {concept: _joined_values(own, ids) for concept, own in stated.groupby("concept")}
    columns: dict[str, object] = {"id": list(ids)}
    for leaf, codes in zip(schema.leaves, strongest.T, strict=True):
        columns[leaf.name] = pd.Categorical.from_codes(codes, _CELLS)
        if leaf.has_value:
            columns[f"{leaf.name}.value"] = values.get(leaf.name, "")
    return pd.DataFrame(columns)


def _joined_values(findings: pd.DataFrame, ids: Sequence[str]) -> pd.Series:
    joined: dict[str, str] = {}
    distinct = findings[["id", "value"]].drop_duplicates()
    for id, value in zip(distinct["id"].tolist(), distinct["value"].tolist(), strict=True):
        if value:
            joined[id] = f"{joined[id]}; {value}" if id in joined else value
    return pd.Series([joined.get(id, "") for id in ids])


def _strongest(findings: pd.DataFrame, ids: Sequence[str], concepts: Sequence[str]) -> NDArray[np.int8]:
    """(ids, concepts): the place in `_CELLS` of each winning status."""
    rows, columns = pd.Index(ids).unique(), pd.Index(concepts).unique()
    # The spare last row and column take the findings of other ids and concepts.
    strongest = np.zeros((len(rows) + 1, len(columns) + 1), np.int8)
    cells = _places(findings["id"], rows), _places(findings["concept"], columns)
    np.maximum.at(strongest, cells, _places(findings["status"], _CELLS).astype(np.int8))
    return strongest[np.ix_(rows.get_indexer(ids), columns.get_indexer(concepts))]


def _places(cells: pd.Series, among: Sequence[str] | pd.Index) -> NDArray[np.intp]:
    """Where each cell stands `among` distinct values, or -1."""
    codes, distinct = cells.factorize(use_na_sentinel=False)
    return pd.Index(among).get_indexer(distinct)[codes]
