# How a template is laid out, in any language. Names are those of the vocabulary; induction/ has each language's words.
# These hold organs. They head a group only for what lies in none of them, and are never a field.
regions: [head, neck, chest, abdomen, pelvis, limbs, upper limb, lower limb, urinary tract, biliary system, vessels, artery, vein]
# These lie in every region, so they do not tell what was examined.
everywhere: [bones, vessels, soft tissues, lymphatic system]
# Anatomy that is listed apart from what it is a part of.
groups: {joint: joint, artery: vessels, aorta: aorta, thoracic aorta: aorta, abdominal aorta: aorta, axilla: axilla, esophagus: esophagus, skin: skin}
# The vocabulary gives these their usual organ, but the reports decide.
anywhere: [opacity, asymmetry, architectural distortion, lymph node, lymphadenopathy, vegetation, ischemia]
# These say nothing until the reports say where.
need_a_place: [lesion, thickening, thinning, dilatation, stenosis, obstruction, atrophy, hypertrophy, swelling, inflammation, infection, tumor,
  injury, fluid collection, occlusion, resection, tear, transplant]
# A finding whose English name ends so is told by its organ's field.
enlargement: "megaly$"
# Properties that reports affirm or deny as they do a finding: "no enhancement".
findable: [enhancement, vascularity]
# Properties whose values are each a finding, which is there or not.
signs: [echogenic foci]
# A value of several properties, such as "irregular", belongs to the first here unless the sentence names one.
unnamed: [shape, severity, composition, texture, distribution]
# Ways to say one thing. A finding gets a field for the commonest only.
alternatives: [[severity, amount], [location, position, quadrant], [distribution, number], [calcification distribution, distribution], [calcification type, shape]]
# Properties that any finding can have. They count for less against the limit on fields.
minor: [change, severity, acuity, distribution, number, type, appearance]
# Properties that an image cannot be asked for, or that do not say what a lesion looks like.
circumstances: [side, location, position, quadrant, change, acuity, severity, amount, number, type, category]
# A short code after these is a category: "BI-RADS 4a".
scales: ["*rads", bi|ti|pi|li|o|c|ni|vi|lung|cad rads, acr, bosniak, fazekas, gleason, modic, pfirrmann, kellgren lawrence, aspects score, deauville]
modalities:
  CT: [ct, cta, computed tomography, computertomographie, scanner, tdm, tomodensitométrie]
  MR: [mr, mri, mra, magnetic resonance, mrt, irm, 磁共振]
  US: [ultrasound, "sonogra*", "ultrasonogra*", "echocardiogra*", doppler, duplex, "échographi*", ultraschall, 超声, cdfi]
  XR: ["radiograph*", x ray|rays, xray, "röntgen*", 平片, 胸片]
