"""Training from a cold cache, against the same training with the encoder run again on every pass."""

import tempfile
from pathlib import Path
from typing import Any

import conceptkit as ck
from benchmarks._shared import chest_table, seconds
from conceptkit.core.archive import read_archive
from conceptkit.core.cache import Cache
from conceptkit.core.reports import Columns
from conceptkit.core.splits import SplitSettings, make_splits
from conceptkit.core.tables import read_table
from conceptkit.core.towers import Towers
from conceptkit.radprism.fitting import Corpus, fit_model
from conceptkit.radprism.settings import RadPRISMSettings

IMAGES = 72
SCHEDULES: dict[str, dict[str, Any]] = {
    "default_6_epochs": {},
    "paper_15_and_14_probe_epochs": {
        "epochs": 15,
        "probe.schedule": {"epochs": 14, "batch_size": 64, "learning_rate": 5e-4},
    },
}


class _FullDisk(Cache):
    """A cache with no room for image tokens, so that every use of an image encodes it."""

    def arrays(self, kind: str, recipe: Any) -> Any:
        store = super().arrays(kind, recipe)
        if kind == "image":
            store.has_room = lambda size: False  # type: ignore[method-assign]
        return store


def run(data: Path | None) -> dict[str, Any]:
    table = chest_table(data, IMAGES)
    corpus = Corpus(ck.Schema.load("chest_xray"), ck.structure(table, "chest_xray"))
    [split] = make_splits(read_archive(read_table(table), Columns()), SplitSettings(test=0), seed=0)

    def timed(cache: type[Cache], settings: RadPRISMSettings) -> float:
        with tempfile.TemporaryDirectory() as folder:
            towers = Towers(cache=cache(Path(folder)))
            # Loading the models is left out of both sides; on this few images it would swamp the rest.
            towers.image(settings.image)
            towers.text(settings.text, "en").embed(["warm-up"])
            return seconds(lambda: fit_model(corpus, split, settings, towers))

    results: dict[str, Any] = {"images": IMAGES}
    for name, changes in SCHEDULES.items():
        settings = RadPRISMSettings().updated({"min_steps": 0} | changes)
        again, cached = timed(_FullDisk, settings), timed(Cache, settings)
        results[name] = {"seconds": cached, "re_encoding_seconds": again, "ratio": again / cached}
    return results
