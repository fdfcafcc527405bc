"""Load and save a collection. docs/formats.md describes the formats."""

import os
from pathlib import Path

import pandas as pd

from coursekit import spreadsheet, storage
from coursekit.errors import CourseError
from coursekit.magazine import finding, workbook
from coursekit.magazine.columns import rows_of, tidy
from coursekit.spreadsheet.table import MOST_CELLS
from coursekit.words import quote

FilePath = str | os.PathLike[str]

_SEPARATORS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}


def load(path: FilePath) -> pd.DataFrame:
    """Read a collection from a CSV or xlsx file."""
    file = _file(path)
    data = storage.read(file)
    try:
        return finding.read(data, file.suffix)
    except CourseError as error:
        raise CourseError(f"{file.name} cannot be loaded. {error}") from None


def save(mag: pd.DataFrame, path: FilePath) -> None:
    """Write a CSV or xlsx file. An old one that holds anything more is kept beside it."""
    if note := write(mag, path):
        print(note)


def write(mag: pd.DataFrame, path: FilePath) -> str:
    """Save, and return a note if the old file has been kept."""
    mag, file = tidy(mag), _file(path)
    suffix = file.suffix.lower()
    try:
        if mag.size > MOST_CELLS or len(data := as_bytes(mag, suffix)) > storage.MOST_BYTES:
            raise CourseError("It would be too large to load again. Split the collection up.")
    except CourseError as error:
        raise CourseError(f"{file.name} has not been saved. {error}") from None
    return storage.write_and_keep(file, data, lambda old: _is_an_earlier_save(old, suffix, mag))


def as_bytes(mag: pd.DataFrame, suffix: str) -> bytes:
    if suffix == ".xlsx":
        return workbook.write(mag)
    return spreadsheet.as_csv(rows_of(mag), _SEPARATORS[suffix])


def _is_an_earlier_save(data: bytes, suffix: str, mag: pd.DataFrame) -> bool:
    """Whether a file is just what `save` wrote for these issues and columns, or fewer."""
    try:
        old = finding.read(data, suffix)
        again = as_bytes(old, suffix)
    except CourseError:
        return False
    is_ours = (
        workbook.contents(again) == workbook.contents(data) if suffix == ".xlsx" else again == data
    )
    loses_no_issue = bool(old["issue"].isin(mag["issue"]).all())
    return is_ours and loses_no_issue and set(old.columns) <= set(mag.columns)


def _file(path: object) -> Path:
    suffixes = (*_SEPARATORS, ".xlsx")
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in suffixes:
        raise CourseError(
            f"{quote(str(path))} is not the name of a CSV or xlsx file. End the name with .csv or "
            ".xlsx; a spreadsheet can convert other kinds with Save As."
        )
    return Path(path).expanduser()
