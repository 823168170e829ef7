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
from conceptkit.core.tables import read_table, write_csv
from conceptkit.explain import records
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.records import Explanation
from conceptkit.explain.sources import load_guideline
from conceptkit.radprism.drafts import draft_reports
from conceptkit.radprism.model import ANSWER, RadPRISMModel, RadPRISMPredictions
from conceptkit.radprism.workflow.judging import judged
from conceptkit.radprism.workflow.pages import add_image_evidence, overlay_of
from conceptkit.report import explanations
from conceptkit.report.page import Page
from conceptkit.study.prediction import Predictor, PredictSettings

_THRESHOLDS = (
    "Thresholds weigh sensitivity and specificity alike, so a rare concept is flagged at a low probability."
)


class RadPRISMPredictSettings(PredictSettings):
    #: Which concepts get an overlay file.
    overlays: Literal["present", "all", "none"] = "present"
    overlay_side: int = Field(default=512, ge=32)
    #: Have the language model judge `consistency` in predictions.csv, as in the paper.
    judge: bool = False


class RadPRISMPredictor(Predictor[RadPRISMModel, RadPRISMPredictions]):
    title = "RadPRISM"
    settings_type = RadPRISMPredictSettings
    settings: RadPRISMPredictSettings
    cases_shown = 24

    def predict(self, images: pd.DataFrame, failures: list[Failure]) -> RadPRISMPredictions | None:
        evidence = self.model.predict_batch(images, failures, self.settings.overlay_side)
        if evidence and evidence.readout.maps is not None and self.settings.overlays != "none":
            every = self.settings.overlays == "all"
            evidence.predictions["overlay"] = _write_overlays(self.run, self.model, evidence, every)
        return evidence

    def tables(self, answers: RadPRISMPredictions) -> dict[str, pd.DataFrame]:
        drafts = {"drafts.csv": draft_reports(answers.predictions)} if self.model.bank else {}
        return super().tables(answers) | drafts

    def count(self, answers: RadPRISMPredictions) -> Counter[tuple[str, str]]:
        rows = answers.predictions
        return Counter(("present", concept) for concept in rows.loc[rows["present"], "concept"])

    def make_explainer(self) -> Explainer:
        schema, source = self.model.schema, self.settings.guideline
        # A zero-shot prompt is one example of its concept, such as a kind of device, which may not be this one.
        plain = [leaf.model_copy(update={"prompts": Prompts()}) for leaf in schema.leaves]
        guideline = load_guideline(source, schema) if source else None
        return Explainer(schema.model_copy(update={"concepts": plain}), guideline, self.client)

    def evidence(self, answers: RadPRISMPredictions) -> list[records.Evidence]:
        # An untrained concept's answer is its base rate, which no image gave.
        return records.read_evidence(answers.predictions.loc[answers.predictions["note"] == "", ANSWER])

    def revise(self) -> None:
        """The judge sees all images at once, so that a batch folder needs one round."""
        if self.settings.judge:
            ranks, path = self.run.ranks, self.run.shared / "predictions.csv"
            rows = ranks.on_first(lambda: read_table(path).unescaped().frame)
            flags = judged(self.run, self.client, self.model, rows.assign(present=rows["present"] == "True"))
            ranks.on_first(lambda: write_csv(rows.assign(consistency=flags), path))

    def add_totals(self, page: Page, totals: Counter[tuple[str, str]]) -> None:
        concepts, calibration = self.model.concepts, self.model.calibration
        page.facts({"Trained on views": ", ".join(self.model.card.views) or "any"})
        columns = {
            "concept": concepts,
            "images flagged": [totals["present", name] for name in concepts],
            "threshold": [
                f"{cut:.3f}" if learnt else "not trained"
                for cut, learnt in zip(calibration.threshold, calibration.learnt, strict=True)
            ],
        }
        page.table("Flagged per concept", pd.DataFrame(columns), _THRESHOLDS)
        self.run.say(f"{totals.total():,} findings flagged.")

    def add_cases(
        self, page: Page, shown: Sequence[RadPRISMPredictions], explained: Sequence[Explanation], total: int
    ) -> None:
        if explained:
            previews = (preview for evidence in shown for preview in evidence.images["preview"])
            explanations.add_cases(page, list(map(_briefly, explained)), previews, total)
            page.sections[-1] |= {"title": "Explanations", "note": _THRESHOLDS}
        room = self.cases_shown
        for evidence in shown:
            add_image_evidence(page, self.model, evidence, self.tables(evidence).get("drafts.csv"), room)
            room -= len(evidence.images)


def _briefly(explanation: Explanation) -> Explanation:
    """With only its flagged concepts, the most probable first."""
    flagged = [call for call in explanation.calls if call.status == "present"]
    return explanation.model_copy(update={"calls": sorted(flagged, key=lambda call: -call.probability)})


def _write_overlays(run: Run, model: RadPRISMModel, evidence: RadPRISMPredictions, every: bool) -> list[str]:
    """Write the PNGs, and return each prediction's file, or "" where it has none."""
    rows = evidence.predictions

    def write(row: int) -> str:
        if not (every or rows["present"].iat[row]):
            return ""
        image = rows["image"].iat[row]
        # Ids and concept names are users' text; the hash keeps apart those that are cleaned to the same.
        name = Path(
            "maps",
            f"{_file_name(rows['id'].iat[row])}-{digest(image)[:8]}",
            f"{_file_name(rows['concept'].iat[row])}.png",
        )
        (run.shared / name).parent.mkdir(parents=True, exist_ok=True)
        overlay_of(model, evidence, row).save(run.shared / name, compress_level=1)
        return name.as_posix()

    return list(prefetch(write, range(len(rows))))


def _file_name(text: str) -> str:
    cleaned = re.sub(r"[^\w-]", "_", text)[:60]
    return cleaned if cleaned == text else f"{cleaned}-{digest(text)[:6]}"
