"""`coursekit author` and `coursekit build`: start a course, prove it, and hand it out."""

from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from coursekit import storage
from coursekit.checks import find, recording, use_course
from coursekit.checks.courses import HANDOUT_MARK, OURS, is_a_handout
from coursekit.checks.masters import Master, beside_public, masters_in
from coursekit.checks.model import Exercise
from coursekit.classroom import editions, notebooks, proofs
from coursekit.classroom.copies import create, files_under, own_folder
from coursekit.classroom.leaks import faults_in_the_handout
from coursekit.classroom.mutants import holes_in
from coursekit.errors import CourseError
from coursekit.words import count, series

_MARK = "coursekit build wrote this folder. Keep it beside the notebooks, which need it.\n"


def author(folder: Path) -> None:
    """Copy the worked example. No file is overwritten."""
    folder = own_folder(folder)
    for original in sorted([*OURS.glob("example/**/*.py"), *OURS.glob("example/**/*.ipynb")]):
        name = original.relative_to(OURS / "example")
        is_new = create(folder / name, original.read_bytes())
        print(f"Wrote {name}." if is_new else f"Left {name} as it was.")
    print(f'Edit them, and then run: coursekit build "{folder}"')


def build(folder: Path) -> None:
    masters = prove(folder)
    exercises = [find(name) for master in masters for name in master.places]
    files = handout(masters)
    with beside_public(folder / "solutions"):
        holes = [(exercise.name, hole) for exercise in exercises for hole in holes_in(exercise)]
    for name, hole in holes:
        print(f"{name}: the change {hole}")
    if holes:
        print(
            "For each, add a case that fails it, or list it in harmless=[...] if it is right too."
        )
    for exercise in exercises:
        _warn_about(exercise)
    _write(folder / "handout", files)
    size = count(len(exercises), "exercise")
    print(f"Proved {size}. Small changes that still pass: {len(holes) or 'none'}.")
    print(f"Hand out the whole of {folder / 'handout'}.")


def _warn_about(exercise: Exercise) -> None:
    """Tell the teacher what students will lack, or will be able to copy, in the handout."""
    is_private = recording.is_for_grading_only(exercise)
    if parts := recording.private_parts(exercise):
        loss = "it is checked only in grading" if is_private else "students' verdicts do without"
        print(
            f"{exercise.name} has its {series(parts)} in checks/, so {loss}. To hand that "
            "out, move it to solutions/public/, and import it from there."
        )
    if exercise.cases and not (exercise.hidden or exercise.judge or is_private):
        print(
            f"{exercise.name} has no hidden cases. Students can read its cases in the handout, and "
            "what each expects, so an answer that only copies those gets full marks. Add hidden=."
        )


def prove(folder: Path) -> list[Master]:
    if is_a_handout(folder):
        raise CourseError(f"{folder} is a handout. Name the course that it was built from.")
    use_course(folder)
    faults = sorted(proofs.faults_in_the_names(folder))
    masters = masters_in(folder)
    if not faults:
        found = [(n, fault) for m in masters for n in m.places for fault in proofs.faults_in(n, m)]
        # A slip in one line of the checks stops every exercise, and is told once.
        faults = list(dict.fromkeys(f if f.startswith("Line ") else f"{n}: {f}" for n, f in found))
    _refuse(faults)
    return masters


def _refuse(faults: list[str]) -> None:
    if faults:
        raise CourseError("\n".join(["Nothing has been built.", *faults]))


def handout(masters: list[Master]) -> dict[str, bytes]:
    """Make a handout's files, by their paths. Its notebooks are run with only those at hand."""
    files = beside_the_notebooks(masters)
    sets = {m.file.name: notebooks.exercises_from(notebooks.with_tags(m.file)) for m in masters}
    with TemporaryDirectory() as scratch:
        put(files, Path(scratch))
        for name, notebook in sets.items():
            sets[name] = notebooks.executed(notebook, Path(scratch), allow_errors=True)
            _refuse_errors(name, sets[name])
    return files | {name: _stamped(notebook) for name, notebook in sets.items()}


def beside_the_notebooks(masters: list[Master]) -> dict[str, bytes]:
    """All that is handed out but the notebooks: what is recorded of the checks, and `public/`."""
    with beside_public(folder := masters[0].file.parent):
        _refuse([fault for master in masters for fault in faults_in_the_handout(master)])
        record = recording.as_bytes(find(name) for master in masters for name in master.places)
    files = {f"checks/{HANDOUT_MARK}": _MARK.encode(), f"checks/{recording.FILE}": record}
    return files | files_under(folder, "public")


def _stamped(notebook: NotebookNode) -> bytes:
    """Add the ids and the stamp by which `update` knows what a student has changed."""
    notebook.nbformat_minor = max(5, notebook.nbformat_minor)
    for number, cell in enumerate(notebook.cells):
        cell.setdefault("id", f"cell-{number}")
    return editions.as_bytes(editions.stamped(notebooks.as_bytes(notebook)))


def put(files: dict[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        storage.make_folder((folder / name).parent)
        storage.write(folder / name, data)


def _refuse_errors(name: str, notebook: NotebookNode) -> None:
    """A cell that tries out an answer may fail with the starter. Nothing else may."""
    is_after_a_starter = False
    for number, cell in enumerate(notebook.cells, 1):
        is_after_a_starter |= bool(notebooks.exercise_of(cell))
        for error in [out for out in cell.get("outputs", []) if out.output_type == "error"]:
            if "check(" in cell.source or not is_after_a_starter:
                raise CourseError(
                    f"In the handout, cell {number} of {name} raises {error.ename}: {error.evalue}"
                )
            cell.outputs = []


def _write(out: Path, files: dict[str, bytes]) -> None:
    """Replace what the last build wrote. A notebook that has been typed in is kept."""
    last = [*out.glob("*.ipynb"), *out.glob("checks/*.py"), *out.glob("checks/__pycache__/*")]
    for old in [*last, *(out / name for name in files_under(out, "public"))]:
        if old.parent == out and notebooks.worked_in(old):
            storage.make_folder(aside := out.with_name("handout-earlier"))
            kept = storage.earlier_name(aside / old.name)
            old.rename(kept)
            print(f"Someone has typed in {old.name}, so it has been moved to {kept}.")
        elif old.relative_to(out).as_posix() not in files:
            old.unlink()
    put(files, out)
