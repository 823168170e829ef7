"""Finds the adjective that calls a part of the body normal or abnormal."""

from conceptkit.structuring.text.scope import JOINTS, LISTING, QUALIFIERS, SILENT, Scope

_TRANSPARENT = SILENT | {"negation_before", "negation_of_word", "hedge_before", "earlier"}
#: How many unknown words may stand between a part of the body and its adjective.
_REACH = {"abnormal": 1, "borderline": 1, "normal": 5}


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
