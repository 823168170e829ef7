import pytest

from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Concept, Schema
from conceptkit.core.schema.findings import STATUSES
from conceptkit.structuring.rule_reader import RuleReader

CHEST = Schema.load("chest_xray")
SIGNS = {"absent": "-", "uncertain": "?", "present": "+"}


def reader_of(language, *concepts):
    concepts = [Concept(name=c) if isinstance(c, str) else Concept(**c) for c in concepts]
    return RuleReader(Schema(name="test", language=language, concepts=concepts))


def read(reader, text):
    findings = reader.findings(Report("1", {"report": text}))
    assert all(text[found.start : found.end] == found.text for found in findings)
    return findings


def summary(reader, text):
    """Each visible concept's winning status, as in {"+heart", "-pneumothorax"}."""
    findings = sorted(read(reader, text), key=lambda found: STATUSES.index(found.status))
    statuses = {found.concept: found.status for found in findings if reader.schema[found.concept].is_visible}
    return {SIGNS[status] + concept for concept, status in statuses.items()}


def cases(table):
    return [tuple(line.strip().replace("\\n", "\n").split(" =>")) for line in table.strip().splitlines()]


ENGLISH = RuleReader(CHEST)
GERMAN = RuleReader(CHEST, "de")


@pytest.mark.parametrize(
    ("text", "expected"),
    cases(r"""
    There are no signs of edema or of a basal infiltrate. => -pulmonary_edema -pneumonia
    No edema nodule or fracture => -pulmonary_edema -mass_lesion -fracture
    No consolidation, large effusion, or pneumothorax is seen. => -pneumonia -pleural_effusion -pneumothorax
    No consolidation, effusion, pneumothorax. => -pneumonia -pleural_effusion -pneumothorax
    No focal consolidation, large effusion, pneumothorax. => -pneumonia -pleural_effusion -pneumothorax
    No pneumothorax, small left effusion. => -pneumothorax +pleural_effusion
    No pleural thickening, effusion, or pneumothorax. => -pleural_effusion -pneumothorax
    No edema, pleural thickening, pneumothorax. => -pulmonary_edema -pneumothorax
    No edema, heart enlarged. => -pulmonary_edema +heart
    The aorta is not tortuous, emphysema. => -mediastinum +emphysema
    Nodule, 8 mm versus 5 mm. => +mass_lesion
    INDICATION Pneumonia\nFINDINGS No edema => -pulmonary_edema
    Indication - pneumonia\nFindings - no edema => -pulmonary_edema
    No definite change in the effusion. => +pleural_effusion
    Pneumothorax (-), effusion (+). => -pneumothorax +pleural_effusion
    Removal of the chest tube and development of a pneumothorax. => -chest_drain +pneumothorax
    Nodule not seen on the prior study. => +mass_lesion
    No effusion on the right; moderate on the left. => +pleural_effusion
    No cavitation within the consolidation or pneumothorax. => +pneumonia -pneumothorax
    No kinking of the chest tube. => +chest_drain
    No recurrence of the effusion. => -pleural_effusion
    No evidence of the previously seen nodule. => -mass_lesion
    Opacity may be secondary to edema. => ?pulmonary_edema
    Effusion likely due to cirrhosis. => +pleural_effusion
    small effusion no pneumothorax => +pleural_effusion -pneumothorax
    No pneumothorax and the heart is enlarged. => -pneumothorax +heart
    No pneumothorax and there is a right effusion. => -pneumothorax +pleural_effusion
    No pneumothorax is seen, cardiomegaly again noted. => -pneumothorax +heart
    No effusion, possible pneumonia. => -pleural_effusion ?pneumonia
    No pneumothorax; atelectasis at both bases. => -pneumothorax +atelectasis
    No left or right pneumothorax. => -pneumothorax
    No pneumothorax with the chest tube in place. => -pneumothorax +chest_drain
    No pneumothorax after removal of the chest tube. => -pneumothorax -chest_drain
    No pneumothorax status post PICC placement. => -pneumothorax +central_venous_access
    Removal of the chest tube with a small residual pneumothorax. => -chest_drain +pneumothorax
    Small pneumothorax following chest tube removal. => -chest_drain +pneumothorax
    The ET tube, NG tube and PICC have been removed. => -airway -feeding_tube -central_venous_access
    The PICC is unchanged and the chest tube has been removed. => +central_venous_access -chest_drain
    The feeding tube is not in the stomach. => +feeding_tube
    The tip of the feeding tube is not seen. => +feeding_tube
    Pacemaker in normal position. => +pacemaker
    Possible pacemaker. => +pacemaker
    Cardiomegaly with no evidence for edema. => +heart -pulmonary_edema
    Cardiomegaly without edema or effusion. => +heart -pulmonary_edema -pleural_effusion
    Cardiomegaly, not in failure. => +heart
    Cardiomegaly and lungs are clear. => +heart
    Normal heart, emphysema. => -heart +emphysema
    No significant interval change in the left pneumothorax. => +pneumothorax
    No new consolidation. => -pneumonia
    The effusion has not increased. => +pleural_effusion
    The effusion has not completely resolved. => +pleural_effusion
    The effusion has almost completely resolved. => +pleural_effusion
    Near complete resolution of the effusion. => +pleural_effusion
    Interval resolution of the edema. => -pulmonary_edema
    Resolved left pneumothorax. => -pneumothorax
    Pneumothorax, now resolved. => -pneumothorax
    The edema has resolved and a new effusion is present. => -pulmonary_edema +pleural_effusion
    The previously seen nodule is no longer visible. => -mass_lesion
    A pneumothorax is not definitely seen. => -pneumothorax
    Neither effusion nor pneumothorax. => -pleural_effusion -pneumothorax
    Lungs are free of infiltrates. => -pneumonia
    No opacity to suggest pneumonia. => -pneumonia
    Non-displaced rib fracture. => +fracture
    Non-calcified nodule. => +mass_lesion
    Atelectasis versus pneumonia. => ?atelectasis ?pneumonia
    Basal atelectasis or scarring. => ?atelectasis ?fibrosis
    Consolidation, likely atelectasis. => +pneumonia ?atelectasis
    Pneumonia is likely. => ?pneumonia
    Effusion, possibly loculated. => +pleural_effusion
    Cannot rule out a small pneumothorax. => ?pneumothorax
    A nodule cannot be entirely excluded. => ?mass_lesion
    Small effusion, pneumonia not excluded. => +pleural_effusion ?pneumonia
    Pneumonia has been ruled out. => -pneumonia
    ?pneumonia => ?pneumonia
    Blunting of the left costophrenic angle. => ?pleural_effusion
    Recommend CT to exclude a mass. =>
    If a fracture is suspected, obtain rib views. =>
    History of pneumonia. =>
    Radiographs are insensitive for fractures. =>
    Pneumonia, recommend follow-up to ensure resolution. => +pneumonia
    The heart and mediastinum are within normal limits. => -heart -mediastinum
    Normal heart size, mediastinal contours and pulmonary vasculature. => -heart -mediastinum -congestion
    The heart is enlarged and the mediastinum is normal. => +heart -mediastinum
    Heart size normal, aorta tortuous. => -heart +mediastinum
    Normal heart size and tortuous aorta. => -heart +mediastinum
    The heart is stable and the aorta is tortuous. => +mediastinum
    Mild enlargement of the cardiac silhouette. => +heart
    No cardiac enlargement. => -heart
    The heart size is not normal. => +heart
    The heart is normal to mildly enlarged. => ?heart
    Borderline heart size. => ?heart
    Large hiatal hernia behind the heart. =>
    The pulmonary vasculature is not engorged. => -congestion
    No pleural or pericardial effusion. => -pleural_effusion
    Moderate pericardial effusion and emphysema in the soft tissues. =>
    Emphysematous lungs, atelectatic bases, pulmonary oedema. => +emphysema +atelectasis +pulmonary_edema
    Bilateral pneumothoraces and several masses. => +pneumothorax +mass_lesion
    The airway is patent. =>
    Pigtail catheter in the right pleural space. => +chest_drain
    Fractured sternotomy wire. => +other_device
    Edema: No\nFracture:none\nHeart: enlarged\nEffusion: => -pulmonary_edema -fracture +heart
    Edema: no Fracture: yes => -pulmonary_edema +fracture
    Edema - absent => -pulmonary_edema
    Pneumothorax:\nNo\nEffusion:\nSmall => -pneumothorax +pleural_effusion
    no pneumothorax\neffusion on the left => -pneumothorax +pleural_effusion
    no pneumothorax\nbasal atelectasis. => -pneumothorax +atelectasis
    No pneumothorax\nCardiomegaly\nAtelectasis => -pneumothorax +heart +atelectasis
    There is no focal\nconsolidation or\nPneumothorax. => -pneumonia -pneumothorax
    There is no focal\r\nconsolidation.\r\nCardiomegaly. => -pneumonia +heart
    THE LUNGS ARE WELL EXPANDED AND SHOW NO FOCAL\nCONSOLIDATION. => -pneumonia
    1. No edema 2. Small effusion => -pulmonary_edema +pleural_effusion
    A 2.5 cm mass.No edema. => +mass_lesion -pulmonary_edema
    HISTORY: Pneumonia. Effusion.\nFINDINGS: No edema. => -pulmonary_edema
    Indication: pneumonia\nThe heart is enlarged. => +heart
    Indication: pneumonia. The heart is enlarged. => +heart
    INDICATION\nFall, fracture\n\nFINDINGS\nNo edema => -pulmonary_edema
    CLINICAL HISTORY: emphysema FINDINGS: no edema => -pulmonary_edema
    """),
)
def test_english_chest(text, expected):
    assert summary(ENGLISH, text) == set(expected.split())


