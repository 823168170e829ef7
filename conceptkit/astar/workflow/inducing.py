"""Inducing a template from a study's reports, and writing it."""

from collections.abc import Sequence

import pandas as pd

from conceptkit.astar.data import patients_of
from conceptkit.astar.induction import STAGE_FORMAT_VERSION, Induction
from conceptkit.astar.module import ASTAR
from conceptkit.astar.settings import InductionSettings
from conceptkit.astar.template.attestation import WithheldWord
from conceptkit.astar.workflow import pages as templates
from conceptkit.core.errors import InputError
from conceptkit.core.files import digest, write_json
from conceptkit.core.reports import Report
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.fhir import questionnaire
from conceptkit.core.schema.json_schema import json_schema
from conceptkit.core.schema.mrrt_export import write_mrrt
from conceptkit.core.tables import write_csv
from conceptkit.core.training.devices import Hardware
from conceptkit.core.training.loop import TrainingLoop
from conceptkit.report.page import Page
from conceptkit.structuring.text.language import load_language, supported_languages
from conceptkit.structuring.unreadable import guess_language
from conceptkit.study.study import Study

_SAMPLE = 20


def induce_from(
    study: Study,
    reports: Sequence[Report],
    settings: InductionSettings,
    seed: int,
    extend: Schema | None = None,
    language: str | None = None,
) -> Induction:
    """Induce from some of the study's reports, such as those of its training patients."""
    language = language or language_of(study, reports)
    if extend:
        study.run.note_input("extend", [digest(extend.model_dump())])
    patients = patients_of(study.dataset.table, study.dataset.columns)
    module = ASTAR(settings, language, study.client, study.towers, seed)
    with study.run.stage("Inducing a template"):
        trainer = TrainingLoop(Hardware("cpu", "fp32"), study.ranks).trainer()
        induction = module.induce(
            reports, study.dataset.name, patients=patients, extend=extend, trainer=trainer
        )
    study.run.failures += induction.failures
    study.note_llm_usage()
    return induction


def language_of(study: Study, reports: Sequence[Report]) -> str:
    """The language that the user named, if the reports agree, or else the one that they are seen to be in."""
    named = study.job.language
    texts = sorted({report.text for report in reports if report.text}, key=digest)[:_SAMPLE]
    guess = guess_language(
        " ".join(text[:200] for text in texts), named if named in supported_languages() else "en"
    )
    if named in supported_languages() and guess not in ("", named):
        raise InputError(
            f"The reports look {load_language(guess).name}, not {named!r}. Pass --language {guess}."
        )
    if not (named or guess):
        raise InputError(
            f"{study.dataset.table.name}: cannot tell the language of these reports. Check --text-column, or "
            f"name it with --language: one of {', '.join(supported_languages())}, or with --llm any other."
        )
    return named or guess


def write_induction(study: Study, induction: Induction, page: Page) -> None:
    """Write the template in four formats, its stages and its examples, and add its sections to `page`."""
    run, schema = study.run, induction.schema
    with run.stage("Writing results"):
        schema.save(run / "schema.yaml")
        run.ranks.on_first(lambda: _write_details(study, induction, page))
    sources = induction.pool.corpus.size
    run.say(f"{len(schema.leaves)} fields from {sources:,} distinct reports or patients, in schema.yaml.")


def _write_details(study: Study, induction: Induction, page: Page) -> None:
    run, schema = study.run, induction.schema
    write_mrrt(schema, run / "template.html")
    write_json(run / "template.schema.json", json_schema(schema))
    write_json(run / "questionnaire.json", questionnaire(schema))
    (run / "stages").mkdir(0o700)
    for number, (name, result) in enumerate(induction.stages.items(), 1):
        head = {
            "format_version": STAGE_FORMAT_VERSION,
            "confidential": "Holds words from patients' reports.",
        }
        write_json(run / "stages" / f"{number}-{name}.json", head | {name: result})
    write_csv(pd.DataFrame(induction.withheld, columns=WithheldWord._fields), run / "withheld.csv")
    (run / "withheld.csv").chmod(0o600)
    templates.add_template(page, induction)
    templates.add_uncovered(page, induction)
    templates.add_cluster_map(page, induction)
    cases = study.page("Examples of each field", confidential=True)
    templates.add_examples(cases, induction)
    cases.write(run / "cases.html")
