# A schema lists what to read from reports and to look for in images. Replace these examples with your own.
#   conceptkit schema check FILE reports.csv    how often each concept is found
#   conceptkit schema show FILE                 the concepts as a tree
format_version: 2
name: knee
language: en                    # of the reports
concepts:
  # Only `name` is required. It is also the first term: this one finds "meniscus tear".
  - name: meniscus_tear

  # A report makes a concept present, uncertain or absent. Negations and hedges need no terms.
  - name: joint_effusion
    description: Fluid in the joint     # language models read this, and explanations quote it
    terms: [effusion, joint fluid]      # other words for it; a|b is either word, a* any word that starts so
    exclusions: [pleural effusion]      # phrases that hold a term but mean something else

  # A concept with children is a group.
  - name: ligaments
    concepts:
      - name: acl
        anatomy: [anterior cruciate ligament]   # counts only where it is called normal or abnormal

  # There or not: a report that does not mention it says that it is absent.
  - name: prosthesis
    kind: presence

  # One of a list of values, each with its other words.
  - name: effusion_amount
    kind: categorical
    describes: joint_effusion           # counts only beside that concept
    values: {small: [trace, mild], moderate: [], large: []}

  # A measurement, converted to one unit.
  - name: cyst_size
    kind: numerical
    terms: [cyst]
    unit: mm
