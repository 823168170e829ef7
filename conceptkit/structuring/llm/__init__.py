"""Reading reports with a language model."""
