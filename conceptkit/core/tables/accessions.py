"""Joining a table of reports to a folder of DICOM files by accession number."""

import os
from dataclasses import replace
from pathlib import Path

import pandas as pd
from pydicom.config import disable_value_validation

from conceptkit.core.errors import InputError
from conceptkit.core.images.dicom import read_tags
from conceptkit.core.parallel import prefetch
from conceptkit.core.progress import track
from conceptkit.core.tables import Table, header_key, row_names

_TAGS = {
    "accession": "AccessionNumber",
    "patient": "PatientID",
    "view": "ViewPosition",
    "instance": "SOPInstanceUID",
    "modality": "Modality",
    "intent": "PresentationIntentType",
    "rows": "Rows",
    "frames": "NumberOfFrames",
}
# Scanned forms, screen captures and overlays, which a PACS files beside the images.
_PAPERWORK = ("DOC", "OT", "SC", "SEG", "RTDOSE")


class _LeftOut(dict[str, list[str]]):
    """The rows or files that were left out, by reason."""

    def drop(self, rows: pd.DataFrame, unwanted: pd.Series, reason: str) -> pd.DataFrame:
        dropped = rows[unwanted]
        if len(dropped):
            self[reason] = dropped["path"].tolist() if "path" in rows else row_names(dropped.index)
        return rows[~unwanted]


def join_dicom(table: Table, folder: Path, accession: str, patient: str | None, compared: list[str]) -> Table:
    """`table` with one row per image of `folder`, and the `image` and `view` of each.

    The header's patient goes into the column `patient`, unless the table has it or it is None. Rows that
    share an accession number must agree in the columns `compared`.
    """
    if "image" in table:
        raise InputError(
            f"{table.name}: column 'image' names the images already. Remove it, or drop --dicom."
        )
    left_out = _LeftOut()
    stated = table.cells(patient) if patient and patient in table else None
    reports = _reports(table, accession, stated, compared, left_out)
    files = _images(_scan(folder, left_out), left_out)
    reports = reports.assign(key=_matching_keys(table, accession, reports["key"], files["key"]))
    pairs = _pairs(reports, files, left_out)
    if patient and stated is None and (pairs["patient"] != "").any():
        pairs = left_out.drop(pairs, pairs["patient"] == "", "images without a patient id")
    else:
        patient = None
    left_out.drop(reports, ~reports.index.to_series().isin(pairs["row"]), "reports without an image")
    if pairs.empty:
        counts = "; ".join(f"{len(names):,} {reason}" for reason, names in left_out.items())
        raise InputError(
            f"{table.name}: no value of column {table.header(accession)!r} joins an image in {folder} ({counts}). "
            "Name the column of accession numbers with --accession-column."
        )
    return replace(table, frame=_row_per_image(table, pairs, patient), skipped=left_out)


def _reports(
    table: Table, accession: str, patients: pd.Series | None, compared: list[str], left_out: _LeftOut
) -> pd.DataFrame:
    """The `key` and `stated` patient of each examination, under its row number."""
    cells = table.cells(accession, "--accession-column")
    table.refuse(
        cells.str.fullmatch(r"\d[.,]\d+E\+\d+"),
        accession,
        "was rounded by a spreadsheet. Export the column again as text.",
    )
    # A column of numbers with gaps is often saved as 123.0.
    keys = cells.str.upper().str.replace(r"^(\d+)\.0$", r"\1", regex=True)
    reports = pd.DataFrame({"key": keys, "stated": "" if patients is None else patients.str.lstrip("0")})
    reports = left_out.drop(reports, keys == "", "reports without an accession number")
    content = pd.concat([reports, *(table.cells(name)[reports.index] for name in compared)], axis=1)
    reports = left_out.drop(reports, content.duplicated(), "repeated rows")
    table.refuse(
        reports.duplicated(), accession, "came earlier with other content. Keep the final report's row."
    )
    return reports


