import json
import logging

import numpy as np
import pandas as pd
import pydicom
import pytest
from PIL import Image
from pydicom import uid
from pydicom.config import disable_value_validation

from conceptkit.core.archive import list_images
from conceptkit.core.errors import InputError
from conceptkit.core.reports import Columns
from conceptkit.review.sources import Source
from tests.core.dicoms import dicom

PIXELS = np.arange(64, dtype=np.uint8).reshape(8, 8)


@pytest.fixture
def pacs(tmp_path):
    def store(name, accession, patient="P1", pixels=PIXELS, **tags):
        (path := tmp_path / "pacs" / name).parent.mkdir(parents=True, exist_ok=True)
        with disable_value_validation():
            dicom(path, pixels, AccessionNumber=accession, PatientID=patient, **tags)
        return path

    return store


@pytest.fixture
def join(tmp_path):
    def read(text, **options):
        (tmp_path / "reports.csv").write_text(text)
        columns = Columns(dicom=tmp_path / "pacs", **options)
        table = columns.read(tmp_path / "reports.csv")
        rows = list_images(table, columns).assign(patient=columns.patients(table))
        names = [path.rpartition("/")[2] for path in rows["path"]]
        counts = {reason: len(left_out) for reason, left_out in table.skipped.items()}
        return sorted(zip(rows["id"], names, rows["patient"], rows["view"], strict=True)), counts

    return read


def test_an_export_is_joined_and_all_that_is_left_out_is_counted(tmp_path, pacs, join):
    code = pydicom.Dataset()
    code.CodeMeaning = "postero-anterior"
    first = pacs("a/b/IM1", " A1 ", ViewPosition="PA")
    pacs("a/b/1.2.840.7", "A1", ViewPosition="LL")
    pacs("c/x.y", "a2", "P2", ViewCodeSequence=[code])
    pacs("c/form", "A2", "P2", Modality="DOC")
    pacs("c/raw", "A2", "P2", PresentationIntentType="FOR PROCESSING")
    pacs("c/loop", "A2", "P2", np.stack([PIXELS, PIXELS]))
    pacs("blank", "")
    pacs("stray", "A9")
    pacs("one", "A3", "P3"), pacs("other", "A3", "P4")
    pacs("nobody", "A5", "")
    (tmp_path / "pacs/copy").write_bytes(first.read_bytes()[:-10])
    summary = pydicom.Dataset()
    summary.update({"SOPClassUID": uid.BasicTextSRStorage, "SOPInstanceUID": "1.2", "AccessionNumber": "A1"})
    summary.save_as(tmp_path / "pacs/SR1", implicit_vr=True, enforce_file_format=True)
    for name in ("DICOMDIR", "viewer.exe", ".DS_Store"):
        (tmp_path / "pacs" / name).write_bytes(bytes(2000))

    rows, skipped = join("id,Accession Number,report\na,A1,x\nb,A2,y\nb,A2,y\nc,A3,z\nd,A4,z\ne,,z\nf,A5,z\n")
    assert rows == [
        ("a", "1.2.840.7", "P1", "lateral"),
        ("a", "IM1", "P1", "frontal"),
        ("b", "x.y", "P2", "frontal"),
    ]
    assert skipped == {
        "reports without an accession number": 1,
        "repeated rows": 1,
        "files that are not readable DICOM": 1,
        "DICOM files without pixels": 1,
        "files of several frames": 1,
        "images without an accession number": 1,
        "scanned forms and unprocessed images": 2,
        "copies of an image": 1,
        "images without a report": 1,
        "images whose accession number has several patients": 2,
        "images without a patient id": 1,
        "reports without an image": 3,
    }


def test_lost_leading_zeros_come_back_but_take_no_other_reports_image(pacs, join):
    pacs("a", "00012"), pacs("b", "034"), pacs("c", "56")
    rows, _ = join("id,report\n12,x\n034,y\n34,z\n56.0,z\n")
    assert [row[:2] for row in rows] == [("034", "b"), ("12", "a"), ("56.0", "c")]


