# A concept named after an organ and one of these words, such as `liver_disease`, stands for anything wrong with that organ.
anything_wrong: [abnormal, abnormality, anomaly, disease, disorder, pathology, finding, change, damage,
  Befund, Erkrankung, Pathologie, Veränderung, anomalie, maladie, atteinte, 异常, 疾病]
