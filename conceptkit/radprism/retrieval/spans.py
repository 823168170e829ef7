"""Which report spans may be shown on other patients' pages."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pandas as pd

from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import POSITIVE, deciding
from conceptkit.radprism.data.sides import cached_side
from conceptkit.radprism.retrieval.bank import DESCRIPTIONS
from conceptkit.structuring.phrases import prompts
from conceptkit.structuring.text.identifiers import WordScreen
from conceptkit.structuring.text.tokens import words


def shareable_spans(
    findings: pd.DataFrame, patient_of: Mapping[str, str], schema: Schema, min_patients: int
) -> pd.DataFrame:
    """`concept`, `text`, `status`, `side` and `source`, from the examinations in `patient_of` and no others.

    A span must hold no date or identifier, and only words that are shown to be clinical and occur for
    `min_patients` patients. Where too few affirm or deny a concept without naming a side, the schema's
    prompts stand in.
    """
    language = schema.language
    own = findings[findings["id"].isin(patient_of.keys()) & (findings["text"] != "")]
    own = own[own["concept"].isin([concept.name for concept in schema.visible])]
    texts_of_patients = own["text"].groupby(own["id"].map(patient_of)).agg(set)
    patients_using = Counter(
        word for texts in texts_of_patients for word in frozenset().union(*map(_words, texts))
    )
    spans = _distinct(deciding(own)[["concept", "text", "status"]].assign(source="report"))
    screen = WordScreen(own["text"], language)
    safe = [
        all(patients_using[word] >= min_patients for word in _words(text)) and screen.allows(text)
        for text in spans["text"]
    ]
    spans = spans[np.array(safe, bool)]
    sideless = Counter(
        (span.concept, span.status in POSITIVE)
        for span in spans.itertuples()
        if not cached_side(span.text, language)
    )
    stand_ins = [
        {"concept": concept.name, "text": text.rstrip(".。"), "status": status, "source": "schema"}
        for concept in schema.visible
        for status in ("present", "absent")
        if sideless[concept.name, status == "present"] < DESCRIPTIONS
        for text in prompts(concept, language, status)
    ]
    spans = _distinct(pd.concat([spans, pd.DataFrame(stand_ins)]))
    spans["side"] = [cached_side(text, language) for text in spans["text"]]
    return spans.sort_values(["concept", "text"], ignore_index=True)


def _distinct(spans: pd.DataFrame) -> pd.DataFrame:
    wording = [" ".join(text.casefold().split()) for text in spans["text"]]
    return spans[~spans[["concept", "status"]].assign(wording=wording).duplicated().to_numpy()].copy()


@lru_cache(2**18)
def _words(text: str) -> frozenset[str]:
    return frozenset(words(text))
