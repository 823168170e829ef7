"""BrEaST: breast ultrasound with masks, descriptors and pathology (Pawłowska et al., Sci Data 2024)."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pandas as pd

from conceptkit.core.tables import read_table, row_names
from conceptkit.datasets.dataset import Dataset
from conceptkit.datasets.descriptors import Descriptors, find_files


def load(folder: Path) -> Dataset:
    """One row per patient with a lesion. `category` is the radiologist's BI-RADS."""
    sheet = find_files(folder, "BrEaST*.xlsx", "clinical data of BrEaST")[0]
    table, rules = read_table(sheet, headers=["CaseID", "Image_filename"]), Descriptors.of("breast_usg")
    images = find_files(folder, "case*_tumor.png", "masks of BrEaST")[0].parent
    has_lesion = table.cells("Mask_tumor_filename") != ""
    skipped = defaultdict(list, {"cases without a lesion": row_names(has_lesion.index[~has_lesion])})
    table = replace(table, frame=table.frame[has_lesion])
    ids = "case" + table.filled("CaseID").str.zfill(3)
    files = {"image": "Image_filename", "mask": "Mask_tumor_filename"}
    rows = pd.DataFrame(
        {"id": ids, "patient": ids}
        | {name: table.filled(column).map(lambda file: str(images / file)) for name, column in files.items()}
    )
    rows = rows.join(
        [rules.diagnoses(table, "Classification", "BIRADS", skipped), rules.concepts(table, skipped)]
    )
    return Dataset.of_rows("breast_usg", rows, folder, left_out=skipped)
