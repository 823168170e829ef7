# Changes to MedCBR's default settings. `accurate` and `paper` apply to every system of a run; the others are
# comparisons, for `--baseline` or an experiment's `preset`.

accurate:
  image: {name: facebook/dinov2-base}

paper:
  image: {name: laion/CLIP-ViT-L-14-laion2B-s32B-b82K, clip: true, tune: all, learning_rate: 1.0e-5}
  lesion: &crop {scales: [1.3], depths: [1.0], pooling: [summary], spread: false, measurements: 0, copies: 0}
  whole: &whole {scales: [1.0], depths: [1.0], pooling: [summary], spread: false, copies: 0}
  focus: null
  augmentation: {degrees: 15, shift: 0.1, flip: 0.5}
  head: {components: null, shared: false, adapters: two_layer, diagnosis: image, guided: false,
    concept_variance: null, residual_variance: null, bottleneck_variance: null}
  losses: {contrast: 1, diagnosis: 2, concepts: 0.8}
  epochs: 150
  batch_size: 24
  learning_rate: 1.0e-5
  weight_decay: 0.01
  warmup_steps: 700  # 10 epochs of BUS-BRA
  thresholds: fixed
  passes: 1
  refit: false

# The ablation of the paper's Table 2. All see the same features as the full model.
encoder: {head: {diagnosis: image, residual_variance: 10, shared: false}, losses: {contrast: 0, concepts: 0}, reasoning: none}
bottleneck: {head: &bottleneck {diagnosis: concepts, coupling: joint, guided: false}, losses.contrast: 0, reasoning: none}
bottleneck-text: {head: *bottleneck, reasoning: none}
multitask: {head: &multitask {diagnosis: image, residual_variance: 10}, losses.contrast: 0, reasoning: none}
multitask-text: {head: *multitask, reasoning: none}

# Other concept bottlenecks.
cbm: {head: {diagnosis: concepts, coupling: "true", shared: false, guided: false}, losses.contrast: 0, reasoning: none}
pcbm:
  # These never tune the encoder, so they keep the default schedule under `--preset paper` too.
  <<: &frozen
    image.tune: 0
    epochs: 6
    batch_size: 1024
    learning_rate: 0.3
    weight_decay: 0
    passes: 10
    refit: true
    losses.contrast: 0
    reasoning: none
  head: &post_hoc {diagnosis: concepts, coupling: post_hoc, components: 256, shared: false, guided: false, adapters: linear,
    concept_variance: 10, residual_variance: 2, bottleneck_variance: 0.03, sparsity: 0.001}
pcbm-h: {<<: *frozen, head: {<<: *post_hoc, diagnosis: sum}}
label-free:
  <<: &clip
    <<: *frozen
    image: {name: laion/CLIP-ViT-L-14-laion2B-s32B-b82K, clip: true, download: false}
    lesion: *crop
    whole: *whole
    thresholds: fixed  # Others would need concept labels.
  head: {<<: *post_hoc, concepts: similarity, concept_variance: null}
adacbm:
  <<: *clip
  head: {concepts: text, components: null, shared: true, adapters: linear, diagnosis: concepts, coupling: joint, guided: false}

# Logistic regression on an encoder's summary token, for concepts and diagnosis alike.
probe: &probe
  focus: null
  lesion: *crop
  whole: *whole
  head: {diagnosis: image, residual_variance: 10, shared: false, adapters: linear}
  losses.contrast: 0
  reasoning: none

# The encoders of the paper's Table 1, frozen. Add `image.tune: all` to tune them as the paper does.
clip-rn50: {<<: *probe, image: {name: timm/resnet50_clip.openai, download: false}}
clip-vit-b32: {<<: *probe, image: {name: timm/vit_base_patch32_clip_224.openai, download: false}}
clip-vit-l14: {<<: *probe, image: {name: laion/CLIP-ViT-L-14-laion2B-s32B-b82K, download: false}}
siglip: {<<: *probe, image: {name: timm/ViT-B-16-SigLIP, download: false}}
biomedclip: {<<: *probe, image: {name: microsoft/BiomedCLIP-PubMedBERT_256-vit_base_patch16_224, download: false}}

# The same model without a mask or box.
whole-image: {region: whole, reasoning: none}

# The paper's Table 3.
readers: {kind: readers}
zero-shot: {kind: zero_shot}
no-guideline: {reasoning: ungrounded}
