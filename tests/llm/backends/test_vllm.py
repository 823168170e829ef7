"""How the engine is started. vLLM itself needs a GPU, so a recorder stands in for it."""

import os
import sys
from importlib.machinery import ModuleSpec
from types import SimpleNamespace

import pytest

from conceptkit.core.errors import InputError
from conceptkit.llm import LLMSettings
from conceptkit.llm.backends.vllm import VLLMBackend


@pytest.fixture
def starts(monkeypatch):
    seen = []
    module = SimpleNamespace(
        __spec__=ModuleSpec("vllm", None), LLM=lambda *_, **__: seen.append(dict(os.environ))
    )
    monkeypatch.setitem(sys.modules, "vllm", module)
    monkeypatch.setenv("VLLM_NO_USAGE_STATS", "0")
    return seen


def start(folder, sharers, **options):
    (folder / "model.safetensors").touch()
    list(VLLMBackend(LLMSettings(address=f"vllm:{folder}", options=options)).complete([], sharers))


def test_each_rank_starts_an_engine_on_its_own_gpu_and_outside_the_launcher(starts, tmp_path, monkeypatch):
    monkeypatch.setattr("torch.cuda.current_device", lambda: 1)
    monkeypatch.setattr("conceptkit.llm.backends.vllm.Hardware.detect", lambda _: None)
    launcher = {"RANK": "1", "MASTER_PORT": "1", "TORCHELASTIC_USE_AGENT_STORE": "True"}
    for name, value in (launcher | {"CUDA_VISIBLE_DEVICES": "4,6"}).items():
        monkeypatch.setenv(name, value)
    start(tmp_path, 2)
    [variables] = starts
    assert (variables["CUDA_VISIBLE_DEVICES"], variables["VLLM_NO_USAGE_STATS"]) == ("6", "1")
    assert variables.keys().isdisjoint(launcher)
    assert (os.environ["CUDA_VISIBLE_DEVICES"], os.environ["RANK"]) == ("4,6", "1")


def test_an_engine_over_several_gpus_needs_a_single_rank(starts, tmp_path):
    start(tmp_path, 1, tensor_parallel_size=2)
    with pytest.raises(InputError, match=r"options\.tensor_parallel_size.*vllm serve"):
        start(tmp_path, 2, tensor_parallel_size=2)
    assert len(starts) == 1
