"""Concept labels from a data set's descriptor columns, by the rules in `templates/datasets`."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Literal, Self

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.settings import Settings, Words, read_yaml
from conceptkit.core.tables import Table, header_key, row_names


class Descriptors(Settings):
    """How one data set's values map to our concepts, labels and categories."""

    format_version: Literal[1]
    #: A regular expression for what joins several values in one cell.
    separator: str
    #: The data set's diagnoses and categories as we name them.
    labels: dict[str, str]
    categories: dict[str, str]
    #: Per column, the concepts that each value affirms. The column's other concepts are then absent.
    columns: dict[str, dict[str, Words]]

    @classmethod
    def of(cls, dataset: str) -> Self:
        """The rules shipped for `dataset`."""
        path = TEMPLATES / "datasets" / f"{dataset}.yaml"
        return cls.parse(read_yaml(path), path)

    def concepts(
        self, table: Table, skipped: defaultdict[str, list[str]], inapplicable: frozenset[str] = frozenset()
    ) -> pd.DataFrame:
        """1, 0, or NaN where a cell is empty or holds an unknown value, which `skipped` lists."""
        parts = []
        for column, values in self.columns.items():
            names = list(dict.fromkeys(name for affirmed in values.values() for name in affirmed))
            part = pd.DataFrame(0.0, table.frame.index, names)
            cells = pd.Series() if column in inapplicable else table.cells(column)
            for cell, rows in cells.groupby(cells).groups.items():
                said = [values.get(header_key(value)) for value in re.split(self.separator, cell)]
                if None in said:
                    skipped[f"cells of {column!r} that are empty or unknown, and so masked"] += row_names(
                        rows
                    )
                    part.loc[rows] = float("nan")
                part.loc[rows, [name for affirmed in said for name in affirmed or ()]] = 1.0
            parts.append(part)
        # A concept that two columns can affirm is absent only if neither leaves it open.
        joined = pd.concat(parts, axis=1).fillna(0.5).T.groupby(level=0, sort=False).max().T
        return joined.mask(joined == 0.5)

    def diagnoses(
        self, table: Table, label: str, category: str, skipped: defaultdict[str, list[str]]
    ) -> pd.DataFrame:
        """The columns `label` and `category`, empty where the value is not one that the rules list."""
        labels = table.cells(label).map(header_key).map(self.labels)
        categories = table.cells(category).map(header_key).map(self.categories)
        skipped[f"cells of {category!r} without a final assessment"] += row_names(
            labels.index[categories.isna() & labels.notna()]
        )
        return pd.DataFrame({"label": labels, "category": categories}).fillna("")


def find_files(folder: Path, pattern: str, what: str) -> list[Path]:
    """Files in `folder` or the folders just below it."""
    for depth in range(3):
        if found := sorted(
            path for path in folder.resolve().glob("*/" * depth + pattern) if path.name[0] not in ".~"
        ):
            return found
    raise InputError(f"{folder}: no {what} ({pattern}) here. Name the folder that the download unpacked to.")
