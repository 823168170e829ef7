"""From slots to a schema: the steps that are the same with and without a language model."""
