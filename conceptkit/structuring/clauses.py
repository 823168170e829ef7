"""Which words of a sentence belong to one finding: its clause, and the adjective that judges it."""

from collections.abc import Mapping

from conceptkit.structuring.scope import JOINTS, LISTING, QUALIFIERS, SILENT, Scope

_OWN_STATEMENT = {"normal", "negation_before", "negation_after", "hypothetical_before"}
_INTERPRETS = {"hedge_before", "hedge_around", "pseudo"}
_TRANSPARENT = SILENT | {"negation_before", "negation_of_word", "hedge_before", "earlier"}
#: How many unknown words may stand between a part of the body and its adjective.
_REACH = {"abnormal": 1, "borderline": 1, "normal": 5}


def clause(
    scope: Scope, start: int, end: int, subjects: Mapping[int, set[object]], subject: object
) -> tuple[int, int]:
    """The token range that describes a mention: with its cue, side and size, without other statements.

    `subjects` holds what each phrase speaks of. One that speaks of more than `subject` adds no detail to it.
    """
    first, last = scope.phrase_of[start], scope.phrase_of[end - 1]
    while first and (first in scope.tied or _leads_into(scope, first, first - 1 in subjects)):
        first -= 1
    while last + 1 < len(scope.phrases) and (
        last + 1 in scope.tied
        or (subjects.get(last + 1, set()) <= {subject} and _adds_detail(scope, last + 1))
    ):
        last += 1
    return min(start, scope.phrases[first][0]), max(end, scope.phrases[last][1])


def _leads_into(scope: Scope, phrase: int, follows_finding: bool) -> bool:
    """As "small left and" does into "large right effusions", or "an opacity," into "likely pneumonia"."""
    joint, earlier = scope.joints[phrase], scope.roles_in(phrase - 1)
    if "normal" in earlier or not _is_affirmed(scope, phrase - 1):
        return False
    if _awaits_noun(scope, phrase - 1) or (joint in LISTING and SILENT.issuperset(earlier)):
        return True
    if joint == "stop" or not _is_affirmed(scope, phrase):
        return False
    is_interpretation = not _INTERPRETS.isdisjoint(scope.roles_in(phrase)[:1])
    return joint in ("which", "or") or (joint == "comma" and is_interpretation and not follows_finding)


def _is_affirmed(scope: Scope, phrase: int) -> bool:
    start, end = scope.phrases[phrase]
    return start < end and scope.status(start, end) in ("present", "uncertain")


def _awaits_noun(scope: Scope, phrase: int) -> bool:
    """As the "small" of "small but growing effusion" does."""
    is_followed = phrase + 1 < len(scope.phrases) and scope.joints[phrase + 1] != "comma"
    return is_followed and {"degree", "article"}.issuperset(scope.roles_in(phrase))


def _adds_detail(scope: Scope, phrase: int) -> bool:
    joint, roles = scope.joints[phrase], scope.roles_in(phrase)
    if joint == "stop" or not roles or not _OWN_STATEMENT.isdisjoint(roles) or _awaits_noun(scope, phrase):
        return False
    if joint in ("with", "which") or {"", "mention"}.isdisjoint(roles):
        return True
    if not _is_affirmed(scope, phrase - 1) or scope.has_predicate(phrase):
        return False
    opens_another = roles[0] in ("degree", "abnormal", "article") or (joint == "and" and roles[0] == "number")
    return joint == "or" or "part" in roles or not opens_another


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
