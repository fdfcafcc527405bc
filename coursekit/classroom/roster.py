"""Read a class list, as a spreadsheet or a school's system saves it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import islice
from pathlib import Path

from coursekit import spreadsheet, storage
from coursekit.errors import CourseError
from coursekit.words import quote, series

MOST_STUDENTS = 5_000

_HEADINGS = {
    "name": "(student|pupil|learner|full|display)?(name|names)|students?|pupils?|learners?",
    "first": "(student)?(first|given|fore)names?|first",
    "last": "(student)?(last|family|sur)name|last",
    "id": "(student|pupil|user|sisuser)?(id|idnumber)|(student|pupil)(number|no)|username|login",
    "email": "(student)?email(address)?",
}

_NOBODY = re.compile(r"(?i)points possible|total\W*(\d|$|students)")  # rows that exports add

Row = Sequence[str]


@dataclass(frozen=True)
class Student:
    name: str
    id: str = ""
    email: str = ""
    namesake: int = 1  # among those who have nothing else to tell them apart

    @cached_property
    def code(self) -> str:
        """Depends on this student alone, so that a change in the roster changes nobody else's."""
        identity = (self.id or self.email or f"{self.name}\n{self.namesake}").casefold()
        return sha256(identity.encode(errors="replace")).hexdigest()[:8]

    @property
    def folder(self) -> str:
        return "-".join([*words_in(self.name[:40]), self.code])


def words_in(text: str) -> list[str]:
    """Just the letters and digits, in small letters and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def read_roster(file: Path) -> list[Student]:
    try:
        data = storage.read(file)
        return _students(_sheet(data) if file.suffix.lower() == ".xlsx" else _table(data))
    except CourseError as error:
        raise CourseError(f"{file.name} cannot be used as a roster. {error}") from None


def _sheet(data: bytes) -> list[Row]:
    from openpyxl import load_workbook

    try:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets: dict[str, list[Row]] = {}
        for sheet in book.worksheets[:50]:
            rows = sheet.iter_rows(max_row=4 * MOST_STUDENTS, max_col=200, values_only=True)
            sheets[sheet.title] = [["" if c is None else str(c) for c in row] for row in rows]
    except Exception:  # openpyxl has no one error for a damaged file
        raise CourseError("It is damaged, or not a workbook. Save it again, as CSV.") from None
    lists = [title for title, table in sheets.items() if any(map(_columns, table[:30]))]
    if len(lists) > 1:
        raise CourseError(
            f"The sheets {series(map(quote, lists))} each have a class list. Save the one that you "
            "mean as CSV."
        )
    return sheets[lists[0]] if lists else next(iter(sheets.values()), [])


def _table(data: bytes) -> list[Row]:
    text = storage.decoded(data)
    if "\0" in text:
        raise CourseError("It is not text. Save it as CSV, or as xlsx with that ending.")

    def rows(separator: str, most: int, strict: bool) -> list[Row]:
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        try:
            return list(islice(reader, most))
        except csv.Error as error:
            raise CourseError(
                f"Line {reader.line_num} cannot be read ({error}). Look there, or above it, for a "
                "quotation mark that has no partner."
            ) from None

    def fit(separator: str) -> tuple[int, int]:
        top = rows(separator, 50, strict=False)
        return max((len(_columns(row)), len(row)) for row in [*top, []])

    return rows(max(spreadsheet.SEPARATORS, key=fit), 1_100_000, strict=True)


def _columns(row: Row) -> dict[str, int]:
    """Which column holds what, if this row is a header."""
    found: dict[str, int] = {}
    for index, cell in enumerate(row):
        for role, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, "".join(words_in(cell))):
                found.setdefault(role, index)
    return found


def _tidy(cell: str) -> str:
    text = unicodedata.normalize("NFC", spreadsheet.unguarded(cell))
    return " ".join(re.sub(r"[\x00-\x08\x0e-\x1f\x7f\ufeff]", "", text).split())


def _students(table: list[Row]) -> list[Student]:
    rows = [(n, list(map(_tidy, row))) for n, row in enumerate(table, 1) if words_in("".join(row))]
    header = max(range(len(rows[:30])), key=lambda n: len(_columns(rows[n][1])), default=0)
    columns = _columns(rows[header][1]) if rows else {}
    if columns:
        headings, rows = rows[header][1], rows[header + 1 :]
        rows = [(number, row) for number, row in rows if row != headings]
        for role in {"name", "first"} & set(columns):
            if headings.count(heading := headings[columns[role]]) > 1:
                raise CourseError(
                    f"Two columns are headed {quote(heading)}. Put the students in one list."
                )
    elif all(not any(row[1:]) for _, row in rows):
        rows = [(n, row) for n, row in rows if not row[0].startswith(("#", "sep=", "```"))]
        if len(rows) > 2 and rows[1][0] - rows[0][0] > rows[2][0] - rows[1][0]:
            raise CourseError(
                f"{quote(rows[0][1][0])} stands apart, and may be a title or a student. Put the "
                "heading Name above the first student."
            )
        headings, columns = [""], {"name": 0}
    else:
        raise CourseError(
            "No row has a heading such as Name, or First name and Last name, so there is no "
            "telling which column holds the names. Add one."
        )
    rows = [(number, row) for number, row in rows if not _NOBODY.match("".join(row))]
    if not 0 < len(rows) <= MOST_STUDENTS:
        raise CourseError(f"It has {len(rows):,} students, and needs 1 to {MOST_STUDENTS:,}.")
    students: dict[str, tuple[int, Student]] = {}
    namesakes = Counter[str]()
    for number, row in rows:
        student = _student(number, row, columns, len(headings))
        if not student.id and not student.email:
            namesakes[student.name.casefold()] += 1
            student = Student(student.name, namesake=namesakes[student.name.casefold()])
        if student.code in students:
            raise CourseError(
                f"Rows {students[student.code][0]} and {number} both have "
                f"{quote(student.id or student.email)}. Each student needs their own."
            )
        students[student.code] = number, student
    return [student for _, student in students.values()]


def _student(number: int, row: list[str], columns: dict[str, int], width: int) -> Student:
    if any(row[width:]):
        if width > 1:
            raise CourseError(
                f"Row {number} has {len(row)} cells, and the header has {width}. Put quotation "
                "marks round any name that has a comma in it."
            )
        row = [", ".join(filter(None, row))]  # a single column, as in: Lee, Sam
    first, whole, last, id_, email = (
        "".join(row[columns[role] :][:1]) if role in columns else ""
        for role in ("first", "name", "last", "id", "email")
    )
    # A Name beside a First name or a Surname may be the whole name, or the other part of it.
    parts = [first * (first not in whole.split()), whole, last * (last not in whole)]
    name = " ".join(filter(None, [first, last] if first and last else parts)) or id_ or email
    if not name:
        raise CourseError(f"Row {number} has no name. Give it one, or delete the row.")
    return Student(name, id_.removesuffix(".0"), email)
