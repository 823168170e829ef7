import ast
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import conceptkit as ck

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
#: Needed though never imported, and by whom.
PLUGINS = {
    "pyjpegls": "pydicom",
    "python-gdcm": "pydicom",
}


def names(requirements):
    return {canonicalize_name(Requirement(requirement).name) for requirement in requirements}


def imported():
    """For each third-party module that the package imports anywhere, the distributions that provide it."""
    modules = set()
    for path in (ROOT / "conceptkit").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    providers = packages_distributions()
    return {
        module: names(providers.get(module, [module]))
        for module in modules - sys.stdlib_module_names - {"conceptkit"}
    }


def test_what_is_imported_is_declared_and_what_is_declared_is_used():
    required, used = names(PROJECT["dependencies"]), imported()
    extras = [
        one for name, extra in PROJECT["optional-dependencies"].items() if name != "dev" for one in extra
    ]
    assert {
        module for module, providers in used.items() if not providers & (required | names(extras))
    } == set()
    directly = set().union(*used.values())
    assert required - directly - {plugin for plugin, user in PLUGINS.items() if user in directly} == set()


def test_every_public_name_is_its_class_or_function_whatever_was_imported_before():
    import conceptkit.review.session  # noqa: F401

    assert [getattr(ck, name).__name__ for name in ck.__all__] == ck.__all__
    assert all(callable(getattr(ck, name)) for name in ck.__all__)


def test_commands_without_a_model_do_not_import_torch():
    modules = "conceptkit.workflows.evaluate, conceptkit.workflows.structure"
    check = f"import sys, {modules}; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=True)
