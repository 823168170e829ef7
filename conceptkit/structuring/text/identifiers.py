"""Keeps whatever may point to a person out of templates and out of the retrieval bank.

Dates, numbers and titles are told by their form. A bare name has none, so the burden is turned around:
`WordScreen` passes only words that the corpus or the vocabulary shows to be clinical.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from conceptkit.structuring.text.language import load_language, supported_languages
from conceptkit.structuring.text.lexicon import Lexicon
from conceptkit.structuring.text.scope import QUALIFIERS, SIDES
from conceptkit.structuring.text.tagging import Tag, TaggedSentence, TaggedWord
from conceptkit.structuring.text.tokens import TOKEN, is_unspaced
from conceptkit.structuring.vocabulary import Vocabulary, load_vocabulary

_IDENTIFYING = re.compile(
    r"""\d{4}(?!\s?(?:ml|cc|mm|g|mg|hu)\b) | \d{5}              # a year, or a record's number
    | \d([./-])\s?\d\d?\1\s?\d\d | (?:\d\d?\.\d\d\.|\d\.\d\.(?=.))(?!\d)  # a date
    | (?<![\w/-])\d\d?/\d\d?(?![\w/]|\s?[mc]m)                   # a month with a day or year
    | \d[:h]\d\d | \d\s?[ap]\.?m\b | \d\s?[年月日号]              # a time; a Chinese date
    | \d{3}[\s.-]\d{3} | (?:\d\d[\s.]){3}\d\d | [a-wyz]-?\d{3}   # a telephone number or a code
    | x{3} | _{3} | \*{2} | [\[<{][^\]>}\d]{2,40}[\]>}]          # what anonymisation leaves
    | @ | https?: | www\.""",
    re.IGNORECASE | re.VERBOSE,
)
#: Cues that come before a finding or a structure, and never before a name.
_BEFORE_CLINICAL = SIDES | QUALIFIERS | {"negation_before", "hedge_before", "degree"}
_AFTER_CLINICAL = QUALIFIERS | {"negation_after", "aspect"}
#: What introduces a name: "Signed:", "with", "by", "von".
_BEFORE_NAME = {"colon", "with", "preposition", "of"}
_GRAMMAR = _BEFORE_NAME | {"article", "and", "or", "verb", "negation_before"}
#: In a language without cues, a word that case says nothing of must stand in this many different statements.
_MIN_STATEMENTS = 3


def looks_identifying(text: str, language: str) -> bool:
    """Whether it holds a date, a long number, a title or a placeholder. It cannot tell a bare name."""
    if _IDENTIFYING.search(text) or re.search(load_language(language).identifying_pattern, text):
        return True
    return bool(_identifying_words(language).find(TOKEN.findall(text)))


@cache
def _identifying_words(language: str) -> Lexicon[bool]:
    cues = load_language(language)
    lexicon: Lexicon[bool] = Lexicon(cues.spell)
    for phrase in cues.identifying:
        lexicon.add(phrase, True)
    return lexicon


class WordScreen:
    """Tells the words of a text that nothing shows to be clinical, such as a colleague's surname.

    A word is clinical if one of the corpus's `sentences` uses it so: as a term of the vocabulary, in lower
    case inside a clinical statement, or next to a cue, as in "no X" and "X is normal". Where case says
    nothing (capitals, German nouns, Chinese) the other two decide. A capital in the middle of a sentence
    makes another word, so "stone" proves nothing about "Stone". `lexicon` holds further known words.

    >>> screen = WordScreen(["Small stone.", "No blorp.", "Signed: Stone", "Reviewed with Okafor."], "en")
    >>> screen.unproven("Blorp and stone, reviewed with Stone and Okafor")
    ['Stone', 'Okafor']
    """

    def __init__(
        self,
        sentences: Iterable[str],
        language: str,
        vocabulary: Vocabulary | None = None,
        lexicon: Lexicon[Tag] | None = None,
    ) -> None:
        self._has_cues = language in supported_languages()
        self._language = load_language(language if self._has_cues else "en")
        self._vocabulary = load_vocabulary() if vocabulary is None else vocabulary
        self._lexicon = lexicon
        self._proven: set[str] = set()
        statements: dict[str, int] = {}
        for text in set(sentences):
            is_statement = not self._has_cues and _is_statement(text)
            for key, _, verdict in self._verdicts(text):
                statements[key] = statements.get(key, 0) + (is_statement and key == key.lower())
                if verdict or statements[key] >= _MIN_STATEMENTS:
                    self._proven.add(key)
        self._seen = {key.lower() for key in statements}

    def unproven(self, text: str) -> list[str]:
        """The words of a report's `text` that must not be passed on."""
        return [
            word.text
            for key, word, verdict in self._verdicts(text)
            if verdict is False or (verdict is None and key not in self._proven)
        ]

    def allows(self, text: str) -> bool:
        """Whether a report's `text` may be passed on: it holds no identifier and no unproven word."""
        return not (looks_identifying(text, self._language.code) or self.unproven(text))

    def allows_name(self, name: str) -> bool:
        """The same for a name that a model made up. A word that no report holds cannot betray one."""
        keys = [key.lower() for key, word, _ in self._verdicts(name) if word.is_unknown]
        is_proven = [
            key in self._proven or key.capitalize() in self._proven for key in keys if key in self._seen
        ]
        return all(is_proven) and not looks_identifying(name, self._language.code)

    def _verdicts(self, text: str) -> Iterator[tuple[str, TaggedWord, bool | None]]:
        """Each word's key, and whether this use is clinical (True), a name's (False) or says nothing (None)."""
        sentence = TaggedSentence(text, self._language, self._vocabulary, self._lexicon)
        words = sentence.words
        is_clinical = not self._has_cues or any(map(_is_clinical, words))
        is_mixed = any(word.text.islower() for word in words) and not text.islower()
        first = next((word for word in words if word.text[0].isalpha()), None)
        for at, word in enumerate(words):
            is_letter = len(word.text) == 1 and word.text.isascii()
            if is_letter or word.role in _GRAMMAR or not word.text[0].isalpha():
                continue
            key = self._language.heading(word.text)
            is_marked = word is not first and word.text.istitle() and not self._language.capital_nouns
            if not word.is_unknown:
                is_as_listed = any(word.text in entry.wordings(self._language.code) for entry in word.entries)
                is_acronym = word.text.isupper() and is_as_listed
                yield key, word, is_acronym or not _is_name_like(words, at, is_marked and is_mixed)
            elif is_marked:  # Only an eponym: "no Kerley lines".
                is_eponym = _follows_cue(sentence, at) and any(one.entries for one in words[at + 1 : at + 2])
                yield key.capitalize(), word, is_eponym or None
            else:
                is_plain = is_mixed and is_clinical and word.text.islower() and words[at - 1].role != "colon"
                yield key, word, is_plain or _follows_cue(sentence, at) or _precedes_cue(sentence, at) or None


