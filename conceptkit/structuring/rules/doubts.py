"""The sentences that rules may have misread, for a better reader to look at."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from conceptkit.structuring.rules.statements import SentenceReading
from conceptkit.structuring.text.scope import Scope
from conceptkit.structuring.text.sentences import Sentence

_LOOKS_ABNORMAL = {"abnormal", "borderline", "degree", "hedge_before", "hedge_after", "hedge_around"}


class Doubt(NamedTuple):
    """A sentence that may be misread, and why."""

    sentence: Sentence
    reason: Literal["hedge", "conflict", "long scope", "unmatched"]


def find_doubts(readings: Mapping[Sentence, SentenceReading]) -> Iterator[Doubt]:
    """`readings` are those of one report's sentences."""
    stated = {
        sentence: [said for said in reading.statements() if not said.concept.has_value]
        for sentence, reading in readings.items()
    }
    # Organs stay out: "no acute bony abnormality" and "mild scoliosis" do not contradict each other.
    claims = {
        (said.concept.name, said.status)
        for own in stated.values()
        for said in own
        if not said.concept.anatomy
    }
    contested = {name for name, status in claims if status == "present" and (name, "absent") in claims}
    for sentence, reading in readings.items():
        own = stated[sentence]
        if any(said.status == "uncertain" for said in own):
            yield Doubt(sentence, "hedge")
        elif any(said.concept.name in contested for said in own):
            yield Doubt(sentence, "conflict")
        elif reading.has_loose_scope():
            yield Doubt(sentence, "long scope")
        elif not own and _looks_abnormal(reading.scope):
            yield Doubt(sentence, "unmatched")


def _looks_abnormal(scope: Scope) -> bool:
    return "normal" not in scope.roles and any(
        role in _LOOKS_ABNORMAL and scope.status(token, token + 1) in ("present", "uncertain")
        for token, role in enumerate(scope.roles)
    )
