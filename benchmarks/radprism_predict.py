"""`predict` from start to finish, against the bare torch encoder at its best precision on tensors in memory."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

import conceptkit as ck
from benchmarks._command import measure_command
from benchmarks._shared import bare_encoder, chest_table
from benchmarks._size import Size
from conceptkit.radprism.model import RadPRISMModel


def run(data: Path | None, size: Size) -> dict[str, Any]:
    training, many = size.pick((40, 2), (200, 128), (400, 600))
    table = chest_table(data, size, training + many)
    paths = [Path(table["image"].iloc[-1 - number % len(table)]) for number in range(many)]
    settings = {"replicates": 0} | size.pick({"image.size": 112, "min_steps": 0}, {}, {})
    with tempfile.TemporaryDirectory() as scratch:
        stored = Path(scratch, "run")
        model = ck.train(
            "radprism", table.head(training), "chest_xray", stored, baselines=[], settings=settings
        )
        assert isinstance(model, RadPRISMModel)
        (images := Path(scratch, "images")).mkdir()
        for number, path in enumerate(paths):
            shutil.copyfile(path, images / f"{number}{path.suffix}")
        one, every = (
            measure_command(size, "predict", stored, source, "--out", Path(scratch, name))
            for name, source in (("one", paths[0]), ("every", images))
        )
        overlays = len(list(Path(scratch, "every").rglob("*.png")))
    bare = bare_encoder(model.card.settings.image, paths[:128])
    return {
        "images": many,
        "overlays": overlays,
        "one_image": one,
        "all_images": every,
        "bare_torch_per_image": bare,
        "times_as_fast": {clock: many * taken / every[clock] for clock, taken in bare.items()},
    }
