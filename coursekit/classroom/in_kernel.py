"""The part of grading that runs inside a student's kernel."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from coursekit import checks
from coursekit.checks.model import Exercise
from coursekit.checks.personal import Puzzles

_exercises: dict[str, Exercise] = {}
_files: dict[str, Path] = {}  # where each one's latest verdict is left


def prepare(
    files: dict[str, str], puzzles: dict[str, Any] | None, courses: list[str], scratch: str
) -> None:
    """Load the checks before anything of the student's can run, or be imported by mistake."""
    for course in reversed(courses):
        checks.use_course(course)
    own = Puzzles(**puzzles).exercises() if puzzles else {}
    for name, file in files.items():
        _exercises[name], _files[name] = own.get(name) or checks.find(name), Path(file)
    shell: Any = get_ipython()
    shell.ask_exit = sys.exit
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    os.chdir(scratch)


def check(name: str, answer: object, further: bool = True) -> checks.Verdict:
    """Stands in for the notebook's own check, and always tries the hidden cases."""
    verdict = _exercises[name].check(answer, further=True)
    fields = {part: getattr(verdict, part) for part in ("status", "mistake", "message", "details")}
    if picture := verdict.picture:
        fields["picture"] = [picture.width, picture.height, picture.body, picture.description]
    _files[name].write_text(json.dumps(fields), encoding="utf-8")
    return verdict


def check_by_name(name: str) -> None:
    shell: Any = get_ipython()
    check(name, shell.user_ns.get(_exercises[name].answer))
