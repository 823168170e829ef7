"""New images through the encoder, decoded once and a few at a time, so that memory stays flat."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from typing import Any

import pandas as pd
import torch
from torch import Tensor

from conceptkit.core.archive import canonical_view
from conceptkit.core.encoders.tokens import ImageTokens
from conceptkit.core.errors import Failure, InputError
from conceptkit.core.images.decoding import ImageError, preview, read_image, stated_view
from conceptkit.core.progress import log, track


def stream_tokens(
    source: ImageTokens,
    listed: pd.DataFrame,
    views: Sequence[str],
    failures: list[Failure],
    chunk_size: int,
    preview_side: int | None = None,
) -> Iterator[tuple[pd.DataFrame, Tensor]]:
    """Chunks of `listed` with `width`, `height` and optionally a `preview` added, and their tokens.

    An image that cannot be read, is blank, or whose view is not among `views`, is appended to `failures`.
    """

    def load(row: Any) -> tuple[dict[str, Any], Tensor] | Failure:
        try:
            image = read_image(row.path)
        except ImageError as error:
            return Failure(row.id, row.image, str(error) if row.path else "the image cell is empty")
        view = row.view or canonical_view(stated_view(row.path))
        if views and view and view not in views:
            return Failure(row.id, row.image, f"a {view} view, but the model knows only {', '.join(views)}")
        if image.getbbox() is None:
            return Failure(row.id, row.image, "the image is blank")
        shown = {"preview": preview(image, preview_side)} if preview_side else {}
        return row._asdict() | {"width": image.width, "height": image.height} | shown, source.fit(image)

    def usable() -> Iterator[tuple[dict[str, Any], Tensor]]:
        loaded = source.ahead(load, listed.itertuples(index=False))
        for outcome in track(loaded, "Predicting", len(listed)):
            if isinstance(outcome, Failure):
                failures.append(outcome)
            else:
                yield outcome

    for chunk in batched(usable(), max(chunk_size, source.batch_size)):
        rows, pixels = zip(*chunk, strict=True)
        yield (
            pd.DataFrame(rows),
            torch.cat([source.encode(batch) for batch in batched(pixels, source.batch_size)]),
        )


def all_predictions(chunks: Iterable[pd.DataFrame], failures: list[Failure]) -> pd.DataFrame:
    """One table, whose `attrs["failures"]` are those that making the `chunks` appends to `failures`."""
    if not (parts := list(chunks)):
        raise no_usable_image(failures)
    if failures:
        log.warning("%d images are left out; the first: %s", len(failures), failures[0].reason)
    predictions = pd.concat(parts, ignore_index=True)
    predictions.attrs["failures"] = tuple(failures)
    return predictions


def no_usable_image(failures: Sequence[Failure]) -> InputError:
    return InputError(f"No usable image. The first, {failures[0].image}: {failures[0].reason}.")
