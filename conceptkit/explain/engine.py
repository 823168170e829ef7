"""The embedded reasoner: it words a guideline's assessment, with no language model."""

from conceptkit.core.schema.concepts import Schema
from conceptkit.explain.assessment import Assessment
from conceptkit.explain.records import ConceptReading, Reasoning
from conceptkit.explain.wording import paragraph, percent, statement


def reason(case: Assessment, schema: Schema) -> Reasoning:
    concepts = {leaf.name: leaf for leaf in schema.leaves}
    told = []
    for call in sorted(case.noteworthy, key=lambda call: (-abs(call.contribution or 0), -call.confidence)):
        clause = max(case.clauses_on(call.concept), key=lambda clause: clause.weight, default=None)
        reading = ConceptReading(
            concept=call.concept,
            status=call.status,
            confidence=call.confidence,
            stance=case.stance(call.concept),
            clause=clause and clause.id,
        )
        told.append((reading, statement(concepts[call.concept], call.status), clause))
    against = [
        text[0].lower() + text[1:].rstrip(".") for reading, text, _ in told if reading.stance == "opposes"
    ]
    narrative = paragraph(
        "narrative",
        guideline=case.guideline,
        diagnosis=case.evidence.diagnosis,
        readings=told,
        corrected={call.concept for call in case.noteworthy if call.corrected},
        combinations=case.combinations,
        agreement=case.agreement,
        leans=bool(case.guideline.labels),
        against=against,
        category=case.category,
        raised=case.category != case.category_by_risk,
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
