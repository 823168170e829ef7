format_version: 1
name: archive
language: en
concepts:
- {name: indication, kind: text, support: 16}
- {name: examination, kind: text, support: 12}
- {name: clinical_history, kind: text, support: 6}
- {name: comparison, kind: text, support: 6}
- name: lungs
  concepts:
  - name: central_line
    terms: [central line]
    support: 3
  - name: atelectasis
    terms: [atelectasis]
    support: 13
  - name: atelectasis_location
    kind: categorical
    values:
      lower lung: []
      base: []
    describes: atelectasis
    support: 7
  - name: atelectasis_side
    kind: categorical
    values:
      left: [left sided]
      right: []
      bilateral: [both]
    describes: atelectasis
    support: 7
  - name: fracture
    terms: [fracture]
    support: 5
  - name: effusion
    terms: [effusion, pleural effusion, pleural fluid]
    support: 15
  - name: effusion_side
    kind: categorical
    values:
      left: [left sided]
      right: []
      bilateral: [both]
    describes: effusion
    support: 9
  - name: effusion_size
    kind: categorical
    values:
      small: []
      moderate: []
      large: []
    describes: effusion
    support: 7
  - name: ribs
    terms: [cardiomegaly, band]
    anatomy: [ribs, cardiac silhouette, cardiac]
    support: 13
  - name: ribs_side
    kind: categorical
    values:
      left: [left sided]
      right: []
      bilateral: [both]
    describes: ribs
    support: 5
  - name: lungs
    anatomy: [lungs]
    support: 5
  - name: mass
    terms: [mass, infiltrate]
    support: 12
  - name: mass_location
    kind: categorical
    values:
      mid zone: []
      mid lung: []
    describes: mass
    support: 5
  - name: mass_measurement
    kind: numerical
    unit: mm
    range: [30.0, 43.0]
    describes: mass
    support: 5
  - name: mass_side
    kind: categorical
    values:
      left: [left sided]
      right: []
      bilateral: [both]
    describes: mass
    support: 5
  - name: pneumothorax
    terms: [pneumothorax, meniscus]
    support: 14
  - {name: pneumothorax_measurement, kind: numerical, unit: mm, describes: pneumothorax, support: 4}
  - name: pneumothorax_side
    kind: categorical
    values:
      left: [left sided]
      right: []
      bilateral: [both]
    describes: pneumothorax
    support: 9
  - name: consolidation
    terms: [consolidation]
    support: 5
  - name: heart
    anatomy: [heart]
    support: 8
  - name: pulmonary_edema
    terms: [pulmonary edema]
    support: 5
- name: trachea
  concepts:
  - name: trachea
    anatomy: [trachea]
    support: 6
  - name: trachea_appearance
    kind: categorical
    values:
      normal: []
      midline: []
    describes: trachea
    support: 6
- name: abdomen
  concepts:
  - name: pacemaker
    terms: [pacemaker]
    support: 8
  - name: pacemaker_side
    kind: categorical
    values:
      left: [left-sided, left sided]
      right: []
      bilateral: [both]
    describes: pacemaker
    support: 8
  - name: mediastinum
    anatomy: [mediastinum]
    support: 4
  - name: nodule
    terms: [nodule]
    support: 6
  - name: abdomen
    anatomy: [abdomen]
    support: 6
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
      right: []
      bilateral: [both]
    describes: lead
    support: 4
  - name: venous_catheter
    kind: presence
    terms: [venous catheter]
    support: 7
  - name: venous_catheter_side
    kind: categorical
    values:
      left: [left sided]
      right: []
      bilateral: [both]
    describes: venous_catheter
    support: 7
- name: other_structures
  concepts:
  - name: costophrenic_angles
    anatomy: [costophrenic angles]
    support: 3
  - name: costophrenic_angles_appearance
    kind: categorical
    values:
      normal: []
      sharp: []
    describes: costophrenic_angles
    support: 3
- name: conclusion
  kind: text
  sections: [impression]
  support: 21
