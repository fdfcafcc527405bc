"""Read a class list, as a spreadsheet or a school's system saves it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

from coursekit import spreadsheet, storage
from coursekit.errors import CourseError
from coursekit.words import quote, series

MOST_STUDENTS = 5_000

_HEADINGS = {
    "name": "(student|pupil|learner|full|display)?(name|names)|students?|pupils?|learners?",
    "first": "(student)?(first|given|fore)names?|first|vorname",
    "last": "(student)?(last|family|sur)name|last|nachname",
    "id": "(student|pupil|user|sisuser)?(id|idnumber)|(student|pupil)(number|no)|username|login"
    "|matrikelnummer|matrikelnr",
    "email": "(student)?email(address)?",
}

_FOR_IMPORTERS = "sisloginid|integrationid|rootaccount|section|identifier|lastmodifiedgrade"

# Rows that exports and teachers add. Max and Min are left out, as they are also names.
_TOTALS = re.compile(r"(?i)points possible|total\W*(\d|$|students)|(muted|manual posting.*)+$")
_SUMMARY = re.compile(
    r"(class )?(average|avg|mean|median|maximum|minimum|highest|lowest|sum|totals?|count|points"
    r"|std dev|standard deviation|max(?= ))( (points|marks?|scores?|grades?|possible))*"
)

Row = Sequence[str]


@dataclass(frozen=True)
class Student:
    name: str
    id: str = ""
    email: str = ""
    namesake: int = 1  # among those who have nothing else to tell them apart

    @cached_property
    def code(self) -> str:
        """A hash of this student alone, so that a change in the roster changes nobody else's."""
        identity = (self.id or self.email or f"{self.name}\n{self.namesake}").casefold()
        return sha256(identity.encode(errors="replace")).hexdigest()[:8]

    @property
    def folder(self) -> str:
        return "-".join([*words_in(self.name[:40]), self.code])


@dataclass(frozen=True)
class Entry:
    """A student, with all that a roster tells of them."""

    student: Student
    row: int = 0
    system: str = ""
    system_id: str = ""  # the number that Canvas or Moodle puts in the names of their files
    others: tuple[str, ...] = ()  # further identities, such as a login
    late: str = ""

    @cached_property
    def words(self) -> list[str]:
        return words_in(self.student.name)

    @property
    def email(self) -> str:
        return self.student.email or next((other for other in self.others if "@" in other), "")

    @cached_property
    def identities(self) -> set[str]:
        given = self.student.id, self.email, self.email.partition("@")[0], *self.others
        return {identity.casefold() for identity in given if identity}

    @cached_property
    def labels(self) -> set[tuple[str, ...]]:
        """What a folder may be called, as sorted words: a name, an identity, or both."""
        identities = [words_in(one) for one in (*self.identities, self.system_id) if one]
        labels = [self.words, *identities, *(self.words + words for words in identities)]
        return {tuple(sorted(label)) for label in labels if label}


@dataclass(frozen=True)
class Roster:
    table: spreadsheet.Table
    headings: list[str]
    system: str  # Canvas, Moodle, or nothing
    entries: list[Entry]

    @property
    def identifying(self) -> list[int]:
        """The columns by which a person or an importer knows each row."""
        needed = "|".join([*_HEADINGS.values(), _FOR_IMPORTERS])
        found = [n for n, one in enumerate(self.headings) if re.fullmatch(needed, _plain(one))]
        return found or [0]  # a bare list of names


