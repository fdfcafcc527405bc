"""`coursekit grade`: mark every hand-in, in parallel, and write the reports."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from coursekit import storage
from coursekit.checks.personal import Puzzles
from coursekit.classroom import handins, reports
from coursekit.classroom.handins import PERSONAL, HandIn
from coursekit.classroom.key import Key, read_key
from coursekit.classroom.marks import Limits, Mark, mark_notebook
from coursekit.classroom.reports import Sheet
from coursekit.classroom.roster import Student
from coursekit.errors import CourseError
from coursekit.words import count, series

MOST_COPIES = 5
_BETTER = ["not attempted", "wrong", "right"].index

Job = tuple[Sheet, HandIn, Puzzles | None]


def grade(submissions: Path, out: Path, key_folder: Path | None, jobs: int, limits: Limits) -> None:
    key = read_key(key_folder) if key_folder else None
    if out.resolve() == submissions.resolve():
        raise CourseError("Name a folder of its own for --out, apart from the submissions.")
    students = handins.students_in(submissions, [out, *filter(None, [key_folder])])
    sheets = _one_sheet_each(students, key)
    work = [job for s in sheets for job in _jobs(s, students[s.student], key, submissions)]
    if not work:
        notes = [f" {sheet.student}: {note}" for sheet in sheets for note in sheet.notes]
        raise CourseError(
            f"{submissions} has no exercises to grade. It should have a folder for each student, "
            f"with their notebooks in it.{''.join(notes[:3])}"
        )
    storage.make_folder(out)
    print(f"Running {count(len(work), 'notebook')}, with your own rights on this computer.")
    pool = ThreadPoolExecutor(jobs)
    try:
        marked = pool.map(lambda job: mark_notebook(job[1], job[2], limits), work)
        bar = tqdm(marked, "Grading", len(work), unit=" notebooks", leave=False)
        for marks, (sheet, _, _) in zip(bar, work):
            for name, mark in marks.items():
                best = sheet.marks.setdefault(name, mark)
                sheet.marks[name] = max(best, mark, key=lambda one: _BETTER(one.status))
    finally:
        pool.shutdown(cancel_futures=True)
    handed_in = {hand_in.set for _, hand_in, _ in work}
    sets = [prefix for prefix in [*handins.set_files(), PERSONAL] if prefix in handed_in]
    if key and PERSONAL in sets:
        sheets += _absent(key, sheets)
    missing = Mark("not attempted", "", "No notebook was handed in for this set.")
    for sheet in sheets:
        names = (name for prefix in sets for name in handins.answers_of(prefix))
        sheet.marks = {name: sheet.marks.get(name, missing) for name in names}
    reports.write(out, sheets, sets)
    for sheet in sheets:
        for note in sheet.notes:
            print(f"{sheet.student!r}: {note}")
    print(f"Graded {count(len(sheets), 'student')}. Start with {out / 'class.html'}.")


def _one_sheet_each(students: dict[str, list[Path]], key: Key | None) -> list[Sheet]:
    """Two folders that the key knows to be one student's are put together, in the first."""
    sheets: dict[object, Sheet] = {}
    for name, files in students.items():
        named = key.called(name) if key else []
        sheet = sheets.setdefault(named[0] if len(named) == 1 else name, Sheet(name))
        if sheet.student != name:
            students[sheet.student].extend(files)
            sheet.notes.append(f"This includes {name!r}, who is the same student in the key.")
    return list(sheets.values())


def _copies(sheet: Sheet, files: list[Path]) -> dict[str, list[HandIn]]:
    """A student's notebooks, set by set."""
    notebooks = list(filter(handins.is_a_notebook, files))
    if not notebooks:
        others = f", only {series(repr(file.name) for file in files[:3])}" if files else ""
        has_zip = any(file.suffix.lower() == ".zip" for file in files)
        unpack = " Unpack it, and grade again." if has_zip else ""
        sheet.notes.append(f"There is no notebook{others}.{unpack}")
    found = list(filter(None, map(handins.read, notebooks)))
    # A student who hands in the whole course folder has not thereby done the solutions.
    own = [one for one in found if not (one.has_solutions and one.file.parent.name == "solutions")]
    copies = defaultdict(list)
    for hand_in in own or found:
        if hand_in.damage:
            sheet.notes.append(f"{hand_in.file.name!r}: {hand_in.damage}")
        if hand_in.set:
            copies[hand_in.set].append(hand_in)
        elif hand_in.unknown:
            sheet.notes.append(
                f"{hand_in.file.name!r} checks {hand_in.unknown}, which is in no known set. For a "
                "set of your own, give --course."
            )
        else:
            sheet.notes.append(f"{hand_in.file.name!r} does not look like any of the sets.")
    return copies


def _jobs(sheet: Sheet, files: list[Path], key: Key | None, top: Path) -> list[Job]:
    jobs: list[Job] = []
    for prefix, found in _copies(sheet, files).items():
        own = [hand_in for hand_in in found if not hand_in.has_solutions] or found
        if own[0].has_solutions:
            sheet.notes.append(f"{own[0].file.name!r} has the solutions' own explanations in it.")
        if (places := len({one.file.parent for one in own})) > MOST_COPIES:
            raise CourseError(
                f"{sheet.student!r} has the same set in {places} folders, so it looks like a class "
                "and not a student. Grade that folder by itself."
            )
        if len(own) > 1:
            own = sorted(own, key=lambda one: -one.file.stat().st_mtime)[:MOST_COPIES]
            paths = series(repr(one.file.relative_to(top).as_posix()) for one in own)
            sheet.notes.append(f"Each answer is the best in {paths}, taken as one student's.")
        for hand_in in own:
            sheet.written = hand_in.written | {n: text for n, text in sheet.written.items() if text}
            if prefix != PERSONAL:
                jobs.append((sheet, hand_in, None))
            elif not key:
                sheet.notes.append("Personal puzzles are marked only with --key.")
            elif student := _owner(sheet, hand_in, key):
                sheet.owner = student
                if student.code in hand_in.text and key.given[student].start not in hand_in.text:
                    sheet.notes.append("These are not the key's puzzles. Is it the right key?")
                jobs.append((sheet, hand_in, key.given[student]))
    return jobs


def _owner(sheet: Sheet, hand_in: HandIn, key: Key) -> Student | None:
    """The folder's name counts for more than the notebook, which may be a friend's."""
    named = key.called(sheet.student)
    claimed = [student for student in key.given if student.code in hand_in.text]
    if claimed and not named:
        sheet.notes.append(
            f"This name is not in the key. The puzzles were set for {claimed[0].name!r}."
        )
        return claimed[0]
    if both := [student for student in named if student in claimed]:
        return both[0]
    if claimed:
        sheet.notes.append(
            f"The notebook was set for {claimed[0].name!r}, and not for this student."
        )
    if len(named) == 1 or (named and claimed):
        return named[0]
    sheet.notes.append(
        "There is no telling whose puzzles these are. Name the folder as in the key."
    )
    return None


def _absent(key: Key, sheets: list[Sheet]) -> list[Sheet]:
    """A sheet for each student in the key who has no folder."""
    present = {sheet.owner for sheet in sheets}
    for sheet in (sheet for sheet in sheets if not sheet.owner):
        present.update([one for one in key.called(sheet.student) if one not in present][:1])
    return [
        Sheet(s.folder, notes=["Nothing was handed in."]) for s in key.given if s not in present
    ]
