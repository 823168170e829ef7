"""CBIS-DDSM: crops of masses and calcifications on mammograms (Lee et al., Sci Data 2017)."""

from collections import defaultdict
from pathlib import Path

import pandas as pd

from conceptkit.core.tables import read_table
from conceptkit.datasets.dataset import Dataset
from conceptkit.datasets.descriptors import Descriptors, find_files


def load(folder: Path) -> Dataset:
    """One row per crop, masses and calcifications together.

    The official split is left out, since some patients are on both sides of it.
    """
    rules = Descriptors.of("cbis_ddsm")
    files: defaultdict[str, list[Path]] = defaultdict(list)
    for path in sorted(folder.resolve().rglob("*.dcm")):
        for parent in path.parts[-4:-1]:
            files[parent].append(path)
    skipped: defaultdict[str, list[str]] = defaultdict(list)
    parts = []
    for listing in find_files(folder, "*_case_description_*_set.csv", "description tables of CBIS-DDSM"):
        table = read_table(listing, headers=["patient_id", "pathology"])
        listed = table.filled("cropped image file path")
        ids = listed.str.partition("/")[0]
        rows = pd.DataFrame(
            {
                "id": ids,
                "patient": table.filled("patient_id"),
                "image": [
                    str(min(files[id], key=_unlike_a_crop, default=path))
                    for id, path in zip(ids, listed, strict=True)
                ],
                "abnormality": table.cells("abnormality type"),
            }
        )
        # A table of masses has no columns on calcifications, and the other way round.
        other_kind = "calc" if listing.name.startswith("mass") else "mass"
        inapplicable = frozenset(column for column in rules.columns if column.startswith(other_kind))
        diagnoses = rules.diagnoses(table, "pathology", "assessment", skipped)
        parts.append(rows.join([diagnoses, rules.concepts(table, skipped, inapplicable)]))
    return Dataset.of_rows("cbis_ddsm", pd.concat(parts), folder, left_out=skipped)


def _unlike_a_crop(path: Path) -> int:
    """A crop shares its folder with a mask as large as the mammogram, and the tables often swap the two."""
    import pydicom

    header = pydicom.dcmread(path, stop_before_pixels=True, force=True)
    return int(header.get("Rows", 0)) * int(header.get("Columns", 0))
