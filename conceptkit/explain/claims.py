"""What a free text claims, sentence by sentence: concepts, labels, categories, figures and citations."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple, get_args

from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Concept, Schema, in_language
from conceptkit.core.schema.findings import Status
from conceptkit.explain.guideline import Guideline, Polarity
from conceptkit.explain.wording import LANGUAGE, statement, wording
from conceptkit.structuring.rules.mentions import MentionFinder
from conceptkit.structuring.rules.status import qualifier
from conceptkit.structuring.text.language import load_language
from conceptkit.structuring.text.lexicon import Lexicon
from conceptkit.structuring.text.scope import Scope
from conceptkit.structuring.text.sentences import Splitter
from conceptkit.structuring.text.tokens import TOKEN
from conceptkit.structuring.vocabulary import VocabularyEntry, load_vocabulary

CueKind = Literal[
    "disagreement", "agreement", "leaning", "against", "alarming", "reassuring", "verdict", "chance"
]
ClaimKind = CueKind | Literal[
    "concept", "other_finding", "unlisted", "strange_word", "label", "follow_up", "category", "percent",
    "citation", "stop", "pronoun",
]  # fmt: skip
_SIZE = re.compile(r"\d[\d.,]*\W?(?:[cm]m|(?:centi|milli)met\w+)\b", re.IGNORECASE)
_FIGURE = re.compile(r"(\d+(?:[.,]\d+)?)\s*(?:%|per ?cent)|(?<![\w.-])(0\.\d+)(?!\d|\s*[cm]m)", re.IGNORECASE)
_USUAL_ID = r"[A-Z]{1,4}-\d+"
# Stands in for a citation, so that it keeps its place in the sentence and its dots end none.
_CITED = "°"
_OPPOSITE: dict[Status | None, Status] = {"present": "absent", "absent": "present"}


class Claim(NamedTuple):
    """One thing that a sentence says, or one cue to how the others relate.

    `other_finding` is one that the guideline lists as outside the schema, and `unlisted` any other term of
    radiology. A `strange_word` is none of these and no word of plain prose either.
    `templates/explanations/wording.yaml` explains the kinds of cue.
    """

    #: The index of its first token.
    position: int
    kind: ClaimKind
    name: str = ""
    #: None where the sentence only supposes or advises it.
    status: Status | None = "present"


class _Meaning(NamedTuple):
    kind: ClaimKind
    name: str
    denies: bool = False


class ClaimReader:
    """Reads a text's claims, with the report reader's negation and the terms of a schema and a guideline."""

    def __init__(self, schema: Schema, guideline: Guideline) -> None:
        self._language, self._splitter = load_language(LANGUAGE), Splitter(LANGUAGE)
        self._meanings, entries = zip(*_vocabulary(schema, guideline), strict=True)
        self._mentions = MentionFinder(Schema.model_construct(name="", concepts=list(entries)), LANGUAGE)
        self._cues: Lexicon[ClaimKind] = Lexicon(self._language.spell, self._language.stem)
        for kind in get_args(CueKind):
            for phrase in getattr(wording(), kind):
                self._cues.add(phrase, kind)
        # What the schema speaks of itself, such as the skin or the lung, is no sign of an invented finding.
        own = [schema.description, *wording().subjects, *(one.text for one in guideline.follow_ups.values())]
        own += [text for leaf in schema.visible for text in (leaf.label, *_sentences(leaf))]
        self._subjects = radiology_terms(". ".join(own))
        own += [*wording().prose, guideline.diagnostic, *guideline.scale]
        self._plain = stems(" ".join([*own, *(one.meaning for one in guideline.categories)]))
        shapes = {re.sub(r"\d+", r"\\d+", re.escape(clause.id)) for clause in guideline.clauses}
        bare = "|".join(
            [_USUAL_ID, *(shape for shape in sorted(shapes) if re.match(r"[^\W\d].*\\d\+", shape))]
        )
        self._citation = re.compile(rf"\[([^\[\]]{{1,200}})\]|(?<![\w-])({bare})\b")
        scale = "|".join(re.escape(word).replace(r"\-", r"\W?") for word in guideline.scale)
        names = sorted(map(re.escape, guideline.category_names), key=len, reverse=True)
        lettered = "|".join(name for name in names if re.fullmatch(r"\d+[^\W\d]", name)) or "(?!)"
        self._category = re.compile(
            rf"\b(?:(?:{scale})\W*(?:\w+\W+){{0,3}}?(\d+[a-z]?|{'|'.join(names)})|({lettered}))\b(?![.,]\d|\s*%|\W?month)"
            if names
            else "(?!)",
            re.IGNORECASE,
        )

    def read(self, text: str) -> list[list[Claim]]:
        """The claims of each sentence, in their order."""
        cited: list[list[str]] = []

        def set_aside(match: re.Match[str]) -> str:
            cited.append(re.findall(r"\w(?:[\w.-]*\w)?", match[1] or match[2]))
            return f" {_CITED} "

        marked = self._citation.sub(set_aside, text.replace(_CITED, " "))
        # A citation that follows a full stop belongs to the sentence before it, unless it opens one.
        marked = re.sub(rf"\.((?:\s*{_CITED})++)(?!\s*[a-z])", r" cf\1.", marked)
        for pattern, replacement in wording().rewrites:
            marked = re.sub(pattern, partial(_in_same_case, replacement), marked, flags=re.IGNORECASE)
        citations = iter(cited)
        sentences = self._splitter.sentences(Report("", {"": marked}))
        return [self._claims(sentence.text, citations) for sentence in sentences]

    def stated(self, text: str) -> dict[str, Polarity]:
        """The concepts that a text names, with the last status it gives each."""
        claims = (claim for sentence in self.read(text) for claim in sentence if claim.kind == "concept")
        return {claim.name: "absent" if claim.status == "absent" else "present" for claim in claims}

    def _claims(self, sentence: str, citations: Iterator[list[str]]) -> list[Claim]:
        spans = list(TOKEN.finditer(sentence))
        tokens, starts = [span[0] for span in spans], [span.start() for span in spans]
        mentions = self._mentions.find(tokens)
        scope = Scope(tokens, self._language, [piece for mention in mentions for piece in mention.pieces])

        def polarity(start: int, end: int, denies: bool = False) -> Status | None:
            status = scope.status(start, end)
            return _OPPOSITE.get(status, status) if denies else status

        claims = []
        for mention in mentions:
            kind, name, denies = self._meanings[mention.concept]
            if mention.sense == "anatomy":
                if (adjective := qualifier(scope, mention.start, mention.end)) is None:
                    continue
                denies = scope.roles[adjective] == "normal"
            claims.append(Claim(mention.start, kind, name, polarity(*mention.pieces[-1], denies)))
        cues = self._cues.find(tokens)
        for start, end, kinds in cues:
            if scope.roles[start] != "mention":
                claims += [Claim(start, kind, "", polarity(start, end)) for kind in kinds]
        for start, end, entries in load_vocabulary().find(tokens, LANGUAGE):
            named = [entry.name for entry in entries if _is_observable(entry)]
            # A word beside a concept may belong to it, as "margin" does to "spiculated".
            is_own = any(one.start <= end and start <= one.end for one in mentions)
            is_own = is_own or any(cue[:2] == (start, end) for cue in cues)
            if named and not is_own and self._subjects.isdisjoint(named):
                claims.append(Claim(start, "unlisted", named[0], polarity(start, end)))
        covered = {at for one in mentions for at in range(one.start, one.end)}
        covered |= {at for start, end, _ in cues for at in range(start, end)}
        for at, token in enumerate(tokens):
            is_content = len(token) > 2 and token.isalpha() and not token.endswith(("ly", "ed"))
            if is_content and at not in covered and not scope.roles[at] and stems(token) - self._plain:
                claims.append(Claim(at, "strange_word", token, polarity(at, at + 1)))
        if tokens and tokens[0].lower() in wording().pronouns:
            claims.append(Claim(0, "pronoun"))
        for match in _SIZE.finditer(sentence):
            claims.append(Claim(bisect_left(starts, match.start()), "other_finding", match[0]))
        for match in self._category.finditer(sentence):
            at = bisect_left(starts, match.start())
            claims.append(Claim(at, "category", match[1] or match[2], polarity(at, at + 1)))
        for match in _FIGURE.finditer(sentence):
            value = match[1].replace(",", ".") if match[1] else f"{100 * float(match[2]):g}"
            claims.append(Claim(bisect_left(starts, match.start()), "percent", value))
        for at, (token, role) in enumerate(zip(tokens, scope.roles, strict=True)):
            if token == _CITED:
                claims += [Claim(at, "citation", id) for id in next(citations)]
            elif role == "stop" and token != ";":
                # "Although not specific, X ..." concedes nothing about X.
                end = tokens.index(",", at) if "," in tokens[at:] else len(tokens)
                if any(at < mention.start < end for mention in mentions) or end == len(tokens):
                    claims.append(Claim(at, "stop"))
        return sorted(dict.fromkeys(claims), key=lambda claim: claim.position)


def stems(text: str) -> set[str]:
    """A text's words, in the form in which they are compared."""
    return set(load_vocabulary().stems(text, LANGUAGE))


