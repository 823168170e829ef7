"""A guideline: prose for people and language models, and clauses and categories that a program can check."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.files import PathLike
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import Status
from conceptkit.core.settings import Settings, Word, Words, write_yaml
from conceptkit.core.tables import header_key

Polarity = Literal["present", "absent"]
#: A category's range leaves out its lower end, so the least risk in it lies this far above.
_JUST_ABOVE = 1e-3


class Clause(Settings):
    """What follows when all of `when` holds."""

    id: str = Field(pattern=r"^\w[\w.-]*$")
    when: dict[Word, Polarity] = Field(min_length=1)
    text: Word
    #: The labels it speaks for. With none it is neutral.
    favours: Words = Field(default_factory=list)
    weight: float = Field(default=1, gt=0)
    #: The lowest category that may be given.
    at_least: Word | None = None
    #: Whether the concepts in `when` exclude each other.
    contradiction: bool = False


class Category(Settings):
    """One step of an assessment scale, such as BI-RADS 4A."""

    name: Word
    meaning: str = ""
    #: The probabilities of the guideline's last label: above the first number, up to the second.
    risk: tuple[float, float]
    follow_up: Word
    #: Whether it counts as a positive test. Such a category is given only where the last label is suspected.
    positive: bool = False


class FollowUp(Settings):
    """What a category advises."""

    text: Word
    #: How a narrative may name it.
    terms: Words = Field(default_factory=list)


class Guideline(Settings):
    """How findings bear on a diagnosis, and which category and advice follow from them.

    Its arguments are the keys of a guideline's YAML file, each described below. Pass it, or the file, as
    `guideline=` to a model's `explain`.

    >>> clause = {"id": "K-1", "when": {"effusion": "present"}, "favours": "torn", "text": "Fluid follows tears."}
    >>> knee = Guideline(name="knee", labels=["intact", "torn"], clauses=[clause])
    >>> [clause.id for clause in knee.applying({"effusion": "present"})]
    ['K-1']
    """

    format_version: int = Field(default=1, ge=1, le=1)
    name: Word
    #: `derived` from training data, or made of a `schema`'s descriptions.
    origin: Literal["written", "derived", "schema"] = "written"
    #: The diagnoses, each with other words for it. Risks are those of the last.
    labels: dict[Word, Words] = Field(default_factory=dict)
    #: How to write a report, and how to weigh findings.
    reporting: str = ""
    diagnostic: str = ""
    clauses: list[Clause] = Field(default_factory=list)
    #: Words that stand before a category's name; the first is the one we write.
    scale: Words = Field(default=["category"], min_length=1)
    #: From the lowest risk to the highest.
    categories: list[Category] = Field(default_factory=list)
    follow_ups: dict[Word, FollowUp] = Field(default_factory=dict)
    #: Words that deny a concept without a negation, as "irregular" does.
    opposites: dict[Word, Words] = Field(default_factory=dict)
    #: Findings of the field that are no concept, so that a narrative which states one has invented it.
    other_findings: Words = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _accept_plain_labels(cls, data: object) -> object:
        if isinstance(data, dict) and isinstance(data.get("labels"), list):
            return data | {"labels": {str(label): [] for label in data["labels"]}}
        if isinstance(data, dict) and isinstance(data.get("labels"), dict):
            return data | {"labels": {label: words or [] for label, words in data["labels"].items()}}
        return data

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        for kind, names in (("clause id", [c.id for c in self.clauses]), ("category", self.category_names)):
            if repeated := [name for name, count in Counter(names).items() if count > 1]:
                raise ValueError(f"{kind} {repeated[0]!r} is used twice. Rename one.")
        for clause in self.clauses:
            _require(clause.favours, self.labels, f"clause {clause.id!r}, key 'favours'", "labels")
            floor = filter(None, [clause.at_least])
            _require(floor, self.category_names, f"clause {clause.id!r}, key 'at_least'", "categories")
        for category in self.categories:
            _require([category.follow_up], self.follow_ups, f"category {category.name!r}", "follow_ups")
        if self.categories:
            if len(self.labels) != 2:
                raise ValueError("key 'categories' needs two `labels`, the one that risks refer to last.")
            edges = [0, *(edge for category in self.categories for edge in category.risk), 1]
            if edges[::2] != edges[1::2] or any(low > high for low, high in pairwise(edges)):
                raise ValueError(
                    "key 'categories': each risk must start where the last ends, from 0 up to 1."
                )
        return self

    @property
    def category_names(self) -> list[str]:
        return [category.name for category in self.categories]

    @property
    def findings_decide(self) -> bool:
        """Whether its clauses tell the negative categories apart. If not, the risk has to."""
        negative = {one.name for one in self.categories if not one.positive}
        return any(clause.at_least in negative for clause in self.clauses)

    def category(self, name: str | None) -> Category | None:
        """The category of this name, if there is one."""
        return next((category for category in self.categories if category.name == name), None)

    def applying(self, statuses: Mapping[str, Status]) -> list[Clause]:
        """The clauses whose conditions all hold. An uncertain concept meets none."""
        return [clause for clause in self.clauses if clause.when.items() <= statuses.items()]

    def floor(self, statuses: Mapping[str, Status]) -> Category | None:
        """The lowest category that these findings allow, if any clause sets one."""
        demanded = {clause.at_least for clause in self.applying(statuses)}
        return next((one for one in reversed(self.categories) if one.name in demanded), None)

    def lowest_risk(self, statuses: Mapping[str, Status]) -> float:
        """The least probability of the last label that these findings allow; 0 unless they are suspicious."""
        floor = self.floor(statuses)
        return min(floor.risk[0] + _JUST_ABOVE, 1) if floor and floor.positive else 0

    def grade(self, statuses: Mapping[str, Status], risk: float, suspected: bool | None) -> Category:
        """The category of a case, from its findings and its probability of the last label.

        `suspected` is whether that label cannot be ruled out. With None, the categories' ranges decide.
        A suspected case gets a positive category by its risk. Any other gets the lowest that its findings
        allow, because a model's risk also reflects how many of its training cases were ill.
        """
        by_risk = next(one for one in self.categories if round(risk, 9) <= one.risk[1])
        positive = [one for one in self.categories if one.positive]
        negative = [one for one in self.categories if not one.positive]
        if not (positive and negative):
            chosen = by_risk
        elif by_risk.positive if suspected is None else suspected:
            chosen = by_risk if by_risk.positive else positive[0]
        elif self.findings_decide:
            chosen = negative[0]
        else:
            chosen = negative[-1] if by_risk.positive else by_risk
        return max(chosen, self.floor(statuses) or chosen, key=self.categories.index)

    def label_for(self, label: str) -> str | None:
        """The guideline's own spelling of a label, or of another word for it."""
        spellings = {header_key(word): own for own, others in self.labels.items() for word in others}
        return (spellings | {header_key(own): own for own in self.labels}).get(header_key(label))

    def covers(self, labels: Sequence[str]) -> bool:
        """Whether each of a model's labels is a different one of the guideline's."""
        return len(set(map(self.label_for, labels)) - {None}) == len(labels)

    def check(self, schema: Schema, labels: Sequence[str] = ()) -> None:
        """Refuse a guideline that was written for other concepts or other diagnoses."""
        concepts = [leaf.name for leaf in schema.leaves]
        places = [(f"clause {clause.id!r}", name) for clause in self.clauses for name in clause.when]
        for place, name in [*places, *(("key 'opposites'", name) for name in self.opposites)]:
            if name not in concepts:
                raise InputError(
                    f"Guideline {self.name!r}, {place}: schema {schema.name!r} has no concept {name!r}. "
                    f"{suggest(name, concepts)}"
                )
        if self.labels and not self.covers(labels):
            raise InputError(
                f"Guideline {self.name!r} is about {', '.join(self.labels)}, but the labels are "
                f"{', '.join(labels)}. List each label under the guideline's `labels`."
            )

    def save(self, path: PathLike) -> None:
        """Write it as a YAML file that a user can edit."""
        write_yaml(Path(path), {"format_version": 1} | self.model_dump(mode="json", exclude_defaults=True))


def _require(names: Iterable[str], known: Iterable[str], place: str, key: str) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{place}: {name!r} is not among `{key}`. {suggest(name, known)}")
