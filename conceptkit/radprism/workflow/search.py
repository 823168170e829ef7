"""`conceptkit search`."""

from typing import Unpack

import pandas as pd

from conceptkit.core.errors import InputError
from conceptkit.core.files import PathLike, digest
from conceptkit.core.runs.model_folder import ModelFolder
from conceptkit.core.runs.run import Run
from conceptkit.core.tables import write_csv
from conceptkit.report.page import Page
from conceptkit.study.job import Options, resolve


def search(
    run: PathLike,
    query: str,
    out: PathLike | None = None,
    *,
    top: int = 10,
    concept: str | None = None,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """Find the images of a RadPRISM run's archive that fit free text best.

    Args:
        run: The folder of a training run.
        query: Text that names one or more of the model's concepts, and perhaps a side.
        out: A folder to write `matches.csv` and the pages into.
        top: How many images to return.
        concept: The concept to search in, if the query names none.
        options: The command's options.

    Returns:
        `rank`, `id`, `image`, `concept` and `score`, the similarity in standard deviations above the mean.

    Example::

        conceptkit.search("runs/mine", "small left effusion", top=5)
    """
    job, _ = resolve(options)
    folder = ModelFolder.open(run)
    if folder.method != "radprism" or "text" not in folder.card.get("fingerprints", {}):
        raise InputError(f"{run}: this model cannot search. Name a RadPRISM run.")
    # Imported here, so that a wrong folder is refused before torch has loaded.
    from conceptkit.evaluation.decisions import describe_gaps
    from conceptkit.radprism.model import RadPRISMModel
    from conceptkit.radprism.retrieval.index import rank
    from conceptkit.radprism.workflow.pages import add_matches

    settings = {"model": str(run), "query": digest(query), "top": top, "concept": concept}
    with Run("search", out, settings, overwrite=options.get("overwrite", False)) as results:
        towers = job.towers()
        model = RadPRISMModel.load(folder, towers, job.image_encoder)
        text = model.card.settings.text
        encoder = towers.text(text.updated({"name": job.text_encoder or text.name}), model.schema.language)
        encoder.pretrained.require(model.card.fingerprints["text"])
        ranking = rank(model, encoder, folder.path.parent / "index", query, concept)
        for gap in describe_gaps({name: model.rules[name] for name in ranking.concepts}):
            results.warn(gap)
        best = ranking.images.head(top).reset_index(drop=True)
        best = best.assign(rank=best.index + 1, concept=" ".join(ranking.concepts))
        matches = best[["rank", "id", "image", "concept", "score"]]
        if out is not None:
            write_csv(matches, results / "matches.csv")
            page = Page("Search", synthetic=model.card.synthetic)
            page.facts({"Images searched": len(ranking.images), "Concepts": ", ".join(ranking.concepts)})
            page.write_report(results)
            cases = Page("Search", query, synthetic=model.card.synthetic, confidential=True)
            add_matches(cases, model, best, ranking.concepts[0])
            cases.write(results / "cases.html")
    return matches
