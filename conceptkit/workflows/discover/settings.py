"""What can be changed about a discovery."""

from typing import Any, NamedTuple, Self

from pydantic import Field

from conceptkit.core.settings import Settings
from conceptkit.study.job import Job
from conceptkit.workflows import methods


class DiscoverSettings(Settings):
    """All that `--set` can change about `discover`."""

    #: A concept is kept if the reports of this many training patients affirm it.
    min_positives: int = Field(default=5, ge=1)
    #: Changes to each method's own settings, as in `--set radprism.epochs=10`.
    astar: dict[str, Any] = Field(default_factory=dict)
    radprism: dict[str, Any] = Field(default_factory=dict)
    #: None trains no MedCBR, even where the table has a `label` column.
    medcbr: dict[str, Any] | None = Field(default_factory=dict)


class System(NamedTuple):
    """One method of the chain, under the job's preset."""

    method: str
    name: str
    settings: Any

    @classmethod
    def of(cls, method: str, job: Job, changes: dict[str, Any]) -> Self:
        [named] = methods.method(method).systems(job, {method: {}}, changes, f"--set {method}").items()
        return cls(method, *named)
