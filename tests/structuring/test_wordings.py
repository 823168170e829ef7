import re

import pytest

from benchmarks.reader_wordings import lines, mistakes, wordings
from conceptkit.structuring.text.language import load_language
from conceptkit.structuring.text.scope import Scope
from conceptkit.structuring.text.tokens import TOKEN

CASES = list(wordings("mended.txt"))


@pytest.mark.parametrize("kind", dict.fromkeys(case.kind for case in CASES))
def test_hard_wordings_are_read_rightly(kind):
    wrong = {case.report: found for case in CASES if case.kind == kind and (found := mistakes(case))}
    assert not wrong


def test_denials_in_clinical_notes():
    sentences = lines("negation_mended.txt")
    assert len(sentences) > 150
    assert not [line for line in sentences if misjudged(line)]


def misjudged(line):
    """The marked findings that the cues deny wrongly, or fail to."""
    tokens, places = [], []
    for number, piece in enumerate(re.split(r"\[(.+?)]", line)):
        start = len(tokens)
        tokens += TOKEN.findall(piece)
        if number % 2:
            places.append((start, len(tokens), piece))
    return [
        piece
        for start, end, piece in places
        if (Scope(tokens, load_language("en"), [(start, end)]).status(start, end) == "absent")
        != (piece[0] == "-")
    ]
