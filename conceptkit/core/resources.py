"""Where the shipped templates and experiments lie."""

from pathlib import Path

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.files import PathLike

_PACKAGE = Path(__file__).resolve().parents[1]
# The wheel carries these folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
EXPERIMENTS = _ROOT / "experiments"


def locate(name: PathLike, folder: Path) -> Path:
    """The user's file of that name, or else the built-in YAML file in `folder`."""
    if Path(name).is_file():
        return Path(name)
    built_in = {path.stem: path for path in sorted(folder.glob("*.yaml"))}
    if str(name) not in built_in:
        raise InputError(f"{name}: neither a file nor a built-in name. {suggest(str(name), built_in)}")
    return built_in[str(name)]
