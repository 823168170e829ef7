"""A run's `predictions.csv`: image by image, examination by examination, and against the reports."""

import io
from dataclasses import replace
from functools import cached_property, lru_cache
from threading import RLock
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from PIL import Image

from conceptkit.core.archive import list_images
from conceptkit.core.archive.facts import Facts
from conceptkit.core.errors import InputError
from conceptkit.core.images.decoding import preview, read_image, split_frame
from conceptkit.core.tables import header_key
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.review.lists import ABSENT, PRESENT, UNMENTIONED, status_codes

if TYPE_CHECKING:
    from conceptkit.review.sources import Source

_LONGEST_SIDE = 2048
_NUMBERS = ("probability", "x", "y", "contribution", "baseline")
# A table may list one image twice, with two lesions.
_KEY = ["id", "image", "repeat"]


class PredictionTable:
    """Images are known by their number, which is their place in the file."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.table = table = source.read("predictions.csv")
        files = table.groupby(["id", "image"], sort=False).ngroup()
        columns, concepts = table["concept"].factorize()
        repeats = files.groupby(files * len(concepts) + columns).cumcount()
        numbers, _ = (repeats * len(files) + files).factorize()
        self._by_image = np.argsort(numbers, kind="stable")
        self._bounds = np.append(0, np.bincount(numbers).cumsum())
        first = self._by_image[self._bounds[:-1]]
        #: The `id`, `image` and `repeat` of each image.
        self.keys = table[["id", "image"]].assign(repeat=repeats).iloc[first].reset_index(drop=True)
        self.concepts: list[str] = concepts.tolist()
        self.has_diagnosis = "label" in table and DIAGNOSIS in self.concepts
        #: Images by concepts. Where the model makes no call, they are `UNMENTIONED` and NaN.
        self.statuses, self.probabilities = _spread(table, numbers, self.keys.index, columns, concepts)
        #: Models are not made for several threads.
        self.lock = RLock()
        self.jpeg = lru_cache(16)(self._encode)

    @cached_property
    def examinations(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Statuses and probabilities by id: as the run fused its views, or else their strongest and mean."""
        if not self.source.has("examinations.csv"):
            ids = self.keys["id"]
            return self.statuses.groupby(ids, sort=False).max(), self.probabilities.groupby(
                ids, sort=False
            ).mean()
        table = self._fused
        return _spread(table, *table["id"].factorize(), *table["concept"].factorize())

    @cached_property
    def disagreement(self) -> pd.DataFrame:
        """By id and concept, the probability that the model gives its own call, where the label says otherwise.

        It is NaN where the two agree, or either is uncertain. What a report does not mention counts as absent.
        """
        statuses, probabilities = self.examinations
        shared = [name for name in statuses if name in self.source.labels]
        statuses, probabilities = statuses[shared], probabilities[shared]
        labels = self.source.labels[shared].reindex(statuses.index)
        missed = (statuses == ABSENT) & (labels == PRESENT)
        return probabilities.where((statuses == PRESENT) & (labels <= ABSENT)).mask(missed, 1 - probabilities)

    @cached_property
    def wrong_diagnoses(self) -> pd.DataFrame:
        """By id, where the table's `truth` is not the model's `label`; with the model's `confidence` in its own."""
        truth = self.source.diagnoses if self.has_diagnosis else pd.Series()
        if truth.empty:
            return pd.DataFrame(columns=["label", "truth", "confidence"]).astype({"confidence": float})
        rows = self._fused if self.source.has("examinations.csv") else self.table
        rows = _typed(rows[rows["concept"] == DIAGNOSIS])
        rows = rows.assign(
            confidence=rows["probability"].where(rows["present"], 1 - rows["probability"]),
            truth=rows["id"].map(truth),
        ).dropna(subset="truth")
        is_wrong = (rows["label"] != "") & (rows["label"].map(header_key) != rows["truth"].map(header_key))
        # Where views were not fused, the least confident one decides, and a right one clears the examination.
        is_wrong = (is_wrong & (rows.get("status", "") != "uncertain")).groupby(rows["id"]).transform("all")
        rows = rows[is_wrong].sort_values("confidence").drop_duplicates("id")
        return rows.set_index("id")[["label", "truth", "confidence"]]

    @cached_property
    def images(self) -> pd.DataFrame:
        """`keys`, with each image's `path`, `patient`, `view` and `row` in the run's table."""
        images = self.keys
        if (dataset := self.source.dataset) and "image" in dataset.table:
            table, columns = dataset.table, dataset.columns
            about = pd.DataFrame({"id": columns.ids(table), "patient": columns.patients(table)})
            about = about[about["id"].isin(images["id"].tolist())]  # Often only the test patients.
            listed = list_images(replace(table, frame=table.frame.loc[about.index]), columns)
            listed = listed.assign(**about, row=about.index)
            images = images.merge(
                listed.assign(repeat=listed.groupby(["id", "image"]).cumcount()), "left", _KEY
            )
        images = images.reindex(columns=[*_KEY, "path", "patient", "view", "row"]).astype(object)
        as_given = images["image"][images["path"].isna()].map(lambda image: str(self.source.path(image)))
        images = images.fillna({"path": as_given, "patient": images["id"], "view": ""})
        if not any(split_frame(path)[0].is_file() for path in images["path"].head(1000)):
            raise InputError(
                f"its images are not where the run read them, such as {images['path'].iloc[0]}. "
                "Name their table with --table, or the data set's folder with --data."
            )
        return images

    @cached_property
    def class_names(self) -> dict[str, str]:
        """What a diagnosis is called in each status. Empty for more than two classes."""
        rows = self.table[self.table["concept"] == DIAGNOSIS]
        classes = rows.groupby(np.where(rows["present"] == "True", "present", "absent"))["label"].unique()
        words = {status: names[0] for status, names in classes.items() if len(names) == 1}
        return words | ({"uncertain": f"possibly {words['present']}"} if "present" in words else {})

    def views_of(self, id: str) -> list[int]:
        """The images of one examination."""
        return np.flatnonzero(self.keys["id"] == id).tolist()

    def rows(self, image: int) -> pd.DataFrame:
        """An image's predictions, with numbers and truth values in place of text."""
        return _typed(self.table.iloc[self._by_image[self._bounds[image] : self._bounds[image + 1]]])

    def fused_rows(self, id: str) -> pd.DataFrame:
        """As `rows`, for an examination of `examinations.csv`."""
        return _typed(self._fused[self._fused["id"] == id])

    @cached_property
    def _fused(self) -> pd.DataFrame:
        return self.source.read("examinations.csv")

    def identity(self, image: int) -> dict[str, str]:
        """What scoring needs to know of an image."""
        return self.images.loc[image, ["id", "image", "patient"]].to_dict()

    def read(self, image: int) -> Image.Image:
        """The image, if its file still holds what the model saw."""
        decoded = read_image(self.images.at[image, "path"])
        recorded = self._recorded_pixels.get(self.images.at[image, "image"])
        if recorded and recorded != Facts.of(decoded).digest:
            raise InputError("The file no longer holds the image that the model saw.")
        return decoded

    @cached_property
    def _recorded_pixels(self) -> dict[str, str]:
        if not self.source.has("splits.csv"):
            return {}
        splits = self.source.read("splits.csv")
        return dict(zip(splits["image"].tolist(), splits["digest"].tolist(), strict=True))

    def _encode(self, image: int) -> bytes:
        jpeg = io.BytesIO()
        preview(self.read(image), _LONGEST_SIDE).save(jpeg, "JPEG", quality=95)
        return jpeg.getvalue()


