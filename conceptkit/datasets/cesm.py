"""CDD-CESM: contrast-enhanced mammograms with one-line findings and pathology (Khaled et al., Sci Data 2022)."""

from pathlib import Path

import pandas as pd

from conceptkit.core.tables import read_table
from conceptkit.datasets.dataset import Dataset
from conceptkit.datasets.descriptors import Descriptors, find_files

_OUTCOME = "Pathology Classification/ Follow up"


def load(folder: Path) -> Dataset:
    """One row per subtracted image. A breast is one examination, and a normal one has the label benign."""
    if (folder / "breasts.csv").is_file():
        return Dataset("cesm", read_table(folder / "breasts.csv"))
    sheet = find_files(folder, "Radiology*annotations.xlsx", "annotations of CDD-CESM")[0]
    table = read_table(sheet, headers=["Image_name", "Patient_ID"])
    files = {path.stem.strip(): str(path) for path in folder.resolve().rglob("P*_CM_*.jpg")}
    names, patients = table.filled("Image_name"), table.filled("Patient_ID")
    rows = pd.DataFrame(
        {
            "id": "P" + patients + table.filled("Side"),
            "patient": patients,
            "view": table.cells("View"),
            "image": [files.get(name, f"{name}.jpg") for name in names],
            "report": table.cells("Findings"),
            "pathology": table.cells(_OUTCOME).str.lower(),
        }
    )[names.str.contains("_CM_")]
    # The publishers describe each view by itself, but a lesion in either view belongs to the breast.
    labels, breasts = Descriptors.of("cesm").labels, rows.groupby("id")
    rows["report"] = breasts["report"].transform(_joined)
    rows["pathology"] = breasts["pathology"].transform(
        lambda outcomes: next((name for name in labels if name in set(outcomes)), "")
    )
    return Dataset.of_rows("cesm", rows.assign(label=rows["pathology"].map(labels)), folder)


def _joined(findings: pd.Series) -> str:
    """The distinct findings as sentences. A dollar sign parts those of one view."""
    parts = (part.strip(" .") for cell in findings for part in cell.split("$"))
    return " ".join(f"{part}." for part in dict.fromkeys(parts) if part)
