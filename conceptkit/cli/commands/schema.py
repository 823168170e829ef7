"""The command that starts, checks, shows and improves a schema."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, echo

from conceptkit.cli.options import LLM, TABLE, with_options
from conceptkit.core.errors import InputError


class Action(StrEnum):
    """What `conceptkit schema` can do."""

    new = "new"
    check = "check"
    show = "show"
    suggest = "suggest"


@with_options(*TABLE, *LLM, writes_run=False)
def schema(
    action: Annotated[Action, Argument()],
    schema: Annotated[str, Argument(help="A YAML or MRRT file, a run's folder, or a built-in name.")],
    reports: Annotated[Path | None, Argument(help="check, suggest: a table or folder of reports.")] = None,
    like: Annotated[str | None, Option(help="new: copy this schema, such as chest_xray.")] = None,
    findings: Annotated[
        Path | None, Option(help="suggest: learn from these findings or labels, or this run.", metavar="PATH")
    ] = None,
    out: Annotated[
        Path | None,
        Option(help="suggest: the new schema file.  [default: SCHEMA.suggested.yaml]", metavar="FILE"),
    ] = None,
    **options: Any,
) -> None:
    """Start a schema file, check it, show it as a tree, or suggest the words that it lacks."""
    from conceptkit.workflows.schemas import added_words, check_schema, open_schema, schema_tree, start_schema

    if reports and action not in (Action.check, Action.suggest):
        raise InputError("Reports go with `schema check` or `schema suggest`.")
    if (like and action is not Action.new) or ((findings or out) and action is not Action.suggest):
        raise InputError("--like goes with `schema new`, and --findings and --out with `schema suggest`.")
    if action is Action.suggest:
        _suggest(schema, reports, findings, out, options)
        return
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
        if never := list(counts.index[counts[["present", "uncertain", "absent"]].sum(axis=1) == 0]):
            echo(
                f"Never found: {', '.join(never)}. If the reports do state these, add their words to `terms`."
            )
        if "unread" in counts:
            raise Exit(1)


def _suggest(
    schema: str, reports: Path | None, findings: Path | None, out: Path | None, options: dict[str, Any]
) -> None:
    from conceptkit.workflows.suggest import describe_proposal, suggest_schema

    if reports is None:
        raise InputError("`schema suggest` needs reports: conceptkit schema suggest SCHEMA REPORTS.")
    out = out or Path(f"{Path(schema).stem}.suggested.yaml")
    echo("\n".join(describe_proposal(suggest_schema(schema, reports, out, findings=findings, **options))))
    echo(f"Wrote {out}, with the recommended changes.")
