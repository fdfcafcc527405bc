"""`coursekit gradescope`: an autograder, which carries this package and marks one hand-in."""

import io
import json
import re
import sys
from collections.abc import Iterator
from importlib.metadata import requires, version
from pathlib import Path
from threading import Timer
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from coursekit import storage
from coursekit.checks import use_course
from coursekit.checks.courses import OURS
from coursekit.classroom import grader
from coursekit.classroom.assignment import PERSONAL, read_assignment, titles, total_of
from coursekit.classroom.downloads import files_in
from coursekit.classroom.kernel import STOP, Limits
from coursekit.classroom.sheets import Sheet, choose_copies
from coursekit.errors import CourseError

_PACKAGE = Path(__file__).parents[1]
# Gradescope's own defaults are 768 MB and 10 minutes, for the grader and the kernel together.
MEGABYTES, SECONDS = 600, 8 * 60


def write_autograder(
    assignment_file: Path, course: Path | None, out: Path, seconds: int, megabytes: int
) -> None:
    grader.prove_course(course)
    assignment = read_assignment(assignment_file)
    if PERSONAL in assignment.sets:
        raise CourseError("Personal puzzles need the key, so mark them with coursekit grade.")
    files = {
        "assignment.toml": storage.read(assignment_file),
        "limits.json": json.dumps(Limits(seconds, megabytes)._asdict()).encode(),
        "requirements.txt": "".join(_requirements()).encode(),
    }
    for script in ("setup.sh", "run_autograder"):
        text = (_PACKAGE / "classroom/templates" / script).read_text(encoding="utf-8")
        text = text.replace("PYTHON_VERSION", "{}.{}".format(*sys.version_info))
        files[script] = text.encode()  # with Unix line ends, whatever the checkout has
    folders = {"coursekit": _PACKAGE}
    for part in ("checks", "solutions"):
        folders[f"coursekit/course/{part}"] = OURS / part
        if course:
            folders[f"course/{part}"] = course / part
    for place, folder in folders.items():
        for file in files_in(folder):
            if folder != _PACKAGE or not file.name.startswith("course/"):
                files[f"{place}/{file.name}"] = storage.read(file.path)
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100755 << 16  # Unix, and executable
            archive.writestr(entry, data, ZIP_DEFLATED)
    storage.save(out, packed.getvalue())
    by_hand = total_of(assignment.points[name] for name in assignment.written)
    print(f"Wrote {out}. It holds the solutions, so keep it from the students.")
    print(f"In Gradescope, set the autograder's points to {assignment.out_of - by_hand:g}.")
    if megabytes > MEGABYTES:
        print(f"Give its container at least {megabytes + 768 - MEGABYTES:,} MB there.")
    if by_hand:
        print(f"Turn on manual grading there for the written answers, which are worth {by_hand}.")


def _requirements() -> Iterator[str]:
    """What the package needs, no newer than it is here."""
    for line in requires("coursekit-notebooks") or []:
        if "extra ==" not in line:
            yield f"{line},<={version(re.split('[<>=]', line)[0])}\n"


def mark_the_submission(top: Path) -> None:
    """Runs on Gradescope. Marks tell of the hidden cases, so students see them once published."""
    source = top / "source"
    if (source / "course").is_dir():
        use_course(source / "course")
    assignment = read_assignment(source / "assignment.toml")
    sheet = Sheet("This hand-in", files_in(top / "submission"))
    choose_copies(sheet, assignment)
    jobs = grader.jobs_for(sheet, assignment, None)
    limits = Limits(**json.loads((source / "limits.json").read_bytes()))
    (timer := Timer(SECONDS, STOP.set)).start()
    try:
        grader.run([(sheet, job) for job in jobs], 1, limits)
    finally:
        timer.cancel()
    grader.complete(sheet, assignment)
    found = [f"Found {name!r}." for name in sorted({c.file.name for c in sheet.copies.values()})]
    notes = "\n".join([*found, *sheet.notes])
    tests = [_test("Your hand-in", 0, 0, notes, "visible")]
    for name, mark in sheet.marks.items():
        said = [f"{mark.status.capitalize()}. {mark.message}", mark.details]
        said.append(mark.mistake and f"The mistake: {mark.mistake}.")
        points = sheet.points(name, assignment), assignment.points[name]
        tests.append(_test(f"{titles()[name]} ({name})", *points, "\n".join(filter(None, said))))
    storage.make_folder(top / "results")
    storage.write(top / "results/results.json", json.dumps({"tests": tests}, indent=1).encode())


def _test(name: str, score: float, most: float, said: str, seen: str = "after_published") -> object:
    return {"name": name, "score": score, "max_score": most, "output": said, "visibility": seen}


if __name__ == "__main__":
    mark_the_submission(Path.cwd())
