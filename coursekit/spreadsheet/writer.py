"""Write CSV in which no text can become a formula, and undo that on the way back in."""

import csv
import io
import re
from collections.abc import Iterable

# Where a spreadsheet might see a formula begin. One that expects semicolons ignores our quotation
# marks, so a cell can also begin after a separator or a line break inside a text. Apostrophes
# already there count as part of the risk, so that adding one can always be undone.
_FORMULA = r"""(?=["' ]*[=+\-@])"""
_RISK = rf"(?:^|(?<=[;\t\r\n])){{0}}{_FORMULA}|^{{0}}(?='*[\t\r])"
_UNGUARDED, _GUARDED = re.compile(_RISK.format("")), re.compile(_RISK.format("'"))


def as_csv(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    page = io.StringIO(newline="")
    writer = csv.writer(page, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(_UNGUARDED.sub("'", c) if isinstance(c, str) else c for c in row)
    # The BOM tells Excel that this is UTF-8.
    return page.getvalue().encode("utf-8-sig", "replace")


def as_exported(rows: Iterable[Iterable[object]], separator: str) -> bytes:
    """Write CSV as a school's system does: with few quotes, and no apostrophe before -1 or -."""
    page = io.StringIO(newline="")
    writer = csv.writer(page, delimiter=separator)
    for row in rows:
        texts = ("" if cell is None else str(cell) for cell in row)
        writer.writerow(
            t if re.fullmatch(r"-[0-9.,]*", t) else _UNGUARDED.sub("'", t) for t in texts
        )
    return page.getvalue().encode("utf-8-sig", "replace")


def unguarded(cell: str) -> str:
    return _GUARDED.sub("", cell) if "'" in cell else cell
