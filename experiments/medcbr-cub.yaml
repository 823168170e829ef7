description: MedCBR on the official split of CUB-200-2011, or of some of its classes
method: medcbr
dataset: cub
seeds: [0]
settings:
  split.validation: 0.08
  # Species are far easier to tell apart than lesions, so the priors are looser.
  head: {concept_variance: 30, residual_variance: 10}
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