@pytest.mark.parametrize(
    ("text", "expected"),
    cases(r"""
    Kein Pneumothorax, kein Erguss. => -pneumothorax -pleural_effusion
    Kein Pneumothorax, Pleuraergüsse beidseits. => -pneumothorax +pleural_effusion
    Kein Pneumothorax, Stauung. => -pneumothorax +congestion
    Kein Nachweis von Erguss, Infiltrat oder Stauung. => -pleural_effusion -pneumonia -congestion
    Keine Erguesse. KEIN LUNGENÖDEM. => -pleural_effusion -pulmonary_edema
    Weder Infiltrate noch Stauungszeichen. => -pneumonia -congestion
    Ein Pneumothorax ist nicht mehr sicher abgrenzbar. => -pneumothorax
    Ein Erguss lässt sich nicht nachweisen. => -pleural_effusion
    Ein Erguss findet sich nicht. => -pleural_effusion
    Ein Infiltrat kann nicht sicher ausgeschlossen werden. => ?pneumonia
    V.a. Pneumonie rechts basal. => ?pneumonia
    V. a. Pneumonie re. basal. => ?pneumonia
    Dystelektase DD Infiltrat. => +atelectasis ?pneumonia
    Infiltratverdächtige Verschattung. => ?pneumonia
    Keine pneumonieverdächtigen Infiltrate. => -pneumonia
    Randwinkel ergussfrei. => -pleural_effusion
    Keine Befundänderung des Pleuraergusses. => +pleural_effusion
    Der Erguss hat sich vollständig zurückgebildet. => -pleural_effusion
    Die Thoraxdrainage wurde entfernt, der ZVK liegt regelrecht. => -chest_drain +central_venous_access
    Kein Pneumothorax nach ZVK-Anlage. => -pneumothorax +central_venous_access
    Nicht dislozierte Fraktur und nicht verkalkter Rundherd. => +fracture +mass_lesion
    Lunge nicht wesentlich gestaut. => -congestion
    Herz nicht pathologisch vergrößert. => -heart
    Rippenserienfraktur links. => +fracture
    Keine Fraktur der 6. Rippe oder Stauung. => -fracture -congestion
    Perikarderguss und Weichteilemphysem. =>
    Herz nicht vergrößert, Mediastinum verbreitert. => -heart +mediastinum
    Herz und Mediastinum unauffällig. => -heart -mediastinum
    Normal großes Herz. => -heart
    Herzgröße grenzwertig. => ?heart
    Herzschrittmacher regelrecht. => +pacemaker
    Fragestellung: Infiltrat? Erguss?\nBefund: Keine Stauung. => -congestion
    Pneumothorax: nein\nErguss: ja => -pneumothorax +pleural_effusion
    """),
)
def test_german_chest(text, expected):
    assert summary(GERMAN, text) == set(expected.split())


