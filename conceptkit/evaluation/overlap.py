"""How much of a text another one repeats: ROUGE and chrF, in any script."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from conceptkit.evaluation.registry import Array, metric, weighted_mean

#: A report whose round trip scores below this lies in the tail.
TAIL_ROUGE_L = 0.5
_ROUGES = {"rouge_1": "rouge1", "rouge_2": "rouge2", "rouge_l": "rougeL"}
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
_TOKEN = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")


class _Tokenizer:
    """rouge-score's own drops all but a to z, so that equal Chinese texts would score 0."""

    def tokenize(self, text: str) -> list[str]:
        return _TOKEN.findall(unicodedata.normalize("NFKC", text).lower())


def overlap(candidates: Sequence[str], references: Sequence[str]) -> dict[str, Array]:
    """The columns `rouge_1`, `rouge_2`, `rouge_l` (all F1) and `chrf`, from 0 to 1, for each pair."""
    # Imported here because the registry imports this file for every metric.
    from rouge_score.rouge_scorer import RougeScorer
    from sacrebleu.metrics.chrf import CHRF

    rouge, character_f = RougeScorer(list(_ROUGES.values()), tokenizer=_Tokenizer()), CHRF()
    pairs = list(zip(candidates, references, strict=True))
    scores = {
        (candidate, reference): [
            *(score.fmeasure for score in rouge.score(reference, candidate).values()),
            character_f.sentence_score(candidate, [reference]).score / 100,
        ]
        for candidate, reference in set(pairs)
    }
    columns = np.array([scores[pair] for pair in pairs], float).reshape(-1, 4).T
    return dict(zip([*_ROUGES, "chrf"], columns, strict=True))


@metric
def rouge_1(rouge_1: Array, weights: Array) -> Array:
    return weighted_mean(rouge_1, weights)


@metric
def rouge_2(rouge_2: Array, weights: Array) -> Array:
    return weighted_mean(rouge_2, weights)


@metric
def rouge_l(rouge_l: Array, weights: Array) -> Array:
    return weighted_mean(rouge_l, weights)


@metric
def chrf(chrf: Array, weights: Array) -> Array:
    return weighted_mean(chrf, weights)


@metric
def bertscore(bertscore_f1: Array, weights: Array) -> Array:
    return weighted_mean(bertscore_f1, weights)


@metric
def report_tail_ratio(rouge_l: Array, weights: Array) -> Array:
    return weighted_mean(rouge_l < TAIL_ROUGE_L, weights)
