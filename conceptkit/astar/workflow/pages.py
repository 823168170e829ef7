"""Sections about an induced template and about the tests of any template."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from conceptkit.astar.induction import Induction
from conceptkit.astar.template.selection import OVER_LIMIT
from conceptkit.evaluation.bootstrap import MACRO, Estimate
from conceptkit.report import plots
from conceptkit.report.metrics import add_concept_plot, add_metric_table
from conceptkit.report.page import Page

_EXAMPLES = 3
_UNCOVERED_SHOWN = 25
_LABELS_ON_MAP = 30


def add_template(page: Page, induction: Induction) -> None:
    """The template's tree, with the support of each field."""
    schema, pool = induction.schema, induction.pool
    held = {member for slot in induction.slots.values() for member in slot.members}
    share = sum(pool.supports[member] for member in held) / sum(pool.supports)
    page.facts(
        {
            "Fields": len(schema.leaves),
            "Distinct reports or patients": pool.corpus.size,
            "Distinct spans": len(pool.spans),
            "Clusters": max(induction.clusters.labels) + 1,
            "Their silhouette": f"{induction.clusters.silhouette:.2f}",
            "Mentions in an induced field": f"{share:.0%}",
        }
    )
    groups = [
        (path, [leaf for _, leaf in own]) for path, own in groupby(schema.walk(), key=lambda pair: pair[0])
    ]
    note = "Support counts the distinct reports, or patients, that affirm or deny a field."
    page.section("template_tree", "The template", note, groups=groups, total=pool.corpus.size)


def add_uncovered(page: Page, induction: Induction) -> None:
    """Only slots that passed the test of support are named: the others may quote a single report."""
    counts = Counter(outcome.reason for outcome in induction.outcomes)
    frame = pd.DataFrame(counts.most_common(), columns=["what became of them", "slots"])
    page.table("Slots without a field of their own", frame, "The stages folder lists each by name.")
    if missed := [
        (outcome.slot.replace("_", " "), outcome.support)
        for outcome in induction.outcomes
        if outcome.reason == OVER_LIMIT
    ]:
        frame = pd.DataFrame(missed[:_UNCOVERED_SHOWN], columns=["slot", "support"])
        page.table("Still uncovered", frame, "The next fields that a higher max_fields would add.")


def add_cluster_map(page: Page, induction: Induction) -> None:
    """The clusters in two dimensions, labelled with the names of fields only."""
    pool, labels = induction.pool, np.array(induction.clusters.labels)
    clusters: list[int] = np.unique(labels).tolist()
    if len(clusters) < 4:
        return
    label_of = dict(zip(pool.entities, induction.clusters.labels, strict=True))
    field_of = {member: slot.subject for slot in induction.slots.values() for member in slot.members}
    mentions: dict[int, Counter[str]] = {cluster: Counter() for cluster in clusters}
    for member, span in enumerate(pool.spans):
        mentions[label_of[span.entity]][field_of.get(member, "")] += pool.supports[member]
    centres = np.stack([induction.vectors[labels == cluster].mean(axis=0) for cluster in clusters])
    start = PCA(2, random_state=0).fit_transform(centres)
    x, y = (
        TSNE(perplexity=min(15, len(clusters) / 4), init=start * 1e-3, max_iter=400, random_state=0)
        .fit_transform(centres)
        .T
    )
    sizes = np.array([counts.total() for counts in mentions.values()])
    held = np.array([1 - counts[""] / counts.total() for counts in mentions.values()]) >= 0.5
    figure, axes = plots.new_axes("", "", (10, 6.5))
    for chosen, colour, name in (
        (held, plots.COLOURS[0], "mostly in a field"),
        (~held, plots.COLOURS[1], "mostly not"),
    ):
        axes.scatter(
            x[chosen],
            y[chosen],
            s=8 + 400 * np.sqrt(sizes / sizes.max())[chosen],
            c=colour,
            alpha=0.5,
            label=name,
            linewidths=0,
        )
    written: dict[str, tuple[float, float]] = {}
    for at in np.argsort(-sizes):
        [(name, _)] = mentions[clusters[at]].most_common(1)
        is_crowded = any(
            abs(x[at] - u) < np.ptp(x) / 7 and abs(y[at] - v) < np.ptp(y) / 30 for u, v in written.values()
        )
        if name and name not in written and not is_crowded and len(written) < _LABELS_ON_MAP:
            written[name] = x[at], y[at]
            axes.annotate(plots.literal(name), written[name], fontsize=9, ha="center", va="center")
    axes.set_axis_off()
    figure.legend(loc="outside lower center", ncols=2, frameon=False, markerscale=0.6)
    page.figures(
        "Map of the clusters", {"Like clusters lie near each other; area grows with their mentions.": figure}
    )


def add_examples(page: Page, induction: Induction) -> None:
    """Sentences from the reports, so only for a confidential page."""
    corpus, rows = induction.pool.corpus, []
    for leaf in induction.schema.leaves:
        if slot := induction.slots.get(leaf.name):
            lines = sorted(
                induction.pool.lines_of(slot.members), key=lambda line: (-len(corpus.sources[line]), line)
            )
            rows += [
                (leaf.label, len(corpus.sources[line]), corpus.lines[line].text) for line in lines[:_EXAMPLES]
            ]
    page.table(
        "The commonest sentences behind each field",
        pd.DataFrame(rows, columns=["field", "support", "sentence"]),
    )


def add_scores(page: Page, estimates: Sequence[Estimate]) -> None:
    """The tables of coverage, fidelity and recovery."""
    full = [one for one in estimates if not one.system.rpartition("-n")[2].isdecimal()]
    tables = {
        "Coverage": ["case_coverage", "key_coverage", "key_tail_ratio"],
        "Information fidelity": ["rouge_1", "rouge_2", "rouge_l", "chrf", "bertscore", "report_tail_ratio"],
        "Diagnostic fidelity": ["pda", "kfp", "ca"],
    }
    for title, metrics in tables.items():
        add_metric_table(page, title, full, metrics, "Rows ending in -structured leave out free-text fields.")
    if not any(one.metric == "pda" for one in full):
        page.table(
            "Diagnostic fidelity",
            pd.DataFrame(),
            "Not run: it needs impressions, and a language model as judge.",
        )
    add_metric_table(
        page, "Concept recovery", full, ["recovery_f1"], "The best single field for each labelled concept."
    )
    add_concept_plot(page, "Recovery of each concept", full, "recovery_f1")


def add_scaling(page: Page, estimates: Sequence[Estimate], sizes: Mapping[str, int]) -> None:
    """`sizes` gives the number of reports that each system was induced from."""
    figure, axes = plots.new_axes("Reports", "", (7, 4))
    for metric in ("key_coverage", "case_coverage", "rouge_l", "key_tail_ratio", "report_tail_ratio"):
        own = [one for one in estimates if one.metric == metric and one.concept == MACRO and not one.subgroup]
        points = sorted(
            (sizes[one.system], one.value) for one in own if one.system in sizes and one.value is not None
        )
        axes.plot(*zip(*points, strict=True), marker="o", label=plots.literal(metric))
    axes.set_xscale("log", base=2)
    ticks = [size for size in sizes.values() if size.bit_count() == 1]
    axes.set_xticks(ticks, [str(tick) for tick in ticks])
    axes.set_ylim(0, 1)
    figure.legend(loc="outside right center", frameon=False)
    page.figures("Scaling", {"Templates from ever more reports, on the same held-out ones.": figure})
