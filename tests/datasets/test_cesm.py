import pandas as pd

from conceptkit.datasets.catalog import load_dataset


def test_a_breast_has_its_subtracted_views_all_their_findings_and_the_gravest_outcome(tmp_path):
    (tmp_path / "Subtracted").mkdir()
    (tmp_path / "Subtracted" / "P7_L_CM_CC.jpg").touch()
    columns = {
        "Image_name": ["P7_L_DM_CC", "P7_L_CM_CC ", "P7_L_CM_MLO", "P7_R_CM_CC"],
        "Patient_ID": 7,
        "Side": ["L", "L", "L", "R"],
        "View": ["CC", "CC", "MLO", "CC"],
        "Findings": ["Dense tissue", "A node", "A node $ An oval mass", "Nothing enhances"],
        "Pathology Classification/ Follow up": ["Normal", "Benign", "Malignant", "Normal"],
    }
    pd.DataFrame(columns).to_excel(tmp_path / "Radiology-manual-annotations.xlsx", index=False)
    frame = load_dataset("cesm", tmp_path).table.frame
    assert frame[["id", "report", "pathology", "label"]].to_numpy().tolist() == [
        ["P7L", "A node. An oval mass.", "malignant", "malignant"],
        ["P7L", "A node. An oval mass.", "malignant", "malignant"],
        ["P7R", "Nothing enhances.", "normal", "benign"],
    ]
    assert frame["image"].iloc[0] == str(tmp_path / "Subtracted" / "P7_L_CM_CC.jpg")
