"""One student's marks and notes, and which of their notebooks count."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from coursekit.classroom import handins
from coursekit.classroom.assignment import Assignment, set_titles, total_of
from coursekit.classroom.downloads import File, is_a_notebook
from coursekit.classroom.handins import HandIn
from coursekit.classroom.marks import Mark
from coursekit.classroom.roster import Entry
from coursekit.errors import CourseError
from coursekit.words import count, series

_SET_ASIDE = re.compile(r"(^|/)earlier/|-earlier-\d+\.")  # by `update`, or by a save
_MOST_FOLDERS = 5  # that one student has the same set in
_TOGETHER = 2  # seconds: a zip file keeps times no more exactly


@dataclass
class Sheet:
    student: str  # the hand-in's label
    files: list[File] = field(default_factory=list)
    entry: Entry | None = None
    late: str = ""
    copies: dict[str, HandIn] = field(default_factory=dict)  # the one that counts, for each set
    marks: dict[str, Mark] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    typed: dict[str, tuple[float | None, str]] = field(default_factory=dict)  # points, comment
    notes: list[str] = field(default_factory=list)
    private_notes: list[str] = field(default_factory=list)  # which the feedback leaves out
    has_work: bool = False  # for a set that counts
    is_unfinished: bool = False  # the teacher has something to settle before the total is true

    def points(self, name: str, assignment: Assignment) -> float:
        if name in self.marks:
            return assignment.points[name] if self.marks[name].status == "right" else 0
        return self.typed.get(name, (0, ""))[0] or 0

    def score(self, assignment: Assignment, set_id: str = "") -> float:
        names = assignment.names_in(set_id) if set_id else assignment.points
        return total_of(self.points(name, assignment) for name in names)

    def hold(self, note: str) -> None:
        self.notes.append(note)
        self.is_unfinished = True

    @contextmanager
    def holding_on_trouble(self, what: str) -> Iterator[None]:
        """Hold this student if the block raises an error, so that the rest are still graded."""
        try:
            yield
        except CourseError:  # which is the teacher's to mend
            raise
        except Exception as error:
            self.hold(f"{what} ({type(error).__name__}).")


def choose_copies(sheet: Sheet, assignment: Assignment | None) -> None:
    """Choose the notebook that counts for each set. Whatever is passed over gets a note."""
    found = []
    for file in (file for file in sheet.files if is_a_notebook(file.name)):
        with sheet.holding_on_trouble(f"{file.name!r} could not be read"):
            found.append(handins.read(file))
    _note_what_is_not_understood(sheet, found)
    found = [one for one in found if one.sets]
    # A student who hands in the whole course folder has not thereby done the solutions.
    theirs = [h for h in found if not (h.has_solutions and _folder(h).name == "solutions")] or found
    if len(theirs) < len(found):
        sheet.notes.append("The course's own solutions were passed over.")
    for set_id, title in set_titles().items():
        copies = [one for one in theirs if set_id in one.sets]
        if assignment and set_id not in assignment.sets:
            if not all(one.is_untouched(set_id) for one in copies):
                sheet.notes.append(f"{title} is not in this assignment, and was passed over.")
        elif copies and (newest := _newest(sheet, copies, set_id)):
            sheet.copies[set_id] = newest


def _folder(hand_in: HandIn) -> PurePosixPath:
    return PurePosixPath(hand_in.file.name).parent


def _place(hand_in: HandIn) -> str:
    """Enough of its path to tell it from another copy."""
    return repr("/".join(hand_in.file.path.parts[-2 - len(_folder(hand_in).parts) :]))


def _note_what_is_not_understood(sheet: Sheet, found: list[HandIn]) -> None:
    if not found:
        names = series(repr(file.name) for file in sheet.files[:3])
        sheet.notes.append(
            f"There is no notebook, only {names}." if names else "There is no notebook."
        )
    for file in sheet.files:
        if file.name.lower().endswith((".zip", ".7z", ".rar", ".tar.gz")):
            sheet.notes.append(f"{file.name!r} was not opened. It must be unpacked to be graded.")
    lessons = [one.file.name for one in found if one.is_a_lesson and not one.unknown]
    if len(lessons) == 1:
        sheet.notes.append(
            f"{lessons[0]!r} is a lesson, and not its exercises. It was passed over."
        )
    elif lessons:
        sheet.notes.append(f"{count(len(lessons), 'lesson')} were passed over.")
    for one in found:
        name = repr(one.file.name)
        if one.damage:
            sheet.notes.append(f"{name}: {one.damage}")
        if one.unknown:
            sheet.notes.append(f"{name} checks {one.unknown[0]}, which is in no known set.")
            sheet.private_notes.append("If that set should count, give its folder as --course.")
        elif not one.sets and not one.is_a_lesson and not one.damage:
            sheet.notes.append(f"{name} has no exercise's cell or check, and was passed over.")


def _newest(sheet: Sheet, copies: list[HandIn], set_id: str) -> HandIn | None:
    copies = [one for one in copies if not _SET_ASIDE.search(one.file.name)] or copies
    if (folders := len(set(map(_folder, copies)))) > _MOST_FOLDERS:
        sheet.hold(
            f"The same set is in {folders} folders, so this looks like a class and not a student. "
            "None is marked. Grade that folder by itself, or remove the other copies."
        )
        return None
    rivals = [one for one in copies if not one.has_solutions] or copies
    rivals = [one for one in rivals if not one.is_untouched(set_id)] or rivals
    rivals = [one for one in rivals if one.has_answers(set_id)] or rivals
    rivals = [one for one in rivals if not one.is_an_extract(set_id)] or rivals
    newest = max(rivals, key=lambda one: one.file.time)
    for one in rivals:
        is_other = (one.code, one.written) != (newest.code, newest.written)
        if is_other and newest.file.time - one.file.time <= _TOGETHER:
            sheet.hold(
                f"There is no telling whether {_place(one)} or {_place(newest)} is newer, "
                "so neither is marked. One must be removed."
            )
            return None
    if others := [_place(one) for one in copies if one is not newest]:
        sheet.notes.append(f"{_place(newest)} counts, and not {series(others[:5])}.")
    if re.search("[\ud800-\udfff]", newest.text):
        sheet.hold(
            f"{newest.file.name!r} has a broken character, which was marked as if it were ?."
        )
    if newest.has_solutions:
        sheet.notes.append(f"{newest.file.name!r} has the solutions' own explanations in it.")
    return newest
