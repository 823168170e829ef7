"""The built-in metrics: one file of pure functions for each family."""
