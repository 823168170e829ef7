"""Findings that are several things: a cyst of the liver and a cyst of the kidney each need a field."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import batched

from conceptkit.astar.corpus.spans import SpanPool
from conceptkit.astar.rules.subjects import Core, Vocabulary
from conceptkit.astar.rules.synonyms import SAME_STRUCTURE, Similarity
from conceptkit.astar.rules.wording import Wording
from conceptkit.structuring.text.tokens import is_unspaced

#: A finding is parted by organ if two organs each have this share of its mentions.
_MIN_SITE_SHARE = 0.2
_WORDS_AT_ONCE = 2048


def sites_of_spans(
    pool: SpanPool,
    vocabulary: Vocabulary,
    organs: Mapping[Core, str],
    wording: Wording,
    similarity: Similarity,
    min_support: int,
) -> dict[int, tuple[Core, str]]:
    """For the spans of findings that are to be parted: the organ, and the span's own word for it."""
    clues = {
        member: [
            *wording.split(vocabulary.read(span.entity).rest),
            *wording.head_first(wording.split(span.structure)),
        ]
        for member, span in enumerate(pool.spans)
        if span.substructure and vocabulary.read(span.entity).core not in organs
    }
    organ_of = _organs_named(
        sorted({word for words in clues.values() for word in words}), organs, wording, similarity
    )
    found: dict[Core, dict[Core | None, dict[int, str]]] = defaultdict(lambda: defaultdict(dict))
    for member, words in clues.items():
        word = next((word for word in words if word in organ_of), "")
        found[vocabulary.read(pool.spans[member].entity).core][organ_of.get(word)][member] = word
    sites: dict[int, tuple[Core, str]] = {}
    for by_organ in found.values():
        supports = {organ: pool.support(members) for organ, members in by_organ.items()}
        floor = max(min_support, _MIN_SITE_SHARE * sum(supports.values()))
        if sum(support >= floor for organ, support in supports.items() if organ) > 1:
            for organ, members in by_organ.items():
                if organ and supports[organ] >= min_support:
                    sites |= {member: (organ, word) for member, word in members.items()}
    return sites


def _organs_named(
    words: Sequence[str], organs: Mapping[Core, str], wording: Wording, similarity: Similarity
) -> dict[str, Core]:
    """By the word's stem or, for an adjective such as "renal", by its embedding."""
    cores = [core for core in organs if len(core) == 1 and not wording.entry(organs[core])[0]]
    nouns = [core for core in cores if not wording.is_adjective(wording.gist(organs[core]))]
    by_stem: dict[str, Core] = {core[0]: core for core in cores}
    named = {word: by_stem[stem] for word in words if (stem := wording.stem(word)) in by_stem}
    for word in filter(is_unspaced, words):  # The wall of an organ is written as one word with it.
        if starts := [word[:end] for end in range(len(word) + 1) if word[:end] in by_stem]:
            named[word] = by_stem[starts[0]]
    names = [organs[core] for core in nouns]
    for adjectives in batched(filter(wording.is_adjective, words), _WORDS_AT_ONCE):
        for word, row in zip(adjectives, similarity(adjectives, names), strict=True):
            if row.max(initial=0) >= SAME_STRUCTURE:
                named[word] = nouns[row.argmax()]
    return named
