description: >-
  A trained model on CheXlocalize: classification and grounding on the test part, through the paper's mapping,
  with map thresholds from the validation part. Nothing is trained. Name another run with --model (MODEL=).
method: radprism
dataset: chexlocalize
model: runs/radprism-openi
settings:
  mapping: chexpert
