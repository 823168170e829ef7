"""The things that a sentence names, and which of them a descriptor, a size or a pronoun belongs to."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from conceptkit.structuring.rules.mentions import Mention
from conceptkit.structuring.rules.profiles import SchemaProfile
from conceptkit.structuring.text.scope import JOINTS, LISTING, QUALIFIERS, SIDES, Scope
from conceptkit.structuring.text.tokens import fold, is_unspaced
from conceptkit.structuring.vocabulary import Entries

#: Roles at which the words before a noun stop describing it.
_ENDS_NOUN_PHRASE = JOINTS | {"verb", "seen", "article", "of", "preposition", "colon", "negation_before"}
_MAY_FOLLOW_ONE = SIDES | JOINTS | {"preposition", "verb", "seen", "filler", "number", "pseudo"}


class Entity(NamedTuple):
    """`start` and `end` count tokens. Both are 0 for one that only the sentence before names."""

    start: int
    end: int
    kind: Literal["finding", "anatomy", "property", "unknown"]
    #: The schema's concepts that it is a mention of, and the vocabulary's entries that it names.
    concepts: tuple[int, ...] = ()
    entries: Entries = ()
    #: For a pronoun: whether it means the same finding again, or `one` more of its kind.
    reference: Literal["", "same", "one"] = ""
    #: For a pronoun: what was said of the finding that it stands for.
    earlier_status: str | None = None


class Entities:
    """Those of one sentence. `antecedent` is the finding that the sentence before was about."""

    def __init__(
        self, scope: Scope, mentions: Sequence[Mention], profile: SchemaProfile, antecedent: Entity | None
    ) -> None:
        self._scope, self._profile, self._antecedent = scope, profile, antecedent
        self._at: list[Entity | None] = [None] * len(scope.tokens)
        #: The vocabulary's descriptors, such as "spiculated" and "calcified", as token ranges and entries.
        self.descriptors: list[tuple[int, int, Entries]] = []
        # What follows a number is its unit.
        self._is_known = [bool(role) or before == "number" for before, role in pairwise(["", *scope.roles])]
        for start, end, entries in profile.vocabulary.find(scope.tokens, profile.language.code):
            self._is_known[start:end] = [True] * (end - start)
            kinds = {entry.kind for entry in entries}
            is_adjective = end - start == 1 and re.search(
                profile.language.adjective, fold(scope.tokens[start])
            )
            if "value" in kinds or (is_adjective and "finding" in kinds):
                self.descriptors.append((start, end, entries))
            elif kinds - {"anatomy", "property"}:
                self._put(Entity(start, end, "finding", (), entries))
            else:
                self._put(Entity(start, end, "property" if "property" in kinds else "anatomy", (), entries))
        for mention in mentions:
            self._add_mention(mention)

    def __iter__(self) -> Iterator[Entity]:
        return iter(dict.fromkeys(filter(None, self._at)))

    def at(self, token: int) -> Entity | None:
        """The entity that a token is a part of."""
        return self._at[token] if 0 <= token < len(self._at) else None

    def _put(self, entity: Entity) -> None:
        self._at[entity.start : entity.end] = [entity] * (entity.end - entity.start)

    def _add_mention(self, mention: Mention) -> None:
        # In "fracture of a rib", the noun is not the term's last piece.
        nouns = [at for at in mention.pieces if (known := self._at[at[0]]) and known.kind == "finding"]
        profile, (start, end) = self._profile, (nouns or mention.pieces)[-1]
        self._is_known[start:end] = [True] * (end - start)
        if mention.sense == "topic" and mention.concept in profile.described and not any(self._at[start:end]):
            self._put(Entity(start, end, "property"))
        is_thing = (
            not profile.leaves[mention.concept].has_value and mention.concept not in profile.descriptors
        )
        if not mention.names_concept or not (is_thing or mention.concept in profile.with_attributes):
            return
        parts = [Entity(start, end, "finding", (mention.concept,)), *filter(None, self._at[start:end])]
        self._put(
            Entity(
                min(part.start for part in parts),
                max(part.end for part in parts),
                "anatomy" if mention.sense == "anatomy" and parts[-1].kind != "finding" else "finding",
                tuple(dict.fromkeys(concept for part in parts[::-1] for concept in part.concepts)),
                tuple(dict.fromkeys(entry for part in parts for entry in part.entries)),
            )
        )

    def owner(self, start: int, end: int, concept: int = -1, *, is_place: bool = False) -> Entity | None:
        """What the tokens describe: the noun after them, or else what the sentence has been speaking of.

        An entity of the given `concept` is never passed over. A side or a place describes no anatomy.
        """
        around = self._at[start]
        if around and around.kind == "finding" and (around.start < start or end < around.end):
            return around
        own = self._scope.phrase_of[start]
        findings = [each for each in self if each.kind == "finding" and not start <= each.start < end]
        near = [each for each in findings if self.phrase(each) == own]
        head = self._noun_after(end, findings, is_place)
        follows_noun = self._profile.language.noun_first and near and near[0].end <= start
        roles = self._scope.roles
        # In "a mass in a fatty breast", the article opens the words about the breast.
        has_article = roles[start - 2 : start] == ["preposition", "article"] and roles[start] != "number"
        is_own_noun = not near or (has_article and head is not None and head.kind == "anatomy")
        if head and not follows_noun and (head.kind == "finding" or concept in head.concepts or is_own_noun):
            return head
        before = self.subject(start, concept, is_place=is_place)
        if near and near[0].start >= end and not self.is_interpretation(near[0]):
            # In "a mass with smooth margins in the lobe causing collapse", the margins stay with the mass.
            is_attached = (
                before and self._scope.joints[own] == "with" and "preposition" in roles[end : near[0].start]
            )
            return before if is_attached and not is_place else self.head(near[0])
        leads_on = is_place and QUALIFIERS.isdisjoint(self._scope.roles_in(own))
        return before or next((self.head(each) for each in findings if leads_on and each.start >= end), None)

    def subject(self, token: int, concept: int = -1, *, is_place: bool = False) -> Entity | None:
        """What the sentence is speaking of when it reaches a token."""
        scope, dependent = self._scope, None
        own = scope.phrase_of[min(token, len(scope.tokens) - 1)]
        is_picked = False
        for phrase in range(own, -1, -1):
            first, last = scope.phrases[phrase]
            named = [each for each in self if first <= each.start < min(last, token)]
            findings = [each for each in named if each.kind == "finding" and self.head(each) == each]
            if is_picked:  # "The largest" is one of some lesions, whatever else was named since.
                findings, named = [each for each in findings if self.is_lesion(each)], []
            is_picked = is_picked or any(first <= at < last for at, _ in scope.markers.get("largest", ()))
            for each in reversed(findings):
                if phrase < own and scope.status(each.start, each.end) == "absent" and self._is_aside(each):
                    continue
                if concept in each.concepts or not self.is_dependent(each):
                    is_main = concept in each.concepts or self.is_lesion(each) or concept == _MAIN
                    return each if is_main else dependent or each
                dependent = dependent or each
            if is_picked:
                continue
            if not findings and (other := self._other_subject(phrase, named, token, concept, is_place)):
                return dependent or other
            if phrase and scope.joints[phrase] == "stop" and dependent:
                return dependent
        is_continuation = all(self._is_known[:token]) or is_unspaced(scope.tokens[0])
        is_new = any(each.kind == "finding" and not each.reference for each in self)
        return dependent or (self._antecedent if is_continuation and not is_new else None)

    def main(self) -> Entity | None:
        """The finding that a following "it" would mean."""
        found = self.subject(len(self._at), _MAIN, is_place=True)
        return found if found and found.kind == "finding" else None

    def property_near(self, start: int) -> Entity | None:
        """As "margins" is to "smooth" in "with smooth, lobulated margins" and in "the margin is smooth"."""
        phrase = self._scope.phrase_of[start]
        for token in range(start + 1, len(self._at)):
            entity = self._at[token]
            if entity and entity.kind == "property" and not is_unspaced(self._scope.tokens[start]):
                return entity
            if entity or self._scope.roles[token] in _ENDS_NOUN_PHRASE - LISTING - {"preposition"}:
                if entity and entity.kind == "finding":
                    return None
                break
        own = [each for each in self if each.kind == "property" and self.phrase(each) == phrase]
        return min(own, key=lambda each: abs(each.start - start), default=None)

    def phrase(self, entity: Entity) -> int:
        """The number of the phrase that an entity stands in."""
        return self._scope.phrase_of[entity.start]

    def head(self, entity: Entity) -> Entity:
        """The noun that it is a part of, as "mass" is of "mass lesion"."""
        following = self.at(entity.start - 1 if self._profile.language.noun_first else entity.end)
        if following and following.kind == "finding" and (following.concepts or not entity.concepts):
            return self.head(following)
        leading = self.at(entity.end if self._profile.language.noun_first else entity.start - 1)
        return (
            leading
            if leading and leading.kind == "finding" and leading.concepts and not entity.concepts
            else entity
        )

    def is_lesion(self, entity: Entity) -> bool:
        """By the schema or by the vocabulary."""
        return not self._profile.lesions.isdisjoint(entity.concepts) or self._profile.is_lesion(
            entity.entries
        )

    def is_dependent(self, entity: Entity) -> bool:
        """Whether it only adds to another finding: "with calcification", "near the scar", "likely a cyst"."""
        scope, phrase = self._scope, self.phrase(entity)
        first = scope.phrases[phrase][0]
        roles = scope.roles[first : entity.start]
        if any(
            each and each.kind == "finding" and each != entity for each in self._at[first : entity.start - 1]
        ):
            return bool(entity.start)
        if not phrase or scope.joints[phrase] == "stop":
            return False
        is_attached = scope.joints[phrase] in ("with", "which", "or") and fold(scope.tokens[first - 1]) != ","
        is_inside = roles[:1] == ["preposition"] or roles[:2] == ["", "preposition"]
        return is_attached or is_inside or self.is_interpretation(entity)

    def is_interpretation(self, entity: Entity) -> bool:
        """As "granuloma" is in "a nodule, likely a granuloma", but not in "a nodule and a possible cyst"."""
        scope, phrase = self._scope, self.phrase(entity)
        first = scope.phrases[phrase][0]
        is_linked = any(
            first <= start and end <= entity.start for start, end in scope.markers.get("equals", ())
        )
        is_hedged = "hedge_before" in scope.roles[first : entity.start]
        follows = any(each.kind == "finding" and each.end < entity.start for each in self)
        is_statement = scope.joints[phrase] in ("and", "stop") or scope.roles[first] == "verb"
        is_own_phrase = not any(each and each.kind == "finding" for each in self._at[first : entity.start])
        lead = scope.roles[first : entity.start]
        has_subject = is_hedged and "" in lead[: lead.index("hedge_before")]  # "... and base suggests a cyst"
        is_new = is_own_phrase and is_statement and scope.joints[phrase] != "which" and not has_subject
        return follows and (is_linked or is_hedged or scope.joints[phrase] == "or") and not is_new

    def _is_aside(self, entity: Entity) -> bool:
        """A denial between a finding and its descriptor: "a nodule, no calcification, smooth margin"."""
        return any(each.kind == "finding" and each.end <= entity.start for each in self)

    def _noun_after(self, start: int, findings: list[Entity], is_place: bool) -> Entity | None:
        scope, head = self._scope, None
        phrase = scope.phrase_of[start - 1]
        lead = scope.roles[scope.phrases[phrase][0] : start]
        named = [each for each in self if each.end < start and self.phrase(each) == phrase]
        is_predicate = any(each.kind != "anatomy" for each in named) or lead[-2:-1] == ["verb"]
        follows_finding = scope.joints[phrase] == "comma" and any(each.end <= start for each in findings)
        may_go_on = not is_predicate and ("article" in lead or not follows_finding)
        for token in range(start, len(scope.tokens)):
            entity, role = self._at[token], scope.roles[token]
            if entity and entity.kind == "finding":
                return self.head(entity)
            if entity and entity.kind == "property":
                head = None if head and head.kind == "unknown" else head
            elif entity:
                head = entity
            elif (role in _ENDS_NOUN_PHRASE and not (role in LISTING and may_go_on and not head)) or (
                role in LISTING and (ended := self.at(token - 1)) and ended.kind == "property"
            ):
                break
            elif (
                not self._is_known[token]
                and scope.tokens[token].isalpha()
                and not is_unspaced(scope.tokens[token])
            ):
                head = head or Entity(token, token + 1, "unknown")
        return None if is_place else head

    def _other_subject(
        self, phrase: int, named: list[Entity], token: int, concept: int, is_place: bool
    ) -> Entity | None:
        """The organ or unknown thing that a phrase without a finding is a statement about."""
        scope = self._scope
        first, last = scope.phrases[phrase]
        roles = scope.roles[first:last]
        for each in named:
            lead = scope.roles[first : each.start]
            is_subject = "preposition" not in lead and ("verb" not in lead or "of" in lead)
            if concept in each.concepts or (
                each.kind == "anatomy" and is_subject and "colon" not in roles and self._makes_claim(each)
            ):
                return each
        if "verb" in roles and scope.joints[phrase] != "which" and not is_unspaced(scope.tokens[first]):
            noun = first + roles.index("verb") - 1
            if first <= noun < token and not self._is_known[noun] and (not is_place or concept == _MAIN):
                return Entity(noun, noun + 1, "unknown")
        return None

    def _makes_claim(self, organ: Entity) -> bool:
        """As "the liver is" and "liver contour" do, but not the "left lobe" of "nodule, left lobe, smooth"."""
        scope = self._scope
        rest = range(organ.end, scope.phrases[self.phrase(organ)][1])
        return any(
            scope.roles[token] in ("verb", "normal", "aspect")
            or ((near := self._at[token]) and near.kind == "property")
            for token in rest
        )

    def resolve_pronouns(self) -> list[Entity]:
        """Add an entity for each pronoun that stands for a finding, and return them."""
        scope, found = self._scope, []
        places = [(*at, "same") for at in scope.markers.get("pronoun", ())]
        for start, end, kind in sorted([*places, *((*at, "one") for at in scope.markers.get("one", ()))])[
            ::-1
        ]:
            earlier = [each for each in self if each.kind == "finding" and each.end <= start]
            # After a clause of its own sentence, "it" means something in that clause.
            is_late = "verb" in scope.roles[: max(0, start - 2)] and kind == "same"
            meant = earlier[-1] if earlier else None if is_late else self._antecedent
            if not meant or any(self._at[start:end]) or not self._stands_alone(start, end, kind == "one"):
                continue
            status = scope.status(meant.start, meant.end) if earlier else meant.earlier_status
            lead = scope.roles_in(scope.phrase_of[start])
            if kind == "same":
                is_meant = status != "absent"
            elif status == "absent":  # Only a side or a size shows that "one" is no number.
                is_meant = not (SIDES | {"degree"}).isdisjoint(lead)
            else:  # After a plural in the same sentence, it picks one of those out.
                is_meant = not earlier or not re.search(
                    self._profile.language.plural, fold(scope.tokens[meant.end - 1])
                )
            if is_meant:
                reference: Literal["same", "one"] = "one" if kind == "one" else "same"
                found.append(meant._replace(start=start, end=end, reference=reference, earlier_status=status))
        for entity in found:
            self._put(entity)
            self._is_known[entity.start : entity.end] = [True] * (entity.end - entity.start)
        return found

    def _stands_alone(self, start: int, end: int, is_one: bool) -> bool:
        """False in "this study", "one view" and "it is a granuloma"."""
        scope = self._scope
        first, last = scope.phrases[scope.phrase_of[start]]
        before, following = scope.roles[first:start], scope.roles[end : end + 1] or ["comma"]
        if (
            any(each and each.kind == "finding" for each in self._at[first:last])
            and "artifact" not in scope.markers
        ):
            return False
        if is_one:
            is_counted = before[-1:] in ([""], ["earlier"], ["preposition"]) and {
                "degree",
                "article",
            }.isdisjoint(before[-3:-1])
            is_sized = scope.roles[end : end + 2] == ["of", "number"]
            return (is_sized or following[0] in _MAY_FOLLOW_ONE) and not is_counted
        has_verb = any(at == end for at, _ in scope.markers.get("equals", ()))
        is_object = before[-1:] in (["preposition"], ["of"])
        return not is_object and (has_verb or following[0] not in ("", "mention", "number", "degree"))


#: In place of a concept: the sentence's main finding is wanted, whatever it is.
_MAIN = -2
