import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import NearestNeighbors

from conceptkit import Concept, Schema
from conceptkit.radprism.retrieval.bank import Bank
from conceptkit.radprism.retrieval.spans import shareable_spans

SCHEMA = Schema(name="s", concepts=[Concept(name="effusion")])


def test_only_common_words_of_training_patients_are_shared():
    texts = {
        "Small effusion": "abc",
        "Small effusion in Quillfeather": "a",
        "Small effusion since 03/04/2021": "abc",
        "Effusion small": "t",
        "Loculated effusion": "axy",
    }
    rows = [(id, "effusion", "present", text) for text, ids in texts.items() for id in ids]
    findings = pd.DataFrame(rows, columns=["id", "concept", "status", "text"])
    patient_of = {"a": "1", "b": "2", "c": "3", "x": "1", "y": "1"}
    spans = shareable_spans(findings, patient_of, SCHEMA, min_patients=3)
    assert spans.loc[spans["source"] == "report", "text"].tolist() == ["Small effusion"]
    assert "absent" in set(spans["status"])


def random_bank(count=50):
    vectors = np.random.default_rng(0).normal(size=(count + 40, 8)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    spans = pd.DataFrame(
        {"concept": "c", "text": "=x", "status": np.where(np.arange(count) < 45, "present", "absent")}
    )
    half = np.resize(np.int8([1, -1, 0]), count)
    return Bank(spans, vectors[:count], np.zeros((1, 8), np.float32), half), vectors[count:, None]


def test_retrieval_is_the_nearest_by_cosine_also_after_saving(tmp_path):
    bank, images = random_bank()
    expected = NearestNeighbors(metric="cosine").fit(bank.embeddings).kneighbors(images[:, 0], 3)[1]
    bank.save(tmp_path / "bank")
    loaded = Bank.load(tmp_path / "bank")
    np.testing.assert_array_equal(loaded.nearest(["c"], images, np.zeros((40, 1)), 3)[:, 0], expected)
    assert set(loaded.spans["text"]) == {"=x"}


def test_no_description_is_of_the_other_half():
    bank, images = random_bank()
    assert set(bank.half[bank.nearest(["c"], images, np.ones((40, 1)), 3)].ravel()) == {0, 1}


def test_images_in_a_narrow_cone_still_get_descriptions_of_their_own():
    (bank, images), leans = random_bank(), np.zeros((40, 1))
    images = bank.embeddings[0] + images / 100
    assert len(np.unique(bank.nearest(["c"], images, leans, 1))) == 1
    centred = bank.centred(images, np.ones((1, 8)), flagged=np.arange(40)[:, None] < 10)
    assert len(np.unique(centred.nearest(["c"], images, leans, 1))) > 10
    assert ((images - centred.origins).sum(axis=-1) > 0).sum() == 10


@pytest.mark.parametrize("signed", ["Small effusion, reviewed with Okafor", "Small effusion Signed: Stone"])
def test_a_surname_stays_out_however_many_reports_it_signs(signed):
    rows = [(id, "effusion", "present", text) for id in "abcdefghijkl" for text in (signed, "Small effusion")]
    findings = pd.DataFrame(rows, columns=["id", "concept", "status", "text"])
    spans = shareable_spans(findings, {id: id for id in findings["id"]}, SCHEMA, min_patients=3)
    assert spans.loc[spans["source"] == "report", "text"].tolist() == ["Small effusion"]
