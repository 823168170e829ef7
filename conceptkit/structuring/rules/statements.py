"""What one sentence states about the concepts it mentions: the status, the value and the span."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, cast

from conceptkit.core.schema.concepts import Concept
from conceptkit.core.schema.findings import POSITIVE, Status
from conceptkit.structuring.rules.clauses import clause
from conceptkit.structuring.rules.entities import Entities, Entity
from conceptkit.structuring.rules.mentions import Mention
from conceptkit.structuring.rules.profiles import LESION, SchemaProfile
from conceptkit.structuring.rules.status import StatusClassifier
from conceptkit.structuring.rules.values import is_normal_value, measurements, settle
from conceptkit.structuring.text.scope import SIDES, SILENT, Scope
from conceptkit.structuring.text.tokens import TOKEN, fold, is_unspaced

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


class AttributeValue(NamedTuple):
    """The tokens from `start` to `end` give `owner` a value of the attribute `concept`."""

    concept: int
    status: Status | None
    value: str
    start: int
    end: int
    owner: Entity


class SentenceReading:
    """`tokens` are those of `text` with their spelling corrected.

    `antecedent` is the finding that the sentence before was about.
    """

    def __init__(
        self,
        text: str,
        tokens: Sequence[str],
        mentions: list[Mention],
        profile: SchemaProfile,
        antecedent: Entity | None = None,
    ) -> None:
        self.text, self.mentions, self.profile, self._antecedent = text, mentions, profile, antecedent
        self._leaves, self._language = profile.leaves, profile.language
        named = [piece for m in mentions if m.sense not in ("topic", "common_value") for piece in m.pieces]
        self.scope = Scope(tokens, profile.language, named)
        self._classifier = StatusClassifier(self.scope, profile)
        #: The concepts that a pronoun takes back, as in "It has resolved", each with the token of its pronoun.
        self.retracted: dict[int, int] = {}

    @cached_property
    def entities(self) -> Entities:
        """The things that the sentence names. Most sentences are read without them."""
        entities = Entities(self.scope, self.mentions, self.profile, self._antecedent)
        entities.resolve_pronouns()
        return entities

    def antecedent(self) -> Entity | None:
        """The finding that the next sentence may refer to."""
        main = self.entities.main()
        if not main and self.profile.described and any(not value.owner.end for value in self.attributes):
            return self._antecedent
        return main and main._replace(start=0, end=0, reference="", earlier_status=self.status_of(main))

    def status_of(self, entity: Entity) -> Status | None:
        """What the sentence, or the one before, says of an entity."""
        if not entity.end:
            return cast("Status | None", entity.earlier_status)
        if entity.reference == "same" and entity.earlier_status:
            return cast("Status", entity.earlier_status)
        if entity.kind != "finding" or not entity.concepts:
            return self.scope.status(entity.start, entity.end)
        own = (
            m for m in self.mentions if m.concept in entity.concepts and entity.start < m.end <= entity.end
        )
        return self._classifier.status(next(own, _as_mention(entity, entity.concepts[0])))

    @cached_property
    def _places(self) -> list[tuple[int, int]]:
        return [token.span() for token in TOKEN.finditer(self.text)]

    def characters(self, first: int, last: int) -> tuple[int, int]:
        """Where a range of tokens stands. Most are whole sentences, whose ends are found without the rest."""
        text, tokens = self.text, self.scope.tokens
        start = 0 if not first and text.startswith(tokens[0]) else self._places[first][0]
        is_last = last == len(tokens) and text[:-1].endswith(tokens[-1]) and text[-1] in ".。"
        return start, len(text) - 1 if is_last else self._places[last - 1][1]

    def statements(self) -> list[Statement]:
        """One for each concept, status, value and span."""
        claims: list[_Claim] = []
        for mention in self.mentions:
            claims += self._claims(mention)
        if self._antecedent or not self._language.pronouns.isdisjoint(self.scope.tokens):
            claims += self._about_pronouns()
        if self.retracted:
            claims = [claim for claim in claims if claim.end > self.retracted.get(claim.concept, -1)]
        if self.profile.described:
            claims += [
                _Claim(
                    index, status, value, min(start, owner.start) if owner.end else start, max(end, owner.end)
                )
                for index, status, value, start, end, owner in self.attributes
            ]
        scope = self.scope
        # Most sentences are one phrase, which is then the clause of every claim.
        whole = (
            self.characters(0, len(scope.tokens))
            if claims and scope.phrases == [(0, len(scope.tokens))]
            else None
        )
        subjects = {} if whole else self._subjects(claims)
        statements: dict[tuple[int, Status, str, int, int], Statement] = {}
        for index, status, value, first, last in claims:
            if status is None:
                continue
            concept = self._leaves[index]
            start, end = whole or self.characters(*clause(scope, first, last, subjects, (index, status)))
            if value or concept.kind != "graded":
                status, value = settle(concept, status, value, self.text[start:end], self._language.code)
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
        for mention in self.mentions:
            if cue := scope.cue(mention.start, mention.end):
                own, first = scope.phrase_of[mention.start], scope.phrase_of[cue.token]
                is_open_list = first < own and set(scope.joints[first + 1 :]) == {"comma"}
                if is_open_list or abs(cue.token - mention.start) > _LONG_SCOPE:
                    return True
        return False

    def _claims(self, mention: Mention) -> Iterator[_Claim]:
        leaf = self._leaves[mention.concept]
        if mention.sense == "anatomy":
            status = self._classifier.status(mention, is_organ=True)
            yield _Claim(mention.concept, status, "", mention.start, mention.end)
        elif leaf.describes:
            return
        elif leaf.kind == "categorical":
            yield from self._categorise(mention)
        elif leaf.kind == "numerical":
            yield from self._measure(mention)
        elif mention.sense == "weak" and self._is_denied_outright(mention):
            return
        elif mention.concept not in self.profile.descriptors or self._describes_its_subject(mention):
            status = self._classifier.status(mention)
            if status == "absent" and self._names_one_kind(mention):
                return
            yield _Claim(mention.concept, status, "", mention.start, mention.end)
            scope, last = self.scope, len(self.scope.phrases) - 1
            if scope.phrase_of[mention.start] == last - 1 and scope.joints[last] in ("comma", "stop"):
                remark = self._classifier.remark(last, status)
                if remark == "absent":
                    self.retracted[mention.concept] = mention.end
                if remark:
                    yield _Claim(mention.concept, remark, "", *scope.phrases[last])

    def _names_one_kind(self, mention: Mention) -> bool:
        """Where `rib_fracture` is a concept too, "no rib fracture" leaves `fracture` open."""
        kinds = self.profile.narrower.get(mention.concept)
        return kinds is not None and any(
            other.concept in kinds
            and other.start <= mention.start
            and mention.end <= other.end
            and not (
                other.pieces == mention.pieces and mention.term == fold(self._leaves[mention.concept].label)
            )
            for other in self.mentions
        )

    def _is_denied_outright(self, hint: Mention) -> bool:
        """As in "the blunting is scarring, not effusion"."""
        return SIDES.isdisjoint(self.scope.roles[hint.end :]) and any(
            (other.concept, other.sense) == (hint.concept, "term")
            and other.start > hint.start
            and self.scope.status(other.start, other.end)
            == "absent"
            != self.scope.status(hint.start, hint.end)
            for other in self.mentions
        )

    def _categorise(self, mention: Mention) -> Iterator[_Claim]:
        own = [other for other in self.mentions if other.concept == mention.concept]
        if mention.sense == "term" and not any(other.value and self._anchor(other) for other in own):
            if not any(other.sense == "value" for other in own):
                # What can be normal is a part of the body, and naming it is no finding.
                values = self._leaves[mention.concept].values
                is_organ = any("normal" in self._language.roles(value) for value in values)
                status = self._classifier.status(mention, is_organ=is_organ)
                yield _Claim(mention.concept, status, "", mention.start, mention.end)
        elif mention.value:
            anchor = self._anchor(mention)
            if anchor or mention.sense == "value":
                start = min(mention.start, (anchor or mention).start)
                end = max(mention.end, (anchor or mention).end)
                yield _Claim(mention.concept, self._value_status(mention), mention.value, start, end)

    def _value_status(self, value: Mention) -> Status | None:
        """A denied "normal" says that something is wrong, but not what, so it claims nothing."""
        scope = self.scope
        roles = scope.roles[value.start : value.end]
        if all(role.startswith("negation") for role in roles):  # "Enhancement: none"
            return "absent"
        status = scope.value_status(value.start, value.end)
        is_normal = scope.roles[value.start] == "normal" or "normal" in self._language.roles(value.value)
        return None if is_normal and status == "absent" else status

    def _describes_its_subject(self, descriptor: Mention) -> bool:
        """False for the "high density" of a mass, if the concept is that of a breast."""
        entities, profile = self.entities, self.profile
        inner = (entities.at(token) for token in range(descriptor.start, descriptor.end))
        if any(each and each.kind != "property" and descriptor.start < each.start for each in inner):
            return True  # The term names its own noun.
        following, own = entities.at(descriptor.end), profile.properties.get(descriptor.concept)
        if own and following and following.kind == "property" and following.entries:
            # An irregular margin is no irregular shape.
            values = (v for at, _, found in entities.descriptors if at == descriptor.start for v in found)
            fitting = {value.broader[0] for value in values if value.kind == "value"}
            if following.entries[0].name in fitting and set(own).isdisjoint(following.entries):
                return False
        owner = entities.owner(descriptor.start, descriptor.end)
        if owner and "stop" in self.scope.roles[owner.end : descriptor.start]:
            owner = None  # What stands before a semicolon may be anything.
        entries = owner.entries if owner and owner.end else ()
        if not entries and (named := entities.property_near(descriptor.start)):
            entries = tuple(profile.vocabulary[name] for entry in named.entries for name in entry.describes)
        if not entries and owner and owner.kind == "unknown":
            # Many words name a lesion or a part of an organ, but few a calcification.
            first, *others = profile.descriptors[descriptor.concept]
            return bool(others) or first == LESION or profile.vocabulary[first].kind == "anatomy"
        return not entries or any(profile.can_describe(descriptor.concept, entry) for entry in entries)

    def _about_pronouns(self) -> Iterator[_Claim]:
        """What is said of "it" and "one", or of the finding before with no word for it at all."""
        scope, before = self.scope, self._antecedent
        if (
            before
            and len(scope.phrases) == 1
            and (remark := self._classifier.remark(0, before.earlier_status))
        ):
            for concept in before.concepts:
                if remark == "absent":
                    self.retracted[concept] = 0
                yield _Claim(concept, remark, "", 0, len(scope.tokens))
        for entity in self.entities:
            for concept in entity.concepts if entity.reference else ():
                status = self._classifier.status(_as_mention(entity, concept))
                cue = scope.cue(entity.start, entity.end)
                if entity.reference == "one":
                    pass
                elif status == "absent":
                    # "It is not seen on the lateral view" takes nothing back.
                    rest = (
                        scope.roles[cue.token : scope.phrases[scope.phrase_of[cue.token]][1]] if cue else []
                    )
                    if "preposition" in rest and not {"", "mention"}.isdisjoint(rest):
                        continue
                    self.retracted[concept] = entity.start
                elif entity.earlier_status or not ("still" in scope.markers or "seen" in scope.roles):
                    continue
                yield _Claim(concept, status, "", entity.start, entity.end)

    @cached_property
    def attributes(self) -> list[AttributeValue]:
        """The values of the schema's attributes, each with the entity that it describes."""
        described = self.profile.described
        named = {m.concept for m in self.mentions if m.names_concept}.union(
            self._antecedent.concepts if self._antecedent else ()
        )
        found = [
            (m.concept, self._value_status(m), m.value, m.start, m.end)
            for m in self.mentions
            if m.value and described.get(m.concept) in named and not self._is_former(m)
        ]
        for index, subject in described.items():
            if subject in named and self._leaves[index].kind == "numerical":
                found += [
                    (index, self.scope.status(start, end), f"{amount:.10g}", start, end)
                    for start, end, amount in self.sizes(self._leaves[index].unit, index)
                ]
        values: dict[object, AttributeValue] = {}
        for index, status, value, start, end in found:
            is_number = self._leaves[index].kind == "numerical"
            is_place = any(self.is_place(token) for token in range(start, end)) and not is_number
            owner = self.entities.owner(start, end, described[index], is_place=is_place)
            if is_number and owner and owner.kind == "unknown":  # "Measuring 8 mm across"
                owner = self.entities.subject(start, described[index])
            rivals = {other[0] for other in found if other[3:] == (start, end)}
            if (
                owner
                and described[index] in owner.concepts
                and self._is_its_property(index, start, end, rivals)
            ):
                own = self.status_of(owner) if owner.kind == "finding" else "present"
                status = (
                    status
                    if own in POSITIVE
                    or (value and is_normal_value(self._leaves[index], value, self._language.code))
                    else own
                )
                # One lesion has one size. A second number is that of a part.
                key = (index, owner, start if not is_number or self.is_plural(owner) else 0)
                values.setdefault(key, AttributeValue(index, status, value, start, end, owner))
        return [value for value in values.values() if value.status != "absent" or value.owner.end]

    def _is_former(self, value: Mention) -> bool:
        """As "large" is in "small, previously large" and in "was large and is now small"."""
        scope = self.scope
        is_recalled = scope.roles[value.start - 1 : value.start] == ["earlier"]
        return any(
            is_recalled or any(value.end <= at < other.start for at, _ in scope.markers.get("now", ()))
            for other in self.mentions
            if other.concept == value.concept and other.value not in ("", value.value)
        ) and not any(self.is_place(token) for token in range(value.start, value.end))

    def _is_its_property(self, attribute: int, start: int, end: int, rivals: set[int]) -> bool:
        """False for an attribute `margin` in "irregular shape", and for `echogenicity` in "echogenic foci"."""
        for first, last, entries in self.entities.descriptors:
            if first <= start and end <= last and last - first > end - start:
                own = self.profile.vocabulary.find(self.scope.tokens[start:end], self._language.code)
                kinds = {entry.broader for *_, found in own for entry in found if entry.kind == "value"}
                if kinds and kinds.isdisjoint(entry.broader for entry in entries):
                    return False
        if not (named := self.entities.property_near(start)):
            return True
        topics = {
            m.concept for m in self.mentions if m.sense == "topic" and named.start <= m.start < named.end
        }
        properties = self.profile.properties
        meant = topics.union(index for index in properties if set(properties[index]) & set(named.entries))
        if meant & rivals:
            return attribute in meant
        values = (entry for at, _, entries in self.entities.descriptors if at == start for entry in entries)
        fits_other = any(entry.broader == (other.name,) for entry in values for other in named.entries)
        return not (fits_other and properties[attribute])

    def is_place(self, token: int) -> bool:
        """Whether a token names a side or a part of the body."""
        entity = self.entities.at(token)
        return self.scope.roles[token] in SIDES or (entity is not None and entity.kind == "anatomy")

    def is_plural(self, entity: Entity) -> bool:
        """By its ending, or by a word before it that counts."""
        scope = self.scope
        if not entity.end:
            return False
        words = [
            fold(token)
            for token in scope.tokens[scope.phrases[scope.phrase_of[entity.start]][0] : entity.end]
        ]
        if is_unspaced(words[-1]):
            counted = (
                entry for at, _, entries in self.entities.descriptors if at < entity.end for entry in entries
            )
            return self.count(entity) > 1 or any(entry.name == "multiple" for entry in counted)
        noun = words[entity.start - entity.end] if self._language.noun_first else words[-1]
        return re.search(self._language.plural, noun) is not None

    def count(self, entity: Entity) -> int:
        """2 for "two small nodules"."""
        scope, numbers = self.scope, self._language.numbers
        for token in range(entity.start - 1, max(entity.start - 8, -1), -1):
            word = scope.tokens[token].lower()
            if scope.roles[token] in ("verb", "preposition", "of", "with", "stop") or self.is_finding(token):
                break
            if word in numbers and not scope.roles[token]:
                return numbers[word]
        return 1

    def is_finding(self, token: int) -> bool:
        entity = self.entities.at(token)
        return entity is not None and entity.kind == "finding"

    def sizes(self, unit: str, concept: int = -1) -> Iterator[tuple[int, int, float]]:
        """The token range and amount of each measurement in `unit`, but for earlier ones and distances."""
        scope = self.scope
        for found in measurements(self.text, unit, self._language.decimal_comma):
            starts = [start for start, _ in self._places]
            start, end = bisect_left(starts, found.start), bisect_left(starts, found.end)
            lead = [role for role in scope.roles[max(0, start - 3) : start] if role not in SILENT]
            is_distance = any(at == end for at, _ in scope.markers.get("distance", ()))
            is_asked = any(
                m.concept == concept and not m.value and 0 <= m.start - end <= _VALUE_REACH
                for m in self.mentions
            )
            is_current = start < end and lead[-1:] != ["earlier"] and scope.roles[start] != "mention"
            if is_current and (is_asked or not is_distance):
                yield start, end, found.amount

    def _anchor(self, value: Mention) -> Mention | None:
        """The term that a value belongs to, unless it stands nearer to that of another concept."""
        scope = self.scope
        rivals = {other.concept for other in self.mentions if other.pieces == value.pieces and other.value}
        named = [other for other in self.mentions if not other.value and other.pieces != value.pieces]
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
        others: dict[int, set[object]] = {
            scope.phrase_of[other.start]: {other.pieces}
            for other in self.mentions
            if not other.value and other.sense != "anatomy"
        }
        first, last = clause(scope, mention.start, mention.end, others, mention.pieces)
        candidates = [
            (scope.phrase_of[start] != scope.phrase_of[mention.start], _gap(mention, start, end), amount)
            for start, end, amount in self.sizes(self._leaves[mention.concept].unit, mention.concept)
            if first <= start < last
        ]
        if candidates:
            yield _Claim(mention.concept, status, f"{min(candidates)[2]:.10g}", mention.start, mention.end)


def _as_mention(entity: Entity, concept: int) -> Mention:
    return Mention(entity.start, entity.end, concept, "term", "", ((entity.start, entity.end),), "")


def _gap(mention: Mention, start: int, end: int) -> int:
    return max(0, start - mention.end, mention.start - end)
