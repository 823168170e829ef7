"""Which columns of a table hold what, and the reports in it."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

import pandas as pd
from pydantic import AfterValidator, Field

from conceptkit.core.errors import InputError
from conceptkit.core.settings import Settings, Words
from conceptkit.core.tables import Table, TableLike, header_key, read_table
from conceptkit.core.tables.files import MAX_REPORT_CHARACTERS

ACCESSION_HEADERS = ("accession", "accession_number", "accessionnumber", "accession_no")


class Columns(Settings):
    """How to read a table whose columns have other names than the usual ones."""

    id: str = "id"
    patient: str = "patient"
    image: str = "image"
    text: Words = Field(default=["report"], min_length=1)
    encoding: str | None = None
    #: A folder of DICOM files to join the rows to. It is kept absolute, so that a review finds it again.
    dicom: Annotated[Path, AfterValidator(Path.absolute)] | None = None
    #: Unless named, a column with one of `ACCESSION_HEADERS`, or else the id.
    accession: str | None = None

    def read(self, source: Table | TableLike) -> Table:
        named = filter(None, [self.id, self.patient, self.image, self.accession, *self.text])
        table = read_table(source, self.encoding, [*named, *ACCESSION_HEADERS])
        if not len(table):
            raise InputError(f"{table.name}: no usable rows. Add at least one under the header.")
        if self.accession and not self.dicom:
            raise InputError("--accession-column needs a folder of DICOM files. Name it with --dicom.")
        if isinstance(source, Table):
            return table
        table = self._with_ids(self._with_images(table))
        return self._joined(table, self.dicom) if self.dicom else table

    def _with_images(self, table: Table) -> Table:
        if self.image == "image":
            return table
        paths = table.frame[table.header(self.image, "--image-column")]
        kept = [header_key(header) != "image" for header in table.frame.columns]
        return replace(table, frame=table.frame.loc[:, kept].assign(image=paths))

    def _with_ids(self, table: Table) -> Table:
        """Without ids, a row is named by its accession number if that is its own, so results can be joined back."""
        if self.id != "id" or "id" in table or (column := self._accession_column(table)) is None:
            return table
        numbers = table.cells(column, "--accession-column")
        ids = numbers.mask(
            (numbers == "") | numbers.duplicated(keep=False), "row " + numbers.index.astype(str)
        )
        return replace(table, frame=table.frame.assign(id=ids))

    def _accession_column(self, table: Table) -> str | None:
        return self.accession or next((name for name in ACCESSION_HEADERS if name in table), None)

    def _joined(self, table: Table, folder: Path) -> Table:
        from conceptkit.core.tables.accessions import join_dicom  # pydicom is slow to import.

        accession = self._accession_column(table) or self.id
        table.header(accession, "--accession-column")
        if self.patient not in ("id", "patient"):
            table.header(self.patient, "--patient-column")
        compared = [name for name in self.text if name in table] or [
            name for name in table.frame.columns if header_key(name) not in ("", "view", header_key(self.id))
        ]
        table.header(self.id, "--id-column")
        return join_dicom(table, folder, accession, None if self.patient == "id" else self.patient, compared)

    def ids(self, table: Table) -> pd.Series:
        """The examination of each row. In a table without ids, rows count from 1."""
        if self.id == "id" and "id" not in table:
            return pd.Series([str(n + 1) for n in range(len(table))], index=table.frame.index, dtype=object)
        return table.filled(self.id, "--id-column")

    def patients(self, table: Table, *, required: bool = False) -> pd.Series:
        """The patient of each row. Unless `required`, a table that names none has one per examination."""
        if self.patient == "id" or (self.patient == "patient" and "patient" not in table and not required):
            return self.ids(table)
        option = "--patient-column (`--patient-column id` states that each patient has one examination)"
        # Exports that were joined may write one patient as 7 and as 7.0, who must not be split.
        patients = table.filled(self.patient, option).str.replace(r"^(\d+)\.0$", r"\1", regex=True)
        changed = patients != patients.groupby(self.ids(table)).transform("first")
        table.refuse(
            changed, self.patient, "differs from an earlier row of the same id. Correct one of them."
        )
        return patients

    def has_text(self, table: Table) -> bool:
        return self.text != ["report"] or "report" in table


class Report(NamedTuple):
    """The text of one examination: each text column's header and its cell, unchanged."""

    id: str
    texts: dict[str, str]

    @property
    def text(self) -> str:
        return "\n".join(text for text in self.texts.values() if text.strip())


def read_reports(table: Table, columns: Columns) -> list[Report]:
    """One report per id, in table order. The views of an examination repeat its text or leave it empty."""
    headers = list(dict.fromkeys(table.header(name, "--text-column") for name in columns.text))
    reports: dict[str, Report] = {}
    rows = zip(
        table.frame.index, columns.ids(table), *(table.frame[header] for header in headers), strict=True
    )
    for row, id, *cells in rows:
        if sum(map(len, cells)) > MAX_REPORT_CHARACTERS:
            raise InputError(
                f"{table.name}, row {row} (id {id!r}): the report is longer than the limit of "
                f"{MAX_REPORT_CHARACTERS:,} characters. Give each report a row of its own."
            )
        report = Report(id, dict(zip(headers, cells, strict=True)))
        earlier = reports.get(id)
        if earlier is None or not earlier.text:
            reports[id] = report
        elif report.text and report.text.split() != earlier.text.split():
            raise InputError(
                f"{table.name}, row {row}: id {id!r} came earlier with different text. "
                "Give each examination its own id, or name the right column with --id-column."
            )
    if not any(report.text for report in reports.values()):
        raise InputError(f"{table.name}: no usable rows, since {headers[0]!r} is empty. Check --text-column.")
    return list(reports.values())
