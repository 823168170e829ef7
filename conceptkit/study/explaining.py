"""Explanations for any model's predictions, written chunk by chunk so that memory stays flat."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from conceptkit.core.runs.run import Run
from conceptkit.core.training import ranks
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.records import Evidence, Explanation, append_explanations, read_evidence
from conceptkit.report import explanations
from conceptkit.report.page import Page


def explain(explainer: Explainer, cases: Sequence[Evidence]) -> list[Explanation]:
    """With a share of the cases on each rank. A language model's client does its own sharing."""
    return explainer.explain(cases) if explainer.client else ranks.spread(explainer.explain, cases)


@dataclass
class ExplanationFile:
    """A run's `explanations.jsonl`, and what its pages need of it."""

    run: Run
    explainer: Explainer
    first: list[Explanation] = field(default_factory=list)
    _tally: Counter[str] = field(default_factory=Counter)
    _waiting: list[pd.DataFrame] = field(default_factory=list)

    def add(self, predictions: pd.DataFrame) -> None:
        # A language model is asked about all at once, so that a batch folder needs one round.
        if self.explainer.client:
            self._waiting.append(predictions)
        else:
            self._write(predictions)

    def finish(self, page: Page) -> None:
        """Write what is left, and put the totals on `page` and into the summary."""
        if self.explainer.client:
            self._write(pd.concat(self._waiting, ignore_index=True))
            self.run.record["llm"] = self.explainer.client.usage()
        self.run.say(explanations.add_tally(page, self._tally))

    def _write(self, predictions: pd.DataFrame) -> None:
        with self.run.stage("Explaining"):
            explained = explain(self.explainer, read_evidence(predictions))
        append_explanations(explained, self.run / "explanations.jsonl")
        self._tally.update(explanations.tally(explained))
        self.first += explained[: explanations.MAX_CASES - len(self.first)]
