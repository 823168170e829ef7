# A list in an MRRT template that offers only these words asks whether something is there, and becomes a graded field.
answers: ["yes", "no", present, absent, uncertain, indeterminate, none, ja, nein, unklar, keine, vorliegend, oui, non, 有, 无, 是, 否]