def test_the_tables_patients_settle_an_accession_number_used_twice(pacs, join):
    pacs("a", "A1", "007"), pacs("b", "A1", "008"), pacs("c", "A2", "009"), pacs("d", "A3", "010")
    rows, skipped = join("accession,MRN,report\nA1,7,x\nA1,8,y\nA2,9,z\nA3,11,z\n", patient="MRN")
    assert [row[:3] for row in rows] == [("A2", "c", "9"), ("row 2", "a", "7"), ("row 3", "b", "8")]
    assert skipped["images of another patient than their report"] == 1


def test_the_tables_own_pseudonyms_are_kept(pacs, join):
    pacs("a", "A1", "007")
    assert join("id,patient,report\nA1,X,x\n") == ([("A1", "a", "X", "")], {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,report\n12,x\n", "row 2.*leading zeros"),
        ("id,report\n1.23457E+11,x\n", "row 2.*rounded by a spreadsheet"),
        ("accession,report\n012,x\n012,y\n", "row 3.*other content"),
        ("id,report\n99,x\n", "no value of column 'id' joins.*2 images without a report.*--accession-column"),
        ("id,report\n,x\n", "1 reports without an accession number"),
        ("number,report\n012,x\n", "--accession-column"),
        ("id,image\n012,a.png\n", "names the images already"),
    ],
)
def test_a_doubtful_join_is_refused(pacs, join, text, message):
    pacs("a", "012"), pacs("b", "0012")
    with pytest.raises(InputError, match=message):
        join(text)


def test_malformed_values_reach_no_log(pacs, join, caplog, recwarn):
    accession = "far too long for its field"
    pacs("a", accession)
    with caplog.at_level(logging.DEBUG):
        assert len(join(f"id,report\n{accession},x\n")[0]) == 1
    assert accession not in caplog.text and not recwarn


def test_a_model_is_trained_applied_and_reviewed_on_a_folder(
    cli, chest_archive, tiny_vit, pacs, tmp_path, monkeypatch
):
    rows = pd.read_csv(chest_archive / "archive.csv", dtype=str).drop_duplicates("id").head(40)
    for number, row in enumerate(rows.itertuples()):
        pixels = np.asarray(Image.open(chest_archive / row.image).convert("L"))
        pacs(
            f"Doe^{row.patient}/{number}",
            f"00{7770000 + number}",
            f"MRN{row.patient}",
            pixels,
            ViewPosition="PA",
        )
    reports = pd.DataFrame({"Accession": range(7770000, 7770041), "Report": [*rows["report"], "Clear."]})
    reports.to_excel(tmp_path / "reports.xlsx", index=False)
    monkeypatch.chdir(tmp_path)
    joined = ["reports.xlsx", "--dicom", "pacs", "--id-column", "accession"]
    quick = [
        f"--set={pair}" for pair in (f"image.name={tiny_vit}", "image.size=56", "min_steps=2", "replicates=0")
    ]

    status, printed = cli(
        "train", "radprism", *joined, "--schema=chest_xray", "--baseline=none", "--out=run", *quick
    )
    assert status == 0 and "Skipped 1: reports without an image." in printed
    for text in (printed, *((tmp_path / "run" / name).read_text() for name in ("run.json", "report.html"))):
        assert not any(private in text for private in ("Doe^", "MRN", "777001"))
    assert cli("predict", "run", *joined, "--out=new", "--set=overlays=none")[0] == 0
    assert set(pd.read_csv("new/predictions.csv")["id"]) == set(range(7770000, 7770040))
    assert json.loads((tmp_path / "new/run.json").read_text())["failures"] == 0
    monkeypatch.chdir(chest_archive)
    assert set(Source(tmp_path / "run").dataset.table.cells("patient")) == set("MRN" + rows["patient"])
