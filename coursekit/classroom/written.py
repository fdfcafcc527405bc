"""The file in which a teacher types marks and comments for answers in words."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from coursekit import spreadsheet, storage
from coursekit.classroom.assignment import Assignment, total_of
from coursekit.classroom.sheets import Sheet
from coursekit.errors import CourseError
from coursekit.words import quote

FILE = "written-marks.csv"
_COLUMNS = ["student", "question", "points", "comment", "out of", "answer"]


class Typed(NamedTuple):
    columns: list[str]  # ours, and any that the teacher has added
    rows: dict[tuple[str, str], dict[str, str]]  # by student and question


def read_typed(out: Path, assignment: Assignment | None) -> Typed:
    if not (out / FILE).exists():
        return Typed(_COLUMNS, {})
    try:
        table = spreadsheet.read_table(storage.read(out / FILE), ".csv", _likeness)
        columns = _headings(table.headings)
        if lost := [column for column in _COLUMNS[:4] if columns.count(column) != 1]:
            raise CourseError(f"It needs just one column headed {lost[0]!r}.")
        rows = {}
        for number, cells in table.rows.items():
            row = dict.fromkeys([*columns, *_COLUMNS], "")
            row |= zip(columns, (spreadsheet.unguarded(str(cell)) for cell in cells))
            place = row["student"].strip(), row["question"].strip()
            most = assignment.points.get(place[1]) if assignment else 1
            if place in rows:
                raise CourseError(f"Row {number} repeats a student and a question. Keep one row.")
            if row["points"].strip() and most is not None:
                points = _points(row)
                if points is None or points > most:
                    said = f"Row {number} has {quote(row['points'])} points"
                    raise CourseError(f"{said}. Give a number from 0 to {most:g}.")
            rows[place] = row
    except CourseError as error:
        raise CourseError(
            f"{out / FILE} cannot be used. {error} Nothing has been changed."
        ) from None
    return Typed(list(dict.fromkeys([*columns, *_COLUMNS])), rows)


def _headings(row: spreadsheet.Row) -> list[str]:
    return [str(cell).strip().lower() or f"column {n}" for n, cell in enumerate(row, 1)]


def _likeness(row: spreadsheet.Row) -> int:
    return len(set(_headings(row)) & set(_COLUMNS))


def _points(row: dict[str, str]) -> float | None:
    text = row["points"].strip().replace(",", ".")
    return total_of([float(text)]) if re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,9}", text) else None


def bring_in(out: Path, typed: Typed, sheets: Sequence[Sheet], assignment: Assignment) -> None:
    """Give each sheet its typed marks, and the file a row for each answer. No row is removed."""
    students, asked, rows = {sheet.student for sheet in sheets}, assignment.written, {}
    for (student, question), row in typed.rows.items():
        fits = [one for one in students if one.isdecimal() and one.lstrip("0") == student]
        if student not in students and len(fits) == 1 and (fits[0], question) not in typed.rows:
            student = fits[0]  # a spreadsheet has made 007 into 7
        rows[student, question] = row | {"student": student}
    for sheet in sheets:
        for name in asked:
            answer = " ".join(sheet.written.get(name, "").split())[:1_000].strip()
            if answer or (sheet.student, name) in rows:
                blank = dict.fromkeys(typed.columns, "") | {"student": sheet.student}
                row = rows.setdefault((sheet.student, name), blank | {"question": name})
                _bring_in_one(sheet, name, answer, row, assignment)
    marked = {student for (student, _), row in rows.items() if row["points"].strip()}
    for student in sorted(marked - students):
        print(f"{FILE} has a mark for {student!r}, who has no hand-in by that name.")
    if rows != typed.rows:
        lines = ([row[column] for column in typed.columns] for row in rows.values())
        storage.save(out / FILE, spreadsheet.as_csv([typed.columns, *lines]))
    if asked:
        print(f"Read the written answers in written.html, and type your marks in {out / FILE}.")


def _bring_in_one(
    sheet: Sheet, name: str, answer: str, row: dict[str, str], assignment: Assignment
) -> None:
    points = _points(row)
    sheet.typed[name] = points, row["comment"].strip()
    row["out of"] = f"{assignment.points[name]:g}"
    if points is None:
        row["answer"] = answer
        if answer and assignment.points[name]:
            sheet.hold(f"{name} is still to be marked.")
    elif row["answer"].strip() not in ("", answer):
        sheet.private_notes.append(
            f"The answer to {name} is not the one that you marked in {FILE}."
        )
