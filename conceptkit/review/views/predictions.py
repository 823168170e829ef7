"""RadPRISM's calls, maps and descriptions, to be rated by its paper's scheme."""

import base64
import io
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

import numpy as np
import pandas as pd
from PIL import Image
from pydantic import Field

from conceptkit.core.errors import InputError
from conceptkit.core.files import file_digest
from conceptkit.core.settings import Settings
from conceptkit.review.lists import ABSENT, STATUS_NAMES, UNMENTIONED, CaseIndex, Order
from conceptkit.review.sampling import Quota, quota_sample
from conceptkit.review.sources import Source
from conceptkit.review.views.base import Choices, FreeText, Json, OutputView, in_words, scales

if TYPE_CHECKING:
    from conceptkit.radprism.model import RadPRISMModel

_MAP_SIDE = 96
_HEAT = (255, 110, 20)
# Another device or precision moves a probability by less than this.
_SAME_PROBABILITY = 0.05

Binary = Literal["correct", "incorrect"]
Graded = Literal["correct", "partial", "incorrect"]


class _ConceptRating(Settings):
    label: Binary | None = None
    map: Graded | None = None
    text: Graded | None = None
    #: The second and third description, which are shown unless the first is correct.
    text_2: Binary | None = None
    text_3: Binary | None = None
    proposal: FreeText | None = None


class _PredictionsAnswer(Settings):
    ratings: dict[str, _ConceptRating] = Field(default_factory=dict)


