# How English reports describe things, in any speciality: no organ and no finding of one region is named here.
# Negation, hedging and headings are in ../languages. `a|b` is either word and `a*` any word that starts so.
head: last  # where the noun stands among its adjectives
# Regular expressions on a word's ending.
adjective: "(?:[^g]al|[^g]ar|ary|ic|ous|ive|[^e]ed|oid|iac|ile|ible|able|ony|less|like|ent|ose|tty|ky|ful|ish|ior|ly)$(?<!ment)(?<!megaly)(?<!anomaly)(?<!ovary)(?<!fibroid)(?<!thyroid)(?<!canal)(?<!stent)"
disease: "(?:itis|osis|asis|oses|ases|megaly|omas?|omata|pathy|pathies|ectomy|otomy|plasty|penia|ema)$"
verb: "(?:[^su]s|ing)$"  # where an article follows
empty_ending: "(?<=...[aeo])y$"  # what stemming leaves of "-eys" but not of "-ey"
enlargement: "megaly$"
procedure: "(?:ectomy|otomy|ostomy|plasty)$|^post-?(?:surgical|operative)"
# Two words that differ in these are opposites, however close their embeddings.
opposite_prefixes: [hyper, hypo, iso, over, under, macro, micro, intra, extra, supra, infra, sub, endo, exo, peri, para, retro, post, dextro, levo]
negating_prefixes: [non, non-, un, in, ir, im, dis, de, an, a, ab]
# These make a kind of the same thing.
kind_prefixes: [hemi, dextro, levo, lymph, roto]
synonyms:
  - [bone, bony, osseous, skeletal, skeleton]
  - [vasculature, vascularity, vessels]
  - [postoperative, postsurgical]
  - [effusion, fluid]
  - [opacity, opacification]
  - [basal, base, bases]
  - [apical, apex, apices]
# Parts that add nothing to "anterior" or "upper".
empty_parts: [aspect, aspects, portion, part, parts, region, regions, area, areas, space, spaces]

