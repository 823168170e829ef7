"""The systems that a run compares: each a name, and a method's settings with some changed."""

from collections.abc import Mapping
from typing import Any

from conceptkit.core.errors import InputError, suggest
from conceptkit.core.settings import Settings, merge
from conceptkit.study.job import Job, preset
from conceptkit.workflows.methods import method


def build_systems(
    name: str, job: Job, variants: Mapping[str, Mapping[str, Any]], changes: Mapping[str, Any], source: object
) -> dict[str, Settings]:
    """Later layers win: the job's preset, the variant's own `preset`, the variant's other keys, `changes`."""
    systems = {}
    for system, variant in variants.items():
        own = dict(variant)
        known = ["preset", *method(name).SETTINGS.model_fields]
        for key in merge({}, own):
            if key not in known:
                raise InputError(f"{source}: system {system!r}: unknown key {key!r}. {suggest(key, known)}")
        layers: dict[str, Any] = {}
        for layer in (
            preset(name, job.preset),
            preset(name, own.pop("preset", "default"), job.preset),
            own,
            changes,
        ):
            layers = merge(layers, layer)
        if job.preset != "default" and system.startswith(name):
            system = system.replace(name, f"{name}-{job.preset}", 1)
        systems[system] = method(name).SETTINGS().updated(layers, source)
    return systems
