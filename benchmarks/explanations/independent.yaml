# Written by a language model that saw only a description of the keys. Three of its idioms were later taught to the verifier.
findings:
  shadowing: [posterior acoustic shadowing, an acoustic shadow behind it, marked attenuation of the beam deep to the lesion, posterior shadowing]
  enhancement: [posterior acoustic enhancement, increased through-transmission, a band of brighter echoes deep to the lesion, posterior enhancement]
  halo: [an echogenic halo, a thick echogenic rind, a hyperechoic rim, a bright ill-defined border zone around it]
  skin_thickening: [skin thickening, thickening of the overlying skin, a thickened dermis, focal cutaneous thickening]
  calcifications: [calcifications, internal microcalcifications, punctate calcific foci, tiny flecks of calcium]
  circumscribed: [a circumscribed margin, well-defined borders, a sharply demarcated edge, a crisp interface with the surrounding tissue]
  indistinct: [an indistinct margin, ill-defined borders, a poorly demarcated edge, a blurred boundary]
  angular: [an angular margin, angulated borders, sharp corners along its edge]
  microlobulated: [a microlobulated margin, microlobulations, a finely scalloped edge, multiple tiny lobulations along its border]
  spiculated: [a spiculated margin, spiculation, spicules radiating into the surrounding tissue, a stellate outline]
  regular_shape: [a regular shape, an oval or round shape, an ovoid configuration, a rounded and symmetrical form]
  not_regular_shape: [an irregular shape, an irregular configuration, a shape that is neither round nor oval, irregular morphology]
  hypoechoic: [a hypoechoic echo pattern, low echogenicity, an echo-poor interior, echoes darker than the surrounding fat]
  hyperechoic: [a hyperechoic echo pattern, increased echogenicity, an echogenic interior, echoes brighter than the surrounding fat]
  heterogeneous: [a heterogeneous echotexture, mixed echogenicity, an inhomogeneous internal echo pattern, non-uniform internal echoes]
  cystic: [a cystic component, fluid-filled spaces, a cystic appearance, anechoic fluid content]
unlisted:
  - internal vascularity on colour Doppler
  - architectural distortion
  - a dilated duct
  - an enlarged axillary lymph node
  - a non-parallel orientation
  - a wider-than-tall orientation
  - nipple retraction
  - oedema of the surrounding tissue
  - increased stiffness on elastography
  - a satellite nodule
  - invasion of the pectoralis muscle
  - a biopsy clip
  - intraductal extension
  - a fatty hilum
  - thickened Cooper's ligaments
  - a prominent feeding vessel
  - a postsurgical scar
  - an intramammary lymph node
  - skin retraction
  - fixation to the chest wall
  - compressibility under the probe
  - a ruptured implant
  - a thrombosed superficial vein
  - a sinus tract
  - dilated lymphatic channels
outcomes:
  benign: [a benign lesion, benignity, a non-cancerous process, a benign aetiology]
  malignant: [malignancy, a malignant lesion, breast cancer, a carcinoma]
opening:
  - "The model classifies this mass as {label}, with a probability of {percent}."
  - "On this image, the model's prediction is {label} ({percent})."
  - "The appearance is read by the model as most in keeping with {outcome}."
  - "Automated analysis puts the likelihood of {outcome} at {percent}."
  - "Overall, the model considers the lesion {label}."
  - "With {percent} probability, the model favours {outcome}."
  - "Model impression: {label} mass, estimated probability {percent}."
  - "This scan was assessed as {label}, for the reasons set out below."
