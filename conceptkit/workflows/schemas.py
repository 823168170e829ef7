"""`conceptkit schema`: starting a schema, checking it against reports, and showing it."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike
from conceptkit.core.resources import TEMPLATES, locate
from conceptkit.core.schema.concepts import Concept, Schema, in_language

if TYPE_CHECKING:
    import pandas as pd

    from conceptkit.core.tables import TableLike
    from conceptkit.study.job import Options

STARTER = TEMPLATES / "starter_schema.yaml"
_YAML = (".yaml", ".yml")
_TERMS_SHOWN = 4


def open_schema(source: Schema | PathLike) -> Schema:
    """As `Schema.load`, which also takes the folder of a run or a model."""
    return Schema.load(source if isinstance(source, Schema) else _file_of(source))


def new_schema_file(path: PathLike) -> Path:
    """`path`, if a schema can be written there without replacing anything."""
    target = Path(path)
    if target.suffix.lower() not in _YAML:
        raise InputError(f"{target}: a schema is a YAML file. End its name in .yaml.")
    if target.exists() or target.is_symlink():
        raise InputError(f"{target}: already exists, and is left as it is. Choose another name.")
    return target


def start_schema(path: PathLike, like: PathLike | None = None) -> None:
    """Write a commented example, or a copy of the schema `like`, to the new YAML file `path`.

    >>> start_schema("mine.yaml", like="chest_xray")  # doctest: +SKIP
    """
    source = _file_of(like) if like else STARTER
    schema = Schema.load(source)
    target = new_schema_file(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.suffix.lower() in _YAML:
        target.write_bytes(source.read_bytes())  # Saving the parsed schema would lose its comments.
    else:
        schema.save(target)


def check_schema(schema: Schema | PathLike, reports: TableLike, **options: Unpack[Options]) -> pd.DataFrame:
    """By concept, how many reports make it `present`, `uncertain` or `absent`, or leave it `unmentioned`.

    `reports` and the `options` are those of `structure`. If some reports could not be read, they are counted
    in a last column, `unread`.

    >>> check_schema("chest_xray", ["No pneumothorax.", "Large heart."]).loc["pneumothorax"].to_dict()
    {'present': 0, 'uncertain': 0, 'absent': 1, 'unmentioned': 1}
    """
    # Imported here, so that starting and showing a schema are quick.
    import pandas as pd

    from conceptkit.core.runs.run import Run
    from conceptkit.core.schema.findings import STATUSES, status_table
    from conceptkit.study.job import resolve, take_ranks
    from conceptkit.study.study import Study

    ranks = take_ranks(options)
    job, _ = resolve(options)
    with Run("schema", None, {}, ranks=ranks) as run:
        study = Study.of_table(run, job, reports, job.schema_for(open_schema(schema)))
        statuses = status_table(study.findings, study.read_ids, [leaf.name for leaf in study.schema.leaves])
    counts = pd.DataFrame(
        {status or "unmentioned": (statuses == status).sum() for status in (*STATUSES[::-1], "")}
    )
    return counts.assign(unread=len(run.failures)) if run.failures else counts


def schema_tree(source: Schema | PathLike) -> str:
    """A line for each group and concept, with its kind and first terms.

    `source` is a schema, its file, a built-in name or a run's folder.

    >>> print(schema_tree(Schema(name="knee", concepts=[Concept(name="effusion", terms=["joint fluid"])])))
    knee (en)
    `-- effusion  [graded]  joint fluid
    """
    schema = open_schema(source)

    def branches(concepts: list[Concept], stem: str) -> Iterator[str]:
        for concept in concepts:
            is_last = concept is concepts[-1]
            facts = "" if concept.concepts else _facts(concept, schema.language)
            yield f"{stem}{'`' if is_last else '|'}-- {concept.name}  {facts}".rstrip()
            yield from branches(concept.concepts, stem + ("    " if is_last else "|   "))

    return "\n".join([f"{schema.name} ({schema.language})", *branches(schema.concepts, "")])


def added_words(source: Schema | PathLike) -> str:
    """A paragraph for each concept to which the vocabulary adds words, or nothing if it adds none.

    >>> print(added_words(Schema(name="chest", concepts=[Concept(name="atelectasis")])))
    Added from the vocabulary (`vocabulary: false` in the schema turns this off):
    atelectasis
      terms: lobar collapse, lobe collapse, lung collapse, collapsed lobe
    """
    from conceptkit.structuring.expansion import additions

    schema = open_schema(source)
    lines = []
    for name, added in additions(schema, schema.language).items():
        lists: dict[str, list[str]] = added._asdict() | {"values": []}
        for value, word in added.values:
            lists.setdefault(f"value {value}", []).append(word)
        lines.append(name)
        lines += [
            textwrap.fill(f"{key}: {_listed(words)}", 110, initial_indent="  ", subsequent_indent="    ")
            for key, words in lists.items()
            if words
        ]
    heading = "Added from the vocabulary (`vocabulary: false` in the schema turns this off):"
    return "\n".join([heading, *lines]) if lines else ""


def _listed(words: Sequence[str]) -> str:
    """Every plain term, and the first patterns, of which an organ's many names can make hundreds."""
    patterns = [word for word in words if " + " in word]
    more = f" and {len(patterns) - _TERMS_SHOWN} more patterns" if len(patterns) > _TERMS_SHOWN else ""
    return ", ".join([*(word for word in words if " + " not in word), *patterns[:_TERMS_SHOWN]]) + more


def _facts(leaf: Concept, language: str) -> str:
    kind = [leaf.kind, leaf.describes and f"of {leaf.describes}", leaf.unit and f"in {leaf.unit}"]
    words = list(leaf.values) or [
        term for terms in (leaf.terms, leaf.anatomy, leaf.sections) for term in in_language(terms, language)
    ]
    more = f" and {len(words) - _TERMS_SHOWN} more" if len(words) > _TERMS_SHOWN else ""
    return f"[{' '.join(filter(None, kind))}]  {', '.join(words[:_TERMS_SHOWN])}{more}"


def schema_in(folder: PathLike) -> Path | None:
    """The schema file of a run or a model, if it has one."""
    inside = (Path(folder, part, "schema.yaml") for part in ("", "model"))
    return next(filter(Path.is_file, inside), None)


def _file_of(source: PathLike) -> Path:
    return schema_in(source) or locate(source, TEMPLATES / "schemas")