class MapView(OutputView):
    """A view whose images carry RadPRISM's maps, which the run's model draws as they are asked for."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.predictions = source.predictions
        self.has_maps = "x" in self.predictions.table and "label" not in self.predictions.table
        if self.has_maps and (source.is_cross_validated or not source.model_folder):
            self.has_maps = False
            self.notices.append(
                "No maps: each fold had its own model. To rate maps, review a run of `predict`."
                if source.is_cross_validated
                else f"No maps: {source.missing_model}"
            )
        self._maps = lru_cache(32)(self._draw)

    def setup(self) -> Json:
        return super().setup() | {"has_maps": self.has_maps}

    def overlays(self, image: int) -> Json:
        if not self.has_maps:
            return {}
        with self.predictions.lock:
            return {"maps": self._maps(image)}

    def _draw(self, number: int) -> Json:
        """The maps of concepts that are called present or uncertain. Any other would point at nothing."""
        model: RadPRISMModel = self.source.model
        image, source = self.predictions.read(number), model.source
        listed = self.predictions.images.iloc[[number]].assign(width=image.width, height=image.height)
        evidence = model.predict_tokens(listed, source.encode([source.fit(image)]))
        recorded = self.predictions.rows(number).set_index("concept")
        now = evidence.predictions.set_index("concept")["probability"]
        if (now - recorded["probability"]).abs().gt(_SAME_PROBABILITY).any():
            raise InputError("No maps: the image or the model has changed since these predictions were made.")
        assert evidence.readout.maps is not None
        letterbox, statuses = model.letterbox(*image.size), self.predictions.statuses.iloc[number]
        peaks = (recorded[["x", "y"]].dropna() + 0.5) / np.array(image.size)
        return {
            concept: {
                "tint": _tint(letterbox.restore(grid, _MAP_SIDE)),
                "peak": peaks.loc[concept].tolist() if concept in peaks.index else None,
            }
            for concept, grid in zip(model.concepts, evidence.readout.maps[0], strict=True)
            if statuses.get(concept, UNMENTIONED) > ABSENT
        }


class PredictionsView(MapView):
    """An item is an image, shown beside the other views of its examination."""

    kind = "predictions"

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        predictions = self.predictions
        self.identify([file_digest(source.folder / "predictions.csv")])
        ids, views = predictions.images["id"], predictions.images["view"]
        is_unclear = (views == "") | predictions.images.duplicated(["id", "view"], keep=False)
        numbered = views.replace("", "image") + " " + (ids.groupby(ids).cumcount() + 1).astype(str)
        views = views.mask(is_unclear, numbered)
        names = ids.mask(ids.duplicated(keep=False), ids + " · " + views)
        self.names = names.tolist()
        self.queues = {"Study sample": self._sample(), "All images": np.arange(len(ids))}
        self.index = CaseIndex(
            names,
            ids,
            predictions.statuses,
            predictions.probabilities,
            predictions.disagreement,
            source.texts,
        )

    def _sample(self) -> Order:
        """RadPRISM's quotas, on the reports' labels if the run has them and otherwise on the model's calls."""
        plan, images, schema = scales()["predictions"], self.predictions.images, self.source.schema
        preferred = images["view"] == plan["view"]
        eligible = preferred if preferred.any() else pd.Series(True, images.index)
        eligible &= ~images["id"].where(eligible).duplicated()
        devices = {leaf.name for leaf in schema.leaves if leaf.kind == "presence"} if schema else set()
        labels = self.source.labels.reindex(images["id"]) if self.source.has("labels.csv") else {}
        quotas: list[Quota] = []
        for concept, called in self.predictions.statuses.items():
            positive = labels.get(concept, called).to_numpy() > ABSENT
            counts = plan["quotas"]["presence" if concept in devices else "other"]
            quotas += [(positive, counts["positive"]), (~positive, counts["negative"])]
        return quota_sample(eligible.to_numpy(), quotas, plan["sample"])

    def images(self, item: int) -> list[int]:
        views = self.predictions.views_of(self.predictions.keys.at[item, "id"])
        return [item, *(image for image in views if image != item)]

    def _calls(self, item: int) -> pd.DataFrame:
        """The rows on which the model makes a call, by concept, the positive and most probable first."""
        rows = (
            self.predictions.rows(item).set_index("concept").assign(code=self.predictions.statuses.iloc[item])
        )
        rows = rows[rows["code"] != UNMENTIONED].sort_values(
            ["code", "probability"], ascending=False, kind="stable"
        )
        return rows.assign(status=[STATUS_NAMES[code] for code in rows["code"]])

    def case(self, item: int) -> Json:
        calls, id = self._calls(item), self.predictions.keys.at[item, "id"]
        descriptions = calls.filter(regex=r"^description_\d$").to_numpy().tolist()
        statuses, probabilities = (
            frame.reindex([id]).iloc[0].dropna() for frame in self.predictions.examinations
        )
        fused = {
            concept: {"status": STATUS_NAMES[int(statuses[concept])], "probability": float(probability)}
            for concept, probability in probabilities.items()
        }
        rows = calls.reset_index().filter(["concept", "probability", "status", "side"]).to_dict("records")
        return {
            "concepts": [
                row | {"descriptions": list(filter(None, texts)), "examination": fused.get(row["concept"])}
                for row, texts in zip(rows, descriptions, strict=True)
            ],
            "no_call": [name for name in self.predictions.concepts if name not in calls.index],
            "is_trained_on": "1" in calls.get("trained_on", pd.Series()).tolist(),
            "texts": self.report(id),
        }

    def check(self, item: int, answer: Json) -> Json:
        ratings = _PredictionsAnswer.parse(answer, "The answer").model_dump(exclude_none=True)["ratings"]
        statuses = self.predictions.statuses.iloc[item]
        for concept, rating in ratings.items():
            if not statuses.get(concept):
                raise InputError(f"The model made no prediction of {concept!r}.")
            if rating.get("text") in (None, "correct"):  # Then the other descriptions are not asked about.
                ratings[concept] = {
                    name: level for name, level in rating.items() if not name.startswith("text_")
                }
        return {"ratings": {concept: rating for concept, rating in ratings.items() if rating}}

    def choices(self, answer: Json) -> Choices:
        return in_words(
            (question, concept, rating.get(name))
            for concept, rating in answer["ratings"].items()
            for name, question in scales()["predictions"]["questions"].items()
        )

    def shown(self, item: int) -> Json:
        calls = self._calls(item).filter(
            regex=r"^(probability|present|status|side|consistency|description_\d)$"
        )
        return self.predictions.identity(item) | {"concepts": calls.to_dict("index")}


def _tint(heat: np.ndarray) -> str:
    """A map as the `src` of a layer that is transparent where the map is lowest."""
    alpha = Image.fromarray((255 * (heat - heat.min()) / (np.ptp(heat) or 1)).astype(np.uint8))
    layer, png = Image.new("RGB", alpha.size, _HEAT), io.BytesIO()
    layer.putalpha(alpha)
    layer.save(png, "PNG", compress_level=1)
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
