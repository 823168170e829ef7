"""The `conceptkit` command. Workflows are imported when they run, so that `--help` is quick."""

import atexit
import gc
import importlib
import inspect
import logging
import os
import pkgutil
import sys
import time
from contextlib import suppress
from typing import Annotated

import typer

from conceptkit.cli import commands
from conceptkit.core.errors import AwaitingAnswersError, InputError

WRONG_INPUT, AWAITING_ANSWERS = 2, 3
_SECONDS_FOR_THE_FIRST = 10


def build_app() -> typer.Typer:
    """The command line, with every command in `cli/commands`."""
    app = typer.Typer(
        help="Turn images and free-text reports into models that can be inspected concept by concept. "
        "Research software, not a medical device.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        # A traceback with local variables would print patients' text.
        pretty_exceptions_enable=False,
    )
    app.callback()(_common_options)
    for _, module, _ in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        for name, function in inspect.getmembers(importlib.import_module(module), inspect.isfunction):
            if function.__module__ == module and not name.startswith("_"):
                app.command(name)(function)
    app.registered_commands.sort(key=lambda command: command.name or "")
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"conceptkit {version('conceptkit')}")
        raise typer.Exit


def _common_options(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    pass


def start() -> None:
    """Run `main` as a process of its own, which starts and ends sooner than Python's defaults allow."""
    # Imports and reading make millions of objects and few cycles, so cycles are looked for less often.
    gc.set_threshold(50_000)
    status: list[int] = []
    # Registered first, so that it runs after the libraries have tidied up.
    atexit.register(_leave, status)
    try:
        main()
    except SystemExit as stop:
        if isinstance(stop.code, int):
            status.append(stop.code)
        raise


def _leave(status: list[int]) -> None:
    """Skip freeing the libraries' objects one by one, which takes seconds."""
    if status:
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(*status)


def main(arguments: list[str] | None = None) -> None:
    """Run one command and raise `SystemExit` with its status. `arguments` default to the process's own."""
    log, handler = logging.getLogger("conceptkit"), logging.StreamHandler()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        build_app()(arguments, prog_name="conceptkit")
    except InputError as error:
        _stop(f"Error: {error}", WRONG_INPUT)
    except AwaitingAnswersError as waiting:
        _stop(waiting, AWAITING_ANSWERS)
    except OSError as error:
        sys.exit(f"Error: {error}")
    finally:
        log.removeHandler(handler)
        log.propagate = True


def _stop(message: object, status: int) -> None:
    """The processes on one machine mostly stop for the same reason, so the first gets time to speak for all."""
    from conceptkit.core.training.cluster import local_rank

    if local_rank():
        time.sleep(_SECONDS_FOR_THE_FIRST)
    typer.echo(message, err=True)
    sys.exit(status)
