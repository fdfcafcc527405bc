"""What grading leaves behind: two tables, a page for each student, and one for the class."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from coursekit import spreadsheet, storage
from coursekit.classroom.handins import answers_of, masters, set_files
from coursekit.classroom.marks import Mark
from coursekit.classroom.roster import Student
from coursekit.display import Picture, layout, palette, svg
from coursekit.display.notes import card
from coursekit.words import count

_MOST_SHOWN = 20
_LOOKS = {
    "right": ("✓", palette.GREEN),
    "wrong": ("✗", palette.RED),
    "not attempted": ("○", palette.LINE),
}
_PAGES = Environment(
    loader=PackageLoader("coursekit.classroom"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass
class Sheet:
    student: str
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # for the teacher
    written: dict[str, str] = field(default_factory=dict)
    owner: Student | None = None

    def score(self, prefix: str) -> int:
        return sum(self.marks[name].status == "right" for name in answers_of(prefix))


def write(out: Path, sheets: Sequence[Sheet], sets: Sequence[str]) -> None:
    grades: list[Sequence[object]] = [
        ["student", "exercise", "status", "mistake", "points", "message"]
    ]
    totals: list[Sequence[object]] = [["student", *map(_title, sets), "total", "out of", "notes"]]
    for sheet in sheets:
        grades += [
            [sheet.student, name, m.status, m.mistake, int(m.status == "right"), m.message]
            for name, m in sheet.marks.items()
        ]
        scores = [sheet.score(prefix) for prefix in sets]
        totals.append(
            [sheet.student, *scores, sum(scores), len(sheet.marks), " ".join(sheet.notes)]
        )
    storage.save(out / "grades.csv", spreadsheet.as_csv(grades))
    storage.save(out / "totals.csv", spreadsheet.as_csv(totals))
    pages = {f"{sheet.student[:200]}.html": _feedback(sheet, sets) for sheet in sheets}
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
    storage.write(out / "class.html", _class_report(sheets, sets))
    if asked := [
        name for prefix, one in masters().items() if prefix in sets for name in one.written
    ]:
        storage.write(out / "written.html", _written_answers(sheets, asked))
        print(f"The written answers are for you to mark. They are in {out / 'written.html'}.")


def _title(prefix: str) -> str:
    return set_files()[prefix].stem if prefix in set_files() else "personal-puzzles"


def _page(template: str, title: str, **values: object) -> bytes:
    page = _PAGES.get_template(template).render(title=title, palette=palette, **values)
    return page.encode(errors="replace")


def _feedback(sheet: Sheet, sets: Sequence[str]) -> bytes:
    def verdict(name: str) -> Markup:
        mark = sheet.marks[name]
        sign, colour = _LOOKS[mark.status]
        footer = f"The mistake: {mark.mistake}." if mark.mistake else ""
        heading = f"{sign} {name}: {mark.status}."
        return Markup(card(heading, mark.message, colour, mark.picture, mark.details, footer))

    parts = [(_title(s), sheet.score(s), list(map(verdict, answers_of(s)))) for s in sets]
    return _page("feedback.html", f"Feedback for {sheet.student}", sets=parts)


def _written_answers(sheets: Sequence[Sheet], names: Sequence[str]) -> bytes:
    return _page("written.html", "Written answers", sheets=sheets, names=names)


def _class_report(sheets: Sequence[Sheet], sets: Sequence[str]) -> bytes:
    """It names nobody, and shows nobody's code, so that it can be projected."""
    mistakes: dict[tuple[str, str], list[Mark]] = defaultdict(list)
    for sheet in sheets:
        for name, mark in sheet.marks.items():
            if mark.status == "wrong":
                mistakes[name, mark.mistake].append(mark)
    bars = {
        _title(prefix): Markup(layout.column([_bar(n, sheets) for n in names], 6)._repr_html_())
        for prefix in sets
        if (names := answers_of(prefix))
    }
    commonest = []
    for (name, mistake), marks in sorted(mistakes.items(), key=lambda pair: -len(pair[1])):
        example = next((mark for mark in marks if mark.picture), marks[0])
        heading = f"{name}: {mistake or 'other mistakes'} ({count(len(marks), 'student')})"
        shown = card("", example.message, palette.RED, example.picture or _bar(name, sheets))
        commonest.append((heading, Markup(shown)))
    size = count(len(sheets), "student")
    return _page(
        "class.html", "Class report", size=size, bars=bars, mistakes=commonest, most=_MOST_SHOWN
    )


def _bar(name: str, sheets: Sequence[Sheet]) -> Picture:
    statuses = Counter(sheet.marks[name].status for sheet in sheets)
    x, parts = 220.0, [svg.text(212, 11, name, 14, "end")]
    for status, (_, colour) in _LOOKS.items():
        width = 320 * statuses[status] / len(sheets)
        parts.append(svg.rect(x, 0, width, 22, fill=colour, stroke=palette.PAPER))
        x += width
    figures = ", ".join(f"{statuses[status]} {status}" for status in _LOOKS)
    parts.append(svg.text(x + 8, 11, figures, 14, "start"))
    return Picture(layout.PAGE, 22, "".join(parts), f"{name}: {figures}")
