from typing import Any

from typer import Exit, echo

from conceptkit.cli.options import LLM, with_options


@with_options(*LLM, writes_run=False)
def command(**options: Any) -> None:
    """Check the device, the cache and, with --llm, the language model."""
    from conceptkit.study.job import resolve
    from conceptkit.workflows.doctor import doctor

    job, _ = resolve(options)  # type: ignore[arg-type]
    checks = doctor(job.reader.llm)
    for name, ok, detail in checks:
        echo(f"{'ok' if ok else 'FAILED':<8}{name:<22}{detail}")
    if not all(check.ok for check in checks):
        raise Exit(1)
