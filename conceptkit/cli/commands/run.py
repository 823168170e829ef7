from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from conceptkit.cli.options import CLUSTER, LLM, finish, with_options


@with_options(*LLM, *CLUSTER, "preset", "seed", "by")
def command(
    experiment: Annotated[
        str, Argument(help="An experiment file, or a built-in name such as radprism-demo.")
    ],
    data: Annotated[Path | None, Option(help="The data set's folder.", metavar="DIR")] = None,
    out: Annotated[
        Path | None, Option(help="The folder to write into.  [default: runs/NAME]", metavar="DIR")
    ] = None,
    model: Annotated[
        Path | None, Option(help="Score this trained run on the data set; train nothing.")
    ] = None,
    **options: Any,
) -> None:
    """Run every system, seed and fold of an experiment."""
    from conceptkit.workflows.experiment import run

    out = out or Path("runs") / Path(experiment).stem
    run(experiment, data, out, model=model, **options)
    finish(out)
