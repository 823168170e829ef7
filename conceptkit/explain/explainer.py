"""From any model's predictions to verified explanations."""

from collections.abc import Sequence
from functools import partial

from conceptkit.core.schema.concepts import Schema
from conceptkit.explain.assessment import Assessment
from conceptkit.explain.guideline import Guideline
from conceptkit.explain.records import Author, Evidence, Explanation, Reasoning
from conceptkit.explain.sources import schema_guideline
from conceptkit.explain.verifier import Verifier
from conceptkit.llm import Client, Failed, Request, render


class Explainer:
    """Explains the predictions of any model for `schema`, with or without a diagnosis.

    Without a `guideline`, concepts are explained by the schema's descriptions. With a `client`, a language
    model writes the narratives. `read_evidence` makes the cases from a table of predictions.

    >>> from conceptkit.explain.records import Call
    >>> evidence = Evidence(calls=[Call(concept="halo", probability=0.8, status="present")])
    >>> [explanation] = Explainer(Schema.load("breast_ultrasound")).explain([evidence])
    >>> explanation.narrative[:22], explanation.faults
    ('Halo (confidence 80%).', [])
    """

    def __init__(self, schema: Schema, guideline: Guideline | None = None, client: Client | None = None):
        self.schema, self.guideline, self.client = schema, guideline or schema_guideline(schema), client
        self.verifier = Verifier(schema, self.guideline)
        self._narrator = self.verifier.narrator

    def explain(self, cases: Sequence[Evidence]) -> list[Explanation]:
        """A language model is told its faults and asked again; if they remain, the engine stands in."""
        answers = self.ask(cases) if self.client else [None] * len(cases)
        return [self._finish(evidence, answer) for evidence, answer in zip(cases, answers, strict=True)]

    def ask(self, cases: Sequence[Evidence], *, grounded: bool = True) -> list[Reasoning | Failed]:
        """The language model's own answers. For comparison it can go without guideline and verifier."""
        assert self.client is not None
        instructions = render("explain", guideline=self.guideline, grounded=grounded)
        requests = [
            Request(
                instructions,
                self._describe(evidence),
                Reasoning,
                check=partial(self._complaint, evidence) if grounded else None,
            )
            for evidence in cases
        ]
        return self.client.ask(requests, "Explaining")

    def _describe(self, evidence: Evidence) -> str:
        case = Assessment(evidence, self.guideline)
        wanted = {call.concept for call in case.noteworthy}
        return render("explain_case", case=case, wanted=wanted)

    def _complaint(self, evidence: Evidence, reasoning: Reasoning) -> str | None:
        return " ".join(fault.message for fault in self.verifier.faults(reasoning, evidence)) or None

    def _finish(self, evidence: Evidence, answer: Reasoning | Failed | None) -> Explanation:
        case = Assessment(evidence, self.guideline)
        if isinstance(answer, Reasoning):
            narrative = f"{answer.narrative} {self._narrator.limits(case)}".strip()
            reasoning = answer.model_copy(update={"narrative": narrative})
        else:
            reasoning = self._narrator.reason(case)
        cited = [*(reading.clause for reading in reasoning.readings), *reasoning.combinations]
        return Explanation(
            **dict(evidence) | {"diagnosis": case.diagnosis},
            **dict(reasoning),
            author=author_of(answer),
            rejected=(answer.complaint or answer.reason) if isinstance(answer, Failed) else None,
            faults=self.verifier.faults(reasoning, evidence),
            untaught=self._narrator.untaught(evidence),
            guideline=self.guideline.name,
            guideline_origin=self.guideline.origin,
            clauses={id: case.clauses[id].text for id in cited if id},
        )


def author_of(answer: object) -> Author:
    """Who writes, given a language model's answer, or None where none was asked."""
    return "embedded" if answer is None else "fallback" if isinstance(answer, Failed) else "llm"
