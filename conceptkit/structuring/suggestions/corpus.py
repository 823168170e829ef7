"""A corpus as sentences and phrases, and what a change to the schema does to its labels."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice, zip_longest
from typing import NamedTuple

from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Concept, Schema, in_language
from conceptkit.core.schema.findings import STATUSES, Finding
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.suggestions.changes import Suggestion, apply
from conceptkit.structuring.text.identifiers import WordScreen, looks_identifying
from conceptkit.structuring.text.language import load_language
from conceptkit.structuring.text.lexicon import spellings
from conceptkit.structuring.text.tokens import TOKEN, fold, is_unspaced
from conceptkit.structuring.vocabulary import Entries, load_vocabulary

type Stems = tuple[str, ...]

_EXAMPLES = 3
_SCREENED_SENTENCES = 20
_MAX_WORDS = 3
_MAX_CHARACTERS = 6
#: Cues that may be part of a finding's name, such as "enlarged". The other cues are grammar.
_NAMING_ROLES = {"abnormal", "abnormality", "aspect", "part"}
_DENYING_BEFORE = {"negation_before", "hypothetical_before"}
_DENYING_AFTER = {"negation_after", "hypothetical_after"}


class Phrase(NamedTuple):
    """A run of words in a sentence. `start` and `end` count tokens."""

    text: str
    stems: Stems
    start: int
    end: int
    #: What the vocabulary knows it as.
    entries: Entries = ()


class Passage:
    """A sentence or a part of one, with what the language's cues and the vocabulary know of its words."""

    def __init__(self, text: str, language: str) -> None:
        self.text, self._language = text, language
        self.tokens: list[str] = TOKEN.findall(text)
        self.stems = load_vocabulary().stems(text, language)

    def phrase(self, start: int, end: int, entries: Entries = ()) -> Phrase:
        """The tokens from `start` up to `end`, written as a term."""
        tokens = self.tokens[start:end]
        words = [token if token.isupper() and not self.text.isupper() else token.lower() for token in tokens]
        text = re.sub(
            r"\S+(?: |$)", lambda word: word[0].strip() if is_unspaced(word[0]) else word[0], " ".join(words)
        )
        return Phrase(text, self.stems[start:end], start, end, entries)

    @cached_property
    def known(self) -> list[Phrase]:
        """The phrases that the vocabulary knows."""
        return [self.phrase(*match) for match in load_vocabulary().find(self.tokens, self._language)]

    @cached_property
    def roles(self) -> list[set[str]]:
        """For each token, the parts that it plays in cues."""
        roles: list[set[str]] = [set() for _ in self.tokens]
        for start, end, found in load_language(self._language).lexicon.find(self.tokens):
            for own in roles[start:end]:
                own.update(found)
        return roles

    @cached_property
    def is_content(self) -> list[bool]:
        """For each token, whether it could be part of a finding's name."""
        return [
            token[0].isalpha() and roles <= _NAMING_ROLES and not re.fullmatch("x{3,}", token, re.I)
            for token, roles in zip(self.tokens, self.roles, strict=True)
        ]

    @cached_property
    def phrases(self) -> list[Phrase]:
        """All that could be a term: the known phrases, and every short run of words without grammar."""
        found = {(phrase.start, phrase.end): phrase for phrase in self.known}
        for start, token in enumerate(self.tokens):
            shortest, longest = (2, _MAX_CHARACTERS) if is_unspaced(token) else (1, _MAX_WORDS)
            for end in range(start + shortest, min(start + longest, len(self.tokens)) + 1):
                if all(self.is_content[start:end]) and (start, end) not in found:
                    phrase = self.phrase(start, end)
                    entries = load_vocabulary().lookup(phrase.text, self._language)
                    found[start, end] = phrase._replace(entries=entries)
        return [phrase for phrase in found.values() if len(phrase.text) > 1]

    @cached_property
    def unknown(self) -> list[Phrase]:
        """The longest runs of words that are neither cues nor in the vocabulary."""
        known = {at for phrase in self.known for at in range(phrase.start, phrase.end)}
        marks = "".join(
            "x" if is_content and not self.roles[at] and at not in known else " "
            for at, is_content in enumerate(self.is_content)
        )
        return [self.phrase(*run.span()) for run in re.finditer("x+", marks)]

    def seems_affirmed(self, phrase: Phrase) -> bool:
        """A quick guess for ranking phrases. The reader has the last word."""
        return not (
            any(roles & _DENYING_BEFORE and "pseudo" not in roles for roles in self.roles[: phrase.start])
            or any(roles & _DENYING_AFTER for roles in self.roles[phrase.end :])
        )


