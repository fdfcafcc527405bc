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
    pattern = rf"(?i){re.escape(normalize('NFKC', title))}( \(\d+\)| ?[\[|].*)?"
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
        return len(roster.headings)
    most = _maximum(roster, found[0])
    number = most.replace(",", "" if re.search(r",\d{3}", most) else ".")
    is_a_number = re.fullmatch(r"[0-9]+\.?[0-9]*", number)
    if most and not (is_a_number and abs(float(number) - assignment.out_of) < 0.005):
        raise CourseError(
            f"In {roster.system or 'the roster'}, {quote(roster.headings[found[0]])} is "
            f"{'out of' if is_a_number else 'marked by'} {most}, and these marks are out of "
            f"{assignment.out_of:g}, so there is no gradebook.csv. Change it there and export "
            "again, or set the points with --assignment."
        )
    return found[0]


def _points_row(roster: Roster) -> int | None:
    rows = roster.table.rows.items()
    return next((n for n, row in rows if "Points Possible" in (str(c).strip() for c in row)), None)


def _maximum(roster: Roster, column: int) -> str:
    """What the column's marks are out of, or else what they are, or nothing if it is not told."""
    row, headings = _points_row(roster), [heading.lower() for heading in roster.headings]
    if found := re.search(
        r"\[Total Pts: (?:up to )?(\S+) *([^]]*)", "".join(roster.headings[column:][:1])
    ):
        return found[1] if found[2] in ("", "Score") else found[2].lower()  # Blackboard's
    if roster.system == "Moodle" and "scale" in headings:
        return "a scale"
    if roster.system == "Moodle" and "maximum grade" in headings:
        row, column = roster.entries[0].row, headings.index("maximum grade")
    return "".join(map(str, roster.table.rows[row][column:][:1])).strip() if row else ""


def write(file: Path, roster: Roster, sheets: Sequence[Sheet], assignment: Assignment) -> None:
    """Write only the identities and our column, since an importer would put back any others.

    A student whose total is not known keeps the cell that they had.
    """
    table, column = roster.table, column_for(roster, assignment)
    point = "," if re.search(r",\d\d?$", _maximum(roster, column)) else "."
    rows: dict[int, list[object]] = {}
    for number, row in {table.header_row: table.headings or ["Name"], **table.rows}.items():
        whole = row if roster.headings[1:] else [", ".join(str(c).strip() for c in row if c)]
        rows[number] = [*whole[: len(roster.headings)], *[""] * (len(roster.headings) + 1)]
    scores = {
        sheet.entry.row: sheet.score(assignment)
        for sheet in sheets
        if sheet.entry and sheet.has_work and not sheet.is_unfinished
        if str(rows[sheet.entry.row][column]).strip() not in _LEFT_ALONE
    }
    filled = len(scores)
    if is_new := column == len(roster.headings):
        rows[table.header_row][column] = assignment.title
        if points_row := _points_row(roster):
            scores[points_row] = assignment.out_of
    for number, score in scores.items():
        rows[number][column] = str(score).replace(".", point)
    kept = sorted({*roster.identifying, column})
    lines = ([row[n] for n in kept] for row in rows.values())
    storage.save(file, spreadsheet.as_exported(lines, table.separator or ","))
    print(
        f"{file} has {count(filled, 'mark')} for {count(len(roster.entries), 'student')}, in "
        f"{'a new' if is_new else 'its'} column {quote(rows[table.header_row][column])}."
    )
