"""Random changes to a training image, repeatable from a seed."""

import numpy as np
import torch
from pydantic import Field

from conceptkit.core.settings import Settings


class Augmentation(Settings):
    """The largest changes that are made to an image. By default there are none."""

    degrees: float = Field(default=0, ge=0)
    #: The largest translation and change of scale, as fractions of the image.
    shift: float = Field(default=0, ge=0, lt=1)
    zoom: float = Field(default=0, ge=0, lt=1)
    #: The chance of a left-right flip.
    flip: float = Field(default=0, ge=0, le=1)
    #: The chances of blanking the upper left and upper right corner, where markers give shortcuts away.
    corners: tuple[float, float] = (0, 0)
    #: A blanked corner's share of the height and width.
    corner_size: tuple[float, float] = (0.2, 0.25)

    def apply(self, pixels: torch.Tensor, random: np.random.Generator) -> torch.Tensor:
        """A changed copy of `pixels` (3, size, size)."""
        from torchvision.transforms.v2 import InterpolationMode  # It takes over a second to import.
        from torchvision.transforms.v2 import functional as transforms

        size = pixels.shape[-1]
        pixels = transforms.affine(
            pixels.flip(-1) if random.random() < self.flip else pixels,
            angle=random.uniform(-self.degrees, self.degrees),
            translate=(random.uniform(-self.shift, self.shift, 2) * size).tolist(),
            scale=1 + random.uniform(-self.zoom, self.zoom),
            shear=[0.0],
            interpolation=InterpolationMode.BILINEAR,
        )
        height, width = (round(share * size) for share in self.corner_size)
        for chance, columns in zip(self.corners, (slice(width), slice(size - width, size)), strict=True):
            if random.random() < chance:
                pixels[:, :height, columns] = 0
        return pixels
