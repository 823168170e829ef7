"""A stand-in for a language model that answers ASTAR's requests by simple rules, behind a real server."""

import re

from conceptkit.astar.corpus.lines import Line
from conceptkit.astar.rules.extractor import RuleExtractor
from conceptkit.llm import render
from tests.llm.scripted import completion, question


def _spans(rows):
    found = RuleExtractor("en").extract([Line(row, "description") for row in rows])
    return [
        {
            **{key: value for key, value in span._asdict().items() if key != "section"},
            "sentence": number,
            "unit": "mm" * bool(amount),
        }
        | ({"value": str(amount)} if amount else {})
        for number, spans in enumerate(found, 1)
        for span, amount in spans
    ]


def _slot(number, row):
    entity, attribute, kind, values = row.split(" | ")
    is_main = attribute in ("presence", "appearance")
    return {
        "rows": [number],
        "subject": entity,
        "attribute": "" if is_main else attribute,
        "kind": "graded" if is_main else kind,
        "terms": [entity, "an invented term"],
        "anatomy": [],
        "values": [{"name": value, "wordings": []} for value in re.findall(r"(\w[^,(]*) \(", values)],
        "unit": "mm" * (kind == "numerical"),
    }


def answer(body):
    instructions, rows = body["messages"][0]["content"], re.findall(r"^\d+\. (.*)", question(body), re.M)
    numbered = [(number, row.split(" | ")[0]) for number, row in enumerate(rows, 1)]
    if instructions == render("induce_spans"):
        return {"spans": _spans(rows)}
    if instructions == render("induce_slots"):
        return {"slots": [_slot(number, row) for number, row in enumerate(rows, 1)]}
    if instructions == render("induce_outline"):
        return {"branches": [["Abdomen", "Organs"]]}
    if instructions.startswith("You are arranging"):
        paths = {"spleen": [], "ascites": ["Fluid"], "hydronephrosis": ["Fluid"]}
        return {
            "rows": [{"row": row, "path": paths.get(name, ["Abdomen", "Organs"])} for row, name in numbered]
        }
    if instructions.startswith("The fields of a"):
        return {
            "rows": [{"row": row, "path": ["Kidneys"]} for row, name in numbered if name == "hydronephrosis"]
        }
    if instructions.startswith("You are removing"):
        names = {"gallstones": "gallstone"}
        return {"rows": [{"row": row, "name": names[name]} for row, name in numbered if name in names]}
    if instructions == render("induce_values"):
        values = [{"name": "slight", "wordings": ["mild"]}, {"name": "moderate", "wordings": []}]
        return {
            "rows": [
                {"row": row, "kind": "categorical", "values": values}
                for row, name in numbered
                if name == "hydronephrosis: severity"
            ]
        }
    if instructions.startswith("These are the fields"):
        return {
            "rows": [
                {"row": row, "fields": [1] * name.startswith("ascites: presence")} for row, name in numbered
            ]
        }
    if instructions == render("template_judge"):
        return {"primary_diagnosis": 4, "key_findings": 0.5, "actionability": 5}
    return {"text": question(body)}


def script(body):
    return completion(answer(body))
