"""What grading leaves behind: two tables, a page for each student, and pages for the teacher."""

import io
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from coursekit import spreadsheet, storage
from coursekit.checks import find
from coursekit.checks.courses import set_of
from coursekit.checks.masters import beside_public
from coursekit.checks.verdict import LOOKS
from coursekit.classroom.assignment import PERSONAL, Assignment, set_titles, titles
from coursekit.classroom.marks import Mark
from coursekit.classroom.sheets import Sheet
from coursekit.display import palette
from coursekit.display.notes import card
from coursekit.words import count

_MOST_SHOWN = 20
_LOOKS = {status: LOOKS[status] for status in ("right", "wrong", "not attempted")}
_PAGES = Environment(
    loader=PackageLoader("coursekit.classroom"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write(out: Path, sheets: Sequence[Sheet], assignment: Assignment) -> None:
    storage.save(out / "grades.csv", spreadsheet.as_csv(_grades(sheets, assignment)))
    storage.save(out / "totals.csv", spreadsheet.as_csv(_totals(sheets, assignment)))
    shared = {"assignment": assignment, "titles": titles(), "sets": set_titles(), "looks": _LOOKS}
    pages = {
        f"{one.student[:200]}.html": _page(
            "feedback.html", f"Feedback for {_name(one)}", sheet=one, verdict=_verdict, **shared
        )
        for one in sheets
    }
    folder = out / "feedback"
    # A teacher may have written comments in the last pages.
    if stale := [f for f in folder.glob("*.html") if storage.read(f) != pages.get(f.name)]:
        storage.make_folder(kept := storage.earlier_name(folder))
        for file in stale:
            file.rename(kept / file.name)
        print(f"The feedback that was different is kept in {kept.name}.")
    storage.make_folder(folder)
    for name, page in pages.items():
        storage.write(folder / name, page)
    results = _results([sheet for sheet in sheets if sheet.has_work])
    storage.write(out / "class.html", _page("class.html", assignment.title, **results, **shared))
    if assignment.written:
        page = _page("written.html", "Written answers", sheets=sheets, **shared)
        storage.write(out / "written.html", page)


def _name(sheet: Sheet) -> str:
    return sheet.entry.student.name if sheet.entry else sheet.student


def _grades(sheets: Sequence[Sheet], assignment: Assignment) -> Iterator[Sequence[object]]:
    yield "student", "exercise", "status", "mistake", "points", "message"
    for sheet in sheets:
        for name in assignment.points:
            typed, comment = sheet.typed.get(name, (None, ""))
            status = "written" if sheet.written.get(name) or typed is not None else "not attempted"
            mark = sheet.marks.get(name, Mark(status, message=comment))
            points = sheet.points(name, assignment)
            yield sheet.student, name, mark.status, mark.mistake, points, mark.message


def _totals(sheets: Sequence[Sheet], assignment: Assignment) -> Iterator[Sequence[object]]:
    sets = [set_titles()[set_id] for set_id in assignment.sets]
    yield "student", *sets, "total", "out of", "notes", "name", "id", "email", "late"
    for sheet in sheets:
        scores = [sheet.score(assignment, set_id) for set_id in [*assignment.sets, ""]]
        notes, entry = " ".join(sheet.notes + sheet.private_notes), sheet.entry
        who = (
            [_name(sheet), entry.student.id or entry.system_id, entry.email] if entry else [""] * 3
        )
        yield sheet.student, *scores, assignment.out_of, notes, *who, sheet.late


def _page(template: str, title: str, **values: object) -> bytes:
    page = _PAGES.get_template(template).render(title=title, palette=palette, **values)
    return page.encode(errors="replace")


def _verdict(mark: Mark) -> Markup:
    sign, _, colour = _LOOKS[mark.status]
    footer = f"The mistake: {mark.mistake}." if mark.mistake else ""
    heading = f"{sign} {mark.status.capitalize()}."
    return Markup(card(heading, mark.message, colour, mark.picture, mark.details, footer))


def _results(sheets: Sequence[Sheet]) -> dict[str, object]:
    """Only counts come from the students, so that the page can be projected."""
    marks = [(name, mark) for sheet in sheets for name, mark in sheet.marks.items()]
    statuses = Counter((name, mark.status) for name, mark in marks)
    mistakes = Counter((name, mark.mistake) for name, mark in marks if mark.status == "wrong")
    named_first = sorted(mistakes.most_common(), key=lambda one: not one[0][1])
    commonest = [
        (name, mistake or "other mistakes", count(number, "student"), _example(name, mistake))
        for (name, mistake), number in named_first[:_MOST_SHOWN]
    ]
    return {
        "size": len(sheets),
        "statuses": statuses,
        "mistakes": commonest,
        "rarer": len(mistakes) - len(commonest),
    }


def _example(name: str, mistake: str) -> Markup:
    """The verdict on the set's own wrong answer of that kind."""
    if not mistake or set_of(name) == PERSONAL or mistake not in find(name).wrong:
        return Markup()
    exercise = find(name)
    with redirect_stdout(io.StringIO()), beside_public(exercise.master.file.parent):
        verdict = exercise.check(exercise.answer_from(exercise.wrong_code(mistake)), True)
    return Markup(card("", verdict.message, palette.RED, verdict.picture))
