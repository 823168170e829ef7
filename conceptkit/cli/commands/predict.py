from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from conceptkit.cli.options import CLUSTER, IMAGES, LLM, Out, finish, parse_pairs, with_options


@with_options("id_column", "encoding", *IMAGES, *LLM, *CLUSTER)
def command(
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
    from conceptkit.workflows.predict import predict

    asked = {"explain": explain, "guideline": guideline, "correct": parse_pairs(correct or (), "--correct")}
    options["settings"] |= {key: value for key, value in asked.items() if value}
    predict(run, images, out, **options)
    finish(out)
