description: Concepts discovered in the generated chest archive, against the built-in schema. Every result is synthetic.
method: discover
dataset: demo_chest
# Only to compare with. Discovery never sees it.
schema: chest_xray
settings:
  split: {validation: 0.15, test: 0.25}
