"""Sections that show a RadPRISM model's evidence: overlays with retrieved text, and how well retrieval does."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from PIL import Image

from conceptkit.core.images.decoding import preview, read_image, split_frame
from conceptkit.evaluation.bootstrap import Estimate
from conceptkit.radprism.model import RadPRISMModel, RadPRISMPredictions
from conceptkit.radprism.overlays import overlay
from conceptkit.radprism.retrieval.spans import DESCRIPTIONS
from conceptkit.report.metrics import add_metric_table
from conceptkit.report.page import Page, embed

_CARD_SIDE = 320
_CANDIDATES = 1000
_MATCHES_SHOWN = 48
_MAP_NOTE = "The tint shows the evidence for the concept, and the ring its peak."


def overlay_of(model: RadPRISMModel, evidence: RadPRISMPredictions, row: int) -> Image.Image:
    """The picture for one row of `evidence.predictions`, whose images carry a `preview`."""
    image, concept = divmod(row, len(model.schema.visible))
    base, width, height = (evidence.images[name].iat[image] for name in ("preview", "width", "height"))
    maps = evidence.readout.maps
    return base if maps is None else overlay(base, model.letterbox(width, height), maps[image, concept])


def add_image_evidence(
    page: Page, model: RadPRISMModel, evidence: RadPRISMPredictions, drafts: pd.DataFrame | None, limit: int
) -> None:
    """For each of the first `limit` images, its flagged concepts, the most probable first."""
    concepts = len(model.concepts)
    for index, image in enumerate(evidence.images.head(max(0, limit)).itertuples()):
        own = evidence.predictions.iloc[index * concepts : (index + 1) * concepts]
        flagged = own[own["present"]].sort_values("probability", ascending=False)
        cards = [
            {
                "image": embed(image.preview),
                "title": image.image,
                "caption": f"{len(flagged)} flagged",
                "lines": [],
            }
        ]
        cards += [
            _card(model, evidence, row, concept.replace("_", " "))
            for row, concept in flagged["concept"].items()
        ]
        draft = (
            ""
            if drafts is None
            else drafts.set_index(["id", "image"]).loc[[(image.id, image.image)], "draft"].iloc[0]
        )
        page.section(
            "gallery",
            image.id,
            _MAP_NOTE,
            cards=cards,
            text=draft and f"Draft, from other reports' words: {draft}",
        )


def add_best_and_worst(
    page: Page, model: RadPRISMModel, held_out: pd.DataFrame, labels: pd.DataFrame
) -> None:
    """Per concept, among images it was not trained on: the surest hits, the worst miss and false alarm."""
    images = held_out[held_out["id"].isin(labels.index)].head(_CANDIDATES)
    concepts = [name for name in model.concepts if name in labels]
    if images.empty or not concepts:
        return
    scored = pd.concat(evidence.predictions for evidence in model.predict_cached(images))
    for name in concepts:
        own = scored[scored["concept"] == name].set_axis(images.index)
        ranked = own.assign(truth=own["id"].map(labels[name])).sort_values("probability", ascending=False)
        positive, negative = (ranked.index[ranked["truth"] == value] for value in (1, 0))
        if positive.empty or own["note"].iloc[0]:
            continue
        titles = dict.fromkeys(positive[:2], "Highest-scored positive")
        titles |= dict.fromkeys(positive[2:][-1:], "Lowest-scored positive")
        titles |= dict.fromkeys(negative[:1], "Highest-scored negative")
        chosen = images.loc[list(titles)]
        _add_gallery(page, model, chosen.assign(title=list(titles.values())), name)


def add_matches(page: Page, model: RadPRISMModel, matches: pd.DataFrame, concept: str) -> None:
    """Search results, as far as their files are still where they were."""
    shown = matches.head(_MATCHES_SHOWN)
    shown = shown[[split_frame(path)[0].is_file() for path in shown["path"]]]
    if len(shown):
        _add_gallery(page, model, shown.assign(title=[f"Rank {rank}" for rank in shown["rank"]]), concept)


def _add_gallery(page: Page, model: RadPRISMModel, images: pd.DataFrame, concept: str) -> None:
    """One concept's card for each of an archive's `images`, under its `title`."""
    previews = [preview(read_image(path), _CARD_SIDE) for path in images["path"]]
    [evidence] = model.predict_cached(images.assign(preview=pd.Series(previews, images.index, object)))
    rows = evidence.predictions.index[evidence.predictions["concept"] == concept]
    cards = [
        _card(model, evidence, row, f"{title}: {id}")
        for row, title, id in zip(rows, images["title"], images["id"], strict=True)
    ]
    page.section("gallery", concept.replace("_", " "), _MAP_NOTE, cards=cards)


def _card(model: RadPRISMModel, evidence: RadPRISMPredictions, row: int, title: str) -> dict[str, Any]:
    answer = evidence.predictions.iloc[row]
    picture = overlay_of(model, evidence, row).copy()
    picture.thumbnail((_CARD_SIDE, _CARD_SIDE))
    said = [
        f"Probability {answer['probability']:.2f}",
        "flagged" if answer["present"] else "not flagged",
        answer.get("consistency"),
    ]
    lines = dict.fromkeys(answer.get(f"description_{rank + 1}") for rank in range(DESCRIPTIONS))
    return {
        "image": embed(picture),
        "title": title,
        "caption": ", ".join(filter(None, said)),
        "lines": list(filter(None, lines)),
    }


def add_retrieval(page: Page, estimates: Sequence[Estimate]) -> None:
    ranks = [f"retrieval_at_{rank}{cases}" for rank in (1, 3) for cases in ("", "_positive", "_negative")]
    note = "How often a retrieved description has the true status, and with it the true side."
    add_metric_table(
        page, "Retrieval", estimates, [*ranks, "retrieval_side_at_1", "retrieval_side_at_3"], note
    )
    by_flag = [
        estimate.metric for estimate in estimates if estimate.metric.startswith(("accuracy_when_", "p_"))
    ]
    note = "Accuracy by whether decision and descriptions agree; p from z-tests with Holm's correction."
    add_metric_table(page, "Consistency", estimates, list(dict.fromkeys(by_flag)), note)
