"""Which of a corpus's noun phrases name the same thing, judged by how the corpus uses their words."""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from conceptkit.astar.corpus.spans import PRESENCE, SpanPool
from conceptkit.astar.rules.wording import Wording, joined

#: The stems that identify a thing, head first.
Core = tuple[str, ...]

#: A noun that stands alone less often than this, as "node" does, names nothing without its modifier.
_MIN_BARE_SHARE = 0.12
#: A modifier that comes with its noun this often belongs to the name.
_USUAL_SHARE = 0.62


class Reading(NamedTuple):
    core: Core
    #: The words that name the thing, and the others, which tell its type.
    term: str
    rest: str = ""


class Vocabulary:
    def __init__(self, pool: SpanPool, wording: Wording, min_support: int) -> None:
        self._wording, self._min_support = wording, min_support
        self.read, self.usual_modifier = cache(self._read), cache(self._usual_modifier)
        lines: dict[str, set[int]] = defaultdict(set)
        for span, found in zip(pool.spans, pool.lines, strict=True):
            for phrase in filter(None, (span.structure, span.substructure)):
                lines[phrase].update(found)
        self._spellings = {wording.stem(word): word for phrase in sorted(lines) for word in phrase.split()}
        self._as_head: Counter[str] = Counter()
        self._modifiers: dict[str, Counter[str]] = defaultdict(Counter)
        self._as_modifier: Counter[str] = Counter()
        self._before_vague: Counter[str] = Counter()
        for phrase, own in lines.items():
            support = pool.corpus.support(own)
            stems, is_vague = self._stems(self._words(phrase))
            if is_vague:
                self._before_vague.update(dict.fromkeys(stems, support))
            else:
                self._modifiers[stems[0]]["".join(stems[1:2])] += support
                self._as_head[stems[0]] += support
                self._as_modifier.update(dict.fromkeys(stems[1:], support))
        self._as_structure: Counter[str] = Counter()
        for span, support in zip(pool.spans, pool.supports, strict=True):
            if span.structure and (span.attribute == PRESENCE or not span.substructure):
                self._as_structure[self._stems(self._words(span.structure))[0][0]] += support

    def _words(self, phrase: str) -> list[str]:
        """Head first. Two words that others write as one, like "air space", count as one."""
        words: list[str] = []
        for word in phrase.split():
            is_compound = words and word.isascii() and self._wording.stem(words[-1] + word) in self._spellings
            if is_compound or (words and self._wording.entry(f"{words[-1]} {word}")[0] == "finding"):
                words[-1] += f" {word}"
            elif len(words) > 1 and self._wording.entry(" ".join([*words[-2:], word]))[0] == "finding":
                words[-2:] = [" ".join([*words[-2:], word])]
            else:
                words.append(word)
        return self._wording.head_first(words)

    def _stems(self, words: list[str]) -> tuple[list[str], bool]:
        """The stems after any head that says nothing, and whether that was a word like "disease"."""
        kind = self._wording.entry(words[0])[0]
        is_empty = len(words) > 1 and kind in ("vague", "aspect", "part")
        stems = [self._wording.stem(word.replace(" ", "")) for word in words[is_empty:]]
        return stems, is_empty and kind == "vague"

    def _read(self, phrase: str) -> Reading:
        words = self._words(phrase)
        stems, is_vague = self._stems(words)
        length = len(words) - len(stems) + 1
        if is_vague:
            # In "degenerative disc disease" it is not the anatomy that tells which disease.
            telling = max(stems, key=lambda stem: (not self.is_structure(stem), self._before_vague[stem]))
            core: Core = (telling,)
            length += stems.index(telling)
        else:
            core = tuple(stems[: 1 + self._needs_modifier(stems)])
            length += len(core) - 1 or (stems[1:2] == [self.usual_modifier(stems[0])])
            if self._wording.entry(words[0])[0] == "part" and len(words) > 1:
                words, length = words[1:], length - 1
        order = self._wording.head_first
        return Reading(core, joined(order(words[:length])), joined(order(words[length:])))

    def is_structure(self, stem: str) -> bool:
        return self._as_structure[stem] > 0.3 * self._as_head[stem] and self._as_structure[stem] > 1

    def only_names(self, stem: str) -> bool:
        """Whether a modifier hardly ever belongs to a noun that is more telling than "disease"."""
        return self._as_modifier[stem] < 0.15 * self._before_vague[stem]

    def mostly_modifies(self, word: str) -> bool:
        stem = self._wording.stem(word)
        return self._as_modifier[stem] > self._as_head[stem]

    def stands_alone(self, head: str) -> bool:
        """Whether the bare noun is common, beside its use with modifiers other than the usual one."""
        counts = self._modifiers[head]
        return counts[""] > 2 * (self._as_head[head] - counts[""] - counts[self.usual_modifier(head)])

    def _usual_modifier(self, head: str) -> str:
        counts = self._modifiers[head]
        modifier = max(sorted(counts), key=lambda word: counts[word] * bool(word), default="")
        return modifier if counts[modifier] >= _USUAL_SHARE * self._as_head[head] else ""

    def _needs_modifier(self, stems: list[str]) -> bool:
        """Whether it is a thing of its own, as any effusion is beside the kind that is usually meant."""
        head, modifier = stems[0], "".join(stems[1:2])
        counts, usual = self._modifiers[head], self.usual_modifier(head)
        if not modifier or modifier == usual:
            return False
        is_common = counts[modifier] >= self._min_support
        if usual:
            return is_common
        if counts[""] >= _MIN_BARE_SHARE * self._as_head[head]:
            return False
        noun = self._spellings.get(head, head)
        if self._wording.entry(noun)[0] == "device":
            return is_common and sum(count >= 0.2 * self._as_head[head] for count in counts.values()) > 1
        return not self._wording.is_disease(noun)
