"""BUS-BRA: breast ultrasound with masks and pathology (Gómez-Flores et al., Med Phys 2024)."""

from collections import defaultdict
from pathlib import Path

import pandas as pd

from conceptkit.core.regions import BOX_COLUMNS
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.tables import read_table
from conceptkit.datasets import breast_usg
from conceptkit.datasets.dataset import Dataset
from conceptkit.datasets.descriptors import Descriptors, find_files


def load(folder: Path) -> Dataset:
    """One row per image. Its descriptors were never released; columns of your own named after concepts are kept.

    BrEaST, in a folder `breast_usg` inside or beside `folder`, is added as extra training data.
    """
    listing = find_files(folder, "bus_data.csv", "table of BUS-BRA")[0]
    table, home = read_table(listing, headers=["Case", "Pathology"]), listing.parent
    skipped: defaultdict[str, list[str]] = defaultdict(list)
    ids = table.filled("ID")
    masks = ids.map(lambda id: home / "Masks" / f"{id.replace('bus', 'mask', 1)}.png")
    boxes = table.cells("BBOX").str.extract(r"^\[" + ",".join([r"\s*([\d.]+)\s*"] * 4) + r"\]$")
    concepts = [leaf.name for leaf in Schema.load("breast_ultrasound").leaves if leaf.name in table]
    rows = pd.DataFrame(
        {
            "id": ids,
            "patient": table.filled("Case"),
            "image": ids.map(lambda id: str(home / "Images" / f"{id}.png")),
            "mask": masks.map(lambda mask: str(mask) if mask.exists() else ""),
            "device": table.cells("Device"),
        }
        | {name: table.cells(name) for name in concepts}
    )
    diagnoses = Descriptors.of("bus_bra").diagnoses(table, "Pathology", "BIRADS", skipped)
    rows = rows.join([boxes.set_axis(BOX_COLUMNS, axis=1), diagnoses])
    places = (parent / "breast_usg" for parent in (folder, folder.resolve().parent))
    if extra := next(filter(Path.is_dir, places), None):
        rows = pd.concat([rows, breast_usg.load(extra).table.frame.assign(split="extra")])
    else:
        skipped["folder breast_usg, whose concept labels would join training, is missing"] = ["breast_usg"]
    return Dataset.of_rows("bus_bra", rows, folder, left_out=skipped)
