"""The lesions that reports describe, one row each: the contents of `lesions.csv`."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import pandas as pd

from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import Status


class Lesion(NamedTuple):
    """One lesion of one report. `texts[column][start:end] == text` is where it is first described."""

    id: str
    #: Counts the report's lesions from 1.
    lesion: int
    #: The schema's concept or, if the schema has only descriptors, the vocabulary's name for the lesion.
    concept: str
    status: Status
    #: "left", "right", "both" or "".
    side: str
    #: In the report's own words.
    place: str
    #: The largest current dimension.
    size_mm: float | None
    #: The values of the schema's attributes, by their names.
    attributes: Mapping[str, str]
    #: The values of the vocabulary's properties, such as {"margin": "spiculated"}.
    descriptors: Mapping[str, str]
    text: str
    column: str
    start: int
    end: int


def lesion_table(lesions: Iterable[Lesion], schema: Schema) -> pd.DataFrame:
    """Each attribute has a column `NAME.value`, as in `labels.csv`. The descriptors share one."""
    frame = pd.DataFrame(lesions, columns=Lesion._fields)
    place, attributes = Lesion._fields.index("attributes"), frame.pop("attributes")
    for leaf in reversed(schema.leaves):
        if leaf.describes:
            frame.insert(place, f"{leaf.name}.value", [values.get(leaf.name, "") for values in attributes])
    descriptors = ["; ".join(map(": ".join, values.items())) for values in frame["descriptors"]]
    return frame.assign(descriptors=descriptors, size_mm=frame["size_mm"].astype(float).round(3))
