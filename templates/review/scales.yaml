# What readers are asked, and on how many cases. The schemes and sample sizes are those of the three papers;
# the wording is ours. Values and ids are stored with the answers: reword freely, but keep them.

# What the statuses of an organ, such as the heart, are called.
organs: {present: abnormal, uncertain: possibly abnormal, absent: normal}

agreement:
  # Kappa is put into words from this many answers on. Each of Landis and Koch's bands holds up to its number.
  fewest: 10
  kappa: {poor: 0, slight: 0.2, fair: 0.4, moderate: 0.6, substantial: 0.8, almost perfect: 1.01}

findings:
  sample: 200
  # Of the rarest concepts of each kind, the sample holds this many reports per status.
  rarest: 3
  quotas: {presence: 10, graded: 4}

predictions:
  sample: 100
  # Where the table has such views, the sample keeps to them.
  view: frontal
  quotas:
    presence: {positive: 4, negative: 0}
    other: {positive: 2, negative: 2}
  questions:
    label:
      text: Is the call right?
      if_uncertain: The model cannot rule it out. That is correct if you see it, or cannot rule it out either.
      options: &binary
        - {key: "1", value: correct, label: Correct}
        - {key: "3", value: incorrect, label: Incorrect}
    map:
      text: Does the map mark the right place?
      options: &graded
        - {key: "1", value: correct, label: Correct}
        - {key: "2", value: partial, label: Partly}
        - {key: "3", value: incorrect, label: Incorrect}
    text: {text: "Does this describe the image?", options: *graded}
    text_2: {text: "Does the second description fit?", options: *binary}
    text_3: {text: "Does the third fit?", options: *binary}

disagreements:
  # The least probability that the model must give its own call.
  confidence: 0.8
  question:
    text: Which is right?
    options:
      - {key: "1", value: report, label: The label, hint: "The image bears the label out. The model has made a mistake."}
      - {key: "2", value: model, label: The model, hint: "The image bears the model out, so the label is wrong."}
      - {key: "3", value: misread, label: Report misread, hint: "The report agrees with the model, but was read wrongly."}
      - {key: "4", value: unclear, label: Cannot tell, hint: "The label stays as it is."}

explanations:
  sample: 20
  questions:
    interpretation:
      text: Does the explanation give each concept its proper meaning?
      score: Concept interpretation score (CIntS)
      options:
        - {key: "1", value: true, label: Correct}
        - {key: "2", value: false, label: Incorrect}
    integration:
      text: How well are the concepts weighed together?
      score: Concept integration score (CIgS)
      options:
        - {key: "1", value: 1, label: Fully, hint: "Every combination follows the guideline, with no contradiction."}
        - {key: "2", value: 0.75, label: Mostly, hint: "A few combinations stray, but the overall impression holds."}
        - {key: "3", value: 0.25, label: Partly, hint: "Little is sound; it contradicts itself or the guideline in several places."}
        - {key: "4", value: 0, label: Not at all, hint: "The combinations or the clauses cited make no sense."}
    assignment:
      text: Given these concepts, is the category the one the guideline asks for?
      score: BI-RADS assignment score (BAS)
      options:
        - {key: "1", value: 1, label: Correct, hint: "The guideline leads to this category."}
        - {key: "2", value: 0.8, label: Nearly, hint: "Another category is due, but it implies the same diagnosis."}
        - {key: "3", value: 0, label: Incorrect, hint: "It goes against the guideline and implies the wrong diagnosis."}

templates:
  options:
    - {key: "1", value: 1, label: Strongly disagree}
    - {key: "2", value: 2, label: Disagree}
    - {key: "3", value: 3, label: Neutral}
    - {key: "4", value: 4, label: Agree}
    - {key: "5", value: 5, label: Strongly agree}
  # A `reversed` item is worded against the template, and scores 6 minus the answer.
  dimensions:
    - id: structure
      title: Structure
      items:
        - {id: completeness, text: "It has a field for everything that I routinely report."}
        - {id: abnormalities, text: "It has room for the abnormalities that matter, the rare ones too."}
        - {id: logic, text: "Each field sits in the group where I would look for it."}
        - {id: granularity, text: "Its fields are neither too coarse nor too fine."}
        - {id: naming, text: "Each field's name has one clear meaning."}
        - {id: value_lists, text: "The listed values cover what I would want to say, without overlap."}
        - {id: nothing_missed, text: "Filling it in would keep me from skipping a critical finding."}
        - {id: no_false_normal, text: "A field left empty would not be mistaken for a normal finding."}
        - {id: uncertainty, text: "It lets me say that I am unsure."}
        - {id: adaptability, text: "It would also suit unusual cases and other protocols."}
        - {id: adoption, text: "My department could take it up with few changes."}
        - {id: signing, text: "I would sign a report written with it."}
    - id: usability
      title: Usability
      items:
        - {id: frequent_use, text: "I would gladly report with it every day."}
        - {id: complexity, reversed: true, text: "It is more complicated than the task calls for."}
        - {id: ease, text: "Filling it in takes little effort."}
        - {id: support, reversed: true, text: "I could not manage it without technical help."}
        - {id: integration, text: "Its parts work well as a whole."}
        - {id: inconsistency, reversed: true, text: "It often treats like things in unlike ways."}
        - {id: learnability, text: "My colleagues would pick it up in little time."}
        - {id: awkwardness, reversed: true, text: "Working through it is a chore."}
        - {id: confidence, text: "I would be sure that I was filling it in properly."}
        - {id: prior_learning, reversed: true, text: "It would take a lot of study before I could start."}
    - id: impact
      title: Clinical impact
      items:
        - {id: fewer_omissions, text: "Reports written with it would leave out less."}
        - {id: consistency, text: "It would make different readers' reports more alike."}
        - {id: reading_order, text: "Its order follows the way I read an examination."}
        - {id: not_assessed, text: "It lets me record that something could not be assessed."}
        - {id: communication, text: "Referring clinicians would find what they need sooner."}
        - {id: overall, text: "All in all, I am satisfied with it."}
