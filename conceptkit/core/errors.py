"""The ways a command can fall short, each with its own exit status."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class InputError(ValueError):
    """The input or the call is wrong. The message names the file, the place and the fix.

    Example::

        try:
            conceptkit.structure("reports.csv", "chest_xray")
        except conceptkit.InputError as error:
            print(error)
    """


class AwaitingAnswersError(Exception):
    """Requests were written to a batch folder; the same call goes on once they are answered.

    Example::

        try:
            conceptkit.structure("reports.csv", "chest_xray", llm="batch:requests")
        except conceptkit.AwaitingAnswersError as error:
            print(error)  # Says where the requests are.
    """


class Failure(NamedTuple):
    """One record that could not be processed while the rest went on: a row of `failures.csv`."""

    id: str
    image: str
    reason: str


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest right one, or else the choices.

    >>> suggest("term", ["name", "terms"])
    "Did you mean 'terms'?"
    """
    known = list(choices)
    spellings = {choice.casefold(): choice for choice in known}
    if nearest := get_close_matches(word.casefold(), spellings, n=1):
        return f"Did you mean {spellings[nearest[0]]!r}?"
    shown = ", ".join(known[:25]) + (", ..." if len(known) > 25 else "")
    return f"Choose from: {shown}."