class SentenceIndex:
    """The sentences of `reports` that describe the image."""

    def __init__(self, schema: Schema, reports: Sequence[Report]) -> None:
        self.language = schema.language
        self.reports = {report.id: report for report in reports}
        self.passage = cache(lambda text: Passage(text, self.language))
        splitter = RuleReader(schema).splitter
        self.sentences: dict[str, list[Passage]] = {}
        #: Each distinct sentence with the reports that hold it.
        self.ids: dict[Passage, list[str]] = {}
        for report in reports:
            texts = (sentence.text for sentence in splitter.sentences(report) if sentence.describes_image)
            self.sentences[report.id] = [self.passage(text) for text in dict.fromkeys(texts)]
            for passage in self.sentences[report.id]:
                self.ids.setdefault(passage, []).append(report.id)
        self._with_stem: dict[str, list[Passage]] = {}
        for passage in self.ids:
            for stem in dict.fromkeys(passage.stems):
                self._with_stem.setdefault(stem, []).append(passage)

    def holding(self, phrase: str) -> list[Passage]:
        """The sentences that have all the words of `phrase`."""
        stems = set(self.passage(phrase).stems)
        fewest = min((self._with_stem.get(stem, []) for stem in stems), key=len, default=[])
        return [passage for passage in fewest if stems.issubset(passage.stems)]

    def wordings(self, concept: Concept, *keys: str) -> list[Passage]:
        """Every spelling of the concept's name and of its lists `keys`."""
        terms = [term for key in keys for term in in_language(getattr(concept, key), self.language)]
        spelt = (" ".join(tokens) for term in (concept.label, *terms) for tokens in spellings(term))
        return [self.passage(text) for text in dict.fromkeys(spelt)]

    def is_clinical(self, phrase: str) -> bool:
        """False for what may be a person's name or a date. A schema is shared along with its model."""
        if load_vocabulary().lookup(phrase, self.language):
            return True
        texts = [passage.text for passage in self.holding(phrase)[:_SCREENED_SENTENCES]]
        screen = WordScreen(texts, self.language)
        words = set(map(fold, TOKEN.findall(phrase)))
        return not looks_identifying(phrase, self.language) and any(
            words.isdisjoint(map(fold, TOKEN.findall(" ".join(screen.unproven(text))))) for text in texts
        )

    def read(self, schema: Schema, ids: Iterable[str]) -> list[Finding]:
        """What the rules find in the reports `ids`."""
        reader = RuleReader(schema)
        return [finding for id in ids for finding in reader.findings(self.reports[id])]

    def effects(self, schema: Schema, changes: Iterable[Suggestion]) -> Iterator[tuple[Suggestion, set[str]]]:
        """Each change with its count and examples, and the reports whose label it changes.

        A change is tried on top of the recommended ones before it, so that none is counted twice.
        """
        by_concept: dict[str, list[Suggestion]] = {}
        for change in changes:
            by_concept.setdefault(change.concept, []).append(change)
        for row in zip_longest(*by_concept.values()):  # One reading tries a change for every concept.
            batch = {change: self.holding(change.phrase) for change in filter(None, row)}
            ids = dict.fromkeys(id for held in batch.values() for passage in held for id in self.ids[passage])
            before, after = (_cells(self.read(each, ids)) for each in (schema, apply(schema, batch)))
            for change, held in batch.items():
                own = (id for passage in held for id in self.ids[passage])
                changed = {
                    id for id in own if before.get((id, change.concept)) != after.get((id, change.concept))
                }
                examples = (passage.text for passage in held if not changed.isdisjoint(self.ids[passage]))
                shown = tuple(" ".join(text.split()) for text in islice(examples, _EXAMPLES))
                yield change._replace(reports=len(changed), examples=shown), changed
            schema = apply(schema, (change for change in batch if change.recommended))

    @cached_property
    def word_counts(self) -> Counter[str]:
        """In how many distinct sentences each word stands, in lower case."""
        return Counter(word for passage in self.ids for word in dict.fromkeys(map(str.lower, passage.tokens)))


def _cells(findings: Iterable[Finding]) -> dict[tuple[str, str], tuple[int, frozenset[str]]]:
    """By report and concept, what `labels.csv` would hold: the winning status and its values."""
    cells: dict[tuple[str, str], tuple[int, frozenset[str]]] = {}
    for finding in sorted(findings, key=lambda finding: STATUSES.index(finding.status)):
        key, strength = (finding.id, finding.concept), STATUSES.index(finding.status)
        earlier, values = cells.get(key, (strength, frozenset()))
        cells[key] = strength, (values if earlier == strength else frozenset()) | {finding.value}
    return cells
