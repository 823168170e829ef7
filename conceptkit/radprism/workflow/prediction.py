"""`predict` for RadPRISM: the table, the overlays, the drafts, the explanations and the pages."""

import re
import shutil
from collections import Counter
from dataclasses import dataclass, field
from itertools import batched
from pathlib import Path
from typing import Literal

import pandas as pd
from PIL.Image import Image
from pydantic import Field

from conceptkit.core.archive.stream import no_usable_image
from conceptkit.core.errors import Failure
from conceptkit.core.files import digest
from conceptkit.core.parallel import prefetch
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.runs.run import Run
from conceptkit.core.schema.concepts import Prompts
from conceptkit.core.settings import Settings
from conceptkit.core.tables import read_table, write_csv
from conceptkit.core.training import ranks
from conceptkit.explain.explainer import Explainer
from conceptkit.explain.records import Explanation
from conceptkit.explain.sources import load_guideline
from conceptkit.radprism.drafts import draft_reports
from conceptkit.radprism.model import ANSWER, Evidence, RadPRISMModel
from conceptkit.radprism.workflow.judging import judged
from conceptkit.radprism.workflow.pages import add_image_evidence, overlay_of
from conceptkit.report import explanations
from conceptkit.report.page import Page
from conceptkit.study.explaining import ExplanationFile
from conceptkit.study.job import Job

MAX_IMAGES_SHOWN = 24
_CHUNKS_EXPLAINED_AT_ONCE = 32


class PredictSettings(Settings):
    #: Which concepts get an overlay file.
    overlays: Literal["present", "all", "none"] = "present"
    overlay_side: int = Field(default=512, ge=32)
    #: Have the language model judge `consistency` in predictions.csv, as in the paper.
    judge: bool = False
    explain: bool = False
    #: What to explain findings by. Unless given, the schema's descriptions.
    guideline: str | None = None


@dataclass
class _Share:
    """What one rank's images add to the pages and explanations."""

    failures: list[Failure] = field(default_factory=list)
    flagged: Counter[str] = field(default_factory=Counter)
    answers: list[pd.DataFrame] = field(default_factory=list)
    previews: list[Image] = field(default_factory=list)


def load(folder: ModelFolder, job: Job) -> RadPRISMModel:
    return RadPRISMModel.load(folder, job.towers(), job.image_encoder)


def predict(
    run: Run, job: Job, model: RadPRISMModel, images: pd.DataFrame, settings: PredictSettings
) -> None:
    synthetic = run.record["synthetic"] = model.card.synthetic
    run.record["hardware"] = model.source.hardware._asdict()
    cases = Page(
        "Evidence per image", f"At most the first {MAX_IMAGES_SHOWN}.", synthetic=synthetic, confidential=True
    )
    explainer = _explainer(job, model, settings)
    rank, own = ranks.rank(), images.iloc[ranks.share(len(images))]
    with run.stage("Predicting"):
        shares = ranks.gather(lambda: _predict_share(run, model, own, settings, rank, cases))
    run.failures += [failure for share in shares for failure in share.failures]
    if not (done := len(images) - len(run.failures)):
        raise no_usable_image(run.failures)
    ranks.on_first(lambda: _join_parts(run, len(shares)))
    flagged = sum((share.flagged for share in shares), Counter[str]())

    if settings.judge:
        _judge(run, job, model)

    page = Page("RadPRISM predictions", synthetic=synthetic)
    page.facts(
        {
            "Images": done,
            "Failed": len(run.failures),
            "Trained on views": ", ".join(model.card.views) or "any",
        }
    )
    calibration = model.calibration
    totals = {
        "concept": model.concepts,
        "images flagged": [flagged[name] for name in model.concepts],
        "threshold": [
            f"{cut:.3f}" if learnt else "not trained"
            for cut, learnt in zip(calibration.threshold, calibration.learnt, strict=True)
        ],
    }
    note = "Thresholds weigh sensitivity and specificity alike, so a rare concept is flagged at a low probability."
    page.table("Flagged per concept", pd.DataFrame(totals), note)
    run.say(f"{done:,} images, {flagged.total():,} findings flagged.")
    if explainer:
        explained = ExplanationFile(run, explainer)
        for parts in batched((part for share in shares for part in share.answers), _CHUNKS_EXPLAINED_AT_ONCE):
            explained.add(pd.concat(parts, ignore_index=True))
        explained.finish(page)
        previews = [preview for share in shares for preview in share.previews][:MAX_IMAGES_SHOWN]
        explanations.add_cases(cases, list(map(_briefly, explained.first[:MAX_IMAGES_SHOWN])), previews)
        # The words come before the maps.
        cases.sections.insert(0, cases.sections.pop() | {"title": "Explanations", "note": note})
    page.write(run / "report.html")
    cases.write(run / "cases.html")
    if synthetic:
        run.say("The model was trained on synthetic data, so it says nothing about patients.")


