"""One discovery: a schema from the training patients' reports, the findings it gives, and models on them."""

import shutil
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import pandas as pd

from conceptkit.astar.workflow.inducing import induce_from, write_induction
from conceptkit.core.errors import InputError
from conceptkit.core.files import digest, file_digest
from conceptkit.core.schema.concepts import Schema
from conceptkit.core.schema.findings import findings_frame
from conceptkit.core.schema.labels import report_labels
from conceptkit.core.splits import Split, linked_groups
from conceptkit.core.tables import read_table, write_csv
from conceptkit.explain.records import DIAGNOSIS
from conceptkit.medcbr.data.tables import CATEGORY
from conceptkit.structuring.readers import make_reader
from conceptkit.study.earlier_findings import EarlierFindings, read_earlier_findings
from conceptkit.study.scoring import examinations
from conceptkit.study.study import Study
from conceptkit.workflows.discover.descriptors import with_descriptors
from conceptkit.workflows.discover.selection import hide, positives, restatements, select
from conceptkit.workflows.discover.settings import System
from conceptkit.workflows.discover.stages import TRAINING_COLUMNS, Stages
from conceptkit.workflows.methods import method
from conceptkit.workflows.structure import write_structure

#: Beside the whole template in the induction's folder: its part that was kept, as the user first gets it.
PROPOSAL = "kept.yaml"


@dataclass
class StructuredReports:
    """A schema, and the `structure` stage that read every report along it."""

    schema: Schema
    folder: Path

    @cached_property
    def _read(self) -> EarlierFindings:
        return read_earlier_findings(self.folder, self.schema)

    @property
    def findings(self) -> pd.DataFrame:
        return self._read.rows

    @property
    def ids(self) -> list[str]:
        """The examinations whose report was read."""
        return list(self._read.read_ids or ())

    def labels(self, among: Collection[str] | None = None) -> pd.DataFrame:
        """1 or 0 by examination and visible concept."""
        labels = report_labels(self.findings, self.ids, self.schema.visible)
        return labels if among is None else labels[labels.index.isin(among)]


