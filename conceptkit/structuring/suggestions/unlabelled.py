"""What a corpus alone shows a schema to lack: misspellings, synonyms, abbreviations and exclusions."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from conceptkit.core.schema.concepts import Concept, Schema, in_language
from conceptkit.structuring.expansion import entries_of, expand, organ_of, regions_of
from conceptkit.structuring.suggestions.changes import Suggestion, WordList
from conceptkit.structuring.suggestions.corpus import Passage, Phrase, SentenceIndex, Stems
from conceptkit.structuring.suggestions.reference import Positives, positives_of
from conceptkit.structuring.text.lexicon import plain_terms
from conceptkit.structuring.text.scope import SIDES
from conceptkit.structuring.text.tokens import fold
from conceptkit.structuring.vocabulary import FINDABLE, VocabularyEntry, load_vocabulary

#: The shortest words in which one slip, and two, still leave the word recognisable.
_ONE_SLIP, _TWO_SLIPS = 5, 9
#: Cues that stand next to a finding more often than next to an ordinary word.
_BESIDE_FINDING = SIDES | {"negation_before", "negation_after", "hedge_before", "degree", "seen", "abnormal"}
#: A phrase accompanies a concept if this many reports, and this share of those with the phrase, have both.
_MIN_TOGETHER, _MIN_SHARE = 5, 0.8
#: ... and the concept is this many times likelier with the phrase than in the whole corpus.
_MIN_LIFT = 2
_MAX_COMPANIONS = 3


class CorpusEvidence:
    """Candidates for `schema`. Many of them change no label, which only reading the corpus can tell."""

    def __init__(self, schema: Schema, corpus: SentenceIndex) -> None:
        self._schema, self._corpus = schema, corpus
        self._language = schema.language
        self._vocabulary = load_vocabulary()
        self._regions = set(regions_of(schema, schema.language))

    def candidates(self, *, guesses: bool = True) -> list[Suggestion]:
        """The recommended candidates, followed by the `guesses`."""
        found: dict[tuple[str, bool, Stems], Suggestion] = {}
        expanded = expand(self._schema, self._language).leaves
        for concept, full in zip(self._schema.leaves, expanded, strict=True):
            changes = list(self._misspellings(full))
            if not concept.has_value:
                terms = self._corpus.wordings(full, "terms", "weak_terms")
                changes += [*self._kinds(concept), *self._other_meanings(concept, terms)]
                changes += self._aliases(concept, terms)
                changes += [*self._compounds(concept, terms), *self._companions(concept)] if guesses else []
            keys = ("terms", "weak_terms", "anatomy", "exclusions")
            # What the user wrote is never contradicted, and what the reader has is not proposed again.
            stated = {each.stems for each in self._corpus.wordings(concept, *keys)}
            added = {each.stems for each in self._corpus.wordings(full, *keys)}
            for change in sorted(changes, key=lambda change: not change.recommended):
                stems, is_exclusion = self._corpus.passage(change.phrase).stems, change.key == "exclusions"
                is_new = stems not in (stated if is_exclusion else added)
                if is_new and (change.recommended or (guesses and self._corpus.is_clinical(change.phrase))):
                    found.setdefault((concept.name, is_exclusion, stems), change)
        return sorted(found.values(), key=lambda change: not change.recommended)

    @cached_property
    def _strange_words(self) -> list[str]:
        """The corpus's words that are neither cues nor in the vocabulary, the commonest first."""
        known = {self._corpus.passage(word).stems for word in self._vocabulary.words(self._language)}
        passages = (self._corpus.passage(word) for word, _ in self._corpus.word_counts.most_common())
        return [
            each.text
            for each in passages
            if each.text.isalpha() and not any(each.roles) and each.stems not in known
        ]

    @cached_property
    def _known(self) -> dict[Stems, Phrase]:
        """The vocabulary's findings and devices that the corpus holds, the shortest first."""
        phrases = (phrase for passage in self._corpus.ids for phrase in passage.known)
        found = {phrase.stems: phrase for phrase in phrases if phrase.entries[0].kind in FINDABLE}
        return dict(sorted(found.items(), key=lambda item: len(item[0])))

    def _misspellings(self, concept: Concept) -> Iterator[Suggestion]:
        """Also real words, such as "speculated", if they stand where a finding would."""
        lists: list[tuple[WordList, str, list[str]]] = [
            ("values", value, [value.replace("_", " "), *in_language(words, self._language)])
            for value, words in concept.values.items()
        ]
        if not concept.has_value:
            lists += [
                ("anatomy", "", in_language(concept.anatomy, self._language)),
                ("weak_terms", "", in_language(concept.weak_terms, self._language)),
                (
                    "terms",
                    "",
                    [*in_language(concept.terms, self._language), *[concept.label] * (not concept.anatomy)],
                ),
            ]
        for key, value, terms in lists:
            for term in plain_terms(terms):
                words = term.lower().split()
                for at, word in enumerate(words):
                    for slip in self._near(word):
                        phrase = " ".join([*words[:at], slip, *words[at + 1 :]])
                        if uses := list(self._uses(self._corpus.passage(phrase).stems, phrase)):
                            is_safe = (
                                len(words) > 1
                                or sum(_stands_as_finding(*use) for use in uses) > len(uses) / 2
                            )
                            yield Suggestion(
                                concept.name, key, phrase, value, f"misspelling of {word}", is_safe
                            )

    def _near(self, word: str) -> list[str]:
        slips = (len(word) >= _ONE_SLIP) + (len(word) >= _TWO_SLIPS)
        near = process.extract(
            word, self._strange_words if slips else [], scorer=OSA.distance, score_cutoff=slips
        )
        # Two changed letters at either end make another word: "intra" and "extra", "-tion" and "-tive".
        return [
            other
            for other, distance, _ in near
            if distance == 1 or (distance and other.startswith(word[:4]) and other.endswith(word[-2:]))
        ]

    def _uses(self, stems: Stems, text: str) -> Iterator[tuple[Passage, int, int]]:
        for passage in self._corpus.holding(text):
            for start in range(len(passage.stems)):
                if passage.stems[start : start + len(stems)] == stems:
                    yield passage, start, start + len(stems)

    def _roots(self, concept: Concept) -> list[VocabularyEntry]:
        named = (
            self._vocabulary.lookup(each.text, self._language)
            for each in self._corpus.wordings(concept, "terms")
        )
        return [entries[0] for entries in named if entries and entries[0].kind in FINDABLE]

    def _is_elsewhere(self, entry: VocabularyEntry, organ: VocabularyEntry | None) -> bool:
        """Whether it lies in another organ than the concept's. Bones and vessels are everywhere."""
        vocabulary = self._vocabulary
        if organ is None or not (vocabulary.region(entry) and vocabulary.region(organ)):
            return False
        return not (
            organ in vocabulary.location(entry)
            or vocabulary.location(entry)[-1] in vocabulary.location(organ)
        )

    def _kinds(self, concept: Concept) -> Iterator[Suggestion]:
        """What the vocabulary knows as a synonym or a kind of one of the concept's terms."""
        vocabulary, organ = self._vocabulary, organ_of(concept, self._language)
        roots = self._roots(concept)
        named = vocabulary.meaning(concept.label, self._language)
        stated = {each.stems for each in self._corpus.wordings(concept, "terms")}
        # The term "effusion" of `pleural_effusion` is short for its name, and does not stand for all kinds.
        short = {each for root in roots for each in vocabulary.broader(root) if organ}
        for phrase in self._known.values():
            entry = phrase.entries[0]
            root = next((each for each in (entry, *vocabulary.broader(entry)) if each in roots), None)
            region = vocabulary.region(entry)
            if root is None:
                continue
            if organ and self._is_elsewhere(entry, organ) and entry is not root:
                is_safe = root in short or region != vocabulary.region(organ)
                yield Suggestion(
                    concept.name, "exclusions", phrase.text, "", f"lies in the {entry.organ}", is_safe
                )
            elif root not in short and (not region or not self._regions or region in self._regions):
                # An entry joins near synonyms, so one of its lesser wordings does not vouch for all others.
                is_meant = self._corpus.passage(root.name).stems in stated or root in named
                is_safe = is_meant and (organ is None or entry is root or organ in vocabulary.location(entry))
                reason = f"{'synonym' if entry is root else 'kind'} of {root.name}"
                yield Suggestion(concept.name, "terms", phrase.text, "", reason, is_safe)

    def _other_meanings(self, concept: Concept, terms: list[Passage]) -> Iterator[Suggestion]:
        """Longer phrases around a term that are about something else."""
        vocabulary, organ = self._vocabulary, organ_of(concept, self._language)
        roots = self._roots(concept)
        for root in roots:
            for text in filter(self._corpus.holding, root.exclusions(self._language)):
                yield Suggestion(concept.name, "exclusions", text, reason=f"is no {root.name}")
        # A longer name of another thing, such as "granulomatous infection", may still be a case of the
        # concept if it holds the concept's own name. If it holds only a looser term, it is none.
        named = entries_of(concept.model_copy(update={"terms": []}), self._language)
        for term in terms:
            entries = vocabulary.lookup(term.text, self._language)
            if any(entry.kind == "anatomy" for entry in entries):
                continue
            is_loose = bool(named) and set(named).isdisjoint(entries)
            for stems, phrase in self._known.items():
                is_kind = any(vocabulary.is_a(phrase.entries[0], root.name) for root in roots)
                if stems[1:][-len(term.stems) :] == term.stems and not is_kind:
                    reason = f"means {phrase.entries[0].name}"
                    yield Suggestion(concept.name, "exclusions", phrase.text, "", reason, is_loose)
        if concept.kind == "presence" or any(root.kind == "device" for root in named):
            return  # A device runs through several regions: "upper extremity PICC".
        placed: dict[str, VocabularyEntry] = {}
        regions: Counter[str] = Counter()
        for term in terms:
            for passage, start, end in self._uses(term.stems, term.text):
                for part in passage.known:
                    if part.end == start and part.entries[0].kind == "anatomy":
                        placed[passage.phrase(part.start, end).text] = part.entries[0]
                        regions[vocabulary.region(part.entries[0])] += 1
        usual = {vocabulary.region(organ)} if organ else self._regions or {*dict(regions.most_common(1))}
        for text, place in placed.items():
            if "" not in usual and vocabulary.region(place) not in ("", *usual):
                reason = f"lies in the {place.name}"
                yield Suggestion(
                    concept.name, "exclusions", text, reason=reason, recommended=organ is not None
                )

    def _aliases(self, concept: Concept, terms: list[Passage]) -> Iterator[Suggestion]:
        """What reports put in brackets after a term, or the term in brackets after."""
        for term in terms:
            for passage, start, end in self._uses(term.stems, term.text):
                opens = [at for at, token in enumerate(passage.tokens) if fold(token) == "("]
                closes = [at for at, token in enumerate(passage.tokens) if fold(token) == ")"]
                for other in passage.unknown if opens else ():
                    follows = end in opens and other.start == end + 1 and other.end in closes
                    if follows or (other.end in opens and start == other.end + 1 and end in closes):
                        is_short = other.text.isupper() and fold(term.text)[0] in fold(other.text)
                        text = f"={other.text}" if is_short and other.text.isalpha() else other.text
                        yield Suggestion(concept.name, "terms", text, "", f"given for {term.text}", is_short)

    def _compounds(self, concept: Concept, terms: list[Passage]) -> Iterator[Suggestion]:
        """A prefix may narrow a term, as in "rotoscoliosis", or deny it, so these are guesses."""
        for ending in (
            term.text.lower() for term in terms if len(term.text) > _ONE_SLIP and len(term.tokens) == 1
        ):
            for word in self._strange_words:
                if word.endswith(ending):
                    yield Suggestion(concept.name, "terms", word, "", f"ends in {ending}", recommended=False)

    @cached_property
    def _positives(self) -> Positives:
        return positives_of(self._corpus.read(self._schema, self._corpus.reports))

    @cached_property
    def _affirmed(self) -> dict[str, dict[str, Passage]]:
        """By report, where each finding of the vocabulary, and each phrase that it lacks, is affirmed."""
        uses: dict[Stems, tuple[str, dict[str, Passage]]] = {}
        for passage, ids in self._corpus.ids.items():
            findings = [phrase for phrase in passage.known if phrase.entries[0].kind in FINDABLE]
            for phrase in filter(passage.seems_affirmed, (*findings, *passage.unknown)):
                uses.setdefault(phrase.stems, (phrase.text, {}))[1].update(dict.fromkeys(ids, passage))
        return {text: places for text, places in uses.values() if len(places) > _MIN_TOGETHER}

    def _companions(self, concept: Concept) -> Iterator[Suggestion]:
        """A report often says a thing twice, in its findings and its impression, and in other words."""
        positive = self._positives.get(concept.name, {})
        least = max(_MIN_SHARE, _MIN_LIFT * len(positive) / len(self._corpus.reports))
        shares = Counter[str]()
        for text, places in self._affirmed.items():
            both = places.keys() & positive.keys()
            if least * len(places) <= len(both) < len(places):
                # In the concept's own sentence, a phrase more likely describes it, as "multilevel" does.
                apart = sum(all(each.text not in places[id].text for each in positive[id]) for id in both)
                if apart >= max(_MIN_TOGETHER, len(both) / 3):
                    shares[text] = 100 * len(both) // len(places)
        key: WordList = "weak_terms" if concept.kind == "graded" else "terms"
        for text, share in shares.most_common(_MAX_COMPANIONS):
            yield Suggestion(concept.name, key, text, "", f"{share}% of its reports have the concept", False)


def _stands_as_finding(passage: Passage, start: int, end: int) -> bool:
    """Whether a known word or a fitting cue stands next to these tokens, or nothing at all."""
    beside = [*passage.roles[max(start - 1, 0) : start], *passage.roles[end : end + 1]]
    return (
        not beside
        or any(roles & _BESIDE_FINDING for roles in beside)
        or any(phrase.end == start or phrase.start == end for phrase in passage.known)
    )