def _predict_share(
    run: Run, model: RadPRISMModel, images: pd.DataFrame, settings: PredictSettings, rank: int, cases: Page
) -> _Share:
    """Write one rank's part of the tables and its overlays as they come, so that memory stays flat."""
    share, done = _Share(), 0
    for evidence in model.stream(images, share.failures, settings.overlay_side):
        rows = evidence.predictions
        if evidence.readout.maps is not None and settings.overlays != "none":
            rows = rows.assign(overlay=_write_overlays(run, model, evidence, settings.overlays == "all"))
        write_csv(rows.round(6), run.shared / f"{rank}-predictions.csv", append=done > 0)
        drafts = draft_reports(rows) if model.bank else None
        if drafts is not None:
            write_csv(drafts, run.shared / f"{rank}-drafts.csv", append=done > 0)
        if rank == 0:
            add_image_evidence(cases, model, evidence, drafts, MAX_IMAGES_SHOWN - done)
        share.flagged.update(rows.loc[rows["present"], "concept"])
        done += len(evidence.images)
        if settings.explain or settings.guideline:
            # An untrained concept's answer is its base rate, which no image gave.
            share.answers.append(rows.loc[rows["note"] == "", ANSWER])
            share.previews += evidence.images["preview"].tolist()[: MAX_IMAGES_SHOWN - len(share.previews)]
    return share


def _join_parts(run: Run, count: int) -> None:
    for name in ("predictions.csv", "drafts.csv"):
        parts = [path for rank in range(count) if (path := run.shared / f"{rank}-{name}").exists()]
        if parts:
            parts[0].rename(run.shared / name)
        for path in parts[1:]:
            with path.open("rb") as part, (run.shared / name).open("ab") as whole:
                part.readline()  # The header.
                shutil.copyfileobj(part, whole)
            path.unlink()


def _explainer(job: Job, model: RadPRISMModel, settings: PredictSettings) -> Explainer | None:
    if not (settings.explain or settings.guideline):
        return None
    guideline = load_guideline(settings.guideline, model.schema) if settings.guideline else None
    # A zero-shot prompt is one example of its concept, such as a kind of device, which the model never saw here.
    plain = [leaf.model_copy(update={"prompts": Prompts()}) for leaf in model.schema.leaves]
    return Explainer(model.schema.model_copy(update={"concepts": plain}), guideline, job.client())


def _briefly(explanation: Explanation) -> Explanation:
    """With only its flagged concepts, the most probable first."""
    flagged = [call for call in explanation.calls if call.status == "present"]
    return explanation.model_copy(update={"calls": sorted(flagged, key=lambda call: -call.probability)})


def _judge(run: Run, job: Job, model: RadPRISMModel) -> None:
    """All images at once, so that a batch folder needs one round and not one per chunk."""
    rows = ranks.on_first(lambda: read_table(run / "predictions.csv").unescaped().frame)
    flags = judged(run, job.client(), model, rows.assign(present=rows["present"] == "True"))
    ranks.on_first(lambda: write_csv(rows.assign(consistency=flags), run / "predictions.csv"))


def _write_overlays(run: Run, model: RadPRISMModel, evidence: Evidence, every: bool) -> list[str]:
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
