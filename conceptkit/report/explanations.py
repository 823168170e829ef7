"""Sections that show explanations, for any model's concepts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import repeat
from typing import NamedTuple

from PIL.Image import Image

from conceptkit.explain.records import Call, Evidence, Explanation
from conceptkit.explain.wording import percent
from conceptkit.report.page import Page, embed

MAX_CASES = 40
_MAX_CONCEPTS = 12


class CaseTruth(NamedTuple):
    """What is known of a test case."""

    label: str
    #: Such as "missed" or "false alarm".
    outcome: str
    concepts: Mapping[str, bool]


def tally(explanations: Sequence[Explanation]) -> dict[str, int]:
    """Who wrote the explanations, and how many need a second look."""
    authors = Counter(one.author for one in explanations)
    return {
        "Explained": len(explanations),
        "By the language model": authors["llm"],
        "Replaced by the embedded engine": authors["fallback"],
        "Concepts disagree with the diagnosis": sum(one.agreement == "disagree" for one in explanations),
        "Failing verification": sum(bool(one.faults) for one in explanations),
    }


def add_tally(page: Page, counts: Mapping[str, int]) -> str:
    """Counts only. Returns the same as a line for the summary."""
    page.facts(counts)
    return "; ".join(f"{name}: {count:,}" for name, count in counts.items() if count) + "."


def add_cases(
    page: Page,
    cases: Sequence[Evidence],
    images: Iterable[Image | Sequence[Image]],
    total: int = 0,
    *,
    note: str = "",
    truths: Sequence[CaseTruth] = (),
) -> None:
    """For a confidential page: the first cases of `total`, each with its views, concepts and any explanation."""
    cards = []
    for case, views, truth in zip(cases[:MAX_CASES], images, truths or repeat(None), strict=False):
        known = truth.concepts if truth else {}
        calls = sorted(case.calls, key=partial(_interest, known))
        terms = [call.contribution for call in case.calls] + [case.diagnosis and case.diagnosis.residual]
        cards.append(
            {
                "case": case,
                "images": [embed(view) for view in ([views] if isinstance(views, Image) else views)],
                "truth": truth,
                "calls": calls[:_MAX_CONCEPTS],
                "others": sum(call.contribution or 0 for call in calls[_MAX_CONCEPTS:]),
                "reach": max([1, *(abs(term) for term in terms if term)]),
                "explanation": case if isinstance(case, Explanation) else None,
            }
        )
    if not note and (total := total or len(cases)) > len(cards):
        note = f"The first {len(cards)} of {total:,} examinations; {total - len(cards):,} are left out."
    page.section("explanations", "", note, cards=cards, percent=percent)


def _interest(truth: Mapping[str, bool], call: Call) -> tuple[bool, float]:
    """Concepts that are rightly absent come last."""
    is_plain = call.status == "absent" and not call.corrected and not truth.get(call.concept)
    return is_plain, -abs(call.contribution or 0)
