# The label columns of CheXlocalize's tables.
format_version: 1
classes:
  - No Finding
  - Enlarged Cardiomediastinum
  - Cardiomegaly
  - Lung Opacity
  - Lung Lesion
  - Edema
  - Consolidation
  - Pneumonia
  - Atelectasis
  - Pneumothorax
  - Pleural Effusion
  - Pleural Other
  - Fracture
  - Support Devices
# Where the segmentations call a class by another name than the tables do.
segmentation_names:
  Airspace Opacity: Lung Opacity
