# Changes to RadPRISM's default settings. Under `--preset paper`, a baseline NAME uses paper-NAME.

accurate:
  image: {name: facebook/dinov2-base, size: 280}

global:
  variant: global
  loss: infonce
  temperature: 0.5
  value_gain: 0.1
  probe: null

cls-probe:
  variant: cls
  image: {depths: [1.0]}
  probe: {tempering: 0}

# An ImageNet network, fine-tuned on the same labels.
resnet18: &fine-tuned
  variant: fine-tuned
  image: {name: timm/resnet18.a1_in1k, size: 224, depths: [1.0], mean: null, std: null}
  probe: {tempering: 0.5}
  augmentation: {degrees: 8, shift: 0.05, zoom: 0.1, corners: [0, 0]}
  augmented_views: fresh
  epochs: 6
  batch_size: 32
  learning_rate: 1.0e-3
  weight_decay: 0.01

resnet50:
  <<: *fine-tuned
  image: {name: timm/resnet50.a1_in1k, size: 224, depths: [1.0], mean: null, std: null}

paper:
  image: {name: microsoft/rad-dino-maira-2, size: 518, depths: [1.0], mean: 0.5307, std: 0.2583}
  text: {name: Qwen/Qwen3-Embedding-4B, dimensions: 768}
  head: cross-attention
  dimensions: 540
  loss: infonce
  temperature: 0.07
  temperature_bounds: [0.02, 0.12]
  unmentioned: masked
  imputation: {coverage: 0.65}
  target_coverage: 0.1
  augmented_views: fresh
  epochs: 15
  min_steps: 0
  batch_size: 256
  learning_rate: 5.0e-5
  weight_decay: 1.0e-4
  gradient_clip: 1.0
  keep: best
  unit: image
  inner_folds: 1
  thresholds: youden
  retrieval: cosine
  probe:
    schedule: {epochs: 14, batch_size: 256, learning_rate: 5.0e-4, weight_decay: 1.0e-4}

paper-global:
  variant: global
  epochs: 20
  target_coverage: 0
  probe: null

paper-cls-probe:
  variant: cls
  probe:
    schedule: {epochs: 22}
