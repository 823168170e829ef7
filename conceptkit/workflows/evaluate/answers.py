"""Reading what readers and other tools wrote, as one kind of table: an answer per examination and concept."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.schema.findings import POSITIVE, STATUSES, status_table
from conceptkit.core.schema.labels import yes_or_no
from conceptkit.core.settings import Settings
from conceptkit.core.tables import Table, TableLike, header_key, read_table
from conceptkit.evaluation.decisions import TRAINED_ON
from conceptkit.study.study import Study

#: Findings that name fewer of a table's reports than this were probably made from only a part of it.
_MIN_NAMED = 0.5
_MAX_PATH_DEPTH = 8


class FileSettings(Settings):
    """What `evaluate` can be told about findings and predictions."""

    #: The table uses this other vocabulary.
    mapping: str | None = None
    #: A text encoder with which to compare readers' spans by BERTScore.
    span_encoder: str | None = None


def holds_findings(source: TableLike) -> bool:
    """Whether `source` is a reader's findings, as against a model's predictions."""
    if isinstance(source, str | Path):
        if Path(source).is_dir():
            return (Path(source) / "findings.csv").is_file()
        if Path(source).suffix.lower() == ".json":
            return False
    table = read_table(source)
    return "concept" in table and "status" in table and "probability" not in table


def system_names(sources: Sequence[TableLike]) -> list[str]:
    """The shortest names that tell the sources apart."""
    paths = [Path(source) if isinstance(source, str | Path) else Path("table") for source in sources]
    for names in ([path.stem for path in paths], [path.resolve().parent.name for path in paths]):
        if len(set(names)) == len(names):
            return names
    return [f"{path.stem}-{number}" for number, path in enumerate(paths, start=1)]


def read_answers(study: Study, source: TableLike) -> pd.DataFrame:
    """`id`, `concept`, and whichever of `probability`, `present`, `image`, `x` and `y` the source gives."""
    if holds_findings(source):
        return _decisions_of_reader(study, source)
    if isinstance(source, str | Path) and Path(source).is_dir():
        source = Path(source) / "predictions.csv"
    table = read_table(source).unescaped()
    study.run.note_input(table.name, table)
    if not len(table):
        raise InputError(f"{table.name}: has no rows under its header, so there is nothing to score.")
    frame = pd.DataFrame(
        {"id": table.filled("id" if "id" in table else "image"), "concept": table.filled("concept")}
    )
    if "probability" in table or not ("present" in table or "x" in table):
        frame["probability"] = table.numbers("probability")
        table.refuse(
            ~frame["probability"].between(0, 1), "probability", "is not between 0 and 1. Correct it."
        )
    if "present" in table and (table.cells("present") != "").any():
        frame["present"] = yes_or_no(table, "present") == 1
    if "status" in table and table.cells("status").isin(["", *STATUSES]).all():
        frame["status"] = table.cells("status")
    if "note" in table:
        frame["note"] = table.cells("note")
    frame = frame.assign(**{axis: table.numbers(axis) for axis in "xy" if axis in table})
    frame = _without_repeats(frame.assign(image=table.cells("image")) if "image" in table else frame, table)
    if TRAINED_ON in table:
        frame[TRAINED_ON] = yes_or_no(table, TRAINED_ON) == 1
    if "image" in table:
        truth, columns = study.dataset.table, study.dataset.columns
        # Row numbers are no ids to join two files by.
        shares_ids = "id" in table and columns.id in truth and frame["id"].isin(columns.ids(truth)).any()
        if "image" in truth and not shares_ids:
            id_of = dict(zip(truth.paths("image"), columns.ids(truth), strict=True))
            frame["id"] = frame["image"].map(match_paths(frame["image"], list(id_of))).map(id_of).fillna("")
    return frame


def _without_repeats(answers: pd.DataFrame, table: Table) -> pd.DataFrame:
    """One row for each image, or else examination, and concept. Rows that disagree are refused."""
    views = {"view": table.cells("view")} if "view" in table else {}
    keyed = answers.assign(concept=answers["concept"].map(header_key), **views).drop_duplicates()
    table.refuse(
        keyed.filter(["id", "image", "view", "concept"]).duplicated(),
        "concept",
        "has another answer for this case in an earlier row. Keep one, or tell views apart by a column 'image'.",
    )
    return answers.loc[keyed.index]


def match_paths(written: Sequence[str], known: Sequence[str]) -> dict[str, str]:
    """Pair paths that start from different folders, by the longest ending that is unique on both sides.

    >>> match_paths(["train/1.png", "test/1.png"], ["/data/test/1.png"])
    {'test/1.png': '/data/test/1.png'}
    """
    matched: dict[str, str] = {}
    for depth in range(1, _MAX_PATH_DEPTH + 1):
        ours, theirs = (_by_ending(paths, depth) for paths in (written, known))
        matched |= {path: theirs[ending] for ending, path in ours.items() if ending in theirs}
    return matched


def _by_ending(paths: Sequence[str], depth: int) -> dict[str, str]:
    distinct = pd.Series(list(dict.fromkeys(paths)), dtype=object)
    endings = distinct.str.replace("\\", "/").str.split("/").str[-depth:].str.join("/")
    unique = ~endings.duplicated(keep=False)
    return dict(zip(endings[unique], distinct[unique], strict=True))


def _decisions_of_reader(study: Study, source: TableLike) -> pd.DataFrame:
    findings, read, concepts, _ = study.earlier_findings(source)
    ids = study.dataset.columns.ids(study.dataset.table).drop_duplicates()
    named = ids.isin(findings["id"])
    if read is None and named.mean() < _MIN_NAMED:
        raise InputError(
            f"The findings name only {named.sum():,} of the {len(ids):,} ids in {study.dataset.table.name}, and do "
            "not say whether the rest were read. Name the folder that `structure` wrote, or shorten the table."
        )
    if read is None and not named.all():
        study.run.warn(f"{(~named).sum():,} examinations have no finding, and count as negative.")
    # With the concepts known, one that the reader never found is scored as missed, not left out.
    asked = [leaf.name for leaf in study.schema.leaves] if study.given_schema else []
    if concepts and (unread := [name for name in asked if name not in concepts]):
        study.run.warn(f"Not scored, since the findings' schema lacks them: {', '.join(unread)}.")
    concepts = list(dict.fromkeys([*(concepts or asked), *findings["concept"]]))
    statuses = status_table(findings, list(ids if read is None else read), concepts)
    return (
        statuses.isin(POSITIVE)
        .rename_axis(index="id", columns="concept")
        .stack()
        .rename("present")
        .reset_index()
    )
