"""Templates from model-written Chinese reports, scored against the template that the reports were drawn from."""

import random
import re
from pathlib import Path
from typing import Any

import pandas as pd

import conceptkit as ck
from benchmarks._size import Size
from conceptkit.astar.scoring.recovery import best_candidates, candidates
from conceptkit.core.settings import read_yaml

GRAMMARS: dict[str, dict[str, Any]] = read_yaml(Path(__file__).with_suffix(".yaml"), as_text=True)
KINDS = [name for name in GRAMMARS if name != "shared"]


def reports(kind: str, count: int, seed: int = 0) -> pd.DataFrame:
    """`id`, `report`, and a column `FIELD=VALUE` of 1 and 0 for each value of the known template."""
    rules, draw = GRAMMARS["shared"] | GRAMMARS[kind], random.Random(seed)

    def expand(name: str, row: dict[str, Any]) -> str:
        choices = rules[name]
        if isinstance(choices, dict):
            value = draw.choice(list(choices))
            row.update({f"{name}={value}": 1} if value != "-" else {})
            choices = choices[value]
        return re.sub(r"\{(\w+)\}", lambda inner: expand(inner[1], row), draw.choice(choices))

    rows: list[dict[str, Any]] = [{"id": f"{kind}-{seed}-{number}"} for number in range(count)]
    for row in rows:
        row["report"] = expand("report", row)
    return pd.DataFrame(rows).fillna(0)


def recovery(schema: ck.Schema, train: pd.DataFrame, test: pd.DataFrame) -> dict[str, tuple[str, float]]:
    """For each known value: the field or value that fits it best on `train`, and its F1 on `test`."""
    table = pd.concat([train, test]).fillna(0)
    categorical = [leaf.name for leaf in schema.leaves if leaf.kind == "categorical"]
    stated = candidates(ck.structure(table[["id", "report"]], schema), list(table["id"]), categorical)
    truth = table.set_index("id").drop(columns="report").astype(bool)
    scores = {}
    for value, field in best_candidates(stated.loc[train["id"]], truth.loc[train["id"]]).items():
        said, known = stated.loc[test["id"], field], truth.loc[test["id"], value]
        scores[value] = field, round(float(2 * (said & known).sum() / max(1, said.sum() + known.sum())), 3)
    return dict(sorted(scores.items()))


def run(data: Path | None, size: Size) -> dict[str, Any]:
    """Each kind of examination, with the vocabulary and without."""
    results, count = {}, size.pick(20, 100, 400)
    for kind in size.pick(KINDS[:1], KINDS[:2], KINDS):
        train, test = reports(kind, count), reports(kind, count // 2, seed=1)
        for name, is_on in (("with_vocabulary", True), ("without", False)):
            schema = ck.induce(train[["id", "report"]], settings={"vocabulary": is_on})
            scores = recovery(schema, train, test)
            results[f"{kind} {name}"] = {
                "fields": len(schema.leaves),
                "mean_f1": sum(f1 for _, f1 in scores.values()) / len(scores),
                "f1": scores,
            }
    return results
