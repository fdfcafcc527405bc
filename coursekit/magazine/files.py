"""Load and save a collection. docs/formats.md describes the formats."""

import os
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path

import pandas as pd

from coursekit import storage
from coursekit.errors import CourseError
from coursekit.magazine import csv_file, xlsx_file
from coursekit.magazine.cells import is_blank
from coursekit.magazine.columns import collection, tidy
from coursekit.magazine.grid import MOST_CELLS, Grid
from coursekit.words import quote

_TEXT = (".csv", ".tsv", ".txt")


def load(path: str | os.PathLike[str]) -> pd.DataFrame:
    """Read a collection from a CSV or xlsx file."""
    file = _file(path, (*_TEXT, ".xlsx"))
    data = storage.read(file)
    try:
        return _collection((csv_file if file.suffix.lower() in _TEXT else xlsx_file).read(data))
    except CourseError as error:
        raise CourseError(f"{file.name} cannot be loaded. {error}") from None


def _collection(grid: Grid) -> pd.DataFrame:
    columns: Iterable[Sequence[object]] = zip_longest(grid.headings, *grid.rows.values())
    used = [(n, column) for n, column in enumerate(columns, 1) if not all(map(is_blank, column))]
    headings = [f"column {n}" if is_blank(column[0]) else column[0] for n, column in used]
    numbers = list(grid.rows)
    return collection(
        headings,
        [column[1:] for _, column in used],
        lambda row: f"row {numbers[row]}",
        f"The header, in row {grid.header_row},",
    )


def save(mag: pd.DataFrame, path: str | os.PathLike[str]) -> None:
    """Write a CSV or xlsx file. An old file of that name is replaced whole, or not at all."""
    mag, file = tidy(mag), _file(path, (".csv", ".xlsx"))
    format_ = csv_file if file.suffix.lower() == ".csv" else xlsx_file
    try:
        if format_ is xlsx_file and file.exists():
            xlsx_file.require_one_sheet(storage.read(file))
        if mag.size > MOST_CELLS or len(data := format_.write(mag)) > storage.MOST_BYTES:
            raise CourseError("It would be too large to load again. Split the collection up.")
    except CourseError as error:
        raise CourseError(f"{file.name} has not been saved. {error}") from None
    storage.write(file, data)


def _file(path: object, suffixes: Sequence[str]) -> Path:
    if not isinstance(path, str | os.PathLike) or Path(path).suffix.lower() not in suffixes:
        raise CourseError(
            f"{quote(str(path))} is not the name of a CSV or xlsx file. End the name with .csv or "
            ".xlsx; a spreadsheet can convert other kinds with Save As."
        )
    return Path(path).expanduser()
