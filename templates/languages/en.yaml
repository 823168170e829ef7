# How English reports are worded, in any speciality. Case, accents and hyphens do not matter.
# `a|b` is either word, `a|` an optional one, and `a*` any word that starts so. The longest cue wins.
name: English
open_lists: true
spelling: [["(?<=.)ae(?=.)|^ae|^oe|(?<=h)oe", e], ["our(?=s?$)", or], ["is(?=ed$|ation)", iz]]
stemming:
  - ["(?<=[aeo]y)s$", ""]
  - ["(?<=..[aiy])x$", c]
  - ["(?<=...)([bgnprt])\\1(?=ed$|ing$)", "\\1"]
  - ["^torn$", tear]
  - ["(?<=....)(?:(?<=[aoy])(?:sis|ses?|tic)|(?<=m)atous|(?<=ct)ions?|isms?|ications?|ied|ations?|at(?:ed|es?)|ings?|ed|ments?|ements?)$|(?<=.....)a[lr]$|(?<=...)(?:ies|y|uses|us|um|ae|as?|i|is|es?|(?<!s)s)$", ""]
common_words: [the, is, are, "no", of, and, with, there, without, or, not, seen, left, right, within, to, size, clear, small, mild]
abbreviations: [dr, mr, mrs, ms, prof, vs, e.g, i.e, approx, cf, fig, st, lt, rt, incl, esp, prob, poss, susp]
# These may interrupt a cue: "not [definitely] seen".
adverbs: [definite, obvious, convincing, be, been, definitely, definitively, clearly, entirely, completely, totally, fully, convincingly, confidently, currently, now, again,
  also, still, otherwise, grossly, essentially, reliably, radiographically, well, significantly, substantially, appreciably, significant,
  appreciable, substantial, interval, very, overall, relatively]

headings:
  context: [clinical| indication|history|information|details|data|question|context, clinical, hx, reason, reason for exam|examination|study|referral,
    past| medical|surgical history, patient history, history of present illness, referring|admitting|clinical diagnosis, symptoms, comparison,
    comparison study|exam|examination, prior|previous study|studies|exam|imaging, technique, protocol, exam, examination, study, procedure,
    type of exam|examination, date, report|exam|study date, date of exam|examination|report]
  findings: [finding, report, description, observation, result, findings and impression, interpretation]
  impression: [impression, conclusion, opinion, summary, assessment, diagnosis, addendum]
  advice: [recommendation, advice, plan, follow up]

