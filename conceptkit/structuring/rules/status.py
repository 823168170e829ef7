"""The status of one mention: what the cues say, corrected by the words around it."""

from collections.abc import Iterator
from itertools import pairwise

from conceptkit.core.schema.findings import POSITIVE, Status
from conceptkit.structuring.rules.mentions import Mention
from conceptkit.structuring.rules.profiles import SchemaProfile
from conceptkit.structuring.text.scope import JOINTS, LISTING, QUALIFIERS, SIDES, SILENT, Scope
from conceptkit.structuring.vocabulary import Entries

_TRANSPARENT = SILENT | {"negation_before", "negation_of_word", "hedge_before", "earlier"}
#: The markers that can take a finding back.
_DOUBTING = frozenset({"formerly", "status_post", "resembles", "generic", "person", "equals"})
#: How many unknown words may stand between a part of the body and its adjective.
_REACH = {"abnormal": 1, "borderline": 1, "normal": 5}


class StatusClassifier:
    """Gives each mention of one sentence its status. None means that the sentence claims nothing."""

    def __init__(self, scope: Scope, profile: SchemaProfile) -> None:
        self.scope, self._profile = scope, profile
        self._leaves, self._language = profile.leaves, profile.language

    def status(self, mention: Mention, *, is_organ: bool = False) -> Status | None:
        """An organ counts only where it is called normal or abnormal."""
        status = self._of_organ(mention) if is_organ else self._of_term(mention)
        if status in ("absent", None) or _DOUBTING.isdisjoint(self.scope.markers):
            return status
        if self._is_past(mention) or self._is_imitated(mention):
            return None
        if self._is_general(mention) and not self.scope.cue(mention.start, mention.end):
            return None
        return self._explained_away(mention) or status

    def _is_general(self, mention: Mention) -> bool:
        """As in "an infarct would be bright" and "the ward rang about a fracture".

        A side, a size or "the" shows that a real one is meant.
        """
        scope, markers = self.scope, self.scope.markers
        phrase = scope.phrase_of[mention.start]
        is_general = any(scope.phrase_of[start] == phrase for start, _ in markers.get("generic", ()))
        is_hearsay = any(
            end <= mention.start
            and scope.roles[end] != "verb"  # "The ward was told of..."
            and {"stop", "colon", "comma"}.isdisjoint(scope.roles[end : mention.start])
            for _, end in markers.get("person", ())
        )
        if not is_general and not (is_hearsay and {"seen", "degree"}.isdisjoint(scope.roles_in(phrase))):
            return False
        lead = range(scope.phrases[phrase][0], mention.start)
        is_definite = any("definite" in self._language.roles(scope.tokens[token]) for token in lead[-3:])
        return not is_definite and (SIDES | {"number", "pseudo"}).isdisjoint(scope.roles_in(phrase))

    def _is_imitated(self, mention: Mention) -> bool:
        """A rib that resembles a nodule is none, whereas an opacity that does may be one."""
        scope = self.scope
        for start, end in scope.markers.get("resembles", ()):
            if end <= mention.start and scope.phrase_of[start] == scope.phrase_of[mention.start]:
                kinds = {entry.kind for _, _, entries in self._named(0, start) for entry in entries}
                is_artifact = any(at < start for at, _ in scope.markers.get("artifact", ()))
                return is_artifact or ("anatomy" in kinds and "finding" not in kinds)
        return False

    def _named(self, start: int, end: int) -> list[tuple[int, int, Entries]]:
        """What the vocabulary knows among some tokens."""
        found = self._profile.vocabulary.find(self.scope.tokens[start:end], self._language.code)
        return [(start + first, start + last, entries) for first, last, entries in found]

    def _is_past(self, mention: Mention) -> bool:
        scope, markers = self.scope, self.scope.markers
        if "still" in markers:
            return False
        phrase = scope.phrase_of[mention.start]
        for start, end in markers.get("formerly", ()):
            between = scope.joints[scope.phrase_of[start] + 1 : phrase + 1]
            if scope.phrase_of[start] == phrase or (end <= mention.start and LISTING.issuperset(between)):
                return True
        for _, end in markers.get("status_post", ()):
            roles = scope.roles[end : mention.start]
            # In "status post surgery and mild edema", only the surgery is over.
            ends = (JOINTS | {"verb", "colon"}) - ({"and"} if set(roles) <= {"mention", "and"} else set())
            is_new = any(role == "degree" and before in ("", "mention") for before, role in pairwise(roles))
            if end <= mention.start and ends.isdisjoint(roles) and not is_new and not self._lasts(mention):
                return True
        return False

    def _lasts(self, mention: Mention) -> bool:
        """What the vocabulary does not know is most often an operation, which lasts."""
        words = " ".join(self.scope.tokens[mention.start : mention.end])
        entries = self._profile.vocabulary.lookup(words, self._language.code)
        entries = entries or self._profile.entries[mention.concept][:1]
        is_device = self._leaves[mention.concept].kind == "presence"
        return is_device or not entries or any(entry.lasts for entry in entries)

    def _explained_away(self, mention: Mention) -> Status | None:
        """What is left of a finding that "is a skin fold", or that "may be an artifact"."""
        scope, roles = self.scope, self.scope.roles
        for start, end in self._explanations(mention) if "equals" in scope.markers else ():
            links = [
                link for link in scope.markers.get("equals", ()) if mention.end <= link[0] < link[1] <= start
            ]
            if not links or self._leaves[mention.concept].kind == "presence":
                continue
            link, gap = links[0][0], roles[max(end for _, end in links) : start]
            subject = roles[scope.phrases[scope.phrase_of[link]][0] : link + 1]
            is_same_subject = scope.phrase_of[link] == scope.phrase_of[mention.start] or (
                {"comma", "which", "with"}.issuperset(JOINTS.intersection(roles[mention.end : link]))
                and "mention" not in roles[mention.end : link]
                and (
                    subject[0] not in ("", "article", "verb")
                    or scope.joints[scope.phrase_of[link]] == "which"
                )
            )
            is_direct = not (JOINTS | {"preposition", "mention"}).intersection(gap) and "" not in gap[:-1]
            if is_same_subject and is_direct and scope.status(start, end) in POSITIVE:
                cue = scope.cue(start, end)  # In "the suspected mass is an artifact", the doubt is over.
                seeming = [at for at, _ in scope.markers.get("seeming", ()) if at < link]
                is_over = not cue or cue.token < mention.start or cue.token in seeming
                is_sure = is_over and "or" not in scope.joints[scope.phrase_of[start] :]
                scope.tie(mention.start, start)
                return "absent" if is_sure else "uncertain"
        return None

    def _explanations(self, mention: Mention) -> Iterator[tuple[int, int]]:
        """What a finding cannot also be: an artifact, a part of the body or, if it only seemed one, another."""
        scope, roles, profile = self.scope, self.scope.roles, self._profile
        yield from scope.markers.get("artifact", ())
        own = profile.entries[mention.concept]
        lead = roles[scope.phrases[scope.phrase_of[mention.start]][0] : mention.start]
        link = max(
            (end for start, end in scope.markers["equals"] if start >= mention.end), default=len(roles)
        )
        noun = next((at for at in range(link, len(roles)) if roles[at] not in ("article", "filler")), None)
        if not own or noun is None or mention.sense == "anatomy" or "of" in lead:
            return
        last = scope.phrases[scope.phrase_of[noun]][1]
        named = self._named(noun, last)
        kinds = {entry.kind for _, _, entries in named for entry in entries}
        # "The effusion proved to be an empyema" leaves it an effusion, and a granuloma is still a nodule.
        is_same = not {"mention", "degree", "abnormal", "number"}.isdisjoint(roles[noun:last]) or (
            profile.is_lesion(own) and any(profile.is_lesion(entries) for _, _, entries in named)
        )
        only_seemed = any(
            mention.start - 3 <= end and start <= mention.end
            for start, end in scope.markers.get("seeming", ())
        )
        is_thing = "article" in roles[link:noun]
        is_body = is_thing and "anatomy" in kinds and "finding" not in kinds
        is_bare = (
            is_body
            and {"part", "seen", "filler", "preposition"}.issuperset(roles[named[0][1] : last][:1])
            and named[0][0] == noun
        )
        is_other = "proved" in scope.markers and (is_thing or "finding" in kinds)
        if not is_same and (is_bare or (only_seemed and (is_body or is_other))):
            yield noun, noun + 1

    def _of_organ(self, mention: Mention) -> Status | None:
        scope, roles = self.scope, self.scope.roles
        token = qualifier(scope, mention.start, mention.end)
        if token is None:
            places = scope.markers.get("not_increased", ()) if "pseudo" in roles else ()
            is_normal = any(scope.phrase_of[start] == scope.phrase_of[mention.start] for start, _ in places)
            return "absent" if is_normal or self._is_denied_label(mention) else None
        scope.tie(mention.start, token)
        status = scope.status(token, token + 1)
        if status is None or roles[token] != "normal":
            return "uncertain" if roles[token] == "borderline" and status == "present" else status
        if token and roles[token - 1] in ("negation_before", "negation_of_word"):
            return "present"
        rest = [role for role in roles[token:] if role not in ("normal", "degree")]
        is_range = rest[:1] in (["or"], ["preposition"]) and rest[1:] in (["abnormal"], ["borderline"])
        return "uncertain" if is_range else "absent"  # "Normal to mildly enlarged"

    def _of_term(self, mention: Mention) -> Status | None:
        scope, roles = self.scope, self.scope.roles
        start, end = mention.start, mention.end
        status = scope.status(start, end)
        if status == "absent" and self._is_taken_for_granted(mention):
            return "present"
        if status != "present":
            return status
        if roles[end:] == ["colon"]:  # A form's field that was left empty.
            return None
        if self._leaves[mention.concept].kind != "presence" and (
            self._is_denied_label(mention) or self._is_called_normal(mention)
        ):
            return "absent"
        neighbours = {*roles[max(0, start - 1) : start], *roles[end : end + 1]}
        return "uncertain" if mention.sense == "weak" or neighbours & {"or", "borderline"} else "present"

    def remark(self, phrase: int, earlier: str | None) -> Status | None:
        """What a phrase that names nothing says of the finding before it, whose status was `earlier`.

        Such are "now resolved" and, after "no effusion on the right", "small on the left".
        """
        scope = self.scope
        roles = set(scope.roles_in(phrase))
        if not roles <= SILENT | {"negation_after"} or "aspect" in roles or "adds" in scope.markers:
            return None
        if "negation_after" not in roles:
            is_other_side = not SIDES.isdisjoint(roles) and not {"degree", "seen"}.isdisjoint(roles)
            return "present" if earlier == "absent" and is_other_side else None
        is_statement = "verb" in roles or not {"stub", "verdict"} & scope.markers.keys()
        is_whole = (SIDES | {"preposition", "colon"}).isdisjoint(roles)
        return "absent" if earlier != "absent" and is_statement and is_whole else None

    def _is_taken_for_granted(self, mention: Mention) -> bool:
        """As the mass is in "no calcification within the mass"."""
        scope, roles = self.scope, self.scope.roles
        if "article" not in roles and "of" not in roles and "preposition" not in roles:
            return False
        cue = scope.cue(mention.start, mention.end)
        phrase = scope.phrase_of[mention.start]
        first = max(scope.phrases[phrase][0], cue.token if cue else mention.start)
        return any(
            roles[token] in ("article", "of", "preposition")
            and not {"of", "preposition", "earlier"}.isdisjoint(roles[token - 1 : token + 1])
            and not {"", "mention"}.isdisjoint(roles[first:token])
            and "definite" in self._language.roles(scope.tokens[token])
            for token in range(first + 1, mention.start)
        ) and not self._may_be_organ(mention)

    def _may_be_organ(self, mention: Mention) -> bool:
        """A schema that lists anatomy keeps its terms for what is abnormal."""
        is_finding = (
            self._leaves[mention.concept].kind == "presence" or self._profile.entries[mention.concept]
        )
        return not is_finding and not any(leaf.anatomy for leaf in self._leaves)

    def _is_called_normal(self, mention: Mention) -> bool:
        """A term may name an organ: "the liver is normal", "liver and spleen are unremarkable"."""
        scope = self.scope
        if "normal" not in scope.roles:
            return False
        if scope.roles[mention.end - 1] == "normal":  # "Vessels are not engorged"
            return True
        token = qualifier(scope, mention.start, mention.end, adjacent=True)
        if token is None or scope.roles[token] != "normal":
            return False
        own, other = scope.phrase_of[mention.start], scope.phrase_of[token]
        if "degree" in scope.roles[scope.phrases[own][0] : mention.start]:
            return False  # "Lungs apart from mild atelectasis are clear"
        if own != other:
            is_finding = not self._may_be_organ(mention) or "degree" in scope.roles_in(own)
            if is_finding or "and" not in scope.joints[min(own, other) + 1 :]:
                return False
        scope.tie(mention.start, token)
        return True

    def _is_denied_label(self, mention: Mention) -> bool:
        """As in "Liver: no focal lesion"."""
        return self.scope.roles[mention.end : mention.end + 2] == ["colon", "negation_before"]


