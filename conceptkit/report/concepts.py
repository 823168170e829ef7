"""What a model can and cannot do, concept by concept, and which of its cases to show first."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from conceptkit.evaluation.bootstrap import Estimate
from conceptkit.evaluation.decisions import DecisionRule, describe_gaps
from conceptkit.report.page import Page

_HEADINGS = {
    "auroc": "AUROC",
    "sensitivity": "present: sensitivity",
    "ppv": "present: precision",
    "screening_sensitivity": "present or uncertain: sensitivity",
    "screening_ppv": "present or uncertain: precision",
}
_NO_CALL = {"unproven": "no call: not shown to beat chance", "untrained": "no call: not trained"}


def add_concept_table(
    page: Page,
    estimates: Sequence[Estimate],
    cases: pd.DataFrame,
    rules: Mapping[str, DecisionRule],
    title: str = "What this model can and cannot do",
) -> None:
    """One row per concept, the best first: its cases, AUROC, and sensitivity and precision at both thresholds.

    `estimates` are read for their first system, data set and seed, and `cases` (`concept`, `truth`) are
    the ones that those were scored on. Concepts without a call come last, with the reason.
    """
    chosen = [one for one in estimates if one.metric in _HEADINGS and one.value is not None]
    origins = [(one.system, one.dataset, one.seed) for one in chosen]
    cells = {
        (one.concept, one.metric): one for one, own in zip(chosen, origins, strict=True) if own == origins[0]
    }
    counts = cases.groupby("concept", sort=False)["truth"].agg(["sum", "size"])
    no_call = {name: _NO_CALL[rule.skill] for name, rule in rules.items() if rule.note}

    def row(name: str) -> dict[str, str]:
        shown = {"concept": name.replace("_", " ")}
        if name in counts.index:
            shown["positive cases"] = "{:,} of {:,}".format(*counts.loc[name])
        metrics = ["auroc"] if name in no_call else _HEADINGS
        shown |= {
            _HEADINGS[metric]: str(cells[name, metric]) for metric in metrics if (name, metric) in cells
        }
        unscored = "" if name in counts.index else "no labels to score against"
        never = (
            "never called present" if (name, "sensitivity") in cells and (name, "ppv") not in cells else ""
        )
        return shown | {"note": no_call.get(name) or unscored or never}

    def order(name: str) -> tuple[bool, float]:
        return name in no_call, -((cells[name, "auroc"].value or 0) if (name, "auroc") in cells else 0)

    frame = pd.DataFrame(map(row, sorted(dict.fromkeys([*counts.index, *rules]), key=order)))
    page.table(
        title,
        frame.filter(["concept", "positive cases", *_HEADINGS.values(), "note"]),
        "Measured on patients that it was not trained on. Sensitivity is the share of true findings that get "
        "the status, and precision the share of those with the status that are true. "
        + " ".join(describe_gaps(rules)),
    )


class ShownCases(NamedTuple):
    """What `worst_first` picks."""

    #: The chosen cases, with `outcome`: "missed", "false alarm", "found" or "rightly absent".
    cases: pd.DataFrame
    #: A sentence for the page, which says how many are left out.
    note: str


def worst_first(cases: pd.DataFrame, limit: int) -> ShownCases:
    """At most `limit` of `cases` (`concept`, `truth`, `probability`, `predicted`, perhaps `flagged`), errors first.

    A true finding that is not even flagged is missed, and a `present` that is not true is a false alarm.
    Each concept's worst miss and worst false alarm come before any concept's second worst, since rare
    concepts' misses would otherwise fill the page.
    """
    flagged = cases["flagged" if "flagged" in cases else "predicted"]
    outcome = pd.Series("rightly absent", cases.index).case_when(
        [
            (cases["truth"] & ~flagged, "missed"),
            (cases["truth"], "found"),
            (cases["predicted"], "false alarm"),
        ]
    )
    ranked = cases.assign(outcome=outcome, error=(cases["truth"] - cases["probability"]).abs())
    ranked = ranked.sort_values("error", ascending=False, kind="stable")
    right = ranked["outcome"].isin(["found", "rightly absent"])
    keys = {"right": right, "turn": ranked.groupby(["concept", "outcome"]).cumcount()}
    shown = ranked.assign(**keys).sort_values(list(keys), kind="stable").head(limit)
    wrong, wrong_shown = int((~right).sum()), int((~shown["right"]).sum())
    note = (
        f"The worst errors come first. Shown are {len(shown):,} of {len(cases):,} cases, with {wrong_shown:,} "
        f"of the {wrong:,} errors; {len(cases) - len(shown):,} cases are left out."
    )
    if (flagged & ~cases["predicted"]).any():
        note += " An uncertain answer does not count as an error."
    return ShownCases(shown.drop(columns=[*keys, "error"]), note)
