"""`conceptkit diff`."""

from pathlib import Path

import pandas as pd

from conceptkit.astar.template.difference import Change, differences
from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import deciding, read_findings
from conceptkit.core.tables import read_table
from conceptkit.workflows.schemas import open_schema, schema_in

NOT_READ, NOT_IN_SCHEMA, UNMENTIONED = "not read", "not in schema", "unmentioned"


def diff(old: Schema | PathLike, new: Schema | PathLike) -> pd.DataFrame:
    """What changed from one schema to another, or from one `structure` run to another.

    Schemas, or the folders of runs that made one, give rows of `field, change, detail`. Two `structure` runs
    give `id, concept, old, new, text`: a row for each label that changed, with the words that decide it.

    >>> first = Schema.load({"name": "knee", "concepts": [{"name": "tear"}]})
    >>> second = Schema.load({"name": "knee", "concepts": [{"name": "tear"}, {"name": "cyst"}]})
    >>> diff(first, second)[["field", "change"]].values.tolist()
    [['cyst', 'added']]
    """
    old_run, new_run = _labelled_run(old), _labelled_run(new)
    if old_run and new_run:
        return _changed_labels(old_run, new_run)
    if run := old_run or new_run:
        raise InputError(f"{run}: holds labels and no schema. Compare two such runs, or two schemas.")
    return pd.DataFrame(differences(open_schema(old), open_schema(new)), columns=list(Change._fields))


def _labelled_run(source: Schema | PathLike) -> Path | None:
    """The folder of a `structure` run or of a review's export, given as itself or by one of its tables."""
    if isinstance(source, Schema):
        return None
    path, tables = Path(source), ("labels.csv", "findings.csv")
    folder = path.parent if path.name in tables else path
    has_tables = all((folder / name).is_file() for name in tables)
    return folder if has_tables and (path.name in tables or not schema_in(folder)) else None


def _labels(run: Path) -> pd.DataFrame:
    """Ids by concepts. A cell holds the status, followed by the value if there is one."""
    table = read_table(run / "labels.csv").unescaped()
    labels = table.frame.drop(columns=table.header("id")).set_axis(table.filled("id").rename("id"))
    for name in [name for name in labels.columns if f"{name}.value" in labels]:
        values = labels.pop(f"{name}.value")
        labels[name] += values.mask(values != "", ": " + values)
    return labels.replace("", UNMENTIONED)


def _changed_labels(old_run: Path, new_run: Path) -> pd.DataFrame:
    old, new = _labels(old_run), _labels(new_run)
    ids = old.index.intersection(new.index, sort=False)
    if ids.empty:
        raise InputError(
            f"{old_run} and {new_run} share no report. Were they made with the same --id-column?"
        )
    parts = []
    for concept in old.columns.union(new.columns, sort=False):
        before, after = (side[concept][ids] if concept in side else NOT_IN_SCHEMA for side in (old, new))
        cells = pd.DataFrame({"concept": concept, "old": before, "new": after}, ids)
        is_silent = cells[["old", "new"]].isin([NOT_IN_SCHEMA, UNMENTIONED]).all(axis=1)
        parts.append(cells[(cells["old"] != cells["new"]) & ~is_silent])
    for side, other, states in ((old, new, ("read", NOT_READ)), (new, old, (NOT_READ, "read"))):
        lone = side.index.difference(other.index, sort=False)
        parts.append(pd.DataFrame({"concept": "", "old": states[0], "new": states[1]}, lone))
    changes = pd.concat(parts).rename_axis("id").reset_index()
    # The newer run's words explain a label, unless it lost them.
    spans = pd.concat(deciding(read_findings(run / "findings.csv")) for run in (new_run, old_run))
    spans = spans.drop_duplicates(["id", "concept"])[["id", "concept", "text"]]
    changes = changes.merge(spans, "left", ["id", "concept"]).fillna({"text": ""})
    order = old.index.union(new.index, sort=False)
    return changes.iloc[order.get_indexer(pd.Index(changes["id"])).argsort(kind="stable")].reset_index(
        drop=True
    )
