import subprocess
import sys
from pathlib import Path

import pytest

from conceptkit.core.errors import Failure, InputError
from conceptkit.core.runs.run import Run
from conceptkit.report.page import Page


def write(out, name="a.txt", text="first", settings=None, fail=False, command="train", **options):
    with Run(command, out, settings or {}, **options) as run:
        (run / name).write_text(text)
        if fail:
            run.failures.append(Failure("1", "", "broken"))


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_an_earlier_run_is_replaced_only_when_asked(tmp_path):
    write(tmp_path)
    (tmp_path / "mine.txt").write_text("notes")
    with pytest.raises(InputError, match="--overwrite"):
        write(tmp_path, "b.txt")
    with pytest.raises(InputError, match="another command"):
        write(tmp_path, "b.txt", command="evaluate", overwrite=True)
    write(tmp_path, "b.txt", overwrite=True)
    assert names(tmp_path) == ["b.txt", "mine.txt", "run.json"]


def test_a_run_that_breaks_loses_nothing(tmp_path):
    write(tmp_path)
    with pytest.raises(ZeroDivisionError), Run("train", tmp_path, {}, overwrite=True) as run:
        (run / "a.txt").write_text(str(1 / 0))
    assert names(tmp_path) == ["a.txt", "run.json"]
    assert (tmp_path / "a.txt").read_text() == "first"


def test_a_users_own_file_is_not_replaced(tmp_path):
    (tmp_path / "a.txt").write_text("mine")
    with pytest.raises(InputError, match="exists already"):
        write(tmp_path, overwrite=True)
    assert (tmp_path / "a.txt").read_text() == "mine"


def test_only_the_same_call_may_retry_failures(tmp_path):
    write(tmp_path, fail=True)
    assert "broken" in (tmp_path / "failures.csv").read_text()
    with pytest.raises(InputError):
        write(tmp_path, settings={"seed": 1})
    write(tmp_path, text="second")
    assert names(tmp_path) == ["a.txt", "run.json"]


def test_a_failure_does_not_open_a_run_to_other_inputs(tmp_path):
    with Run("train", tmp_path, {}) as run:
        run.note_input("schema", ["a"])
        run.failures.append(Failure("1", "", "broken"))
    with pytest.raises(InputError, match="another schema"), Run("train", tmp_path, {}) as run:
        run.note_input("schema", ["b"])


@pytest.mark.parametrize("renames", range(7))
def test_a_kill_between_any_two_renames_is_mended_by_the_next_call(tmp_path, renames):
    def replace_with(text, **options):
        with Run("train", tmp_path, {}, **options) as run:
            for name in ("a.txt", "b.txt"):
                (run / name).write_text(text)

    left = iter(range(renames))

    def rename(source, target):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return source.replace(target)

    replace_with("old")
    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "rename", rename)
        replace_with("new", overwrite=True)
    with pytest.raises(EOFError), Run("train", tmp_path, {}, overwrite=True):
        raise EOFError
    assert {(tmp_path / name).read_text() for name in ("a.txt", "b.txt")} == {"new" if renames else "old"}
    replace_with("newer", overwrite=True)
    assert names(tmp_path) == ["a.txt", "b.txt", "run.json"]


def test_a_second_writer_is_refused_while_the_first_lives(tmp_path):
    script = (
        "import sys; from conceptkit.core.runs.run import Run\n"
        "with Run('train', sys.argv[1], {}) as run: print(run / 'a.txt', flush=True); input()"
    )
    command = [sys.executable, "-c", script, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as first:
        unfinished = Path(first.stdout.readline()).parent
        with pytest.raises(InputError, match="another command is writing"):
            write(tmp_path, overwrite=True)
        assert unfinished.is_dir()
        first.kill()
    write(tmp_path)
    assert names(tmp_path) == ["a.txt", "run.json"]


def test_a_refused_run_leaves_no_folder(tmp_path):
    with pytest.raises(InputError), Run("train", tmp_path / "out", {}):
        raise InputError
    assert names(tmp_path) == []


def test_what_is_skipped_is_listed_and_every_warning_heads_the_page(tmp_path):
    with Run("train", tmp_path, {}) as run:
        Page("Results").write_report(run)
        run.skip(["Doe-1", "=2"], "reports without text")
        run.skip([], "nothing")
        run.warn("Few <b>cases</b>.")
    listed = (tmp_path / "skipped.csv").read_text().splitlines()
    assert listed == ["name,reason", "Doe-1,reports without text", "'=2,reports without text"]
    page = (tmp_path / "report.html").read_text()
    assert "Skipped 2: reports without text." in page
    assert "Few &lt;b&gt;cases" in page
    assert "Doe" not in page + (tmp_path / "run.json").read_text()
