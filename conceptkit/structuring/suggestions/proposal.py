"""Puts the suggestions for a schema together, and scores them on reports that they were not learned from."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.files import digest
from conceptkit.core.progress import track
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.structuring.suggestions.changes import Suggestion, apply
from conceptkit.structuring.suggestions.corpus import SentenceIndex
from conceptkit.structuring.suggestions.learning import learn
from conceptkit.structuring.suggestions.reference import Reference, labels_of, positives_of
from conceptkit.structuring.suggestions.unlabelled import CorpusEvidence

#: A larger corpus is sampled, and so are more labelled reports.
MAX_REPORTS, MAX_LABELLED = 20_000, 2_000
FOLDS = 3


@dataclass(frozen=True)
class Proposal:
    """What `suggest_schema` proposes."""

    #: The schema with every recommended suggestion applied.
    schema: Schema
    #: In the order of the schema's concepts.
    suggestions: list[Suggestion]
    #: How many reports the suggestions' counts are taken from.
    reports: int
    #: By concept, and as `macro`: the reference's `positives`, and F1 `before` and `after` on held-out
    #: reports. None without a reference, or with too few reports to hold any out.
    scores: pd.DataFrame | None = None


def sample(reports: Sequence[Report], count: int, seed: int = 0) -> list[Report]:
    """At most `count` reports, chosen at random, whatever order they come in."""
    return sorted(reports, key=lambda report: digest([seed, report.id]))[:count]


def propose(schema: Schema, reports: Sequence[Report], reference: Reference | None = None) -> Proposal:
    """The terms and exclusions that `schema` lacks for `reports`, and for reproducing the `reference`.

    >>> schema = Schema.load({"name": "knee", "concepts": [{"name": "tear"}]})
    >>> reports = [Report("1", {"report": "A tear (TR)."}), Report("2", {"report": "No TR."})]
    >>> [found] = propose(schema, reports).suggestions
    >>> found.phrase, found.reports, found.examples
    ('=TR', 1, ('No TR.',))
    """
    ids = set().union(*map(reference.ids, schema.leaves)) if reference else set()
    labelled = sample([report for report in reports if report.id in ids], MAX_LABELLED)
    if reference and not labelled:
        raise InputError(
            f"The findings label none of these reports for any concept of schema {schema.name!r}. "
            "Use the same --id-column and concept names as when they were made."
        )
    others = sample([report for report in reports if report.id not in ids], MAX_REPORTS - len(labelled))
    corpus = SentenceIndex(schema, [*labelled, *others])
    suggestions = _suggestions(schema, corpus, reference, [report.id for report in labelled], guesses=True)
    order = {leaf.name: place for place, leaf in enumerate(schema.leaves)}
    return Proposal(
        apply(schema, (each for each in suggestions if each.recommended)),
        sorted(suggestions, key=lambda each: (order[each.concept], not each.recommended, -each.reports)),
        len(corpus.reports),
        _cross_validate(schema, labelled, reference) if reference else None,
    )


def _suggestions(
    schema: Schema, corpus: SentenceIndex, reference: Reference | None, ids: Collection[str], *, guesses: bool
) -> list[Suggestion]:
    learned = learn(schema, corpus, reference, ids) if reference else []
    improved = apply(schema, learned)
    kept = [change for change, _ in corpus.effects(schema, learned)] if guesses else learned
    known = set(ids)
    found = positives_of(corpus.read(improved, ids))
    for change, changed in corpus.effects(
        improved, CorpusEvidence(improved, corpus).candidates(guesses=guesses)
    ):
        leaf = schema[change.concept]
        checked = changed & known & reference.ids(leaf) if reference else set()
        if reference and checked:  # The reference overrules what the corpus suggests.
            truth = labels_of(reference.positives, leaf, checked)
            tried = positives_of(corpus.read(apply(improved, [change]), checked))
            if len(labels_of(tried, leaf, checked) ^ truth) > len(labels_of(found, leaf, checked) ^ truth):
                continue
        if changed:
            kept.append(change)
    return kept


def _cross_validate(schema: Schema, reports: Sequence[Report], reference: Reference) -> pd.DataFrame | None:
    """Each report is read with what the other folds teach. Copies of one text stay in one fold."""
    texts = {text: place % FOLDS for place, text in enumerate(dict.fromkeys(each.text for each in reports))}
    if len(texts) < FOLDS:
        return None
    corpus = SentenceIndex(schema, reports)
    counts = {leaf.name: Counter[str]() for leaf in schema.leaves if reference.ids(leaf)}
    for fold in track(range(FOLDS), "Testing on held-out reports", FOLDS):
        held_out = {report.id for report in reports if texts[report.text] == fold}
        training = [report.id for report in reports if report.id not in held_out]
        changes = _suggestions(schema, corpus, reference, training, guesses=False)
        for stage, each in {"before": schema, "after": apply(schema, changes)}.items():
            found = positives_of(corpus.read(each, held_out))
            for name, count in counts.items():
                ids = held_out & reference.ids(schema[name])
                truth, labels = (labels_of(side, schema[name], ids) for side in (reference.positives, found))
                count.update({f"{stage} hits": len(truth & labels), f"{stage} all": len(truth) + len(labels)})
                count["positives"] += len(truth) * (stage == "after")
    total = pd.DataFrame.from_dict({name: dict(count) for name, count in counts.items()}, orient="index")
    scores = total[["positives"]].assign(
        **{stage: 2 * total[f"{stage} hits"] / total[f"{stage} all"] for stage in ("before", "after")}
    )
    scores.loc[scores["positives"] == 0, ["before", "after"]] = float("nan")
    scores.loc["macro"] = [scores["positives"].sum(), scores["before"].mean(), scores["after"].mean()]
    return scores.astype({"positives": int}).rename_axis("concept")
