"""The `coursekit` command: arguments in, one call out."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from coursekit.checks import progress
from coursekit.checks.courses import HANDOUT_MARK, OURS
from coursekit.classroom.copies import copy_course, update
from coursekit.classroom.lab import FIRST_LESSON, open_lab
from coursekit.errors import CourseError
from coursekit.maze import commands as maze_commands
from coursekit.tantalize.dialogue import at_the_terminal
from coursekit.words import count


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="coursekit", description="A course on search and simulation."
    )
    parser.add_argument("--version", action="version", version=version("coursekit-notebooks"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    new = commands.add_parser("new", help="copy the course; never overwrites a file")
    new.add_argument("folder", type=Path, metavar="DIR")
    new.add_argument(
        "--solutions",
        action=argparse.BooleanOptionalAction,
        help="default: yes for a new copy, and otherwise only if it has them",
    )
    new.set_defaults(command=_new)

    lab = commands.add_parser(
        "lab", help="copy the course if DIR is new, and open JupyterLab on it"
    )
    lab.add_argument("--no-browser", action="store_true", help="only print the address")
    lab.add_argument("--port", type=int, help="default: the first free port from 8888")
    lab.set_defaults(command=lambda given: open_lab(given.folder, not given.no_browser, given.port))

    show = commands.add_parser("progress", help="show which exercises are done, and what is next")
    show.set_defaults(command=lambda given: print(progress(given.folder)))
    renew = commands.add_parser("update", help="bring in corrections, and keep your work")
    words = "take the corrections from your teacher's new handout"
    renew.add_argument("--from", dest="handout", type=Path, metavar="HANDOUT", help=words)
    renew.set_defaults(command=lambda given: update(given.folder, given.handout))
    for one in (lab, show, renew):
        one.add_argument(
            "folder",
            type=Path,
            metavar="DIR",
            nargs="?",
            default=_usual_copy(),
            help="default: my-course",
        )

    maze = commands.add_parser("maze", help="the rat-in-a-maze assignment's files")
    tasks = maze.add_subparsers(required=True, dest="task")
    for name, files, purpose in [
        ("solve", ["maze"], "write a shortest path to path-solution.txt"),
        ("check", ["maze", "path"], "judge a path; the exit status is 0 if it is valid"),
        ("follow", ["maze", "sentences"], "write the verdicts to NL-parse-solution.txt"),
    ]:
        task = tasks.add_parser(name, help=purpose, description=purpose)
        for file in files:
            task.add_argument(file, type=Path, metavar=file.upper())
        if name != "follow":
            task.add_argument(
                "--kind", type=str.lower, choices=["a", "b", "c"], help="default: the maze's own"
            )
    maze.set_defaults(command=_maze)

    tantalize = commands.add_parser(
        "tantalize", help="solve a problem from a file, or by question and answer"
    )
    tantalize.add_argument("file", type=Path, metavar="FILE", nargs="?")
    tantalize.set_defaults(command=lambda given: at_the_terminal(given.file))

    _add_teachers_commands(commands)

    if isinstance(sys.stdout, TextIOWrapper):  # whose encoding may lack the letters of a name
        sys.stdout.reconfigure(errors="backslashreplace")
    given = parser.parse_args(arguments)
    try:
        return given.command(given) or 0
    except CourseError as error:
        print(f"coursekit: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("coursekit: stopped.", file=sys.stderr)
        return 130


def _usual_copy() -> Path:
    """my-course, unless the command is given inside a copy or a handout."""
    here = Path.cwd().resolve()
    if (here / "checks" / HANDOUT_MARK).exists():
        return here
    for folder in (here, here.parent):
        if folder != OURS and (folder / FIRST_LESSON).exists() and (folder / "exercises").is_dir():
            return folder
    return Path("my-course")


def _add_teachers_commands(commands: Any) -> None:
    for name, command, purpose in [
        ("author", _author, "start a course of your own, with one worked set"),
        ("build", _build, "prove the sets of your course, and write DIR/handout/"),
    ]:
        parser = commands.add_parser(name, help=purpose, description=purpose)
        parser.add_argument("folder", type=Path, metavar="DIR")
        parser.set_defaults(command=command)

    assign = commands.add_parser("assign", help="personal puzzles, and the teacher's key")
    assign.add_argument("roster", type=Path, metavar="ROSTER.csv")
    assign.add_argument("--out", type=Path, metavar="DIR", required=True)
    assign.add_argument("--seed", default="0", help="any word or number; default: 0")
    assign.add_argument(
        "--level", type=str.lower, choices=["easy", "medium", "hard"], default="medium"
    )
    assign.set_defaults(command=_assign)

    warning = "This runs the students' code with your own rights. See the teacher's guide."
    grade = commands.add_parser("grade", help="mark notebooks that are handed in", epilog=warning)
    grade.add_argument(
        "submissions", type=Path, metavar="SUBMISSIONS", help="has a folder for each student"
    )
    grade.add_argument("--out", type=Path, metavar="DIR", required=True)
    grade.add_argument("--roster", type=Path, metavar="FILE", help="your gradebook, as exported")
    grade.add_argument("--key", type=Path, metavar="DIR", help="the key that assign wrote")
    _add_number(grade, "--jobs", min(8, os.cpu_count() or 1), "notebooks at a time")
    grade.set_defaults(command=_grade)

    scope = commands.add_parser("gradescope", help="write an autograder for Gradescope")
    scope.add_argument("--out", type=Path, metavar="FILE.zip", required=True)
    scope.set_defaults(command=_gradescope)

    for one in (grade, scope):
        words = "which exercises count, and for how much"
        one.add_argument(
            "--assignment", type=Path, metavar="FILE", help=words, required=one is scope
        )
        one.add_argument("--course", type=Path, metavar="DIR", help="a course of your own")
        _add_number(one, "--seconds", 15, "for each statement of a notebook")
        _add_number(
            one, "--megabytes", 600 if one is scope else 1000, "of memory for each notebook"
        )

    export = commands.add_parser("nbgrader", help="export the sets as nbgrader sources")
    export.add_argument("folder", type=Path, metavar="DIR")
    export.add_argument("--course", type=Path, metavar="DIR", help="export a course of your own")
    export.set_defaults(command=_export)


def _add_number(parser: argparse.ArgumentParser, option: str, default: int, meaning: str) -> None:
    words = f"{meaning}; default: {default}"
    parser.add_argument(option, type=_above_zero, default=default, metavar="N", help=words)


def _above_zero(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


# These load Jupyter's machinery and every topic, so they are imported only when needed.


def _author(given: argparse.Namespace) -> None:
    from coursekit.classroom.teachers_course import author

    author(given.folder)


def _build(given: argparse.Namespace) -> None:
    from coursekit.classroom.teachers_course import build

    build(given.folder)


def _assign(given: argparse.Namespace) -> None:
    from coursekit.classroom.personal_notebooks import assign

    assign(given.roster, given.out, given.seed, given.level)


def _proved_course(given: argparse.Namespace) -> Path | None:
    course: Path | None = given.course and given.course.expanduser().resolve()
    if course:
        from coursekit.classroom.teachers_course import prove  # which takes a second to load

        prove(course)
    return course


def _grade(given: argparse.Namespace) -> None:
    from coursekit.classroom.assignment import read_assignment
    from coursekit.classroom.grader import grade
    from coursekit.classroom.kernel import Limits
    from coursekit.classroom.key import read_key
    from coursekit.classroom.roster import read_roster

    _proved_course(given)
    grade(
        given.submissions,
        given.out,
        assignment=given.assignment and read_assignment(given.assignment),
        roster=given.roster and read_roster(given.roster),
        key=given.key and read_key(given.key),
        leave_out=list(filter(None, [given.assignment, given.roster, given.key, given.course])),
        workers=given.jobs,
        limits=Limits(given.seconds, given.megabytes),
    )


def _gradescope(given: argparse.Namespace) -> None:
    from coursekit.classroom.gradescope import write_autograder
    from coursekit.classroom.kernel import Limits

    limits = Limits(given.seconds, given.megabytes)
    write_autograder(given.assignment, _proved_course(given), given.out, limits)


def _export(given: argparse.Namespace) -> None:
    from coursekit.classroom.nbgrader_export import export

    export(given.folder, given.course)


def _maze(given: argparse.Namespace) -> int:
    if given.task == "follow":
        return maze_commands.follow(given.maze, given.sentences)
    if given.task == "check":
        return maze_commands.check(given.maze, given.path, given.kind)
    return maze_commands.solve(given.maze, given.kind)


def _new(given: argparse.Namespace) -> None:
    copied, kept = copy_course(given.folder, given.solutions)
    print(f"Copied {count(copied, 'notebook')} to {given.folder}.")
    if kept:
        print(f"Left {count(kept, 'notebook')} of yours untouched.")
    print(f'To open the course: coursekit lab "{given.folder}"')
