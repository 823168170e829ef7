# How English reports are worded, in any speciality. Case, accents and hyphens do not matter.
# `a|b` is either word, `a|` an optional one, and `a*` any word that starts so. The longest cue wins.
name: English
open_lists: true
spelling: [["(?<=.)ae(?=.)|^ae|^oe|(?<=h)oe", e], ["our(?=s?$)", or], ["is(?=ed$|ation)", iz]]
stemming:
  # These would share their stem with another word: calculus, callus, collection, testis, ileum and so on.
  - ["^(calculat|call|collect(?!ion)|cavit(?=y|ies)|test(?!es)|radiat|con(?=e)|fibro$|meta?$|region$|several|ileus|tendinous|cervical|rectus)(?:e?[sd]?|ing|ions?|y|ies)$", "\\1_"]
  - ["(?<=[aeo]y)s$", ""]
  - ["(?<=..[aiy])x$", c]
  - ["(?<=...)([bgnprt])\\1(?=ed$|ing$)", "\\1"]
  - ["^torn$", tear]
  - ["(?<=....)(?:(?<=[aoy])(?:sis|ses?|tic)|(?<=m)atous|(?<=ct)ions?|isms?|ications?|ied|ations?|at(?:ed|es?)|ings?|ed|ments?|ements?)$|(?<=.....)a[lr]$|(?<=...)(?:ies|y|uses|us|um|ae|as?|i|is|es?|(?<!s)s)$", ""]
plural: "[^sui]s$|[^a]i$|ae$"
# Endings of words that describe a finding, as "calcified" does, and name none.
adjective: "(?:ed|ic|ous|ive)$"
common_words: [the, is, are, "no", of, and, with, there, without, or, not, seen, left, right, within, to, size, clear, small, mild]
abbreviations: [dr, mr, mrs, ms, prof, vs, e.g, i.e, approx, cf, fig, st, lt, rt, incl, esp, prob, poss, susp]
# These may interrupt a cue: "not [definitely] seen".
adverbs: [definite, obvious, convincing, be, been, definitely, definitively, clearly, entirely, completely, totally, fully, convincingly, confidently, currently, now, again,
  also, still, otherwise, grossly, essentially, reliably, radiographically, well, significantly, substantially, appreciably, significant,
  appreciable, substantial, interval, very, overall, relatively, ever, subsequently, really]

headings:
  context: [clinical| indication|history|information|question|context, clinical details|data, clinical, hx, reason, reason for exam|examination|study|referral,
    past| medical|surgical history, patient history, history of present illness, referring|admitting|clinical diagnosis, symptoms, comparison,
    comparison study|exam|examination, prior|previous study|studies|exam|imaging, technique, protocol, exam, examination, study, procedure,
    type of exam|examination, date, report|exam|study date, date of exam|examination|report,
    cc, chief complaint, hpi, pmh, pmhx, psh, shx, meds, medications, allergies, preoperative diagnosis, contrast, dose, radiation dose, anesthesia, views, method,
    physical|neurological|neurologic exam|examination, family|social history,
    general|gen exam|examination,
    vital signs, vitals, mental status, motor, sensory, coordination, station, gait, reflexes]
  findings: [finding, report, description, observation, result, findings and impression, interpretation, discussion, comment]
  impression: [impression, conclusion, opinion, summary, assessment, diagnosis, final impression|diagnosis]
  advice: [recommendation, advice, plan, follow up, follow up recommendation, suggestion, management]

# A heading that is not listed above is read, unless one of these words gives its kind away. The first kind that fits wins.
heading_words:
  findings: [finding, result, interpretation]
  impression: [impression, conclusion]
  advice: [recommendation, recommended, advice]
  context: [history, hx, reason, indication, symptom, complaint, clinical, referral, referring, question, concern, request, purpose, presentation, ordering|order|admitting|working|provisional diagnosis,
    why,
    admitting|admission|ordering|working|provisional|preop dx, medical condition, ordered, icd, risk factor]

