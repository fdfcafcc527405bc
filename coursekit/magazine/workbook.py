"""Write a collection as an Excel workbook."""

import io
import re
import zipfile
from typing import Any

import openpyxl
import pandas as pd
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

from coursekit.errors import CourseError
from coursekit.magazine.cells import LONGEST
from coursekit.magazine.columns import rows_of
from coursekit.words import quote

# XML cannot hold control characters, so the format spells them _x000D_. openpyxl leaves that to us.
_TO_SPELL = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def contents(data: bytes) -> dict[str, bytes]:
    """All that a workbook holds, but for the time at which it was written."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = set(archive.namelist()) - {"docProps/core.xml"}
        return {name: archive.read(name) for name in names}


def write(mag: pd.DataFrame) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("collection")
    sheet.freeze_panes = "A2"
    # Without its size on record, a sheet is read through once more each time that it is opened.
    sheet.calculate_dimension = lambda: f"A1:{get_column_letter(mag.shape[1])}{len(mag) + 1}"

    def written(value: Any, name: str) -> object:
        if isinstance(value, str) and value:
            spelled = _TO_SPELL.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
            if len(spelled) > LONGEST:
                raise CourseError(f"{quote(value)} is too long for an xlsx cell. Save as CSV.")
            cell = WriteOnlyCell(sheet, spelled)
            cell.data_type, cell.number_format = "s", "@"  # text, even after it has been edited
            return cell
        if name in ("price", "value"):
            cell = WriteOnlyCell(sheet, value)
            cell.number_format = "0.00"
            return cell
        return None if value == "" else value

    names = list(mag.columns)
    try:
        for row in rows_of(mag):
            sheet.append([written(value, name) for value, name in zip(row, names)])
    finally:
        book.save(stream := io.BytesIO())  # which also removes openpyxl's temporary file
    return stream.getvalue()
