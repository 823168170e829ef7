"""Guidelines, explanations and their verifier, for any model's concepts."""
