"""What a guideline makes of one case. The engine words it, and the verifier holds others to it."""

from functools import cached_property

from conceptkit.explain.guideline import Category, Clause, Guideline
from conceptkit.explain.records import Agreement, Call, Evidence, Stance


class Assessment:
    def __init__(self, evidence: Evidence, guideline: Guideline) -> None:
        self.evidence, self.guideline = evidence, guideline
        self.calls = {call.concept: call for call in evidence.calls}
        #: The clauses that apply, by id.
        self.clauses = {clause.id: clause for clause in guideline.applying(evidence.statuses)}
        #: The diagnosis as the guideline spells it.
        self.label = guideline.label_for(evidence.diagnosis.label) if evidence.diagnosis else None

    def clauses_on(self, concept: str) -> list[Clause]:
        """Those that apply to this concept alone."""
        return [clause for clause in self.clauses.values() if list(clause.when) == [concept]]

    @cached_property
    def noteworthy(self) -> list[Call]:
        """What must be explained: concepts that are present, corrected, or telling by their absence."""
        return [
            call
            for call in self.evidence.calls
            if call.status == "present" or call.corrected or self.clauses_on(call.concept)
        ]

    @property
    def combinations(self) -> list[Clause]:
        return [clause for clause in self.clauses.values() if len(clause.when) > 1]

    def favoured_by(self, concept: str) -> set[str]:
        return {label for clause in self.clauses_on(concept) for label in clause.favours}

    def stance(self, concept: str) -> Stance:
        if not self.label or not (favoured := self.favoured_by(concept)):
            return "neutral"
        return "supports" if self.label in favoured else "opposes"

    @property
    def conflicts(self) -> list[str]:
        opposing = [call.concept for call in self.noteworthy if self.stance(call.concept) == "opposes"]
        return opposing + [clause.id for clause in self.combinations if clause.contradiction]

    @cached_property
    def agreement(self) -> Agreement:
        """Each clause adds its weight to the labels it favours and takes it from the others."""
        if not self.label:
            return "undecided"
        leaning = [clause for clause in self.clauses.values() if clause.favours]
        scores = {
            label: round(sum(c.weight if label in c.favours else -c.weight for c in leaning), 6)
            for label in self.guideline.labels
        }
        if scores[self.label] < max(scores.values()):
            return "disagree"
        return "agree" if scores[self.label] > 0 else "undecided"

    @property
    def risk(self) -> float | None:
        """The probability that the guideline's categories grade."""
        if not (self.guideline.categories and self.evidence.diagnosis):
            return None
        probability = self.evidence.diagnosis.probability
        return probability if self.label == list(self.guideline.labels)[-1] else 1 - probability

    @property
    def category_by_risk(self) -> Category | None:
        if (risk := self.risk) is None:
            return None
        return next(category for category in self.guideline.categories if round(risk, 9) <= category.risk[1])

    @cached_property
    def category(self) -> Category | None:
        """The category of the risk, or the highest that a clause demands."""
        if self.category_by_risk is None:
            return None
        names = [self.category_by_risk.name, *filter(None, (c.at_least for c in self.clauses.values()))]
        return self.guideline.category(max(names, key=self.guideline.category_names.index))
