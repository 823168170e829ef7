import numpy as np
import pandas as pd
import pydicom
import pytest

from conceptkit import InputError, Schema
from conceptkit.datasets.catalog import load_dataset
from conceptkit.datasets.demo import lesions as demo_lesions


def affirmed(dataset, schema, value="1"):
    frame = dataset.table.frame[[leaf.name for leaf in Schema.load(schema).leaves]]
    return [set(frame.columns[row == value]) for row in frame.to_numpy()]


@pytest.fixture
def breast(tmp_path):
    folder = tmp_path / "breast_usg"
    (folder / "pictures").mkdir(parents=True)
    (folder / "pictures" / "case001_tumor.png").touch()
    columns = {
        "CaseID": [1, 2, 3],
        "Image_filename": ["case001.png", "case002.png", "case003.png"],
        "Mask_tumor_filename": ["case001_tumor.png", "case002_tumor.png", ""],
        "Shape": ["irregular", "round", "not applicable"],
        "Margin": ["not circumscribed - angular&indistinct", "circumscribed", "not applicable"],
        "Echogenicity": ["complex cystic/solid", "sparkling", "not applicable"],
        "Posterior_features": ["combined", "no", "no"],
        "Halo": ["no", "", "no"],
        "Calcifications": ["intraductal", "no", "no"],
        "Skin_thickening": "no",
        "BIRADS": ["4b", 2, 1],
        "Classification": ["malignant", "benign", "normal"],
    }
    pd.DataFrame(columns).to_excel(folder / "BrEaST-clinical.xlsx", index=False)
    return folder


def test_breast_descriptors_become_concepts_and_unknown_values_are_masked(breast):
    dataset = load_dataset("breast_usg", breast)
    assert affirmed(dataset, "breast_ultrasound") == [
        {"angular", "indistinct", "cystic", "shadowing", "enhancement", "calcifications"},
        {"regular_shape", "circumscribed"},
    ]
    assert affirmed(dataset, "breast_ultrasound", "") == [
        set(),
        {"halo", "hypoechoic", "hyperechoic", "heterogeneous", "cystic"},
    ]
    assert list(dataset.table.cells("category")) == ["4B", "2"]
    assert list(dataset.skipped.values()) == [1, 1, 1]


def test_bus_bra_has_boxes_no_concepts_and_breast_as_extra(breast):
    folder = breast.parent / "bus"
    folder.mkdir()
    (folder / "bus_data.csv").write_text(
        'ID,Case,Pathology,BIRADS,Device,BBOX\nbus_9-s,9,benign,3,A,"[1,2,30,40]"\n'
    )
    frame = load_dataset("bus_bra", folder).table.frame
    assert frame.iloc[0][["x", "y", "width", "height", "halo", "label"]].tolist() == [
        "1",
        "2",
        "30",
        "40",
        "",
        "benign",
    ]
    assert list(frame["split"]) == ["", "extra", "extra"]


def test_cbis_joins_both_kinds_and_finds_the_crop_beside_its_mask(tmp_path):
    shared = "patient_id,abnormality type,assessment,pathology,cropped image file path"
    (tmp_path / "mass_case_description_test_set.csv").write_text(
        f"{shared},breast_density,mass shape,mass margins\n"
        'P1,mass,0,MALIGNANT,"M_1/a/b/0.dcm\n",0,OVAL-LYMPH_NODE,ILL_DEFINED\n'
    )
    (tmp_path / "calc_case_description_test_set.csv").write_text(
        f"{shared},breast density,calc type,calc distribution\n"
        "P1,calc,2,BENIGN_WITHOUT_CALLBACK,C_1/a/b/0.dcm,2,FINE_LINEAR_BRANCHING-ODD,LINEAR\n"
    )
    (series := tmp_path / "images" / "M_1" / "study" / "series").mkdir(parents=True)
    for name, side in (("1-1.dcm", 4000), ("1-2.dcm", 300)):
        header = pydicom.Dataset()
        header.Rows = header.Columns = side
        header.save_as(series / name, implicit_vr=True, little_endian=True)
    dataset = load_dataset("cbis_ddsm", tmp_path)
    assert affirmed(dataset, "mammography") == [
        {"fine_linear", "branching", "linear_distribution", "low_density"},
        {"regular_shape", "lymph_node", "ill_defined"},
    ]
    calcifications, mass = affirmed(dataset, "mammography", "")
    assert (len(calcifications), mass) == (10, {"low_density", "moderate_density", "high_density"})
    assert dataset.table.frame[["label", "category"]].to_numpy().tolist() == [
        ["benign", "2"],
        ["malignant", ""],
    ]
    assert dataset.table.cells("image").iloc[1] == str(series / "1-2.dcm")


def test_cub_joins_by_number_and_derives_its_schema(tmp_path):
    letters = ["".join(chr(97 + int(digit)) for digit in str(number)) for number in range(312)]
    files = {
        "attributes.txt": "".join(f"{n + 1} has_wing_color::{word}_(x)\n" for n, word in enumerate(letters)),
        "classes.txt": "1 001.Grey_Gull\n2 002.Red_Jay\n",
        "images.txt": "7 gull.jpg\n3 jay.jpg\n",
        "image_class_labels.txt": "3 2\n7 1\n",
        "train_test_split.txt": "7 0\n3 1\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "attributes").mkdir()
    np.savetxt(tmp_path / "attributes" / "class_attribute_labels_continuous.txt", np.eye(2, 312) * 80)
    dataset = load_dataset("cub", tmp_path)
    assert len(dataset.schema.leaves) == 112
    assert affirmed(dataset, dataset.schema) == [{"wing_color_b"}, set()]
    assert dataset.table.frame.iloc[0][["image", "label", "split"]].tolist() == [
        str(tmp_path / "images/jay.jpg"),
        "Red Jay",
        "train",
    ]


@pytest.mark.parametrize("name", ["breast_usg", "bus_bra", "cbis_ddsm", "cub"])
def test_a_wrong_folder_is_named(tmp_path, name):
    with pytest.raises(InputError, match="Name the folder"):
        load_dataset(name, tmp_path)


def test_the_demo_repeats_and_leaves_other_files_alone(tmp_path):
    for name in "ab":
        demo_lesions.write(tmp_path / name, lesions=3)
    for file in ("archive.csv", "images/lesion003.png"):
        assert (tmp_path / "a" / file).read_bytes() == (tmp_path / "b" / file).read_bytes()
    with pytest.raises(InputError, match="holds other files"):
        demo_lesions.load(tmp_path)
