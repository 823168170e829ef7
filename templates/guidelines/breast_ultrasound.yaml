# A paraphrase of the ideas of ACR BI-RADS for ultrasound, written by a language model for this project.
# It is not the Atlas, no radiologist has reviewed it, and its weights are rough. Copy it and edit it.
format_version: 1
name: breast_ultrasound
labels:
  benign: [benignity, benignancy, harmless, non cancerous, non malignant]
  malignant: [malignancy, cancer, cancerous, carcinoma]
reporting: >-
  Describe one lesion in the words of the lexicon, in this order: shape, margin, echo pattern, posterior
  features, then halo, calcifications and skin. Name what is there; deny a feature only where its absence
  matters. Give no size, side or position that the image does not show. Close with one sentence on what the
  features imply together.
diagnostic: >-
  Shape and margin weigh most, and the echo pattern least. No single feature proves or excludes cancer. One
  suspicious feature outweighs several reassuring ones, so it sets the lowest category that may be given;
  several together raise that floor. Where cancer is suspected, the category follows its probability.
  Where features point both ways, say so.
clauses:
  - id: US-1
    when: {regular_shape: present}
    favours: benign
    weight: 2
    at_least: "2"
    text: An oval or round mass pushes tissue aside, as cysts and fibroadenomas do.
  - id: US-2
    when: {regular_shape: absent}
    favours: malignant
    weight: 2
    at_least: "4A"
    text: An irregular mass has grown unevenly, which is typical of invasion.
  - id: US-3
    when: {circumscribed: present}
    favours: benign
    weight: 2
    at_least: "2"
    text: A sharp margin all round suggests a capsule or a wall.
  - id: US-4
    when: {indistinct: present}
    favours: malignant
    at_least: "4A"
    text: A margin that fades into its surroundings may mean infiltration.
  - id: US-5
    when: {angular: present}
    favours: malignant
    at_least: "4A"
    text: Corners form where a tumour grows along paths of low resistance.
  - id: US-6
    when: {microlobulated: present}
    favours: malignant
    at_least: "4A"
    text: Many small undulations may be tumour filling neighbouring ducts and lobules.
  - id: US-7
    when: {spiculated: present}
    favours: malignant
    weight: 3
    at_least: "4B"
    text: Radiating lines reflect invasion or its fibrous reaction, and are the strongest single sign.
  - id: US-8
    when: {hypoechoic: present}
    at_least: "3"
    text: Most solid masses of either kind are darker than fat, so this alone decides little.
  - id: US-9
    when: {hyperechoic: present}
    favours: benign
    at_least: "2"
    text: A mass that is brighter than fat throughout is rarely cancer.
  - id: US-10
    when: {heterogeneous: present}
    favours: malignant
    weight: 0.5
    at_least: "3"
    text: A mixed echo pattern may reflect necrosis, though large fibroadenomas show it too.
  - id: US-11
    when: {cystic: present}
    favours: benign
    at_least: "2"
    text: Fluid usually means a cyst; any solid part is judged by its own shape and margin.
  - id: US-12
    when: {shadowing: present}
    favours: malignant
    at_least: "3"
    text: Fibrous tumours absorb sound and darken what lies behind them, as scars also do.
  - id: US-13
    when: {enhancement: present}
    at_least: "2"
    text: Sound passes easily through fluid and through cellular tumours, so this decides little.
  - id: US-14
    when: {halo: present}
    favours: malignant
    weight: 2
    at_least: "4A"
    text: A bright band around a mass may be infiltration or oedema at its edge.
  - id: US-15
    when: {calcifications: present}
    favours: malignant
    at_least: "3"
    text: Calcium within a mass raises concern for disease in the ducts.
  - id: US-16
    when: {skin_thickening: present}
    favours: malignant
    at_least: "3"
    text: Thick skin may mean blocked lymphatics, unless treatment or infection explains it.
  - id: US-17
    when: {regular_shape: present, circumscribed: present}
    favours: benign
    text: A regular shape with a sharp margin is the usual picture of a harmless mass.
  - id: US-18
    when: {cystic: present, circumscribed: present, enhancement: present}
    favours: benign
    weight: 2
    text: Fluid within a sharp wall and brightness behind it describe a cyst.
  - id: US-19
    when: {regular_shape: absent, spiculated: present}
    favours: malignant
    weight: 2
    at_least: "4C"
    text: An irregular mass with spicules is the classic picture of invasive cancer.
  - id: US-20
    when: {regular_shape: absent, halo: present}
    favours: malignant
    at_least: "4B"
    text: An irregular mass within a bright band is likely to be infiltrating.
  - id: US-21
    when: {regular_shape: absent, indistinct: present, shadowing: present}
    favours: malignant
    at_least: "4B"
    text: An irregular, poorly bounded mass that casts a shadow suggests a fibrous tumour.
  - id: US-22
    when: {circumscribed: present, indistinct: present}
    contradiction: true
    text: A margin cannot be both circumscribed and indistinct; the suspicious reading counts.
  - id: US-23
    when: {circumscribed: present, angular: present}
    contradiction: true
    text: A margin cannot be both circumscribed and angular; the suspicious reading counts.
  - id: US-24
    when: {circumscribed: present, microlobulated: present}
    contradiction: true
    text: A margin cannot be both circumscribed and microlobulated; the suspicious reading counts.
  - id: US-25
    when: {circumscribed: present, spiculated: present}
    contradiction: true
    text: A margin cannot be both circumscribed and spiculated; the suspicious reading counts.
  - id: US-26
    when: {hypoechoic: present, hyperechoic: present}
    contradiction: true
    text: A mass cannot be both darker and brighter than fat throughout.
  - id: US-27
    when: {regular_shape: present, cystic: absent}
    at_least: "3"
    text: A solid mass is watched for growth even when it looks harmless.

