from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, echo

from conceptkit.cli.options import LLM, TABLE, with_options
from conceptkit.core.errors import InputError


class Action(StrEnum):
    new = "new"
    check = "check"
    show = "show"


@with_options(*TABLE, *LLM, writes_run=False)
def schema(
    action: Annotated[Action, Argument()],
    schema: Annotated[str, Argument(help="A YAML or MRRT file, a run's folder, or a built-in name.")],
    reports: Annotated[
        Path | None, Argument(help="check: count each concept in this table or folder of reports.")
    ] = None,
    like: Annotated[str | None, Option(help="new: copy this schema, such as chest_xray.")] = None,
    **options: Any,
) -> None:
    """Start a new schema file, check a schema, or show one as a tree."""
    from conceptkit.workflows.schemas import added_words, check_schema, open_schema, schema_tree, start_schema

    if (reports and action is not Action.check) or (like and action is not Action.new):
        raise InputError("Reports go with `schema check`, and --like with `schema new`.")
    if action is Action.new:
        start_schema(schema, like)
        echo(f"Wrote {schema}. Edit it, then try it with `conceptkit schema check {schema} REPORTS`.")
        return
    loaded = open_schema(schema)
    if action is Action.show:
        echo("\n\n".join(filter(None, [schema_tree(loaded), added_words(loaded)])))
        return
    echo(
        f"{schema} is valid: {len(loaded.leaves)} concepts, of which an image can show {len(loaded.visible)}."
    )
    if reports:
        counts = check_schema(loaded, reports, **options)
        echo(counts.rename_axis(None).to_string())
        if never := list(counts.index[counts.drop(columns="unmentioned").sum(axis=1) == 0]):
            echo(
                f"Never found: {', '.join(never)}. If the reports do state these, add their words to `terms`."
            )
        if counts.attrs["failures"]:
            raise Exit(1)
