description: What the status-aware loss adds on Open-I, against the paper's InfoNCE with the same head and encoders.
method: radprism
dataset: openi
schema: chest_xray
settings:
  split: {folds: 5, validation: 0.08}
  probe: null
systems:
  radprism:
  radprism-infonce: {loss: infonce, imputation: {coverage: 0.65}, target_coverage: 0.1}
