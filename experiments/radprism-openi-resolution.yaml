description: 224 against 518 pixels on Open-I. It needs the full-size images to mean much, and 8 GB of cache.
method: radprism
dataset: openi
schema: chest_xray
settings:
  split: {folds: 5, validation: 0.08}
systems:
  radprism-224: {image.size: 224}
  radprism-518: {image.size: 518}
