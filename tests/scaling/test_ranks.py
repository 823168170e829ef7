import json
from pathlib import Path

import pandas as pd
import pytest

import conceptkit as ck
from benchmarks._shared import copy_encoders
from conceptkit.core.cache import Cache
from conceptkit.core.runs.run import read_record
from tests.launching import as_slurm_tasks, on_two_nodes, start, wait

FAULTY_SECOND_RANK = """
from conceptkit.cli import main
from conceptkit.core import errors
from conceptkit.study.study import Study

def read_reports(study, read=Study._read_reports):
    if study.ranks.rank:
        raise errors.InputError("only here")
    return read(study)

Study._read_reports, main._SECONDS_FOR_THE_FIRST = read_reports, 0
main.main()
"""


def files(folder):
    return sorted(path.relative_to(folder) for path in folder.rglob("*"))


def assert_same_table(one, two, name):
    read = pd.read_json if name.endswith("json") else pd.read_csv
    pd.testing.assert_frame_equal(read(one / name), read(two / name), atol=2e-3)


@pytest.mark.slow
def test_loss_and_gradients_on_two_slurm_tasks_equal_those_of_one_process():
    assert as_slurm_tasks(Path(__file__).with_name("two_ranks.py")).count("all checks passed") == 2


@pytest.mark.slow
def test_two_ranks_train_and_predict_as_one_does(training, tmp_path, cli):
    one, two = tmp_path / "one", tmp_path / "two"
    assert cli(*training, "--out", one)[0] == 0
    copy_encoders(Cache().root, tmp_path / "cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CONCEPTKIT_CACHE", str(tmp_path / "cache"))
        printed = on_two_nodes("-m", "conceptkit", *training, "--out", two)
    assert printed.count("Done in") == 1
    assert read_record(two)["ranks"] == 2
    assert files(one) == files(two)
    assert pd.read_csv(two / "predictions.csv").groupby("concept").size().eq(499).all()
    for name in ("findings.csv", "splits.csv", "predictions.csv", "metrics.json"):
        assert_same_table(one, two, name)
    for usage in Cache(tmp_path / "cache").usage():
        written = sum(len(listing.read_text().split()) for listing in usage.folder.glob("*.keys"))
        assert written == usage.entries > 0 or usage.kind == "runtime"

    images = [*sorted(training[2].parent.rglob("*.png"))[:5], tmp_path / "damaged.png"]
    images[-1].write_bytes(b"no image")
    assert cli("predict", one, *images, "--explain", "--out", one / "new")[0] == 1
    wait(
        start("-m", "conceptkit", "predict", one, *images, "--explain", "--devices=2", "--out", two / "new"),
        status=1,
    )
    assert files(one / "new") == files(two / "new")
    for name in ("predictions.csv", "drafts.csv", "failures.csv"):
        assert_same_table(one / "new", two / "new", name)


@pytest.mark.slow
def test_two_ranks_discover_and_evaluate_as_one_does(chest_archive, tiny_vit, tmp_path, cli):
    table = chest_archive / "archive.csv"
    changes = {"replicates": 20, "radprism": {"image": {"name": tiny_vit, "size": 56}, "min_steps": 0}}
    discover = ["discover", table, *(f"--set={key}={json.dumps(value)}" for key, value in changes.items())]
    evaluate = ["evaluate", tmp_path / "discover-one", table, "--set=replicates=20"]
    for command in (discover, evaluate):
        one, two = (tmp_path / f"{command[0]}-{count}" for count in ("one", "two"))
        assert cli(*command, "--out", one)[0] == 0
        wait(start("-m", "conceptkit", *command, "--devices=2", "--out", two))
        assert files(one) == files(two)
        for name in ("predictions.csv", "metrics.json"):
            assert_same_table(one, two, name)


@pytest.mark.slow
def test_an_error_on_the_second_rank_alone_is_told_and_fails_the_command(tmp_path):
    (tmp_path / "reports.csv").write_text("report\nNo effusion.\n")
    (script := tmp_path / "faulty.py").write_text(FAULTY_SECOND_RANK)
    process = start(
        script,
        "structure",
        tmp_path / "reports.csv",
        "--schema=chest_xray",
        "--devices=2",
        f"--out={tmp_path}/out",
    )
    assert "Error: only here" in process.communicate(timeout=120)[0]
    assert process.returncode and not (tmp_path / "out" / "run.json").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [({"nodes": 2}, "needs a launcher"), ({"devices": 0}, "devices"), ({"strategy": "fsdp"}, "'ddp'")],
)
def test_a_layout_that_cannot_work_is_refused(options, message):
    with pytest.raises(ck.InputError, match=message):
        ck.structure(["No effusion."], "chest_xray", **options)


def test_under_a_launcher_python_works_alone_unless_asked(monkeypatch):
    monkeypatch.setenv("WORLD_SIZE", "4")
    monkeypatch.setenv("LOCAL_WORLD_SIZE", "2")
    assert len(ck.structure(["No effusion."], "chest_xray")) == 1
    with pytest.raises(ck.InputError, match="2 processes on each of 2 nodes"):
        ck.structure(["No effusion."], "chest_xray", devices=4)
