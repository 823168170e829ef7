"""Sections that show explanations, for any model's concepts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from PIL.Image import Image

from conceptkit.explain.records import Evidence, Explanation
from conceptkit.explain.wording import percent
from conceptkit.report.page import Page, embed

MAX_CASES = 40
_MAX_CONCEPTS = 12


def tally(explanations: Sequence[Explanation]) -> dict[str, int]:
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


def add_cases(page: Page, cases: Sequence[Evidence], images: Iterable[Image], total: int = 0) -> None:
    """For a confidential page: the first cases of `total`, with image, concepts and any explanation."""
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
    total = total or len(cases)
    note = f"The first {len(cards)} of {total:,} images." if total > len(cards) else ""
    page.section("explanations", "", note, cards=cards, percent=percent)
