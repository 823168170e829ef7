"""What a guideline makes of one case. The engine words it, and the verifier holds others to it."""

from functools import cached_property

from conceptkit.explain.guideline import Category, Clause, Guideline
from conceptkit.explain.records import Agreement, Call, Diagnosis, Evidence, Stance

#: Probabilities are read back from tables with six decimals.
_ROUNDING = 1e-5


class Assessment:
    """A case's diagnosis, category and advice, which never contradict each other.

    The last label is the diagnosis only with a positive category, and the first is stated without doubt only
    with a negative one. Suspicious findings raise the risk to the least that their category allows.
    """

    def __init__(self, evidence: Evidence, guideline: Guideline) -> None:
        self.evidence, self.guideline = evidence, guideline
        self.calls = {call.concept: call for call in evidence.calls}
        #: The clauses that apply, by id.
        self.clauses = {clause.id: clause for clause in guideline.applying(evidence.statuses)}
        self.diagnosis = evidence.diagnosis
        #: The probability of the guideline's last label, if it has categories to grade that.
        self.risk: float | None = None
        self.category: Category | None = None
        #: Whether the findings, and not the model, set the risk.
        self.is_raised = False
        if self.diagnosis and guideline.categories:
            self._grade(self.diagnosis)
        #: The diagnosis as the guideline spells it.
        self.label = guideline.label_for(self.diagnosis.label) if self.diagnosis else None

    def _grade(self, diagnosis: Diagnosis) -> None:
        statuses, last = self.evidence.statuses, list(self.guideline.labels)[-1]
        is_last = self.guideline.label_for(diagnosis.label) == last
        risk = diagnosis.probability if is_last else 1 - diagnosis.probability
        lowest = self.guideline.lowest_risk(statuses)
        self.risk, self.is_raised = max(risk, lowest), bool(lowest) and risk <= lowest + _ROUNDING
        if risk < lowest - _ROUNDING:  # The model's own terms no longer add up to this probability.
            is_last = is_last or lowest > 0.5
            diagnosis = Diagnosis(
                label=last if is_last else diagnosis.label, probability=lowest if is_last else 1 - lowest
            )
        self.category = self.guideline.grade(statuses, self.risk, is_last or diagnosis.uncertain)
        if any(one.positive for one in self.guideline.categories):
            diagnosis = diagnosis.model_copy(update={"uncertain": self.category.positive and not is_last})
        self.diagnosis = diagnosis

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
    def uncertain(self) -> list[Call]:
        """The concepts that are neither affirmed nor denied, the likeliest first."""
        calls = [call for call in self.evidence.calls if call.status == "uncertain"]
        return sorted(calls, key=lambda call: -call.probability)

    @property
    def combinations(self) -> list[Clause]:
        """The clauses on several concepts that apply."""
        return [clause for clause in self.clauses.values() if len(clause.when) > 1]

    def favoured_by(self, concept: str) -> set[str]:
        """The labels that a concept speaks for, with the status it has here."""
        return {label for clause in self.clauses_on(concept) for label in clause.favours}

    def stance(self, concept: str) -> Stance:
        """How a concept bears on the diagnosis."""
        if not self.label or not (favoured := self.favoured_by(concept)):
            return "neutral"
        return "supports" if self.label in favoured else "opposes"

    @property
    def conflicts(self) -> list[str]:
        """The concepts that oppose the diagnosis, then the ids of clauses on concepts that exclude each other."""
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
    def is_unexplained(self) -> bool:
        """Whether the last label is suspected although no finding speaks for it."""
        if not (self.category and self.category.positive):
            return False
        last = list(self.guideline.labels)[-1]
        return not self.is_raised and not any(last in clause.favours for clause in self.clauses.values())
