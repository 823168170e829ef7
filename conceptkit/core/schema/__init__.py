"""Concepts, what reports say about them, and the formats that a schema is exchanged in."""
