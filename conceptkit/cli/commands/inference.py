"""The commands that use or score a trained model."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, echo

import conceptkit as ck
from conceptkit.cli.options import CLUSTER, IMAGES, LLM, TABLE, Out, finish, parse_pairs, with_options


@with_options("id_column", "encoding", *IMAGES, *LLM, *CLUSTER)
def predict(
    run: Annotated[Path, Argument(help="A training run, or its model folder.")],
    images: Annotated[list[Path], Argument(help="Image files, folders of them, or a table.")],
    out: Out = Path("runs/predict"),
    explain: Annotated[
        bool, Option("--explain", help="Explain the findings, and any diagnosis, in words.")
    ] = False,
    guideline: Annotated[str | None, Option(help="Explain by this guideline, not the model's own.")] = None,
    correct: Annotated[
        list[str] | None, Option(help="Overrule a concept; repeatable.", metavar="CONCEPT=STATUS")
    ] = None,
    **options: Any,
) -> None:
    """Say, for each image and concept, how likely it is and why."""
    asked = {"explain": explain, "guideline": guideline, "correct": parse_pairs(correct or (), "--correct")}
    options["settings"] |= {key: value for key, value in asked.items() if value}
    ck.predict(run, images, out, **options)
    finish(out)


@with_options()
def search(
    run: Annotated[Path, Argument(help="A RadPRISM training run.")],
    query: Annotated[str, Argument(help='What to look for, such as "small left effusion".')],
    top: Annotated[int, Option(min=1, help="How many images to list.")] = 10,
    concept: Annotated[str | None, Option(help="Search in this concept, whatever the query names.")] = None,
    out: Annotated[
        Path | None, Option(help="Also write the matches and their overlays.", metavar="DIR")
    ] = None,
    **options: Any,
) -> None:
    """Rank the images of a run's archive for free text."""
    echo(ck.search(run, query, out, top=top, concept=concept, **options).round(2).to_string(index=False))
    if out:
        echo(f"Open {out / 'cases.html'}")


@with_options(*TABLE, "patient_column", *IMAGES, *LLM, *CLUSTER, "by")
def evaluate(
    run: Annotated[str, Argument(help="A model, a schema, findings, predictions, or a run with ratings.")],
    table: Annotated[
        list[str] | None, Argument(help="The labels, boxes or reports. Further files to compare come first.")
    ] = None,
    out: Out = Path("runs/evaluate"),
    schema: Annotated[
        str | None, Option(help="Reads the table's reports, to score a file against them.")
    ] = None,
    mapping: Annotated[
        str | None, Option(help="The table uses another vocabulary: chexpert or a file.")
    ] = None,
    **options: Any,
) -> None:
    """Score a model, schema, findings or predictions, with intervals."""
    ck.evaluate(run, *(table or ()), out=out, schema=schema, mapping=mapping, **options)
    finish(out)


@with_options()
def export(
    run: Annotated[Path, Argument(help="A training run, or its model folder.")],
    out: Annotated[Path, Option(help="The file to write.", metavar="FILE")] = Path("model.onnx"),
    **options: Any,
) -> None:
    """Write a model as one ONNX file, for programs without conceptkit."""
    echo(f"Wrote {ck.export(run, out, **options)}")
