"""What decoding an image file tells, remembered so that each file is decoded once."""

import time
from collections.abc import Container, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
import xxhash
from PIL.Image import Image

from conceptkit.core.cache import ArrayStore, Cache
from conceptkit.core.files import digest
from conceptkit.core.images.decoding import DECODING_VERSION, ImageError, read_image, split_frame
from conceptkit.core.parallel import prefetch
from conceptkit.core.progress import track
from conceptkit.core.training.ranks import ALONE, Ranks

if TYPE_CHECKING:
    from conceptkit.core.encoders.tokens import ImageTokens, Intake

_RECORD = np.dtype([("digest", "U32"), ("width", "i4"), ("height", "i4")])
_RECORDS_PER_SHARD = 4096
_ROWS_AT_ONCE = 64
#: A file written this recently could change again within the same tick of a coarse clock.
_SETTLED_AFTER_SECONDS = 2


class Facts(NamedTuple):
    """What identifies a decoded image, and its size."""

    #: Of the pixels.
    digest: str
    width: int
    height: int

    @classmethod
    def of(cls, image: Image) -> Self:
        # In strips: two fresh copies of a radiograph would cost more than hashing it.
        hasher, (width, height) = xxhash.xxh3_128(), image.size
        for top in range(0, height, _ROWS_AT_ONCE):
            hasher.update(image.crop((0, top, width, min(height, top + _ROWS_AT_ONCE))).tobytes())
        return cls(digest([hasher.hexdigest(), image.size]), width, height)


def inspect_images(
    paths: Sequence[str],
    cache: Cache,
    sources: Sequence[ImageTokens] = (),
    wanted: Container[str] = (),
    ranks: Ranks = ALONE,
) -> list[Facts | str]:
    """Each image's facts, or why it cannot be used. `sources` encode the `wanted` ones that had to be decoded."""
    store = cache.arrays("image-facts", {"version": DECODING_VERSION})
    known: dict[str, Facts | str] = ranks.on_first(lambda: dict(_recall(store, paths)))
    if new := [path for path in dict.fromkeys(paths) if path not in known]:
        count = sum(path in wanted for path in new)
        intakes = [intake for source in sources if (intake := source.intake(count, ranks))]
        known |= zip(new, ranks.spread(lambda some: _decode(store, some, intakes, wanted), new), strict=True)
    return [known[path] for path in paths]


def _stamp(reference: str) -> str | None:
    """Changes whenever the file does, and costs no reading: an archive holds terabytes."""
    path, frame = split_frame(reference)
    try:
        status = path.stat()
    except OSError, ValueError:
        return None
    if time.time() - status.st_ctime < _SETTLED_AFTER_SECONDS:
        return None
    return digest([str(path.absolute()), frame, status.st_size, status.st_mtime_ns, status.st_ctime_ns])


def _recall(store: ArrayStore, paths: Sequence[str]) -> Iterator[tuple[str, Facts]]:
    stamps = {path: stamp for path in paths if (stamp := _stamp(path)) and stamp in store}
    records = store.read(list(stamps.values())).tolist() if stamps else []
    return zip(stamps, map(Facts._make, records), strict=True)


def _decode(
    store: ArrayStore, paths: Sequence[str], intakes: Sequence[Intake], wanted: Container[str]
) -> Iterator[Facts | str]:
    def inspect(path: str) -> tuple[str | None, Facts | str, list[Any]]:
        stamp = _stamp(path)
        try:
            image = read_image(path)
        except ImageError as error:
            return None, str(error), []
        fitted = [(intake, intake.source.fit(image)) for intake in intakes if path in wanted]
        return stamp, Facts.of(image), fitted

    learnt: dict[str, Facts] = {}
    description = "Encoding images" if intakes else "Checking images"
    inspected = (intakes[0].source.ahead if intakes else prefetch)(inspect, paths)
    for done, (stamp, outcome, fitted) in enumerate(track(inspected, description, len(paths)), 1):
        if isinstance(outcome, Facts):
            for intake, pixels in fitted:
                intake.add(outcome.digest, pixels)
            if stamp:
                learnt[stamp] = outcome
        if learnt and (len(learnt) == _RECORDS_PER_SHARD or done == len(paths)):
            if store.has_room(len(learnt) * _RECORD.itemsize):
                store.add(list(learnt), np.array(list(learnt.values()), _RECORD))
            learnt = {}
        yield outcome
    for intake in intakes:
        intake.finish()
