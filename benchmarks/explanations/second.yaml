# Written by the language model that wrote the verifier, which was later revised against it.
findings:
  shadowing: [posterior shadowing, acoustic shadowing deep to the mass, a dark acoustic shadow, shadowing posteriorly]
  enhancement: [posterior enhancement, enhancement deep to the mass, enhanced through transmission]
  halo: [a surrounding halo, a hyperechoic rim around the mass, an echogenic rind]
  skin_thickening: [overlying skin thickening, thickened skin, an abnormally thick skin line]
  calcifications: [internal calcifications, punctate echogenic foci, calcified deposits]
  circumscribed: [circumscribed margins, a smooth and well-defined edge, a clearly delineated boundary, circumscription of the mass]
  indistinct: [indistinct margins, a poorly defined boundary, a hazy edge, marginal indistinctness]
  angular: [angular margins, an angulated outline, angular projections]
  microlobulated: [microlobulated margins, a scalloped edge, multiple microlobulations]
  spiculated: [spiculated margins, a spiculated contour, radiating spicules, marginal spiculations]
  regular_shape: [an oval shape, a regular round-to-oval configuration, a rounded shape]
  not_regular_shape: [an irregular configuration, irregularity of shape, an irregular form]
  hypoechoic: [a hypoechoic appearance, a predominantly hypoechoic matrix, an echo-poor interior]
  hyperechoic: [a hyperechoic appearance, increased echogenicity, a hyperechoic matrix]
  heterogeneous: [heterogeneous echotexture, an inhomogeneous interior, a heterogeneous internal pattern]
  cystic: [cystic features, an anechoic area, a complex cystic and solid pattern]
unlisted: [increased Doppler flow, a non-parallel orientation, nipple retraction, an enlarged lymph node, surrounding oedema, a mural nodule,
  invasion of the fascia, an intraductal component]
outcomes:
  benign: [a benign mass, a benign aetiology, benign pathology]
  malignant: [malignant disease, carcinoma, breast cancer, a malignant aetiology]
opening:
  - The model's diagnosis is {label}, with an estimated probability of {percent}.
  - This lesion was predicted to be {label} ({percent} probability).
  - "Model output: {label}, {percent}."
  - The system considers the mass {label}.
  - At {percent}, {outcome} is the model's leading diagnosis.
  - According to the image model, the lesion is {label} (confidence {percent}).
leaning:
  - The mass demonstrates {finding} ({percent} confidence), which is suggestive of {outcome} [{clause}].
  - Per [{clause}], {finding}, detected with a confidence of {percent}, supports {outcome}.
  - "{finding} ({percent}) weighs in favour of {outcome} [{clause}]."
  - Another feature is {finding} ({percent}), commonly seen in {outcome} [{clause}].
  - The guideline links {finding} ({percent}) to {outcome} (clause {clause}).
  - The model is {percent} confident of {finding}, an indicator of {outcome} [{clause}].
  - While not conclusive on its own, {finding} ({percent}) argues for {outcome} [{clause}].
  - Evidence for {outcome} comes from {finding} ({percent}) [{clause}].
neutral:
  - "{finding} ({percent}) carries no diagnostic weight by itself [{clause}]."
  - The mass also has {finding} ({percent}), a neutral descriptor [{clause}].
  - Both benign and malignant masses can show {finding} ({percent}) [{clause}].
  - "{finding} was detected ({percent}) and neither raises nor lowers suspicion [{clause}]."
denial:
  - No {finding} was identified.
  - The mass is without {finding}.
  - The model did not detect {finding}.
  - "{finding} is not present."
  - There is no sign of {finding}.
  - The examination is negative for {finding}.
  - "{finding} could not be identified."
  - We see no {finding} here.
aside:
  - The mass additionally exhibits {finding}.
  - "{finding} adds to the picture."
  - Also worth noting is {finding}.
  - The appearance suggests {finding} as well.
  - "{finding} cannot be excluded."
  - This impression is reinforced by {finding}.
agree:
  - The concept evidence is in agreement with the diagnosis.
  - Collectively these descriptors fit the prediction.
  - The overall pattern matches the model's output.
disagree:
  - The concept evidence disagrees with the diagnosis, so a second read is warranted.
  - Collectively these descriptors are not consistent with the prediction.
  - Note the discrepancy between the descriptors and the model's output.
  - The weight of the findings runs against the prediction.
undecided:
  - The descriptors leave the question open.
closing:
  - "Impression: BI-RADS {category}. Management: {follow_up}."
  - These findings warrant a BI-RADS {category} assessment and {follow_up}.
  - The appropriate category is {category}, for which the guideline prescribes {follow_up}.
  - Overall this is best classified as BI-RADS {category}; the patient should have {follow_up}.
  - Accordingly, the lesion is rated category {category}, with {follow_up} as the next step.
follow_ups:
  routine: [routine screening, continued annual screening, routine follow-up only]
  short_interval: [follow-up imaging in six months, short-term follow-up, a 6-month repeat scan]
  biopsy: [a core biopsy, tissue diagnosis, image-guided biopsy, percutaneous biopsy]
