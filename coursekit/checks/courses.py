"""Find exercises by name. A course is a folder with `checks/` and, if no handout, `solutions/`."""

import json
import re
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any

from coursekit.checks import recording
from coursekit.checks.masters import beside_public
from coursekit.checks.model import DECLARED, Exercise
from coursekit.errors import CourseError
from coursekit.words import nearest, quote

ENGINE = Path(__file__).resolve().parent
# A wheel carries our own course inside the package; a checkout has it beside the package.
OURS = ENGINE.parent / "course" if (ENGINE.parent / "course").is_dir() else ENGINE.parents[1]
HANDOUT_MARK = "handout.txt"

_DECLARATION = re.compile(r"""(?m)^@?exercise\(\s*["']([^"']+)["']""")
_courses: list[Path] = [OURS]  # the first to have a name is the one that is used
_loaded: dict[str, object] = {}  # each module's files, and when those had last changed


def use_course(folder: Path | str) -> None:
    """Make a course's exercises known to `check` and `hint`."""
    folder = Path(folder).expanduser().resolve()
    if not (folder / "checks").is_dir():
        raise CourseError(
            f"{folder} is not a course, as it has no checks folder. coursekit author starts one."
        )
    _courses[:] = [folder, *(other for other in _courses if other != folder)]
    _set_the_path()


def is_a_handout(folder: Path) -> bool:
    return (folder / "checks" / HANDOUT_MARK).is_file()


def use_nearby_course() -> None:
    """A notebook may be in a handout, or be a master in a teacher's `solutions/`."""
    here = Path.cwd()
    course = here if is_a_handout(here) else here.parent
    is_a_master = here.name == "solutions" and (course / "checks").is_dir()
    if (is_a_handout(here) or is_a_master) and course not in _courses:
        _courses.insert(len(_courses) - 1, course)
    _set_the_path()


def courses() -> list[Path]:
    return _courses[:]


def _set_the_path() -> None:
    folders = [ENGINE, *(course / "checks" for course in _courses)]
    sys.modules["coursekit.checks"].__path__ = list(map(str, folders))
    if (folder := public_folder()) and _loaded.get("public") != (version := _version(folder)):
        if "public" in _loaded:  # before that, one of its modules may be what is importing us
            for name in [name for name in sys.modules if name.partition(".")[0] == "public"]:
                del sys.modules[name]
        invalidate_caches()
        sys.modules["public"] = package = ModuleType("public")
        package.__path__, _loaded["public"] = [str(folder)], version


def public_folder() -> Path | None:
    """The folder that `public` stands for, in an import or in a path."""
    folders = (course / part for course in _courses for part in ("solutions/public", "public"))
    return next((folder for folder in folders if folder.is_dir()), None)


def _version(path: Path) -> object:
    return [(file, file.stat().st_mtime_ns) for file in sorted(path.rglob("*.py")) or [path]]


def declared_in(course: Path) -> dict[str, Path]:
    """The name of each exercise of a course, and its file. Nothing is imported to find them."""
    files = [*sorted(course.glob("checks/*.py")), *course.glob(f"checks/{recording.FILE}")]
    return {name: file for file in files for name in _names(file, file.stat().st_mtime_ns)}


@lru_cache(maxsize=256)
def _names(file: Path, _changed: int) -> list[str]:
    if file.name == recording.FILE:
        return list(_records(file))
    return _DECLARATION.findall(file.read_text(encoding="utf-8", errors="replace"))


def _records(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_bytes()))
    except (ValueError, TypeError):
        raise CourseError(f"{file} is damaged. Copy it again from the handout.") from None


def declared() -> dict[str, Path]:
    """The name of each exercise of every course in use, and its file."""
    use_nearby_course()
    return {n: file for course in reversed(_courses) for n, file in declared_in(course).items()}


def set_of(name: str) -> str:
    """A set's id is the first word of its exercises' names."""
    return name.partition(".")[0]


def find(name: str) -> Exercise:
    if not isinstance(name, str):
        raise CourseError("The exercise's name comes first: check('search.tile-moves', my_moves).")
    known = declared()
    if name not in known:
        raise CourseError(why_unknown(name))
    if name in DECLARED and DECLARED[name].course not in (None, known[name].parents[1]):
        _loaded.pop(f"coursekit.checks.{known[name].stem}", None)  # another course has that name
    _load(known[name])
    return DECLARED[name]


def why_unknown(name: str) -> str:
    known, said = declared(), f"There is no exercise called {quote(name)}."
    likely = nearest(set_of(name), set(map(set_of, known)), cutoff=0.7)
    guess = f"Did you mean {nearest(name, [n for n in known if likely in ('', set_of(n))])!r}?"
    if likely == set_of(name):
        return f"{said} {guess} If it has left the course, coursekit update keeps your answer."
    if "." in name and not likely:
        guess += " If it is your teacher's, their folder called checks must be beside this file."
    return f"{said} {guess}"


def solution(name: str) -> Callable[..., Any]:
    """The function that the master gives for an exercise, for use in the checks of another."""

    @cache
    def function() -> Any:  # found only when it is used, since its own file may still be loading
        master = find(name).master
        return master.answer(name, master.solution(name), "coursekit.checks.solution")

    return lambda *arguments: function()(*arguments)


def exercises(*sets: str) -> dict[str, Exercise]:
    """The exercises of these sets, or of all, by name. A set's topic is loaded only now."""
    return {name: find(name) for name in declared() if not sets or set_of(name) in sets}


def _load(file: Path) -> None:
    """Import a set's file, and again if its author has changed it, a master or `public/`."""
    course, module = file.parents[1], f"coursekit.checks.{file.stem}"
    masters = sorted(course.glob("solutions/*.ipynb"))
    version = [*map(_version, [file, *masters]), course != OURS and _loaded.get("public")]
    if _loaded.get(module) == version:
        return
    if file.name == recording.FILE:
        records = _records(file).items()
        DECLARED.update({name: recording.from_record(name, record) for name, record in records})
    else:
        if module in _loaded or getattr(sys.modules.get(module), "__file__", "") != str(file):
            sys.modules.pop(module, None)
        invalidate_caches()
        with beside_public(course / "solutions"):
            import_module(module)
    for name in _names(file, file.stat().st_mtime_ns):
        DECLARED[name].course = course
    _loaded[module] = version
