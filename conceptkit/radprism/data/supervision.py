"""What RadPRISM learns from: per examination and concept, a text and a label."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import deciding
from conceptkit.core.schema.labels import report_labels
from conceptkit.radprism.settings import Imputation
from conceptkit.structuring.phrases import absence_sentences


class Supervision(NamedTuple):
    """Both are ids by concepts. A text is "" and a label NaN where there is none."""

    texts: pd.DataFrame
    labels: pd.DataFrame


def supervise(
    findings: pd.DataFrame, ids: Sequence[str], schema: Schema, *, mask_unmentioned: bool
) -> Supervision:
    """A concept's text joins the spans that carry its winning status."""
    names = [concept.name for concept in schema.visible]
    relevant = findings[findings["id"].isin(ids) & findings["concept"].isin(names)]
    spans = deciding(relevant).drop_duplicates(["id", "concept", "text"])
    joined = (spans["text"] + ". ")[spans["text"] != ""].groupby([spans["id"], spans["concept"]]).sum()
    texts = (
        joined.str.removesuffix(". ").unstack().reindex(index=ids, columns=names).astype(object).fillna("")
    )
    return Supervision(texts, report_labels(relevant, ids, schema.visible, mask_unmentioned=mask_unmentioned))


def impute(supervision: Supervision, schema: Schema, settings: Imputation, seed: int) -> Supervision:
    """The paper's imputation, for training examinations only.

    An unmentioned device is absent, and so is an unmentioned pathology in a report that describes most of the
    others. Some of these get an absence sentence, but never more than the concept has real texts.
    """
    texts, labels = supervision.texts.copy(), supervision.labels.copy()
    described = texts != ""
    # An organ stands at the top of the schema; a pathology is a graded concept within a group.
    graded = {
        leaf.name: groups for groups, leaf in schema.walk() if leaf.is_visible and leaf.kind == "graded"
    }
    pathologies = [name for name, groups in graded.items() if groups] or list(graded)
    thorough = described[pathologies].sum(axis=1) > settings.coverage * (len(pathologies) - 1)
    random = np.random.default_rng(seed)
    for concept in schema.visible:
        name = concept.name
        if concept.kind != "presence" and name not in pathologies:
            continue
        eligible = ~described[name] & (labels[name] != 1) & (thorough | (concept.kind == "presence"))
        labels.loc[eligible, name] = 0
        count = min(round(settings.share * eligible.sum()), described[name].sum())
        filled = random.choice(texts.index[eligible], count, replace=False)
        texts.loc[filled, name] = random.choice(absence_sentences(concept, schema.language), count).tolist()
    return Supervision(texts, labels)


def coverage_weights(has_text: np.ndarray, target: float) -> np.ndarray:
    """Sampling weights (samples,) that lift concepts described in fewer than `target` of the samples.

    >>> coverage_weights(np.array([[True], [False], [False], [False]]), target=0.5)
    array([2., 1., 1., 1.])
    """
    coverage = np.maximum(has_text.mean(axis=0), 1 / len(has_text))
    return 1 + has_text @ np.maximum(0, target / coverage - 1)
