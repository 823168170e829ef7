"""Chooses who reads the reports: rules, a language model, or the rules first and then the model."""

from pathlib import Path
from typing import Self

from pydantic import model_validator

from conceptkit.core.schema.concepts import Schema
from conceptkit.core.settings import Settings
from conceptkit.llm import Client, LLMSettings
from conceptkit.structuring.llm.cascade import CascadeReader
from conceptkit.structuring.llm.reader import LLMReader, ReadingProtocol
from conceptkit.structuring.rule_reader import RuleReader


class ReaderSettings(Settings):
    """The settings under `reader`."""

    #: Without one, the rules read.
    llm: LLMSettings | None = None
    #: "sentences": the model points at numbered sentences. "paper": it fills every field and copies spans.
    protocol: ReadingProtocol = "sentences"
    #: Ask the model only about sentences that the rules doubt.
    cascade: bool = False
    #: An edited copy of the protocol's prompt.
    prompt: Path | None = None

    @model_validator(mode="after")
    def _check_choices_fit(self) -> Self:
        if self.llm is None and (self.cascade or self.prompt):
            raise ValueError("`cascade` and `prompt` need a language model. Name one with --llm.")
        if self.cascade and self.protocol == "paper":
            raise ValueError("`cascade` asks about single sentences. Set `protocol` to sentences.")
        return self


def make_reader(
    schema: Schema, settings: ReaderSettings, client: Client | None = None
) -> RuleReader | LLMReader:
    """Pass the `client` for `settings.llm` to read its usage afterwards."""
    if settings.llm is None:
        return RuleReader(schema)
    client = client or Client(settings.llm)
    if settings.cascade:
        return CascadeReader(schema, client, settings.prompt)
    return LLMReader(schema, client, settings.protocol, settings.prompt)