def words_in(text: str) -> list[str]:
    """Just the letters and digits, in small letters and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def read_roster(file: Path) -> Roster:
    try:
        table = spreadsheet.read_table(storage.read(file), file.suffix, _likeness)
        lists = [title for title, top in table.other_sheets.items() if any(map(_likeness, top))]
        if lists:
            raise CourseError(
                f"The sheets {series(map(quote, [table.sheet, *lists]))} each have a class list. "
                "Save the one that you mean as CSV."
            )
        return _roster(table)
    except CourseError as error:
        raise CourseError(f"{file.name} cannot be used as a roster. {error}") from None


def _likeness(row: spreadsheet.Row) -> int:
    return len(_columns(list(map(_tidy, row))))


def _system(headings: Row) -> str:
    """Tell whether Moodle or Canvas wrote a roster, by the columns that its importer requires."""
    plain = set(map(_plain, headings))
    if {"identifier", "grade", "lastmodifiedgrade"} <= plain:
        return "Moodle"
    return "Canvas" if {"id", "sisloginid", "section"} <= plain else ""


def _plain(heading: str) -> str:
    return "".join(words_in(heading))


def _columns(row: Row) -> dict[str, int]:
    """Which column holds what, if this row is a header."""
    found: dict[str, int] = {}
    for index, cell in enumerate(row):
        for role, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, _plain(cell)):
                found.setdefault(role, index)
    # Beside a Name, a column headed Student holds something else.
    plain = [n for n, cell in enumerate(row) if re.fullmatch("(full)?name", _plain(cell))]
    if plain and "name" not in row[found["name"]].lower():
        found["name"] = plain[0]
    if _system(row) == "Moodle":  # the identifier is all that blind marking shows
        found.setdefault("name", list(map(_plain, row)).index("identifier"))
    return found


def _tidy(cell: object) -> str:
    text = unicodedata.normalize("NFC", "" if cell is None else str(cell))
    return " ".join(re.sub(r"[\x00-\x08\x0e-\x1f\x7f\ufeff]", "", text).split())


def _refuse_misreadings(table: spreadsheet.Table, columns: dict[str, int]) -> None:
    """A comma in a name moves the cells after it, which a missing or empty last cell can hide."""
    after = columns.get("name", len(table.headings)) + 1
    is_identity = after in (columns.get("id"), columns.get("email"))
    for number, row in table.rows.items():
        if any(row[n] is spreadsheet.NO_RESULT for n in columns.values() if n < len(row)):
            raise CourseError(f"Row {number} {spreadsheet.NO_RESULT.why}.")
        if table.separator != "," or after >= min(len(row), len(table.headings)):
            continue
        name, cell = str(row[after - 1]), str(row[after])
        could_be_a_name = re.fullmatch(r" ?[^\W\d_][^\d@]*", cell) and cell != cell.lower()
        is_shifted = len(row) > len(table.headings) or (is_identity and " " not in name.strip())
        has_more = any(re.search(r"[\d@]", str(later)) for later in row[after + 1 :])
        if could_be_a_name and is_shifted and (has_more or cell[0] == " ") and not _likeness(row):
            raise CourseError(
                f"Row {number}: {quote(f'{name},{cell}')} could be one name or two cells. If it "
                "is one, put quotation marks round it."
            )


def _roster(table: spreadsheet.Table) -> Roster:
    rows = [(number, list(map(_tidy, row))) for number, row in table.rows.items()]
    rows = [(number, row) for number, row in rows if words_in("".join(row))]
    headings = list(map(_tidy, table.headings))
    columns = _columns(headings)
    _refuse_misreadings(table, columns)
    if columns:
        for (number, row), (_, below) in pairwise(rows):
            if below == headings and "id" in columns and sum(map(bool, row)) == 1:
                raise CourseError(
                    f"Row {number} may be a student, or the title of the list below it. Delete "
                    "it, or give it an ID."
                )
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
    rows = [(number, row) for number, row in rows if not _TOTALS.match("".join(row))]
    if len(rows) > MOST_STUDENTS:
        raise CourseError(f"It has {len(rows):,} students, and needs 1 to {MOST_STUDENTS:,}.")
    if not (entries := _entries(rows, headings, columns)):
        raise CourseError(f"It has 0 students, and needs 1 to {MOST_STUDENTS:,}.")
    return Roster(table, headings, _system(headings), entries)


def _entries(
    rows: list[tuple[int, list[str]]], headings: Row, columns: dict[str, int]
) -> list[Entry]:
    system, entries = _system(headings), dict[str, Entry]()
    namesakes, students = Counter[str](), list[tuple[int, list[str], Student]]()
    for number, row in rows:
        student = _student(number, row, columns, len(headings))
        words = words_in(student.name)
        is_a_test = system == "Canvas" and sorted(words) == ["student", "test"]
        if not is_a_test and (
            student.email or student.id or not _SUMMARY.fullmatch(" ".join(words))
        ):
            students.append((number, row, student))
    for number, row, student in students:
        cells = defaultdict(str, zip(map(_plain, headings), row))
        if not student.id and not student.email and system == "Moodle":
            student = Student(student.name, cells["identifier"])
        elif not student.id and not student.email:
            namesakes[name := student.name.casefold()] += 1
            if namesakes[name] == 2 and _has_a_column_of_identities([one[1] for one in students]):
                raise CourseError(
                    f"Row {number} is a second {quote(student.name)}. Put the heading ID on a "
                    "column that tells them apart."
                )
            student = Student(student.name, namesake=namesakes[name])
        if student.code in entries:
            raise CourseError(
                f"Rows {entries[student.code].row} and {number} both have "
                f"{quote(student.id or student.email)}. Each student needs their own."
            )
        entries[student.code] = _entry(student, number, cells, system)
    return list(entries.values())


def _has_a_column_of_identities(rows: list[list[str]]) -> bool:
    return any(all(cells) and len(set(cells)) == len(cells) for cells in zip(*rows))


def _entry(student: Student, number: int, cells: dict[str, str], system: str) -> Entry:
    others = tuple(
        cell.removesuffix(".0")
        for heading, cell in cells.items()
        if re.fullmatch(f"{_HEADINGS['id']}|sisloginid", heading)
    )
    own = {
        "Canvas": cells["id"].removesuffix(".0"),
        "Moodle": re.sub(r"\D", "", cells["identifier"]),
    }
    late = [part for part in cells["status"].split(" - ") if system and part.endswith(" late")]
    return Entry(student, number, system, own.get(system, ""), others, "".join(late))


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
    parts = ["" if first in whole.split() else first, whole, "" if last in whole else last]
    name = " ".join(filter(None, [first, last] if first and last else parts)) or id_ or email
    if not name:
        raise CourseError(f"Row {number} has no name. Give it one, or delete the row.")
    return Student(name, id_.removesuffix(".0"), email)
