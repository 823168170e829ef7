import pytest

from conceptkit.structuring.text.identifiers import WordScreen

ENGLISH = [
    "There is a small stone in the left kidney.",
    "A long brown tract, with mild zorbosis.",
    "No blorp.",
]
SIGNATURES = ["Signed: {}", "Radiologist: {}", "Attending: {}", "cc: {}", "Ward: {} 4B", "Reviewed with {}."]
#: All but the first are also a finding, an ordinary word, a cue or an eponym.
SURNAMES = ["Okafor", "Stone", "Brown", "Long", "Small", "Baker"]


@pytest.mark.parametrize("surname", SURNAMES)
@pytest.mark.parametrize("form", [*SIGNATURES, "Small effusion, shown to {}.", "The cyst of {} is stable."])
def test_a_surname_is_unproven_however_often_it_is_written(form, surname):
    line = form.format(surname)
    assert surname in WordScreen([*ENGLISH, "Baker cyst.", *[line] * 12], "en").unproven(line)


@pytest.mark.parametrize("change", [str.upper, str.lower])
@pytest.mark.parametrize("form", [*SIGNATURES, "No effusion per {}.", "{} has a small effusion."])
def test_a_name_is_unproven_where_case_says_nothing(form, change):
    corpus = [change(text) for text in [*ENGLISH, form.format("Okafor")]]
    screen = WordScreen(corpus, "en")
    assert change("Okafor") in screen.unproven(corpus[-1])
    assert screen.allows(change("Mild zorbosis and a blorp in the left kidney."))


@pytest.mark.parametrize(
    ("language", "clinical", "signed", "name"),
    [
        ("de", "Kein Zorbom. Die Blorpe ist unauffällig.", "Kein Erguss, besprochen mit Müller.", "Müller"),
        ("de", "Kleiner Stein in der Niere.", "Befunder: Stein", "Stein"),
        ("fr", "Pas de zorbose du foie.", "Épanchement pleural vu avec Martin.", "Martin"),
        ("zh", "甲状腺内可见网格状改变，包膜光滑。", "审核：高峰", "高峰"),
        ("zh", "腺体回声均匀，未见囊肿。", "左叶见结节，已告知王伟", "王"),
        ("zh", "腺体回声均匀，未见囊肿。", "患者白云甲状腺大小正常", "白云"),
        ("pl", "Wątroba bez zmian, mała torbiel.", "Opisał: Kowalski", "Kowalski"),
    ],
)
def test_names_in_other_languages(language, clinical, signed, name):
    screen = WordScreen([clinical, signed, "Wątroba jest duża.", "Wątroba bez torbieli."], language)
    assert screen.unproven(clinical) == []
    assert name in "".join(screen.unproven(signed))


def test_clinical_words_pass_in_any_position():
    lines = ["Kidney: Stone", "No Zorblatt lesion.", "Small Left Pleural Effusion", "Zorbosis.", "COPD."]
    screen = WordScreen([*ENGLISH, *lines], "en")
    assert [line for line in lines if not screen.allows(line)] == []


def test_a_made_up_name_may_hold_any_word_but_an_unproven_one_of_the_corpus():
    screen = WordScreen([*ENGLISH, "Reviewed with Okafor."], "en")
    assert screen.allows_name("overall assessment of zorbosis")
    assert not screen.allows_name("ascites of okafor")