# These are history if the findings follow them, and an impression if not.
preambles: [diagnosis, dx, background, problem, condition]
# These count only as a whole heading: "CT abdomen with contrast:" opens findings.
whole_headings: [contrast, views, exam, examination, study, procedure, method, dose]

# Parts that were written at different times. A later one overrules an earlier one.
versions:
  preliminary: [preliminary|prelim report|read|reading|interpretation|impression|findings|result|, wet read|reading,
    provisional|initial|resident|overnight|ed|er|emergency|trainee|teleradiology|draft|unverified report|read|reading|interpretation|impression]
  original: [original report|text|dictation, end of| addendum, addendum ends]
  final: [final report|read|reading|interpretation|result|findings|, overread,
    attending|staff|radiologist|official|formal|consultant|verified|finalized|authorized report|read|reading|review|interpretation|impression|overread]
  addendum: [first|second|third|report|final| addendum, addenda, update, second opinion|read|reading, addended|amended|corrected|revised|supplementary|supplemental report|impression|findings, amendment, correction, erratum]

cues:
  # A cue in both a `_before` and an `_after` list looks back when nothing follows it.
  negation_before: ["no", not, never, neither, without, w/o, absent, absence of, lack of, negative|neg for, free of|from, clear of, nil, denies,
    resolved, resolution of, clearing|clearance|disappearance of, removal|extraction|explantation|discontinuation of, removed, no longer,
    rather than, instead of, fail|fails|failed to, rules|ruled out, excludes, don|doesn|didn|isn|aren t, nothing to, unremarkable for, cleared,
    deny, denied, denying, devoid of, none of, unlikely, improbable, very|highly|extremely|most unlikely|improbable|doubtful, not likely|favored,
    very|extremely low probability|likelihood|suspicion of|for, not consistent|compatible|associated with, inconsistent|incompatible with,
    argues|argue|arguing against, unrevealing for, ruled out for, hasn|haven|hadn|wasn|weren t, cannot see|find|feel|identify|appreciate|detect,
    unable to elicit|identify|find|see|demonstrate|detect,
    nor|neither is|are|was|were there,
    not found|noted|seen|known|shown|felt|thought to have, i|we doubt, doubt, disregard, ignore, erroneously|mistakenly|incorrectly|wrongly reported|described|called|dictated, resected, excised,
    unlikely|improbable to|that, not likely|thought|felt to, nothing suggests|suggesting|indicates|supports, uninvolved by]
  # These look back only at the very end of a phrase: "Effusion: no".
  answer: ["no", not, "n", "? no"]
  negation_after: [considered|thought|felt|deemed highly|extremely| unlikely|improbable,
    (-), neg, none, nil, absent, negative, resolved, cleared, disappeared, gone, removed, removal, explanted, discontinued, pulled out,
    taken out, ruled out, excluded, "*free", none available|seen|identified, not available, n/a,
    not seen|identified|present|visualized|visible|evident|apparent|demonstrated|appreciated|detected|noted|observed|found|suspected|shown|confirmed|discernible,
    no longer seen|identified|present|visualized|visible|evident|apparent|demonstrated|appreciated|detected|noted,
    no longer in place|situ, cannot seen|identified|visualized|detected, isn|aren t seen|present|visible,
    denied, unlikely, improbable, very|highly|extremely|most unlikely|improbable|doubtful, not likely|favored,
    not reported|elicited|palpable|palpated|felt|heard|redemonstrated|reproduced|persist, no longer persists|exists|there|redemonstrated|discernible, withdrawn,
    not thought|felt|believed|considered|deemed to| present|likely|there|real, not a feature|concern|finding|consideration, all but excluded, all but ruled out,
    reported|described|called|dictated|mentioned in error, erroneously|mistakenly|incorrectly|wrongly reported|described|called|dictated, was|is an| error|erroneous|incorrect|overcall|overcalled, retracted from, disregarded, resected, excised,
    not real|true|genuine, "false", unlikely to present, removed|withdrawn|cleared from, disappears, resolves, denies]
  negation_of_word: [non, negative, pseudo, neg]
  hedge_before: [possible, possibly, probable, probably, likely, may, might, could, can represent|reflect, perhaps, maybe, presumed, presumably,
    presumptive, questionable, questionably, question of|, query, "?", suspected, suspect, suspicious for|of, suspicion for|of, concerning|worrisome for,
    concern for, suggest, suggests, suggesting, suggestive|suggestion of, equivocal, indeterminate for, favor, favors, favoring, favored,
    differential, considerations, consider, possibility of, cannot exclude, cannot rule out, can|could not exclude, can|could not rule out,
    can t exclude, can t rule out, difficult|unable|hard|impossible to exclude, difficult|unable to rule out, does|do not exclude, does|do not rule out,
    correlate clinically| for,
    either, can|may|typically|usually|often|commonly seen|found|associated in|with, typical of|for, resembles, resemble, resembling, looks|look|looking like, gives|give|giving|creates|creating the|an appearance|impression of,
    consideration|possibility|alternative would|is, possibilities|alternatives include|are|would]
  hedge_after: [possible, probable, likely, questionable, questioned, suspected, suggested, equivocal, favored, considered, "?", a possibility|consideration,
    cannot|not excluded, cannot|not ruled out, can not excluded, can not ruled out, can t excluded, can t ruled out, difficult|hard|impossible to exclude,
    difficult to rule out, may|might|could present, in the differential,
    would be a|the|another| main|primary|first| consideration|concern|possibility, would|could|may|might have|give|produce|explain this|a|the similar|same| appearance,
    the| most| likely|probable cause|explanation|diagnosis|etiology]
  hedge_around: [versus, vs]
  # Asked for, advised, or in the past: no finding either way.
  hypothetical_before: [if, rule out, r/o, to exclude, exclude, evaluate|evaluation|assess|assessment|monitor|screen|screening|look|watch|check for,
    risk of|for, in case of, recommend, advise, sensitive|sensitivity|insensitive for, to evaluate|assess|detect|identify, for evaluation|assessment|detection of, may|might|could|can obscure|mask|hide|mimic|simulate|miss, limits|precludes evaluation|assessment of, in the event of, to prevent,
    whether, is|are there, could this be|represent, ask|asks|asked|asking|enquired|inquired|wonders|wondered about|for|if, would expect|anticipate|show|cause|produce|indicate|suggest|require|detect|help, expect to see|find, should a|an|the|there|any, unless,
    in case, watch|observe|observed|monitored|watched|evaluated|screened for, prophylaxis for|against, prevention of, predispose|predisposes|predisposing to,
    potential for, mimic, mimics, mimicking, mimicked, simulate, simulates, simulating, masquerading|masquerades as, mistaken|misinterpreted for|as, confused with,
    false|spurious impression|appearance of, illusion of, referred|sent for,
    worried|concerned|anxious about|that, clinical question|query|concern|suspicion is|was|of|for|, question is|was, questioned|queried a|an|the|whether,
    called|paged|consulted|phoned|spoke regarding|about, looked|looking|search|searched|searching for, in the detection|diagnosis|evaluation|assessment of, had there been, were there, signs|symptoms to watch,
    imitate, imitates, imitating, confused for, may|might|could|can lead|progress to, asked|requested to, ordered|requested|obtained|performed|done for,
    inquired|enquired|queried|queries regarding|about|, to know about|if, query|question|inquiry|enquiry|call about|regarding, hypothetically, theoretically,
    sensitive|sensitivity|insensitive in|at|to, may|might|could|should expect|anticipate]
  hypothetical_after: [cannot|not assessed|evaluated, may|might|could|can missed|occult, may not demonstrated|visible|seen|evident,
    would expected|seen|better|best|missed|show|appear|cause|require, can|could|may|might develop|occur|ensue, prophylaxis, precautions,
    in one|two|both|several| of| her|his|the|a father|mother|sister|sisters|brother|brothers|aunt|uncle|family|parents|siblings, runs in,
    may|might|could|should expected|anticipated]
  # The same, but "no history of" denies.
  history_before: [history|hx of, h/o]
  # What follows, up to the next `stop`, is about someone else.
  relative: [father, mother, sister, sisters, brother, brothers, sibling, siblings, parent, parents, son, daughter, aunt, uncle, cousin, grandmother, grandfather,
    grandparent, wife, husband, spouse, relative|relatives had|has|have|with, family history|hx|member|members, fhx, fh,
    mom, dad, mum, twin, niece, nephew, grandma, grandpa, grandparents, daughters, sons, aunts, uncles, cousins, partner, family had|has,
    family history|hx is|was| significant|positive|notable|remarkable for, relatives, his|her|their child|children|baby]
  # These hold a cue, or tie an interpretation to what was seen, and change no status.
  pseudo: [no|without change|changes|increase|decrease|progression|improvement|worsening|growth|enlargement in|of, no|without change|increase|progression|improvement|growth,
    no|without evidence of change, not changed|increased|decreased|improved|progressed|grown|resolved|cleared|removed|only, has|have not enlarged, not yet resolved|removed,
    partially|partly|nearly|almost|largely|mostly|incompletely|near resolved|cleared|removed, partial|incomplete|near resolution|clearing|removal of,
    near|nearly|almost complete resolution|clearing of, no|without resolution of, ensure|document|confirm resolution of|, gram negative, without doubt,
    with and|or without, without and with, without iv|intravenous| contrast, consistent|compatible with, consistent|compatible with history of, in keeping with, representing, reflecting, indicating,
    development|placement|insertion of, stable, unchanged, persistent, persists, persisting, known, chronic,
    daughter cyst|cysts|nodule|nodules|lesion|lesions|aneurysm|sac, parent artery|vessel,
    with|to|by the|his|her| patient| s| mother|father|son|daughter|wife|husband|parents,
    no|little doubt, partially|partly|incompletely|subtotally resected|excised, twin gestation|pregnancy|a|b,
    mother|father|mom|dad|parent|parents|wife|husband|son|daughter reports|reported|states|stated|says|said|noticed|notes|describes,
    not seen|present|visible|evident|identified|noted|there|apparent before|previously|earlier|yesterday, previously not seen|present|visible|evident|identified,
    not seen|present|visible|evident|identified|noted|there|apparent on|in|at the|a|any| prior|previous|earlier|last|old|comparison, in question,
    no|without radiation|relief|control|spread|extension of|from, w/o iv|intravenous| contrast, without gadolinium]
  # Joints, at which a sentence is cut into phrases. No cue reaches past `stop`, `with` or `which`.
  # A negation listed under `with` opens a phrase.
  stop: [";", but, however, although, though, yet, whereas, while, except, apart|aside from, other than, besides, despite, nevertheless, positive|notable|remarkable for, and evidence of,
    and there, and the| patient, significant for, ", positive",
    cause|source|etiology|explanation|reason for|of the|his|her|this, account|accounts for, explain|explains the|his|her|this, treatment|therapy|medication|medications for,
    and presence of, ", only"]
  with: [with, after, following, status post, s/p, post removal, since, because, given, without, w/o, in the setting of, plus, during]
  which: [which, that is|are|has|have|was|were]
  comma: [","]
  and: [and, as well as]
  or: [or, nor, and/or]
  colon: [":"]
  verb: [is, are, was, were, has, have, had, appear, appears, remain, remains, seems, shows, show, demonstrates, demonstrate, measures, measure, there, ends, terminates, projects, lies,
    does, did, showed, reveals, revealed, measured, developed, reports, complains, complained, endorses, admits, presents, presented, underwent, contains, he, she,
    complaining, states, stated, says]
  seen: [(+), seen, identified, noted, present, visualized, visible, evident, demonstrated, appreciated, detected, observed, apparent]
  article: [a, an, the]
  definite: [the, this]
  of: [of]
  preposition: [in, on, at, within, to, for, as, by, than, compared,
    near, along, behind, above, below, beneath, over, under, around, between, into, adjacent, overlying, abutting, involving]
  part: [tip, end, portion, course]  # "The tip of the tube is not seen" does not deny the tube.
  filler: [due|secondary to, (, ), /, "yes", appearing, evidence, recurrence, reaccumulation, visualization, trace of, sign, signs, measuring, approximately, about, up to, more, most, less,
    today, any, on|in the|this|today current|present|s| study|exam|examination|radiograph|film|scan|images,
    "y", "? yes", diagnosed with, problem|problems|trouble|difficulty|issues with, in fact, actually, "true", simply, just, merely, its, their]
  aspect: [size, sizes, sized, contour, contours, silhouette, silhouettes, shadow, appearance, configuration, caliber, shape, width, diameter, length, structures, outline, dimension, dimensions]
  degree: [small, smaller, larger, tiny, trace, minimal, minimally, mild, mildly, slight, slightly, moderate, moderately, severe, severely, marked, markedly, extensive,
    massive, massively, somewhat, subtle, new, old, residual, increasing, worsening, improving, decreased, multiple, scattered, patchy, diffuse, diffusely, greater,
    occasional, largest, biggest, smallest, dominant]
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
  # Cues that govern every item of the list after them, even one with a side or a degree.
  list_head: [deny, denies, denied, denying, differential, considerations]
  # Before a measurement from an older study.
  earlier: [previously, formerly, from, prior, previous]

