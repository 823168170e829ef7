"""What one sentence states about the concepts it mentions: the status, the value and the span."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from conceptkit.core.schema.concepts import Concept
from conceptkit.core.schema.findings import Status, fit_to_kind
from conceptkit.structuring.rules.clauses import clause
from conceptkit.structuring.rules.mentions import Mention
from conceptkit.structuring.rules.status import StatusClassifier
from conceptkit.structuring.text.language import Language
from conceptkit.structuring.text.measurements import measurements
from conceptkit.structuring.text.scope import SILENT, Scope
from conceptkit.structuring.text.tokens import TOKEN

#: How many tokens may stand between a term and a value, such as "mild", that could belong to anything.
_VALUE_REACH = 6
#: Past this many tokens from its cue, a mention's status is a guess.
_LONG_SCOPE = 14


class Statement(NamedTuple):
    """`start` and `end` count characters of the sentence."""

    concept: Concept
    status: Status
    value: str
    start: int
    end: int


class _Claim(NamedTuple):
    """`start` and `end` count tokens."""

    concept: int
    status: Status | None
    value: str
    start: int
    end: int


class SentenceReading:
    def __init__(
        self,
        text: str,
        tokens: Sequence[str],
        mentions: list[Mention],
        leaves: Sequence[Concept],
        language: Language,
    ) -> None:
        self._text, self._mentions, self._leaves, self._language = text, mentions, leaves, language
        named = [piece for m in mentions if m.sense not in ("topic", "common_value") for piece in m.pieces]
        self.scope = Scope(tokens, language, named)
        self._classifier = StatusClassifier(self.scope, leaves, language)

    @cached_property
    def _starts(self) -> list[int]:
        return [token.start() for token in TOKEN.finditer(self._text)]

    def _characters(self, first: int, last: int) -> tuple[int, int]:
        """Most clauses are whole sentences, whose ends are found without placing every token."""
        text, tokens = self._text, self.scope.tokens
        start = self._starts[first] if first else text.index(tokens[0])
        end = self._starts[last - 1] if last < len(tokens) else text.rindex(tokens[-1])
        return start, end + len(tokens[last - 1])

    def statements(self) -> list[Statement]:
        claims: list[_Claim] = []
        for mention in self._mentions:
            claims += self._claims(mention)
        subjects = self._subjects(claims) if len(self.scope.phrases) > 1 else {}
        statements: dict[tuple[int, Status, str, int, int], Statement] = {}
        for index, status, value, first, last in claims:
            if status is None:
                continue
            concept = self._leaves[index]
            start, end = self._characters(*clause(self.scope, first, last, subjects, (index, status)))
            status, value = fit_to_kind(concept, status, value, self._text[start:end])
            statements[index, status, value, start, end] = Statement(concept, status, value, start, end)
        if len(statements) < 2:
            return list(statements.values())
        # A hint adds nothing to a clause that names the concept outright.
        return [
            statement
            for key, statement in statements.items()
            if key[1] != "uncertain" or (key[0], "present", *key[2:]) not in statements
        ]

    def _subjects(self, claims: list[_Claim]) -> dict[int, set[object]]:
        """What each phrase makes a claim about. Values are only details of other findings."""
        subjects: dict[int, set[object]] = {}
        for claim in claims:
            concept = self._leaves[claim.concept]
            if claim.status and not (claim.value or concept.describes):
                subjects.setdefault(self.scope.phrase_of[claim.start], set()).add(
                    (claim.concept, claim.status)
                )
        return subjects

    def has_loose_scope(self) -> bool:
        """Whether a cue reached a mention from far away, or over a comma that may have ended its list."""
        scope = self.scope
        for mention in self._mentions:
            if cue := scope.cue(mention.start, mention.end):
                own, first = scope.phrase_of[mention.start], scope.phrase_of[cue.token]
                is_open_list = first < own and set(scope.joints[first + 1 :]) == {"comma"}
                if is_open_list or abs(cue.token - mention.start) > _LONG_SCOPE:
                    return True
        return False

    def _claims(self, mention: Mention) -> Iterator[_Claim]:
        kind = self._leaves[mention.concept].kind
        if mention.sense == "anatomy":
            yield _Claim(mention.concept, self._classifier.anatomy(mention), "", mention.start, mention.end)
        elif kind == "categorical":
            yield from self._categorise(mention)
        elif kind == "numerical":
            yield from self._measure(mention)
        else:
            status = self._classifier.term(mention)
            yield _Claim(mention.concept, status, "", mention.start, mention.end)
            if status == "absent" and self._classifier.is_on_other_side(mention):
                yield _Claim(mention.concept, "present", "", *self.scope.phrases[-1])

    def _categorise(self, mention: Mention) -> Iterator[_Claim]:
        own = [other for other in self._mentions if other.concept == mention.concept]
        if mention.sense == "term" and not any(other.value and self._anchor(other) for other in own):
            if not any(other.sense == "value" for other in own):
                # What can be normal is a part of the body, and naming it is no finding.
                values = self._leaves[mention.concept].values
                is_organ = any("normal" in self._language.roles(value) for value in values)
                status = self._classifier.anatomy(mention) if is_organ else self._classifier.term(mention)
                yield _Claim(mention.concept, status, "", mention.start, mention.end)
        elif mention.value:
            anchor = self._anchor(mention)
            if anchor or mention.sense == "value":
                start = min(mention.start, (anchor or mention).start)
                end = max(mention.end, (anchor or mention).end)
                is_denial = self.scope.roles[mention.start].startswith("negation")  # "Enhancement: none"
                status = "absent" if is_denial else self.scope.status(mention.start, mention.end)
                yield _Claim(mention.concept, status, mention.value, start, end)

    def _anchor(self, value: Mention) -> Mention | None:
        """The term that a value belongs to, unless it stands nearer to that of another concept."""
        scope = self.scope
        rivals = {other.concept for other in self._mentions if other.pieces == value.pieces and other.value}
        named = [other for other in self._mentions if not other.value and other.pieces != value.pieces]
        own = [other for other in named if other.concept == value.concept]
        if not own:
            return None

        def distance(other: Mention) -> tuple[bool, int, int]:
            """At the same distance, "left kidney" beats the "kidney" that is also a word of the right one."""
            is_apart = scope.phrase_of[other.start] != scope.phrase_of[value.start]
            return (
                is_apart,
                _gap(other, value.start, value.end),
                -sum(end - start for start, end in other.pieces),
            )

        anchor = min(own, key=distance)
        is_apart, gap, _ = distance(anchor)
        if is_apart and (gap > _VALUE_REACH or not self._is_only_detail(value)):
            return None
        if value.value.lower() in ("a", "i") and gap > 1:  # More often a word than a category.
            return None
        closer = any(other.concept in rivals and distance(other) < distance(anchor) for other in named)
        return None if closer else anchor

    def _is_only_detail(self, value: Mention) -> bool:
        """Whether its phrase names nothing of its own that the value could describe."""
        first, last = self.scope.phrases[self.scope.phrase_of[value.start]]
        others = self.scope.roles[first : value.start] + self.scope.roles[value.end : last]
        return {"", "mention"}.isdisjoint(others)

    def _measure(self, mention: Mention) -> Iterator[_Claim]:
        scope, status = self.scope, self.scope.status(mention.start, mention.end)
        if status in ("absent", None):
            if mention.sense != "topic":
                yield _Claim(mention.concept, status, "", mention.start, mention.end)
            return
        starts = self._starts
        others: dict[int, set[object]] = {
            scope.phrase_of[other.start]: {other.pieces}
            for other in self._mentions
            if not other.value and other.sense != "anatomy"
        }
        first, last = clause(scope, mention.start, mention.end, others, mention.pieces)
        candidates = []
        unit = self._leaves[mention.concept].unit
        for found in measurements(self._text, unit, self._language.decimal_comma):
            start, end = bisect_left(starts, found.start), bisect_left(starts, found.end)
            lead = [role for role in scope.roles[max(0, start - 3) : start] if role not in SILENT]
            if first <= start < last and lead[-1:] != ["earlier"] and scope.roles[start] != "mention":
                is_apart = scope.phrase_of[start] != scope.phrase_of[mention.start]
                candidates.append((is_apart, _gap(mention, start, end), found.amount))
        if candidates:
            yield _Claim(mention.concept, status, f"{min(candidates)[2]:.10g}", mention.start, mention.end)


def _gap(mention: Mention, start: int, end: int) -> int:
    return max(0, start - mention.end, mention.start - end)
