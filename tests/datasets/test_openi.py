from pathlib import Path

import numpy as np
import pytest

from conceptkit.core.errors import InputError
from conceptkit.core.reports import read_reports
from conceptkit.datasets.catalog import load_dataset
from conceptkit.datasets.demo import phantom

#: uid, codes, findings, impression, and the view of each image ("lost" is listed but missing).
STUDIES = [
    ("1", "Cardiomegaly/mild;Opacity/lung", "Big heart, hazy base.", "Big heart.", ["Lateral", "Frontal"]),
    ("2", "normal", "", "All clear.", ["Frontal", "Frontal"]),
    ("3", "No Indexing", "Side view only.", "", ["Lateral"]),
    ("4", "Density/lung; nodule/lung/left", "One spot.", "", ["lost"]),
    ("10", "normal", "", "", ["Frontal"]),
]


def save_image(path, view):
    path.parent.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(0)
    image, _ = phantom.draw(phantom.Anatomy.sample(rng), {}, 1, rng)
    if view == "Lateral":
        # Like a side view, half a chest has one lung and the spine at its edge.
        image = image.crop((0, 0, image.width * 6 // 10, image.height))
    if view != "lost":
        image.save(path)


def write_projections(folder):
    rows = [
        f"{uid},{uid}_IM-0001-{n}001.dcm.png,{view.replace('lost', 'Frontal')}"
        for uid, *_, views in STUDIES
        for n, view in enumerate(views, start=1)
    ]
    (folder / "indiana_projections.csv").write_text("\n".join(["uid,filename,projection", *rows]))


def write_tables(folder, images="images"):
    write_projections(folder)
    rows = [",".join(f'"{cell}"' for cell in study[:4]) for study in STUDIES]
    (folder / "indiana_reports.csv").write_text("\n".join(["uid,MeSH,findings,impression", *rows]))
    for uid, *_, views in STUDIES:
        for n, view in enumerate(views, start=1):
            save_image(folder / images / f"{uid}_IM-0001-{n}001.dcm.png", view)


def write_xml(folder):
    (folder / "ecgen-radiology").mkdir()
    for uid, codes, findings, impression, views in STUDIES:
        # The original repeats the number in the names of the first report's images.
        stem = "CXR1_1" if uid == "1" else f"CXR{uid}"
        names = [f"{stem}_IM-0001-{n + 1}001" for n in range(len(views))]
        for name, view in zip(names, views, strict=True):
            save_image(folder / f"{name}.png", view)
        majors = "".join(f"<major>{code}</major>" for code in codes.split(";"))
        images = "".join(f'<parentImage id="{name}"/>' for name in names)
        (folder / "ecgen-radiology" / f"{uid}.xml").write_text(
            f'<eCitation><Abstract><AbstractText Label="FINDINGS">{findings}</AbstractText>'
            f'<AbstractText Label="IMPRESSION">{impression}</AbstractText></Abstract>'
            f"<MeSH>{majors}<automatic>Pneumonia</automatic></MeSH>{images}</eCitation>"
        )


def write_tables_below_a_sample_of_xml(folder):
    (folder / "unpacked").mkdir()
    write_tables(folder / "unpacked")
    (folder / "1.xml").write_text(
        "<eCitation><AbstractText Label='FINDINGS'>Clear.</AbstractText></eCitation>"
    )


@pytest.mark.parametrize(
    "write",
    [
        write_tables,
        lambda folder: write_tables(folder, "images/images_normalized"),
        write_xml,
        write_tables_below_a_sample_of_xml,
    ],
)
def test_every_layout_gives_the_same_rows(tmp_path, write):
    write(tmp_path)
    dataset = load_dataset("openi", tmp_path)
    assert dataset.table.frame[
        ["id", "patient", "view", "heart", "pneumonia", "mass_lesion"]
    ].values.tolist() == [
        ["1", "1", "frontal", "1", "", "0"],
        ["2", "2", "frontal", "0", "0", "0"],
        ["2", "2", "frontal", "0", "0", "0"],
        ["3", "3", "", "", "", ""],
        ["4", "4", "", "0", "", "1"],
    ]
    images = dataset.table.paths("image").tolist()
    assert "IM-0001-2001" in images[0]
    assert [Path(image).is_file() for image in images] == [True, True, True, False, False]
    assert read_reports(dataset.table, dataset.columns)[0].text == "Big heart, hazy base.\nBig heart."
    assert dataset.skipped == {
        "images that are not frontal": 2,
        "missing images": 1,
        "reports without text": 1,
    }


def test_a_projections_table_overrules_the_look_of_the_image(tmp_path):
    write_xml(tmp_path)
    write_projections(tmp_path)
    save_image(tmp_path / "CXR1_1_IM-0001-1001.png", "Frontal")
    save_image(tmp_path / "CXR1_1_IM-0001-2001.png", "Lateral")
    assert load_dataset("openi", tmp_path).table.cells("image").iloc[0].endswith("2001.png")


def test_a_linked_image_folder_is_followed(tmp_path):
    write_tables(tmp_path, "../" + tmp_path.name + "-images")
    (tmp_path / "images").symlink_to(f"{tmp_path}-images")
    assert load_dataset("openi", tmp_path).skipped["missing images"] == 1


def test_reports_without_their_projections_are_refused(tmp_path):
    write_tables(tmp_path)
    (tmp_path / "indiana_projections.csv").unlink()
    with pytest.raises(InputError, match=r"indiana_reports\.csv, indiana_projections\.csv"):
        load_dataset("openi", tmp_path)


@pytest.mark.parametrize(
    ("text", "message"), [("<eCitation><MeSH>", "not readable"), ("<a/>", "not an Open-I")]
)
def test_a_damaged_report_is_named(tmp_path, text, message):
    (tmp_path / "7.xml").write_text(text)
    with pytest.raises(InputError, match=f"7.xml: {message}"):
        load_dataset("openi", tmp_path)
