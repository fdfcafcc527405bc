"""The part of grading that runs inside a student's kernel."""

import json
import os
import random
import secrets
import sys
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from coursekit import checks
from coursekit.checks.model import Exercise

_exercises: dict[str, Exercise] = {}
_files: dict[str, Path] = {}  # where each one's latest verdict is left
_attempted: set[str] = set()
_replaced: dict[str, tuple[object, object]] = {}  # the solution, and the answer whose place it has
_own_check = checks.check
_shell: Any = get_ipython()


def prepare(
    files: dict[str, str], puzzles: dict[str, Any] | None, courses: list[str], scratch: str
) -> None:
    """Load the checks before anything of the student's can run, or be imported by mistake."""
    # numpy, and each new Random, would take a seed from the system.
    seed = random.Random.seed
    secrets.randbits = random.getrandbits  # type: ignore[assignment]
    random.Random.seed = lambda rng, a=None, version=2: seed(  # type: ignore[method-assign, assignment]
        rng, random.random() if a is None else a, version
    )
    random.seed(0)
    for course in reversed(courses):
        checks.use_course(course)
    if puzzles:
        from coursekit.checks.personal import Puzzles  # here, as it loads several topics

        _exercises.update(Puzzles(**puzzles).exercises())
        setattr(Puzzles, "check", staticmethod(check))  # noqa: B010
    for name, file in files.items():
        _exercises[name], _files[name] = _exercises.get(name) or checks.find(name), Path(file)
    checks.check = check  # for a check under another name, or one whose exercise is a variable
    os.chdir(scratch)
    if courses[1:] and not Path("checks.py").exists():  # a handout of version 0.2 had that package
        ours = {n: m for n, m in sys.modules.items() if n.startswith("coursekit.checks")}
        sys.modules.update({n.removeprefix("coursekit."): module for n, module in ours.items()})
    # A request to stop or restart would take effect later, and be blamed on another statement.
    _shell.ask_exit = _shell.kernel.do_shutdown = sys.exit
    _shell.unobserve_all("exit_now")
    _shell.InteractiveTB.set_mode("Minimal")  # nobody reads a traceback or a result
    _shell.displayhook.compute_format_data = lambda _: ({}, {})
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115


def check(name: str, answer: object, further: bool = True) -> checks.Verdict:
    """Stands in for the notebook's own check, and always tries the hidden cases."""
    if name not in _files:  # it does not count, but the notebook may go by its verdict
        return _own_check(name, answer)
    exercise, rng_state = _exercises[name], random.getstate()
    if name in _replaced:  # the solution must not earn the mark, so the student's own comes back
        solution, theirs = _replaced.pop(name)
        answer = theirs if answer is solution else answer
        if _shell.user_ns.get(exercise.answer) is solution:
            _shell.user_ns[exercise.answer] = theirs
    verdict = exercise.check(answer, further=True)
    # How much a stopped answer has drawn depends on the computer's speed.
    random.setstate(rng_state)
    if verdict.status != "not attempted":
        _attempted.add(name)
    fields = {part: getattr(verdict, part) for part in ("status", "mistake", "message", "details")}
    if picture := verdict.picture:
        fields["picture"] = [picture.width, picture.height, picture.body, picture.description]
    _files[name].write_text(json.dumps(fields), encoding="utf-8")
    return verdict


def check_by_name(name: str) -> None:
    """Check an exercise whose check cell is gone, by looking up its answer's variable."""
    if name not in _attempted:
        check(name, _shell.user_ns.get(_exercises[name].answer))


def put_right(name: str) -> None:
    """Give the later exercises the solution, in place of this answer."""
    exercise = _exercises[name]
    solution = exercise.master.answer(name, exercise.master.solution(name), "coursekit.solution")
    _replaced[name] = solution, _shell.user_ns.get(exercise.answer)
    _shell.user_ns[exercise.answer] = solution
