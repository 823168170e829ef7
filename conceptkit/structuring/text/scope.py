"""How far a negation, hedge or supposition reaches in a sentence. Needs a language, but no schema.

A sentence is cut into phrases at commas and conjunctions. A cue governs the rest of its own phrase,
before or after it, and the neighbouring phrases for as long as they read as items of one list.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

from conceptkit.core.schema.findings import Status
from conceptkit.structuring.text.language import FrameEffect, Language, Marker, Role, load_language
from conceptkit.structuring.text.tokens import TOKEN, is_unspaced

LISTING = frozenset({"comma", "and", "or"})
JOINTS = LISTING | {"stop", "with", "which"}
SIDES = frozenset({"left", "right", "both"})
QUALIFIERS = frozenset({"normal", "abnormal", "borderline"})
#: Roles that say nothing new about what a phrase is about.
SILENT = SIDES | {
    "verb",
    "seen",
    "article",
    "of",
    "preposition",
    "filler",
    "aspect",
    "degree",
    "colon",
    "pseudo",
}

_FORWARD = {"negation_before": "negation", "hedge_before": "hedge"} | dict.fromkeys(
    ["hypothetical_before", "history_before", "relative"], "hypothetical"
)
_BACKWARD = {"negation_after": "negation", "hedge_after": "hedge", "hypothetical_after": "hypothetical"}
_CUES = {*_FORWARD, *_BACKWARD, "hedge_around", "negation_of_word", "answer"}
_OPENS_STATEMENT = SIDES | {"article", "degree", "pseudo", "normal", "number", "hedge_before"}
_AFTER_PREDICATE = {"preposition", "pseudo", "seen", "both"}
_STATUS: dict[str, Status | None] = {"negation": "absent", "hedge": "uncertain", "hypothetical": None}


class Cue(NamedTuple):
    """A negation, hedge or supposition, and the token at which it starts."""

    effect: str
    token: int


class Scope:
    """The cues of one sentence. `mentions` are token ranges of known things, whose words are no cues.

    >>> from conceptkit.structuring.text.language import load_language
    >>> scope = Scope("No mass or cyst , but possible edema".split(), load_language("en"))
    >>> scope.status(3, 4), scope.status(7, 8)
    ('absent', 'uncertain')
    """

    def __init__(self, tokens: Sequence[str], language: Language, mentions: Sequence[tuple[int, int]] = ()):
        self.tokens = tokens
        self._language = language
        #: Per token: its cue's role, "mention", "number", or "" for any other word.
        self.roles: list[str] = ["number" if token[0].isdigit() else "" for token in tokens]
        for start, end in mentions:
            self.roles[start:end] = ["mention"] * (end - start)
        #: Cues that are part of a mention's own word, as in "ergussfrei".
        self.fused: dict[int, str] = {}
        self._nouns: set[int] = set()
        self._list_heads: set[int] = set()
        cues = self._mark(language.lexicon.find(tokens), mentions)
        #: The token range of each phrase, without its joint, and the joint before it.
        self.phrases: list[tuple[int, int]] = []
        self.joints: list[str] = []
        self.phrase_of: list[int] = []
        self._cut_phrases([start for start, end, roles in cues if self._opens_phrase(start, end, roles)])
        self._before: list[Cue | None] = [None] * len(tokens)
        self._after: list[Cue | None] = [None] * len(tokens)
        #: Phrases that share a cue with the one before them.
        self.tied: set[int] = set()
        for start, end, roles in cues:
            if len(roles) > 1 or roles == ["answer"]:
                self.roles[start:end] = [self._direction(start, end, roles)] * (end - start)
        for start, end, _ in cues:
            self._spread(start, end)

    @cached_property
    def markers(self) -> dict[Marker, list[tuple[int, int]]]:
        """The token ranges of each marker that the sentence has."""
        return self._language.find_markers(self.tokens)

    @cached_property
    def _frames(self) -> list[tuple[FrameEffect, int, int]]:
        found = self._language.find_frames(self.tokens)
        return [frame for frame in found if "stop" not in self.roles[frame[1] : frame[2]]]

    def status(self, start: int, end: int) -> Status | None:
        """What the sentence says of these tokens; None if it only supposes, asks or recalls them."""
        cue = self.cue(start, end)
        if not cue or cue.effect == "hedge":
            for effect, first, last in self._frames:
                if first <= start and end <= last:
                    return _STATUS[effect]
        return _STATUS[cue.effect] if cue else "present"

    def value_status(self, start: int, end: int) -> Status | None:
        """The same for a value, whose own "not" denies nothing, as in "not parallel"."""
        inner = (token for token in range(start, end - 1) if self.roles[token].startswith("negation"))
        return self.status(start, next(inner, end - 1) + 1)

    def cue(self, start: int, end: int) -> Cue | None:
        """The cue that governs these tokens, if any does."""
        before, after = self._before[start] or self._before[end - 1], self._after[end - 1]
        if self.fused and (fused := _BACKWARD.get(self.fused.get(end - 1, ""))):
            after = Cue(fused, end - 1)
        if before and after:  # "Suspected pneumonia is not seen"; "no pneumonia is suspected".
            return after if before.effect != "negation" and after.effect != "hedge" else before
        return before or after

    def roles_in(self, phrase: int) -> list[str]:
        """The role of each token of a phrase."""
        start, end = self.phrases[phrase]
        return self.roles[start:end]

    def tie(self, token: int, other: int) -> None:
        """Keep the phrases from one token to the other in one span."""
        first, last = sorted((self.phrase_of[token], self.phrase_of[other]))
        self.tied.update(range(first + 1, last + 1))

    def has_predicate(self, phrase: int) -> bool:
        """Whether it is a statement of its own. "Is seen" may end a whole list, so it does not count."""
        roles = self.roles_in(phrase)
        return "colon" in roles or ("verb" in roles and "seen" not in roles[roles.index("verb") :])

    def _mark(
        self, matches: list[tuple[int, int, list[Role]]], mentions: Sequence[tuple[int, int]]
    ) -> list[tuple[int, int, list[Role]]]:
        """Give the longest match at each place its role, and return the cues that have a scope."""
        longest: dict[int, tuple[int, list[Role]]] = {}
        for start, end, found in matches:
            is_denial = (
                found[0] == "normal" and start in longest and longest[start][1][0] == "negation_before"
            )
            if is_denial and self._leads_to_mention(end):  # "未见异常" means normal, unless a noun follows.
                continue
            if start not in longest or end > longest[start][0]:
                longest[start] = (end, found)
        cues, taken, roles = [], 0, self.roles
        for start, (end, found) in longest.items():
            if start < taken:
                continue
            if roles[start] == "mention" and any(first <= start and end <= last for first, last in mentions):
                if (start, end) in mentions:
                    self.fused[start] = found[0]
                continue
            taken = end
            roles[start:end] = [found[0]] * (end - start)
            if found[0] in _CUES:
                cues.append((start, end, found))
                if "list_head" in found:
                    self._list_heads.add(start)
            elif "abnormality" in found:
                self._nouns.add(end - 1)
        return cues

    def _leads_to_mention(self, start: int) -> bool:
        ahead = takewhile(lambda token: is_unspaced(self.tokens[token]), range(start, len(self.tokens))[:3])
        return any(self.roles[token] == "mention" for token in ahead)

    def _opens_phrase(self, start: int, end: int, roles: list[Role]) -> bool:
        """As "without" does, or the "no" of an unpunctuated "small cyst no mass"."""
        if "with" in roles:
            return True
        return "answer" in roles and self.roles[start - 1 : start] == self.roles[end : end + 1] == ["mention"]

    def _cut_phrases(self, openings: list[int]) -> None:
        start, joint = 0, "stop"
        if not openings and JOINTS.isdisjoint(self.roles):
            self.phrases, self.joints, self.phrase_of = [(0, len(self.roles))], [joint], [0] * len(self.roles)
            return
        for index, role in enumerate(self.roles):
            if role in JOINTS or index in openings:
                found = role if role in JOINTS else "with"
                if index > start:
                    self.phrases.append((start, index))
                    self.joints.append(joint)
                    joint = found
                elif joint in ("comma", "and"):  # In ", but" and "and with" the last word decides.
                    joint = found
                start = index + (role in JOINTS)
            self.phrase_of.append(len(self.phrases))
        self.phrases.append((start, len(self.roles)))
        self.joints.append(joint)

    def _direction(self, start: int, end: int, roles: list[Role]) -> str:
        """For cues that work both ways: "likely pneumonia", but "pneumonia is likely"."""
        first, last = self.phrases[self.phrase_of[start]]
        rest = [role for role in self.roles[end:last] if role not in ("filler", "number")]
        is_form = (
            start > first and self.roles[start - 1] == "colon" and "colon" in rest
        )  # "Mass: no Cyst: yes"
        is_listed = end < last and self.roles[last : last + 1] in (["or"], ["and"])  # "No signs or symptoms"
        if "answer" in roles and (is_form or not (rest or is_listed)):
            return "negation_after"
        if (
            "negation_of_word" in roles and start == first and rest[:1] == ["mention"]
        ):  # "Negative Murphy sign"
            return "negation_of_word"
        backward = next((role for role in roles if role in _BACKWARD), None)
        if backward and (is_form or not rest or (rest[0] in _AFTER_PREDICATE and "mention" not in rest)):
            return backward
        return next((role for role in roles if role in _FORWARD), roles[0])

    def _spread(self, start: int, end: int) -> None:
        role = self.roles[start]
        if role == "negation_of_word":
            following = (token for token in range(end, len(self.roles)) if self.roles[token] != "filler")
            if (token := next(following, None)) is not None:
                self._before[token] = Cue("negation", start)
        if role == "hedge_around" and self.roles[end : end + 1] == ["number"]:  # "8 mm versus 5 mm"
            return
        if role in _FORWARD or role == "hedge_around":
            self._spread_forward(Cue(_FORWARD.get(role, "hedge"), start), end)
        if role in _BACKWARD or role == "hedge_around":
            self._spread_backward(Cue(_BACKWARD.get(role, "hedge"), start))

    def _spread_forward(self, cue: Cue, start: int) -> None:
        governing = self._before[cue.token]
        role = self.roles[cue.token]
        # "No opacity to suggest pneumonia" denies both, and "no history of stroke" denies the stroke.
        if governing and (cue.effect == "hedge" or role in ("history_before", "relative")):
            return
        if governing and governing.effect == "hypothetical":
            cue = governing
        last = self.phrase_of[cue.token]
        is_predicate = cue.token > self.phrases[last][0] and self._ends_in_adjective(last)
        while last + 1 < len(self.phrases) and (
            self.joints[last + 1] != "stop"
            if role == "relative"
            else self._continues_list(last + 1, cue, is_predicate)
        ):
            last += 1
            self.tied.add(last)
        end = self.phrases[last][1]
        if cue.effect == "negation" and "colon" in self.roles[start:end]:
            colon = self.roles.index(
                "colon", start
            )  # In "CT without dye: cyst", the denial is part of a label.
            end = colon if "" in self.roles[start:colon] else end
        self._before[start:end] = [cue] * (end - start)

    def _ends_in_adjective(self, phrase: int) -> bool:
        """As "heart enlarged" does, which makes it a statement."""
        start, end = self.phrases[phrase]
        return start < end and self.roles[end - 1] in QUALIFIERS and end - 1 not in self._nouns

    def _continues_list(self, phrase: int, cue: Cue, after_predicate: bool) -> bool:
        joint = self.joints[phrase]
        if joint not in LISTING:
            return joint == "with" and self._is_inside_list(phrase)
        if joint == "or":
            return True
        roles = self.roles_in(phrase)
        earlier = self.roles[cue.token : self.phrases[phrase][0]]
        if (
            after_predicate
            or "seen" in earlier[earlier.index("verb") if "verb" in earlier else len(earlier) :]
        ):
            return False
        if self.has_predicate(phrase) or "negation_before" in roles or not _BACKWARD.keys().isdisjoint(roles):
            return False
        if earlier[-2:] == ["comma", "and"] and "comma" not in earlier[:-2] and "verb" in roles:
            return False  # "No cyst, and a mass is seen"
        closing = next((joint for joint in self.joints[phrase:] if joint != "comma"), "stop")
        if closing == "or" and "hedge_before" not in roles:
            return True
        if cue.token in self._list_heads:
            return "pseudo" not in roles[:1] and "hedge_before" not in roles
        # An article opens a statement only before its subject, and not in "edema at the bases".
        link = next((at for at, role in enumerate(roles) if role in ("of", "preposition")), len(roles))
        telling = {*roles[:link], *(role for role in roles[link:] if role != "article")}
        if not _OPENS_STATEMENT.isdisjoint(telling) or self._ends_in_adjective(phrase):
            # After "removal of the tube and", an article or a side goes on with the list.
            opening = next((role for role in earlier if role != earlier[0]), "")
            is_alike = (
                "article" in earlier if roles[0] == "article" else roles[0] in SIDES and opening == "article"
            )
            return joint == "and" and is_alike and "verb" not in roles
        return closing == "and" or self._language.open_lists

    def _is_inside_list(self, phrase: int) -> bool:
        """As "with exertion" is in "no pain with exertion, cough or fever"."""
        closing = next((joint for joint in self.joints[phrase + 1 :] if joint != "comma"), "")
        rest = self.roles[self.phrases[phrase][0] :]
        is_bare = not (_OPENS_STATEMENT | _CUES | {"verb"}).intersection(rest)
        return closing == "or" and is_bare and "mention" not in self.roles_in(phrase)

    def _spread_backward(self, cue: Cue) -> None:
        first = self.phrase_of[cue.token]
        subject = self.roles[self.phrases[first][0] : cue.token]
        if "part" in subject:
            return
        has_subject = not SILENT.issuperset(subject)
        in_list = False
        while first and self.joints[first] != "stop":
            joint, roles = self.joints[first], self.roles_in(first - 1)
            if has_subject:
                in_list = in_list or joint in ("and", "or")
                is_statement = "verb" in roles or "seen" in roles or "normal" in roles
                if joint not in LISTING or not in_list or is_statement or not _CUES.isdisjoint(roles):
                    break
            has_subject = True
            self.tied.add(first)
            first -= 1
        for index in range(self.phrases[first][0], cue.token):
            self._after[index] = self._after[index] or cue


def side_of(text: str, language: str) -> Literal["left", "right", "both", ""]:
    """Which side of the body a text names, or "" if it names none."""
    sides = SIDES.intersection(Scope(TOKEN.findall(text), load_language(language)).roles)
    if not sides:
        return ""
    return "left" if sides == {"left"} else "right" if sides == {"right"} else "both"
