description: Concepts discovered in Open-I with no schema, against the built-in schema, out of fold on the human MeSH codes.
method: discover
dataset: openi
# Only to compare with. Discovery never sees it.
schema: chest_xray
settings:
  # Every fold induces its own schema, so that every patient is tested and none shapes what tests them.
  split: {folds: 3, validation: 0.08}
  # Both sides are scored zero-shot.
  radprism: {probe: null}
