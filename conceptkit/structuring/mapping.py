"""From a schema's concepts to the classes of another vocabulary, such as CheXpert's."""

from collections.abc import Sequence
from typing import Annotated, Self

import pandas as pd
from pydantic import Field, model_validator

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.files import PathLike
from conceptkit.core.resources import TEMPLATES, locate
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import status_table
from conceptkit.core.settings import Settings, Word, Words, read_yaml

LABELER_CODES = {"present": 1, "uncertain": -1, "absent": 0}


class Mapping(Settings):
    """Each class stands for one or more concepts, and takes the strongest of them.

    >>> Mapping.load("chexpert").classes["Edema"]
    ['congestion', 'pulmonary_edema']
    """

    format_version: int = Field(default=1, ge=1, le=1)
    name: Word
    description: str = ""
    classes: dict[Word, Annotated[Words, Field(min_length=1)]] = Field(min_length=1)
    #: The classes whose regions are scored. Unless stated, all that have a concept to themselves.
    grounding: Words | None = None

    @model_validator(mode="after")
    def _check_classes(self) -> Self:
        if "id" in self.classes:
            raise ValueError("key 'classes': 'id' is reserved. Choose another name.")
        for name in self.grounding or ():
            if name not in self.classes:
                raise ValueError(f"key 'grounding': {name!r} is not a class. {suggest(name, self.classes)}")
            if name not in self._exclusive():
                raise ValueError(
                    f"key 'grounding': {name!r} needs exactly one concept that is no other class's only "
                    "concept. Remove it from the list."
                )
        return self

    @classmethod
    def load(cls, source: Mapping | PathLike, schema: Schema | None = None) -> Mapping:
        """Read a YAML file or a built-in name. With `schema`, every concept must be one of its leaves."""
        if isinstance(source, Mapping):
            mapping, place = source, f"Mapping {source.name!r}"
        else:
            path = locate(source, TEMPLATES / "mappings")
            mapping, place = cls.parse(read_yaml(path, as_text=True), path), str(path)
        if schema is not None:
            leaves = [leaf.name for leaf in schema.leaves]
            for name, concept in mapping._pairs():
                if concept not in leaves:
                    raise InputError(
                        f"{place}, class {name!r}: schema {schema.name!r} has no concept {concept!r}. "
                        f"{suggest(concept, leaves)}"
                    )
        return mapping

    @property
    def one_to_one(self) -> dict[str, str]:
        """Each class that is used for grounding, with its one concept."""
        exclusive = self._exclusive()
        return exclusive if self.grounding is None else {name: exclusive[name] for name in self.grounding}

    def scores(self, predictions: pd.DataFrame) -> pd.DataFrame:
        """Predictions with classes in `concept`: for each case, the row of the most probable concept.

        `present` holds if it does for any of the concepts, since each has its own threshold.
        A class with none of its concepts in `predictions` is left out.
        """
        cases = [column for column in ("id", "image") if column in predictions]
        numbered = predictions.assign(_case=predictions.groupby(cases, sort=False, dropna=False).ngroup())
        rows = self._by_class(numbered)
        if rows.empty:
            raise InputError(
                f"Mapping {self.name!r} uses none of the predicted concepts. Use a mapping for their schema."
            )
        rows["_class"] = rows["concept"].map({name: rank for rank, name in enumerate(self.classes)})
        keys = ["_case", "_class"]
        if "present" in rows:
            rows["present"] = rows.groupby(keys)["present"].transform("max")
        ranked = rows.sort_values([*keys, "probability"], ascending=[True, True, False])
        return ranked.drop_duplicates(keys).drop(columns=keys).reset_index(drop=True)

    def labeler_table(self, findings: pd.DataFrame, ids: Sequence[str]) -> pd.DataFrame:
        """`id`, then each class as the CheXpert labeler codes it: 1, 0, -1 (uncertain) or blank."""
        statuses = status_table(self._by_class(findings), ids, list(self.classes))
        codes = {name: pd.array(statuses[name].map(LABELER_CODES), dtype="Int8") for name in self.classes}
        return pd.DataFrame({"id": list(ids), **codes})

    def _pairs(self) -> list[tuple[str, str]]:
        return [(name, concept) for name, concepts in self.classes.items() for concept in concepts]

    def _exclusive(self) -> dict[str, str]:
        lists = list(self.classes.values())
        return {name: own[0] for name, own in self.classes.items() if len(own) == 1 == lists.count(own)}

    def _by_class(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Each row once for every class that its concept belongs to, under that class's name."""
        copies = [frame[frame["concept"] == concept].assign(concept=name) for name, concept in self._pairs()]
        return pd.concat(copies, ignore_index=True)
