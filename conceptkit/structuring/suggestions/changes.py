"""One proposed change to a schema, and how to make it."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from conceptkit.core.schema.concepts import Schema, in_language
from conceptkit.structuring.expansion import MAX_NAME_PARTS

type WordList = Literal["terms", "weak_terms", "anatomy", "exclusions", "values"]


class Suggestion(NamedTuple):
    """A phrase to add to the list `key` of a concept."""

    concept: str
    key: WordList
    phrase: str
    #: For `values`: the value that the phrase stands for.
    value: str = ""
    reason: str = ""
    #: False for a guess, which a person should weigh first.
    recommended: bool = True
    #: How many reports' labels it changes.
    reports: int = 0
    #: Sentences whose reading it changes. They are patients' text.
    examples: tuple[str, ...] = ()


def apply(schema: Schema, chosen: Iterable[Suggestion]) -> Schema:
    """A copy of `schema` with the `chosen` suggestions' phrases added, for the schema's language.

    >>> knee = Schema.load({"name": "knee", "concepts": [{"name": "effusion"}]})
    >>> apply(knee, [Suggestion("effusion", "terms", "joint fluid")])["effusion"].terms
    ['joint fluid']
    """
    stated = schema.model_dump(exclude_defaults=True)
    nodes = list(stated["concepts"])
    for node in nodes:
        nodes += node.get("concepts", ())
    leaves = {node["name"]: node for node in nodes if not node.get("concepts")}

    def add(lists: dict[str, Any], key: str, phrase: str) -> None:
        listed = lists.get(key, [])
        words = list(dict.fromkeys([*in_language(listed, schema.language), phrase]))
        lists[key] = listed | {schema.language: words} if isinstance(listed, dict) else words

    for change in chosen:
        concept, leaf = schema[change.concept], leaves[change.concept]
        if change.key == "values":
            add(leaf["values"], change.value, change.phrase)
            continue
        # First terms stop a name from being found in any order, and first anatomy from being found at all.
        name = concept.label.split()
        if change.key in ("terms", "anatomy") and not concept.anatomy:
            if not concept.terms and 1 < len(name) <= MAX_NAME_PARTS:
                add(leaf, "terms", " + ".join(name))
            elif change.key == "anatomy":
                add(leaf, "terms", concept.label)
        add(leaf, change.key, change.phrase)
    return Schema.load(stated)
