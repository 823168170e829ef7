# The verifier's cues and terms were revised against this phrase book.
findings:
  shadowing: [posterior acoustic shadowing, a shadow behind the mass, attenuation of the beam behind the lesion, distal shadowing]
  enhancement: [posterior acoustic enhancement, increased through-transmission, brightening behind the lesion]
  halo: [an echogenic halo, a bright rim, a thick hyperechoic halo, a peripheral echogenic band]
  skin_thickening: [skin thickening, thickening of the overlying skin, a thickened dermis]
  calcifications: [calcifications, intralesional microcalcifications, calcific foci]
  circumscribed: [a circumscribed margin, a well-defined border, a well-circumscribed outline, a sharply demarcated edge, a crisp margin]
  indistinct: [an indistinct margin, an ill-defined border, a poorly marginated edge, blurring of the margin]
  angular: [an angular margin, angulation of the contour, a sharply angled border]
  microlobulated: [a microlobulated margin, microlobulation, a finely lobulated contour]
  spiculated: [a spiculated margin, spiculation, a stellate outline, spicules at the edge]
  regular_shape: [a regular shape, an oval or round shape, an ovoid form, a regular outline]
  not_regular_shape: [an irregular shape, irregular morphology, an irregularly shaped mass, a non-oval shape]
  hypoechoic: [a hypoechoic echotexture, hypoechogenicity, low internal echogenicity]
  hyperechoic: [a hyperechoic echotexture, hyperechogenicity, an echogenic interior]
  heterogeneous: [a heterogeneous echo pattern, internal heterogeneity, mixed internal echoes]
  cystic: [a cystic component, anechoic content, a fluid-filled portion, cystic change]
unlisted: [internal vascularity, axillary lymphadenopathy, architectural distortion, central necrosis, a thin capsule, duct extension,
  a fluid-debris level, infiltration of the pectoral muscle, a second satellite nodule, a feeding vessel, disruption of the tissue planes,
  a taller-than-wide orientation, a hard elastogram, an enlarged axillary node, retraction of the nipple, thin internal septations, an implant, surrounding oedema]
outcomes:
  benign: [a benign lesion, benignity, a benign process, benign disease]
  malignant: [malignancy, a malignant lesion, cancer, a malignant process]
opening:
  - The classifier calls this lesion {label} with {percent} probability.
  - "Predicted diagnosis: {label} ({percent})."
  - With a probability of {percent}, the system favours {outcome}.
  - This mass is classified as {label}.
  - The AI reads the image as showing {outcome}, at {percent}.
  - The lesion is most likely {label} according to the network ({percent}).
leaning:
  - It detects {finding} ({percent}), which favours {outcome} [{clause}].
  - "{finding}, seen with {percent} confidence, points towards {outcome} [{clause}]."
  - Under [{clause}], {finding} ({percent}) is associated with {outcome}.
  - The model reports {finding} at {percent}; the guideline treats this as a sign of {outcome} ({clause}).
  - There is also {finding} (confidence {percent}), a feature that leans {label} [{clause}].
  - The presence of {finding} ({percent}) makes {outcome} more likely [{clause}].
  - Not to be overlooked is {finding} ({percent}), typical of {outcome}. [{clause}]
  - "{finding} ({percent}) tilts the balance to {outcome} [{clause}]."
  - "{outcome} is suggested by {finding} ({percent}) [{clause}]."
  - The model finds {finding} ({percent}). This counts in favour of {outcome} [{clause}].
  - With {percent} confidence there is {finding}, as one would expect in {outcome} [{clause}].
  - "{finding} ({percent}) raises the likelihood of {outcome} [{clause}]."
  - "[{clause}] links {finding}, found here at {percent}, to {outcome}."
  - On the side of {outcome} stands {finding} ({percent}) [{clause}].
neutral:
  - "{finding} ({percent}) is non-specific [{clause}]."
  - The model also finds {finding} ({percent}), which does not separate benign from malignant masses [{clause}].
  - Little weight goes to {finding} ({percent}), as it occurs in either kind of lesion [{clause}].
  - "{finding} is noted at {percent} but is not decisive [{clause}]."
denial:
  - There is no {finding}.
  - "{finding} was not detected."
  - The model found no evidence of {finding}.
  - "{finding} is absent."
  - The lesion lacks {finding}.
  - The image does not show {finding}.
  - Nothing indicates {finding}.
  - The absence of {finding} is noted.
aside:
  - "{finding} is also evident."
  - In addition, the lesion shows {finding}.
  - There may also be {finding}.
  - The risk is raised further by {finding}.
  - Note is made of {finding}, which is not unusual.
  - Any plan should take account of {finding}.
  - "{finding} adds to the picture."
  - The reader should also weigh {finding}.
agree:
  - Taken together, the concepts support the diagnosis.
  - On balance the descriptors are concordant with this prediction.
  - There is no real conflict between the findings and the prediction.
disagree:
  - Overall, the concepts do not support this diagnosis.
  - The descriptors conflict with the prediction, which should be treated with caution.
  - On balance the findings point the other way.
  - The imaging features are hard to reconcile with that call.
undecided:
  - The findings are evenly balanced.
closing:
  - This is BI-RADS {category}, and the next step is {follow_up}.
  - "Final assessment: category {category}. Recommendation: {follow_up}."
  - A BI-RADS category of {category} applies, so {follow_up} is advised.
  - I assign BIRADS {category} and recommend {follow_up}.
  - The case falls in BI-RADS category {category}, which calls for {follow_up}.
follow_ups:
  routine: [routine screening, routine annual follow-up, a return to normal screening without biopsy]
  short_interval: [short-interval follow-up, a repeat ultrasound in 6 months, six-month surveillance rather than biopsy]
  biopsy: [biopsy, ultrasound-guided core needle biopsy, tissue sampling, histological confirmation]
