description: A template induced from the generated archive's reports, against the built-in schema.
method: astar
dataset: demo_chest
schema: chest_xray
settings:
  split: {test: 0.2}
  scoring: {baselines: [chest_xray], scaling: true}
