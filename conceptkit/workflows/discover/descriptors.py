"""From a template's attributes, such as a mass's margin, to concepts such as `spiculated_margin`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from conceptkit.core.reports import Report
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema.concepts import Concept, Schema, in_language
from conceptkit.core.schema.findings import POSITIVE, findings_frame
from conceptkit.core.settings import read_yaml
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.text.tokens import TOKEN
from conceptkit.structuring.vocabulary import load_vocabulary

#: The F1 that a concept's terms must reach against the attribute that it stands for.
_FAITHFUL = 0.8


class _Descriptor(NamedTuple):
    #: The attribute, and the value of it that the concept stands for.
    attribute: Concept
    value: str
    name: str
    #: Lists of terms to try: the value's words alone, then only beside the property's name.
    terms: tuple[list[str], list[str]]


def with_descriptors(
    template: Schema, findings: pd.DataFrame, reports: Sequence[Report], least: int
) -> tuple[Schema, pd.DataFrame]:
    """Add a concept for each value of a descriptive attribute that the `findings` of `least` reports have.

    "Irregular" may be said of a shape or a margin, so the `reports` are read along the new concepts. One is
    kept only if it is found where its value was. The findings of those are returned with the others.
    """
    affirmed = findings[findings["status"].isin(POSITIVE)]
    ids = affirmed.groupby(["concept", "value"])["id"].agg(set).to_dict()
    wanted: dict[str, set[str]] = {}
    descriptors: dict[str, _Descriptor] = {}
    for one in _descriptors(template):
        wanted.setdefault(one.name, set()).update(ids.get((one.attribute.name, one.value), ()))
        descriptors.setdefault(one.name, one)
    taken, kept = {leaf.name for leaf in template.leaves}, list[tuple[str, Concept]]()
    for choice in range(2):
        trial = [
            (one.attribute.name, Concept(name=name, terms=one.terms[choice], support=len(wanted[name])))
            for name, one in descriptors.items()
            if name not in taken and len(wanted[name]) >= least
        ]
        if not trial:
            break
        read = findings_frame(RuleReader(_inserted(template, kept + trial)).stream(reports))
        read = read[read["status"].isin(POSITIVE)]
        for attribute, concept in sorted(trial, key=lambda pair: -len(wanted[pair[1].name])):
            # A word that could be said of two properties would make two concepts of one.
            if any(in_language(one.terms, "")[0] in concept.terms for _, one in kept):
                continue
            found, stated = set(read["id"][read["concept"] == concept.name]), wanted[concept.name]
            if 2 * len(found & stated) >= _FAITHFUL * (len(found) + len(stated)):
                kept.append((attribute, concept))
                taken.add(concept.name)
                findings = pd.concat([findings, read[read["concept"] == concept.name]], ignore_index=True)
    return _inserted(template, kept), findings


def _descriptors(template: Schema) -> Iterator[_Descriptor]:
    vocabulary, language = load_vocabulary(), template.language
    patterns = read_yaml(TEMPLATES / "descriptors.yaml")
    for leaf in template.leaves:
        tokens = TOKEN.findall(leaf.label)
        found = vocabulary.find(tokens, language) or vocabulary.find(tokens, "en")
        # An attribute's name ends in its property.
        named = [entry for _, _, entries in found[-1:] for entry in entries if entry.name in patterns]
        if not (leaf.describes and named):
            continue
        nouns = named[0].wordings(language) or (named[0].name,)
        for value, own in leaf.values.items():
            known = [entry for entry in vocabulary.lookup(value, language) if entry in named[0].values]
            spelt = (word for one in known for word in (*one.wordings(language), *one.misspellings(language)))
            words = list(dict.fromkeys([value, *in_language(own, language), *spelt]))
            name = patterns[named[0].name].format(value) if language == "en" else f"{nouns[0]} {value}"
            beside = [f"{word} + {noun}" for word in words if "+" not in word for noun in nouns]
            yield _Descriptor(leaf, value, "_".join(dict.fromkeys(name.split())), (words, beside))


def _inserted[Node: (Schema, Concept)](node: Node, concepts: Sequence[tuple[str, Concept]]) -> Node:
    """A copy with each concept after the leaf that is named with it."""
    children = []
    for child in node.concepts:
        children.append(_inserted(child, concepts) if child.concepts else child)
        children += [concept for after, concept in concepts if after == child.name and not child.concepts]
    return node.model_copy(update={"concepts": children})
