"""Finds the reports that say nothing about their image, so that they do not pass for normal ones."""

from collections.abc import Sequence

from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.text.scope import QUALIFIERS, Scope
from conceptkit.structuring.text.sentences import Sentence
from conceptkit.structuring.text.tokens import TOKEN

ONLY_CONTEXT = "reports with only a history, a technique or advice"
STUB = 'reports that describe nothing, such as "See prior report."'
#: A longer text is taken for a description, even in words that the vocabulary does not know.
_MAX_STUB_TOKENS = 20


def why_unreadable(sentences: Sequence[Sentence], rules: RuleReader) -> str | None:
    """For a report in which no concept was found: the reason to leave it out, or None if it is normal.

    >>> from conceptkit.core.reports import Report
    >>> from conceptkit.core.schema.concepts import Schema
    >>> rules = RuleReader(Schema.load("chest_xray"))
    >>> [why_unreadable(rules.splitter.sentences(Report("1", {"report": text})), rules) is None
    ...  for text in ("No acute disease.", "Report pending.")]
    [True, False]
    """
    read = [sentence for sentence in sentences if sentence.describes_image]
    if sentences and not read:
        return ONLY_CONTEXT
    scopes = [Scope(TOKEN.findall(sentence.plain), rules.profile.language) for sentence in read]
    is_stub = not scopes or any("stub" in scope.markers for scope in scopes)
    if any(_gives_verdict(scope, rules, is_stub) for scope in scopes):
        return None
    if is_stub:
        return STUB
    # Outside radiology, the vocabulary cannot tell a description from a remark.
    is_radiology = any(rules.profile.entries)
    is_short = sum(len(scope.tokens) for scope in scopes) <= _MAX_STUB_TOKENS
    states_something = any(map(rules.names_concept, read)) or any(
        role.startswith(("negation", "hedge")) or role in ("seen", "degree")
        for scope in scopes
        for role in scope.roles
    )
    return STUB if is_radiology and is_short and not states_something else None


def _gives_verdict(scope: Scope, rules: RuleReader, is_stub: bool) -> bool:
    """Whether a sentence calls something normal or abnormal, or names a finding in its own right."""
    if "verdict" in scope.markers or not QUALIFIERS.isdisjoint(scope.roles):
        return True
    return any(
        entry.kind not in ("anatomy", "property") and entry.broader not in (("change",), ("side",))
        for start, end, entries in rules.profile.vocabulary.find(scope.tokens, rules.language)
        for entry in entries
        if scope.status(start, end) or not is_stub
    )
