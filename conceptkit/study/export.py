"""What the exported graphs of all methods share: their input, and how probabilities become statuses."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from conceptkit.evaluation.decisions import DecisionRule
from conceptkit.study.familiarity import Familiarity

#: The numbers in the output `statuses`. A concept that gets no call has -1.
STATUSES = ("absent", "uncertain", "present")
#: The output that holds the probabilities even for an unfamiliar image.
UNCHECKED = "unchecked_probabilities"


class Exportable(nn.Module):
    """A whole model in torch operations that ONNX has, from one image of any size to named outputs.

    `forward` takes `pixels` (height, width, 3) and returns `probabilities` and `statuses`, one for each key of
    `rules`, and outputs of its own.
    """

    #: Whether `forward` also takes a `mask` (height, width).
    takes_mask = False

    def __init__(self, rules: Mapping[str, DecisionRule], familiarity: Familiarity | None) -> None:
        super().__init__()
        self._familiarity = familiarity
        #: Stored in the file, as JSON.
        self.metadata: dict[str, Any] = {"concepts": list(rules), "statuses": STATUSES}
        self.shift, self._screening, self._present, self._is_called = (
            torch.tensor(column, dtype=torch.float32)
            for column in zip(
                *((rule.shift, rule.screening, rule.present, not rule.note) for rule in rules.values()),
                strict=True,
            )
        )

    def shifted(self, probabilities: Tensor) -> Tensor:
        """At the rules' prevalence."""
        odds = probabilities * self.shift.exp()
        return odds / (odds + 1 - probabilities)

    def statuses(self, probabilities: Tensor) -> Tensor:
        """As `decide` gives them, numbered by `STATUSES`."""
        called = torch.where(probabilities >= self._present, 2, (probabilities >= self._screening).long())
        return torch.where(self._is_called > 0, called, -1)

    def if_familiar(self, answers: dict[str, Tensor], features: Tensor) -> dict[str, Tensor]:
        """`answers`, withheld if the image's `features` are unlike the training images', as `predict` does."""
        if (known := self._familiarity) is None:
            return answers
        mean, scale, components = map(torch.tensor, (known.mean, known.scale, known.components))
        standard = (features[: len(mean)] - mean) / scale
        unexplained = standard - standard @ components @ components.T
        distance = (unexplained.square().sum().sqrt() - known.median) / known.deviation
        is_familiar, blanks = distance < known.limit, {"statuses": -1, "sides": 0}
        return {
            name: torch.where(is_familiar, value, blanks.get(name, torch.nan))
            for name, value in answers.items()
        } | {"familiar": is_familiar, "distance": distance, UNCHECKED: answers["probabilities"]}


def as_shown(pixels: Tensor) -> Tensor:
    """As `read_image`, in [0, 1]: grey is stretched to its own range, and colour is taken for 8 bits."""
    is_grey = (pixels - pixels[..., :1]).abs().max() == 0
    low, high = torch.where(is_grey, pixels.min(), 0), torch.where(is_grey, pixels.max(), 255)
    return (pixels - low) / (high - low).clamp(min=1e-30)
