"""RadPRISM's calls, maps and descriptions, to be rated by its paper's scheme."""

import base64
import io
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

import numpy as np
import pandas as pd
from PIL import Image

from conceptkit.core.errors import InputError
from conceptkit.core.files import file_digest
from conceptkit.core.schema.findings import POSITIVE
from conceptkit.core.settings import Settings
from conceptkit.core.tables import Table, read_table
from conceptkit.review.sources import Source
from conceptkit.review.views.base import FreeText, Json, Order, scales
from conceptkit.review.views.images import PicturedView
from conceptkit.review.views.sampling import Quota, quota_sample

if TYPE_CHECKING:
    from conceptkit.radprism.model import RadPRISMModel

_MAP_SIDE = 96
_HEAT = (255, 110, 20)
# Another device or precision moves a probability by less than this.
_SAME_PROBABILITY = 0.05

Binary = Literal["correct", "incorrect"]
Graded = Literal["correct", "partial", "incorrect"]


class _Rating(Settings):
    label: Binary | None = None
    map: Graded | None = None
    text: Graded | None = None
    #: The second and third description, which are shown unless the first is correct.
    text_2: Binary | None = None
    text_3: Binary | None = None
    proposal: FreeText | None = None


class _Answer(Settings):
    ratings: dict[str, _Rating]


class PredictionsView(PicturedView):
    kind = "predictions"

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.model: RadPRISMModel | None = None
        if source.is_cross_validated:
            self.notices.append(
                "No maps: each fold had its own model. To rate maps, review a run of `predict`."
            )
        elif "x" in self.table:
            self.model = self.load_model("No maps")
        self.identify([file_digest(source.folder / "predictions.csv")])
        self.names = self.images["id"].tolist()
        self.queues = {"Study sample": self._sample(), "All images": np.arange(len(self.names))}
        self._overlays = lru_cache(16)(self._draw)

    def _sample(self) -> Order:
        """RadPRISM's quotas, on the reports' labels if the run has them and otherwise on the model's calls."""
        plan, images = scales()["predictions"], self.images
        preferred = images["view"] == plan["view"]
        eligible = preferred if preferred.any() else pd.Series(True, images.index)
        eligible &= ~images["id"].where(eligible).duplicated()
        schema = self.source.schema
        devices = {leaf.name for leaf in schema.leaves if leaf.kind == "presence"} if schema else set()
        statuses = None
        if self.source.has("labels.csv"):
            labels = read_table(self.source.folder / "labels.csv").frame
            statuses = labels.set_index(Table(labels[["id"]]).unescaped().cells("id")).reindex(images["id"])
        called = (self.table["present"] == "True").to_numpy()
        quotas: list[Quota] = []
        for concept, rows in self.table.groupby("concept", sort=False).indices.items():
            if statuses is not None and concept in statuses:
                positive = statuses[concept].isin(POSITIVE).to_numpy()
            else:
                positive = np.bincount(self.items[rows], called[rows], len(images)) > 0
            counts = plan["quotas"]["presence" if concept in devices else "other"]
            quotas += [(positive, counts["positive"]), (~positive, counts["negative"])]
        return quota_sample(eligible.to_numpy(), quotas, plan["sample"])

    def setup(self) -> Json:
        return {"questions": scales()["predictions"]["questions"], "has_maps": self.model is not None}

    def case(self, item: int) -> Json:
        rows = self.rows(item).sort_values(["present", "probability"], ascending=False, kind="stable")
        descriptions = rows.filter(regex=r"^description_\d$").to_numpy().tolist()
        calls = rows[["concept", "probability", "present"]].to_dict("records")
        return {
            "concepts": [
                call | {"descriptions": list(filter(None, texts))}
                for call, texts in zip(calls, descriptions, strict=True)
            ]
        }

    def blank(self, item: int) -> Json:
        return {"ratings": {}}

    def check(self, item: int, answer: Json) -> Json:
        parsed = _Answer.parse(answer, "The answer")
        if unknown := set(parsed.ratings) - set(self.rows(item)["concept"]):
            raise InputError(f"The model made no prediction of {min(unknown)!r}.")
        return parsed.model_dump(exclude_none=True)

    def shown(self, item: int) -> Json:
        rows = self.rows(item).filter(regex=r"^(concept|probability|present|consistency|description_\d)$")
        return self.identity(item) | {"concepts": rows.set_index("concept").to_dict("index")}

    def overlays(self, item: int) -> Json:
        with self.lock:
            return self._overlays(item) if self.model else {}

    def _draw(self, item: int) -> Json:
        assert self.model is not None
        image, source = self.read(item), self.model.source
        listed = self.images.iloc[[item]].assign(width=image.width, height=image.height)
        evidence = self.model.predict_tokens(listed, source.encode([source.fit(image)]))
        recorded = self.rows(item).set_index("concept")
        now = evidence.predictions.set_index("concept")["probability"]
        if not (now[recorded.index] - recorded["probability"]).abs().le(_SAME_PROBABILITY).all():
            raise InputError("No maps: the image or the model has changed since these predictions were made.")
        assert evidence.readout.maps is not None
        letterbox = self.model.letterbox(*image.size)
        maps = {
            concept: {
                "tint": _tint(letterbox.restore(grid, _MAP_SIDE)),
                "peak": ((recorded.loc[concept, ["x", "y"]] + 0.5) / np.array(image.size)).tolist(),
            }
            for concept, grid in zip(self.model.concepts, evidence.readout.maps[0], strict=True)
            if concept in recorded.index
        }
        return {"maps": maps}


def _tint(heat: np.ndarray) -> str:
    """A map as the `src` of a layer that is transparent where the map is lowest."""
    alpha = Image.fromarray((255 * (heat - heat.min()) / (np.ptp(heat) or 1)).astype(np.uint8))
    layer, png = Image.new("RGB", alpha.size, _HEAT), io.BytesIO()
    layer.putalpha(alpha)
    layer.save(png, "PNG", compress_level=1)
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
