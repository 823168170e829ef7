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
        terms: [posterior shadowing, acoustic shadow, posterior shadow, posterior attenuation,
          "shadow*", "attenuat*", "darken*|darkness + behind|posterior*|distal|deep|beneath"]
        prompts: {present: There is posterior shadowing., absent: There is no posterior shadowing.}
      - name: enhancement
        description: The tissue behind the lesion is brighter than the tissue beside it
        terms: [posterior enhancement, acoustic enhancement, through transmission,
          "sound|acoustic transmission", "brighten*|brightness + behind|posterior*|distal|deep|beneath"]
        prompts: {present: There is posterior enhancement., absent: There is no posterior enhancement.}
  - name: other_findings
    concepts:
      - name: halo
        description: A bright band of transition around the lesion
        terms: [echogenic halo, "echogenic|hyperechoic|bright rim|halo|rind|collar",
          "echogenic|hyperechoic|bright band|border|ring|zone|boundary|cuff"]
        prompts: {present: An echogenic halo surrounds the lesion., absent: There is no echogenic halo.}
      - name: skin_thickening
        description: The skin over the lesion is thicker than 2 mm
        terms: [thickened skin, "skin + thick*", "cutaneous|dermal thickening",
          "dermis|dermal|cutaneous + thick*"]
        prompts: {present: The skin is thickened., absent: The skin is not thickened.}
      - name: calcifications
        description: Bright specks of calcium in or near the lesion
        terms: [microcalcifications, "*calcif*", calcium, "echogenic|hyperechoic foci|specks"]
        prompts: {present: Calcifications are present., absent: There are no calcifications.}
  - name: margin
    concepts:
      - name: circumscribed
        description: The whole margin is sharp
        terms: [circumscribed margin, well defined, "well|sharply|clearly demarcated|marginated|delineated|defined",
          "sharp|smooth|crisp|distinct|clear|clean|abrupt margin|border|edge|outline|contour|boundary|interface", "sharply outlined|bounded"]
        prompts: {present: The margin is circumscribed., absent: The margin is not circumscribed.}
      - name: indistinct
        description: Some of the margin cannot be told from the tissue around it
        terms: [indistinct margin, ill defined, "poorly defined|demarcated|marginated|delineated", "fuzzy|hazy",
          "blur*", "unclear|vague|fading|faint margin|border|edge|outline|contour|boundary", "poorly|ill bounded|outlined|demarcated", "poor definition|demarcation"]
        prompts: {present: The margin is indistinct., absent: The margin is not indistinct.}
      - name: angular
        description: The margin has sharp corners
        terms: [angular margin, angulated, angularity, sharp corners,
          "angulat*", angled, "pointed|acute corners|angles", jagged]
        prompts: {present: The margin is angular., absent: The margin is not angular.}
      - name: microlobulated
        description: The margin has many small undulations
        terms: [microlobulated margin, microlobulation, "microlobul*", "micro lobul*", scalloped,
          "fine|finely|small|tiny lobul*|undulat*", "scallop*"]
        prompts: {present: The margin is microlobulated., absent: The margin is not microlobulated.}
      - name: spiculated
        description: Thin lines radiate from the margin
        terms: [spiculated margin, spiculation, "spicul*", stellate, spiky, "radiating lines|strands|spikes",
          spikes, spiked]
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
        terms: [hypoechoic echotexture, "hypoecho*", "hypo echo*", echo poor, darker than fat,
          "low|reduced|decreased internal| echogenicity|echoes", "dark interior|mass|lesion|echotexture"]
        prompts: {present: The lesion is hypoechoic., absent: The lesion is not hypoechoic.}
      - name: hyperechoic
        description: Brighter than subcutaneous fat
        terms: [hyperechoic echotexture, "hyperecho*", "hyper echo*", "high|increased echogenicity", brighter than fat,
          "high|increased internal echogenicity", "echogenic|bright interior|mass|lesion|echotexture", echo rich]
        prompts: {present: The lesion is hyperechoic., absent: The lesion is not hyperechoic.}
      - name: heterogeneous
        description: A solid lesion with a mixture of echo patterns
        terms: [heterogeneous echotexture, "heterogen*", inhomogeneous,
          "mixed|uneven|nonuniform|patchy internal| echoes|echo|echotexture|echogenicity", "non uniform"]
        prompts: {present: The echo pattern is heterogeneous., absent: The echo pattern is not heterogeneous.}
      - name: cystic
        description: Wholly or partly fluid, that is anechoic or complex cystic and solid
        terms: [cystic component, anechoic, fluid filled, "fluid component|content",
          cystic change, "echo free", "liquid|fluid space|portion|area|part"]
        prompts: {present: The lesion is at least partly cystic., absent: The lesion is not cystic.}
