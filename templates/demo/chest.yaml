# The generated chest archive: what is drawn, how often, and how its reports are worded.
# `shape` names a drawing; `levels` is the part of the lung it may lie in, from 0 (top) to 1 (base).
# Sentences may use {side}, {zone}, {size} and {mm}. The smallest findings are often hedged.
format_version: 1
sites: {north: 1.0, south: 1.15}  # each site's gamma
sides: [right, left]
zones: [upper, mid, lower]
sizes: [small, moderate, large]
layouts:
  - "INDICATION: {indication}\nCOMPARISON: {comparison}\nFINDINGS: {findings}\nIMPRESSION: {impression}"
  - "Clinical history: {indication}\n\nFindings:\n{findings}\n\nImpression:\n{impression}"
  - "EXAMINATION: Chest, frontal view.\nINDICATION: {indication}\nFINDINGS: {findings}\nCONCLUSION: {impression}"
indications:
  - Cough and fever, question pneumonia.
  - Sudden chest pain. Rule out pneumothorax.
  - Breathless on exertion. Evaluate for pleural effusion.
  - Weight loss in a smoker. Assess for a mass.
  - Low saturation after surgery, query atelectasis.
  - Ankle swelling. Cardiomegaly?
  - Work-up before an operation.
comparisons: [None available., No earlier study at hand., Not requested.]
normal_impressions:
  - Nothing acute in the chest.
  - Unremarkable frontal radiograph.
  - No abnormality is demonstrated.
asides:
  - The trachea lies in the midline.
  - The ribs appear intact, with no fracture.
  - The mediastinum is not widened.
  - There are no signs of pulmonary edema.
  - The upper abdomen looks unremarkable.
concepts:
  heart:
    shape: silhouette
    prevalence: 0.25
    lasting: true
    present:
      - The heart is enlarged.
      - Cardiomegaly is present.
      - The cardiac silhouette is enlarged, spanning over half the chest.
      - There is cardiomegaly with a globular outline.
    uncertain: [The heart may be enlarged., Probable cardiomegaly.]
    absent:
      - The heart is of normal size.
      - No cardiomegaly.
      - The cardiac silhouette is not enlarged.
  pleural_effusion:
    shape: meniscus
    prevalence: 0.24
    present:
      - There is a {size} {side} pleural effusion.
      - A {size} effusion fills the {side} costophrenic angle.
      - Pleural fluid forms a meniscus on the {side}.
      - "{size} {side}-sided pleural effusion."
    uncertain:
      - Possible {size} {side} pleural effusion.
      - Haze at the {side} base may represent an effusion.
    absent:
      - No pleural effusion is seen.
      - There is no pleural fluid on either side.
      - Both costophrenic angles are sharp, without effusion.
  pneumothorax:
    shape: rim
    prevalence: 0.2
    present:
      - There is a {size} {side} pneumothorax.
      - A {side} pneumothorax measures {mm} mm at the apex.
      - "{size} pneumothorax on the {side}, with a visible pleural line."
    uncertain:
      - A {size} {side} apical pneumothorax cannot be excluded.
      - Suspected pneumothorax on the {side}.
    absent: [No pneumothorax., There is no sign of pneumothorax., A pneumothorax is not seen.]
  pneumonia:
    shape: cloud
    prevalence: 0.22
    present:
      - Patchy consolidation in the {side} {zone} zone.
      - There is pneumonia in the {side} {zone} lung.
      - A {size} infiltrate occupies the {side} {zone} zone.
    uncertain:
      - Hazy shadowing in the {side} {zone} zone could be pneumonia.
      - Possible early consolidation in the {side} {zone} lung.
    absent:
      - No consolidation.
      - Both lungs are free of infiltrate.
      - There is no evidence of pneumonia.
  atelectasis:
    shape: band
    prevalence: 0.2
    levels: [0.7, 0.95]
    present:
      - A band of atelectasis crosses the {side} {zone} zone.
      - Plate-like atelectasis at the {side} base.
      - There is linear atelectasis in the {side} {zone} lung.
    uncertain:
      - A streak at the {side} base probably represents atelectasis.
      - Possible {side} basal atelectasis.
    absent: [No atelectasis., "The lungs are fully expanded, without atelectasis."]
  mass_lesion:
    shape: disc
    prevalence: 0.2
    levels: [0, 0.8]
    present:
      - A {mm} mm round mass lies in the {side} {zone} zone.
      - There is a well-defined mass in the {side} {zone} lung.
      - "{side} {zone} zone mass, {mm} mm across."
    uncertain:
      - A round shadow in the {side} {zone} zone is suspicious for a nodule.
      - Possible {mm} mm nodule in the {side} {zone} lung.
    absent: [No nodule or mass., No lung mass is identified., There are no pulmonary nodules.]
  pacemaker:
    shape: can
    prevalence: 0.18
    lasting: true
    left_share: 0.8
    present:
      - A pacemaker lies over the {side} upper chest.
      - "{side}-sided pacemaker with one lead in the right ventricle."
      - There is a single-lead pacemaker on the {side}.
  central_venous_access:
    shape: line
    prevalence: 0.2
    left_share: 0.25
    present:
      - A {side} jugular central venous catheter ends in the superior vena cava.
      - There is a central line on the {side}, with its tip well placed.
      - Central venous catheter entering from the {side} side of the neck.
    absent: [The central line has been removed.]
    denied_share: 0.05
