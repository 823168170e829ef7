"""The methods by name. Each is imported only when it is used."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from conceptkit.core.errors import InputError, suggest
from conceptkit.study.method import ImageMethod, Method

if TYPE_CHECKING:
    from conceptkit.study.model import ImageModel

_IMAGE_METHODS = {
    "radprism": "conceptkit.radprism.workflow.method:RadPRISMMethod",
    "medcbr": "conceptkit.medcbr.workflow:MedCBRMethod",
}
_OTHER_METHODS = {
    "astar": "conceptkit.astar.workflow:ASTARMethod",
    "discover": "conceptkit.workflows.discover:DiscoverMethod",
}


def method(name: str) -> Method[Any, Any]:
    """Any method that an experiment may name."""
    return _create(name, _IMAGE_METHODS | _OTHER_METHODS)


def image_method(name: str) -> ImageMethod[Any, ImageModel]:
    """A method that `train`, `predict` and `evaluate` take."""
    return _create(name, _IMAGE_METHODS)


def _create(name: str, choices: dict[str, str]) -> Any:
    if name not in choices:
        raise InputError(f"No method {name!r} does this. {suggest(name, choices)}")
    return resolve_name(choices[name])()
