"""ASTAR in the shared workflows."""

from conceptkit.astar.settings import ASTARSettings as SETTINGS
from conceptkit.workflows.methods.astar.studies import evaluate, run

__all__ = ["SETTINGS", "evaluate", "run"]