# Phrases that signal something whatever their role as cues.
markers:
  # "The nodule [is] a [nipple shadow]" explains the nodule away.
  equals: [is, are, was, were, represent, represents, representing, reflect, reflects, reflecting, due|secondary|related|attributable|attributed to, consistent|compatible with,
    in keeping with, correspond|corresponds|corresponding|corresponded to, caused|explained|created|produced by, proved|proves|proven|shown|found|confirmed to, turned|turns out to, likely, probably]
  artifact: [artifact, artifacts, artifactual, skin fold|folds, skinfold, nipple shadow|shadows, nipple, nipples, summation, superimposition, superposition, composite shadow|shadows,
    confluence of, confluent|overlapping|superimposed|overlying|crossing|normal shadows|structures|vessels|ribs|tissue|tissues, overlying soft|breast tissue|tissues, vessel|vessels on end, vessel|vessels en face,
    end on vessel, volume averaging, partial volume|voluming, projectional, spurious, not real, external to the patient, outside the patient, clothing, a button, hair braid, ecg|ekg lead|electrode,
    magnification, rotation, positioning, technique, technical, bone island, fat pad, epicardial|pericardial|mediastinal|extrapleural fat, costochondral junction|calcification, normal variant|anatomy,
    ecg|ekg|monitor|monitoring pad|pads|sticker|leads|electrodes|wire, jewelry, hair, gown]
  # A finding that is only `seeming` is gone once it is `proved` to be another.
  seeming: [apparent, possible, questioned, questionable, suspected, presumed, supposed, looked like, thought to, in question]
  proved: [proved, proves, proven, turned|turns out, in fact, actually, in reality, really, merely, simply, just, only, nothing but, no more than]
  # After an artifact or a part of the body, what follows is not there.
  resembles: [resembles, resemble, resembling, looks|look|looking like, gives|give|giving|creates|creating the|an appearance|impression of]
  # A phrase about findings in general, unless it has a side, a size or "the".
  generic: [would, typically, usually, not always, generally, frequently, rarely, in general, can cause|produce|occur|lead|result, should|could show|cause|produce]
  # The same holds for what such a person says or asks.
  person: [nurse, ward, clinician, clinicians, physician, surgeon, referrer, resident, intern, registrar, team, provider, gp, doctor, service]
  # What follows is over, unless the vocabulary says that it lasts.
  status_post: [status post, s/p, recovered|recovering from, post|following|after|underwent|interval|prior|previous resection|excision|evacuation of]
  # A phrase about an earlier examination, unless the sentence says that it is `still` so.
  formerly: [was|were seen|noted|present|described|demonstrated|identified|reported|visible previously|earlier|yesterday|before,
    was|were seen|noted|present|described|demonstrated|identified|reported|visible on|in the|a|an| prior|previous|earlier|last|outside|comparison,
    was|were previously seen|noted|present|described|demonstrated|identified|reported, previously there was|were,
    prior|previous|earlier|last|outside|yesterday s|chest| study|exam|examination|film|radiograph|scan|ct|mri|ultrasound had| showed|shown|demonstrated|revealed,
    preliminary|initial|prior|previous|earlier|outside|original|overnight report|read had| described|mentioned|suggested|noted|reported|questioned|raised]
  still: [still, again, also, now, today, stable, unchanged, persists, persist, persistent, remains, remain, larger, smaller, increased, decreased, grown, enlarged, improved, worsened, worse, similar, retrospect]
  not_increased: [is|are|size not increased, no|without enlargement]  # Of an organ, this means normal.
  # These stand for a finding that was named before: the same one, or `one` of its kind.
  pronoun: [it, this, they, these, this|these finding|findings|appearance]
  one: [one, ones, another]
  largest: [the largest|biggest|larger|smallest|smaller|dominant]  # One of the lesions just named.
  # These tell a further lesion, or a further remark, from a correction of the one before.
  adds: [another, other, additional, additionally, in addition, second, third, new, also, further, separate, otherwise, agree, agrees, agreed, concur, confirmed, as above, no change|changes|discrepancy]
  distance: [from, above, below, beyond, away, deep, proximal|distal|superior|inferior|medial|lateral|anterior|posterior to]  # After a length that is no size.
  place: [quadrant, quadrants, lobe, lobes, pole, segment, region, zone, zones, apex, base, bases, o clock]  # Any organ has these parts.
  near: [near, abutting, adjacent|next|close to, reaching|extending to|into|toward|towards|, displacing, compressing]  # Before a place that is not the lesion's own.
  now: [now, today, currently]
  # A report with one of these says nothing, unless it also has a `verdict` or a finding.
  stub: [see, refer|referred to, pending, to follow, awaiting, awaited, not dictated|reported|interpreted|performed|done|read|completed|available|finalized, not yet, no report|dictation|interpretation|read|images|charge,
    will dictated|reported|follow|issued, to dictated|reported, reported|dictated separately|elsewhere|under|with, cancelled, canceled, duplicate, in error, in progress, unavailable, n/a, none, nil, tbd,
    for reference|storage|comparison only|purposes, nondiagnostic, non diagnostic, uninterpretable, no change|changes, unchanged, stable, as before|above,
    did not attend|arrive|show, no show, refused, declined, unable to complete|tolerate|obtain, aborted]
  verdict: [acute, active, disease, negative, benign, malignant, nad, rads, birads, no finding|findings|pathology, healthy, expanded, aerated, ventilated]

# Cues in two halves, which govern what stands between them. `^` is the start of the sentence.
frames:
  negation: [likelihood|probability|chance|chances|suspicion|possibility of|for ... very|extremely low,
    likelihood|probability|chance|chances|suspicion|possibility of|for ... remote|negligible]
  hypothetical: ["^is|are|was|were|does|do|did|has|have|any|how|what|could|can ... ?", risk|risks|complication|complications ... explained|discussed,
    ^were|had|should ... would|could|might|will, ^in the presence|case|event|setting of ... would,
    when|once|until ... appear|appears|develop|develops|occur|occurs, ... should read|say|state, ... should have read|said|stated]
numbers: {two: 2, three: 3, four: 4, five: 5}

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
