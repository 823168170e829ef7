"""Refuses a corpus that a schema could not read, which would otherwise pass for a healthy one."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from conceptkit.core.errors import InputError
from conceptkit.core.findings import Finding
from conceptkit.core.reports import Report
from conceptkit.core.schema import Schema
from conceptkit.structuring.language import load_language, supported_languages
from conceptkit.structuring.tokens import words

_SAMPLE = 500
#: Fewer reports than this may honestly mention nothing.
MIN_REPORTS = 20
#: The share of reports that must mention some concept.
MIN_COVERAGE = 0.02
_MIN_COMMON_WORDS = 3


@cache
def _common_words(code: str) -> frozenset[str]:
    return frozenset(word for phrase in load_language(code).common_words for word in words(phrase))


def guess_language(texts: Sequence[str], expected: str = "") -> str:
    """The supported language with the most common words in the texts, or "" if that is too close to tell."""
    counts = Counter(word for text in texts for word in words(text[:2_000]))
    own = _common_words(expected) if expected in supported_languages() else frozenset()
    # Loading the other languages takes longer than reading a small corpus.
    if own and sum(counts[word] for word in own) > 0.15 * counts.total():
        return expected
    scores = Counter(
        {code: sum(counts[word] for word in _common_words(code)) for code in supported_languages()}
    )
    (best, most), (_, second) = scores.most_common(2)
    return best if most >= max(_MIN_COMMON_WORDS, 2 * second, 0.05 * counts.total()) else ""


def refuse_empty_reading(
    reports: Sequence[Report], findings: Sequence[Finding], schema: Schema, language: str | None = None
) -> None:
    """Raise `InputError` with the likely cause if the reports are in another language or yield next to nothing."""
    language = language or schema.language
    written = [report for report in reports if report.text]
    texts = [report.text for report in written[:: len(written) // _SAMPLE + 1]]
    guess = guess_language(texts, language)
    if guess not in ("", language) and language in supported_languages():
        raise InputError(
            f"The reports look {load_language(guess).name}, but were read as {load_language(language).name}, "
            f"which would miss their negations. Select it with --language {guess}, and see that schema "
            f"{schema.name!r} has terms in that language."
        )
    # A section copied into a text field does not show that the terms fit.
    telling = {leaf.name for leaf in schema.leaves if leaf.kind != "text"} or {
        leaf.name for leaf in schema.leaves
    }
    covered = len({finding.id for finding in findings if finding.concept in telling})
    if len(written) < MIN_REPORTS or covered >= min(MIN_COVERAGE * len(written), MIN_REPORTS):
        return
    columns = ", ".join(map(repr, written[0].texts))
    if guess:
        cause = (
            f"Add the words that the reports use to the schema's `terms`, or check that {columns} holds them."
        )
    else:
        cause = f"Column {columns} does not look like reports in {language!r}. Check --text-column and --language."
    raise InputError(
        f"Schema {schema.name!r} found something in {covered} of {len(written):,} reports. {cause}"
    )
