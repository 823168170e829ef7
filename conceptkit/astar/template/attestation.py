"""Keeps names out of a template: a word needs several sources, and evidence that it is clinical."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from conceptkit.astar.corpus.lines import LineCorpus, cue_language
from conceptkit.astar.corpus.spans import Extracted
from conceptkit.astar.rules.wording import InductionWords, load_wording
from conceptkit.structuring.text.identifiers import WordScreen, looks_identifying
from conceptkit.structuring.text.language import load_language
from conceptkit.structuring.text.lexicon import Lexicon
from conceptkit.structuring.text.tagging import TaggedSentence
from conceptkit.structuring.text.tokens import TOKEN, is_unspaced, words
from conceptkit.structuring.vocabulary import load_vocabulary

_PATTERN_MARKS = re.compile(r"[*|+]")


class WithheldWord(NamedTuple):
    """A word that nothing shows to be clinical: a row of `withheld.csv`."""

    word: str
    support: int
    example: str


def screen_for(corpus: LineCorpus) -> WordScreen:
    """Knows which words these reports use clinically."""
    lexicon = load_wording(corpus.language).lexicon if corpus.language in InductionWords.codes() else None
    return WordScreen((line.text for line in corpus.lines), corpus.language, lexicon=lexicon)


def without_names(
    corpus: LineCorpus, extracted: Sequence[list[Extracted] | None], screen: WordScreen
) -> tuple[list[list[Extracted] | None], list[WithheldWord]]:
    """Each line's spans, less those that hold an unproven word of that line; and those words, commonest first.

    This goes line by line, so that "Signed: Stone" lends no support to a stone.
    """
    lines: dict[str, list[int]] = defaultdict(list)
    kept = []
    for number, (line, found) in enumerate(zip(corpus.lines, extracted, strict=True)):
        for word in dict.fromkeys(screen.unproven(line.text)):
            lines[word].append(number)
            found = found and [
                one
                for one in found
                if _spaced(word)
                not in _spaced(f"{one.span.structure} , {one.span.substructure} , {one.span.value}")
            ]
        kept.append(found)
    withheld = [
        WithheldWord(word, corpus.support(own), corpus.lines[own[0]].text) for word, own in lines.items()
    ]
    return kept, sorted(withheld, key=lambda one: (-one.support, one.word))


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "


class Attestation:
    """Counts the sources that hold each of `phrases`, or an inflection of it, as the rule reader would."""

    def __init__(
        self, corpus: LineCorpus, screen: WordScreen, phrases: Iterable[str], min_support: int
    ) -> None:
        self._screen, self._min_support = screen, min_support
        self._language = language = load_language(cue_language(corpus.language))
        lexicon: Lexicon[str] = Lexicon(language.spell, language.stem)
        for phrase in sorted(set(phrases)):
            for part in [*phrase.split(" + "), *TOKEN.findall(phrase)]:
                lexicon.add(_PATTERN_MARKS.sub(" ", part), part)
        lines: dict[str, set[int]] = defaultdict(set)
        self._in_lower_case: set[str] = set()
        for number, line in enumerate(corpus.lines):
            tokens = TOKEN.findall(line.text)
            for start, _, found in lexicon.find(tokens):
                for phrase in found:
                    lines[phrase].add(number)
                if tokens[start].islower():
                    self._in_lower_case.update(found)
        self._supports = {phrase: corpus.support(found) for phrase, found in lines.items()}

    def is_common(self, phrase: str) -> bool:
        """Whether it may stand as a term. One that is made of the vocabulary's words betrays nobody."""
        if " + " in phrase:
            return all(map(self.is_common, phrase.split(" + ")))
        if _PATTERN_MARKS.search(phrase) or not self.is_safe(phrase):
            return False
        return self._supports.get(phrase, 0) >= self._min_support or self._is_public(phrase)

    def is_safe(self, name: str) -> bool:
        """Whether it may stand as a name, which a language model may have made of words that no report uses."""
        if self._is_public(name):
            return not looks_identifying(name, self._language.code)
        parts = [name] if is_unspaced(name) else set(TOKEN.findall(name)) - self._in_lower_case
        is_rare = any(0 < self._supports.get(part, 0) < self._min_support for part in parts)
        return not is_rare and self._screen.allows_name(name)

    def _is_public(self, phrase: str) -> bool:
        wording = load_wording(self._language.code)
        tagged = TaggedSentence(phrase, self._language, load_vocabulary(), wording.lexicon).words
        return phrase in (*wording.labels, *wording.labels.values()) or not any(
            word.is_unknown for word in tagged
        )
