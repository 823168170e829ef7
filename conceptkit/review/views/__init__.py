"""One view for each kind of output that a run may hold."""