leaning:
  - "The mass shows {finding} ({percent}), which favours {outcome} [{clause}]."
  - "With {percent} confidence, the model identifies {finding}, a feature that points towards {outcome} [{clause}]."
  - "The presence of {finding}, detected at {percent}, supports {outcome} [{clause}]."
  - "Evidence for {outcome} comes from {finding}, seen with a confidence of {percent} [{clause}]."
  - "According to [{clause}], the finding of {finding} ({percent} confidence) argues for {outcome}."
  - "The image demonstrates {finding} (confidence {percent}); this is typically associated with {outcome} [{clause}]."
  - "Tipping the balance towards {outcome} is the appearance of {finding}, rated at {percent} [{clause}]."
  - "The model is {percent} sure of {finding}, which it counts in favour of {outcome} [{clause}]."
  - "Note is made of {finding} ({percent}), in keeping with {outcome} [{clause}]."
  - "Because the lesion displays {finding} ({percent}), {outcome} becomes more likely [{clause}]."
  - "One pointer to {outcome} is {finding}, recognised with {percent} certainty [{clause}]."
  - "At a confidence of {percent}, the scan reveals {finding}, which [{clause}] links to {outcome}."
  - "The case for {outcome} is strengthened by {finding} [{clause}], observed with {percent} confidence."
  - "Sonographic evidence of {finding} ({percent}) suggests {outcome} [{clause}]."
  - "We also see {finding}, scored at {percent}, lending weight to a diagnosis of {outcome} [{clause}]."
neutral:
  - "The mass shows {finding} ({percent}), which favours neither diagnosis [{clause}]."
  - "The model detects {finding} with {percent} confidence, but this does not tip the balance either way [{clause}]."
  - "The presence of {finding} ({percent}) is non-specific, occurring in benign and malignant lesions alike [{clause}]."
  - "Although the image demonstrates {finding} at {percent}, [{clause}] treats this as diagnostically neutral."
  - "Note is made of {finding} (confidence {percent}), of no help in telling benign from malignant [{clause}]."
denial:
  - "There is no evidence of {finding}."
  - "The mass does not show {finding}."
  - "The model found no sign of {finding}."
  - "Nothing on this image suggests {finding}."
  - "The lesion lacks {finding}."
  - "The absence of {finding} is noted."
  - "The scan is negative for {finding}."
  - "We do not see {finding} here."
  - "The lesion is depicted without {finding}."
  - "Features looked for but not identified include {finding}."
aside:
  - "The mass also shows {finding}."
  - "Incidental note is made of {finding}."
  - "In addition, the image demonstrates {finding}."
  - "One can also make out {finding}."
  - "There is evidence of {finding} as well."
  - "Other observations include {finding}."
  - "The lesion is further characterised by {finding}."
  - "It is worth mentioning the presence of {finding}, too."
  - "A closer look reveals {finding}."
  - "Alongside this, the scan displays {finding}."
agree:
  - "Taken together, the findings agree with the prediction."
  - "The overall sonographic picture supports the model's diagnosis."
  - "On balance, these features point the same way as the classifier."
  - "The combined evidence is concordant with the predicted result."
  - "All told, there is no conflict between the findings and the model's call, which they bear out."
disagree:
  - "Taken together, the findings disagree with the prediction."
  - "The overall sonographic picture does not support the model's diagnosis."
  - "On balance, these features point the opposite way from the classifier."
  - "The combined evidence is at odds with the predicted result, so caution is warranted."
  - "All told, the findings and the model's call are discordant."
undecided:
  - "Taken together, the findings lean neither way."
  - "The combined evidence is equivocal, neither confirming nor contradicting the prediction."
closing:
  - "The assessment is BI-RADS {category}, and the recommendation is {follow_up}."
  - "This corresponds to BI-RADS category {category}, for which {follow_up} is advised."
  - "BI-RADS {category}: recommend {follow_up}."
  - "Given a BI-RADS rating of {category}, the appropriate next step is {follow_up}."
  - "The lesion falls into category {category} of BI-RADS, which calls for {follow_up}."
  - "In conclusion, {follow_up} is suggested (BI-RADS {category})."
follow_ups:
  routine: [routine screening, a return to the usual screening schedule, standard age-appropriate surveillance, continued annual breast imaging]
  short_interval: [short-interval follow-up, a repeat ultrasound in six months, early imaging reassessment, a six-month check to confirm stability]
  biopsy: [ultrasound-guided core biopsy, tissue sampling, histological confirmation, referral for needle biopsy]
