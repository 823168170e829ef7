description: MedCBR on the subtracted images of CDD-CESM, every breast tested out of fold
method: medcbr
dataset: cesm
schema: mammography
seeds: [0, 1, 2]
settings:
  split: {folds: 5, validation: 0.15}
  by: [pathology]
systems:
  medcbr:
  medcbr-encoder: {preset: encoder}
  medcbr-multitask: {preset: multitask}
  medcbr-cbm: {preset: cbm}
  medcbr-probe: {preset: probe}
