"""The embedded reasoner: it words a guideline's assessment, with no language model."""

import re

from conceptkit.core.schema.concepts import Concept, Schema, in_language
from conceptkit.explain.assessment import Assessment
from conceptkit.explain.records import DIAGNOSIS, ConceptReading, Evidence, Reasoning
from conceptkit.explain.wording import LANGUAGE, paragraph, percent, statement
from conceptkit.structuring.drafts import Conclusion, DraftWriter

#: More absent concepts than this are counted, since nobody would read a denial of each.
_MAX_DENIALS = 40


class Narrator:
    """Words findings as drafts do: by name, since a schema's example sentences may hold details of their own."""

    def __init__(self, schema: Schema) -> None:
        self._concepts = {leaf.name: leaf for leaf in schema.visible}
        self._writer = DraftWriter(_with_nouns(schema).model_copy(update={"language": LANGUAGE}))

    def reason(self, case: Assessment) -> Reasoning:
        """Affirm what is present, gather what is uncertain, deny the rest once, and weigh it all."""
        told = []
        for call in sorted(
            case.noteworthy, key=lambda call: (-abs(call.contribution or 0), -call.confidence)
        ):
            clause = max(case.clauses_on(call.concept), key=lambda clause: clause.weight, default=None)
            reading = ConceptReading(
                concept=call.concept,
                status="present" if call.status == "present" else "absent",
                confidence=call.confidence,
                stance=case.stance(call.concept),
                clause=clause and clause.id,
            )
            denial = statement(self._concepts[call.concept], "absent").rstrip(".")
            told.append((reading, self._name(call.concept) if call.status == "present" else denial, clause))
        narrative = paragraph(
            "narrative",
            case=case,
            guideline=case.guideline,
            readings=told,
            uncertain=[
                (self._writer.phrase(one.concept, "uncertain"), one.probability) for one in case.uncertain
            ],
            denials=self._denials(case),
            limits=self.limits(case),
            percent=percent,
        )
        return Reasoning(
            readings=[reading for reading, _, _ in told],
            combinations=[clause.id for clause in case.combinations],
            conflicts=case.conflicts,
            agreement=case.agreement,
            category=case.category and case.category.name,
            follow_up=case.category and case.category.follow_up,
            narrative=narrative,
        )

    def untaught(self, evidence: Evidence) -> list[str]:
        """The schema's concepts of which the model says nothing at all."""
        known = {*evidence.statuses, *evidence.withheld}
        return [name for name in self._concepts if name not in known]

    def limits(self, case: Assessment) -> str:
        """What every narrative must say of the model's limits, whoever writes the rest."""
        untaught, withheld = self.untaught(case.evidence), case.evidence.withheld
        return paragraph(
            "limits",
            case=case,
            guideline=case.guideline,
            untaught=list(map(self._name, untaught)),
            withheld=[self._name(name) for name in withheld if name != DIAGNOSIS],
            withholds_diagnosis=DIAGNOSIS in withheld,
        )

    def _denials(self, case: Assessment) -> str | int:
        """The end of a draft, which calls an organ with a finding only "otherwise normal"; or else a count."""
        flagged, denied = list[Conclusion](), list[Conclusion]()
        for call in case.evidence.calls:
            if call.status != "absent" or call not in case.noteworthy:
                group = denied if call.status == "absent" else flagged
                group.append(Conclusion(call.concept, call.status, call.probability))
        if len(denied) > _MAX_DENIALS:
            return len(denied)
        return self._writer.write(flagged + denied).removeprefix(self._writer.write(flagged))

    def _name(self, concept: str) -> str:
        return self._writer.phrase(concept, "present")


def _with_nouns[Node: (Schema, Concept)](node: Node) -> Node:
    """A concept named by an adjective takes its noun from its sentence: "The margin is spiculated"."""
    if node.concepts or not isinstance(node, Concept):
        return node.model_copy(update={"concepts": list(map(_with_nouns, node.concepts))})
    terms: list[str] = in_language(node.terms, LANGUAGE)
    label = node.label
    said = re.fullmatch(
        rf"The ([\w ]+) is (?:[\w ]+ )?{re.escape(label)}\.", statement(node, "present").replace("-", " ")
    )
    if not said or node.anatomy or (terms and terms[0].startswith(f"{label} ")):
        return node
    return node.model_copy(update={"terms": [f"{label} {said[1]}", *terms]})
