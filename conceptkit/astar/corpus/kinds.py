"""The kinds of examination in an archive, told by the organs that each report speaks of and by its modality."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize

from conceptkit.astar.corpus.lines import cue_language
from conceptkit.astar.rules.groups import named_by
from conceptkit.astar.rules.wording import joined, load_layout, load_wording
from conceptkit.core.files import digest
from conceptkit.core.reports import Report
from conceptkit.structuring.text.lexicon import Lexicon
from conceptkit.structuring.text.sentences import Splitter
from conceptkit.structuring.text.tokens import TOKEN, fold
from conceptkit.structuring.vocabulary import load_vocabulary

#: Reports are compared in pairs on a sample of this many. The others join the nearest kind.
_SAMPLE = 2_000
#: The cosine from which a report belongs to a kind.
_ALIKE = 0.45
#: A group is a part of a larger kind if that kind's reports name this share of its organs as often.
_CONTAINED = 0.55
#: An archive is of one kind if this share of it is, and nothing else has enough reports.
_MOSTLY = 0.8
#: A kind is named after an organ that has this share of its mentions of organs.
_LEADING = 0.6
#: Reports name their modality at the start; later it is advice or a comparison.
_OPENING = 120


def find_kinds(reports: Sequence[Report], language: str, least: int) -> dict[str, str]:
    """By id, the name of each report's kind, or "" if it belongs to none with `least` distinct reports.

    Where nothing tells the reports apart, all get the same name.

    >>> texts = [f"{n} mm thyroid nodule." for n in range(5)] + [f"Grade {n} meniscal tear." for n in range(5)]
    >>> sorted(set(find_kinds([Report(text, {"report": text}) for text in texts], "en", 5).values()))
    ['knee', 'thyroid']
    """
    language = cue_language(language)
    distinct = {report.text: report for report in reports if report.text}
    texts = sorted(distinct, key=digest)
    counter, vectorizer = _OrganCounter(language), DictVectorizer(sparse=False, dtype=np.float32)
    counts = [counter.count(distinct[text]) for text in texts]
    if sum(map(bool, counts)) < max(2, least):
        return dict.fromkeys((report.id for report in reports), "")
    profiles = vectorizer.fit_transform(counts)
    labels = _clustered(profiles)
    # Clusters that come by the same name, such as two of the head, are one kind.
    named: dict[str, list[str]] = defaultdict(list)
    for label in np.unique(labels[labels >= 0]):
        own = np.flatnonzero(labels == label)
        named[_name(vectorizer.feature_names_, profiles[own], language)] += [texts[at] for at in own]
    names: dict[str, str] = {}
    for name, same in named.items():
        names |= _by_modality(same, name, least) if len(same) >= least else {}
    sizes = Counter(names.values())
    if len(sizes) == 1 and sizes.total() >= _MOSTLY * sum(map(bool, counts)):
        return dict.fromkeys((report.id for report in reports), next(iter(sizes)))
    return {report.id: names.get(report.text, "") for report in reports}


class _OrganCounter:
    def __init__(self, language: str) -> None:
        self._language, self._splitter = language, Splitter(language)
        self._in_sentence = cache(self._organs)

    def count(self, report: Report) -> Counter[str]:
        sentences = (one.text for one in self._splitter.sentences(report) if one.describes_image)
        counts = Counter(organ for text in sentences for organ in self._in_sentence(text))
        # A region counts once, or an echocardiogram would pass for a chest radiograph.
        return Counter(
            {name: 1 if name in load_layout().regions else count for name, count in counts.items()}
        )

    def _organs(self, text: str) -> frozenset[str]:
        """The region, organ and part of each thing that is named. Bones and vessels lie in every region."""
        vocabulary, layout = load_vocabulary(), load_layout()
        found: set[str] = set()
        for _, _, entries in vocabulary.find(TOKEN.findall(text), self._language):
            if (entry := named_by(entries, "")) and entry.name not in layout.anywhere:
                names = [part.name for part in vocabulary.location(entry)]
                found.update(() if set(names) & set(layout.everywhere) else names)
        return frozenset(found)


def _clustered(profiles: NDArray[np.float32]) -> NDArray[np.intp]:
    """The cluster of each row, or -1."""
    vectors, named = normalize(np.sqrt(profiles)), profiles > 0
    sample = np.flatnonzero(named.any(axis=1))[:_SAMPLE]
    linkage = AgglomerativeClustering(None, metric="cosine", linkage="average", distance_threshold=1 - _ALIKE)
    found = linkage.fit_predict(vectors[sample])
    kinds: list[NDArray[np.intp]] = []
    for label, _ in Counter(found.tolist()).most_common():
        own = sample[found == label]
        shares = named[own].mean(axis=0)
        # Chest reports that speak only of the spine are no kind of their own.
        held = [np.minimum(shares, named[kind].mean(axis=0) * 3).sum() / shares.sum() for kind in kinds]
        if held and max(held) >= _CONTAINED and len(own) * 3 < len(kinds[np.argmax(held)]):
            continue
        kinds.append(own)
    cosines = vectors @ normalize([vectors[kind].mean(axis=0) for kind in kinds]).T
    return np.where(cosines.max(axis=1) > _ALIKE / 2, cosines.argmax(axis=1), -1)


def _name(organs: list[str], profiles: NDArray[np.float32], language: str) -> str:
    """Its organ if one stands out, or else its region."""
    regions, vocabulary = set(load_layout().regions), load_vocabulary()
    mean = (profiles / profiles.sum(axis=1, keepdims=True)).mean(axis=0)
    shares = Counter({name: float(share) for name, share in zip(organs, mean, strict=True) if share})
    above = {name: {part.name for part in vocabulary.broader(vocabulary[name])} for name in shares}
    own = [
        (name, share)
        for name, share in shares.most_common()
        if name not in regions and above[name] <= regions
    ]
    leading = [name for name, share in own[:1] if share > _LEADING * sum(share for _, share in own)]
    outermost = [name for name, _ in shares.most_common() if not above[name]]
    name = next(iter(leading + outermost))
    return load_wording(language).label(name)


def _by_modality(texts: list[str], name: str, least: int) -> dict[str, str]:
    """CT and MR of one region are two kinds, if nearly all reports say which they are and both have enough."""
    modalities = {text: _modality(text) for text in texts}
    sizes = Counter(filter(None, modalities.values()))
    large = {modality for modality, size in sizes.items() if size >= least}
    if len(large) < 2 or sizes.total() < _MOSTLY * len(texts):
        return dict.fromkeys(texts, name)
    return {text: joined([name, modality]) for text, modality in modalities.items() if modality in large}


def _modality(text: str) -> str:
    return next((found[0] for _, _, found in _modality_words().find(TOKEN.findall(text[:_OPENING]))), "")


@cache
def _modality_words() -> Lexicon[str]:
    lexicon: Lexicon[str] = Lexicon(fold)
    for modality, phrases in load_layout().modalities.items():
        for phrase in phrases:
            lexicon.add(phrase, modality)
    return lexicon
