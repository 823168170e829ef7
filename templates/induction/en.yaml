# The words of English reports that the vocabulary does not hold, since they name no organ, finding or descriptor.
# Negation, hedging and headings are in ../languages. `a|b` is either word and `a*` any word that starts so.
head: last  # where the noun stands among its adjectives
# Regular expressions on a word's ending.
adjective: "(?:[^g]al|[^g]ar|ary|ic|ous|ive|[^e]ed|oid|iac|ile|ible|able|ony|less|like|ent|ose|tty|ky|ful|ish|ior|ly)$(?<!ment)(?<!megaly)(?<!anomaly)(?<!ovary)(?<!fibroid)(?<!thyroid)(?<!canal)(?<!stent)"
disease: "(?:itis|osis|asis|oses|ases|megaly|omas?|omata|pathy|pathies|ectomy|otomy|plasty|penia|ema)$"
# Two words that differ in these are opposites, however close their embeddings.
opposite_prefixes: [hyper, hypo, iso, over, under, macro, micro, intra, extra, supra, infra, sub, endo, exo, peri, para, retro, post, dextro, levo]
negating_prefixes: [non, non-, un, in, ir, im, dis, de, an, a, ab]
# These stand for the organ that the report is about.
whole_organ: [gland]

classes:
  # These name nothing that a template could hold.
  ignored: [he, she, him, ago, this, that, these, those, it, its, they, their, some, any, others, another, additionally, further, such, one, two, three, each,
    all, only, just, so, then, here, once, specifically, particularly, especially, primarily, largely, incidentally, incidental, note, made,
    during, before, until, about, against, towards, toward, via, per, off, out, up, down, who, whose, what, whether, either, both of, thus, therefore, we, our, his, her, your, see, get, taken, done, found,
    measured, measurement, measurements, dimension, dimensions, axis, span, cc, ml, hu, phase, phases, window, windows, "sequence*", weighted, contrast, injection, administration, doppler, mode, acquisition, target, origin,
    regression, progression, improvement, increase, decrease, onset, case, context, setting, basis, purpose, attention, advised, correlation, review, report, physician, comment, example, point, way, lot, site, location, intra, extra,
    nothing, anything, something, half, forms, forming, difference, features, decubitus, "approximat*", habitus, preoperative, diagnosis, related, "consist*", "constitut*", "requir*", "develop", "use", "need*", loss of, given, known,
    relative, similar, same, prior, previous, previously, recent, current, today, described, above mentioned, "represent*", "reflect*", "indicat*", "demonstrat*", "redemonstrat*", "reveal*",
    "show*", "includ*", "caus*", "result*", "correspond*", "contain*", "suggest*", "correlat*", "recommend*", "consider*", "obtain*", "perform*", "evaluat*", "compar*", "exclud*", "appear", look, looks, "maintain*",
    can, would, should, will, must, does, do, did, being, having, please, if, when, where, patient, patients, age, clinical, clinically, history, exam, exams, examination, study, studies,
    image, images, imaged, imaging, film, films, "radiograph*", x, ray, rays, xray, view, views, projection, lateral view|views|projection|radiograph|image|film, frontal and lateral, pa and lateral, ap and lateral, pa, ap, ct, mri, scan, ultrasound,
    technique, technical, portable, follow up, followup, limited, limits, degree, amount, level, position, positioning, placement, place, presence, development, time, months, weeks, years, mm, cm, sided, side, total,
    sequela, sequelae, component, characteristic, etiology, nature, tip, tips, post, status, due, secondary, good, better, best, negative, persist, continued, "continue*", overlap, remainder, remaining, rest, extent, number, type]
  # These say nothing either, but may stand inside a noun group.
  idle: [active, vague, faint, faintly, benign, malignant, definite, definitive, obvious, overt, gross, typical, specific, nonspecific, suspicious, abnormal, adjacent, associated, underlying, superimposed, discrete, indeterminate, variable,
    first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth,
    predominantly, mainly, partially, few, several, other, additional, looking, high|higher|highly|low suspicious|suspicion|grade]
  # What follows is where a finding lies.
  place: [in, "on", at, within, into, over, overlying, overlies, overlie, along, throughout, through, involving, affecting, near, around, under, beneath, below, above, behind, between, projecting, across, adjacent to, terminating, from,
    fills, filling, "occup*", enters, entering, extends, extending, spans, spanning, courses, coursing, passes, passing, "abut*", crosses, crossing, obscures, obscuring, surrounds, surrounding, reaches, reaching, arises, arising, lying]
  # These need a word before them to mean anything.
  vague: [disease, diseases, abnormality, abnormalities, process, processes, change, changes, finding, findings, pathology, disorder, syndrome, pattern, anomaly, anomalies, formation, formations]
  # Parts that any organ may have.
  part: [lobe, lobes, base, bases, apex, apices, zone, zones, quadrant, quadrants, segment, segments, pole, poles, region, regions, area, areas, field, fields, portion, part, parts, aspect, aspects, parenchyma, wall, walls, focus, foci]
  # A descriptor and one of these name a finding together, in languages that say so.
  spot: []
  # These stand for a lesion that was named before.
  pronoun: [largest]
  # A short code after these is a category: "grade II".
  scale: [grade, stage, category, score, class]

# The properties by which a structure is judged.
aspects:
  size: [size, sizes, sized, caliber, width, diameter, length, height, heights, thickness]
  contour: [contour, contours, outline, shape, configuration, margin, margins, border, borders, morphology]
  volume: [volume, volumes]
  alignment: [alignment]
  texture: [echotexture, echogenicity, signal, signal intensity, attenuation, composition]
  appearance: [appearance, silhouette, silhouettes, shadow, shadows, structures, structure, anatomy]

# Values that the vocabulary lacks, with their synonyms: where in an organ a finding lies, and the states of a structure.
attributes:
  position:
    {upper: [superior], middle: [mid], lower: [inferior], apical: [], basal: [basilar], anterior: [anteriorly], posterior: [posteriorly], inner: [], outer: [], central: [], medial: [], lateral: [], peripheral: [], proximal: [], distal: []}
  size: {enlarged: [enlargement, big], borderline: [borderline enlarged], widened: [widening, wide], dilated: [dilation, dilatation, distended], prominent: [prominence], narrowed: [], atrophic: []}
  appearance: {increased: [], high: [], low: [decreased, diminished, reduced], elevated: [elevation], flattened: [flattening, flat], tortuous: [tortuosity, unfolded, unfolding], ectatic: [ectasia],
    thickened: [thick], thin: [], smooth: [], sharp: [], midline: [], patent: [patency, permeable, permeability], intact: [integrity], symmetric: [symmetrical], homogeneous: [uniform], heterogeneous: [], blunted: [blunting]}
# Headings that one text field stands for, as regular expressions.
headings: {indication: indication|history|hx|reason|clinical|symptom|diagnosis|^cc$|^ros$|pmh|complaint, medications: ^med, comparison: comparison|prior|previous, technique: technique|protocol|procedure, date: date, examination: exam|study}
labels: {assessment: assessment, general: general, devices: devices, other structures: other structures, procedures: earlier surgery, amount: size, position: location, calcification type: type, calcification distribution: distribution, lymphatic system: lymph nodes}
measures: {mm: measurement, ml: volume measurement, "°": angle, HU: attenuation, cm/s: velocity}
sentences: {plural: "[^siu]s$", organ: "The {name} is {value}.", organs: "The {name} are {value}.", present: "{value} {name}.", uncertain: "Possible {value} {name}.", absent: "No {value} {name}."}
