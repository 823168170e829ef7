"""CUB-200-2011: bird species with attributes (Wah et al., 2011). Any subset of its classes will do."""

import re
from pathlib import Path
from typing import Literal

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.files import read_text
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema.concepts import Concept, Prompts, Schema
from conceptkit.core.settings import Settings, read_yaml
from conceptkit.datasets.dataset import Dataset
from conceptkit.datasets.descriptors import find_files

RULES = TEMPLATES / "datasets" / "cub.yaml"
_MAJORITY = 50


class AttributeChoice(Settings):
    """The file `cub.yaml`: which attributes become concepts, and how they are worded."""

    format_version: Literal[1]
    present: str
    absent: str
    attributes: list[int]


def load(folder: Path) -> Dataset:
    """The official split. A bird has the attributes that most annotators gave its species.

    So the guideline that MedCBR derives from training rows is the field guide of the class attribute table.
    """
    rules = AttributeChoice.parse(read_yaml(RULES), RULES)
    home = find_files(folder, "image_class_labels.txt", "labels of CUB")[0].parent
    # The original archive keeps attributes.txt beside its main folder.
    names = _listing(next(filter(Path.exists, [home / "attributes.txt"]), home.parent / "attributes.txt"))
    shares = home / "attributes" / "class_attribute_labels_continuous.txt"
    try:
        schema = _schema(list(names.iloc[rules.attributes]), rules)
        by_class = pd.DataFrame(line.split() for line in read_text(shares).strip().splitlines()).astype(float)
        species = _listing(home / "image_class_labels.txt")
        marks = (by_class.iloc[species.astype(int) - 1, rules.attributes] >= _MAJORITY).astype(int)
        rows = pd.DataFrame(
            {
                "id": species.index,
                "patient": species.index,
                "image": _listing(home / "images.txt")[species.index].map(
                    lambda file: str(home / "images" / file)
                ),
                "label": species.map(
                    _listing(home / "classes.txt").str.partition(".")[2].str.replace("_", " ")
                ),
                "split": _listing(home / "train_test_split.txt")[species.index].map(
                    {"1": "train", "0": "test"}
                ),
            }
        )
    except InputError:
        raise
    except (ValueError, IndexError, KeyError) as error:
        raise InputError(
            f"{home}: CUB's lists do not match each other ({error}). Download them again."
        ) from error
    columns = [_name(attribute) for attribute in names.iloc[rules.attributes]]
    rows = rows.join(marks.set_axis(columns, axis=1).set_axis(rows.index))
    return Dataset.of_rows("cub", rows, folder, schema=schema)


def _listing(path: Path) -> pd.Series:
    return pd.Series(
        dict(re.findall(r"^\s*(\d+)\s+(\S.*?)\s*$", read_text(path), re.MULTILINE)), dtype=object
    )


def _name(attribute: str) -> str:
    """
    >>> _name("has_size::small_(5_-_9_in)")
    'size_small'
    """
    return "_".join(re.findall(r"[a-z]+", re.sub(r"^has_|\(.*\)", "", attribute)))


def _schema(attributes: list[str], rules: AttributeChoice) -> Schema:
    groups: dict[str, list[Concept]] = {}
    for attribute in attributes:
        name, group = _name(attribute), _name(attribute.partition("::")[0])
        words = {"part": group.replace("_", " "), "value": name.removeprefix(group).replace("_", " ").strip()}
        prompts = Prompts(present=[rules.present.format(**words)], absent=[rules.absent.format(**words)])
        groups.setdefault(group, []).append(Concept(name=name, prompts=prompts))
    return Schema(
        name="cub", concepts=[Concept(name=name, concepts=leaves) for name, leaves in groups.items()]
    )
