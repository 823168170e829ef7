# CBIS-DDSM's columns as concepts of `mammography`. Values are in lower case.
# A value that is not listed, such as density 0, masks its column's concepts.
format_version: 1
separator: "-"
labels: {benign: benign, benign_without_callback: benign, malignant: malignant}
# 0 is no final assessment, and 1 (negative) has the consequences of 2.
categories: {"1": "2", "2": "2", "3": "3", "4": "4", "5": "5"}
columns:
  mass shape:
    round: regular_shape
    oval: regular_shape
    irregular: irregular_shape
    lobulated: lobulated
    architectural_distortion: architectural_distortion
    asymmetric_breast_tissue: asymmetry
    focal_asymmetric_density: asymmetry
    lymph_node: lymph_node
  mass margins:
    circumscribed: circumscribed
    ill_defined: ill_defined
    spiculated: spiculated
    obscured: obscured
    microlobulated: microlobulated
  calc type:
    pleomorphic: pleomorphic
    amorphous: amorphous
    fine_linear_branching: [fine_linear, branching]
    vascular: vascular
    coarse: coarse
    punctate: punctate
    lucent_center: lucent_centered
    lucent_centered: lucent_centered
    eggshell: eggshell
    round_and_regular: [round_calcifications, regular_calcifications]
    dystrophic: dystrophic
    large_rodlike: []
    skin: []
    milk_of_calcium: []
  calc distribution:
    clustered: clustered
    segmental: segmental
    linear: linear_distribution
    diffusely_scattered: scattered
    regional: regional
  breast density: {"1": low_density, "2": low_density, "3": moderate_density, "4": high_density}
