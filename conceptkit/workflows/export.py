"""`conceptkit export`: a trained model as one ONNX file."""

import json
from importlib.util import find_spec
from pathlib import Path
from typing import Unpack

import numpy as np
import torch

from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike, atomic_write
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.towers import Towers
from conceptkit.core.training.devices import Hardware
from conceptkit.evaluation.decisions import OperatingPoint
from conceptkit.study.export import UNCHECKED, Exportable
from conceptkit.study.job import Options, resolve
from conceptkit.workflows.methods import image_method

#: Of the inputs, outputs and metadata.
FORMAT_VERSION = 1
#: Old enough for runtimes from 2024 on.
_OPSET = 20
_TOLERANCE = 5e-3


def export(run: PathLike, out: PathLike = "model.onnx", **options: Unpack[Options]) -> Path:
    """Write a trained model, with its encoder and preprocessing, as one ONNX file that needs no conceptkit.

    Args:
        run: The folder of a training run, or its `model/`.
        out: The file to write.
        options: `overwrite=`, and `settings=` such as `sensitivity`, `prevalence` or `image_encoder`.

    Returns:
        The path of the file.

    Example::

        conceptkit.export("runs/mine", "chest.onnx")
    """
    path, folder = Path(out), ModelFolder.open(run)
    if not find_spec("onnxruntime"):
        raise InputError("Exporting needs ONNX Runtime, and so Python 3.14.")
    if path.is_dir() or (path.exists() and not options.get("overwrite")):
        fix = "Name a file" if path.is_dir() else "Name another file, or pass --overwrite"
        raise InputError(f"{path}: is there already. {fix}.")
    job, changes = resolve(options, OperatingPoint)
    model = image_method(folder.method).load(folder, job, Towers(Hardware("cpu", "fp32", "torch")))
    module = model.at(OperatingPoint().updated(changes)).exportable()
    module.metadata |= {
        "format_version": FORMAT_VERSION,
        "method": folder.method,
        "synthetic": model.synthetic,
    }
    try:
        content = _convert(module)
    except Exception as error:  # The exporter's and the runtime's errors share no base class.
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise InputError(
            f"{run}: this model cannot be exported ({cause}). Use `conceptkit predict`."
        ) from error
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path) as file:
        file.write(content)
    return path


def _convert(module: Exportable) -> bytes:
    """The file's content, once it has given the module's answers for an image of another size."""
    import onnxruntime

    from conceptkit.core.encoders.conversion import serialise, texture, to_onnx

    def example(height: int, width: int) -> dict[str, torch.Tensor]:
        pixels = torch.from_numpy(texture(9, 400))[0, :, :height, :width].permute(1, 2, 0).contiguous()
        rows, columns = torch.linspace(-2, 2, height)[:, None], torch.linspace(-2.5, 3, width)
        return {"pixels": pixels} | (
            {"mask": (rows**2 + columns**2 < 1).float()} if module.takes_mask else {}
        )

    traced, other = example(301, 353), example(397, 211)
    with torch.no_grad():
        expected = module.eval()(**other)
    sides = {0: "height", 1: "width"}
    graph = to_onnx(
        module,
        list(traced.values()),
        _OPSET,
        input_names=list(traced),
        output_names=list(expected),
        dynamic_shapes=[sides] * len(traced),
    )
    graph.metadata_props.update({key: json.dumps(value) for key, value in module.metadata.items()})
    content, quiet = serialise(graph), onnxruntime.SessionOptions()
    quiet.log_severity_level = 4
    session = onnxruntime.InferenceSession(content, quiet, providers=["CPUExecutionProvider"])
    compared = (
        UNCHECKED if UNCHECKED in expected else "probabilities"
    )  # The test image is unlike any real one.
    [found] = session.run([compared], {name: value.numpy() for name, value in other.items()})
    if not np.allclose(found, expected[compared], atol=_TOLERANCE):
        raise ArithmeticError("the graph gives other probabilities")
    return content
