"""`conceptkit doctor`: whether this machine, and a language model, are fit for the work."""

import shutil
import stat
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel

from conceptkit.core.cache import RESERVE_BYTES, Cache
from conceptkit.core.errors import InputError
from conceptkit.core.reports import Report
from conceptkit.core.resources import TEMPLATES
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import findings_frame, status_table
from conceptkit.core.settings import read_yaml
from conceptkit.core.training.devices import Hardware
from conceptkit.llm import Client, Failed, LLMSettings, Request
from conceptkit.structuring.llm.reader import LLMReader


class Check(NamedTuple):
    """One line of the command's output."""

    name: str
    ok: bool
    detail: str


class _Unguessable(BaseModel):
    check: Literal["enforced"]


def doctor(llm: LLMSettings | None = None) -> list[Check]:
    """Check the device and the cache and, with `llm`, the model. It is sent made-up sentences only."""
    hardware = Hardware.detect()
    checks = [Check(name, True, value) for name, value in hardware._asdict().items()]
    return [*checks, _check_cache(Cache().root), *(_check_model(llm) if llm else ())]


def _check_cache(root: Path) -> Check:
    try:
        root.mkdir(0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError as error:
        return Check("cache", False, f"{root}: {error.strerror}. Set CONCEPTKIT_CACHE to another folder.")
    for folder in root.glob("v[0-9]*"):
        if folder.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            return Check(
                "cache", False, f"{folder} holds patient data and is open to others. Run chmod 700 on it."
            )
    free = shutil.disk_usage(root).free
    return Check("cache", free > RESERVE_BYTES, f"{root}, {free / 1e9:,.0f} GB free")


def _check_model(llm: LLMSettings) -> Iterator[Check]:
    if llm.scheme == "batch":
        yield Check("model", True, "not checked, since a batch folder is answered elsewhere")
        return
    probes = read_yaml(TEMPLATES / "prompts" / "doctor.yaml")
    # No cache and no second tries, which would hide what the model does now.
    with tempfile.TemporaryDirectory() as folder:
        client = Client(llm.updated({"corrections": 0, "retries": 0}), Cache(Path(folder)))
        try:
            [answer] = client.ask([Request(**probes["prose"], answer_type=_Unguessable)])
            if isinstance(answer, Failed) and answer.kind == "unreachable":
                yield Check("model", False, answer.reason)
                return
            yield Check("model", True, f"{client.backend.model} at {llm.address}")
            detail = answer.reason if isinstance(answer, Failed) else "enforced"
            yield Check("JSON schemas", not isinstance(answer, Failed), detail)
            yield _check_reading(client, Schema.load(probes["schema_name"]), probes["sentences"])
        except InputError as error:
            yield Check("model", False, str(error))


def _check_reading(client: Client, schema: Schema, probes: list[list[str]]) -> Check:
    reports = [Report(sentence, {"report": sentence}) for sentence, _, _ in probes]
    findings, failures = LLMReader(schema, client).read(reports)
    reasons = {failure.id: failure.reason for failure in failures}
    concepts = [leaf.name for leaf in schema.leaves]
    statuses = status_table(findings_frame(findings), [report.id for report in reports], concepts)
    wrong = [
        f"{sentence!r} should be {status}, but {reasons.get(sentence) or 'was ' + (read or 'passed over')}"
        for sentence, concept, status in probes
        if (read := statuses.at[sentence, concept]) != status
    ]
    detail = "; ".join([f"{len(probes) - len(wrong)} of {len(probes)} sentences read correctly", *wrong])
    return Check("negations and hedges", not wrong, detail)