cues:
  # A cue in both a `_before` and an `_after` list looks back when nothing follows it.
  negation_before: ["no", not, never, neither, without, w/o, absent, absence of, lack of, negative|neg for, free of|from, clear of, nil, denies,
    resolved, resolution of, clearing|clearance|disappearance of, removal|extraction|explantation|discontinuation of, removed, no longer,
    rather than, instead of, fails|failed to, rules|ruled out, excludes, don|doesn|didn|isn|aren t, nothing to, unremarkable for, cleared]
  # These look back only at the very end of a phrase: "Effusion: no".
  answer: ["no", not]
  negation_after: [(-), neg, none, nil, absent, negative, resolved, cleared, disappeared, gone, removed, removal, explanted, discontinued, pulled out,
    taken out, ruled out, excluded, "*free", none available|seen|identified, not available, n/a,
    not seen|identified|present|visualized|visible|evident|apparent|demonstrated|appreciated|detected|noted|observed|found|suspected|shown|confirmed|discernible,
    no longer seen|identified|present|visualized|visible|evident|apparent|demonstrated|appreciated|detected|noted,
    no longer in place|situ, cannot seen|identified|visualized|detected, isn|aren t seen|present|visible]
  negation_of_word: [non]
  hedge_before: [possible, possibly, probable, probably, likely, unlikely, may, might, could, can represent|reflect, perhaps, maybe, presumed, presumably,
    presumptive, questionable, questionably, question of|, query, "?", suspected, suspect, suspicious for|of, suspicion for|of, concerning|worrisome for,
    concern for, suggest, suggests, suggesting, suggestive|suggestion of, equivocal, indeterminate for, favor, favors, favoring, favored,
    differential, considerations, consider, possibility of, cannot exclude, cannot rule out, can|could not exclude, can|could not rule out,
    can t exclude, can t rule out, difficult|unable|hard|impossible to exclude, difficult|unable to rule out, does|do not exclude, does|do not rule out,
    correlate clinically| for]
  hedge_after: [possible, probable, likely, unlikely, questionable, questioned, suspected, suggested, equivocal, favored, considered, "?", a possibility|consideration,
    cannot|not excluded, cannot|not ruled out, can not excluded, can not ruled out, can t excluded, can t ruled out, difficult|hard|impossible to exclude,
    difficult to rule out, may|might|could present, in the differential]
  hedge_around: [versus, vs]
  # Asked for, advised, or in the past: no finding either way.
  hypothetical_before: [if, rule out, r/o, to exclude, exclude, evaluate|evaluation|assess|assessment|monitor|screen|screening|look|watch|check for, history|hx of, h/o,
    risk of|for, in case of, recommend, advise, sensitive|sensitivity|insensitive for, to evaluate|assess|detect|identify, for evaluation|assessment|detection of, may|might|could|can obscure|mask|hide|mimic|simulate|miss, limits|precludes evaluation|assessment of, in the event of, to prevent]
  hypothetical_after: [cannot|not assessed|evaluated, may|might|could|can missed|occult, may not demonstrated|visible|seen|evident]
  # These hold a cue, or tie an interpretation to what was seen, and change no status.
  pseudo: [no|without change|changes|increase|decrease|progression|improvement|worsening|growth|enlargement in|of, no|without change|increase|progression|improvement|growth,
    no|without evidence of change, not changed|increased|decreased|improved|progressed|grown|resolved|cleared|removed|only, has|have not enlarged, not yet resolved|removed,
    partially|partly|nearly|almost|largely|mostly|incompletely|near resolved|cleared|removed, partial|incomplete|near resolution|clearing|removal of,
    near|nearly|almost complete resolution|clearing of, no|without resolution of, ensure|document|confirm resolution of|, gram negative, without doubt,
    with and|or without, without and with, without iv|intravenous| contrast, consistent|compatible with, consistent|compatible with history of, in keeping with, representing, reflecting, indicating,
    development|placement|insertion of, not seen|present|visible|evident on|in the| prior|previous, stable, unchanged, persistent, persists, persisting, known, chronic]
  # Joints, at which a sentence is cut into phrases. No cue reaches past `stop`, `with` or `which`.
  # A negation listed under `with` opens a phrase.
  stop: [";", but, however, although, though, yet, whereas, while, except, apart|aside from, other than, besides, despite, nevertheless]
  with: [with, after, following, status post, s/p, post removal, since, because, given, without, w/o, in the setting of, plus]
  which: [which, that is|are|has|have|was|were]
  comma: [","]
  and: [and, as well as]
  or: [or, nor, and/or]
  colon: [":"]
  verb: [is, are, was, were, has, have, had, appear, appears, remain, remains, seems, shows, show, demonstrates, demonstrate, measures, measure, there, ends, terminates, projects, lies]
  seen: [(+), seen, identified, noted, present, visualized, visible, evident, demonstrated, appreciated, detected, observed, apparent]
  article: [a, an, the]
  definite: [the, this]
  of: [of]
  preposition: [in, on, at, within, to, for, as, by, than, compared]
  part: [tip, end, portion, course]  # "The tip of the tube is not seen" does not deny the tube.
  filler: [due|secondary to, (, ), /, "yes", appearing, evidence, recurrence, reaccumulation, visualization, trace of, sign, signs, measuring, approximately, about, up to, more, most, less]
  aspect: [size, sizes, sized, contour, contours, silhouette, silhouettes, shadow, appearance, configuration, caliber, shape, width, diameter, length, structures, outline]
  degree: [small, smaller, larger, tiny, trace, minimal, minimally, mild, mildly, slight, slightly, moderate, moderately, severe, severely, marked, markedly, extensive,
    massive, massively, somewhat, subtle, new, old, residual, increasing, worsening, improving, decreased, multiple, scattered, patchy, diffuse, diffusely, greater]
  left: [left, lt, lll, lul, leftward, left sided]
  right: [right, rt, rll, rul, rml, rightward, right sided]
  both: [bilateral, bilaterally, both, bibasilar, bibasal, biapical, b/l]
  # What reports call a part of the body.
  normal: [normal, normally, unremarkable, intact, clear, preserved, maintained, wnl, within normal limits|range, within the| limits|range of normal,
    upper limit|limits of| normal, top|high|upper normal, nonenlarged, non|not enlarged|dilated|widened|thickened|distended|engorged]
  abnormal: [abnormal, enlarged, enlarging, large, big, increased, increase in, prominent, widened, wide, dilated, distended, thickened, engorged, tortuous, ectatic,
    unfolded, elongated, calcified, shifted, atrophic, torn, ruptured, swollen, inflamed]
  # The same as nouns, which may be items of a denied list.
  abnormality: [abnormality, abnormalities, enlargement, prominence, widening, dilation, dilatation, thickening, engorgement, tortuosity, ectasia, unfolding, calcification,
    calcifications, shift, fullness, atrophy, tear, tears, rupture, injury, lesion, lesions, swelling, stenosis]
  borderline: [borderline, borderline enlarged|enlargement]
  # Before a measurement from an older study.
  earlier: [previously, formerly, from, prior, previous]