FRENCH = reader_of(
    "fr", {"name": "effusion", "terms": ["épanchement pleural"]}, "pneumothorax", "œdème", "foie"
)


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
    Pas d'épanchement pleural ni de pneumothorax. => -effusion -pneumothorax
    Il n’y a pas d’oedeme. => -œdème
    ABSENCE D'EPANCHEMENT PLEURAL, PNEUMOTHORAX DROIT. => -effusion +pneumothorax
    Épanchements pleuraux bilatéraux sans œdème. => +effusion -œdème
    E\u0301panchement pleural gauche. => +effusion
    Le pneumothorax n'est plus visible. => -pneumothorax
    Il n'y a plus de pneumothorax. => -pneumothorax
    Le pneumothorax a disparu mais l'œdème persiste. => -pneumothorax +œdème
    Un pneumothorax ne peut être formellement exclu. => ?pneumothorax
    Opacités évoquant un œdème. => ?œdème
    Pas de modification du pneumothorax. => +pneumothorax
    Opacité non systématisée avec œdème, image non spécifique de pneumothorax. => +œdème +pneumothorax
    Foie de taille normale. => -foie
    Indication : pneumothorax ? Résultats : pas d'œdème. => -œdème
    """),
)
def test_french(text, expected):
    assert summary(FRENCH, text) == set(expected.split())


CHINESE = reader_of("zh", "气胸", "胸腔积液", "结节", "肺不张", {"name": "心", "anatomy": ["心影"]})


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
    未见气胸及胸腔积液。 => -气胸 -胸腔积液
    未见明显结节、气胸，左侧胸腔积液。 => -结节 -气胸 +胸腔积液
    未见胸膜增厚、气胸。 => -气胸
    见边缘不光整的结节。 => +结节
    无气胸,胸腔积液。 => -气胸 +胸腔积液
    右肺见不规则结节。 => +结节
    左下肺不张伴胸腔积液。 => +肺不张 +胸腔积液
    右侧气胸已吸收。 => -气胸
    气胸未见明显变化。 => +气胸
    气胸，结节待排。 => +气胸 ?结节
    不除外少量胸腔积液。 => ?胸腔积液
    胸腔积液可能。 => ?胸腔积液
    心影不大。 => -心
    心影稍增大。 => +心
    心影大小形态未见异常。 => -心
    气胸：无 => -气胸
    临床诊断：气胸。影像表现：双肺多发结节。 => +结节
    """),
)
def test_chinese(text, expected):
    assert summary(CHINESE, text) == set(expected.split())