class Discovery:
    """The stages of one fold, in `folder`."""

    def __init__(self, study: Study, folder: Path, split: Split) -> None:
        self.study, self.path = study, folder / "schema.yaml"
        parts = pd.concat(
            pd.Series(name, part.images["patient"].unique()) for name, part in split._asdict().items()
        )
        self.stages = Stages(study, folder, parts)

    @property
    def is_edited(self) -> bool:
        """Whether `schema.yaml` is the user's work. Then nothing replaces it."""
        proposal = self.stages.folder / "induce" / PROPOSAL
        return self.study.ranks.on_first(
            lambda: (
                self.path.is_file()
                and not (proposal.is_file() and file_digest(proposal) == file_digest(self.path))
            )
        )

    def schema(self, astar: System, least: int) -> Schema:
        """The user's edited schema, or else the induced findings that `least` training patients have."""
        if self.is_edited:
            self.study.run.say(f"Kept your edits to {self.path}. Delete it to induce a schema again.")
            self._keep_its_patients_out_of_the_test()
        else:
            job, training = self.study.job, set(self.stages.ids("train"))
            rests_on = [
                [report for report in self.study.reports if report.id in training],
                self.stages.parts.to_dict(),
                [job.language, job.seed, job.reader.model_dump(), astar.settings.model_dump(), least],
            ]
            out = self.stages.run("induce", "induce", rests_on, partial(self._induce, astar, least))
            self.study.ranks.on_first(partial(self._offer, out / PROPOSAL))
        return self.study.job.schema_for(self.path)

    def read(self, schema: Schema, name: str = "structure") -> StructuredReports:
        """Read every report along `schema`, into the folder `name`."""
        leaves = [(groups, leaf.model_dump(exclude={"prompts", "support"})) for groups, leaf in schema.walk()]
        rests_on = [self.study.reports, self.study.job.reader.model_dump(), schema.language, leaves]
        out = self.stages.run(name, "structure", rests_on, write_structure, schema)
        return StructuredReports(schema, out)

    def train(
        self, system: System, reading: StructuredReports, name: str = "", files: tuple[Path, ...] = ()
    ) -> Path:
        """`files` are those that the method reads besides the images."""
        schema, findings, job = reading.schema, reading.findings, self.study.job
        visible = {
            leaf.name: (groups, leaf.model_dump(exclude={"support"}))
            for groups, leaf in schema.walk()
            if leaf.is_visible
        }
        rests_on = [
            [schema.language, list(visible.values())],
            [reading.ids, digest(findings[findings["concept"].isin(list(visible))].to_csv(index=False))],
            [self.stages.table.frame.to_csv(), self.stages.archive.images["digest"].tolist()],
            [file_digest(file) for file in files if file.is_file()],
            [job.model_dump(), system.name, system.settings.model_dump()],
        ]

        def work(study: Study) -> None:
            study.run.record["settings"]["systems"] = {system.name: system.settings.model_dump(mode="json")}
            method(system.method).run(study, {system.name: system.settings}, [job.seed])

        return self.stages.run(name or system.method, "train", rests_on, work, schema, reading.folder)

    def without_restatements(self, reading: StructuredReports, diagnoses: pd.Series) -> StructuredReports:
        """Hide the concepts by which MedCBR would explain the diagnosis with itself."""
        schema = reading.schema
        if not (hidden := restatements(schema, reading.labels(self.stages.ids("train")), diagnoses)):
            return reading
        self.study.run.say(f"Left out of the diagnosis, since they restate the label: {', '.join(hidden)}.")
        return StructuredReports(hide(schema, hidden), reading.folder)

    def _offer(self, proposal: Path) -> None:
        if not self.path.exists():
            shutil.copyfile(proposal, unfinished := proposal.with_name(".schema.partial"))
            unfinished.replace(self.path)

    def _induce(self, astar: System, least: int, study: Study) -> None:
        training = set(self.stages.ids("train"))
        reports = [report for report in study.reports if report.id in training and report.text]
        induction = induce_from(study, reports, astar.settings, study.job.seed)
        with study.run.stage("Counting findings"):
            read, failures = make_reader(induction.schema, study.job.reader, study.client).read(reports)
            template, findings = with_descriptors(induction.schema, findings_frame(read), reports, least)
        study.run.failures += failures
        counts = positives(findings, examinations(study)["patient"])
        # A concept named like a column would be taken for that column's labels.
        reserved = [*study.dataset.table.frame.columns, *TRAINING_COLUMNS, DIAGNOSIS, CATEGORY]
        select(template, counts, least, reserved).save(study.run / PROPOSAL)
        write_csv(
            self.stages.parts.rename_axis("patient").reset_index(name="split"), study.run / "splits.csv"
        )
        page = study.page("Induced template")
        write_induction(study, induction, page)
        page.write_report(study.run)
        # The earlier proposal is about to go, and without it an untouched copy would pass for an edit.
        if not self.is_edited:
            self.path.unlink(missing_ok=True)

    def _keep_its_patients_out_of_the_test(self) -> None:
        """If the split has moved since the edited schema was induced, its patients return to their parts."""
        if not (path := self.stages.folder / "induce" / "splits.csv").is_file():
            return
        table, parts = read_table(path).unescaped(), self.stages.parts
        earlier = table.cells("split").set_axis(table.cells("patient")).reindex(parts.index)
        if not ((earlier == "train") & (parts == "test")).any():
            return
        if self.study.job.split.folds > 1:
            raise InputError(
                f"{self.path} was induced from patients that these folds would test. Choose another --out."
            )
        images = self.stages.archive.images
        rank = images["patient"].map(earlier.fillna(parts)).map(Split._fields.index)
        # A new patient may share an image with an earlier one; the part nearest to training takes both.
        linked = rank.groupby(linked_groups(images)).transform("min").map(Split._fields.__getitem__)
        self.stages = replace(self.stages, parts=linked.groupby(images["patient"]).first())
        self.study.run.say(
            "Patients keep the parts they had when that schema was induced, so that none who shaped it is tested."
        )