identifying: [january, february, march, april, june, july, august, september, october, november, december, jan, feb, apr, jun, jul, aug, sep, sept, oct, nov, dec,
  monday, tuesday, wednesday, thursday, friday, saturday, sunday, dr, drs, doctor, mrs, prof, professor, md, m.d., rn, mrn, dob, accession, phone, pager,
  hospital, signed|dictated|reported by, discussed with, year|years|yr old, y/o, yo, redacted]
identifying_pattern: "\\b(?:Mr|Ms|Miss|Nurse)\\.? [A-Z]|\\bM[RS]\\. [A-Z]|(?i:\\b(?:may|mar)\\.? ?\\d|\\d(?:st|nd|rd|th)?[ -](?:of )?(?:may|mar)\\b|\\b(?:in|since|from|last|of) may\\b)"

# Prompts use the first four patterns of a list, and absence sentences all that deny.
phrasing:
  finding:
    present: ["There is {name}.", "{name} is present.", "Findings consistent with {name}.", "{name} is seen."]
    absent: ["No {name}.", "There is no {name}.", "No evidence of {name}.", "No {name} is seen.", "Negative for {name}.", "No signs of {name}.",
      "{name} is not seen.", "No {name} is identified.", "Without evidence of {name}.", "No definite {name}.", "{name} is absent.", "No visible {name}.",
      "There is no evidence of {name}.", "No findings to suggest {name}.", "No {name} is demonstrated.", "No appreciable {name}.", "{name} is not present.",
      "The study shows no {name}.", "No {name} is detected.", "No convincing {name}."]
  device:
    present: ["{name} in place.", "{name} is present.", "{name} is seen.", "{name} in unchanged position."]
    absent: ["No {name}.", "No {name} in place.", "No {name} is seen.", "There is no {name}.", "No {name} is present.", "{name} is not seen.",
      "No {name} is identified.", "No visible {name}.", "Without {name}.", "No {name} in situ.", "The patient has no {name}.", "{name} is absent.",
      "No evidence of {name}.", "The image shows no {name}.", "No {name} is visualized.", "{name} is not present.", "No {name} in the field of view.",
      "There is no {name} in place.", "No {name} is demonstrated.", "No {name} is noted."]
  organ:
    present: ["The {name} is abnormal.", "Abnormal {name}.", "The {name} is enlarged.", "Abnormal appearance of the {name}."]
    absent: ["The {name} is normal.", "Normal {name}.", "The {name} is unremarkable.", "The {name} is within normal limits.", "Unremarkable {name}.",
      "The {name} appears normal.", "Normal appearance of the {name}.", "No abnormality of the {name}.", "{name} within normal limits.", "{name} normal.",
      "The {name} appears unremarkable.", "The {name} is not enlarged.", "{name} unremarkable.", "The {name} has a normal appearance.",
      "Normal appearing {name}.", "The {name} is grossly normal.", "The {name} remains normal.", "Unremarkable appearance of the {name}.",
      "The {name} shows no abnormality.", "The {name} is normal in appearance."]