NAMES_ONLY = reader_of("en", "meniscus_tear", "joint_effusion", "baker_cyst", "liver", "spleen", "hemorrhage")


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
    Tear of the posterior horn of the medial meniscus. => +meniscus_tear
    No meniscal tears. => -meniscus_tear
    The lateral meniscus is torn. => +meniscus_tear
    The meniscus is not torn. => -meniscus_tear
    Normal meniscus, but a tear of the tendon. =>
    Small Baker's cyst without joint effusion. => +baker_cyst -joint_effusion
    Normal alignment, joint effusion. => +joint_effusion
    The liver and spleen are unremarkable. => -liver -spleen
    Normal liver, spleen and kidneys. => -liver -spleen
    The liver is enlarged and the spleen is normal. => +liver -spleen
    Liver: no focal lesion. => -liver
    No lesion in the liver. => -liver
    No intracranial haemorrhage. => -hemorrhage
    """),
)
def test_a_name_is_enough(text, expected):
    assert summary(NAMES_ONLY, text) == set(expected.split())


@pytest.mark.parametrize(
    ("text", "concept", "span"),
    [
        ("No edema, but a small left effusion.", "pleural_effusion", "a small left effusion"),
        ("No edema, but a small left effusion.", "pulmonary_edema", "No edema"),
        ("No edema, mass or effusion.", "mass_lesion", "No edema, mass or effusion"),
        ("Mild cardiomegaly without edema.", "heart", "Mild cardiomegaly"),
        ("Mild cardiomegaly without edema.", "pulmonary_edema", "without edema"),
        ("Lungs are clear without effusion.", "pleural_effusion", "without effusion"),
        ("Cardiomegaly and a small hernia.", "heart", "Cardiomegaly"),
        ("Small effusion, lungs otherwise clear.", "pleural_effusion", "Small effusion"),
        ("Effusions, right greater than left.", "pleural_effusion", "Effusions, right greater than left"),
        ("Small left and large right effusions.", "pleural_effusion", "Small left and large right effusions"),
        ("Left nodule, measuring 8 mm, no edema.", "mass_lesion", "Left nodule, measuring 8 mm"),
        ("Left basal opacity, likely atelectasis.", "atelectasis", "Left basal opacity, likely atelectasis"),
        (
            "Right PICC with its end in the atrium.",
            "central_venous_access",
            "Right PICC with its end in the atrium",
        ),
        ("PICC with tip in the right atrium.", "central_venous_access", "PICC with tip in the right atrium"),
        ("Edema with small but new effusion.", "pulmonary_edema", "Edema"),
        ("Edema with small but new effusion.", "pleural_effusion", "small but new effusion"),
        ("Heart and mediastinum normal, mild edema.", "heart", "Heart and mediastinum normal"),
        ("İİß ﬁne. FINDINGS: 1. Old fracture.", "fracture", "Old fracture"),
    ],
)
def test_span_is_the_clause(text, concept, span):
    assert [found.text for found in read(ENGLISH, text) if found.concept == concept] == [span]


VALUES = reader_of(
    "en",
    {"name": "margin", "kind": "categorical", "values": ["circumscribed", "not circumscribed", "irregular"]},
    {"name": "shape", "kind": "categorical", "values": {"oval": ["ovoid"], "irregular": []}},
    {"name": "stenosis", "kind": "categorical", "values": ["mild", "severe"]},
    {"name": "birads", "kind": "categorical", "terms": ["BI-RADS"], "values": [2, 4, "4a"]},
    {"name": "nodule_size", "kind": "numerical", "unit": "mm"},
    {"name": "ejection_fraction", "kind": "numerical", "unit": "%", "terms": ["LVEF"]},
)


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
    An ovoid, circumscribed mass. => +shape=oval, +margin=circumscribed
    The margin is not circumscribed. => +margin=not circumscribed
    Oval shape and irregular margins. => +shape=oval, +margin=irregular
    The mass is not oval. => -shape=
    Mild edema and severe stenosis. => +stenosis=severe
    Stenosis, mild. => +stenosis=mild
    No stenosis. => -stenosis=
    Mild edema. =>
    BI-RADS 4A. => +birads=4a
    BI-RADS category: 2 => +birads=2
    A 1.5 cm nodule. => +nodule_size=15
    A 1,5cm nodule. => +nodule_size=15
    A .8 cm nodule. => +nodule_size=8
    An 8-mm nodule. => +nodule_size=8
    The nodule measures 2 x 3 cm. => +nodule_size=30
    Nodule of 12x7x9mm. => +nodule_size=12
    The nodule grew from 5 mm to 8 mm. => +nodule_size=8
    Nodule, previously 4 mm, now 6 mm. => +nodule_size=6
    A 3 mm nodule and a 2 cm cyst. => +nodule_size=3
    A nodule and a 2 cm cyst. =>
    A nodule at the 6th rib. =>
    No nodule over 4 mm. => -nodule_size=
    LVEF: 55%. => +ejection_fraction=55
    """),
)
def test_values(text, expected):
    found = {f"{SIGNS[f.status]}{f.concept}={f.value}" for f in read(VALUES, text)}
    assert found == set(filter(None, expected.strip().split(", ")))


