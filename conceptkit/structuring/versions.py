"""Lets an addendum or a final report overrule what it corrects, whoever read them."""

from collections.abc import Sequence

from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import Finding
from conceptkit.structuring.text.language import Language
from conceptkit.structuring.text.scope import Scope, side_of
from conceptkit.structuring.text.sections import Version
from conceptkit.structuring.text.sentences import Sentence
from conceptkit.structuring.text.tokens import TOKEN, fold


def without_overruled(
    findings: list[Finding], sentences: Sequence[Sentence], schema: Schema, language: Language
) -> list[Finding]:
    """Those of one report's findings that no later version contradicts.

    A preliminary report is replaced as a whole, unless what follows agrees with it or adds to it.
    """
    if len({sentence.section.version for sentence in sentences}) < 2:
        return findings
    read = [sentence for sentence in sentences if sentence.describes_image]
    adding = {sentence for sentence in read if "adds" in language.find_markers(TOKEN.findall(sentence.plain))}
    final = [
        sentence for sentence in read if Version.PRELIMINARY < sentence.section.version < Version.ADDENDUM
    ]
    is_replaced = bool(final) and final[0] not in adding
    leaves = {leaf.name: leaf for leaf in schema.leaves}
    sources = {
        found: sentence
        for found in findings
        for sentence in read
        if leaves[found.concept].kind != "text"
        and sentence.column == found.column
        and sentence.start <= found.start < sentence.end
    }

    def corrects(later: Finding, earlier: Finding) -> bool:
        if sources[later].section.version <= sources[earlier].section.version:
            return False
        if later.status == "absent":
            is_about = later.concept in (earlier.concept, leaves[earlier.concept].describes)
            return is_about and earlier.status != "absent" and _covers(later.text, earlier.text, language)
        differs = (later.status, later.value) != (earlier.status, earlier.value)
        return later.concept == earlier.concept and differs and sources[later] not in adding

    overruled = {
        found
        for found, sentence in sources.items()
        if (is_replaced and sentence.section.version == Version.PRELIMINARY)
        or any(corrects(later, found) for later in sources)
    }
    return [found for found in findings if found not in overruled]


def _covers(denial: str, finding: str, language: Language) -> bool:
    """False for "no left effusion", "no large effusion" and "no other effusion" after a small right one."""
    later, earlier = (Scope(TOKEN.findall(text), language) for text in (denial, finding))
    if any(later.status(*place) == "absent" for place in later.markers.get("adds", ())):
        return False
    sides = [side_of(text, language.code) for text in (denial, finding)]
    is_other_side = sides[0] in ("left", "right") and sides[1] not in ("", sides[0])
    denied, stated = map(_qualifiers, (later, earlier))
    return not is_other_side and not (denied and stated and denied.isdisjoint(stated))


def _qualifiers(scope: Scope) -> set[str]:
    places = [at for at, role in enumerate(scope.roles) if role in ("degree", "abnormal")]
    return {fold(scope.tokens[at]) for at in [*places, *(at for at, _ in scope.markers.get("verdict", ()))]}
