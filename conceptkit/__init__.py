"""Turn images and free-text reports into models a clinician can inspect concept by concept.

Research software, not a medical device. Each name is imported on first use, so `import conceptkit` is quick.
"""

import importlib
import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from conceptkit.astar.data import ASTARDataModule
    from conceptkit.astar.module import ASTAR
    from conceptkit.core.errors import AwaitingAnswersError, InputError
    from conceptkit.core.schema.concepts import Concept, Schema
    from conceptkit.datasets.catalog import load_dataset, write_demo
    from conceptkit.evaluation.registry import metric
    from conceptkit.explain.guideline import Guideline
    from conceptkit.medcbr.data.datamodule import MedCBRDataModule
    from conceptkit.medcbr.module import MedCBR
    from conceptkit.radprism.data.datamodule import RadPRISMDataModule
    from conceptkit.radprism.module import RadPRISM
    from conceptkit.radprism.workflow.search import search
    from conceptkit.review.background import review
    from conceptkit.workflows.diff import diff
    from conceptkit.workflows.discover import discover
    from conceptkit.workflows.evaluate import evaluate
    from conceptkit.workflows.experiment import run
    from conceptkit.workflows.export import export
    from conceptkit.workflows.induce import induce
    from conceptkit.workflows.predict import load, predict
    from conceptkit.workflows.schemas import check_schema, schema_tree, start_schema
    from conceptkit.workflows.structure import structure
    from conceptkit.workflows.suggest import suggest_schema
    from conceptkit.workflows.train import train

__all__ = [
    "ASTAR",
    "ASTARDataModule",
    "AwaitingAnswersError",
    "Concept",
    "Guideline",
    "InputError",
    "MedCBR",
    "MedCBRDataModule",
    "RadPRISM",
    "RadPRISMDataModule",
    "Schema",
    "check_schema",
    "diff",
    "discover",
    "evaluate",
    "export",
    "induce",
    "load",
    "load_dataset",
    "metric",
    "predict",
    "review",
    "run",
    "schema_tree",
    "search",
    "start_schema",
    "structure",
    "suggest_schema",
    "train",
    "write_demo",
]

_HOMES = {
    "ASTAR": "astar.module",
    "ASTARDataModule": "astar.data",
    "AwaitingAnswersError": "core.errors",
    "Concept": "core.schema.concepts",
    "Guideline": "explain.guideline",
    "InputError": "core.errors",
    "MedCBR": "medcbr.module",
    "MedCBRDataModule": "medcbr.data.datamodule",
    "RadPRISM": "radprism.module",
    "RadPRISMDataModule": "radprism.data.datamodule",
    "Schema": "core.schema.concepts",
    "check_schema": "workflows.schemas",
    "diff": "workflows.diff",
    "discover": "workflows.discover",
    "evaluate": "workflows.evaluate",
    "export": "workflows.export",
    "induce": "workflows.induce",
    "load": "workflows.predict",
    "load_dataset": "datasets.catalog",
    "metric": "evaluation.registry",
    "predict": "workflows.predict",
    "review": "review.background",
    "run": "workflows.experiment",
    "schema_tree": "workflows.schemas",
    "search": "radprism.workflow.search",
    "start_schema": "workflows.schemas",
    "structure": "workflows.structure",
    "suggest_schema": "workflows.suggest",
    "train": "workflows.train",
    "write_demo": "datasets.catalog",
}

# ONNX Runtime starts to send usage data when it is imported, by whichever library, unless this is set.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Otherwise transformers fetches compiled kernels from the hub and runs them, as soon as a model is on a GPU.
os.environ.setdefault("USE_HUB_KERNELS", "NO")
# Torch's threads would spin while they wait for each other, which on a busy machine wastes most of its time.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

# A subpackage takes its name here when it is first imported. Getting that over with leaves it to the function.
importlib.import_module(f"{__name__}.review")
globals().pop("review", None)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
