"""`conceptkit predict`, and opening a trained model."""

from pathlib import Path
from typing import Any, Unpack

from conceptkit.core.archive.listing import TABLE_SUFFIXES, Images, gather_images
from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike, digest
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.runs.run import Run
from conceptkit.study.job import Job, Options, describe, resolve
from conceptkit.study.launch import on_ranks
from conceptkit.workflows.methods import image_method


def load(run: PathLike, **options: Unpack[Options]) -> Any:
    """The model of a training run, or in a `model/` folder. Its `predict(images)` returns a DataFrame."""
    folder = ModelFolder.open(run)
    job, _ = resolve(options)
    if job.columns != Job().columns:
        raise InputError("`load` reads no table. Name columns where you pass one.")
    return image_method(folder.method).load(folder, job)


@on_ranks
def predict(run: PathLike, images: Images, out: PathLike, **options: Unpack[Options]) -> None:
    """Write predictions, maps and pages for image files, folders of them, or a table."""
    folder = ModelFolder.open(run)
    module = image_method(folder.method)
    job, changes = resolve(options, module.PREDICT_SETTINGS)
    settings = module.PREDICT_SETTINGS().updated(changes)
    listed = gather_images(images, job.columns)
    record = {"model": str(run), "images": describe(images), **job.model_dump(), **settings.model_dump()}
    if record.get("correct"):
        record["correct"] = digest(record["correct"])  # It may name a patient's examination and finding.
    if isinstance(images, list | tuple) and len(images) == 1:
        record["images"] = describe(images[0])
    if Path(record["images"]).suffix.lower() in TABLE_SUFFIXES:
        record["table"] = record["images"]
    with Run("predict", out, record, overwrite=options.get("overwrite", False)) as results:
        results.note_input("model", folder.path / "weights.safetensors")
        for reason, count in listed.attrs["skipped"].items():
            results.skip(count, reason)
        module.predict(results, job, module.load(folder, job), listed, settings)
