"""The one language-model client: a typed request in, a validated pydantic object out."""

from conceptkit.llm.client import Client
from conceptkit.llm.prompts import inert, render
from conceptkit.llm.request import Failed, Request
from conceptkit.llm.settings import LLMSettings

__all__ = ["Client", "Failed", "LLMSettings", "Request", "inert", "render"]
