"""Which fields of an induced template are worth looking for in images."""

from collections.abc import Collection, Iterable

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import POSITIVE
from conceptkit.core.tables import header_key
from conceptkit.explain.sources import label_synonyms
from conceptkit.structuring.vocabulary import VocabularyEntry, load_vocabulary

_MOSTLY = 0.8
#: A finding that goes with a diagnosis more closely than this is only another name for it.
_SAME_CORRELATION = 0.9


def positives(findings: pd.DataFrame, patients: pd.Series) -> pd.Series:
    """By concept, for how many of `patients` (by id) a report affirms it."""
    affirmed = findings[findings["status"].isin(POSITIVE)]
    return affirmed["id"].map(patients).groupby(affirmed["concept"]).nunique()


def companions(labels: pd.DataFrame) -> dict[str, str]:
    """For each concept that seldom comes alone in `labels` (1 or 0), a commoner one that it comes with.

    >>> companions(pd.DataFrame({"pacemaker": [1, 1, 1, 0], "lead": [1, 1, 0, 0], "mass": [0, 0, 1, 1]}))
    {'lead': 'pacemaker'}
    """
    counts = labels.sum().sort_values(ascending=False, kind="stable")
    found = {}
    for position, name in enumerate(counts.index):
        shares = labels.loc[labels[name] == 1, counts.index[:position]].mean()
        if shares.max() >= _MOSTLY:
            found[name] = shares.idxmax()
    return found


def select(template: Schema, counts: pd.Series, least: int, reserved: Collection[str] = ()) -> Schema:
    """The findings that `least` patients have, in their groups. Attributes, such as a side, are left out.

    >>> template = Schema(name="knee", concepts=[Concept(name="effusion"), Concept(name="cyst")])
    >>> [leaf.name for leaf in select(template, pd.Series({"effusion": 12, "cyst": 2}), 10).leaves]
    ['effusion']
    """
    taken = set(map(header_key, reserved))

    def prune(nodes: list[Concept]) -> list[Concept]:
        kept = []
        for node in nodes:
            if children := prune(node.concepts):
                kept.append(node.model_copy(update={"concepts": children}))
            elif (
                _is_finding(node) and header_key(node.name) not in taken and counts.get(node.name, 0) >= least
            ):
                kept.append(node)
        return kept

    if not (concepts := prune(template.concepts)):
        most = max((counts.get(leaf.name, 0) for leaf in template.leaves if _is_finding(leaf)), default=0)
        raise InputError(
            f"No finding is reported for {least} training patients; the commonest has {most}. "
            "Add examinations, check --text-column, or lower it with --set min_positives=N."
        )
    return template.model_copy(update={"concepts": concepts})


def restatements(schema: Schema, labels: pd.DataFrame, diagnoses: pd.Series) -> list[str]:
    """The concepts that name one of the `diagnoses` (by id), or whose `labels` (1 or 0) all but equal one.

    >>> schema = Schema(name="breast", concepts=[Concept(name=name) for name in ("mass", "carcinoma", "clip")])
    >>> labels = pd.DataFrame({"mass": [1, 1, 1, 0], "carcinoma": [1, 0, 0, 0], "clip": [1, 1, 0, 0]})
    >>> restatements(schema, labels, pd.Series(["malignant", "malignant", "benign", "benign"]))
    ['carcinoma', 'clip']
    """
    vocabulary, classes = (
        load_vocabulary(),
        pd.get_dummies(diagnoses.reindex(labels.index).dropna(), dtype=float),
    )

    def entries(names: Iterable[str]) -> set[VocabularyEntry]:
        return {
            entry for name in names for entry in vocabulary.lookup(name.replace("_", " "), schema.language)
        }

    # A concept may be a kind of "mass" and still explain that label. A kind of "cancer" is a verdict.
    verdicts = [word for label in classes for word in label_synonyms(label)]
    kinds = [entry.name for word in verdicts for entry in vocabulary.lookup(word, "en")]

    def restates(leaf: Concept) -> bool:
        own, stated = entries([leaf.label]), labels.loc[classes.index, leaf.name]
        return bool(
            header_key(leaf.label) in map(header_key, classes)
            or own & entries(classes)
            or any(f" {word} " in f" {leaf.label.lower()} " for word in verdicts)
            or any(vocabulary.is_a(entry, kind) for entry in own for kind in kinds)
            or (
                stated.nunique() > 1 < classes.shape[1]
                and classes.corrwith(stated).abs().max() >= _SAME_CORRELATION
            )
        )

    return [leaf.name for leaf in schema.visible if restates(leaf)]


def hide[Node: (Schema, Concept)](node: Node, names: Collection[str]) -> Node:
    """A copy in which no image shows these concepts. They stay, since a guideline may name them."""
    if not node.concepts:
        return node.model_copy(update={"visible": False}) if node.name in names else node
    return node.model_copy(update={"concepts": [hide(child, names) for child in node.concepts]})


def _is_finding(node: Concept) -> bool:
    return node.is_visible and not node.concepts and not node.has_value
