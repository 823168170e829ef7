# The 15 descriptors of a breast lesion on ultrasound that MedCBR predicts, after the BI-RADS lexicon.
format_version: 1
name: breast_ultrasound
description: Descriptors of one breast lesion on B-mode ultrasound
language: en
concepts:
  - name: posterior_features
    concepts:
      - name: shadowing
        description: The tissue behind the lesion is darker than the tissue beside it
        terms: [posterior shadowing, acoustic shadow, posterior shadow, posterior attenuation]
        prompts: {present: There is posterior shadowing., absent: There is no posterior shadowing.}
      - name: enhancement
        description: The tissue behind the lesion is brighter than the tissue beside it
        terms: [posterior enhancement, acoustic enhancement, through transmission]
        prompts: {present: There is posterior enhancement., absent: There is no posterior enhancement.}
  - name: other_findings
    concepts:
      - name: halo
        description: A bright band of transition around the lesion
        terms: [echogenic halo, "echogenic|hyperechoic|bright rim|halo|rind|collar"]
        prompts: {present: An echogenic halo surrounds the lesion., absent: There is no echogenic halo.}
      - name: skin_thickening
        description: The skin over the lesion is thicker than 2 mm
        terms: [thickened skin, "skin + thick*", "cutaneous|dermal thickening"]
        prompts: {present: The skin is thickened., absent: The skin is not thickened.}
      - name: calcifications
        description: Bright specks of calcium in or near the lesion
        terms: [microcalcifications, "*calcif*", calcium, "echogenic|hyperechoic foci|specks"]
        prompts: {present: Calcifications are present., absent: There are no calcifications.}
  - name: margin
    concepts:
      - name: circumscribed
        description: The whole margin is sharp
        terms: [well defined, "well|sharply|clearly demarcated|marginated|delineated|defined",
          "sharp|smooth margin|border|edge|outline|contour"]
        prompts: {present: The margin is circumscribed., absent: The margin is not circumscribed.}
      - name: indistinct
        description: Some of the margin cannot be told from the tissue around it
        terms: [ill defined, "poorly defined|demarcated|marginated|delineated", "blurred|blurry|fuzzy|hazy"]
        prompts: {present: The margin is indistinct., absent: The margin is not indistinct.}
      - name: angular
        description: The margin has sharp corners
        terms: [angulated, angularity, sharp corners]
        prompts: {present: The margin is angular., absent: The margin is not angular.}
      - name: microlobulated
        description: The margin has many small undulations
        terms: [microlobulation, "microlobul*", "micro lobul*", scalloped]
        prompts: {present: The margin is microlobulated., absent: The margin is not microlobulated.}
      - name: spiculated
        description: Thin lines radiate from the margin
        terms: [spiculation, "spicul*", stellate, spiky, "radiating lines|strands|spikes"]
        prompts: {present: The margin is spiculated., absent: The margin is not spiculated.}
  - name: shape
    concepts:
      - name: regular_shape
        description: The lesion is oval or round
        terms: [oval, round, ovoid, elliptical, regular, regularly shaped]
        prompts: {present: The shape is regular., absent: The shape is irregular.}
  - name: echogenicity
    concepts:
      - name: hypoechoic
        description: Darker than subcutaneous fat
        terms: ["hypoecho*", "hypo echo*", "low|reduced echogenicity", echo poor, darker than fat]
        prompts: {present: The lesion is hypoechoic., absent: The lesion is not hypoechoic.}
      - name: hyperechoic
        description: Brighter than subcutaneous fat
        terms: ["hyperecho*", "hyper echo*", "high|increased echogenicity", brighter than fat]
        prompts: {present: The lesion is hyperechoic., absent: The lesion is not hyperechoic.}
      - name: heterogeneous
        description: A solid lesion with a mixture of echo patterns
        terms: ["heterogen*", inhomogeneous, "mixed echogenicity|echotexture|echoes|echo"]
        prompts: {present: The echo pattern is heterogeneous., absent: The echo pattern is not heterogeneous.}
      - name: cystic
        description: Wholly or partly fluid, that is anechoic or complex cystic and solid
        terms: [anechoic, fluid filled, "fluid component|content"]
        prompts: {present: The lesion is at least partly cystic., absent: The lesion is not cystic.}
