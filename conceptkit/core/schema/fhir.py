"""A schema as a FHIR R4 Questionnaire, and the reports that were read along it as QuestionnaireResponses."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from uuid import UUID

import pandas as pd

from conceptkit.core.files import digest, write_json
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import POSITIVE, deciding
from conceptkit.core.schema.forms import attributes_of, caption, choices_of, codes_of, is_repeatable

type Resource = dict[str, Any]
#: The status of each leaf that a report or a lesion speaks of, and its values.
type _Answers = Mapping[str, tuple[str, list[str]]]

_SNOMED_STATUSES = {"absent": "2667000", "uncertain": "64957009", "present": "52101004"}
_UNIT = "http://hl7.org/fhir/StructureDefinition/questionnaire-unit"


def questionnaire(schema: Schema) -> Resource:
    """Groups become groups and leaves questions. A lesion's attributes stand in a group that repeats.

    >>> form = questionnaire(Schema(name="knee", concepts=[Concept(name="effusion")]))
    >>> [(item["linkId"], item["type"]) for item in form["item"]]
    [('effusion', 'choice')]
    """
    resource = {
        "resourceType": "Questionnaire",
        "language": schema.language,
        # The same schema gives the same address, and any edit another.
        "url": UUID(digest(schema.model_dump())[:32], version=4).urn,
        "title": _string(schema.name),
        "description": _string(schema.description),
        "status": "draft",
        "subjectType": ["Patient"],
        "item": _Form(schema).items,
    }
    return _filled(resource)


def questionnaire_responses(
    schema: Schema, findings: pd.DataFrame, lesions: pd.DataFrame, ids: Iterable[str]
) -> Iterator[Resource]:
    """One for each of `ids`, from the contents of `findings.csv` and `lesions.csv`.

    What a report does not mention has no answer.
    """
    form, url = _Form(schema), questionnaire(schema)["url"]
    answers: dict[str, dict[str, tuple[str, list[str]]]] = defaultdict(dict)
    for id, concept, status, value in deciding(findings)[["id", "concept", "status", "value"]].to_numpy():
        answers[id].setdefault(concept, (status, []))[1].append(value)
    apart: dict[str, dict[str, list[_Answers]]] = defaultdict(lambda: defaultdict(list))
    for row in lesions.to_dict("records"):
        own = form.attributes.get(row["concept"], ())
        cells = {leaf.name: row[f"{leaf.name}.value"] for leaf in own}
        apart[row["id"]][row["concept"]].append({name: ("present", [cell]) for name, cell in cells.items()})
    for id in ids:
        response = {
            "resourceType": "QuestionnaireResponse",
            "identifier": {"value": _string(id)},
            "questionnaire": url,
            # A program filled it, and nobody has signed it.
            "status": "in-progress",
            "item": list(form.answered(form.items, answers[id], apart[id])),
        }
        yield _filled(response)


def write_fhir(
    schema: Schema, findings: pd.DataFrame, lesions: pd.DataFrame, ids: Iterable[str], folder: Path
) -> None:
    """Write `questionnaire.json`, and `responses.ndjson` with one QuestionnaireResponse on each line."""
    write_json(folder / "questionnaire.json", questionnaire(schema))
    with (folder / "responses.ndjson").open("w", encoding="utf-8", newline="\n") as file:
        for response in questionnaire_responses(schema, findings, lesions, ids):
            print(json.dumps(response, ensure_ascii=False), file=file)


class _Form:
    def __init__(self, schema: Schema) -> None:
        self.attributes = attributes_of(schema)
        #: By link id: the leaf that an item asks for, and the leaf whose lesions a group repeats for.
        self._leaves: dict[str, Concept] = {}
        self._repeated: dict[str, str] = {}
        self._taken: set[str] = set()
        self.items = list(self._items(schema.concepts))

    def _link(self, name: str) -> str:
        link = _string(name)
        while link in self._taken:
            link += "_"
        self._taken.add(link)
        return link

    def _items(self, nodes: Sequence[Concept]) -> Iterator[Resource]:
        for node in nodes:
            if node.concepts:
                if items := list(self._items(node.concepts)):
                    yield self._group(f"{node.name}.group", node, items)
            elif not node.describes:
                yield (question := self._question(node))
                own = [self._question(leaf) for leaf in self.attributes.get(node.name, ())]
                if own and is_repeatable(node):
                    group = self._group(f"{node.name}.lesion", node, own)
                    self._repeated[group["linkId"]] = node.name
                    conditions = [
                        {"question": question["linkId"], "operator": "=", "answerCoding": _status(status)}
                        for status in POSITIVE
                        if status in choices_of(node)
                    ]
                    yield group | {"repeats": True, "enableWhen": conditions, "enableBehavior": "any"}
                else:
                    yield from own

    def _group(self, name: str, node: Concept, items: list[Resource]) -> Resource:
        return {"linkId": self._link(name), "text": _string(caption(node)), "type": "group", "item": items}

    def _question(self, leaf: Concept) -> Resource:
        self._leaves[link := self._link(leaf.name)] = leaf
        kind = {"text": "text", "numerical": "decimal"}.get(leaf.kind, "choice")
        codes = [_filled({"system": one.system, "code": _string(one.value)}) for one in codes_of(leaf)]
        unit = {"url": _UNIT, "valueCoding": {"display": _string(leaf.unit)}}
        item = {
            "linkId": link,
            "text": _string(caption(leaf, leaf.describes)),
            "type": kind,
            "code": list(filter(None, codes)),
            "repeats": leaf.has_value,
            "answerOption": [_answer(leaf, choice) for choice in choices_of(leaf) if kind == "choice"],
            "extension": [unit] * bool(leaf.unit),
        }
        return _filled(item)

    def answered(
        self, items: Sequence[Resource], answers: _Answers, lesions: Mapping[str, list[_Answers]]
    ) -> Iterator[Resource]:
        for item in items:
            head = {"linkId": item["linkId"], "text": item["text"]}
            if leaf := self._leaves.get(item["linkId"]):
                if given := _given(leaf, *answers.get(leaf.name, ("", []))):
                    yield head | {"answer": given}
                continue
            each = [answers]
            if owner := self._repeated.get(item["linkId"]):
                is_there = answers.get(owner, ("", []))[0] in POSITIVE
                each = (lesions.get(owner) or each) if is_there else []
            for own in each:
                if inner := list(self.answered(item["item"], own, lesions)):
                    yield head | {"item": inner}


def _given(leaf: Concept, status: str, values: list[str]) -> list[Resource]:
    if not leaf.has_value:
        return [_answer(leaf, status)] if status else []
    stated = values if status in POSITIVE or leaf.kind == "text" else []
    if leaf.kind != "text":
        stated = [
            part for value in stated for part in ([value] if value in leaf.values else value.split("; "))
        ]
    return [_answer(leaf, value) for value in dict.fromkeys(stated) if value.strip()]


def _answer(leaf: Concept, value: str) -> Resource:
    if leaf.kind == "numerical":
        return {"valueDecimal": float(value)}
    return {"valueString": _string(value)} if leaf.has_value else {"valueCoding": _status(value)}


def _status(status: str) -> Resource:
    return {"system": "http://snomed.info/sct", "code": _SNOMED_STATUSES[status], "display": status}


def _string(text: str) -> str:
    """FHIR's strings hold no control character, and no space at either end."""
    return re.sub(r"[\s\x00-\x1f]+", " ", text).strip()


def _filled(resource: Resource) -> Resource:
    """FHIR allows no empty string or list."""
    return {key: value for key, value in resource.items() if value}
