"""Which words of a sentence belong to one finding: its clause, and the adjective that judges it."""

from conceptkit.structuring.scope import JOINTS, LISTING, QUALIFIERS, SILENT, Scope

_OWN_STATEMENT = {"mention", "normal", "negation_before", "negation_after", "hypothetical_before"}
_INTERPRETS = {"hedge_before", "hedge_around", "pseudo"}
_TRANSPARENT = SILENT | {"negation_before", "negation_of_word", "hedge_before", "earlier"}
#: How many unknown words may stand between a part of the body and its adjective.
_REACH = {"abnormal": 1, "borderline": 1, "normal": 5}


def clause(scope: Scope, start: int, end: int) -> tuple[int, int]:
    """The token range that describes a mention: with its cue, side and size, without other statements."""
    first, last = scope.phrase_of[start], scope.phrase_of[end - 1]
    while first and (first in scope.tied or _leads_into(scope, first)):
        first -= 1
    while last + 1 < len(scope.phrases) and (last + 1 in scope.tied or _adds_detail(scope, last + 1)):
        last += 1
    return min(start, scope.phrases[first][0]), max(end, scope.phrases[last][1])


def _leads_into(scope: Scope, phrase: int) -> bool:
    """As "small left and" does into "large right effusions", or "an opacity," into "likely pneumonia"."""
    joint, earlier = scope.joints[phrase], scope.roles_in(phrase - 1)
    if joint == "stop" or "normal" in earlier or scope.status(*scope.phrases[phrase - 1]) in ("absent", None):
        return False
    if joint in LISTING and SILENT.issuperset(earlier):
        return True
    if scope.status(*scope.phrases[phrase]) == "absent":
        return False
    return (
        joint in ("which", "or")
        or (not _INTERPRETS.isdisjoint(scope.roles_in(phrase)[:1])
        and "mention" not in earlier)
    )


def _adds_detail(scope: Scope, phrase: int) -> bool:
    joint, roles = scope.joints[phrase], scope.roles_in(phrase)
    if joint == "stop" or not roles or not _OWN_STATEMENT.isdisjoint(roles):
        return False
    if joint in ("with", "which") or "" not in roles:
        return True
    if scope.status(*scope.phrases[phrase - 1]) == "absent" or scope.has_predicate(phrase):
        return False
    if roles[0] in ("degree", "abnormal", "article") or (joint == "and" and roles[0] == "number"):
        return joint == "or"
    return True


def qualifier(scope: Scope, start: int, end: int, adjacent: bool = False) -> int | None:
    """The token that calls a mention normal, abnormal or borderline; with `adjacent`, past no other word."""
    found = [
        token
        for token in (_search(scope, end, 1, adjacent), _search(scope, start - 1, -1, adjacent))
        if token is not None
    ]
    own = scope.phrase_of[start]
    return min(
        found, key=lambda token: (scope.phrase_of[token] != own, scope.roles[token] == "normal"), default=None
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
