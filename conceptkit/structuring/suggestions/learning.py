"""Learns the terms and exclusions with which the rules reproduce known labels.

This is greedy rule learning. Counts rank the phrases of the reports that are read wrongly. The reader then
tries each concept's best phrase, which stays if it corrects more labels than it spoils.
"""

from collections import Counter
from collections.abc import Collection, Iterator

from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.structuring.expansion import expand, organ_of
from conceptkit.structuring.suggestions.changes import Suggestion, WordList, apply
from conceptkit.structuring.suggestions.corpus import Passage, Phrase, SentenceIndex, Stems
from conceptkit.structuring.suggestions.reference import Label, Positives, Reference, labels_of, positives_of
from conceptkit.structuring.vocabulary import FINDABLE, VocabularyEntry, load_vocabulary

_MAX_ROUNDS = 40
#: Of the reports that affirm a phrase, this share must have the concept.
_MIN_PRECISION = 0.7
#: How many labels a phrase must correct. The less speaks for it otherwise, the more.
_EVIDENT, _PLAUSIBLE, _ARBITRARY = 1, 2, 3

type _Candidate = tuple[Suggestion, int]


def learn(
    schema: Schema, corpus: SentenceIndex, reference: Reference, ids: Collection[str]
) -> list[Suggestion]:
    """The changes that bring the rules' labels for the reports `ids` nearest to the reference's."""
    affirming: dict[Stems, set[str]] = {}
    for id in ids:
        for passage in corpus.sentences[id]:
            for phrase in filter(passage.seems_affirmed, passage.phrases):
                affirming.setdefault(phrase.stems, set()).add(id)
    found = positives_of(corpus.read(schema, ids))
    learners = [
        _ConceptLearner(leaf, corpus, reference, reference.ids(leaf).intersection(ids), affirming, found)
        for leaf in schema.leaves
    ]
    learned: list[Suggestion] = []
    for _ in range(_MAX_ROUNDS):
        expanded = {leaf.name: leaf for leaf in expand(schema, schema.language).leaves}
        batch = {each: best for each in learners if (best := each.best(expanded[each.concept.name]))}
        if not (learners := list(batch)):
            break
        found = positives_of(corpus.read(apply(schema, (change for change, _ in batch.values())), ids))
        kept = [change for each, best in batch.items() if (change := each.weigh(*best, found))]
        schema = apply(schema, kept)
        learned += kept
    return learned


