"""New images through the encoder, decoded once and past the cache."""

from collections.abc import Callable, Iterator
from itertools import batched
from typing import Any

import pandas as pd
import torch
from PIL.Image import Image
from torch import Tensor

from conceptkit.core.archive.facts import Facts
from conceptkit.core.encoders.tokens import ImageTokens
from conceptkit.core.errors import Failure
from conceptkit.core.images.decoding import ImageError, read_image

#: What a method takes from a decoded image: further columns for its row, and the encoder's inputs.
type Prepared = tuple[dict[str, Any], list[Tensor]]


def encode_listed(
    source: ImageTokens,
    listed: pd.DataFrame,
    prepare: Callable[[Any, Image, Facts], Prepared],
    failures: list[Failure],
) -> Iterator[tuple[pd.DataFrame, Tensor]]:
    """The usable rows of `listed` with their `Facts`, a few at a time, and the tokens of their inputs in order.

    `prepare` runs in threads, for each row. An image that cannot be read, is blank, or that it refuses with
    an `ImageError`, is appended to `failures`.
    """

    def load(row: Any) -> Prepared | Failure:
        try:
            image = read_image(row.path)
            if image.getbbox() is None:
                raise ImageError("the image is blank")
            columns, pixels = prepare(row, image, facts := Facts.of(image))
        except ImageError as error:
            return Failure(row.id, row.image, str(error) if row.path else "the image cell is empty")
        return row._asdict() | facts._asdict() | columns, pixels

    def usable() -> Iterator[Prepared]:
        for outcome in source.ahead(load, listed.itertuples()):
            if isinstance(outcome, Failure):
                failures.append(outcome)
            else:
                yield outcome

    for batch in batched(usable(), source.batch_size):
        rows = pd.DataFrame([row for row, _ in batch]).set_index("Index").rename_axis(None)
        inputs = batched((one for _, pixels in batch for one in pixels), source.batch_size)
        yield rows, torch.cat(list(map(source.encode, inputs)))
