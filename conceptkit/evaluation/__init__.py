"""The metric registry, its bootstrap, and one file of pure functions per metric family."""
