description: RadPRISM and its two baselines on generated phantom radiographs. Every result is synthetic.
method: radprism
dataset: demo_chest
schema: chest_xray
settings:
  split: {validation: 0.15, test: 0.25}
systems:
  radprism:
  radprism-global: {preset: global}
  radprism-cls-probe: {preset: cls-probe}
