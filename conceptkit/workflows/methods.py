"""One module per method, joining it to the shared workflows. Each is imported only when it is used."""

import importlib
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, cast

import pandas as pd

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.runs.run import Run
from conceptkit.core.settings import Settings
from conceptkit.study.job import Job
from conceptkit.study.study import Study

IMAGE_METHODS = ("radprism", "medcbr")
METHODS = (*IMAGE_METHODS, "astar", "discover")


class Method(Protocol):
    #: The method's settings, whose defaults are its default preset.
    SETTINGS: type[Settings]

    def run(self, study: Study, systems: Mapping[str, Any], seeds: Sequence[int]) -> Any:
        """Fit and score every system, write the results, and return the first system's model or schema."""

    def evaluate(self, study: Study, subject: Any, changes: Mapping[str, Any]) -> pd.DataFrame:
        """Score a `ModelFolder` or a `Schema` on the study's data, write the results, and return the metrics.

        Discovery has none: what it makes is scored by the method that it belongs to.
        """


class ImageMethod(Method, Protocol):
    #: The presets that `train` fits beside the model, so that its page has something to compare with.
    BASELINES: Sequence[str]
    #: What `predict` can be told, by `--set` or by an option of the same name.
    PREDICT_SETTINGS: type[Settings]

    def load(self, folder: ModelFolder, job: Job) -> Any:
        """The trained model, with `schema` and `predict(images)`."""

    def predict(self, run: Run, job: Job, model: Any, images: pd.DataFrame, settings: Any) -> None:
        """Write `predictions.csv` and the pages for `images`, as `gather_images` lists them."""


def method(name: str) -> Method:
    return cast(Method, _module(name, METHODS))


def image_method(name: str) -> ImageMethod:
    return cast(ImageMethod, _module(name, IMAGE_METHODS))


def _module(name: str, choices: Sequence[str]) -> object:
    if name not in choices:
        raise InputError(f"No method {name!r} does this. {suggest(name, choices)}")
    return importlib.import_module(
        "conceptkit.workflows.discover.method" if name == "discover" else f"conceptkit.{name}.workflow"
    )
