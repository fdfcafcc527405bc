"""The teacher's own gradebook or worksheet, with the marks filled in."""

import re
from collections.abc import Sequence
from pathlib import Path
from unicodedata import normalize

from coursekit import spreadsheet, storage
from coursekit.classroom.assignment import Assignment
from coursekit.classroom.roster import Roster
from coursekit.classroom.sheets import Sheet
from coursekit.errors import CourseError
from coursekit.words import count, quote, series

_LEFT_ALONE = ("EX", "N/A")  # Canvas's words for excused, and not set for this student


def column_for(roster: Roster, assignment: Assignment) -> int:
    """The roster's own column for the marks, or the place of a new one."""
    title = "Grade" if roster.system == "Moodle" else " ".join(assignment.title.split())
    # Canvas and Blackboard add a number.
    pattern = rf"(?i){re.escape(normalize('NFKC', title))}( \(\d+\)| \[.*)?"
    found = [
        n
        for n, heading in enumerate(roster.headings)
        if re.fullmatch(pattern, normalize("NFKC", heading))
    ]
    if len(found) > 1:
        raise CourseError(
            f"The roster has the columns {series(quote(roster.headings[n]) for n in found)}. Give "
            "the assignment the whole of one of those as its title."
        )
    if not found:
        return max(map(len, [roster.headings, *roster.table.rows.values()]))
    most = _maximum(roster, found[0]).replace(",", ".")
    if re.fullmatch(r"[0-9]+\.?[0-9]*", most) and round(float(most), 2) != round(
        assignment.out_of, 2
    ):
        raise CourseError(
            f"In {roster.system}, {quote(roster.headings[found[0]])} is out of {most}, and these "
            f"marks are out of {assignment.out_of:g}, so there is no gradebook.csv. Change it "
            "there and export again, or set the points with --assignment."
        )
    return found[0]


def _points_row(roster: Roster) -> int | None:
    rows = roster.table.rows.items()
    return next((n for n, row in rows if "Points Possible" in (str(c).strip() for c in row)), None)


def _maximum(roster: Roster, column: int) -> str:
    row = _points_row(roster)
    headings = [heading.lower() for heading in roster.headings]
    if roster.system == "Moodle" and "maximum grade" in headings:
        row, column = roster.entries[0].row, headings.index("maximum grade")
    return "".join(map(str, roster.table.rows[row][column:][:1])).strip() if row else ""


def write(file: Path, roster: Roster, sheets: Sequence[Sheet], assignment: Assignment) -> None:
    """A student whose total is not known keeps the cell that they had."""
    table, column = roster.table, column_for(roster, assignment)
    point = "," if "," in _maximum(roster, column) else "."

    def shown(points: float) -> str:
        return str(points).replace(".", point)

    cells = {}
    for sheet in sheets:
        if sheet.entry and sheet.has_work and not sheet.is_unfinished:
            cells[sheet.entry.row] = shown(sheet.score(assignment))
    rows = {
        n: list(row)
        for n, row in {table.header_row: table.headings or ["Name"], **table.rows}.items()
    }
    for row in rows.values():
        row += [""] * (column + 1 - len(row))
    cells = {
        n: cell for n, cell in cells.items() if str(rows[n][column]).strip() not in _LEFT_ALONE
    }
    filled = len(cells)
    if is_new := column >= len(roster.headings):
        cells[table.header_row] = assignment.title
        if points_row := _points_row(roster):
            cells[points_row] = shown(assignment.out_of)
    for number, cell in cells.items():
        rows[number][column] = cell
    lines = [*table.above.values(), *rows.values()]
    storage.save(file, spreadsheet.as_exported(lines, table.separator or ","))
    print(
        f"{file} has {count(filled, 'mark')} for {count(len(roster.entries), 'student')}, in "
        f"{'a new' if is_new else 'its'} column {quote(rows[table.header_row][column])}."
    )
