format_version: 1
name: archive
language: en
concepts:
- name: lungs
  concepts:
  - name: central_line
    terms: [central line]
    support: 3
  - name: atelectasis
    terms: [atelectasis]
    support: 13
  - name: effusion
    terms: [effusion, pleural effusion, pleural fluid]
    support: 15
  - name: ribs
    terms: [cardiomegaly, band]
    anatomy: [ribs, cardiac silhouette, cardiac]
    support: 13
  - name: mass
    terms: [mass, infiltrate]
    support: 12
  - name: pneumothorax
    terms: [pneumothorax, meniscus]
    support: 14
- name: abdomen
  concepts:
  - name: pacemaker
    terms: [pacemaker]
    support: 8
- name: devices_and_surgery
  concepts:
  - name: lead
    kind: presence
    terms: [lead]
    support: 4
  - name: venous_catheter
    kind: presence
    terms: [venous catheter]
    support: 7
