"""Sections that show explanations, for any model's concepts."""

from collections import Counter
from collections.abc import Iterable, Sequence

from PIL.Image import Image

from conceptkit.explain.records import Evidence, Explanation
from conceptkit.explain.wording import percent
from conceptkit.report.page import Page, embed

MAX_CASES = 40
_MAX_CONCEPTS = 12


def add_totals(page: Page, explanations: Sequence[Explanation]) -> str:
    """Counts only. Returns the same as a line for the summary."""
    authors = Counter(one.author for one in explanations)
    counts = {
        "Explained": len(explanations),
        "By the language model": authors["llm"],
        "Replaced by the embedded engine": authors["fallback"],
        "Concepts disagree with the diagnosis": sum(one.agreement == "disagree" for one in explanations),
        "Failing verification": sum(bool(one.faults) for one in explanations),
    }
    page.facts(counts)
    return "; ".join(f"{name}: {count:,}" for name, count in counts.items() if count) + "."


def add_cases(page: Page, cases: Sequence[Evidence], images: Iterable[Image]) -> None:
    """For a confidential page: the first cases, each with its image, its concepts and any explanation."""
    cards = []
    for case, image in zip(cases[:MAX_CASES], images, strict=False):
        calls = sorted(
            case.calls,
            key=lambda call: (call.status == "absent" and not call.corrected, -abs(call.contribution or 0)),
        )
        shown = calls[:_MAX_CONCEPTS]
        terms = [call.contribution for call in case.calls] + [case.diagnosis and case.diagnosis.residual]
        cards.append(
            {
                "case": case,
                "image": embed(image),
                "calls": shown,
                "others": sum(call.contribution or 0 for call in calls[_MAX_CONCEPTS:]),
                "reach": max([1, *(abs(term) for term in terms if term)]),
                "explanation": case if isinstance(case, Explanation) else None,
            }
        )
    note = f"The first {len(cards)} of {len(cases):,} images." if len(cases) > len(cards) else ""
    page.section("explanations", "", note, cards=cards, percent=percent)
