"""RadPRISM: each concept of a schema is aligned with the image in a subspace of its own."""
