description: RadPRISM and its two baselines on Open-I, out of fold, against the human MeSH codes.
method: radprism
dataset: openi
schema: chest_xray
settings:
  split: {folds: 5, validation: 0.08}
systems:
  radprism:
  radprism-global: {preset: global}
  radprism-cls-probe: {preset: cls-probe}
