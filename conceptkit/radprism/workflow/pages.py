"""Sections that show a RadPRISM model's evidence: maps with retrieved text, and how well retrieval does."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw

from conceptkit.core.images.decoding import preview, read_image, split_frame
from conceptkit.core.images.letterbox import Letterbox
from conceptkit.core.schema.findings import POSITIVE
from conceptkit.evaluation.bootstrap import MACRO, Estimate
from conceptkit.evaluation.decisions import DecisionRule, describe_gaps
from conceptkit.radprism.model import RadPRISMModel, RadPRISMPredictions
from conceptkit.radprism.retrieval.bank import DESCRIPTIONS
from conceptkit.radprism.workflow.scoring import HeldOut
from conceptkit.report.concepts import worst_first
from conceptkit.report.metrics import add_metric_table
from conceptkit.report.page import Page, embed

_CARD_SIDE = 320
_CARDS_SHOWN = 48
_HEAT = (255, 96, 0)
_STRONGEST_TINT = 0.55
MAP_NOTE = (
    "The tint shows the evidence for the concept, and the ring its peak. The numbered lines are what reports "
    "said about similar images, not about this one."
)
_OUTCOMES = {
    "missed": "Missed findings",
    "false alarm": "False alarms",
    "found": "Findings that were flagged",
    "rightly absent": "Findings that were rightly not called present",
}


def overlay(base: Image.Image, letterbox: Letterbox, grid: np.ndarray) -> Image.Image:
    """Tint a `preview` by the map `grid`, and ring its peak."""
    heat = letterbox.restore(grid, max(base.size))
    tint = (heat - heat.min()) * (255 * _STRONGEST_TINT / (np.ptp(heat) or 1))
    shown = base.copy()
    shown.paste(_HEAT, mask=Image.fromarray(tint.astype(np.uint8)))
    x, y = letterbox.peaks(grid[None])[0] * base.width / letterbox.width
    radius = max(3, max(base.size) / 60)
    ImageDraw.Draw(shown).ellipse((x - radius, y - radius, x + radius, y + radius), outline="white", width=2)
    return shown


def overlay_of(model: RadPRISMModel, answers: RadPRISMPredictions, row: int) -> Image.Image:
    """The picture for one row of `answers.predictions`, whose images carry a `preview`."""
    image, concept = divmod(row, len(model.schema.visible))
    base, width, height = (answers.images[name].iat[image] for name in ("preview", "width", "height"))
    maps = answers.readout.maps
    return base if maps is None else overlay(base, model.letterbox(width, height), maps[image, concept])


def add_examinations(page: Page, model: RadPRISMModel, answers: RadPRISMPredictions, limit: int) -> None:
    """The first `limit` examinations: draft, views, and each flagged concept on the view that shows it best."""
    best_view = answers.predictions.groupby(["id", "concept"])["probability"].idxmax()
    flagged = answers.examinations[answers.examinations["status"].isin(POSITIVE)]
    flagged = flagged.sort_values("probability", ascending=False)
    for id, draft in model.draft(answers).head(max(0, limit))[["id", "draft"]].itertuples(index=False):
        views = answers.images[answers.images["id"] == id]
        cards = [_card(picture, name) for picture, name in zip(views["preview"], views["image"], strict=True)]
        for _, answer in flagged[flagged["id"] == id].iterrows():
            row = best_view[id, answer["concept"]]
            picture, title = overlay_of(model, answers, row), answer["concept"].replace("_", " ")
            cards.append(_card(picture, title, _caption(answer), answers.predictions.loc[row]))
        page.section("gallery", id, cards=cards, text=draft and f"Draft: {draft}")


def add_worst_cases(
    page: Page, cases: pd.DataFrame, answers: HeldOut, rules: Mapping[str, DecisionRule]
) -> None:
    """Held-out `cases` with the truth beside each answer, on the view that scored highest."""
    keys = ["id", "concept"]
    called = answers.examinations[answers.examinations["status"] != ""]
    shown, note = worst_first(cases.merge(called[[*keys, "status", "side"]]), _CARDS_SHOWN)
    views = answers.predictions.merge(shown[keys]).sort_values("probability", ascending=False, kind="stable")
    views = views.drop_duplicates(keys).set_index(keys)
    page.section("gallery", "", " ".join([note, MAP_NOTE, *describe_gaps(rules)]), cards=[])
    for outcome, title in _OUTCOMES.items():
        cards = []
        for _, case in shown[shown["outcome"] == outcome].iterrows():
            view = views.loc[case["id"], case["concept"]]
            image = read_image(view["path"])
            picture = preview(image, _CARD_SIDE)
            # A map is scaled to its own peak, so it would show evidence where the model found none.
            if case["status"] != "absent" and isinstance(view.get("map"), np.ndarray):
                picture = overlay(picture, Letterbox(*image.size, int(view["size"])), view["map"])
            caption = f"Truth: {'present' if case['truth'] else 'absent'}. {_caption(case)}"
            cards.append(_card(picture, f"{case['concept'].replace('_', ' ')}: {case['id']}", caption, view))
        if cards:
            page.section("gallery", title, cards=cards)


def add_matches(page: Page, model: RadPRISMModel, matches: pd.DataFrame, concept: str) -> None:
    """Search results, as far as their files are still where they were."""
    shown = matches.head(_CARDS_SHOWN)
    shown = shown[[split_frame(path)[0].is_file() for path in shown["path"]]]
    previews = [preview(read_image(path), _CARD_SIDE) for path in shown["path"]]
    cards = {}
    for answers in model.predict_cached(shown.assign(preview=pd.Series(previews, shown.index, object))):
        rows = answers.predictions[answers.predictions["concept"] == concept]
        for rank, (row, answer) in zip(answers.images["rank"], rows.iterrows(), strict=True):
            picture = overlay_of(model, answers, row)
            cards[rank] = _card(picture, f"Rank {rank}: {answer['id']}", _caption(answer), answer)
    note = f"Shown are {len(cards):,} of the {len(matches):,} matches. {MAP_NOTE}"
    page.section("gallery", concept.replace("_", " "), note, cards=[cards[rank] for rank in sorted(cards)])


def _caption(answer: pd.Series) -> str:
    said = ", ".join(filter(None, [answer["status"] or "no call", answer["side"]]))
    return f"Model: {said}, probability {answer['probability']:.2g}."


def _card(
    picture: Image.Image, title: str, caption: str = "", row: pd.Series | None = None
) -> dict[str, Any]:
    """A figure of the gallery, with the descriptions in a `row` of the predictions."""
    picture = picture.copy()
    picture.thumbnail((_CARD_SIDE, _CARD_SIDE))
    lines = [] if row is None else [row.get(f"description_{rank + 1}") for rank in range(DESCRIPTIONS)]
    return {
        "image": embed(picture),
        "title": title,
        "caption": caption,
        "lines": list(filter(None, dict.fromkeys(lines))),
    }


def add_retrieval(page: Page, estimates: Sequence[Estimate]) -> None:
    """How often sides and descriptions are right, and what their consistency says of the answer."""
    sided = [one for one in estimates if one.metric.startswith("side_") and one.concept != MACRO]
    rows: dict[str, dict[str, object]] = {}
    for one in (one for one in sided if (one.dataset, one.seed) == (sided[0].dataset, sided[0].seed)):
        row = rows.setdefault(
            one.concept, {"concept": one.concept.replace("_", " "), "one-sided cases": one.n}
        )
        row["given a side" if one.metric == "side_stated" else "of those, right"] = str(one)
    if rows:
        note = (
            "Of true findings that the report puts on one side. Only sides that passed validation are given."
        )
        page.table("Sides", pd.DataFrame(rows.values()), note)
    ranks = [f"retrieval_at_{rank}{cases}" for rank in (1, 3) for cases in ("", "_positive", "_negative")]
    note = "How often a retrieved description has the true status, and with it the true side."
    add_metric_table(
        page, "Retrieval", estimates, [*ranks, "retrieval_side_at_1", "retrieval_side_at_3"], note
    )
    by_flag = [one.metric for one in estimates if one.metric.startswith(("accuracy_when_", "p_"))]
    note = "Accuracy by whether decision and descriptions agree; p from z-tests with Holm's correction."
    add_metric_table(page, "Consistency", estimates, list(dict.fromkeys(by_flag)), note)