def radiology_terms(text: str) -> set[str]:
    """The names of the vocabulary's entries in a text."""
    found = load_vocabulary().find(TOKEN.findall(text), LANGUAGE)
    return {entry.name for _, _, entries in found for entry in entries}


def _in_same_case(replacement: str, match: re.Match[str]) -> str:
    """A capital marks the start of a sentence."""
    return replacement.capitalize() if match[0][0].isupper() else replacement


def _is_observable(entry: VocabularyEntry) -> bool:
    """Most descriptors, such as "mild" or "several", are also words of plain prose."""
    if entry.kind in ("property", "value"):
        return (entry.broader[0] if entry.kind == "value" else entry.name) in wording().descriptors
    return entry.kind != "procedure"


def _sentences(concept: Concept) -> list[str]:
    return [concept.description, statement(concept, "present"), statement(concept, "absent")]


def _vocabulary(schema: Schema, guideline: Guideline) -> Iterator[tuple[_Meaning, Concept]]:
    def entry(terms: Sequence[str], **others: Any) -> Concept:
        return Concept.model_construct(name="vocabulary entry", terms=list(terms), **others)

    for leaf in schema.visible:
        anatomy, exclusions = in_language(leaf.anatomy, LANGUAGE), in_language(leaf.exclusions, LANGUAGE)
        names = [*([] if anatomy else [leaf.label]), *in_language(leaf.terms, LANGUAGE)]
        affirming = entry([*names, statement(leaf, "present")], anatomy=anatomy, exclusions=exclusions)
        yield _Meaning("concept", leaf.name), affirming
        denying = entry([*guideline.opposites.get(leaf.name, []), statement(leaf, "absent")])
        yield _Meaning("concept", leaf.name, denies=True), denying
    for finding in guideline.other_findings:
        yield _Meaning("other_finding", finding), entry([finding])
    for label, others in guideline.labels.items():
        yield _Meaning("label", label), entry([label, *others])
    for name, follow_up in guideline.follow_ups.items():
        yield _Meaning("follow_up", name), entry([follow_up.text, *follow_up.terms])
