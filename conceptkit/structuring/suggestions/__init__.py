"""Proposes the words that a schema lacks, from a corpus and from findings that are known to be right."""

from conceptkit.structuring.suggestions.changes import Suggestion, apply
from conceptkit.structuring.suggestions.proposal import Proposal, propose
from conceptkit.structuring.suggestions.reference import Reference

__all__ = ["Proposal", "Reference", "Suggestion", "apply", "propose"]