def _typed(rows: pd.DataFrame) -> pd.DataFrame:
    if "status" not in rows and "note" in rows:
        rows = rows[rows["note"] == ""]
    numbers = {name: pd.to_numeric(rows[name], errors="coerce") for name in _NUMBERS if name in rows}
    return rows.assign(
        **numbers, **{name: rows[name] == "True" for name in ("present", "corrected") if name in rows}
    )


def _spread(
    table: pd.DataFrame, rows: np.ndarray, index: pd.Index, columns: np.ndarray, concepts: pd.Index
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The status codes and probabilities of a long table, each at its place in `rows` and `columns`."""
    if "status" in table:
        codes = status_codes(table["status"])
    else:  # Before there were statuses, a note marked a concept that was not trained.
        codes = np.where(table["present"] == "True", PRESENT, ABSENT) * np.array(table.get("note", "") == "")
    numbers = table["probability"].replace("", "nan").astype("double[pyarrow]").to_numpy(np.float32)
    statuses = np.full((len(index), len(concepts)), UNMENTIONED, np.int8)
    probabilities = np.full(statuses.shape, np.nan, np.float32)
    statuses[rows, columns] = np.where(np.isnan(numbers), UNMENTIONED, codes)
    probabilities[rows, columns] = np.where(codes == UNMENTIONED, np.nan, numbers)
    return pd.DataFrame(statuses, index, concepts), pd.DataFrame(probabilities, index, concepts)
