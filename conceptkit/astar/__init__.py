"""ASTAR: a reporting template induced from a corpus of reports, and the measures of any template."""
