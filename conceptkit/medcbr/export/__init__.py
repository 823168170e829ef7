"""MedCBR from pixels, and a lesion's mask, to concepts and a diagnosis, as `conceptkit export` writes it."""

from typing import TYPE_CHECKING

import torch
from torch import Tensor

from conceptkit.core.errors import InputError
from conceptkit.core.images.augmentation import Augmentation
from conceptkit.core.images.resampling import Extent, letterboxed
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.medcbr.answers import HIGHEST_RISK
from conceptkit.medcbr.data.features import ZONE_SIZE
from conceptkit.medcbr.export.lesions import Outline, measure
from conceptkit.medcbr.nn.pooling import pool, pool_weights
from conceptkit.study.export import STATUSES, Exportable, as_shown

if TYPE_CHECKING:
    from conceptkit.medcbr.model import MedCBRModel


class ExportableMedCBR(Exportable):
    """The diagnosis comes first among the concepts. It also gives `class_probabilities`, one for each class."""

    def __init__(self, model: MedCBRModel) -> None:
        super().__init__(
            {name: model.rules[name] for name in (DIAGNOSIS, *model.concepts)}, model.familiarity
        )
        featurizer, augmentation = model.featurizer, model.settings.augmentation
        self.encoder, self.network = featurizer.tokens.encoder, model.network
        self.focus_depths, self.whole_at = featurizer.focus_depths, featurizer.whole_at
        self.view, self.takes_mask = featurizer.view, featurizer.crops_lesions
        self.learnt = model.network.learnt.nonzero()[:, 0]
        self.metadata["classes"] = model.classes
        if len(featurizer.variants) > 1 and augmentation not in (Augmentation(), Augmentation(flip=1)):
            raise InputError(
                "This model averages randomly changed copies of an image, which an exported file cannot draw. "
                f"Train it with --set {model.settings.region}.copies=0."
            )
        self.flips = [False, *[bool(augmentation.flip)] * (len(featurizer.variants) - 1)]
        #: The least risk that each of the guideline's clauses allows, and the statuses under which it holds.
        self.floors = [
            (
                min(model.guideline.lowest_risk(clause.when), HIGHEST_RISK),
                {
                    1 + model.concepts.index(name): STATUSES.index(status)
                    for name, status in clause.when.items()
                },
            )
            for clause in model.guideline.clauses
            if model.follows_guideline and model.card.rules and len(model.classes) == 2
            if clause.at_least and clause.when.keys() <= set(model.concepts)
        ]

    def forward(self, pixels: Tensor, mask: Tensor | None = None) -> dict[str, Tensor]:
        features = self.features(as_shown(pixels), None if mask is None else Outline(mask))
        return self.if_familiar(self._read(features), features[0])

    def _read(self, features: Tensor) -> dict[str, Tensor]:
        concepts, terms = self.network(features)
        classes = (terms.baseline + terms.contributions[0].sum(dim=0) + terms.residual[0]).softmax(dim=0)
        is_binary = len(classes) == 2
        diagnosis = classes[1] if is_binary else classes.max()
        probabilities = self.shifted(torch.cat([diagnosis[None], concepts[0].index_select(0, self.learnt)]))
        statuses, lowest = self.statuses(probabilities), torch.zeros(1)
        for risk, wanted in self.floors:
            holds = torch.stack([statuses[index] == status for index, status in wanted.items()]).float().min()
            lowest = lowest.maximum(holds * risk)
        probabilities = torch.cat([probabilities[:1].maximum(lowest), probabilities[1:]])
        statuses = self.statuses(probabilities)
        return {
            "probabilities": probabilities,
            "statuses": torch.cat([statuses[:1] + ((statuses[:1] == 0) & (lowest > 0)).long(), statuses[1:]]),
            "class_probabilities": torch.stack([1 - probabilities[0], probabilities[0]])
            if is_binary
            else classes,
        }

    def features(self, image: Tensor, outline: Outline | None) -> Tensor:
        """As `Featurizer.compute` and `focused`: (1, width)."""
        view, size, grid = self.view, self.encoder.settings.size, self.encoder.grid
        crops = [outline.crop(scale) if outline else _centre(image, scale) for scale in view.scales]
        squares = torch.stack([letterboxed(image, rows, columns, size) for rows, columns in crops])
        zones = [outline.zones(scale, ZONE_SIZE) if outline and grid else None for scale in view.scales]
        weights = [
            pool_weights(view.pooling, grid, one.flip(-1) if flip and one is not None else one)
            for flip in self.flips
            for one in zones
        ]
        inputs = torch.cat([squares.flip(-1) if flip else squares for flip in self.flips])
        count = len(inputs)
        if self.network.focus and self.whole_at == count:
            whole = letterboxed(image, Extent.whole(image, 0), Extent.whole(image, 1), size)
            inputs = torch.cat([inputs, whole[None]])
        tokens = self.encoder(inputs)
        pooled = pool(
            self.encoder.at_depths(tokens[:count], view.depths),
            torch.stack(weights).unflatten(0, (len(self.flips), -1)),
            view.spread,
        )
        measured = [measure(image, outline)] if outline and view.measurements else []
        if self.network.focus:
            patches = self.encoder.at_depths(tokens[self.whole_at, 1:], self.focus_depths)
            measured.append(self.network.focus(patches[None])[0])
        return torch.cat([pooled.mean(dim=0), *measured])[None]


def _centre(image: Tensor, scale: float) -> list[Extent]:
    """As `lesions.centre`."""
    height, width = (Extent.whole(image, axis).length for axis in (0, 1))
    side = (torch.tensor(scale, dtype=torch.float64) * height.maximum(width)).round().clamp(min=1)
    margins = [((length - side) / 2).floor().clamp(min=0) for length in (height, width)]
    return [
        Extent(margin, length - 2 * margin) for margin, length in zip(margins, (height, width), strict=True)
    ]
