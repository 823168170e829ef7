"""The options that commands share, and how they and a preset become settings."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import pandas as pd
from pydantic import Field

from conceptkit.core.cache import Cache
from conceptkit.core.errors import InputError, suggest
from conceptkit.core.files import PathLike, digest
from conceptkit.core.reports import Columns
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.settings import Settings, Words, merge, read_yaml
from conceptkit.core.splits import SplitSettings
from conceptkit.core.training.cluster import Cluster, join
from conceptkit.core.training.ranks import ALONE, Ranks
from conceptkit.llm import Client
from conceptkit.structuring.readers import ReaderSettings

if TYPE_CHECKING:
    from conceptkit.core.towers import Towers


class Options(TypedDict, total=False):
    """The keyword arguments of every workflow. Each mirrors the command-line option of its name."""

    id_column: str
    patient_column: str
    image_column: str
    text_column: str | Sequence[str]
    encoding: str
    dicom: PathLike
    accession_column: str
    language: str
    llm: str | Sequence[str]
    llm_model: str
    preset: str
    seed: int
    by: str | Sequence[str]
    overwrite: bool
    devices: int | Literal["auto"]
    nodes: int
    strategy: str
    #: As `--set`: any setting, by its dotted key.
    settings: Mapping[str, Any]


LLM_OPTIONS = ("llm", "llm_model")
TABLE_OPTIONS = ("id_column", "image_column", "text_column", "patient_column", "dicom", "accession_column")
_SETTING_OF_OPTION = {
    "id_column": "columns.id",
    "patient_column": "columns.patient",
    "image_column": "columns.image",
    "text_column": "columns.text",
    "encoding": "columns.encoding",
    "dicom": "columns.dicom",
    "accession_column": "columns.accession",
    "llm": "reader.llm.address",
    "llm_model": "reader.llm.model",
}


class Job(Settings):
    """The settings that belong to no one method."""

    columns: Columns = Columns()
    #: The reports' language, where it is not the schema's.
    language: str | None = None
    reader: ReaderSettings = ReaderSettings()
    split: SplitSettings = SplitSettings()
    preset: Literal["default", "accurate", "paper"] = "default"
    seed: int = Field(default=0, ge=0)
    device: Literal["auto", "cpu", "cuda", "mps"] = "auto"
    precision: Literal["auto", "fp32", "bf16"] = "auto"
    #: "compact" keeps image tokens in about a fifth of the space.
    cache: Literal["full", "compact"] = "full"
    #: Columns of the table to report metrics by.
    by: Words = Field(default_factory=list)
    replicates: int = Field(default=1000, ge=0)
    #: Where a trained model's encoders lie on this machine, if not under the names it was trained by.
    image_encoder: str | None = None
    text_encoder: str | None = None

    def client(self, cache: Cache | None = None, ranks: Ranks = ALONE) -> Client | None:
        """The language model, if the user named one."""
        return Client(self.reader.llm, cache, ranks) if self.reader.llm else None

    def towers(self, cache: Cache | None = None, ranks: Ranks = ALONE) -> Towers:
        # Imported here, so that commands without an encoder never load torch.
        from conceptkit.core.towers import Towers
        from conceptkit.core.training.devices import Hardware

        return Towers(
            Hardware.detect(self.device, self.precision, ranks), cache or Cache(), self.cache == "compact"
        )

    def schema_for(self, source: Schema | PathLike) -> Schema:
        schema = Schema.load(source)
        return schema.model_copy(update={"language": self.language}) if self.language else schema


def take_ranks(options: Options) -> Ranks:
    """Take `devices`, `nodes` and `strategy` out of `options`, and join the ranks that they ask for.

    Without any of them a call works alone, also under a launcher.
    """
    given = options.pop("devices", None), options.pop("nodes", None), options.pop("strategy", None)
    asked = {
        name: value for name, value in zip(Cluster.model_fields, given, strict=True) if value is not None
    }
    return join(Cluster.parse(asked, "options")) if asked else ALONE


def changes_from(options: Options) -> dict[str, Any]:
    """The nested settings that `options` ask for."""
    for name in options:
        if name in Cluster.model_fields:
            raise InputError(f"This runs in one process, so it takes no `{name}`.")
        if name not in Options.__annotations__:
            raise InputError(f"No option {name!r}. {suggest(name, Options.__annotations__)}")
    given = {
        _SETTING_OF_OPTION.get(name, name): value
        for name, value in options.items()
        if value is not None and name not in ("overwrite", "settings")
    }
    return merge(merge({}, given), options.get("settings") or {})


def resolve(
    options: Options,
    own: type[Settings] = Settings,
    base: Mapping[str, Any] | None = None,
    source: object = "options",
) -> tuple[Job, dict[str, Any]]:
    """Part `base` and then `options` into the job and the changes meant for a command's `own` settings."""
    changes = merge(merge({}, base or {}), changes_from(options))
    known = [*Job.model_fields, *own.model_fields]
    for key in changes:
        if key not in known:
            raise InputError(f"{source}: unknown key {key!r}. {suggest(key, known)}")
    return part_job(changes, source)


def part_job(changes: Mapping[str, Any], source: object = "options") -> tuple[Job, dict[str, Any]]:
    """The job that nested `changes` describe, and the changes that are not the job's."""
    shared = {key: value for key, value in changes.items() if key in Job.model_fields}
    reader = shared.get("reader")
    if isinstance(reader, dict) and isinstance(reader.get("llm"), dict) and "address" not in reader["llm"]:
        raise InputError(f"{source}: settings for a language model need one. Name it with --llm.")
    if shared.get("preset") == "paper":
        shared = merge({"reader": {"protocol": "paper"}}, shared)
    return Job.parse(shared, source), {key: value for key, value in changes.items() if key not in shared}


def refuse_unused(options: Mapping[str, object], unused: Iterable[str], why: str) -> None:
    """Refuse those of `options` that this use of a command would ignore. `why` ends the message."""
    if given := [f"--{name.replace('_', '-')}" for name in unused if options.get(name)]:
        raise InputError(f"{', '.join(given)} would have no effect, since {why}.")


def preset(method: str, name: str, within: str = "default") -> dict[str, Any]:
    """The changes that templates/presets/METHOD.yaml lists under WITHIN-NAME, or else under NAME."""
    presets = _presets(method)
    if name not in presets:
        raise InputError(f"{method} has no preset {name!r}. {suggest(name, presets)}")
    return presets.get(f"{within}-{name}", presets[name])


@cache
def _presets(method: str) -> dict[str, dict[str, Any]]:
    return {"default": {}} | read_yaml(TEMPLATES / "presets" / f"{method}.yaml")


def describe(source: object) -> str:
    """How `run.json` names an input: a path as given, and data in memory by its hash alone."""
    if isinstance(source, pd.DataFrame):
        return f"DataFrame {digest(source.to_csv())}"
    if isinstance(source, Schema):
        return f"schema {source.name}"
    if isinstance(source, list | tuple | pd.Series):
        return f"list {digest(list(map(str, source)))}"
    return str(source) if isinstance(source, str) or hasattr(source, "__fspath__") else type(source).__name__
