"""Torch modules to ONNX, and their linear layers to 8-bit integers."""

import json
import logging
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import onnx_ir as ir
import torch
from numpy.typing import NDArray
from onnx_ir.passes.common import ClearMetadataAndDocStringPass, NameFixPass, RemoveUnusedNodesPass
from onnxscript.optimizer import optimize
from torch import Tensor, nn

from conceptkit.core.encoders.runtime import Graph

#: The first with an operator for attention.
OPSET = 23
#: The mean cosine between a graph's tokens and torch's, below which the graph is not used.
_AGREEMENT = {"fp32": 0.9999, "int8": 0.99}
#: How much of an input channel's range moves into the weights (SmoothQuant, Xiao et al. 2023).
_SMOOTHING = 0.6
#: Two products of a byte and such a weight fit in 16 bits, where processors without VNNI add them up.
_LARGEST_WEIGHT = 64
#: The first transformer block has this many inputs to linear layers, and stays in fp32. The patches of a black
#: background are still alike there, so their rounding errors add up instead of cancelling.
_EXACT_INPUTS = 4
#: A layer stays in fp32 too if rounding moves a typical token's output by this share. Most move by 0.02, but
#: those that write a large model's few huge tokens move by a half.
_LARGEST_ERROR = 0.1
_TOKENS_SAMPLED = 32
_FOLDED_VALUES = 10**7


def to_onnx(module: nn.Module, example: Sequence[Tensor], opset: int = OPSET, **options: Any) -> ir.Model:
    """`module` as a graph without the exporter's notes, which quote paths. `options` go to `torch.onnx.export`."""
    with _quiet():
        program = torch.onnx.export(
            module.eval(), tuple(example), opset_version=opset, verbose=False, **options
        )
        assert program
        # Works out once what depends on no input, such as resized position embeddings.
        optimize(program.model, input_size_limit=_FOLDED_VALUES, output_size_limit=_FOLDED_VALUES)
    graph = ClearMetadataAndDocStringPass()(program.model).model.graph
    for value in [*graph.inputs, *graph.outputs, *graph.initializers.values()]:
        value.metadata_props.clear()
    graph.metadata_props.clear()
    return program.model


def serialise(model: ir.Model, facts: Mapping[str, Any] | None = None) -> bytes:
    """The bytes of an ONNX file. `Graph.facts` gives `facts` back."""
    if facts:
        model.metadata_props["facts"] = json.dumps(facts)
    return ir.to_proto(NameFixPass()(model).model).SerializeToString()