# `positive` categories call for tissue sampling, and `risk`, the range of the probability of the last label, chooses
# among them. A case that is not suspected gets the lowest category that its findings allow.
scale: [BI-RADS, BIRADS, category]
categories:
  - {name: "1", meaning: negative, risk: [0, 0], follow_up: routine}
  - {name: "2", meaning: benign, risk: [0, 0.005], follow_up: routine}
  - {name: "3", meaning: probably benign, risk: [0.005, 0.02], follow_up: short_interval}
  - {name: 4A, meaning: low suspicion, risk: [0.02, 0.1], follow_up: biopsy, positive: true}
  - {name: 4B, meaning: moderate suspicion, risk: [0.1, 0.5], follow_up: biopsy, positive: true}
  - {name: 4C, meaning: high suspicion, risk: [0.5, 0.95], follow_up: biopsy, positive: true}
  - {name: "5", meaning: highly suggestive of malignancy, risk: [0.95, 1], follow_up: biopsy, positive: true}
follow_ups:
  routine:
    text: Return to routine screening.
    terms: ["routine|annual|regular|usual|normal|standard|yearly screening|surveillance|follow|imaging|mammography",
      no further action|workup|work]
  short_interval:
    text: Image again in six months.
    terms: [short interval|term, "six|6 month", "half a year"]
  biopsy:
    text: Take a tissue sample by biopsy.
    terms: ["biops*", "tissue sampling|sample|diagnosis", "histolog*", core needle, needle sampling, sampled]

# For the verifier: words that deny a concept, and findings that this schema cannot have predicted.
opposites:
  regular_shape: [irregular, irregularity, irregularly shaped, "misshapen|amorphous", "non oval|round"]
  circumscribed: [uncircumscribed, noncircumscribed]
  heterogeneous: [homogeneous, uniform echotexture]
other_findings: [architectural distortion, "vascular*", "hypervascular*", doppler, blood flow, "*adenopathy", lymph node,
  "duct|ductal dilatation|dilation|ectasia|extension|changes", dilated ducts, "skin|nipple retraction", edema, taller than wide,
  wider than tall, "parallel|nonparallel|vertical|horizontal orientation", isoechoic, "stiff*", elastography, "septa*", chest wall,
  "pectoral*", satellite, palpable, "necro*", "*capsul*", hemorrhage, debris, "metasta*", axillary, "cooper*", "multifocal*"]
