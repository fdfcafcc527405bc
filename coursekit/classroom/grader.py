"""`coursekit grade`: mark every hand-in, in parallel, and write the reports."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tqdm import tqdm

from coursekit import storage
from coursekit.checks.courses import set_of
from coursekit.checks.personal import Puzzles
from coursekit.classroom import gradebook, owners, reports, written
from coursekit.classroom.assignment import (
    PERSONAL,
    Assignment,
    answers_of,
    read_assignment,
    set_titles,
    whole_sets,
)
from coursekit.classroom.downloads import submissions_in
from coursekit.classroom.kernel import STOP, Limits
from coursekit.classroom.key import Key, read_key
from coursekit.classroom.marks import Job, Mark, mark_notebook
from coursekit.classroom.roster import Entry, Roster, read_roster
from coursekit.classroom.sheets import Sheet, choose_copies
from coursekit.errors import CourseError
from coursekit.words import count, series


def grade(
    folder: Path,
    out: Path,
    assignment_file: Path | None,
    roster_file: Path | None,
    key_folder: Path | None,
    course: Path | None,
    jobs: int,
    seconds: int,
    megabytes: int,
) -> None:
    prove_course(course)
    assignment = read_assignment(assignment_file) if assignment_file else None
    roster = read_roster(roster_file) if roster_file else None
    key = read_key(key_folder) if key_folder else None
    if out.resolve() == folder.resolve():
        raise CourseError("Name a folder of its own for --out, apart from the submissions.")
    if roster and assignment:
        gradebook.column_for(roster, assignment)  # so that a refusal comes before the wait
    typed = written.read_typed(out, assignment)
    entries = roster.entries if roster else [Entry(student) for student in key.given] if key else []
    canvas_ids = {entry.system_id for entry in entries if entry.system == "Canvas"}
    leave_out = [path for path in (out, assignment_file, roster_file, key_folder, course) if path]
    sheets = owners.sheets_for(submissions_in(folder, leave_out, canvas_ids), entries)
    work = []
    for sheet in sheets:
        choose_copies(sheet, assignment)
        puzzles = _puzzles(sheet, key, roster) if PERSONAL in sheet.copies else None
        work += [(sheet, job) for job in jobs_for(sheet, assignment, puzzles)]
    if not any(sheet.copies for sheet in sheets):
        notes = [f" {s.student}: {note}" for s in sheets for note in s.notes + s.private_notes]
        raise CourseError(
            f"{folder} has no exercises to grade. It should have a folder for each student, "
            f"with their notebooks in it.{''.join(notes[:4])}"
        )
    storage.make_folder(out)
    print(f"Running {count(len(work), 'notebook')}, with your own rights on this computer.")
    run(work, jobs, Limits(seconds, megabytes))
    assignment = assignment or _worked_on(sheets)
    if roster or PERSONAL in assignment.sets:
        sheets += _absent(entries, sheets)
    for sheet in sheets:
        complete(sheet, assignment)
    written.bring_in(out, typed, sheets, assignment)
    reports.write(out, sheets, assignment)
    for sheet in sheets:
        for note in sheet.notes + sheet.private_notes:
            print(f"{sheet.student!r}: {note}")
    if unmatched := [repr(sheet.student) for sheet in sheets if entries and not sheet.entry]:
        print(f"Unmatched: {series(unmatched)}. Put each in a folder named with its student's ID.")
    print(f"Graded {count(len(sheets), 'student')}. Start with {out / 'class.html'}.")
    if roster:
        gradebook.write(out / "gradebook.csv", roster, sheets, assignment)


def prove_course(course: Path | None) -> None:
    """Prove a teacher's own course, if there is one, and make its exercises known."""
    if course:
        from coursekit.classroom.teachers_course import prove  # which takes a second to load

        prove(course)