def convert_image_encoder(encoder: nn.Module, size: int, facts: Mapping[str, Any], int8: bool) -> bytes:
    """A graph of one image at a time: in int8 if that is asked for and keeps the tokens, else in fp32."""
    *calibration, probe = (texture(cells, size) for cells in (3, 8, 24, 100, 12))
    probe[..., : size // 2] = 0  # As in a mammogram.
    with torch.no_grad():
        expected = encoder(torch.from_numpy(probe)).numpy()
    model = to_onnx(encoder, [torch.from_numpy(probe)])
    for node in model.graph:
        # transformers gives attention a mask even where it hides nothing.
        mask = _constant(node.inputs[3]) if node.op_type == "Attention" and len(node.inputs) > 3 else None
        if mask is not None and (mask.all() if mask.dtype == bool else not mask.any()):
            node.replace_input_with(3, None)
    candidates = {"fp32": serialise(model, {**facts, "precision": "fp32"})}
    if int8 and _quantise(model, calibration):
        candidates = {"int8": serialise(model, {**facts, "precision": "int8"})} | candidates
    for precision, graph in candidates.items():
        if agrees(Graph(graph).run(probe)[0], expected, precision):
            return graph
    raise ArithmeticError("The graph gives other tokens than torch.")


def agrees(found: NDArray[Any], expected: NDArray[Any], precision: str = "fp32") -> bool:
    """Whether two sets of vectors, along their last axis, point the same way."""
    cosines = torch.cosine_similarity(torch.from_numpy(found), torch.from_numpy(expected), dim=-1)
    return bool(cosines.mean() > _AGREEMENT[precision])


def _quantise(model: ir.Model, calibration: Sequence[NDArray[Any]]) -> bool:
    """Make the linear layers after the first block compute in int8, and say whether there was one.

    A layer's input is rounded on a scale of its own for each image. A transformer has a few channels that
    are far larger than the rest on any image, and would set that scale. So they are divided down first, and
    their weights multiplied up.
    """
    graph = model.graph
    layers: dict[ir.Value, dict[ir.Node, NDArray[Any]]] = {}
    for node in graph:
        weights = _constant(node.inputs[1]) if node.op_type == "MatMul" else None
        if weights is not None and weights.ndim == 2 and node.inputs[0]:
            layers.setdefault(node.inputs[0], {})[node] = weights
    layers = dict(list(layers.items())[_EXACT_INPUTS:])

    def constant(array: NDArray[Any]) -> ir.Value:
        value = ir.val(f"int8_{len(graph.initializers)}", const_value=ir.tensor(array))
        graph.register_initializer(value)
        return value

    is_changed = False
    for (source, readers), seen in zip(
        layers.items(), _samples(model, list(layers), calibration), strict=True
    ):
        peaks = np.abs(seen).max(axis=0)
        factors = np.maximum(peaks, max(np.median(peaks), 1e-6)) ** _SMOOTHING
        smoothed = {node: weights * factors[:, None] for node, weights in readers.items()}
        if any(_rounding_error(seen / factors, weights) > _LARGEST_ERROR for weights in smoothed.values()):
            continue
        is_changed = True
        before = source.producer()
        affine = [_constant(one) for one in before.inputs[1:]] if before else []
        is_private = set(source.consumers()) == set(readers) and not source.is_graph_output()
        if before and before.op_type == "LayerNormalization" and is_private:
            for position, array in enumerate(affine, 1):
                if array is not None:
                    before.replace_input_with(position, constant(array / factors))
        else:
            graph.insert_before(
                next(iter(readers)), scaled := ir.node("Mul", [source, constant(1 / factors)])
            )
            source = scaled.outputs[0]
        for node, weights in smoothed.items():
            inputs = [source, *map(constant, _rounded(weights)), None]
            last, *others = node.outputs[0].consumers() or [node]
            added = _constant(last.inputs[1]) if last.op_type == "Add" else None
            if others or added is None or added.shape != weights.shape[1:]:
                last = node
            bias = [] if last is node else [last.inputs[1]]
            layer = ir.node("DynamicQuantizeMatMul", [*inputs, *bias], domain="com.microsoft")
            graph.insert_before(node, layer)
            last.outputs[0].replace_all_uses_with(layer.outputs[0], replace_graph_outputs=True)
    graph.opset_imports["com.microsoft"] = 1
    RemoveUnusedNodesPass()(model)
    return is_changed


def _rounded(weights: NDArray[Any]) -> tuple[NDArray[np.int8], NDArray[Any]]:
    """Weights (inputs, outputs) as whole numbers, and the size of a step for each output."""
    steps = np.abs(weights).max(axis=0) / _LARGEST_WEIGHT + 1e-12
    return np.rint(weights / steps).astype(np.int8), steps


def _rounding_error(tokens: NDArray[Any], weights: NDArray[Any]) -> float:
    """By what share `tokens @ weights` moves in int8, for the median token."""
    step, exact = np.ptp(tokens) / 255 + 1e-12, tokens @ weights
    moved = np.rint(tokens / step) * step @ np.multiply(*_rounded(weights)) - exact
    return float(np.median(np.linalg.norm(moved, axis=1) / (np.linalg.norm(exact, axis=1) + 1e-12)))


def _samples(model: ir.Model, values: list[ir.Value], inputs: Sequence[NDArray[Any]]) -> list[NDArray[Any]]:
    """For each of `values`, (rows, channels): some of its tokens over `inputs`, and each channel's extremes."""

    def sample(output: NDArray[Any]) -> NDArray[Any]:
        tokens = output.reshape(-1, output.shape[-1])
        return np.vstack([tokens[:: len(tokens) // _TOKENS_SAMPLED + 1], tokens.min(0), tokens.max(0)])

    own = len(model.graph.outputs)
    model.graph.outputs.extend(values)
    graph = Graph(serialise(model))
    for _ in values:
        model.graph.outputs.pop()
    seen = [list(map(sample, graph.run(one)[own:])) for one in inputs]
    return list(map(np.vstack, zip(*seen, strict=True)))


def _constant(value: ir.Value | None) -> NDArray[Any] | None:
    return None if value is None or value.const_value is None else value.const_value.numpy()


def texture(cells: int, size: int) -> NDArray[np.float32]:
    """Smooth grey noise (1, 3, size, size). No user's image decides a graph, so all users get the same one."""
    noise = torch.from_numpy(np.random.default_rng(cells).random((1, 1, cells, cells), np.float32))
    return nn.functional.interpolate(noise, size, mode="bicubic").clamp(0, 1).repeat(1, 3, 1, 1).numpy()


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter warns and logs about its own insides. Its result is checked against torch instead."""
    level = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(level)
