"""`conceptkit predict`, and opening a trained model."""

from pathlib import Path
from typing import Unpack

from conceptkit.core.archive.listing import TABLE_SUFFIXES, Images, gather_images
from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike, digest
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.runs.run import Run
from conceptkit.study.job import LLM_OPTIONS, Job, Options, describe, refuse_unused, resolve, take_ranks
from conceptkit.study.model import ImageModel
from conceptkit.workflows.methods import image_method


def load(run: PathLike, **options: Unpack[Options]) -> ImageModel:
    """Open a trained model.

    Args:
        run: The folder of a training run, or its `model/`.
        options: `llm=` for explanations, and `settings=` such as `device` or `image_encoder`.

    Returns:
        The model, whose `predict(images)` returns the rows of `predictions.csv`.

    Example::

        conceptkit.load("runs/mine").predict(["a.dcm", "b.dcm"])
    """
    folder = ModelFolder.open(run)
    job, _ = resolve(options)
    if job.columns != Job().columns:
        raise InputError("`load` reads no table. Name columns where you pass one.")
    return image_method(folder.method).load(folder, job, job.towers())


def predict(run: PathLike, images: Images, out: PathLike, **options: Unpack[Options]) -> None:
    """Write a model's answers for new images, with maps and pages.

    Args:
        run: The folder of a training run, or its `model/`.
        images: Image files, folders of them, or a table.
        out: The folder to write into. To get a table instead, use `load(run).predict(images)`.
        options: The command's options, such as `settings={"explain": True}`.

    Example::

        conceptkit.predict("runs/mine", "new_images/", "runs/new")
    """
    ranks = take_ranks(options)
    folder = ModelFolder.open(run)
    method = image_method(folder.method)
    job, changes = resolve(options, method.predictor.settings_type)
    settings = method.predictor.settings_type().updated(changes)
    if not settings.asks_llm:
        refuse_unused(options, LLM_OPTIONS, "nothing here asks a language model. Add --explain")
    listed = gather_images(images, job.columns)
    record = {"model": str(run), "images": describe(images), **job.model_dump(), **settings.model_dump()}
    if record.get("correct"):
        record["correct"] = digest(record["correct"])  # It may name a patient's examination and finding.
    if isinstance(images, list | tuple) and len(images) == 1:
        record["images"] = describe(images[0])
    if Path(record["images"]).suffix.lower() in TABLE_SUFFIXES:
        record["table"] = record["images"]
    with Run("predict", out, record, overwrite=options.get("overwrite", False), ranks=ranks) as results:
        results.note_input("model", folder.path / "weights.safetensors")
        for reason, names in listed.skipped.items():
            results.skip(names, reason)
        model = method.load(folder, job, job.towers(ranks=ranks))
        method.predictor(results, job, model, listed.images, settings).write()
