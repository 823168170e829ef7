import signal
import time

import pytest

import conceptkit as ck
from benchmarks._shared import copy_encoders
from conceptkit.core.cache import Cache
from conceptkit.core.encoders.text import ENGLISH
from conceptkit.core.training import checkpoints
from conceptkit.radprism.module import RadPRISM
from tests.launching import start, wait

#: The command line with small shards and a checkpoint each epoch, and optionally a limit on the size of files.
COMMAND = """
import os, resource
from conceptkit.cli.main import main
from conceptkit.core.training import checkpoints
from conceptkit.core.encoders import token_store
checkpoints.SECONDS_WORTH_SAVING, token_store._BYTES_PER_SHARD = 0, 20_000
if size := int(os.environ.get("LARGEST_FILE", 0)):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
main()
"""
RESULTS = ("model/weights.safetensors", "model/model.json", "predictions.csv", "metrics.json")


def results(out):
    return {name: (out / name).read_bytes() for name in RESULTS}


def test_training_goes_on_from_the_last_epoch_and_fold(chest_archive, tiny_vit, tmp_path, monkeypatch):
    settings = {"image.name": tiny_vit, "image.size": 28, "dimensions": 12, "replicates": 0}
    settings |= {"epochs": 3, "batch_size": 32, "split.folds": 2, "probe": None, "text.dimensions": 8}
    steps, stop_at, step = [], None, RadPRISM.training_step

    def counted(self, *arguments):
        steps.append(self.current_epoch)
        if len(steps) == stop_at:
            raise MemoryError
        return step(self, *arguments)

    def train(out):
        steps.clear()
        table = chest_archive / "archive.csv"
        changes = settings | {"text.name": ENGLISH}
        ck.train("radprism", table, "chest_xray", out, baselines=[], preset="paper", settings=changes)

    monkeypatch.setattr(RadPRISM, "training_step", counted)
    monkeypatch.setattr(checkpoints, "SECONDS_WORTH_SAVING", 0)
    train(tmp_path / "whole")
    whole, stop_at = list(steps), len(steps) - 1
    with pytest.raises(MemoryError):
        train(tmp_path / "resumed")
    stop_at = None
    train(tmp_path / "resumed")
    assert set(steps) == {2} and len(steps) < len(whole) / 3
    assert results(tmp_path / "resumed") == results(tmp_path / "whole")
    assert not list((tmp_path / "resumed").glob(".*"))


@pytest.mark.slow
def test_after_kills_and_a_full_disk_the_same_command_gives_the_same_files(training, tmp_path):
    cache, out = tmp_path / "cache", tmp_path / "out"
    copy_encoders(Cache().root, cache)

    def attempt(**variables):
        return start("-c", COMMAND, *training, "--out", out, CONCEPTKIT_CACHE=str(cache), **variables)

    for folder, pattern, sent in (
        (cache, "*/image-*/*.keys", signal.SIGKILL),
        (out, ".*/*.ckpt", signal.SIGTERM),
        (out, ".*/model", signal.SIGKILL),
    ):
        process = attempt()
        while not any(folder.glob(pattern)) and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(sent)
        wait(process, status=-sent)
        assert not list(out.glob("[!.]*"))
    assert "Traceback" not in wait(attempt(LARGEST_FILE="600000"), status=1)
    assert not list(out.glob("[!.]*"))
    wait(attempt())
    copy_encoders(cache, tmp_path / "other")
    wait(
        start("-c", COMMAND, *training, "--out", tmp_path / "whole", CONCEPTKIT_CACHE=str(tmp_path / "other"))
    )
    assert results(out) == results(tmp_path / "whole")
    assert not list(out.glob(".*"))
