"""Sentences that affirm or deny a concept, derived from its name and terms."""

from itertools import cycle
from typing import Literal

from conceptkit.core.schema.concepts import Concept, in_language
from conceptkit.structuring.text.language import load_language, rewrite
from conceptkit.structuring.text.lexicon import plain_terms

_MAX_NAMES = 3
_PATTERNS_PER_PROMPT = 4


def prompts(concept: Concept, language: str, status: Literal["present", "absent"]) -> list[str]:
    """Sentences that affirm or deny a concept: the schema's own, or else derived.

    >>> prompts(Concept(name="joint_effusion"), "en", "absent")[0]
    'No joint effusion.'
    """
    if stated := in_language(getattr(concept.prompts, status), language):
        return list(stated)
    patterns = _patterns(concept, language, status)[:_PATTERNS_PER_PROMPT]
    return _fill(patterns, concept, language)


def absence_sentences(concept: Concept, language: str) -> list[str]:
    """Varied ways to deny a concept, which stand in where a report does not mention it."""
    derived = _fill(_patterns(concept, language, "absent"), concept, language)
    return list(dict.fromkeys([*in_language(concept.prompts.absent, language), *derived]))


def _patterns(concept: Concept, language: str, status: str) -> list[str]:
    phrasing = load_language(language).phrasing
    is_organ = bool(in_language(concept.anatomy, language))
    return getattr(
        phrasing["device" if concept.kind == "presence" else "organ" if is_organ else "finding"], status
    )


def _names(concept: Concept, language: str) -> list[str]:
    """What reports call it. Terms given per language come first: the name may be in another one."""
    listed = concept.anatomy if in_language(concept.anatomy, language) else concept.terms
    plain = plain_terms(in_language(listed, language))
    names = (
        plain
        if plain and isinstance(listed, dict)
        else [concept.describes.replace("_", " ") or concept.label, *plain]
    )
    return list(dict.fromkeys(names))[:_MAX_NAMES]


def _fill(patterns: list[str], concept: Concept, language: str) -> list[str]:
    elision = load_language(language).elision
    sentences = [
        rewrite(pattern.format(name=name), elision)
        for pattern, name in zip(patterns, cycle(_names(concept, language)))
    ]
    return list(dict.fromkeys(text[0].upper() + text[1:] for text in sentences))
