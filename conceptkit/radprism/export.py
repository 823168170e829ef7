"""RadPRISM from pixels to calibrated probabilities and maps, as `conceptkit export` writes it."""

from typing import TYPE_CHECKING

import torch
from torch import Tensor

from conceptkit.core.images.resampling import Extent, letterboxed, unboxed
from conceptkit.radprism.nn.pooling import layout
from conceptkit.study.export import Exportable, as_shown

if TYPE_CHECKING:
    from conceptkit.radprism.model import RadPRISMModel


class ExportableRadPRISM(Exportable):
    """Unless it is a probe alone, it also gives `sides` (1 left, -1 right, else 0) and `maps`.

    The maps (concepts, size, size) cover the image from edge to edge, whatever its proportions.
    """

    def __init__(self, model: RadPRISMModel) -> None:
        super().__init__({name: model.rules[name] for name in model.concepts}, model.familiarity)
        self.encoder, self.network = model.source.encoder, model.network
        self.slope, self.intercept, self.ceiling = map(torch.tensor, model.calibration.model_dump().values())
        self.side_cuts = torch.tensor(
            [(model.card.sides or {}).get(name, torch.inf) for name in model.concepts]
        )
        self.metadata["views"] = model.card.views

    def forward(self, pixels: Tensor) -> dict[str, Tensor]:
        size, whole = self.encoder.settings.size, (Extent.whole(pixels, 0), Extent.whole(pixels, 1))
        tokens = self.encoder(letterboxed(as_shown(pixels), *whole, size)[None])
        return self.if_familiar(self._read(tokens, *whole), layout(tokens)[0])

    def _read(self, tokens: Tensor, rows: Extent, columns: Extent) -> dict[str, Tensor]:
        if (alignment := self.network.alignment) is None:
            assert self.network.probe
            return self._answers(self.network.probe(tokens[:, :1])[0])
        embeddings, _, sides = alignment(tokens)
        answers = self._answers(alignment.zero_shot(embeddings)[0])
        has_side = (answers["statuses"] > 0) & (sides[0].abs() >= self.side_cuts)
        return answers | {
            "sides": (sides[0].sign() * has_side).long(),
            "maps": unboxed(alignment.maps(tokens)[0], rows, columns, self.encoder.settings.size),
        }

    def _answers(self, scores: Tensor) -> dict[str, Tensor]:
        probabilities = self.shifted(self.ceiling * (scores * self.slope + self.intercept).sigmoid())
        return {"probabilities": probabilities, "statuses": self.statuses(probabilities)}
