"""From reports to findings, and from findings to supervision."""
