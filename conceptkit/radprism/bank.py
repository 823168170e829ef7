"""The retrieval bank: per concept, distinct descriptions from training reports, in the concept's subspace."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from conceptkit.core.errors import InputError
from conceptkit.core.findings import POSITIVE, deciding
from conceptkit.core.schema import Schema
from conceptkit.core.tables import read_table, write_csv
from conceptkit.structuring.phrases import looks_identifying, prompts, side_of, words

COLUMNS = ["concept", "text", "status", "side", "source"]


def shareable_spans(
    findings: pd.DataFrame, patient_of: Mapping[str, str], schema: Schema, min_patients: int
) -> pd.DataFrame:
    """The bank's entries, from the findings of the examinations in `patient_of` and of no others.

    They appear on other patients' pages. So a span must hold no date or identifier, and each of its words
    must occur for `min_patients` patients, which a name does not. Where the reports leave a concept without
    an affirming or a denying span, the schema's own sentences stand in.
    """
    own = findings[findings["id"].isin(patient_of.keys()) & (findings["text"] != "")]
    own = own[own["concept"].isin([concept.name for concept in schema.visible])]
    texts_of_patients = own["text"].groupby(own["id"].map(patient_of)).agg(set)
    patients_using = Counter(
        word for texts in texts_of_patients for word in frozenset().union(*map(_words, texts))
    )
    spans = deciding(own)[["concept", "text", "status"]]
    spans = spans.assign(wording=spans["text"].str.casefold().str.split().str.join(" "))
    spans = spans.drop_duplicates(["concept", "wording"])
    safe = [
        all(patients_using[word] >= min_patients for word in _words(text))
        and not _identifying(text, schema.language)
        for text in spans["text"]
    ]
    spans = spans[np.array(safe, bool)].assign(source="report")
    covered = set(zip(spans["concept"], spans["status"].isin(POSITIVE), strict=True))
    stand_ins = [
        {"concept": concept.name, "text": text.rstrip(".。"), "status": status, "source": "schema"}
        for concept in schema.visible
        for status in ("present", "absent")
        if (concept.name, status == "present") not in covered
        for text in prompts(concept, schema.language, status)
    ]
    spans = pd.concat([spans, pd.DataFrame(stand_ins)], ignore_index=True)
    spans["side"] = [cached_side(text, schema.language) for text in spans["text"]]
    return spans.sort_values(["concept", "text"], ignore_index=True)[COLUMNS]


# Every fold and system asks about the same spans.
cached_side = lru_cache(2**18)(side_of)
_identifying = lru_cache(2**18)(looks_identifying)
_words: Callable[[str], frozenset[str]] = lru_cache(2**18)(lambda text: frozenset(words(text)))


@dataclass(frozen=True)
class Bank:
    spans: pd.DataFrame
    #: Unit vectors, one row per span.
    embeddings: np.ndarray
    #: Added to each span's similarity. See `balanced`.
    bonus: np.ndarray

    def nearest(self, concepts: Sequence[str], images: np.ndarray, count: int) -> np.ndarray:
        """Rows of `spans`, best first, for image embeddings (images, concepts, dimensions).

        The shape is (images, concepts, count). A concept with fewer spans repeats its last.
        """
        found = []
        for index, concept in enumerate(concepts):
            rows = self._rows[concept]
            distance = -(images[:, index] @ self.embeddings[rows].T + self.bonus[rows])
            best = np.argpartition(distance, min(count, len(rows)) - 1, axis=1)[:, :count]
            best = np.take_along_axis(best, np.take_along_axis(distance, best, 1).argsort(kind="stable"), 1)
            found.append(rows[best[:, np.minimum(np.arange(count), len(rows) - 1)]])
        return np.stack(found, axis=1)

    def balanced(self, concepts: Sequence[str], images: np.ndarray, flagged: np.ndarray) -> "Bank":
        """A bank that puts an affirming span first for as many of the validation `images` as are `flagged`.

        The nearest of many spans is nearer than the nearest of few, so without this whichever status has
        more wordings would win.
        """
        bonus = np.zeros_like(self.bonus)
        affirms = self.spans["status"].isin(POSITIVE).to_numpy()
        for index, concept in enumerate(concepts):
            rows = self._rows[concept]
            similarity = images[:, index] @ self.embeddings[rows].T
            lead = similarity[:, affirms[rows]].max(axis=1) - similarity[:, ~affirms[rows]].max(axis=1)
            share = flagged[:, index].mean()
            # Cosines differ by less than 2, so a concept that is never flagged is never affirmed.
            bonus[rows[affirms[rows]]] = -np.quantile(lead, 1 - share) if share else -2
        return Bank(self.spans, self.embeddings, bonus)

    @cached_property
    def _rows(self) -> dict[str, np.ndarray]:
        return self.spans.groupby("concept").indices

    def save(self, folder: Path) -> None:
        folder.mkdir(0o700)
        write_csv(self.spans, folder / "spans.csv")
        (folder / "vectors.safetensors").write_bytes(
            save({"embeddings": self.embeddings, "bonus": self.bonus})
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        spans = read_table(folder / "spans.csv").unescaped().frame.reset_index(drop=True)
        try:
            bank = cls(spans, **load_file(folder / "vectors.safetensors"))
        except (OSError, SafetensorError) as error:
            raise InputError(
                f"{folder}: vectors.safetensors is missing or damaged. Copy it again."
            ) from error
        if len(spans) != len(bank.embeddings):
            raise InputError(
                f"{folder}: spans.csv has gained or lost rows. Restore it; its text may be edited."
            )
        return bank


def consistency(present: np.ndarray, statuses: np.ndarray) -> np.ndarray:
    """How the decisions (cases,) square with the statuses (cases, ranks) of the retrieved descriptions.

    >>> consistency(np.array([True, True, False]), np.array([["present"], ["uncertain"], ["present"]])).tolist()
    ['consistent', 'uncertain', 'inconsistent']
    """
    agrees = np.isin(statuses, POSITIVE) == present[:, None]
    firm = agrees.all(axis=1) & (statuses[:, 0] != "uncertain")
    return np.select([firm, agrees[:, 0]], ["consistent", "uncertain"], "inconsistent")