def jobs_for(sheet: Sheet, assignment: Assignment | None, puzzles: Puzzles | None) -> list[Job]:
    """A notebook is run once, however many sets it holds."""
    jobs: dict[Path, Job] = {}
    follows = bool(assignment and assignment.follow_through)  # even from one that does not count
    for set_id, hand_in in sheet.copies.items():
        sheet.written |= {n: text for n, text in hand_in.written.items() if set_of(n) == set_id}
        if not hand_in.is_untouched(set_id) and (set_id != PERSONAL or puzzles):
            new = Job(hand_in, {}, sheet.files, puzzles, follows)
            job = jobs.setdefault(hand_in.file.path, new)
            for name, answer in answers_of(set_id).items():
                if follows or not assignment or name in assignment.points:
                    job.answers[name] = answer
    return [job for job in jobs.values() if job.answers]


def run(work: Sequence[tuple[Sheet, Job]], workers: int, limits: Limits) -> None:
    STOP.clear()
    with ThreadPoolExecutor(workers) as pool:
        marked = [pool.submit(mark_notebook, job, limits) for _, job in work]
        try:
            bar = tqdm(work, "Grading", unit=" notebooks", leave=False, disable=None)
            for (sheet, job), future in zip(bar, marked):
                with sheet.holding_on_trouble(f"{job.hand_in.file.name!r} could not be marked"):
                    marks, notes = future.result()
                    sheet.marks |= marks
                    sheet.notes += notes
        finally:
            STOP.set()  # as after Ctrl+C


def complete(sheet: Sheet, assignment: Assignment) -> None:
    """Give the sheet a mark for each checked exercise that counts, and for no other."""
    sheet.has_work = any(set_id in sheet.copies for set_id in assignment.sets)
    marks: dict[str, Mark] = {}
    for set_id in assignment.sets:
        is_missing = set_id not in sheet.copies
        if is_missing and sheet.files and not sheet.is_unfinished:
            sheet.notes.append(f"There is no notebook for {set_titles()[set_id]}.")
        why = "No notebook was handed in for it." if is_missing else "It is still the starter."
        blank = Mark("not attempted", "", "See the notes." if sheet.is_unfinished else why)
        names = [name for name in answers_of(set_id) if name in assignment.points]
        marks |= {name: sheet.marks.get(name, blank) for name in names}
    sheet.marks = marks


def _worked_on(sheets: list[Sheet]) -> Assignment:
    """The sets in which someone has attempted something; failing those, all that were handed in."""
    workers = Counter[str]()
    for sheet in sheets:
        tried = [name for name, mark in sheet.marks.items() if mark.status != "not attempted"]
        workers.update({set_of(n) for n in [*tried, *filter(sheet.written.get, sheet.written)]})
    for set_id, number in workers.items():
        if 2 * number < max(workers.values()):
            print(
                f"Only {count(number, 'student')} worked on {set_titles()[set_id]}, and it counts "
                "for everyone. To leave it out, give --assignment."
            )
    return whole_sets(workers or (set_id for sheet in sheets for set_id in sheet.copies))


def _puzzles(sheet: Sheet, key: Key | None, roster: Roster | None) -> Puzzles | None:
    """Look up the puzzles of whoever handed in, since the notebook may be a friend's."""
    hand_in = sheet.copies[PERSONAL]
    student = sheet.entry and sheet.entry.student
    if key and roster and sheet.entry:
        student = owners.in_the_key(sheet.entry, roster.entries, list(key.given))
    if not key or not student:
        sheet.hold("The personal puzzles have not been marked.")
        sheet.private_notes.append("This is no one student of the key." if key else "Give --key.")
        return None
    if student.code not in hand_in.text:
        for other in (other for other in key.given if other.code in hand_in.text):
            sheet.notes.append("This notebook has another student's puzzles.")
            sheet.private_notes.append(f"It was set for {other.name!r}, in {other.folder}.")
    elif key.given[student].start not in hand_in.text:
        sheet.private_notes.append("These are not the key's puzzles. Is it the right key?")
    return key.given[student]


def _absent(entries: Sequence[Entry], sheets: list[Sheet]) -> list[Sheet]:
    present = {sheet.entry for sheet in sheets}
    note = "Nothing was handed in" + (", unless it is unmatched." if None in present else ".")
    return [Sheet(e.student.folder, entry=e, notes=[note]) for e in entries if e not in present]