def qualifier(scope: Scope, start: int, end: int, adjacent: bool = False) -> int | None:
    """The token that calls a mention normal, abnormal or borderline; with `adjacent`, past no other word."""
    after, before = _search(scope, end, 1, adjacent), _search(scope, start - 1, -1, adjacent)
    if after is None or before is None:
        return before if after is None else after
    own = scope.phrase_of[start]
    return min(
        after, before, key=lambda token: (scope.phrase_of[token] != own, scope.roles[token] == "normal")
    )


def _search(scope: Scope, origin: int, step: int, adjacent: bool) -> int | None:
    roles = scope.roles
    unknown, left_phrase, passed_verb, passed_comma, passed_and = 0, False, False, False, False
    for index in range(origin, len(roles) if step > 0 else -1, step):
        role = roles[index]
        if role in QUALIFIERS:
            if unknown > (0 if adjacent and not left_phrase else _REACH[role]):
                return None
            if not left_phrase:
                return index
            phrase = scope.roles_in(scope.phrase_of[index])
            said = [role for role in phrase if role not in SILENT]
            # Only "A and B are normal" and "normal A and B" share their adjective.
            if step > 0:
                is_bare = set(said) <= QUALIFIERS
                shared = said[-1] == role and (is_bare or not passed_verb) and (is_bare or passed_and)
            else:
                shared = said[0] == role and "verb" not in phrase and not passed_verb
                shared = shared and (role == "normal" or not passed_comma or passed_and)
            return index if shared else None
        if role in LISTING:
            passed_verb = passed_verb or "verb" in scope.roles_in(scope.phrase_of[origin - step])
            passed_comma, passed_and = passed_comma or role == "comma", passed_and or role != "comma"
            left_phrase = True
        elif role in JOINTS and not (role == "which" and step > 0):
            return None
        elif role not in _TRANSPARENT and not (left_phrase and role == "mention"):
            unknown += 1
    return None
