"""Refuses a corpus that a schema could not read, which would otherwise pass for a healthy one."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from conceptkit.core.errors import Failure, InputError
from conceptkit.core.findings import Finding
from conceptkit.core.reports import Report
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema import Schema
from conceptkit.core.settings import read_yaml
from conceptkit.structuring.language import load_language, supported_languages
from conceptkit.structuring.tokens import words

#: Fewer reports than this may honestly mention nothing.
MIN_REPORTS = 20
#: The share of reports that must mention some concept.
MIN_COVERAGE = 0.02
#: The share of reports that may look like another language.
MAX_FOREIGN = 0.05
_SAMPLE = 500
_OPENING = 200
# A fifth to a half of a report's words are common ones of its language.
_FAMILIAR_SHARE = 0.08
_WORDS_OF_PROSE = 12


@cache
def _common_words(code: str) -> frozenset[str]:
    return frozenset(word for phrase in load_language(code).common_words for word in words(phrase))


def _common_share(tokens: Sequence[str], code: str) -> float:
    common = _common_words(code)
    return sum(token in common for token in tokens) / max(len(tokens), 1)


def guess_language(text: str, expected: str) -> str:
    """`expected` if the text has its common words, else the supported language that fits, else ""."""
    tokens = words(text[:2_000])
    own = _common_share(tokens, expected)
    if own >= _FAMILIAR_SHARE:
        return expected
    share, code = max((_common_share(tokens, code), code) for code in supported_languages())
    return code if share >= max(1.5 * _FAMILIAR_SHARE, 3 * own) else ""


def foreign_reports(reports: Sequence[Report], language: str) -> list[Failure]:
    """The reports whose denials the rules of `language` would take for findings."""
    denials = {word for entry in read_yaml(TEMPLATES / "foreign_denials.yaml") for word in words(entry)}
    failures = []
    for report in reports:
        opening = report.text[:_OPENING]
        tokens = words(opening)
        if _common_share(tokens, language) >= _FAMILIAR_SHARE:
            continue
        code = guess_language(report.text, language)
        if code not in ("", language) and _common_share(words(report.text), language) == 0:
            failures.append(
                Failure(report.id, "", f"the report looks {load_language(code).name}; use --language {code}")
            )
        elif code != language and not denials.isdisjoint(tokens):
            failures.append(
                Failure(report.id, "", "the report is in a language the rules do not know; use --llm")
            )
    return failures


def refuse_empty_reading(
    reports: Sequence[Report], findings: Sequence[Finding], schema: Schema, *, by_rules: bool = True
) -> None:
    """Raise `InputError` with the likely cause if reports are in another language or yield very little.

    The language matters only to a reading `by_rules`: a language model reads any.
    """
    language = schema.language
    written = [report for report in reports if report.text]
    if not written:
        return
    columns = ", ".join(map(repr, written[0].texts))
    texts = [report.text for report in written[:: len(written) // _SAMPLE + 1]]
    is_familiar = (
        not by_rules or language not in supported_languages() or _check_language(texts, language, columns)
    )
    # A section copied into a text field does not show that the terms fit.
    telling = {leaf.name for leaf in schema.leaves if leaf.kind != "text"}
    covered = len({finding.id for finding in findings if finding.concept in telling or not telling})
    if len(written) < MIN_REPORTS or covered >= min(MIN_COVERAGE * len(written), MIN_REPORTS):
        return
    if is_familiar:
        cause = (
            f"Add the reports' own words to its `terms`, or check that column {columns} holds the findings."
        )
    else:
        cause = f"Column {columns} does not look like reports. Name the right one with --text-column."
    raise InputError(
        f"Schema {schema.name!r} found something in {covered} of {len(written):,} reports. {cause}"
    )


def _check_language(texts: Sequence[str], language: str, columns: str) -> bool:
    """Whether most texts look like `language`. Read with the wrong cues, every denial would be a finding."""
    name = load_language(language).name
    guesses = [guess_language(text, language) for text in texts]
    foreign = Counter(guess for guess in guesses if guess not in ("", language))
    others = f"For a language other than {', '.join(supported_languages())}, use --llm and --language."
    if foreign.total() > MAX_FOREIGN * len(texts) and foreign.total() >= min(3, len(texts) / 2):
        code, _ = foreign.most_common(1)[0]
        split = "Read those apart from the rest" if language in guesses else "Select it"
        raise InputError(
            f"{foreign.total() / len(texts):.0%} of the reports in column {columns} look "
            f"{load_language(code).name}, but were read as {name}, which misses their negations. "
            f"{split} with --language {code}. {others}"
        )
    prose = [
        guess for text, guess in zip(texts, guesses, strict=True) if len(words(text[:500])) >= _WORDS_OF_PROSE
    ]
    if len(prose) >= MIN_REPORTS and prose.count(language) < len(prose) / 4:
        raise InputError(f"Column {columns} does not look like {name} reports. Check --text-column. {others}")
    return guesses.count(language) >= len(texts) / 4
