"""Keeps out of a template whatever too few sources say, so that one report's name or date is never shared."""

import re
from collections import defaultdict
from collections.abc import Iterable

from conceptkit.astar.corpus.lines import Corpus, cue_language
from conceptkit.structuring.text.identifiers import looks_identifying
from conceptkit.structuring.text.language import load_language
from conceptkit.structuring.text.lexicon import Lexicon
from conceptkit.structuring.text.tokens import TOKEN, is_unspaced

_PATTERN_MARKS = re.compile(r"[*|+]")


class Attestation:
    """Counts the sources that hold each of `phrases`, or an inflection of it, as the rule reader would."""

    def __init__(self, corpus: Corpus, phrases: Iterable[str], min_support: int) -> None:
        self._code, self._min_support = cue_language(corpus.language), min_support
        language = load_language(self._code)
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
        """Whether it may stand as a term."""
        if " + " in phrase:
            return all(map(self.is_common, phrase.split(" + ")))
        is_plain = not _PATTERN_MARKS.search(phrase) and not looks_identifying(phrase, self._code)
        return is_plain and self._supports.get(phrase, 0) >= self._min_support

    def is_safe(self, name: str) -> bool:
        """Whether it may stand as a name, which a judge may have made up from words that no report uses."""
        if looks_identifying(name, self._code):
            return False
        if is_unspaced(name):
            return not 0 < self._supports.get(name, 0) < self._min_support
        return not any(
            0 < self._supports.get(word, 0) < self._min_support and word not in self._in_lower_case
            for word in TOKEN.findall(name)
        )
