"""Statuses back into words: a draft report that says what a model concluded, and nothing else."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from conceptkit.core.reports import Report
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema.concepts import Concept, Schema, in_language
from conceptkit.core.schema.findings import POSITIVE, STATUSES
from conceptkit.core.settings import Settings, read_yaml
from conceptkit.structuring.rule_reader import RuleReader
from conceptkit.structuring.text.language import load_language, rewrite
from conceptkit.structuring.text.lexicon import plain_terms

_PATTERNS = TEMPLATES / "drafts.yaml"
_MAX_NAMES_TRIED = 8


class Conclusion(NamedTuple):
    """What a model says of one concept in one examination."""

    concept: str
    #: Empty where the model makes no call.
    status: str
    probability: float
    #: "left", "right", "both" or "".
    side: str = ""


class _Patterns(Settings):
    finding: dict[str, str]
    organ: dict[str, str]
    sides: dict[str, str]
    sentence: str = "{text}."
    between_sentences: str = " "
    between_items: str = "; "


class DraftWriter:
    """Writes drafts in the schema's language, such that reading one gives its statuses back.

    Choosing what to call each concept takes a moment, which the `names` of an earlier writer spare.

    >>> writer = DraftWriter(Schema.load("chest_xray"))
    >>> writer.write([Conclusion("pneumothorax", "absent", 0.01), Conclusion("heart", "uncertain", 0.3),
    ...               Conclusion("pleural_effusion", "present", 0.9, "left")])
    'Left-sided pleural effusion. Possibly abnormal heart (30%). No pneumothorax.'
    """

    def __init__(self, schema: Schema, names: Mapping[str, str] | None = None) -> None:
        self._language = schema.language
        languages = read_yaml(_PATTERNS)
        self._patterns = _Patterns.parse(languages.get(schema.language, languages["en"]), _PATTERNS)
        self._groups = {leaf.name: groups for groups, leaf in schema.walk() if leaf.is_visible}
        self._organs = {leaf.name for leaf in schema.leaves if is_organ(leaf, schema.language)}
        if names is None:
            reader = RuleReader(schema)
            names = {leaf.name: self._clearest_name(leaf, reader) for leaf in schema.visible}
        self.names = dict(names)

    def write(self, conclusions: Iterable[Conclusion]) -> str:
        """What is present, then all that is uncertain in one sentence, then what is absent."""
        conclusions = list(conclusions)
        flagged = sorted(
            (one for one in conclusions if one.status in POSITIVE), key=lambda one: -one.probability
        )
        busy = {self._groups[one.concept] for one in flagged} - {()}
        present = [
            self.phrase(one.concept, "present", one.side) for one in flagged if one.status == "present"
        ]
        uncertain = self._patterns.between_items.join(
            f"{self.phrase(one.concept, 'uncertain', one.side)} ({_percent(one.probability)})"
            for one in flagged
            if one.status == "uncertain"
        )
        absent = [
            self.phrase(
                name, "otherwise" if name in self._organs and self._groups[name] in busy else "absent"
            )
            for name, status, *_ in conclusions
            if status == "absent"
        ]
        sentences = map(self._sentence, filter(None, [*present, uncertain, *absent]))
        return self._patterns.between_sentences.join(sentences)

    def phrase(self, concept: str, status: str, side: str = "") -> str:
        """The words for one status, such as "possible pneumonia"; for `present`, a noun phrase in English."""
        return self._phrase(concept, self.names[concept], status, side)

    def _phrase(self, concept: str, name: str, status: str, side: str = "") -> str:
        if concept in self._organs:
            return self._patterns.organ[status].format(name=name)
        return self._patterns.finding[status].format(
            name=self._patterns.sides.get(side, "{name}").format(name=name)
        )

    def _sentence(self, text: str) -> str:
        text = rewrite(text, load_language(self._language).elision)
        return self._patterns.sentence.format(text=text[0].upper() + text[1:])

    def _clearest_name(self, concept: Concept, reader: RuleReader) -> str:
        """The first of the concept's names that is read as it and as no other, or else the one closest to that."""
        listed = concept.anatomy if concept.name in self._organs else concept.terms
        terms = plain_terms(in_language(listed, self._language))
        # Where terms are given per language, the concept's own name is taken to be English.
        own_first = concept.name not in self._organs and (self._language == "en" or isinstance(listed, list))
        names = [concept.label, *terms] if own_first else [*terms, concept.label]
        # "Spiculated margin" says more than "spiculated".
        if terms and terms[0].startswith(f"{concept.label} "):
            names.insert(0, terms[0])

        @cache
        def faults(name: str) -> tuple[int, int]:
            missed = strays = 0
            for status in STATUSES:
                text = self._sentence(self._phrase(concept.name, name, status))
                found = reader.findings(Report("", {"report": text}))
                read = {(one.concept, one.status) for one in found if one.concept in self._groups}
                missed += (concept.name, status) not in read
                strays += len({other for other, _ in read} - {concept.name})
            return missed, strays

        return names[0] if faults(names[0]) == (0, 0) else min(names[:_MAX_NAMES_TRIED], key=faults)


def is_organ(concept: Concept, language: str) -> bool:
    """Whether it is called normal or abnormal. A concept named after one of its terms is a finding."""
    return bool(in_language(concept.anatomy, language)) and concept.label not in in_language(
        concept.terms, "en"
    )


def _percent(probability: float) -> str:
    """A rare finding is flagged below 1%, which must not read as 0%."""
    return f"{probability:.0%}" if probability >= 0.01 else f"{max(probability, 0.001):.1%}"
