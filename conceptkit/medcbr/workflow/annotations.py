"""What a study gives MedCBR: its labels, and the systems that can run."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import pandas as pd

from conceptkit.core.archive import Archive
from conceptkit.core.errors import InputError
from conceptkit.core.tables import header_key
from conceptkit.evaluation.bootstrap import Labels
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.medcbr.data.tables import read_labels
from conceptkit.medcbr.settings import MedCBRSettings
from conceptkit.study.scoring import truths
from conceptkit.study.study import Study

CATEGORY = "category"


class Annotations(NamedTuple):
    #: By id: the diagnosis, and each visible concept as 1, 0 or NaN.
    labels: pd.Series
    concepts: pd.DataFrame
    concept_origin: Labels

    @classmethod
    def of(cls, study: Study, classes: Sequence[str] = ()) -> Self:
        """Each concept comes from its column, or else from the reports. `classes` are a trained model's."""
        table, names = study.dataset.table, [leaf.name for leaf in study.schema.visible]
        if reserved := {DIAGNOSIS, CATEGORY, "label", "mask"}.intersection(names):
            raise InputError(
                f"Schema {study.schema.name!r}: MedCBR reserves the name {min(reserved)!r}. Rename it."
            )
        if not names:
            raise InputError(f"Schema {study.schema.name!r} has no concept that an image can show. Add one.")
        ids = study.dataset.columns.ids(table)
        labels = read_labels(table, ids)
        if classes:
            labels = labels.map(header_key).map({header_key(name): name for name in classes})
            table.refuse(
                ids.isin(labels.index[labels.isna()]), "label", f"is not one of: {', '.join(classes[:25])}."
            )
        found = truths(study, names, mask_blanks=True)
        concepts = found[0].labels if found else pd.DataFrame()
        if len(found) > 1:
            concepts = concepts.join(found[1].labels.drop(columns=concepts.columns, errors="ignore"))
        origin = found[0].scorer.labels if found else study.dataset.labels
        return cls(labels, concepts.reindex(index=labels.index, columns=names).astype(float), origin)

    def labelled(self, study: Study, archive: Archive) -> Archive:
        known = archive.images["id"].isin(self.labels.index)
        if not known.any():
            raise InputError(
                f"{archive.table.name}: no readable image has a diagnosis. Fill in column 'label'."
            )
        study.run.skip(int((~known).sum()), "images without a label")
        return archive.subset(known)


def runnable(
    study: Study, systems: Mapping[str, MedCBRSettings]
) -> tuple[dict[str, MedCBRSettings], dict[str, str]]:
    """The systems that can run here, and why each of the others cannot."""
    reasons = {name: reason for name, system in systems.items() if (reason := _obstacle(study, system))}
    first, main = next(iter(systems.items()))
    if first in reasons or main.kind != "model":
        raise InputError(
            f"System {first!r} is the one to keep, but {reasons.get(first, 'it trains no model')}."
        )
    if reasons:
        study.run.say(f"Not run, for want of an encoder, a language model or a column: {', '.join(reasons)}.")
    return {name: system for name, system in systems.items() if name not in reasons}, reasons


def _obstacle(study: Study, system: MedCBRSettings) -> str:
    from huggingface_hub import try_to_load_from_cache

    if system.needs_llm and not study.client:
        return "it needs a language model (--llm)"
    if system.kind == "readers" and CATEGORY not in study.dataset.table:
        return f"it needs the readers' assessments in a column {CATEGORY!r}"
    name = system.image.name
    if system.image.download or Path(name).is_dir():
        return ""
    configs = ("open_clip_config.json", "config.json") if name.count("/") == 1 and name[0].isalnum() else ()
    on_disk = any(isinstance(try_to_load_from_cache(name, config), str) for config in configs)
    return "" if on_disk else f"{name} is not on disk (--set image.download=true fetches it)"