def _is_clinical(word: TaggedWord) -> bool:
    return bool(word.entries) or word.role in _BEFORE_CLINICAL or word.role in _AFTER_CLINICAL


def _is_statement(text: str) -> bool:
    return len(TOKEN.findall(text)) >= 3 and not re.search("[:：]", text) and not _IDENTIFYING.search(text)


def _is_name_like(words: list[TaggedWord], at: int, is_marked: bool) -> bool:
    """Whether a known word stands as a name does, as in "Signed: Stone" or "effusion, shown to Small"."""
    word, before = words[at], words[at - 1]
    if not at or word.end - word.start > 1 or word.text.islower() or before.role in _BEFORE_CLINICAL:
        return False
    start = max((index + 1 for index in range(at) if words[index].text in ",;，；"), default=0)
    clause = words[start:at]
    if is_marked:
        return not (before.role == "colon" and any(map(_is_clinical, clause)))
    return (
        before.role in _BEFORE_NAME
        and any(one.is_unknown for one in clause)
        and not any(map(_is_clinical, clause))
    )


def _follows_cue(sentence: TaggedSentence, at: int) -> bool:
    """As in "no evidence of X", "left renal X", 可见X and 边界X."""
    words, is_chinese = sentence.words, is_unspaced(sentence.words[at].text)
    for index in range(at - 1, -1, -1):
        word = words[index]
        kinds = {entry.kind for entry in word.entries} | {tag[0] for tag in word.tags}
        if is_chinese and sentence.gap(word, words[index + 1]):
            return False
        if word.role in _BEFORE_CLINICAL or (
            is_chinese and (word.role in ("verb", "aspect") or kinds & {"property", "aspect"})
        ):
            return True
        is_piece = is_chinese and not (word.role or word.entries)
        if not (is_piece or word.role in ("filler", "article", "of") or kinds & {"anatomy", "value"}):
            return False
    return False


def _precedes_cue(sentence: TaggedSentence, at: int) -> bool:
    """As in "X is not enlarged", X内未见 and X回声."""
    words, is_chinese = sentence.words, is_unspaced(sentence.words[at].text)
    for index in range(at + 1, len(words)):
        word = words[index]
        kinds = {entry.kind for entry in word.entries} | {tag[0] for tag in word.tags}
        if is_chinese and sentence.gap(words[index - 1], word):
            return False
        if word.role in _AFTER_CLINICAL or (
            is_chinese
            and (word.role in ("negation_before", "verb") or kinds & {"property", "aspect", "value"})
        ):
            return True
        is_piece = is_chinese and not word.entries and word.role in ("", "preposition")
        if not (is_piece or word.role in ("verb", "filler", "degree", "negation_before")):
            return False
    return False
