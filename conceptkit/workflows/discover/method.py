"""Discovery: the other methods in a chain, from images and reports alone to a model."""

from conceptkit.workflows.discover.settings import DiscoverSettings as SETTINGS
from conceptkit.workflows.discover.studies import run

__all__ = ["SETTINGS", "run"]
