description: MedCBR and its ablation on generated phantom lesions
method: medcbr
dataset: demo_lesions
schema: breast_ultrasound
seeds: [0]
settings:
  split: {test: 0.3, validation: 0.15}
  image.size: 112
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
  # Run with --llm.
  medcbr-zero-shot: {preset: zero-shot}
  medcbr-no-guideline: {preset: no-guideline}
