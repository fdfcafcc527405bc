"""The `coursekit` command: arguments in, one call out.

Each command names a function, which takes the arguments as keywords. It is imported only when its
command is given, since some load Jupyter's machinery and every topic.
"""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Sequence
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from coursekit.checks import progress
from coursekit.checks.courses import OURS, is_a_handout
from coursekit.classroom.lab import FIRST_LESSON
from coursekit.errors import CourseError


def main(arguments: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="coursekit", description="A course on search and simulation.")
    parser.add_argument("--version", action="version", version=version("coursekit-notebooks"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    _add_learners_commands(commands)
    _add_teachers_commands(commands)

    if isinstance(sys.stdout, TextIOWrapper):  # whose encoding may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    given = vars(parser.parse_args(arguments))
    try:
        function = resolve_name(f"coursekit.{given.pop('function')}")
        return function(**given) or 0
    except CourseError as error:
        print(f"coursekit: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("coursekit: stopped.", file=sys.stderr)
        return 130


def _command(commands: Any, name: str, function: str, purpose: str) -> ArgumentParser:
    parser: ArgumentParser = commands.add_parser(name, help=purpose, description=purpose)
    parser.set_defaults(function=function)
    return parser


def _add_learners_commands(commands: Any) -> None:
    purpose = "copy the course; never overwrites a file"
    new = _command(commands, "new", "classroom.copies:new", purpose)
    new.add_argument("folder", type=Path, metavar="DIR")
    words = "default: yes for a new copy, and otherwise only if it has them"
    new.add_argument("--solutions", action=BooleanOptionalAction, help=words)

    purpose = "copy the course if DIR is new, and open JupyterLab on it"
    lab = _command(commands, "lab", "classroom.lab:open_lab", purpose)
    lab.add_argument("--no-browser", action="store_true", help="only print the address")
    lab.add_argument("--port", type=int, help="default: the first free port from 8888")

    purpose = "show which exercises are done, and what is next"
    show = _command(commands, "progress", "cli:print_progress", purpose)

    purpose = "bring in corrections, and keep your work"
    update = _command(commands, "update", "classroom.copies:update", purpose)
    words = "take the corrections from your teacher's new handout"
    update.add_argument("--from", dest="handout", type=_whole_path, metavar="HANDOUT", help=words)

    for one in (lab, show, update):
        one.add_argument("folder", type=Path, metavar="DIR", nargs="?", help="default: my-course")
        one.set_defaults(folder=_usual_copy())

    maze = commands.add_parser("maze", help="the rat-in-a-maze assignment's files")
    tasks = maze.add_subparsers(required=True)
    for name, files, purpose in [
        ("solve", ["maze"], "write a shortest path to path-solution.txt"),
        ("check", ["maze", "path"], "judge a path; the exit status is 0 if it is valid"),
        ("follow", ["maze", "sentences"], "write the verdicts to NL-parse-solution.txt"),
    ]:
        task = _command(tasks, name, f"maze.commands:{name}", purpose)
        for file in files:
            task.add_argument(file, type=Path, metavar=file.upper())
        if name != "follow":
            words = "default: the maze's own"
            task.add_argument("--kind", type=str.lower, choices=["a", "b", "c"], help=words)

    purpose = "solve a problem from a file, or by question and answer"
    tantalize = _command(commands, "tantalize", "tantalize.dialogue:at_the_terminal", purpose)
    tantalize.add_argument("file", type=Path, metavar="FILE", nargs="?")


def print_progress(folder: Path) -> None:
    print(progress(folder))


def _usual_copy() -> Path:
    """my-course, unless the command is given inside a copy or a handout."""
    here = Path.cwd().resolve()
    if is_a_handout(here):
        return here
    for folder in (here, here.parent):
        if folder != OURS and (folder / FIRST_LESSON).exists() and (folder / "exercises").is_dir():
            return folder
    return Path("my-course")


def _add_teachers_commands(commands: Any) -> None:
    for name, purpose in [
        ("author", "start a course of your own, with one worked set"),
        ("build", "prove the sets of your course, and write DIR/handout/"),
    ]:
        parser = _command(commands, name, f"classroom.teachers_course:{name}", purpose)
        parser.add_argument("folder", type=_whole_path, metavar="DIR")

    purpose = "personal puzzles, and the teacher's key"
    assign = _command(commands, "assign", "classroom.personal_notebooks:assign", purpose)
    assign.add_argument("roster", type=Path, metavar="ROSTER.csv")
    assign.add_argument("--out", type=Path, metavar="DIR", required=True)
    assign.add_argument("--seed", default="0", help="any word or number; default: 0")
    levels = ["easy", "medium", "hard"]
    assign.add_argument("--level", type=str.lower, choices=levels, default="medium")

    purpose = "mark notebooks that are handed in"
    grade = _command(commands, "grade", "classroom.grader:grade", purpose)
    grade.epilog = "This runs the students' code with your own rights. See the teacher's guide."
    words = "has a folder for each student"
    grade.add_argument("folder", type=Path, metavar="SUBMISSIONS", help=words)
    grade.add_argument("--out", type=Path, metavar="DIR", required=True)
    words = "your gradebook, as exported"
    grade.add_argument("--roster", dest="roster_file", type=Path, metavar="FILE", help=words)
    words = "the key that assign wrote"
    grade.add_argument("--key", dest="key_folder", type=Path, metavar="DIR", help=words)
    _add_number(grade, "--jobs", min(8, os.cpu_count() or 1), "notebooks at a time")

    purpose = "write an autograder for Gradescope"
    scope = _command(commands, "gradescope", "classroom.gradescope:write_autograder", purpose)
    scope.add_argument("--out", type=Path, metavar="FILE.zip", required=True)

    for one, megabytes in [(grade, 1000), (scope, 600)]:
        one.add_argument(
            "--assignment",
            dest="assignment_file",
            type=Path,
            metavar="FILE",
            required=one is scope,
            help="which exercises count, and for how much",
        )
        _add_number(one, "--seconds", 15, "for each statement of a notebook")
        _add_number(one, "--megabytes", megabytes, "of memory for each notebook")

    purpose = "export the sets as nbgrader sources"
    export = _command(commands, "nbgrader", "classroom.nbgrader_export:export", purpose)
    export.add_argument("folder", type=Path, metavar="DIR")

    for one in (grade, scope, export):
        one.add_argument("--course", type=_whole_path, metavar="DIR", help="a course of your own")


def _add_number(parser: ArgumentParser, option: str, default: int, meaning: str) -> None:
    words = f"{meaning}; default: {default}"
    parser.add_argument(option, type=_above_zero, default=default, metavar="N", help=words)


def _above_zero(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _whole_path(text: str) -> Path:
    return Path(text).expanduser().resolve()
