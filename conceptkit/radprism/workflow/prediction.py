"""`predict` for RadPRISM: the table, the overlays, the drafts, the explanations and the pages."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import pandas as pd
from pydantic import Field

from conceptkit.core.errors import Failure
from conceptkit.core.files import digest
from conceptkit.core.parallel import prefetch
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Prompts
from conceptkit.core.schema.findings import POSITIVE, STATUSES
from conceptkit.core.tables import read_table, write_csv
from conceptkit.evaluation.decisions import OperatingPoint, describe_gaps
from conceptkit.explain import records
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.records import Explanation
from conceptkit.explain.sources import load_guideline
from conceptkit.radprism.model import RadPRISMModel, RadPRISMPredictions
from conceptkit.radprism.retrieval.consistency import judged
from conceptkit.radprism.workflow.pages import MAP_NOTE, add_examinations, overlay_of
from conceptkit.report import explanations
from conceptkit.report.page import Page
from conceptkit.study.prediction import Predictor, PredictSettings

_STATUSES = (
    "A finding is present where it is more likely than not, and uncertain above a screening threshold that "
    "favours sensitivity. Most uncertain findings are not there."
)
_OVERLAID = {"present": ["present"], "flagged": POSITIVE, "all": ["", *STATUSES]}


class RadPRISMPredictSettings(PredictSettings, OperatingPoint):
    """What `predict` can be told about a RadPRISM model."""

    #: Which concepts get an overlay file. "flagged" is present or uncertain.
    overlays: Literal["present", "flagged", "all", "none"] = "present"
    overlay_side: int = Field(default=512, ge=32)
    #: Have the language model judge `consistency` in predictions.csv, as in the paper.
    judge: bool = False

    @property
    def asks_llm(self) -> bool:
        return self.judge or super().asks_llm


class RadPRISMPredictor(Predictor[RadPRISMModel, RadPRISMPredictions]):
    """Adds overlays and drafts to the shared tables."""

    title = "RadPRISM"
    settings_type = RadPRISMPredictSettings
    settings: RadPRISMPredictSettings
    cases_shown = 24

    def write(self) -> None:
        self.model = self.model.at(self.settings)
        for gap in describe_gaps(self.model.rules):
            self.run.warn(gap)
        super().write()

    def predict(self, images: pd.DataFrame, failures: list[Failure]) -> RadPRISMPredictions | None:
        answers = self.model.predict_batch(images, failures, self.settings.overlay_side)
        if answers and answers.readout.maps is not None and self.settings.overlays != "none":
            statuses = _OVERLAID[self.settings.overlays]
            answers.predictions["overlay"] = _write_overlays(self.run, self.model, answers, statuses)
        return answers

    def tables(self, answers: RadPRISMPredictions) -> dict[str, pd.DataFrame]:
        return super().tables(answers) | {"drafts.csv": self.model.draft(answers)}

    def count(self, answers: RadPRISMPredictions) -> Counter[tuple[str, str]]:
        return Counter(zip(answers.examinations["status"], answers.examinations["concept"], strict=True))

    def make_explainer(self) -> Explainer:
        schema, source = self.model.schema, self.settings.guideline
        # A zero-shot prompt is one example of its concept, such as a kind of device, which may not be this one.
        plain = [leaf.model_copy(update={"prompts": Prompts()}) for leaf in schema.leaves]
        guideline = load_guideline(source, schema) if source else None
        return Explainer(schema.model_copy(update={"concepts": plain}), guideline, self.client)

    def evidence(self, answers: RadPRISMPredictions) -> list[records.Evidence]:
        only_view = answers.images.drop_duplicates("id", keep=False).set_index("id")["image"]
        rows = answers.examinations
        return records.read_evidence(
            rows.assign(image=only_view.reindex(rows["id"], fill_value="").to_numpy())
        )

    def revise(self) -> None:
        """The judge sees all images at once, so that a batch folder needs one round."""
        if self.settings.judge:
            ranks, path = self.run.ranks, self.run.shared / "predictions.csv"
            rows = ranks.on_first(lambda: read_table(path).unescaped().frame)
            flags = judged(self.run, self.client, self.model.schema, rows)
            ranks.on_first(lambda: write_csv(rows.assign(consistency=flags), path))

    def add_totals(self, page: Page, totals: Counter[tuple[str, str]]) -> None:
        page.facts({"Trained on views": ", ".join(self.model.card.views) or "any"})
        rows = [
            {"concept": name.replace("_", " ")}
            | {
                status: "" if rule.note else f"{totals[status, name]:,}"
                for status in ("present", "uncertain", "absent")
            }
            | {"screening threshold": "" if rule.note else f"{rule.screening:.3f}", "note": rule.note}
            for name, rule in self.model.rules.items()
        ]
        page.table("Examinations per concept and status", pd.DataFrame(rows), self._statuses)
        present, uncertain = (
            sum(totals[status, name] for name in self.model.concepts) for status in ("present", "uncertain")
        )
        self.run.say(f"Findings: {present:,} present, {uncertain:,} uncertain.")

    def add_cases(
        self, page: Page, shown: Sequence[RadPRISMPredictions], explained: Sequence[Explanation], total: int
    ) -> None:
        first_views = (
            pd.concat(answers.images for answers in shown).drop_duplicates("id").head(self.cases_shown)
        )
        left_out = total - sum(answers.images["id"].isin(first_views["id"]).sum() for answers in shown)
        note = f"The first {len(first_views):,} examinations; {left_out:,} of {total:,} images are left out."
        notes = [note, self._statuses, MAP_NOTE, *describe_gaps(self.model.rules)]
        page.section("gallery", "", " ".join(notes), cards=[])
        room = self.cases_shown
        for answers in shown:
            add_examinations(page, self.model, answers, room)
            room -= answers.images["id"].nunique()
        if explained:
            explanations.add_cases(page, list(map(_briefly, explained)), first_views["preview"])
            page.sections[-1] |= {"title": "Explanations"}

    @property
    def _statuses(self) -> str:
        if self.model.card.settings.thresholds == "youden":
            return "A finding is present above a screening threshold, as in the paper, so many are not there."
        return _STATUSES


def _briefly(explanation: Explanation) -> Explanation:
    """With only its flagged concepts, the most probable first."""
    flagged = [call for call in explanation.calls if call.status != "absent"]
    return explanation.model_copy(update={"calls": sorted(flagged, key=lambda call: -call.probability)})


def _write_overlays(
    run: Run, model: RadPRISMModel, answers: RadPRISMPredictions, statuses: Sequence[str]
) -> pd.Series:
    """Write a PNG for each prediction with one of `statuses`, and return the files, with "" for the others."""
    rows = answers.predictions

    def write(row: int) -> str:
        image = rows["image"].iat[row]
        # Ids and concept names are users' text; the hash keeps apart those that are cleaned to the same.
        name = Path(
            "maps",
            f"{_file_name(rows['id'].iat[row])}-{digest(image)[:8]}",
            f"{_file_name(rows['concept'].iat[row])}.png",
        )
        (run.shared / name).parent.mkdir(parents=True, exist_ok=True)
        overlay_of(model, answers, row).save(run.shared / name, compress_level=1)
        return name.as_posix()

    chosen = rows.index[rows["status"].isin(statuses)]
    return pd.Series(list(prefetch(write, chosen)), chosen, str).reindex(rows.index, fill_value="")


def _file_name(text: str) -> str:
    cleaned = re.sub(r"[^\w-]", "_", text)[:60]
    return cleaned if cleaned == text else f"{cleaned}-{digest(text)[:6]}"
