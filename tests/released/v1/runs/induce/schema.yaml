format_version: 1
name: archive
language: en
concepts:
- {name: indication, kind: text, support: 21}
- {name: examination, kind: text, support: 15}
- {name: clinical_history, kind: text, support: 12}
- {name: comparison, kind: text, support: 9}
- name: costophrenic_angles
  concepts:
  - name: costophrenic_angles
    anatomy: [costophrenic angles]
    support: 6
  - name: costophrenic_angles_appearance
    kind: categorical
    values:
      normal: []
      sharp: []
    describes: costophrenic_angles
    support: 6
- name: lungs
  concepts:
  - name: effusion
    terms: [effusion, fluid]
    support: 22
  - name: effusion_side
    kind: categorical
    values:
      left: [left-sided, left sided]
      right: [right-sided, right sided]
      bilateral: [both]
    describes: effusion
    support: 12
  - name: effusion_size
    kind: categorical
    values:
      small: []
      moderate: []
      large: []
    describes: effusion
    support: 9
  - name: ribs
    terms: [cardiomegaly, band]
    anatomy: [ribs, cardiac silhouette, cardiac]
    support: 19
  - name: ribs_side
    kind: categorical
    values:
      left: [left sided]
      right: [right sided]
      bilateral: [both]
    describes: ribs
    support: 7
  - name: lungs
    anatomy: [lungs]
    support: 6
  - name: consolidation
    terms: [consolidation]
    support: 8
  - name: consolidation_side
    kind: categorical
    values:
      left: [left sided]
      right: [right sided]
      bilateral: [both]
    describes: consolidation
    support: 5
  - name: fracture
    terms: [fracture]
    support: 10
  - name: pneumothorax
    terms: [pneumothorax, meniscus, pneumonia]
    support: 23
  - name: pneumothorax_location
    kind: categorical
    values:
      apex: []
      lower lung: []
    describes: pneumothorax
    support: 10
  - {name: pneumothorax_measurement, kind: numerical, unit: mm, describes: pneumothorax, support: 4}
  - name: pneumothorax_side
    kind: categorical
    values:
      left: [left sided]
      right: [right sided]
      bilateral: [both]
    describes: pneumothorax
    support: 16
  - name: central_line
    terms: [central line]
    support: 6
  - name: central_line_side
    kind: categorical
    values:
      left: [left sided]
      right: [right sided]
      bilateral: [both]
    describes: central_line
    support: 5
  - name: mass
    terms: [mass, infiltrate]
    support: 18
  - name: mass_location
    kind: categorical
    values:
      mid zone: []
      mid lung: []
      lower zone: []
    describes: mass
    support: 9
  - name: mass_measurement
    kind: numerical
    unit: mm
    range: [28.0, 42.0]
    describes: mass
    support: 6
  - name: mass_side
    kind: categorical
    values:
      left: [left sided]
      right: [right sided]
      bilateral: [both]
    describes: mass
    support: 9
  - name: pulmonary_edema
    terms: [pulmonary edema]
    support: 7
  - name: heart
    anatomy: [heart]
    support: 10
- name: trachea
  concepts:
  - name: trachea
    anatomy: [trachea]
    support: 9
  - name: trachea_appearance
    kind: categorical
    values:
      normal: []
      midline: []
    describes: trachea
    support: 9
- name: abdomen
  concepts:
  - name: pacemaker
    terms: [pacemaker]
    support: 9
  - name: pacemaker_side
    kind: categorical
    values:
      left: [left-sided, left sided]
      right: [right-sided, right sided]
      bilateral: [both]
    describes: pacemaker
    support: 9
  - name: mediastinum
    anatomy: [mediastinum]
    support: 5
  - name: atelectasis
    terms: [atelectasis]
    support: 17
  - name: atelectasis_location
    kind: categorical
    values:
      lower lung: []
      base: []
    describes: atelectasis
    support: 10
  - name: atelectasis_side
    kind: categorical
    values:
      left: [left sided]
      right: [right sided]
      bilateral: [both]
    describes: atelectasis
    support: 10
  - name: nodule
    terms: [nodule]
    support: 12
  - name: abdomen
    anatomy: [abdomen]
    support: 7
- name: devices_and_surgery
  concepts:
  - name: lead
    kind: presence
    terms: [lead]
    support: 4
  - name: lead_side
    kind: categorical
    values:
      left: [left sided]
      right: [right sided]
      bilateral: [both]
    describes: lead
    support: 4
  - name: venous_catheter
    kind: presence
    terms: [venous catheter]
    support: 9
  - name: venous_catheter_location
    kind: categorical
    values:
      superior vena cava: []
      neck: []
    describes: venous_catheter
    support: 9
  - name: venous_catheter_side
    kind: categorical
    values:
      left: [left sided]
      right: [right sided]
      bilateral: [both]
    describes: venous_catheter
    support: 9
  - name: venous_catheter_type
    kind: categorical
    values:
      jugular central: []
      central: []
    describes: venous_catheter
    support: 9
- name: impression
  kind: text
  sections: [conclusion]
  support: 30
