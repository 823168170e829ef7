"""A trained RadPRISM model: for each examination and concept, how likely, where, and described how."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import batched
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import torch
from PIL.Image import Image
from torch import Tensor

from conceptkit.core.archive import canonical_view
from conceptkit.core.archive.facts import Facts
from conceptkit.core.archive.listing import Images, gather_images
from conceptkit.core.archive.stream import Prepared, encode_listed
from conceptkit.core.encoders.tokens import ImageTokens
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.files import PathLike
from conceptkit.core.images.decoding import ImageError, preview, stated_view
from conceptkit.core.images.letterbox import Letterbox
from conceptkit.core.reports import Columns
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.schema.findings import POSITIVE
from conceptkit.core.settings import Settings
from conceptkit.core.towers import Towers
from conceptkit.core.training.devices import Hardware
from conceptkit.evaluation.calibration import Calibration
from conceptkit.evaluation.decisions import DecisionRule, OperatingPoint, decide
from conceptkit.radprism.data.batches import CHUNK, pictures_of
from conceptkit.radprism.data.sides import SIGNS, lean
from conceptkit.radprism.export import ExportableRadPRISM
from conceptkit.radprism.network import Alignment, Network, Readout
from conceptkit.radprism.nn.pooling import layout
from conceptkit.radprism.retrieval.bank import DESCRIPTIONS, Bank, consistency
from conceptkit.radprism.settings import RadPRISMSettings
from conceptkit.structuring.drafts import Conclusion, DraftWriter
from conceptkit.study.familiarity import Features
from conceptkit.study.model import ImageModel, Predictions

_FIRST_COLUMNS = ["id", "image", "concept", "probability", "present", "x", "y"]


class RadPRISMCard(Settings):
    """The contents of `model.json`."""

    settings: RadPRISMSettings
    #: Of the encoders' weights, which are not stored.
    fingerprints: dict[str, str]
    #: The views it was trained on; empty where the table named none.
    views: list[str]
    #: Per output, "zero-shot" or "probe". The first is the model's answer.
    calibration: dict[str, Calibration]
    rules: dict[str, dict[str, DecisionRule]]
    #: The concepts that may be given a side, with the confidence it takes. None in a model of format 1.
    sides: dict[str, float] | None = None
    #: What drafts call each concept, under the language that this was chosen for.
    draft_names: dict[str, dict[str, str]] = {}  # noqa: RUF012
    history: list[dict[str, float]] = []  # noqa: RUF012 - pydantic copies defaults
    synthetic: bool = False


@dataclass
class RadPRISMPredictions(Predictions):
    """A RadPRISM model's answers, with the network's raw output for each image."""

    readout: Readout


@dataclass
class RadPRISMModel(ImageModel):
    """A calibrated model, as `conceptkit.train("radprism", ...)` and `conceptkit.load` return it."""

    card: RadPRISMCard
    network: Network
    source: ImageTokens = field(repr=False)
    bank: Bank | None = field(default=None, repr=False)
    #: The sensitivity and prevalence that it is asked to work at. They are not stored.
    point: OperatingPoint = field(default_factory=OperatingPoint)

    @property
    def concepts(self) -> list[str]:
        return [concept.name for concept in self.schema.visible]

    @property
    def calibration(self) -> Calibration:
        """How the scores of the model's own answer become probabilities."""
        return next(iter(self.card.calibration.values()))

    @property
    def rules(self) -> dict[str, DecisionRule]:
        """How each concept's probability becomes a status."""
        return next(iter(self._rules.values()))

    @cached_property
    def _rules(self) -> dict[str, dict[str, DecisionRule]]:
        return {output: self.point.apply(rules) for output, rules in self.card.rules.items()}

    @property
    def hardware(self) -> Hardware:
        return self.source.hardware

    @property
    def synthetic(self) -> bool:
        return self.card.synthetic

    def at(self, point: OperatingPoint) -> Self:
        """The same model at another sensitivity or prevalence."""
        point.apply(self.rules)  # Refuses an unknown concept before any image is read.
        return replace(self, point=point)

    def predict_batch(
        self, images: pd.DataFrame, failures: list[Failure], preview: int | None = None
    ) -> RadPRISMPredictions | None:
        """With `preview`, the images keep a copy whose longer side is that long."""
        batches = list(encode_listed(self.source, images, partial(self._prepare, preview), failures))
        if not batches:
            return None
        readable = pd.concat([rows for rows, _ in batches], ignore_index=True)
        tokens = torch.cat([tokens for _, tokens in batches])
        kept = self.familiar(readable, layout(tokens).cpu().numpy(), failures)
        return (
            self.predict_tokens(kept.reset_index(drop=True), tokens[kept.index.tolist()])
            if len(kept)
            else None
        )

    def _prepare(self, preview_side: int | None, row: Any, image: Image, _: Facts) -> Prepared:
        view, known = row.view or canonical_view(stated_view(row.path)), self.card.views
        if known and view and view not in known:
            raise ImageError(f"a {view} view, but the model knows only {', '.join(known)}")
        return {"preview": preview(image, preview_side)} if preview_side else {}, [self.source.fit(image)]

    def features(self, images: pd.DataFrame) -> Features:
        return layout(self.source.take(pictures_of(images))).cpu().numpy()

    def predict_cached(self, images: pd.DataFrame) -> Iterator[RadPRISMPredictions]:
        """Answers for an `Archive`'s images from their cached tokens, a few whole examinations at a time."""
        views = images.groupby("id", sort=False).indices.values()
        chunks = [images.iloc[np.concatenate(some)] for some in batched(views, CHUNK)]
        tokens = self.source.take_each(map(pictures_of, chunks), self.network.token_count)
        return map(self.predict_tokens, chunks, tokens, strict=True)

    def predict_tokens(self, images: pd.DataFrame, tokens: Tensor) -> RadPRISMPredictions:
        """Answers for `images` (`id`, `image`, `width`, `height`), given the encoder's tokens."""
        readout, count = self.network(tokens), len(self.concepts)
        rows = self.decide(readout).assign(
            **{name: images[name].to_numpy().repeat(count) for name in ("id", "image")}
        )
        if readout.maps is not None:
            sizes = zip(images["width"], images["height"], readout.maps, strict=True)
            peaks = np.concatenate(
                [self.letterbox(width, height).peaks(grids) for width, height, grids in sizes]
            )
            rows["x"], rows["y"] = np.where(np.tile(self.calibration.learnt, len(images)), peaks.T, np.nan)
        rows = rows.assign(**self._describe(readout, rows))
        order = [
            *rows.filter(_FIRST_COLUMNS),
            *rows.columns.drop([*_FIRST_COLUMNS, "note"], errors="ignore"),
            "note",
        ]

        numbers, ids = pd.factorize(images["id"])
        examinations = self.decide(self.network.fuse(readout, numbers))
        examinations.insert(0, "id", ids.repeat(count))
        return RadPRISMPredictions(
            images=images, predictions=rows[order], examinations=examinations, readout=readout
        )

    def decide(self, readout: Readout) -> pd.DataFrame:
        """Per row of `readout` and concept: `probability`, `status`, `present`, `side`, the probe's, and `note`."""
        concepts, decided = np.tile(self.concepts, len(readout.sides)), []
        for output, scores in readout.scores.items():
            probabilities = self.card.calibration[output].probabilities(scores).ravel()
            decided.append(
                decide(pd.DataFrame({"concept": concepts, "probability": probabilities}), self._rules[output])
            )
        own, answer = decided[0], ["probability", "status", "present"]
        signs = np.where(own["status"].isin(POSITIVE), self.sides(readout).ravel(), 0)
        rows = own[["concept", *answer]].assign(side=np.array(["", "left", "right"])[signs])
        probe = [other[answer].add_prefix("probe_") for other in decided[1:]]
        return pd.concat([rows, *probe, own["note"]], axis=1)

    def sides(self, readout: Readout) -> np.ndarray:
        """(rows, concepts): 1 for left and -1 for right where validation vouches for the side, else 0."""
        cuts = np.array([(self.card.sides or {}).get(name, np.inf) for name in self.concepts])
        return (np.sign(readout.sides) * (np.abs(readout.sides) >= cuts)).astype(np.int8)

    def drafts(self, images: Images, id_column: str = "id") -> pd.DataFrame:
        """The rows of `drafts.csv` for image files, folders of them, or a table."""
        listed = gather_images(images, Columns(id=id_column)).images
        return pd.concat(map(self.draft, self._answers(listed, self.predict_batch)), ignore_index=True)

    def draft(self, answers: RadPRISMPredictions) -> pd.DataFrame:
        """One draft report per examination, with the uncertain concepts and those that get no call."""
        first_views, count = answers.images.drop_duplicates("id"), len(self.concepts)
        rows = answers.examinations[list(Conclusion._fields)].itertuples(index=False)
        cases = list(batched(map(Conclusion._make, rows), count))
        return first_views[["id", "image"]].assign(
            draft=[self._writer.write(case) for case in cases],
            to_review=[" ".join(one.concept for one in case if one.status == "uncertain") for case in cases],
            not_assessed=" ".join(name for name, rule in self.rules.items() if rule.note),
        )

    @cached_property
    def _writer(self) -> DraftWriter:
        return DraftWriter(self.schema, self.card.draft_names.get(self.schema.language))

    def maps(self, image: PathLike) -> dict[str, np.ndarray]:
        """Each concept's map on the image's own pixels, (height, width)."""
        [answers] = self._answers(gather_images(image).images.head(1), self.predict_batch)
        if answers.readout.maps is None:
            raise InputError("A probe on the class token has no maps. Train the default variant.")
        letterbox = self.letterbox(*answers.images[["width", "height"]].iloc[0])
        return dict(zip(self.concepts, map(letterbox.restore, answers.readout.maps[0]), strict=True))

    def letterbox(self, width: int, height: int) -> Letterbox:
        """Where an image of this size lies in the encoder's square, and so in a map."""
        return Letterbox(int(width), int(height), self.card.settings.image.size)

    def exportable(self) -> ExportableRadPRISM:
        return ExportableRadPRISM(self)

    def _describe(self, readout: Readout, rows: pd.DataFrame) -> dict[str, np.ndarray]:
        """The retrieved descriptions and their consistency. A concept without a call gets none."""
        if self.bank is None or readout.embeddings is None or readout.maps is None:
            return {}
        has_sides = self.card.sides is not None
        sides = rows["side"].map(SIGNS).fillna(0).to_numpy() if has_sides else lean(readout.maps)
        found = self.bank.nearest(
            self.concepts,
            readout.embeddings,
            sides.reshape(readout.sides.shape),
            DESCRIPTIONS,
            exact=has_sides,
        )
        spans, is_called = self.bank.spans.iloc[found.ravel()], (rows["note"] == "").to_numpy()
        texts, statuses = (
            np.where(is_called[:, None], spans[name].to_numpy().reshape(-1, DESCRIPTIONS), "")
            for name in ("text", "status")
        )
        flags = consistency(rows["status"].isin(POSITIVE).to_numpy(), statuses)
        columns = {"consistency": np.where(is_called, flags, "uncertain")}
        for rank in range(DESCRIPTIONS):
            columns |= {f"description_{rank + 1}": texts[:, rank], f"status_{rank + 1}": statuses[:, rank]}
        return columns

    def _write(self, run: Path) -> None:
        """Write `model/`, which can be shared, and beside it `bank/`, which holds report text."""
        ModelFolder(run / "model", "radprism", self.card.model_dump()).save(
            self.schema, self.network.state_dict()
        )
        if self.bank:
            self.bank.save(run / "bank")

    @classmethod
    def load(cls, folder: ModelFolder, towers: Towers, image_encoder: str | None = None) -> Self:
        """`image_encoder` is where the encoder lies on this machine, if not under the name it was trained by."""
        schema, weights = folder.schema(), folder.weights()
        concepts = [concept.name for concept in schema.visible]
        mismatch = InputError(f"{folder.path}: its files do not belong together. Copy the model again.")
        try:
            stored = folder.card if "rules" in folder.card else _from_format_1(folder.card, concepts)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise mismatch from error
        card = RadPRISMCard.parse(stored, folder.path / "model.json")
        settings = card.settings
        towers = towers.for_model(card.fingerprints["image"])
        source = towers.image(settings.image.updated({"name": image_encoder or settings.image.name}))
        source.encoder.pretrained.require(card.fingerprints["image"])
        width = source.encoder.width
        try:
            is_aligned = settings.is_aligned
            alignment = Alignment(weights["alignment.prompts"], width, settings) if is_aligned else None
            network = Network(alignment, len(concepts), width, settings)
            if card.sides is None and is_aligned and settings.head == "pooling":
                weights["alignment.head.side"] = torch.zeros(())
            network.load_state_dict(weights)
        except (KeyError, RuntimeError) as error:
            raise mismatch from error
        bank = folder.path.parent / "bank"
        has_bank = folder.path.name == "model" and bank.is_dir()
        return cls(
            schema,
            card,
            network.to(towers.hardware.device).eval(),
            source,
            Bank.load(bank) if has_bank else None,
        ).recall_training(folder)


def _from_format_1(card: Mapping[str, Any], concepts: list[str]) -> dict[str, Any]:
    """Format 1 had one threshold per concept. It becomes the screening threshold."""
    is_youden = card["settings"]["thresholds"] == "youden"
    calibration, rules = {}, {}
    for output, stored in card["calibration"].items():
        calibration[output] = {key: stored[key] for key in ("slope", "intercept")} | {
            "ceiling": [1] * len(concepts)
        }
        rules[output] = {
            name: {
                "screening": cut,
                "present": cut if is_youden else 0.5,
                "skill": "shown" if slope else "untrained",
            }
            for name, cut, slope in zip(concepts, stored["threshold"], stored["slope"], strict=True)
        }
    return {**card, "calibration": calibration, "rules": rules}
