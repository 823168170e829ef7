"""Which words of a sentence belong to one finding, and so make up its span."""

from collections.abc import Mapping

from conceptkit.structuring.text.scope import LISTING, SILENT, Scope

_OWN_STATEMENT = {
    "normal",
    "negation_before",
    "negation_after",
    "hypothetical_before",
    "history_before",
    "relative",
}
_INTERPRETS = {"hedge_before", "hedge_around", "pseudo"}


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