@pytest.mark.parametrize(
    ("language", "term", "text"),
    [
        ("de", "Herd", "Rundherd von ca. 1,2 cm."),
        ("fr", "nodule", "Nodule de 1,2 centimètres."),
        ("zh", "结节", "右肺见结节，大小约1.2×0.8厘米。"),
    ],
)
def test_measurements_in_other_languages(language, term, text):
    reader = reader_of(language, {"name": "size", "kind": "numerical", "unit": "mm", "terms": [term]})
    assert [found.value for found in read(reader, text)] == ["12"]


def test_sections_and_column_headers_fill_text_fields():
    texts = {
        "Indication": "Pneumonia?",
        "report": "Comparison: None.\nSmall hernia.",
        "impression": " All\nwell. ",
    }
    findings = ENGLISH.findings(Report("007", texts))
    assert [(f.id, f.concept, f.status, f.value, f.column) for f in findings] == [
        ("007", "clinical_information", "present", "Pneumonia?", "Indication"),
        ("007", "comparison", "absent", "", "report"),
        ("007", "other_findings", "present", "Small hernia", "report"),
        ("007", "impression", "present", "All well.", "impression"),
    ]
    assert all(texts[f.column][f.start : f.end] == f.text for f in findings)


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        ("Normal heart. No effusion. Lungs are clear. Mild edema.", []),
        ("Possible pneumonia.", ["hedge"]),
        ("No pneumothorax, cardiomegaly.", ["long scope"]),
        ("No effusion. Left effusion.", ["conflict", "conflict"]),
        ("Patchy shadowing at the base.", ["unmatched"]),
        ("No " + "very " * 20 + "odd effusion.", ["long scope"]),
    ],
)
def test_doubts(text, reasons):
    report = Report("1", {"report": text})
    assert [doubt.reason for doubt in ENGLISH.doubts(report)] == reasons


