# Truth for the concepts of `chest_xray`, from the MeSH codes that Open-I's coders gave each report.
# Each code is searched on its own, ignoring case. A concept is positive if a code matches `positive`;
# otherwise unscored if one matches `unscored` or `unindexed`; otherwise negative.
format_version: 1
unindexed: ^No Indexing$
concepts:
  heart:
    positive: ^Cardiomegaly|^Cardiac Shadow/.*(enlarged|borderline)
    unscored: ^Heart|^Cardiac Shadow|^Pericardial
  atelectasis:
    positive: ^Pulmonary Atelectasis
    unscored: hypoinflation|^Volume Loss
  pleural_effusion:
    positive: ^Pleural Effusion
    unscored: ^Costophrenic Angle|^Sulcus|^Hydropneumothorax
  pneumothorax:
    positive: ^(Hydro|Hemo)?pneumothorax
  emphysema:
    positive: ^(Pulmonary |Bullous )?Emphysema|^Pulmonary Disease, Chronic Obstructive
    unscored: hyperdistention|Hyperlucent|flattened
  fracture:
    positive: ^Fractures, Bone
    unscored: ^Deformity
  congestion:
    positive: ^Pulmonary Congestion
    unscored: ^Markings|^Pulmonary Edema|^Heart Failure
  pulmonary_edema:
    positive: ^Pulmonary Edema
  mass_lesion:
    positive: ^Nodule|^Mass/(lung|$)
    unscored: Granuloma|^Calcinosis|^Mass|round
  pneumonia:
    positive: ^Pneumonia|^Infiltrate|^Consolidation|^Airspace Disease
    unscored: ^Opacity|^Density
  central_venous_access:
    positive: ^Catheters, Indwelling
    unscored: ^Tube|^Medical Device
  bones_other:
    positive: degenerative|^Scoliosis|^Osteophyte|^Spondylosis|^Kyphosis|^Arthritis|^Bone Diseases
    unscored: ^Deformity|Vertebrae|^Spin|^Fractures
