"""Find exercises by name. A course is a folder with `checks/` and, if no handout, `solutions/`."""

import re
import sys
from functools import lru_cache
from importlib import import_module, invalidate_caches
from pathlib import Path

from coursekit.checks.model import DECLARED, Exercise
from coursekit.errors import CourseError
from coursekit.words import nearest, quote

_ENGINE = Path(__file__).resolve().parent
# A wheel carries our own course inside the package; a checkout has it beside the package.
OURS = _ENGINE.parent / "course" if (_ENGINE.parent / "course").is_dir() else _ENGINE.parents[1]
HANDOUT_MARK = "handout.txt"

_DECLARATION = re.compile(r"""(?m)^@?exercise\(\s*["']([^"']+)["']""")
_courses: list[Path] = [OURS]  # the first to have a name is the one that is used
_loaded: dict[str, tuple[Path, int]] = {}  # each module's file, and when that had last changed


def use_course(folder: Path | str) -> None:
    """Make a course's exercises known to `check` and `hint`."""
    folder = Path(folder).expanduser().resolve()
    if not (folder / "checks").is_dir():
        raise CourseError(
            f"{folder} is not a course, as it has no checks folder. coursekit author starts one."
        )
    _courses[:] = [folder, *(other for other in _courses if other != folder)]
    _set_the_path()


def use_nearby_course() -> None:
    """A notebook may be in a handout, or be a master in a teacher's `solutions/`."""
    here = Path.cwd()
    if (here / "checks" / HANDOUT_MARK).is_file() and here not in _courses:
        _courses.insert(len(_courses) - 1, here)
    elif (
        here.name == "solutions"
        and (here.parent / "checks").is_dir()
        and here.parent not in _courses
    ):
        _courses.insert(len(_courses) - 1, here.parent)
    _set_the_path()


def courses() -> list[Path]:
    return _courses[:]


def _set_the_path() -> None:
    folders = [_ENGINE, *(course / "checks" for course in _courses)]
    sys.modules["coursekit.checks"].__path__ = list(map(str, folders))


def declared_in(course: Path) -> dict[str, Path]:
    """The name of each exercise of a course, and its file. Nothing is imported to find them."""
    files = sorted((course / "checks").glob("*.py"))
    return {name: file for file in files for name in _names(file, file.stat().st_mtime_ns)}


@lru_cache(maxsize=256)
def _names(file: Path, _changed: int) -> list[str]:
    return _DECLARATION.findall(file.read_text(encoding="utf-8", errors="replace"))


def declared() -> dict[str, Path]:
    """The same for every course in use."""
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
        mend = f"Did you mean {nearest(name, known)!r}?"
        if "." in name and not nearest(set_of(name), set(map(set_of, known)), cutoff=0.7):
            mend += " If it is your teacher's, their folder called checks must be beside this file."
        raise CourseError(f"There is no exercise called {quote(name)}. {mend}")
    _load(known[name])
    return DECLARED[name]


def exercises(*sets: str) -> dict[str, Exercise]:
    """The exercises of these sets, or of all, by name. A set's topic is loaded only now."""
    return {name: find(name) for name in declared() if not sets or set_of(name) in sets}


def _load(file: Path) -> None:
    """Import a set's file, and again if its author has changed it."""
    module, version = f"coursekit.checks.{file.stem}", (file, file.stat().st_mtime_ns)
    if _loaded.get(module) != version:
        if module in _loaded or getattr(sys.modules.get(module), "__file__", "") != str(file):
            sys.modules.pop(module, None)
        invalidate_caches()
        import_module(module)
        _loaded[module] = version
        for name in _names(*version):
            DECLARED[name].course = file.parents[1]
