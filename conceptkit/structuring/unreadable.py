"""Finds the reports that would wrongly pass for normal or abnormal: stubs, and those in another language."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from conceptkit.core.errors import Failure, InputError
from conceptkit.core.reports import Report
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.settings import read_yaml
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.text.language import load_language, supported_languages
from conceptkit.structuring.text.scope import QUALIFIERS, Scope
from conceptkit.structuring.text.sentences import Sentence
from conceptkit.structuring.text.tokens import TOKEN, is_unspaced, words

#: Fewer reports than this say little about a corpus.
MIN_REPORTS = 20
#: The share of reports that may look like another language.
MAX_FOREIGN = 0.05
_OPENING = 2_000
# A fifth to a half of a report's words are common ones of its language.
_FAMILIAR_SHARE = 0.08
_TELLING_SHARE = 0.12
_WORDS_OF_PROSE = 12
# Reports in other scripts often name their findings in Latin letters, and deny them in their own.
_OWN_SCRIPT_SHARE = 0.85


def guess_language(text: str, expected: str) -> str:
    """`expected` if the text has its common words, else the supported language that fits, else ""."""
    opening = text[:_OPENING]
    # Cutting at spaces is crude, but much quicker, and settles nearly every report.
    if not is_unspaced(opening) and _common_share(opening.lower().split(), expected) >= _TELLING_SHARE:
        return expected
    tokens = words(opening)
    own = _common_share(tokens, expected)
    if own >= _FAMILIAR_SHARE:
        return expected
    share, code = max((_common_share(tokens, code), code) for code in supported_languages())
    return code if share >= max(_TELLING_SHARE, 3 * own) else ""


def foreign_reports(reports: Sequence[Report], language: str) -> list[Failure]:
    """The few reports that the rules of `language` must not read. Raises `InputError` if they are many."""
    guesses = [guess_language(report.text, language) for report in reports]
    _refuse_other_language(reports, guesses, language)
    _refuse_unknown_language(reports, guesses, language)
    return [
        Failure(report.id, "", reason)
        for report, guess in zip(reports, guesses, strict=True)
        if guess != language and (reason := _why_foreign(report, guess, language))
    ]


def text_columns(reports: Sequence[Report]) -> str:
    """As a message names them."""
    return ", ".join(map(repr, reports[0].texts))


def _refuse_other_language(reports: Sequence[Report], guesses: list[str], language: str) -> None:
    foreign = Counter(guess for guess in guesses if guess not in ("", language))
    if foreign.total() > MAX_FOREIGN * len(reports) and foreign.total() >= min(3, len(reports) / 2):
        code, _ = foreign.most_common(1)[0]
        fix = "Read those apart from the rest" if language in guesses else "Select it"
        raise InputError(
            f"{foreign.total() / len(reports):.0%} of the reports in column {text_columns(reports)} look "
            f"{load_language(code).name}. Read as {load_language(language).name}, their denials would "
            f"count as findings. {fix} with --language {code}. {_other_languages()}"
        )


def _refuse_unknown_language(reports: Sequence[Report], guesses: list[str], language: str) -> None:
    # Reports that have the language's common words count as prose, however short they are.
    familiar = guesses.count(language)
    unfamiliar = sum(
        guess != language and len(words(report.text[:500])) >= _WORDS_OF_PROSE
        for report, guess in zip(reports, guesses, strict=True)
    )
    if familiar + unfamiliar >= MIN_REPORTS and unfamiliar > 3 * familiar:
        raise InputError(
            f"Column {text_columns(reports)} does not look like {load_language(language).name} reports. "
            f"Check --text-column. {_other_languages()}"
        )


def _other_languages() -> str:
    return f"For a language other than {', '.join(supported_languages())}, use --llm and --language."


def _why_foreign(report: Report, guess: str, language: str) -> str | None:
    tokens = words(report.text)
    if guess and _common_share(tokens, language) == 0:
        return f"the report looks {load_language(guess).name}; use --language {guess}"
    letters = "".join(filter(str.isalpha, "".join(tokens)))
    if len(re.findall(load_language(language).letter, letters)) < _OWN_SCRIPT_SHARE * len(letters):
        return "the report is in another script than its language's; use --llm"
    if not _foreign_denials().isdisjoint(tokens):
        return "the report is in a language the rules do not know; use --llm"
    return None


def _common_share(tokens: Sequence[str], code: str) -> float:
    return sum(map(_common_words(code).__contains__, tokens)) / max(len(tokens), 1)


@cache
def _common_words(code: str) -> frozenset[str]:
    return frozenset(words(" ".join(load_language(code).common_words)))


@cache
def _foreign_denials() -> frozenset[str]:
    return frozenset(words(" ".join(read_yaml(TEMPLATES / "foreign_denials.yaml"))))


ONLY_CONTEXT = "reports with only a history, a technique or advice"
STUB = 'reports that describe nothing, such as "See prior report"'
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
        entry.kind != "anatomy"
        and not (is_stub and entry.kind == "property")
        and entry.broader not in (("change",), ("side",))
        for start, end, entries in rules.profile.vocabulary.find(scope.tokens, rules.language)
        for entry in entries
        if scope.status(start, end) or not is_stub
    )
