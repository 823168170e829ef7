"""What a stated value makes of a finding, whoever read it."""

from conceptkit.core.schema.concepts import Concept
from conceptkit.core.schema.findings import Status
from conceptkit.structuring.text.language import load_language, supported_languages
from conceptkit.structuring.vocabulary import load_vocabulary


def settle(concept: Concept, status: Status, value: str, text: str, language: str) -> tuple[Status, str]:
    """The status and value that `findings.csv` holds for a mention in `text`.

    A denied value is no value, and a value such as "normal" is no present finding. A text field's value is
    its span. A device is uncertain only at a stated probability, as in a draft.

    >>> size = Concept(name="size", kind="categorical", values=["normal", "enlarged"])
    >>> settle(size, "absent", "enlarged", "", "en"), settle(size, "present", "normal", "", "en")
    (('absent', ''), ('absent', 'normal'))
    """
    if concept.kind == "text" and status != "absent":
        return status, " ".join(text.split())
    if value and concept.kind == "categorical" and is_normal_value(concept, value, language):
        return "absent", value
    if status == "uncertain" and concept.kind == "presence" and "%" not in text:
        return "present", value
    return status, "" if status == "absent" else value


def is_normal_value(concept: Concept, value: str, language: str) -> bool:
    """As "normal" and "none" are. A lesion's "clear" margin is a descriptor like any other."""
    wording = value.replace("_", " ")
    for code in {"en", language}.intersection(supported_languages()):
        if {"normal", "answer", "negation_after"}.intersection(load_language(code).roles(wording)):
            return not (concept.describes and load_vocabulary().lookup(wording, code))
    return False
