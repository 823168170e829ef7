# CDD-CESM's outcomes as labels, the gravest first: a breast takes the gravest of its views'.
# Its concepts are read from the findings' text, so no column affirms any.
format_version: 1
separator: "\\$"
labels: {malignant: malignant, benign: benign, normal: benign}
categories: {}
columns: {}
