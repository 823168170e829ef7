"""What the views of a model's outputs share: `predictions.csv` image by image, and the images."""

import io
from functools import lru_cache
from threading import Lock
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image

from conceptkit.core.archive import list_images
from conceptkit.core.archive.facts import Facts
from conceptkit.core.errors import InputError
from conceptkit.core.images.decoding import preview, read_image, split_frame
from conceptkit.core.tables import Table, read_table
from conceptkit.medcbr.data.tables import locations
from conceptkit.review.sources import Source
from conceptkit.review.views.base import View

_LONGEST_SIDE = 2048
_NUMBERS = ("probability", "x", "y", "contribution", "baseline")
# A table may list one image twice, with two lesions.
_KEY = ["id", "image", "repeat"]


class PicturedView(View):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        # Millions of rows of our own writing: pandas reads them many times faster than `read_table`.
        self.table = pd.read_csv(source.folder / "predictions.csv", dtype=str, keep_default_na=False)
        keys = self.table[["id", "image"]].assign(
            repeat=self.table.groupby(["id", "image", "concept"]).cumcount()
        )
        #: The item of each row of `table`.
        self.items = keys.groupby(_KEY, sort=False).ngroup().to_numpy()
        self._by_item = np.argsort(self.items, kind="stable")
        self._bounds = np.append(0, np.bincount(self.items).cumsum())
        self.images = self._locate(Table(keys.drop_duplicates()).unescaped().frame)
        self._pixels = self._recorded_pixels()
        #: Models are not made for several threads.
        self.lock = Lock()
        self.rows = lru_cache(32)(self._rows)
        self._jpeg = lru_cache(16)(self._encode)

    def _locate(self, images: pd.DataFrame) -> pd.DataFrame:
        """One row per item, with `path`, `patient`, `view` and where its lesion lies."""
        if dataset := self.source.dataset:
            table, columns = dataset.table, dataset.columns
            listed = (
                list_images(table, columns).join(locations(table)).assign(patient=columns.patients(table))
            )
            images = images.merge(
                listed.assign(repeat=listed.groupby(["id", "image"]).cumcount()), "left", _KEY
            )
        as_given = images["image"].map(lambda image: str(self.source.path(image)))
        defaults = {"path": as_given, "patient": images["id"], "view": "", "mask": ""}
        images = images.assign(
            **{
                name: images[name].fillna(value) if name in images else value
                for name, value in defaults.items()
            }
        )
        if not any(split_frame(path)[0].is_file() for path in images["path"].head(1000)):
            raise InputError(
                f"its images are not where the run read them, such as {images['path'].iloc[0]}. "
                "Name their table with --table, or the data set's folder with --data."
            )
        return images.reset_index(drop=True)

    def _recorded_pixels(self) -> dict[str, str]:
        if not self.source.has("splits.csv"):
            return {}
        splits = read_table(self.source.folder / "splits.csv").unescaped()
        return dict(zip(splits.cells("image"), splits.cells("digest"), strict=True))

    def load_model(self, lacking: str) -> Any:
        """The run's model, or None and a notice that says what is `lacking` without it."""
        try:
            return self.source.model
        except InputError as error:
            self.notices.append(f"{lacking}: {error}")
            return None

    def _rows(self, item: int) -> pd.DataFrame:
        """An item's predictions. Those with a note are of untrained concepts, and say nothing of the image."""
        own = self.table.iloc[self._by_item[self._bounds[item] : self._bounds[item + 1]]]
        own = own[own["note"] == ""] if "note" in own else own
        rows = Table(own.astype(object)).unescaped().frame
        numbers = {name: pd.to_numeric(rows[name], errors="coerce") for name in _NUMBERS if name in rows}
        return rows.assign(
            **numbers, **{name: rows[name] == "True" for name in ("present", "corrected") if name in rows}
        )

    def identity(self, item: int) -> dict[str, str]:
        return self.images.loc[item, ["id", "image", "patient"]].to_dict()

    def read(self, item: int) -> Image.Image:
        image = read_image(self.images.at[item, "path"])
        recorded = self._pixels.get(self.images.at[item, "image"])
        if recorded and recorded != Facts.of(image).digest:
            raise InputError("The file no longer holds the image that the model saw.")
        return image

    def image(self, item: int) -> bytes:
        return self._jpeg(item)

    def _encode(self, item: int) -> bytes:
        jpeg = io.BytesIO()
        preview(self.read(item), _LONGEST_SIDE).save(jpeg, "JPEG", quality=95)
        return jpeg.getvalue()
