"""Frozen encoders in ONNX Runtime. Each is converted from torch once, and kept in the cache.

A cached graph runs without transformers, timm or open_clip, which take seconds to import.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Self

from numpy.typing import NDArray

from conceptkit.core.cache import Cache
from conceptkit.core.encoders.hub import Pretrained
from conceptkit.core.errors import InputError
from conceptkit.core.files import atomic_write
from conceptkit.core.parallel import compute_threads
from conceptkit.core.progress import log

#: Raised whenever the same encoder would give another graph.
GRAPH_VERSION = 4
#: Bytes of weights. A smaller encoder never earns back its conversion, and one ONNX file holds 2 GB.
SIZES = range(5 * 10**6, 18 * 10**8)


class Graph:
    """A serialised ONNX model with one input. Each call runs on one core, so cores never wait for each other."""

    def __init__(self, model: bytes) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._input = self._session.get_inputs()[0].name
        #: What was stored with the graph.
        self.facts = json.loads(self._session.get_modelmeta().custom_metadata_map.get("facts", "{}"))

    def __deepcopy__(self, _: object) -> Self:
        return self  # It never changes, and a session cannot be copied.

    def run(self, value: NDArray[Any]) -> list[NDArray[Any]]:
        """All outputs for one input."""
        return self._session.run(None, {self._input: value})

    def map(self, values: Iterable[NDArray[Any]]) -> list[NDArray[Any]]:
        """The first output for each input, on all cores."""
        with ThreadPoolExecutor(compute_threads()) as pool:
            return [outputs[0] for outputs in pool.map(self.run, values)]


def cached_graph(
    cache: Cache, pretrained: Pretrained, recipe: Mapping[str, Any], convert: Callable[[], bytes]
) -> Graph | None:
    """The graph that `convert` makes, or None for an encoder that stays in torch.

    `recipe` holds all that decides the graph, other than the encoder's files. A failed conversion is
    remembered as an empty file, so that it is not tried on every run.
    """
    if sum(path.stat().st_size for path in pretrained.weights) not in SIZES:
        return None
    try:
        path = (
            cache.folder("runtime", {**pretrained.recipe, **recipe, "version": GRAPH_VERSION}) / "graph.onnx"
        )
    except OSError as error:  # Prediction needs no cache, and may run where nothing can be written.
        log.info("%s stays in torch, which is slower (%s: %s)", pretrained.name, cache.root, error.strerror)
        return None
    with suppress(Exception):  # Missing or damaged. The runtime's errors share no narrower base.
        return Graph(model) if (model := path.read_bytes()) else None
    log.info("Preparing %s for this processor, once", pretrained.name)
    try:
        graph = Graph(model := convert())
    except InputError, MemoryError:
        raise
    except Exception as error:
        log.info("%s stays in torch, which is slower (%s)", pretrained.name, type(error).__name__)
        graph, model = None, b""
    with suppress(OSError), atomic_write(path) as file:  # A full disk only costs another conversion.
        file.write(model)
    return graph