classes:
  # These name nothing that a template could hold.
  ignored: [this, that, these, those, it, its, they, their, some, any, others, another, additionally, further, such, one, two, three, each,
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
  idle: [definite, definitive, obvious, overt, gross, typical, specific, nonspecific, suspicious, abnormal, adjacent, associated, underlying, superimposed, discrete, indeterminate, variable,
    first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth,
    predominantly, mainly, partially, few, several, other, additional, looking, high|higher|highly|low suspicious|suspicion|grade]
  # What follows is where a finding lies.
  place: [in, "on", at, within, into, over, overlying, overlies, overlie, along, throughout, through, involving, affecting, near, around, under, beneath, below, above, behind, between, projecting, across, adjacent to, terminating, from,
    fills, filling, "occup*", enters, entering, extends, extending, spans, spanning, courses, coursing, passes, passing, "abut*", crosses, crossing, obscures, obscuring, surrounds, surrounding, reaches, reaching, arises, arising, lying]
  # These need a word before them to mean anything.
  vague: [disease, diseases, abnormality, abnormalities, process, processes, change, changes, finding, findings, pathology, disorder, syndrome, pattern, anomaly, anomalies, formation, formations]
  # Parts that any organ may have.
  part: [lobe, lobes, base, bases, apex, apices, zone, zones, quadrant, quadrants, segment, segments, pole, poles, region, regions, area, areas, field, fields, portion, part, parts, aspect, aspects, parenchyma, wall, walls, focus, foci]
  device: [tube, tubes, catheter, catheters, drain, drains, wire, wires, clip, clips, stent, stents, device, devices, implant, implants, prosthesis, hardware, screw, screws, lead, leads, port, suture, sutures, graft, shunt, generator]
  finding: [mass, masses, lesion, lesions, cyst, cysts, nodule, nodules, calcification, calcifications, fracture, fractures, tear, tears, fluid, opacity, opacities, densities, scar, scars, scarring, thickening, deformity, deformities, stone, stones, calculus, calculi, collection, collections, polyp, polyps, abscess, hemorrhage,
    free air|gas|fluid]
  # A short code after these is a category: "grade II".
  grade: [grade, stage, category, score, class]

# The properties by which a structure is judged.
aspects:
  size: [size, sizes, sized, caliber, width, diameter, length, height, heights, thickness]
  contour: [contour, contours, outline, shape, configuration, margin, margins, border, borders, morphology]
  volume: [volume, volumes]
  alignment: [alignment]
  texture: [echotexture, echogenicity, signal, signal intensity, attenuation, composition]
  appearance: [appearance, silhouette, silhouettes, shadow, shadows, structures, structure, anatomy]

# Each attribute's values, with their synonyms. A template takes only those that its reports use.
attributes:
  side: {left: [left sided, lt], right: [right sided, rt], bilateral: [bilaterally, both, bibasilar, bibasal, biapical]}
  severity:
    minimal: [minimally, slight, slightly, subtle]
    mild: [mildly]
    moderate: [moderately]
    severe: [severely, marked, markedly, extensive, advanced]
  extent: {tiny: [trace, punctate], small: [], moderate: [], large: [massive, huge]}
  course:
    new: [newly, developing]
    stable: [stability, unchanged, persistent, persists, persisting, residual]
    improved: [improving, resolving, smaller]
    worse: [worsening, worsened, increasing, larger, progressive, enlarging]
  age: {acute: [active], subacute: [], chronic: [old, remote, healed]}
  distribution: {focal: [localized], multiple: [multifocal, scattered, numerous, multilevel], diffuse: [diffusely, generalized, widespread], patchy: [], single: [solitary]}
  location:
    {upper: [superior], middle: [mid], lower: [inferior], apical: [], basal: [basilar], anterior: [anteriorly], posterior: [posteriorly], medial: [inner], lateral: [outer], peripheral: [], proximal: [], distal: []}
  shape: {round: [rounded], oval: [ovoid], irregular: [], linear: [streaky, bandlike, band like, curvilinear, platelike, plate like, discoid, strandy], nodular: [], lobulated: [lobular]}
  margin: {well-defined: [circumscribed, sharply defined, well circumscribed], obscured: [], ill-defined: [indistinct, partially defined, poorly defined, vague, hazy], spiculated: []}
  calcification: {calcified: [calcific], noncalcified: [non calcified]}
  density: {solid: [], cystic: [], dense: [], hypodense: [hypoattenuating], hyperdense: [hyperattenuating], hypoechoic: [], hyperechoic: [echogenic], anechoic: [], hypointense: [], hyperintense: []}
  texture: {coarse: [], fine: [], amorphous: []}
  character: {benign: [benign looking], malignant: []}
  size: {enlarged: [enlargement, big], borderline: [borderline enlarged], widened: [widening, wide], dilated: [dilation, dilatation, distended], prominent: [prominence], narrowed: [], atrophic: []}
  appearance: {increased: [], high: [], low: [decreased, diminished, reduced], elevated: [elevation], flattened: [flattening, flat], tortuous: [tortuosity, unfolded, unfolding], ectatic: [ectasia],
    thickened: [thick], thin: [], smooth: [], sharp: [], midline: [], patent: [patency, permeable, permeability], intact: [integrity], symmetric: [symmetrical], homogeneous: [uniform], heterogeneous: [], blunted: [blunting]}
# Attributes that judge a structure, and those whose values are offered together or not at all.
states: [size, appearance]
scales: [side, severity, extent, course, age, calcification]
labels: {devices: devices and surgery, extent: size, course: change}
measures: {mm: measurement, ml: volume measurement, "°": angle, HU: attenuation, cm/s: velocity}
sentences: {plural: "[^siu]s$", organ: "The {name} is {value}.", organs: "The {name} are {value}.", present: "{value} {name}.", uncertain: "Possible {value} {name}.", absent: "No {value} {name}."}