def test_unsupported_language_names_the_choices():
    with pytest.raises(InputError, match=r"'tlh'.*de, en, fr, zh"):
        RuleReader(CHEST, "tlh")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (
            "fr",
            "Cœur normal. Pas de pneumothorax. Épanchement pleural. Épanchement péricardique.",
        ),
        ("zh", "心影不大，未见气胸，右侧胸腔积液，心包积液。"),
    ],
)
def test_chest_schema_in_french_and_chinese(language, text):
    assert summary(RuleReader(CHEST, language), text) == {"-heart", "-pneumothorax", "+pleural_effusion"}


def test_schema_without_terms_in_the_language_is_refused():
    schema = Schema(name="knee", concepts=[Concept(name="tear", terms={"en": ["rupture"]})])
    with pytest.raises(InputError, match="'knee' has no terms for language 'de'"):
        RuleReader(schema, "de")


def test_a_longer_term_takes_over_unless_it_is_a_kind_of_the_shorter():
    pleural = {"name": "pleural_effusion", "terms": ["effusion", "Erguss"]}
    english = reader_of(
        "en", pleural, "pericardial_effusion", "fracture", "rib_fracture", "mass", "mass_effect"
    )
    assert summary(english, "Pericardial effusion. Rib fracture. Mass effect.") == {
        "+pericardial_effusion",
        "+fracture",
        "+rib_fracture",
        "+mass_effect",
    }
    assert summary(reader_of("de", pleural, "Perikarderguss"), "Perikarderguss.") == {"+Perikarderguss"}


