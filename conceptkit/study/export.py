"""What the exported graphs of all methods share: their input, and how probabilities become statuses."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from conceptkit.evaluation.decisions import DecisionRule

#: The numbers in the output `statuses`. A concept that gets no call has -1.
STATUSES = ("absent", "uncertain", "present")


class Exportable(nn.Module):
    """A whole model in torch operations that ONNX has, from one image of any size to named outputs.

    `forward` takes `pixels` (height, width, 3) and returns `probabilities` and `statuses`, one for each key of
    `rules`, and outputs of its own.
    """

    #: Whether `forward` also takes a `mask` (height, width).
    takes_mask = False

    def __init__(self, rules: Mapping[str, DecisionRule]) -> None:
        super().__init__()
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


def as_shown(pixels: Tensor) -> Tensor:
    """As `read_image`, in [0, 1]: grey is stretched to its own range, and colour is taken for 8 bits."""
    is_grey = (pixels - pixels[..., :1]).abs().max() == 0
    low, high = torch.where(is_grey, pixels.min(), 0), torch.where(is_grey, pixels.max(), 255)
    return (pixels - low) / (high - low).clamp(min=1e-30)
