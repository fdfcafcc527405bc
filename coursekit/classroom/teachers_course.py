"""`coursekit author` and `coursekit build`: start a course, prove it, and hand it out."""

import ast
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from coursekit import storage
from coursekit.checks import find, use_course
from coursekit.checks.courses import HANDOUT_MARK, OURS
from coursekit.checks.masters import Master, masters_in
from coursekit.classroom import notebooks, proofs
from coursekit.classroom.copies import create, own_folder
from coursekit.classroom.handouts import public_checks
from coursekit.classroom.mutants import holes_in
from coursekit.errors import CourseError
from coursekit.words import count

_MARK = "coursekit build wrote this folder. Keep it beside the notebooks, which need it.\n"


def author(folder: Path) -> None:
    """Copy the worked example. No file is overwritten."""
    folder = own_folder(folder)
    for original in sorted((OURS / "example").glob("*/*.*")):
        name = original.relative_to(OURS / "example")
        storage.make_folder((folder / name).parent)
        is_new = create(folder / name, original.read_bytes())
        print(f"Wrote {name}." if is_new else f"Left {name} as it was.")
    print(f'Edit them, and then run: coursekit build "{folder}"')


def build(folder: Path) -> None:
    folder = folder.expanduser().resolve()
    masters = prove(folder)
    holes = [(n, hole) for master in masters for n in master.places for hole in holes_in(find(n))]
    for name, hole in holes:
        print(f"{name}: the change {hole}")
    if holes:
        print(
            "For each, add a case that fails it, or list it in harmless=[...] if it is right too."
        )
    _write(folder / "handout", handout(folder, masters))
    size = count(sum(len(master.places) for master in masters), "exercise")
    print(f"Proved {size}. Small changes that still pass: {len(holes) or 'none'}.")
    print(f"Hand out the whole of {folder / 'handout'}.")


def prove(folder: Path) -> list[Master]:
    if (folder / "checks" / HANDOUT_MARK).exists():
        raise CourseError(f"{folder} is a handout. Name the course that it was built from.")
    use_course(folder)
    faults = sorted(proofs.faults_in_the_names(folder))
    masters = masters_in(folder)
    if not faults:
        found = [(n, fault) for m in masters for n in m.places for fault in proofs.faults_in(n, m)]
        # A slip in one line of the checks stops every exercise, and is told once.
        faults = list(dict.fromkeys(f if f.startswith("Line ") else f"{n}: {f}" for n, f in found))
    if faults:
        raise CourseError("\n".join(["Nothing has been built.", *faults]))
    return masters


def handout(folder: Path, masters: list[Master]) -> dict[str, bytes]:
    """Each file, by its path. The notebooks are run with nothing but these files at hand."""
    sets = {m.file.name: notebooks.exercises_from(notebooks.with_tags(m.file)) for m in masters}
    files = checks_for(folder, list(sets.values()))
    for master in masters:
        _refuse_leaks(master, files)
    with TemporaryDirectory() as scratch:
        Path(scratch, "checks").mkdir()
        for name, data in files.items():
            Path(scratch, name).write_bytes(data)
        for name, notebook in sets.items():
            sets[name] = notebooks.executed(notebook, Path(scratch), allow_errors=True)
            _refuse_errors(name, sets[name])
    return files | {name: notebooks.as_bytes(notebook) for name, notebook in sets.items()}


def checks_for(folder: Path, learners_notebooks: list[NotebookNode]) -> dict[str, bytes]:
    code = [cell.source for notebook in learners_notebooks for cell in notebook.cells]
    texts = public_checks(folder, code) | {HANDOUT_MARK: _MARK}
    return {f"checks/{name}": text.encode() for name, text in texts.items()}


def _refuse_leaks(master: Master, files: dict[str, bytes]) -> None:
    """A judge is handed out whole, so it must not hold a copy of the solution."""

    def bodies(code: str | bytes) -> set[str]:
        functions = [n for n in ast.walk(ast.parse(code)) if isinstance(n, ast.FunctionDef)]
        return {
            ast.unparse(ast.Module(f.body[1:] if ast.get_docstring(f) else f.body, []))
            for f in functions
        }

    for path, data in files.items():
        for name in master.places if path.endswith(".py") else ():
            if bodies(data) & bodies(master.solution(name)) - bodies(find(name).starter_code):
                raise CourseError(
                    f"{path} holds the solution of {name}, and would be handed out. Have the judge "
                    "test what a result must be like, or give cases=[...] and no judge."
                )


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
    storage.make_folder(out / "checks")
    for old in [*out.glob("*.ipynb"), *out.glob("checks/*.py")]:
        if old.suffix == ".ipynb" and notebooks.worked_in(old):
            storage.make_folder(aside := out.with_name("handout-earlier"))
            kept = storage.earlier_name(aside / old.name)
            old.rename(kept)
            print(f"Someone has typed in {old.name}, so it has been moved to {kept}.")
        elif old.relative_to(out).as_posix() not in files:
            old.unlink()
    for name, data in files.items():
        storage.write(out / name, data)