class _ConceptLearner:
    def __init__(
        self,
        concept: Concept,
        corpus: SentenceIndex,
        reference: Reference,
        ids: frozenset[str],
        affirming: dict[Stems, set[str]],
        found: Positives,
    ) -> None:
        self.concept, self._corpus, self._ids, self._affirming = concept, corpus, ids, affirming
        self._reference, self._found = reference.positives.get(concept.name, {}), found
        self._truth = labels_of(reference.positives, concept, ids)
        self._organ = organ_of(concept, corpus.language)
        self._tried: set[tuple[str, str, Stems]] = set()

    def weigh(self, change: Suggestion, needed: int, found: Positives) -> Suggestion | None:
        """The change, if what was `found` with it is enough of a gain."""
        before, after = (
            labels_of(each, self.concept, self._ids) ^ self._truth for each in (self._found, found)
        )
        corrected, spoilt = len(before - after), len(after - before)
        # A phrase that mostly changes reports whose label is unknown has not been shown to be right.
        name = self.concept.name
        unchecked = (found.get(name, {}).keys() ^ self._found.get(name, {}).keys()) - self._ids
        if corrected - spoilt < needed or corrected < max(2 * spoilt, len(unchecked) / 2):
            return None
        self._found = found
        return change._replace(reason=f"labels corrected: {corrected}, spoilt: {spoilt}")

    def best(self, expanded: Concept) -> _Candidate | None:
        """The most promising change that was not tried yet, and how many labels it must correct."""
        labels = labels_of(self._found, self.concept, self._ids)
        ranked = [*self._terms(labels, expanded), *self._exclusions(labels, expanded)]
        for _, change, needed in sorted(ranked, key=lambda item: (-item[0], len(item[1].phrase), item[1])):
            key = change.key, change.value, self._corpus.passage(change.phrase).stems
            if key not in self._tried:
                self._tried.add(key)
                if self._corpus.is_clinical(change.phrase):
                    return change, needed
        return None

    def _evidence(self, label: Label) -> tuple[list[Passage], bool]:
        """Where a missed label comes from: the reference's spans (True), or else the whole report."""
        id, value = label
        texts = [each.text for each in self._reference[id] if each.text and value in ("", each.value)]
        return [self._corpus.passage(text) for text in texts] or self._corpus.sentences[id], bool(texts)

    def _terms(self, labels: set[Label], expanded: Concept) -> Iterator[tuple[float, Suggestion, int]]:
        relatives = self._relatives(expanded)
        missed: dict[tuple[Stems, str], set[str]] = {}
        needs: dict[tuple[Stems, str], tuple[int, Phrase]] = {}
        for id, value in sorted(self._truth - labels):
            passages, is_span = self._evidence((id, value))
            for passage in passages:
                for phrase in filter(passage.seems_affirmed, passage.phrases):
                    key, needed = (phrase.stems, value), self._needed(phrase, passage, is_span, relatives)
                    missed.setdefault(key, set()).add(id)
                    if key not in needs or needed < needs[key][0]:
                        needs[key] = needed, phrase
        for (stems, value), ids in missed.items():
            needed, phrase = needs[stems, value]
            if len(ids) < needed:
                continue
            affirming = (self._affirming.get(stems, set()) & self._ids) | ids
            right = sum((id, value) in self._truth for id in affirming)
            spoilt = sum((id, value) not in self._truth and (id, value) not in labels for id in affirming)
            if right >= _MIN_PRECISION * (right + spoilt) and (into := self._list_for(phrase, ids)):
                # Between phrases that correct alike, a finding's name and the commoner phrase carry further.
                gain = (len(ids) - spoilt) * (
                    2 if _finding(phrase) and not value else 1
                ) / needed**0.5 + right / len(self._ids)
                yield gain, Suggestion(self.concept.name, into, phrase.text, value), needed

    def _relatives(self, expanded: Concept) -> set[str]:
        """The names of the concept's entries, of what they are kinds of, and of their organs."""
        named = (each.known for each in self._corpus.wordings(expanded, "terms", "anatomy"))
        return {name for known in named for phrase in known[-1:] for name in _family(phrase.entries[0])}

    def _needed(self, phrase: Phrase, passage: Passage, is_span: bool, relatives: set[str]) -> int:
        if (entry := _finding(phrase)) and not self.concept.values:
            is_alone = is_span and sum(bool(_finding(each)) for each in passage.known) == 1
            return _EVIDENT if is_alone or not relatives.isdisjoint(_family(entry)) else _PLAUSIBLE
        is_all_there_is = [each.stems for each in passage.unknown] == [phrase.stems]
        is_explained = any(map(_finding, passage.known)) or any(
            "abnormal" in roles for roles in passage.roles
        )
        if is_span and is_all_there_is and (self.concept.values or not is_explained):
            return _EVIDENT
        return _PLAUSIBLE if is_span else _ARBITRARY

    def _list_for(self, phrase: Phrase, ids: set[str]) -> WordList | None:
        if self.concept.values:
            return "values"
        words = self._corpus.passage(phrase.text)
        if not any(words.is_content):
            return None
        is_graded = self.concept.kind == "graded"
        if not (_finding(phrase) or words.unknown or any(map(_finding, words.known))):
            kinds = {each.entries[0].kind for each in words.known}
            if kinds == {"anatomy"} and not any(roles & {"abnormal", "part"} for roles in words.roles):
                # A concept that is named after its organ has its `anatomy` from the vocabulary.
                is_organ = load_vocabulary().lookup(self.concept.label, self._corpus.language) == (
                    self._organ,
                )
                return "anatomy" if is_graded and (self.concept.anatomy or not is_organ) else None
            if "anatomy" not in kinds and self._organ:
                return None  # A mere descriptor, such as "enlarged", would count for every other organ too.
        is_hint = all(each.status == "uncertain" for id in ids for each in self._reference[id])
        if is_graded and is_hint and not self._is_hedged(phrase, ids):
            return "weak_terms"
        return "terms"

    def _is_hedged(self, phrase: Phrase, ids: set[str]) -> bool:
        """Whether the reports' own doubt explains why they are uncertain."""
        holding = (
            each for id in ids for each in self._corpus.sentences[id] if {*phrase.stems} <= {*each.stems}
        )
        return all(
            any(role.startswith("hedge") for roles in each.roles for role in roles) for each in holding
        )

    def _exclusions(self, labels: set[Label], expanded: Concept) -> Iterator[tuple[float, Suggestion, int]]:
        if not (wrong := labels - self._truth) or self.concept.has_value:
            return
        terms = {each.stems for each in self._corpus.wordings(expanded, "terms", "weak_terms", "anatomy")}
        own = {each.stems for each in self._corpus.wordings(self.concept, "terms", "weak_terms", "anatomy")}
        gains: Counter[Stems] = Counter()
        phrases: dict[Stems, Phrase] = {}
        usual = set(_places(self._corpus.passage(self.concept.label)))
        for id, value in sorted(labels):
            spans = [self._corpus.passage(each.text) for each in self._found[self.concept.name][id]]
            held = [{phrase.stems: phrase for phrase in span.phrases} for span in spans]
            phrases |= held[0]
            # An exclusion takes a label away only if every finding behind the label holds it.
            gains.update(dict.fromkeys(set(held[0]).intersection(*held), 1 if (id, value) in wrong else -1))
            if (id, value) not in wrong and len(spans) == 1:
                usual.update(_places(spans[0]))
        for stems, gain in gains.items():
            inside = (stems[start:end] for end in range(1, len(stems) + 1) for start in range(end))
            if gain > 0 and stems not in own and not terms.isdisjoint(inside):
                phrase = phrases[stems]
                # "Pericardial effusion" and "thyroid nodule" name other things. "Streaky effusion" does not.
                places = _places(self._corpus.passage(phrase.text))
                is_other = stems not in terms and (usual.isdisjoint(places) if places else _finding(phrase))
                if gain >= (needed := _EVIDENT if is_other else _PLAUSIBLE):
                    yield gain / needed**0.5, Suggestion(self.concept.name, "exclusions", phrase.text), needed


def _finding(phrase: Phrase) -> VocabularyEntry | None:
    return next((entry for entry in phrase.entries if entry.kind in FINDABLE), None)


def _places(passage: Passage) -> list[VocabularyEntry]:
    """The organs that a passage speaks of. A lobe counts as its lung."""
    locations = (load_vocabulary().location(phrase.entries[0]) for phrase in passage.known)
    return [location[:2][-1] for location in locations if location]


def _family(entry: VocabularyEntry) -> set[str]:
    broader = () if entry.kind == "anatomy" else entry.broader
    return {entry.name, *broader, *entry.suggests, entry.organ} - {""}
