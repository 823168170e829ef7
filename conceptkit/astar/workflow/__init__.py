"""ASTAR in the shared workflows."""

from conceptkit.astar.settings import ASTARSettings as SETTINGS
from conceptkit.astar.workflow.studies import evaluate, run

__all__ = ["SETTINGS", "evaluate", "run"]
