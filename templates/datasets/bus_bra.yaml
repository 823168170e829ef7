# BUS-BRA has no descriptors, and does not divide category 4.
format_version: 1
separator: "&"
labels: {benign: benign, malignant: malignant}
categories: {"2": "2", "3": "3", "4": "4", "5": "5"}
columns: {}
