"""Figures of classification results. `cases` are the registry's: `concept`, `truth` and `probability`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from conceptkit.evaluation.bootstrap import Estimate

# Matplotlib and scikit-learn are imported where they are used, since most commands draw nothing.
if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which most colour-blind readers can tell apart.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#555555"]
_LINE_STYLES = [style for style in ("-", "--", ":") for _ in COLOURS]
MAX_CURVES = len(_LINE_STYLES)


def new_axes(x: str, y: str, size: tuple[float, float] = (4.6, 4.2)) -> tuple[Figure, Axes]:
    """An empty plot in the pages' style, with its axes labelled `x` and `y`. `size` is in inches."""
    from matplotlib.figure import Figure

    figure = Figure(size, layout="constrained")
    axes = figure.subplots()
    axes.set(xlabel=x, ylabel=y)
    axes.set_prop_cycle(color=COLOURS * 3, linestyle=_LINE_STYLES)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.2)
    return figure, axes


def literal(text: str) -> str:
    """Users' text as a label: matplotlib reads dollar signs as mathematics."""
    return text.replace("$", r"\$").replace("_", " ")


def intervals(estimates: Sequence[Estimate]) -> Figure:
    """One metric per concept, a dot with its interval for each system."""
    concepts = list(dict.fromkeys(estimate.concept for estimate in estimates))
    systems = list(dict.fromkeys(estimate.system for estimate in estimates))
    height = 1.4 + len(concepts) * (0.16 + 0.07 * len(systems))
    figure, axes = new_axes(literal(estimates[0].metric), "", (7, height))
    for index, system in enumerate(systems):
        own = [estimate for estimate in estimates if estimate.system == system]
        rows = np.array([concepts.index(estimate.concept) for estimate in own]) + 0.7 * (
            (index + 0.5) / len(systems) - 0.5
        )
        value, low, high = np.array([[one.value, one.low, one.high] for one in own], float).T
        colour = COLOURS[index % len(COLOURS)]
        axes.hlines(rows, low, high, colour, linewidth=1.2)
        marker = "osD"[index // len(COLOURS) % 3]
        axes.scatter(value, rows, s=16, c=colour, marker=marker, label=literal(system), zorder=3)
    axes.set_yticks(range(len(concepts)), map(literal, concepts))
    axes.set_ylim(len(concepts) - 0.5, -0.5)
    figure.legend(loc="outside upper center", ncols=min(3, len(systems)), frameon=False, fontsize=9)
    return figure


def roc(cases: pd.DataFrame) -> Figure:
    """Each concept's ROC curve."""
    from sklearn.metrics import roc_curve

    figure, axes = new_axes("1 - specificity", "Sensitivity", (4.6, 5.2))
    for concept, part in _two_class_concepts(cases):
        axes.plot(*roc_curve(part["truth"], part["probability"])[:2], label=literal(concept), linewidth=1.2)
    return _with_legend(figure)


def precision_recall(cases: pd.DataFrame) -> Figure:
    """Each concept's precision against its recall."""
    from sklearn.metrics import precision_recall_curve

    figure, axes = new_axes("Recall", "Precision", (4.6, 5.2))
    for concept, part in _two_class_concepts(cases):
        precision, recall, _ = precision_recall_curve(
            part["truth"], part["probability"], drop_intermediate=True
        )
        axes.step(recall, precision, where="post", label=literal(concept), linewidth=1.2)
    return _with_legend(figure)


def calibration(cases: pd.DataFrame) -> Figure:
    """Observed frequency against predicted probability, in ten equally wide bins."""
    from sklearn.calibration import calibration_curve

    figure, axes = new_axes("Predicted probability", "Observed frequency")
    observed, predicted = calibration_curve(
        cases["truth"], cases["probability"], n_bins=10, strategy="uniform", pos_label=True
    )
    axes.plot(predicted, observed, marker="o")
    axes.plot([0, 1], [0, 1], color="#999999", linestyle=":")
    return figure


def training_curves(history: Sequence[Mapping[str, float]]) -> Figure:
    """Every logged loss, by epoch."""
    figure, axes = new_axes("Epoch", "Loss")
    for name, values in pd.DataFrame(history).filter(like="loss").items():
        axes.plot(values.index + 1, values, label=literal(name), marker=".")
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes.legend(frameon=False)
    return figure


def _two_class_concepts(cases: pd.DataFrame) -> list[Any]:
    groups = cases.groupby("concept", sort=False)
    return [(concept, part) for concept, part in groups if part["truth"].nunique() == 2][:MAX_CURVES]


def _with_legend(figure: Figure) -> Figure:
    if figure.axes[0].lines:
        figure.legend(loc="outside lower center", ncols=3, frameon=False, fontsize=7)
    return figure
