# What the phantom lesions show. The chances are made up, and say nothing about real lesions.
format_version: 1
labels: {benign: 0.6, malignant: 0.4}
concepts:
  regular_shape: {chance: [0.75, 0.15], absent: {bulges: 0.16}}
  spiculated: {chance: [0.03, 0.45], present: {spikes: 0.6}}
  angular: {chance: [0.08, 0.35], present: {corners: 0.3}}
  microlobulated: {chance: [0.08, 0.3], present: {scallops: 0.18}}
  indistinct: {chance: [0.2, 0.65], present: {blur: 3}}
  circumscribed: {chance: [1, 1], unless: [spiculated, angular, microlobulated, indistinct]}
  cystic: {chance: [0.25, 0.03], present: {level: -0.4}}
  hyperechoic: {chance: [0.15, 0.02], unless: [cystic], present: {level: 0.4}}
  heterogeneous: {chance: [0.2, 0.35], unless: [cystic, hyperechoic], present: {patches: 0.14}}
  hypoechoic: {chance: [0.85, 0.95], unless: [cystic, hyperechoic, heterogeneous], present: {level: -0.14}}
  shadowing: {chance: [0.1, 0.45], present: {behind: -0.6}}
  enhancement: {chance: [0.3, 0.12], unless: [shadowing], present: {behind: 0.6}}
  halo: {chance: [0.06, 0.45], present: {collar: 0.25}}
  calcifications: {chance: [0.08, 0.3], present: {specks: 0.7}}
  skin_thickening: {chance: [0.05, 0.2], present: {skin: 25}}
