"""What a method offers the commands. A new one subclasses these, and gets a line in `workflows/methods.py`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.files import PathLike
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.runs.run import Run
from conceptkit.core.settings import Settings, merge
from conceptkit.core.training.ranks import Ranks
from conceptkit.study.job import Job, preset
from conceptkit.study.study import Study

if TYPE_CHECKING:
    from conceptkit.core.towers import Towers
    from conceptkit.study.model import ImageModel
    from conceptkit.study.prediction import Predictor


class Method[S: Settings, Result](ABC):
    """Makes a `Result`, such as a model or a schema, from a study's data under settings of the type `S`."""

    #: As users type it, and as `templates/presets/NAME.yaml` is called.
    name: str
    #: Its defaults are the default preset.
    settings: type[S]

    @abstractmethod
    def run(self, study: Study, systems: Mapping[str, S], seeds: Sequence[int]) -> Result:
        """Fit and score every system, write the results, and return what the first system made."""

    def open_run(
        self, command: str, out: PathLike | None, record: Mapping[str, Any], *, overwrite: bool, ranks: Ranks
    ) -> Run:
        """The folder that `run` writes into."""
        return Run(command, out, record, overwrite=overwrite, ranks=ranks)

    def systems(
        self, job: Job, variants: Mapping[str, Mapping[str, Any]], changes: Mapping[str, Any], source: object
    ) -> dict[str, S]:
        """The settings of each system that a run compares. `source` is how messages refer to the changes.

        Later layers win: the job's preset, the variant's own `preset`, the variant's other keys, `changes`.
        """
        systems, known = {}, ["preset", *self.settings.model_fields]
        for system, variant in variants.items():
            own = dict(variant)
            for key in merge({}, own):
                if key not in known:
                    raise InputError(
                        f"{source}: system {system!r}: unknown key {key!r}. {suggest(key, known)}"
                    )
            layers = preset(self.name, job.preset)
            for layer in (preset(self.name, own.pop("preset", "default"), job.preset), own, changes):
                layers = merge(merge({}, layers), layer)
            if job.preset != "default" and system.startswith(self.name):
                system = system.replace(self.name, f"{self.name}-{job.preset}", 1)
            systems[system] = self.settings().updated(layers, source)
        return systems


class ImageMethod[S: Settings, M: ImageModel](Method[S, M]):
    """A method whose result is a model of images, which can be stored, scored and asked."""

    #: The presets that `train` fits beside the model, so that its page has something to compare with.
    baselines: Sequence[str]
    #: Its part in `predict`.
    predictor: type[Predictor[M, Any]]

    @abstractmethod
    def load(self, folder: ModelFolder, job: Job, towers: Towers) -> M:
        """A stored model."""

    @abstractmethod
    def evaluate(self, study: Study, folder: ModelFolder, changes: Mapping[str, Any]) -> pd.DataFrame:
        """Score a stored model on the study's data, write the results, and return the metrics."""