ATTRIBUTES = reader_of(
    "en",
    {"name": "cyst", "exclusions": ["bone cyst"]},
    "stone",
    {"name": "side", "kind": "categorical", "values": ["left", "right"], "describes": "cyst"},
    {"name": "content", "kind": "categorical", "values": ["septated"], "describes": "cyst"},
    {"name": "size", "kind": "numerical", "unit": "mm", "describes": "cyst"},
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A 2 cm left cyst and a 4 mm right stone.", {("side", "left"), ("size", "20")}),
        ("Cyst, septated, on the right.", {("side", "right"), ("content", "septated")}),
        ("Left septated collection of 3 cm.", set()),
        ("Left bone cyst.", set()),
        ("No cyst.", set()),
    ],
)
def test_an_attribute_counts_only_beside_what_it_describes(text, expected):
    findings = read(ATTRIBUTES, text)
    assert {(f.concept, f.value) for f in findings if ATTRIBUTES.schema[f.concept].describes} == expected


@pytest.mark.parametrize(
    ("reader", "text", "expected"),
    [
        (ENGLISH, "Status post left pneumothorax.", ""),
        (ENGLISH, "S/p pneumonia. No consolidation today.", "-pneumonia"),
        (ENGLISH, "Small effusion status post pneumonia.", "+pleural_effusion"),
        (ENGLISH, "Status post rib fracture.", "+fracture"),
        (GERMAN, "Z.n. Pneumothorax re., aktuell kein Pneu mehr abgrenzbar.", "-pneumothorax"),
        (GERMAN, "Zustand nach Pneumonie. Z. n. Lungenödem. Z.n. Pleuraerguss.", ""),
        (GERMAN, "Pleuraerguss vollständig regredient.", "-pleural_effusion"),
        (GERMAN, "Pleuraerguss fast vollständig regredient.", "+pleural_effusion"),
        (GERMAN, "Pleuraerguss regredient.", "+pleural_effusion"),
    ],
)
def test_what_has_passed_is_not_present(reader, text, expected):
    assert summary(reader, text) == set(expected.split())


def test_fields_that_share_a_word_keep_their_own_values():
    fields = (
        {"name": f"{side}_kidney", "kind": "categorical", "values": ["cyst", "stone"]}
        for side in ("left", "right")
    )
    found = read(reader_of("en", *fields), "Left kidney: cyst. Right kidney: stone.")
    assert [(one.concept, one.value) for one in found] == [("left_kidney", "cyst"), ("right_kidney", "stone")]


def test_naming_an_organ_with_values_is_no_finding():
    reader = reader_of("en", {"name": "lungs", "kind": "categorical", "values": ["normal", "hyperinflated"]})
    assert not summary(reader, "The lungs are fully expanded.")
    assert summary(reader, "The lungs are clear.") == {"-lungs"}


def test_denying_one_kind_leaves_the_broader_concept_open():
    reader = reader_of("en", "fracture", "rib_fracture", "consolidation", "pneumonia")
    assert summary(reader, "No rib fracture or consolidation.") == {"-rib_fracture", "-consolidation"}
    assert summary(reader, "Rib fracture. No pneumonia.") == {"+rib_fracture", "+fracture", "-pneumonia"}
    assert summary(reader, "No fracture.") == {"-fracture"}
