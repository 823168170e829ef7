"""Spans, slots and the tree by a language model."""
