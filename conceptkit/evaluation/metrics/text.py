"""Metrics of text: how much of a report a template holds, and how good an explanation is.

For a template, a case is a report: `matched` of its `keys` have a field, and the report is compared with
the one written back from the filled template.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import numpy as np

from conceptkit.evaluation.registry import Array, mean_metrics, metric, weighted_mean

#: A report whose round trip scores below this lies in the tail, as does a field that fewer reports need.
TAIL_ROUGE_L, TAIL_USE = 0.5, 0.01
#: The ratings that MedCBR's rubric allows. Interpretation is any share of the predicted concepts.
LEVELS = {"integration": (0, 0.25, 0.75, 1), "assignment": (0, 0.8, 1)}
# Chinese and Japanese are compared character by character.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
_TOKEN = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_CHRF_ORDERS, _CHRF_BETA = range(1, 7), 2

mean_metrics(rouge_1="rouge_1", rouge_2="rouge_2", rouge_l="rouge_l", chrf="chrf", bertscore="bertscore_f1")
# As a language model marks them: primary diagnosis accuracy, key finding preservation, clinical actionability.
mean_metrics(pda="pda", kfp="kfp", ca="ca")
# MedCBR's rubric, as readers rate it: concept interpretation, concept integration and BI-RADS assignment.
mean_metrics(cints="interpretation", cigs="integration", bas="assignment")
# The same from a program's checks against the guideline, which are no substitute for a reader.
mean_metrics(
    automatic_cints="checked_interpretation",
    automatic_cigs="checked_integration",
    automatic_bas="checked_assignment",
)


@metric
def case_coverage(matched: Array, keys: Array, weights: Array) -> Array:
    """The mean share of a report's keys that have a field."""
    return weighted_mean(matched / np.maximum(keys, 1), weights, among=keys > 0)


@metric
def key_coverage(matched: Array, keys: Array, weights: Array) -> Array:
    """The share of all reports' keys that have a field."""
    return weighted_mean(matched, weights) / weighted_mean(keys, weights)


@metric
def key_tail_ratio(used: Array, weights: Array) -> Array:
    """The share of the fields that hardly any report needs. Each cell of `used` has a boolean per field."""
    shares = np.stack(list(used)).T.astype(weights.dtype) @ weights / weights.sum(axis=0)
    return (shares < TAIL_USE).sum(axis=0) / np.float64(len(shares))


@metric
def report_tail_ratio(rouge_l: Array, weights: Array) -> Array:
    """The share of reports that the template holds badly."""
    return weighted_mean(rouge_l < TAIL_ROUGE_L, weights)


def overlap(candidates: Sequence[str], references: Sequence[str]) -> dict[str, Array]:
    """The columns `rouge_1`, `rouge_2`, `rouge_l` (all F1) and `chrf`, from 0 to 1, for each pair."""
    pairs = list(zip(candidates, references, strict=True))
    scores = {pair: [*_rouge(*pair), _chrf(*pair)] for pair in set(pairs)}
    columns = np.array([scores[pair] for pair in pairs], float).reshape(-1, 4).T
    return dict(zip(["rouge_1", "rouge_2", "rouge_l", "chrf"], columns, strict=True))


def _shared_ngrams(one: Sequence[str], other: Sequence[str], n: int) -> tuple[int, int, int]:
    """How many n-grams both have, and how many each has."""
    first, second = (Counter(own[at : at + n] for at in range(len(own) - n + 1)) for own in (one, other))
    return (first & second).total(), first.total(), second.total()


def _rouge(*texts: str) -> list[float]:
    one, other = (tuple(_TOKEN.findall(unicodedata.normalize("NFKC", text).lower())) for text in texts)
    # The longest common subsequence, with a row of its table in the bits of one integer (Allison and Dix).
    places, row = Counter[str](), 0
    for place, token in enumerate(one):
        places[token] |= 1 << place
    for token in other:
        matches = places[token] | row
        row = matches & ~(matches - (row << 1 | 1))
    counts = [*(_shared_ngrams(one, other, n) for n in (1, 2)), (row.bit_count(), len(one), len(other))]
    return [2 * shared / max(1, first + second) for shared, first, second in counts]


def _chrf(*texts: str) -> float:
    one, other = ("".join(text.split()) for text in texts)
    counts = np.array([_shared_ngrams(one, other, n) for n in _CHRF_ORDERS])
    counts = counts[counts[:, 1:].all(axis=1)]
    if not counts[:, 0].any():
        return 0
    precision, recall = (counts[:, :1] / counts[:, 1:]).mean(axis=0)
    return (1 + _CHRF_BETA**2) * precision * recall / (_CHRF_BETA**2 * precision + recall)
