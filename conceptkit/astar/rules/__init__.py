"""Spans, slots and the tree without a language model."""
