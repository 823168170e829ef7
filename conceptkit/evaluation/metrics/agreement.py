"""How far readers agree with each other.

`first` and `second` hold two readers' categories per case; `ratings` holds a tuple with every reader's.
Each metric is undefined where all readers always give one and the same category.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.schema.findings import status_table
from conceptkit.evaluation.bootstrap import Estimate, Scorer
from conceptkit.evaluation.metrics.bertscore import TokenEncoder, bertscores
from conceptkit.evaluation.registry import Array, mean_metrics, metric


def _indicators(ratings: Array) -> Array:
    """From (readers, cases) to (readers, categories, cases), true where a reader chose the category."""
    codes, categories = pd.factorize(ratings.ravel())
    return codes.reshape(ratings.shape)[:, None] == np.arange(len(categories))[:, None]


def _shares(values: Array, weights: Array) -> Array:
    """The mean over the last axis of `values` in each replicate."""
    # In double precision, since kappa divides one small difference by another.
    return values.astype(float) @ weights / weights.sum(axis=0, dtype=float)


def _if_varied(shares: Array, values: Array) -> Array:
    return np.where((shares > 0).sum(axis=0) > 1, values, np.nan)


def _among_all(ratings: Array, weights: Array) -> tuple[Array, Array, int]:
    """The share of pairs of readers that agree, each category's share, and the number of readers."""
    chosen = _indicators(np.array(ratings.tolist(), dtype=object).T)
    readers, votes = len(chosen), chosen.sum(axis=0)
    agreeing = (votes * (votes - 1)).sum(axis=0) / (readers * (readers - 1))
    return _shares(agreeing, weights), _shares(votes / readers, weights), readers


@metric
def macro_f1(first: Array, second: Array, weights: Array) -> Array:
    """The mean F1 over the categories that either reader used."""
    one, other = _indicators(np.stack([first, second]))
    used = _shares(one, weights) + _shares(other, weights)
    per_category = np.where(used > 0, 2 * _shares(one & other, weights) / used, 0)
    return _if_varied(used, per_category.sum(axis=0) / (used > 0).sum(axis=0))


@metric
def cohen_kappa(first: Array, second: Array, weights: Array) -> Array:
    """Agreement beyond what the two readers' habits would give by chance."""
    one, other = _shares(_indicators(np.stack([first, second])), weights)
    chance = (one * other).sum(axis=0)
    return _if_varied(one + other, (_shares(first == second, weights) - chance) / (1 - chance))


@metric
def krippendorff_alpha(ratings: Array, weights: Array) -> Array:
    """For nominal categories."""
    observed, shares, readers = _among_all(ratings, weights)
    values = readers * weights.sum(axis=0, dtype=float)
    expected = (1 - (shares**2).sum(axis=0)) * values / (values - 1)
    return _if_varied(shares, 1 - (1 - observed) / expected)


@metric
def gwet_ac1(ratings: Array, weights: Array) -> Array:
    """Unlike kappa, it stays high when readers agree on a rare finding. Categories are those in use."""
    observed, shares, _ = _among_all(ratings, weights)
    chance = (shares * (1 - shares)).sum(axis=0) / (len(shares) - 1)
    return _if_varied(shares, (observed - chance) / (1 - chance))


mean_metrics(span_bertscore="span_similarity")


def agreement_estimates(
    findings: Mapping[str, pd.DataFrame],
    ids: Sequence[str],
    concepts: Sequence[str],
    patients: Sequence[str],
    scorer: Scorer,
    encoder: TokenEncoder | str | None = None,
) -> list[Estimate]:
    """Compare two or more readers' findings on the reports `ids`, whose patients are `patients`.

    The categories are the three statuses and "unmentioned". Each pair, as system "A vs B", gets macro F1
    and kappa, and with an `encoder` BERTScore on the cases where either quotes a span. System "all readers"
    gets alpha and AC1.
    """
    if len(findings) < 2:
        raise InputError("Agreement needs two or more findings files. Name another.")
    if isinstance(encoder, str):
        encoder = TokenEncoder(encoder)
    index = pd.MultiIndex.from_product([ids, concepts], names=["id", "concept"])
    cases = index.to_frame(index=False).assign(patient=np.repeat(np.asarray(patients), len(concepts)))
    statuses = {
        name: status_table(frame, ids, concepts).to_numpy().ravel() for name, frame in findings.items()
    }
    spans = {name: _spans(frame, index) for name, frame in findings.items()} if encoder else {}
    estimates = []
    for one, other in combinations(findings, 2):
        system = f"{one} vs {other}"
        pair = cases.assign(first=statuses[one], second=statuses[other])
        estimates += scorer.score(system, pair, ["macro_f1", "cohen_kappa"])
        if encoder and any(spans[one]) and any(spans[other]):
            quoted = (spans[one] != "") | (spans[other] != "")
            similarity = bertscores(spans[one][quoted].tolist(), spans[other][quoted].tolist(), encoder).f1
            estimates += scorer.score(
                system, cases[quoted].assign(span_similarity=similarity), ["span_bertscore"]
            )
    everyone = cases.assign(ratings=list(zip(*statuses.values(), strict=True)))
    return estimates + scorer.score("all readers", everyone, ["krippendorff_alpha", "gwet_ac1"])


def _spans(findings: pd.DataFrame, index: pd.MultiIndex) -> Array:
    """All that a reader quotes for each report and concept, in the report's order."""
    quotes = findings.sort_values(["column", "start"]).drop_duplicates(["id", "concept", "text"])
    joined = quotes.groupby(["id", "concept"])["text"].agg(" ".join).str.strip()
    return joined.reindex(index, fill_value="").to_numpy(dtype=object)
