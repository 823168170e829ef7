"""Cuts a sentence into words, and says of each whether it is a vocabulary term, a cue or unknown."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from conceptkit.structuring.text.language import Language
from conceptkit.structuring.text.lexicon import Lexicon
from conceptkit.structuring.text.scope import JOINTS, Scope
from conceptkit.structuring.text.tokens import TOKEN, is_unspaced
from conceptkit.structuring.vocabulary import Vocabulary, VocabularyEntry

#: What a further lexicon says of a phrase, such as ("value", "side", "left").
Tag = tuple[str, str, str]
_CUES = ("negation", "hedge", "hypothetical", "history")


class TaggedWord(NamedTuple):
    """A word or a fixed phrase. `start` and `end` count tokens."""

    text: str
    start: int
    end: int
    #: Its role as a cue, "number", or "".
    role: str = ""
    entries: tuple[VocabularyEntry, ...] = ()
    tags: tuple[Tag, ...] = ()

    @property
    def is_unknown(self) -> bool:
        return not (self.role or self.entries or self.tags)


class TaggedSentence:
    """The longest known phrase wins at each place. Chinese that nothing knows is cut by jieba.

    >>> from conceptkit.structuring.text.language import load_language
    >>> from conceptkit.structuring.vocabulary import load_vocabulary
    >>> sentence = TaggedSentence("No pleural effusion whatever", load_language("en"), load_vocabulary())
    >>> [(word.text, word.role, bool(word.entries)) for word in sentence.words]
    [('No', 'negation_before', False), ('pleural effusion', '', True), ('whatever', '', False)]
    """

    def __init__(
        self, text: str, language: Language, vocabulary: Vocabulary, lexicon: Lexicon[Tag] | None = None
    ) -> None:
        self.text = text
        matches = list(TOKEN.finditer(text))
        #: The characters of each token.
        self.places = [match.span() for match in matches]
        tokens = [match[0] for match in matches]
        self._terms = {
            start: (end, tuple(found)) for start, end, found in vocabulary.find(tokens, language.code)
        }
        # A cue inside a term is part of the term, as in "non mass enhancement".
        whole = [(start, end) for start, (end, _) in self._terms.items() if end - start > 1]
        self.scope = Scope(tokens, language, whole)
        self._roles = [role if role != "mention" else "" for role in self.scope.roles]
        self._tags = {
            start: (end, tuple(found))
            for start, end, found in (lexicon.find(tokens) if lexicon else ())
            if self._may_be_tagged(start, end)
        }
        self.words = list(self._longest_matches())
        if is_unspaced(text):
            self.words = self._segmented(self.words)

    def gap(self, first: TaggedWord, second: TaggedWord) -> str:
        """The characters between two words."""
        return self.text[self.places[first.end - 1][1] : self.places[second.start][0]]

    def joined(self, first: TaggedWord, last: TaggedWord) -> TaggedWord:
        """One unknown word that reaches from `first` to `last`."""
        return TaggedWord(self._text(first.start, last.end), first.start, last.end)

    def _text(self, start: int, end: int) -> str:
        return self.text[self.places[start][0] : self.places[end - 1][1]]

    def _may_be_tagged(self, start: int, end: int) -> bool:
        """Joints and cues stay what they are, unless they lie inside a longer phrase such as "ill defined"."""
        roles = self._roles[start:end]
        return "" in roles or not any(role in JOINTS or role.startswith(_CUES) for role in roles)

    def _longest_matches(self) -> Iterator[TaggedWord]:
        roles, start = self._roles, 0
        while start < len(roles):
            term_end, entries = self._terms.get(start, (0, ()))
            tag_end, tags = self._tags.get(start, (0, ()))
            if any(
                inner in self._terms and self._terms[inner][0] > tag_end
                for inner in range(start + 1, tag_end)
            ):
                tag_end = 0
            cue_end = start + 1
            is_phrase = roles[start] in ("normal", "pseudo") or roles[start].startswith(_CUES)
            while is_phrase and roles[cue_end : cue_end + 1] == [roles[start]]:
                cue_end += 1
            end = max(term_end, tag_end, cue_end)
            role = roles[start] if len(set(roles[start:end])) == 1 else ""
            yield TaggedWord(
                self._text(start, end), start, end, role, entries * (term_end == end), tags * (tag_end == end)
            )
            start = end

    def _segmented(self, words: list[TaggedWord]) -> list[TaggedWord]:
        """Join the characters of each dictionary word that holds an unknown one: 内 is no cue in 内膜."""
        import rjieba  # Its dictionary takes a moment to load.

        ends = accumulate(map(len, rjieba.cut(self.text, False)))
        cuts = set(ends)
        runs: list[list[TaggedWord]] = []
        for word in words:
            is_character = len(word.text) == 1 and is_unspaced(word.text)
            follows_character = bool(runs) and len(runs[-1][-1].text) == 1 and is_unspaced(runs[-1][-1].text)
            if is_character and follows_character and self.places[word.start][0] not in cuts:
                runs[-1].append(word)
            else:
                runs.append([word])
        return [
            word
            for run in runs
            for word in ([self.joined(run[0], run[-1])] if any(one.is_unknown for one in run) else run)
        ]
