# BrEaST's columns as concepts of `breast_ultrasound`. Values are in lower case, with _ for spaces and hyphens.
# A value that is not listed masks its column's concepts.
format_version: 1
separator: "&| - "
labels: {benign: benign, malignant: malignant}
categories: {"2": "2", "3": "3", 4a: 4A, 4b: 4B, 4c: 4C, "5": "5"}
columns:
  Posterior_features: {"no": [], shadowing: shadowing, enhancement: enhancement, combined: [shadowing, enhancement]}
  Halo: {"no": [], "yes": halo}
  Skin_thickening: {"no": [], "yes": skin_thickening}
  Calcifications: {"no": [], in_a_mass: calcifications, intraductal: calcifications, indefinable: calcifications}
  Margin:
    circumscribed: circumscribed
    not_circumscribed: []
    indistinct: indistinct
    angular: angular
    microlobulated: microlobulated
    spiculated: spiculated
  Shape: {oval: regular_shape, round: regular_shape, irregular: []}
  Echogenicity:
    hypoechoic: hypoechoic
    hyperechoic: hyperechoic
    heterogeneous: heterogeneous
    anechoic: cystic
    complex_cystic/solid: cystic
    isoechoic: []
