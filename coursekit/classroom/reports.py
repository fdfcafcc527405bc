"""What grading leaves behind: two tables, a page for each student, and one for the class."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from coursekit import spreadsheet, storage
from coursekit.classroom.handins import answers_of, set_files
from coursekit.classroom.marking import Mark
from coursekit.classroom.roster import Student
from coursekit.display import Picture, layout, palette, svg
from coursekit.display.notes import card
from coursekit.display.svg import safe
from coursekit.words import count

_MOST_SHOWN = 20
_LOOKS = {
    "right": ("✓", palette.GREEN),
    "wrong": ("✗", palette.RED),
    "not attempted": ("○", palette.LINE),
}
_STYLE = f"""
body {{ font: 17px/1.45 {palette.FONT}; color: {palette.INK}; max-width: 900px; margin: 2em auto;
        padding: 0 1em }}
img {{ max-width: 100%; height: auto }}
pre {{ white-space: pre-wrap }}
p {{ overflow-wrap: anywhere }}
div, section {{ margin: 1em 0; break-inside: avoid }}
section {{ font-size: 22px; margin-top: 3em }}
section img {{ zoom: 1.25 }}
"""


@dataclass
class Sheet:
    student: str
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # for the teacher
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


def _title(prefix: str) -> str:
    return set_files()[prefix].stem if prefix in set_files() else "personal-puzzles"


def _page(title: str, parts: list[str]) -> bytes:
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{safe(title)}</title>'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style>'
        f"<h1>{safe(title)}</h1>{''.join(parts)}</html>"
    ).encode(errors="replace")


def _feedback(sheet: Sheet, sets: Sequence[str]) -> bytes:
    parts = []
    for prefix in sets:
        names = answers_of(prefix)
        parts.append(f"<h2>{_title(prefix)}: {sheet.score(prefix)} of {len(names)}</h2>")
        for name, mark in ((name, sheet.marks[name]) for name in names):
            sign, colour = _LOOKS[mark.status]
            heading, footer = f"{sign} {name}: {mark.status}.", f"The mistake: {mark.mistake}."
            footer *= bool(mark.mistake)
            parts.append(card(heading, mark.message, colour, mark.picture, mark.details, footer))
    return _page(f"Feedback for {sheet.student}", parts)


def _class_report(sheets: Sequence[Sheet], sets: Sequence[str]) -> bytes:
    """It names nobody, and shows nobody's code, so that it can be projected."""
    mistakes: dict[tuple[str, str], list[Mark]] = defaultdict(list)
    for sheet in sheets:
        for name, mark in sheet.marks.items():
            if mark.status == "wrong":
                mistakes[name, mark.mistake].append(mark)
    parts = [f"<p>{count(len(sheets), 'student')}.</p>"]
    for prefix in sets:
        bars = [_bar(name, sheets) for name in answers_of(prefix)]
        parts.append(f"<h2>{_title(prefix)}</h2>{layout.column(bars, 6)._repr_html_()}")
    parts.append("<h2>The commonest mistakes</h2>" + "<p>There were none.</p>" * (not mistakes))
    commonest = sorted(mistakes.items(), key=lambda pair: -len(pair[1]))
    for (name, mistake), marks in commonest[:_MOST_SHOWN]:
        example = next((mark for mark in marks if mark.picture), marks[0])
        heading = f"{name}: {mistake or 'other mistakes'} ({count(len(marks), 'student')})"
        shown = card("", example.message, palette.RED, example.picture or _bar(name, sheets))
        parts.append(f"<section><h3>{safe(heading)}</h3>{shown}</section>")
    if len(commonest) > _MOST_SHOWN:
        parts.append(f"<p>grades.csv has {len(commonest) - _MOST_SHOWN} rarer ones.</p>")
    return _page("Class report", parts)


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
