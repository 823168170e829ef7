description: MedCBR on BrEaST, every patient tested out of fold
method: medcbr
dataset: breast_usg
schema: breast_ultrasound
seeds: [0, 1, 2]
settings:
  split: {folds: 5, validation: 0.15}
systems:
  medcbr:
  medcbr-encoder: {preset: encoder}
  medcbr-bottleneck: {preset: bottleneck}
  medcbr-bottleneck-text: {preset: bottleneck-text}
  medcbr-multitask: {preset: multitask}
  medcbr-multitask-text: {preset: multitask-text}
  medcbr-cbm: {preset: cbm}
  medcbr-pcbm: {preset: pcbm}
  medcbr-pcbm-h: {preset: pcbm-h}
  medcbr-probe: {preset: probe}
  medcbr-whole-image: {preset: whole-image}
  radiologists: {preset: readers}
  # Run where their encoder is on disk.
  medcbr-label-free: {preset: label-free}
  medcbr-adacbm: {preset: adacbm}
  medcbr-clip-rn50: {preset: clip-rn50}
  medcbr-clip-vit-b32: {preset: clip-vit-b32}
  medcbr-clip-vit-l14: {preset: clip-vit-l14}
  medcbr-siglip: {preset: siglip}
  medcbr-biomedclip: {preset: biomedclip}
  # Run with --llm.
  medcbr-zero-shot: {preset: zero-shot}
  medcbr-no-guideline: {preset: no-guideline}
