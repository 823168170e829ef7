# RadPRISM's Supplementary Tables 7 (`classes`) and 8 (`grounding`), in the CheXpert labeler's column order.
# No Finding, Lung Opacity, Consolidation and Pleural Other have no counterpart in `chest_xray`.
format_version: 1
name: chexpert
description: From chest_xray to the classes of CheXpert and CheXlocalize
classes:
  Enlarged Cardiomediastinum: [mediastinum]
  Cardiomegaly: [heart]
  Lung Lesion: [mass_lesion]
  Edema: [congestion, pulmonary_edema]
  Pneumonia: [pneumonia]
  Atelectasis: [atelectasis]
  Pneumothorax: [pneumothorax]
  Pleural Effusion: [pleural_effusion]
  Fracture: [fracture]
  Support Devices: [airway, feeding_tube, central_venous_access, chest_drain, pacemaker, other_device]
grounding: [Cardiomegaly, Enlarged Cardiomediastinum, Atelectasis, Pneumothorax, Pleural Effusion, Lung Lesion]
