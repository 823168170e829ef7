# A paraphrase of the ideas of ACR BI-RADS for mammography, written by a language model for this project.
# It is not the Atlas, no radiologist has reviewed it, and its weights are rough. Copy it and edit it.
format_version: 1
name: mammography
labels:
  benign: [benignity, benignancy, harmless, non cancerous, non malignant]
  malignant: [malignancy, cancer, cancerous, carcinoma]
reporting: >-
  State the density of the breast first. For a mass give its shape and then its margin; for calcifications
  their type and then their distribution. Add any distortion, asymmetry or lymph node. Give no size, side or
  position that the image does not show. Close with one sentence on what the features imply together.
diagnostic: >-
  Judge a mass mainly by its margin, and calcifications by their type and distribution together. The most
  suspicious feature sets the lowest category that may be given. Where cancer is suspected, the category
  follows its probability. Density limits what can be seen but says nothing about a lesion that has been
  found. Where features point both ways, say so.
clauses:
  - id: MG-1
    when: {regular_shape: present}
    favours: benign
    at_least: "3"
    text: A round or oval mass pushes tissue aside, as cysts and fibroadenomas do.
  - id: MG-2
    when: {irregular_shape: present}
    favours: malignant
    weight: 2
    at_least: "4A"
    text: An irregular mass has grown unevenly, which is typical of invasion.
  - id: MG-3
    when: {lobulated: present}
    at_least: "3"
    text: A few broad lobes occur in masses of either kind.
  - id: MG-4
    when: {circumscribed: present}
    favours: benign
    weight: 2
    at_least: "3"
    text: A sharp margin suggests a capsule or a wall.
  - id: MG-5
    when: {ill_defined: present}
    favours: malignant
    at_least: "4A"
    text: A margin that fades into its surroundings may mean infiltration.
  - id: MG-6
    when: {spiculated: present}
    favours: malignant
    weight: 3
    at_least: "4C"
    text: Radiating lines reflect invasion or its fibrous reaction, unless a scar explains them.
  - id: MG-7
    when: {obscured: present}
    at_least: "3"
    text: A hidden margin cannot be judged; further views or ultrasound may show it.
  - id: MG-8
    when: {microlobulated: present}
    favours: malignant
    at_least: "4A"
    text: Many small undulations may be tumour filling neighbouring ducts and lobules.
  - id: MG-9
    when: {pleomorphic: present}
    favours: malignant
    weight: 2
    at_least: "4B"
    text: Fine particles of varied shape often lie in diseased ducts.
  - id: MG-10
    when: {amorphous: present}
    favours: malignant
    at_least: "4B"
    text: Hazy particles are cancer often enough to need sampling.
  - id: MG-11
    when: {fine_linear: present}
    favours: malignant
    weight: 3
    at_least: "4C"
    text: Thin broken lines are casts of a duct filled with dying tumour.
  - id: MG-12
    when: {branching: present}
    favours: malignant
    at_least: "4C"
    text: Casts that fork follow disease along the branches of a duct.
  - id: MG-13
    when: {vascular: present}
    favours: benign
    weight: 2
    at_least: "2"
    text: Parallel tracks lie in the wall of an artery.
  - id: MG-14
    when: {coarse: present}
    favours: benign
    weight: 2
    at_least: "2"
    text: Large lumps of calcium usually mark an ageing fibroadenoma.
  - id: MG-15
    when: {punctate: present}
    favours: benign
    at_least: "2"
    text: Tiny even dots usually form in normal lobules.
  - id: MG-16
    when: {lucent_centered: present}
    favours: benign
    weight: 2
    at_least: "2"
    text: A clear centre points to fat necrosis or to the skin.
  - id: MG-17
    when: {eggshell: present}
    favours: benign
    weight: 2
    at_least: "2"
    text: A thin shell lines a cyst or an oil cyst.
  - id: MG-18
    when: {round_calcifications: present}
    favours: benign
    at_least: "2"
    text: Smooth round particles usually form in normal lobules.
  - id: MG-19
    when: {regular_calcifications: present}
    favours: benign
    at_least: "2"
    text: Particles that all look alike are reassuring.
  - id: MG-20
    when: {dystrophic: present}
    favours: benign
    weight: 2
    at_least: "2"
    text: Large uneven deposits follow injury, surgery or radiation.
  - id: MG-21
    when: {clustered: present}
    at_least: "3"
    text: A small group is judged by the type of its particles.
  - id: MG-22
    when: {segmental: present}
    favours: malignant
    weight: 2
    at_least: "4A"
    text: A wedge towards the nipple traces one duct system and suggests disease within it.
  - id: MG-23
    when: {linear_distribution: present}
    favours: malignant
    weight: 2
    at_least: "4A"
    text: Particles in a line may lie in one duct.
  - id: MG-24
    when: {scattered: present}
    favours: benign
    weight: 2
    at_least: "2"
    text: Particles spread through the whole breast are almost always harmless.
  - id: MG-25
    when: {regional: present}
    at_least: "2"
    text: A wide area that follows no duct is judged by the type of its particles.
  - id: MG-26
    when: {low_density: present}
    text: A fatty breast hides little.
  - id: MG-27
    when: {moderate_density: present}
    text: Patches of dense tissue may hide a small mass.
  - id: MG-28
    when: {high_density: present}
    text: Very dense tissue lowers the sensitivity of the examination.
  - id: MG-29
    when: {architectural_distortion: present}
    favours: malignant
    weight: 2
    at_least: "4A"
    text: Tissue pulled out of line needs sampling, unless surgery explains it.
  - id: MG-30
    when: {asymmetry: present}
    at_least: "3"
    text: Unmatched tissue is usually normal, and matters when it is new or growing.
  - id: MG-31
    when: {lymph_node: present}
    favours: benign
    weight: 2
    at_least: "2"
    text: A node with a fatty centre is a normal part of the breast.
  - id: MG-32
    when: {regular_shape: present, circumscribed: present}
    favours: benign
    text: A regular shape with a sharp margin is the usual picture of a harmless mass.
  - id: MG-33
    when: {irregular_shape: present, spiculated: present}
    favours: malignant
    weight: 2
    at_least: "4C"
    text: An irregular mass with spicules is the classic picture of invasive cancer.
  - id: MG-34
    when: {pleomorphic: present, segmental: present}
    favours: malignant
    at_least: "4C"
    text: Varied particles along a duct system suggest extensive disease in the ducts.
  - id: MG-35
    when: {pleomorphic: present, linear_distribution: present}
    favours: malignant
    at_least: "4C"
    text: Varied particles in a line suggest disease in a duct.
  - id: MG-36
    when: {regular_shape: present, irregular_shape: present}
    contradiction: true
    text: A mass cannot be both regular and irregular; the suspicious reading counts.
  - id: MG-37
    when: {circumscribed: present, spiculated: present}
    contradiction: true
    text: A margin with spicules is not circumscribed; the suspicious reading counts.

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

# For the verifier: findings that this schema cannot have predicted.
other_findings: ["skin|trabecular thickening", "skin|nipple retraction", "*adenopathy", axillary, dilated duct, implant,
  milk of calcium, chest wall, "pectoral*", palpable]
