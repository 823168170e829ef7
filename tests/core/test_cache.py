import subprocess
import sys
import time

import numpy as np
import pytest

from conceptkit.core.cache import Cache
from conceptkit.core.errors import InputError

WRITER = """
import sys, pathlib, numpy as np
from conceptkit.core.cache import Cache
store = Cache(pathlib.Path(sys.argv[1])).arrays("test", {})
for start in range(0, int(sys.argv[2]), 4):
    numbers = np.arange(start, start + 4)
    store.add([str(number) for number in numbers], np.tile(numbers[:, None], 20_000))
"""


def writer(root, count):
    return subprocess.Popen([sys.executable, "-c", WRITER, str(root), str(count)])


def assert_whole(store):
    assert all((store.read([str(number)]) == number).all() for number in range(len(store)))


def test_two_writers_leave_one_whole_cache(tmp_path):
    assert [process.wait() for process in [writer(tmp_path, 80), writer(tmp_path, 80)]] == [0, 0]
    store = Cache(tmp_path).arrays("test", {})
    assert len(store) == 80
    assert_whole(store)


def test_a_killed_writer_leaves_only_whole_entries(tmp_path):
    store, process = Cache(tmp_path).arrays("test", {}), writer(tmp_path, 4000)
    while store.missing(["20"]) and process.poll() is None:
        time.sleep(0.01)
    process.kill()
    process.wait()
    store.refresh()
    assert len(store) > 20
    assert_whole(store)


def test_half_a_record_is_ignored(tmp_path):
    Cache(tmp_path).records("llm", {}).put("a", {"b": 1})
    [log] = tmp_path.rglob("*.jsonl")
    log.write_bytes(log.read_bytes() + b'\n{"c": {"d')
    records = Cache(tmp_path).records("llm", {})
    assert (records.get("a"), records.get("c")) == ({"b": 1}, None)


def test_recipes_are_kept_apart_and_owner_only(tmp_path):
    cache = Cache(tmp_path / "cache")
    cache.arrays("image", {"size": 224}).add(["a"], np.ones((1, 2)))
    assert cache.arrays("image", {"size": 518}).missing(["a"]) == ["a"]
    assert all(path.stat().st_mode & 0o077 == 0 for path in tmp_path.rglob("*"))


def test_the_command_shows_and_clears_only_its_own_files(tmp_path, monkeypatch, cli):
    monkeypatch.setenv("CONCEPTKIT_CACHE", str(tmp_path))
    (tmp_path / "notes.txt").write_text("mine")
    Cache().arrays("image", {"model": "some/model"}).add(["a", "b"], np.ones((2, 2)))
    Cache().records("llm", {}).put("a", 1)
    assert "2 entries" in cli("cache")[1]
    assert cli("cache", "clear", "--kind", "image")[0] == 0
    assert [usage.kind for usage in Cache().usage()] == ["llm"]
    cli("cache", "clear")
    assert not Cache().usage()
    assert (tmp_path / "notes.txt").exists()


@pytest.mark.parametrize("seed", range(10))
def test_any_keys_read_back_what_any_writers_added(tmp_path, seed):
    random = np.random.default_rng(seed)
    shape, dtype = random.integers(1, 5, random.integers(1, 4)), random.choice(["f2", "f4", "i2", "u1"])
    values = random.integers(0, 100, (40, *shape)).astype(dtype)
    writers = [Cache(tmp_path).arrays("test", {}) for _ in range(3)]
    for rows in np.array_split(random.permutation(np.r_[:40, :10]), 9):
        writers[random.integers(3)].add(list(map(str, rows)), np.asfortranarray(values[rows]))
    store, wanted, leading = Cache(tmp_path).arrays("test", {}), random.integers(0, 40, 25), shape[0] // 2 + 1
    np.testing.assert_array_equal(store.read(list(map(str, wanted))), values[wanted], strict=True)
    np.testing.assert_array_equal(store.read(list(map(str, wanted)), leading), values[wanted, :leading])
    assert store.missing(["3", "40", "40"]) == ["40"]


def test_a_cut_off_shard_is_named_and_never_read_as_values(tmp_path):
    Cache(tmp_path).arrays("test", {}).add(["a", "b"], np.ones((2, 50)))
    [shard] = tmp_path.rglob("*.npy")
    shard.write_bytes(shard.read_bytes()[:-8])
    with pytest.raises(InputError, match=shard.name):
        Cache(tmp_path).arrays("test", {}).read(["b"])
