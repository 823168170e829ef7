"""Where guidelines come from: a YAML file, plain text, a schema's descriptions, or labelled data."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike, read_text
from conceptkit.core.reports import Report
from conceptkit.core.resources import TEMPLATES, locate
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.settings import read_yaml
from conceptkit.explain.claims import ClaimReader
from conceptkit.explain.guideline import Clause, Guideline
from conceptkit.explain.wording import LANGUAGE, wording
from conceptkit.structuring.text.sentences import Splitter

GUIDELINES = TEMPLATES / "guidelines"
MAX_TEXT_CHARACTERS = 200_000
_SIGNIFICANCE = 0.05


def load_guideline(source: Guideline | PathLike, schema: Schema, labels: Sequence[str] = ()) -> Guideline:
    """A built-in name, a YAML file or a plain-text file, checked against a model's concepts and labels."""
    if not isinstance(source, Guideline):
        path = locate(source, GUIDELINES)
        is_yaml = path.suffix.lower() in (".yaml", ".yml", ".json")
        source = Guideline.parse(read_yaml(path, as_text=True), path) if is_yaml else _from_text(path, schema)
    source.check(schema, labels)
    return source


def built_in_guideline(schema: Schema, labels: Sequence[str] = ()) -> Guideline | None:
    """The guideline that ships under the schema's name, if it fits these concepts and labels."""
    if schema.name not in {path.stem for path in GUIDELINES.glob("*.yaml")}:
        return None
    try:
        return load_guideline(GUIDELINES / f"{schema.name}.yaml", schema, labels)
    except InputError:
        return None


def label_synonyms(label: str) -> list[str]:
    """The words that the built-in guidelines know for a diagnosis; none if it is not one of theirs.

    >>> "cancer" in label_synonyms("Malignant"), label_synonyms("torn")
    (True, [])
    """
    known = [[own, *one.labels[own]] for one in _built_in() if (own := one.label_for(label))]
    return list(dict.fromkeys(chain.from_iterable(known)))


@cache
def _built_in() -> list[Guideline]:
    return [
        Guideline.parse(read_yaml(path, as_text=True), path) for path in sorted(GUIDELINES.glob("*.yaml"))
    ]


def schema_guideline(schema: Schema) -> Guideline:
    """Only what each concept means: for a model that makes no diagnosis."""
    clauses = [
        Clause(id=f"S-{number}", when={leaf.name: "present"}, text=leaf.description.rstrip(". ") + ".")
        for number, leaf in enumerate(schema.leaves, start=1)
        if leaf.description.strip(". ")
    ]
    return Guideline(name=schema.name, origin="schema", clauses=clauses)


def derive_guideline(name: str, concepts: pd.DataFrame, labels: Sequence[str]) -> Guideline:
    """Which way each concept leans in training data. `concepts` holds 1, 0 or NaN, one row per label.

    Of two classes, a concept favours the one in which it is significantly more common. Of many, it favours
    those in which most cases show it, as a field guide lists a species' marks.
    """
    by_label = concepts.groupby(np.asarray(labels))
    present, known = by_label.sum(), by_label.count()
    describe = _contrast if len(known) == 2 else _typical
    clauses = [
        Clause(id=f"D-{number}", when={concept: "present"}, **describe(present[concept], known[concept]))
        for number, concept in enumerate(concepts, start=1)
        if present[concept].any()
    ]
    return Guideline(
        name=name,
        origin="derived",
        labels={label: [] for label in known.index},
        reporting=wording().reporting,
        diagnostic=wording().derived["diagnostic"],
        clauses=clauses,
    )


def _contrast(present: pd.Series, known: pd.Series) -> dict[str, object]:
    from scipy.stats import fisher_exact  # It takes half a second, and only training needs it.

    phrases = wording().derived
    shares = [
        phrases["share"].format(share=present[label] / count, count=count, label=label)
        for label, count in known[known > 0].items()
    ]
    clause: dict[str, object] = {"text": phrases["contrast"].format(shares=" and ".join(shares))}
    if fisher_exact(np.array([present, known - present], int)).pvalue < _SIGNIFICANCE:
        log_odds = np.log((present + 0.5) / (known - present + 0.5))
        clause |= {"favours": [log_odds.idxmax()], "weight": round(float(np.ptp(log_odds)), 2) or 0.01}
    return clause


def _typical(present: pd.Series, known: pd.Series) -> dict[str, object]:
    typical = list(known.index[present > known / 2])
    text = wording().derived["typical"].format(count=len(typical), total=len(known))
    return {"text": text, "favours": typical}


def _from_text(path: Path, schema: Schema) -> Guideline:
    """Each sentence becomes a neutral clause on the concepts it names: prose is quoted, never interpreted."""
    text = read_text(path, max_bytes=4 * MAX_TEXT_CHARACTERS)
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(f"{path}: over {MAX_TEXT_CHARACTERS:,} characters. Keep the part on these findings.")
    vocabulary = built_in_guideline(schema) or Guideline(name=path.stem)
    reader = ClaimReader(schema, vocabulary)
    named = [
        (" ".join(sentence.text.split()), concept, status)
        for sentence in Splitter(LANGUAGE).sentences(Report("", {"": text}))
        for concept, status in reader.stated(sentence.text).items()
    ]
    if not named:
        raise InputError(
            f"{path}: names no concept of schema {schema.name!r}. Give a plain-text or YAML guideline on "
            "these findings, or add the words it uses to the schema's `terms`."
        )
    clauses = [
        Clause(id=f"T-{number}", when={concept: status}, text=sentence)
        for number, (sentence, concept, status) in enumerate(named, start=1)
    ]
    prose = "\n".join(text.strip().splitlines())
    return Guideline(
        name=path.stem,
        reporting=prose,
        diagnostic=prose,
        clauses=clauses,
        opposites=vocabulary.opposites,
        other_findings=vocabulary.other_findings,
    )
