"""A command's files, kept out of sight until all are complete.

Renaming the staging folder is the one step that commits them. Whoever finds it renamed moves them into place,
so a kill at any moment leaves either the earlier results or the new ones.
"""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from conceptkit.core.errors import InputError

RECORD = "run.json"
_UNFINISHED, _COMMITTED = ".unfinished-", ".finished"


@contextmanager
def locked(out: Path) -> Iterator[None]:
    """Keep other writers out of a folder, which is made if need be. A killed process leaves it free."""
    from filelock import FileLock, Timeout  # Slow to import.

    is_new, lock = not out.exists(), FileLock(out / ".lock", blocking=False)
    try:
        out.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(
            f"{out}: another command is writing here. Wait for it, or choose another --out."
        ) from None
    except OSError as error:
        raise InputError(f"{out}: cannot write here ({error.strerror}). Choose another --out.") from error
    try:
        yield
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()
        if is_new and not any(out.iterdir()):
            out.rmdir()


def stage(out: Path | None) -> Path:
    """A new owner-only folder to write into. Without `out` it is a temporary one."""
    if out:  # Another machine's rank may not see the first one's folder.
        out.mkdir(parents=True, exist_ok=True)
    return Path(tempfile.mkdtemp(prefix=_UNFINISHED, dir=out))


def progress_folder(out: Path) -> Path:
    """For what helps a killed run to resume. It goes once a run is published."""
    return out / f"{_UNFINISHED}progress"


def publish(staging: Path, out: Path) -> None:
    """Put the files that the record in `staging` lists in the place of those that the one in `out` lists."""
    earlier = _listed(out)
    if foreign := [name for name in _listed(staging) - earlier if (out / name).exists()]:
        raise InputError(
            f"{out / min(foreign)}: exists already and is not an earlier run's, so the new results were left "
            f"in {staging}. Move it away, or choose another --out."
        )
    staging.rename(out / _COMMITTED)
    complete(out)


def complete(out: Path) -> bool:
    """Finish publishing, and say whether there was anything to finish."""
    committed = out / _COMMITTED
    if not committed.is_dir():
        return False
    if (committed / RECORD).exists():
        replaced = stage(out)
        for name in [*_listed(out), RECORD]:
            if (out / name).exists():
                (out / name).rename(replaced / name)
        for name in [*_listed(committed), RECORD]:
            if (committed / name).exists():
                (committed / name).rename(out / name)
    for leftover in [*out.glob(f"{_UNFINISHED}*"), committed]:
        shutil.rmtree(leftover, ignore_errors=True)
    return True


def _listed(folder: Path) -> set[str]:
    if not (folder / RECORD).is_file():
        return set()
    names = json.loads((folder / RECORD).read_bytes()).get("files", [])
    return {Path(name).name for name in names} - {"", ".."}
