# The 31 descriptors of a mammographic abnormality that MedCBR predicts, after the BI-RADS lexicon.
format_version: 1
name: mammography
description: Descriptors of one mass or group of calcifications on a mammogram
language: en
concepts:
  - name: mass_shape
    concepts:
      - name: regular_shape
        description: The mass is round or oval
        terms: [oval, ovoid, round mass, round shape, regular mass]
        prompts: {present: The mass has a regular shape., absent: The mass has no regular shape.}
      - name: irregular_shape
        description: The mass is neither round, oval nor lobulated
        terms: [irregular, irregularly shaped]
        prompts: {present: The mass has an irregular shape., absent: The mass has no irregular shape.}
      - name: lobulated
        description: The outline has a few broad lobes
        terms: [lobulated shape, lobular shape, macrolobulated]
        prompts: {present: The mass is lobulated., absent: The mass is not lobulated.}
  - name: mass_margin
    concepts:
      - name: circumscribed
        description: At least three quarters of the margin is sharp and none is suspicious
        terms: [circumscribed margin, well defined, sharp margin]
        prompts: {present: The margin is circumscribed., absent: The margin is not circumscribed.}
      - name: ill_defined
        description: The margin fades into the tissue around it
        terms: [ill defined margin, indistinct, poorly defined]
        prompts: {present: The margin is ill-defined., absent: The margin is not ill-defined.}
      - name: spiculated
        description: Thin lines radiate from the margin
        terms: [spiculated margin, spiculation, "spicul*", stellate, speculated margin]
        prompts: {present: The margin is spiculated., absent: The margin is not spiculated.}
      - name: obscured
        description: Overlying tissue hides a quarter or more of the margin
        terms: [obscured margin, hidden margin]
        prompts: {present: The margin is obscured., absent: The margin is not obscured.}
      - name: microlobulated
        description: The margin has many small undulations
        terms: [microlobulated margin, microlobulation, "microlobul*"]
        prompts: {present: The margin is microlobulated., absent: The margin is not microlobulated.}
  - name: calcification_type
    concepts:
      - name: pleomorphic
        description: Small calcifications of varied shapes and sizes
        terms: [pleomorphic calcifications, fine pleomorphic]
        prompts: {present: There are pleomorphic calcifications., absent: There are no pleomorphic calcifications.}
      - name: amorphous
        description: Calcifications too small or hazy to have a shape
        terms: [amorphous calcifications, indistinct calcifications]
        prompts: {present: There are amorphous calcifications., absent: There are no amorphous calcifications.}
      - name: fine_linear
        description: Thin, broken lines of calcium
        terms: [fine linear calcifications, casting]
        prompts: {present: There are fine linear calcifications., absent: There are no fine linear calcifications.}
      - name: branching
        description: Thin lines of calcium that fork
        terms: [branching calcifications, branched]
        prompts: {present: There are branching calcifications., absent: There are no branching calcifications.}
      - name: vascular
        description: Parallel tracks of calcium in a vessel wall
        terms: [vascular calcifications, arterial calcifications]
        prompts: {present: There are vascular calcifications., absent: There are no vascular calcifications.}
      - name: coarse
        description: Calcifications larger than 2 mm
        terms: [coarse calcifications, popcorn]
        prompts: {present: There are coarse calcifications., absent: There are no coarse calcifications.}
      - name: punctate
        description: Round calcifications smaller than 0.5 mm
        terms: [punctate calcifications, punctiform]
        prompts: {present: There are punctate calcifications., absent: There are no punctate calcifications.}
      - name: lucent_centered
        description: Smooth calcifications with a clear centre
        terms: [lucent centered calcifications, lucent centred, lucent center]
        prompts: {present: There are lucent-centered calcifications., absent: There are no lucent-centered calcifications.}
      - name: eggshell
        description: A thin shell of calcium on a sphere
        terms: [eggshell calcifications, rim calcification]
        prompts: {present: There are eggshell calcifications., absent: There are no eggshell calcifications.}
      - name: round_calcifications
        description: Round calcifications of 0.5 mm or more
        terms: ["round and regular calcifications"]
        prompts: {present: There are round calcifications., absent: There are no round calcifications.}
      - name: regular_calcifications
        description: Calcifications of even shape and size
        terms: [uniform calcifications]
        prompts: {present: There are regular calcifications., absent: There are no regular calcifications.}
      - name: dystrophic
        description: Large, uneven calcifications, as after injury
        terms: [dystrophic calcifications]
        prompts: {present: There are dystrophic calcifications., absent: There are no dystrophic calcifications.}
  - name: calcification_distribution
    concepts:
      - name: clustered
        description: Five or more calcifications within 1 to 2 cm
        terms: [clustered calcifications, grouped]
        prompts: {present: The distribution is clustered., absent: The distribution is not clustered.}
      - name: segmental
        description: Calcifications or enhancement along a duct and its branches
        terms: [segmental distribution]
        prompts: {present: The distribution is segmental., absent: The distribution is not segmental.}
      - name: linear_distribution
        description: Calcifications arranged in a line
        terms: [linear arrangement, linearly distributed]
        prompts: {present: The distribution is linear., absent: The distribution is not linear.}
      - name: scattered
        description: Calcifications throughout the breast
        terms: [scattered calcifications, diffuse calcifications, diffuse distribution]
        prompts: {present: The distribution is scattered., absent: The distribution is not scattered.}
      - name: regional
        description: Calcifications or enhancement over more than 2 cm that follow no duct
        terms: [regional distribution]
        prompts: {present: The distribution is regional., absent: The distribution is not regional.}
  - name: breast_density
    concepts:
      - name: low_density
        description: Fatty, or with scattered fibroglandular tissue (density 1 or 2)
        terms: [fatty, scattered fibroglandular, scattered fibroglandular densities|tissue|elements, acr a|b, acr|density type|category a|b]
        exclusions: [fatty and|with glandular|fibroglandular, fatty hilum|hila|center|centre]
        prompts: {present: The breast is of low density., absent: The breast is not of low density.}
      - name: moderate_density
        description: Heterogeneously dense (density 3)
        terms: [heterogeneously dense, acr c, acr|density type|category c]
        prompts: {present: The breast is of moderate density., absent: The breast is not of moderate density.}
      - name: high_density
        description: Extremely dense (density 4)
        terms: [extremely dense, acr d, acr|density type|category d]
        prompts: {present: The breast is of high density., absent: The breast is not of high density.}
  - name: other_findings
    concepts:
      - name: architectural_distortion
        description: Tissue is pulled out of its pattern with no visible mass
        terms: [distortion]
        prompts: {present: There is architectural distortion., absent: There is no architectural distortion.}
      - name: asymmetry
        description: Tissue with no counterpart in the other breast
        terms: [asymmetric, focal asymmetry]
        prompts: {present: There is an asymmetry., absent: There is no asymmetry.}
      - name: lymph_node
        description: A lymph node within the breast
        terms: [intramammary lymph node, intramammary node, IMLN]
        exclusions: [lymphadenopathy, axillary lymph node, axillary node]
        prompts: {present: There is an intramammary lymph node., absent: There is no intramammary lymph node.}
