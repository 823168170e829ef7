description: The paper's three seeds, for RadPRISM and its two baselines on Open-I.
method: radprism
dataset: openi
schema: chest_xray
seeds: [0, 1, 2]
settings:
  split: {folds: 5, validation: 0.08}
systems:
  radprism:
  radprism-global: {preset: global}
  radprism-cls-probe: {preset: cls-probe}