def _scan(folder: Path, left_out: _LeftOut) -> pd.DataFrame:
    """The tags, `path` and `size` of every DICOM file at any depth, whatever its name."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder. Check --dicom.")
    paths = sorted(
        Path(parent, name)
        for parent, _, names in os.walk(folder)
        for name in names
        if name[0] != "." and name.upper() != "DICOMDIR"
    )

    def describe(path: Path) -> list[object]:
        try:
            return [*read_tags(path, list(_TAGS.values())).values(), str(path), path.stat().st_size]
        except Exception:  # The parser raises all kinds of errors on damaged files.
            return [*[None] * len(_TAGS), str(path), None]

    # pydicom's warnings about malformed values quote them.
    with disable_value_validation():
        found = list(track(prefetch(describe, paths), "Reading DICOM headers", len(paths)))
    files = pd.DataFrame(found, columns=[*_TAGS, "path", "size"], dtype=object)
    if files["size"].isna().all():
        raise InputError(f"{folder}: no DICOM files in this folder. Check --dicom, and unpack any archives.")
    return left_out.drop(files, files["size"].isna(), "files that are not readable DICOM")


def _images(files: pd.DataFrame, left_out: _LeftOut) -> pd.DataFrame:
    files = files.assign(key=files["accession"].str.upper())
    files = left_out.drop(files, files["rows"] == "", "DICOM files without pixels")
    files = left_out.drop(
        files, pd.to_numeric(files["frames"], errors="coerce") > 1, "files of several frames"
    )
    files = left_out.drop(files, files["key"] == "", "images without an accession number")
    lesser = files["modality"].isin(_PAPERWORK) | (files["intent"] == "FOR PROCESSING")
    has_better = files["key"].isin(files.loc[~lesser, "key"])
    files = left_out.drop(files, lesser & has_better, "scanned forms and unprocessed images")
    # Of two copies, the smaller may be cut off or compressed with loss.
    copies = files.sort_values("size", ascending=False, kind="stable").duplicated(
        ["key", "patient", "view", "instance"]
    )
    return left_out.drop(files, copies.sort_index() & (files["instance"] != ""), "copies of an image")


def _matching_keys(table: Table, accession: str, wanted: pd.Series, held: pd.Series) -> pd.Series:
    """`wanted`, with the leading zeros back that a spreadsheet dropped. An exact match comes first."""
    spare = held[~held.isin(wanted) & held.str.fullmatch(r"0\d+")].drop_duplicates()
    bare = spare.str.lstrip("0")
    unmatched = ~wanted.isin(held)
    table.refuse(
        unmatched & wanted.isin(bare[bare.duplicated()]),
        accession,
        "fits several accession numbers that differ in their leading zeros. Export the column again as text.",
    )
    restored = dict(zip(bare, spare, strict=True))
    return wanted.mask(unmatched, wanted.map(lambda key: restored.get(key, key)))


def _pairs(reports: pd.DataFrame, files: pd.DataFrame, left_out: _LeftOut) -> pd.DataFrame:
    """Each report's `row` beside each of its files, where there is no doubt whose they are."""
    files = left_out.drop(files, ~files["key"].isin(reports["key"]), "images without a report")
    pairs = reports.reset_index(names="row").merge(files, on="key")
    own = pairs["patient"].str.lstrip("0")
    agree = (pairs["stated"] == own) & (own != "")
    # A table may use other pseudonyms than the files. If it mostly uses the same, it settles every doubt.
    if agree.groupby(pairs["path"]).any().mean() > 0.5:
        doubtful, reason = ~agree & (own != ""), "images of another patient than their report"
    else:
        doubtful = own.where(own != "").groupby(pairs["key"]).transform("nunique") > 1
        reason = "images whose accession number has several patients"
    doubtful |= pairs["path"].mask(doubtful).duplicated(keep=False)
    left_out.drop(files, ~files["path"].isin(pairs.loc[~doubtful, "path"]), reason)
    return pairs[~doubtful]


def _row_per_image(table: Table, pairs: pd.DataFrame, patient: str | None) -> pd.DataFrame:
    """A report's first image keeps its row number, for messages; further views follow the table's end."""
    further = pairs["row"].duplicated()
    numbers = pairs["row"].mask(further, table.frame.index.max() + further.cumsum())
    kept = [header_key(header) != "view" for header in table.frame.columns]
    added = {"image": "path", "view": "view"} | ({patient: "patient"} if patient else {})
    frame = table.frame.loc[pairs["row"], kept].set_axis(numbers.to_numpy())
    return (
        frame.assign(**{name: pairs[own].to_numpy() for name, own in added.items()})
        .astype(object)
        .sort_index()
    )
