"""Trying templates on test reports: who extracts, matches, fills, writes and judges, and their estimates."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import pandas as pd

from conceptkit.astar.llm.extractor import LLMExtractor
from conceptkit.astar.rules.extractor import RuleExtractor
from conceptkit.astar.scoring.fidelity import FidelityScorer, cases_of
from conceptkit.astar.scoring.judge import TemplateJudge
from conceptkit.astar.scoring.matching import RuleMatcher
from conceptkit.astar.scoring.reconstruction import RuleWriter
from conceptkit.astar.scoring.recovery import best_candidates, candidates
from conceptkit.astar.settings import ASTARSettings
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import Reader, findings_frame
from conceptkit.core.schema.labels import table_labels
from conceptkit.evaluation.bootstrap import MACRO, Estimate
from conceptkit.evaluation.metrics.bertscore import TokenEncoder
from conceptkit.llm import Client
from conceptkit.structuring.readers import make_reader
from conceptkit.study.scoring import examinations, with_truth
from conceptkit.study.study import Study


class TemplateScorer:
    """Tests templates on `reports`."""

    def __init__(
        self,
        study: Study,
        reports: Sequence[Report],
        settings: ASTARSettings,
        language: str,
        seed: int | None,
    ) -> None:
        self._study, self._reports, self._settings = study, reports, settings
        self._language, self._seed = language, seed
        self._examined = examinations(study)
        self._filler_client, self._judge_client = (
            Client(own, study.cache, study.ranks) if own else study.client
            for own in (settings.scoring.filler, settings.scoring.judge)
        )

    def _filler(self, schema: Schema) -> Reader:
        own, reader = self._settings.scoring.filler, self._study.job.reader
        in_language = schema.model_copy(update={"language": self._language})
        return make_reader(
            in_language, reader.model_copy(update={"llm": own or reader.llm}), self._filler_client
        )

    @cached_property
    def _fidelity(self) -> FidelityScorer:
        language, cases = self._language, cases_of(self._reports, self._language)
        self._study.run.skip(
            sorted({report.id for report in self._reports} - {case.id for case in cases}),
            f"test reports of {self._study.dataset.name} without findings",
        )
        if client := self._judge_client:
            judge = TemplateJudge(client, language)
            return FidelityScorer(cases, LLMExtractor(client, language), judge, self._filler, judge, judge)
        matcher = RuleMatcher(language, self._study.towers.text(self._settings.text, language))
        return FidelityScorer(cases, RuleExtractor(language), matcher, self._filler, RuleWriter(language))

    def score(self, templates: Mapping[str, Schema], *, brief: bool = False) -> list[Estimate]:
        """Coverage and fidelity. `brief` leaves out BERTScore and the scores without free text."""
        run, scoring, encoder = self._study.run, self._settings.scoring, None
        with run.stage("Testing templates"):
            if scoring.bertscore and not brief:
                default = self._study.towers.text(self._settings.text, self._language).pretrained.folder
                encoder = TokenEncoder(scoring.bertscore_model or str(default))
            cases = self._fidelity.score(templates, encoder)
            run.failures = list(dict.fromkeys(run.failures) | self._fidelity.failures)
            scorer = self._study.scorer("reports", self._seed)
            return [
                estimate
                for system, frame in cases.items()
                if system in templates or not brief
                for estimate in scorer.score(
                    system, frame.assign(concept="template").join(self._examined, on="id")
                )
                if estimate.concept == MACRO
            ]

    def recovery(self, templates: Mapping[str, Schema], train: Sequence[Report]) -> list[Estimate]:
        """For the concepts of the study's schema that the table labels. Fields are chosen on `train`."""
        study = self._study
        table, concepts = study.dataset.table, study.given_schema.visible if study.given_schema else []
        labels = table_labels(table, study.dataset.columns.ids(table), [leaf.name for leaf in concepts])
        estimates = []
        for system, schema in templates.items() if len(labels.columns) else ():
            reports = [*train, *self._reports]
            with study.run.stage("Recovering concepts"):
                findings, failures = self._filler(schema).read(reports)
            study.run.failures += failures
            categorical = [leaf.name for leaf in schema.leaves if leaf.kind == "categorical"]
            stated = candidates(findings_frame(findings), [report.id for report in reports], categorical)
            stated = stated.drop([one.id for one in failures])
            is_tested = stated.index.isin([report.id for report in self._reports])
            chosen = best_candidates(stated[~is_tested], labels.loc[stated.index[~is_tested]])
            study.run.record.setdefault("recovered_by", {})[system] = chosen
            said = pd.DataFrame({concept: stated.loc[is_tested, name] for concept, name in chosen.items()})
            rows = said.rename_axis(index="id", columns="concept").stack().rename("predicted").reset_index()
            scores = study.scorer(seed=self._seed).score(
                system, with_truth(rows, labels, self._examined), ["f1"]
            )
            estimates += [estimate.model_copy(update={"metric": "recovery_f1"}) for estimate in scores]
        return estimates
