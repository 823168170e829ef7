"""New images through the encoder, decoded once and past the cache."""

from collections.abc import Iterator, Sequence
from itertools import batched
from typing import Any

import pandas as pd
import torch
from torch import Tensor

from conceptkit.core.archive import canonical_view
from conceptkit.core.archive.facts import Facts
from conceptkit.core.encoders.tokens import ImageTokens
from conceptkit.core.errors import Failure
from conceptkit.core.images.decoding import ImageError, preview, read_image, stated_view


def encode_listed(
    source: ImageTokens,
    listed: pd.DataFrame,
    views: Sequence[str],
    failures: list[Failure],
    preview_side: int | None = None,
) -> tuple[pd.DataFrame, Tensor] | None:
    """The usable rows of `listed` with their `Facts` and optionally a `preview`, and their tokens.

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
        return row._asdict() | Facts.of(image)._asdict() | shown, source.fit(image)

    def usable() -> Iterator[tuple[dict[str, Any], Tensor]]:
        for outcome in source.ahead(load, listed.itertuples(index=False)):
            if isinstance(outcome, Failure):
                failures.append(outcome)
            else:
                yield outcome

    rows: list[dict[str, Any]] = []
    tokens = []
    for batch in batched(usable(), source.batch_size):
        rows += [row for row, _ in batch]
        tokens.append(source.encode([pixels for _, pixels in batch]))
    return (pd.DataFrame(rows), torch.cat(tokens)) if rows else None
