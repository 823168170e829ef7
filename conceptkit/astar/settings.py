"""What can be changed about inducing a template and about measuring one."""

from typing import Self

from pydantic import Field, model_validator

from conceptkit.core.encoders.text import TextSettings
from conceptkit.core.settings import Settings, Words
from conceptkit.llm import LLMSettings


class InductionSettings(Settings):
    """How a template is induced. docs/astar.md explains each key."""

    text: TextSettings = TextSettings()
    max_fields: int = Field(default=120, ge=1, le=1000)
    #: A field, term or value needs this many patients, or else distinct reports, behind it.
    min_support: int = Field(default=3, ge=2)
    #: Whether the radiology vocabulary names findings and organs. Without it, all come from the corpus.
    vocabulary: bool = True
    #: Whether `induce` looks in the text for kinds of examination, and how many reports a kind's template needs.
    find_kinds: bool = True
    min_kind_reports: int = Field(default=10, ge=10)
    fewest_clusters: int = Field(default=50, ge=2)
    most_clusters: int = Field(default=300, ge=2, le=2000)
    #: Without a language model: the cosine from which two names count as one concept.
    synonymy: float = Field(default=0.72, gt=0, le=1)

    @model_validator(mode="after")
    def _check_bounds(self) -> Self:
        if self.fewest_clusters > self.most_clusters:
            raise ValueError("key 'fewest_clusters' is above 'most_clusters'. Lower it.")
        return self


class ScoringSettings(Settings):
    """What templates are tested on, and by which models."""

    #: Templates to compare with: built-in names, or files and patterns relative to the data.
    baselines: Words = Field(default_factory=list)
    #: A second corpus to test on: a data set that needs no folder, or a table with the same columns.
    other_corpus: str | None = None
    #: Also induce from 32, 64, 128 ... reports.
    scaling: bool = False
    #: The model that fills templates, and the one that matches, writes and judges. Each defaults to `--llm`.
    filler: LLMSettings | None = None
    judge: LLMSettings | None = None
    bertscore: bool = True
    #: Unless given, the text encoder.
    bertscore_model: str | None = None


class ASTARSettings(InductionSettings):
    """The settings of an experiment: those of induction, and `scoring`."""

    scoring: ScoringSettings = ScoringSettings()
