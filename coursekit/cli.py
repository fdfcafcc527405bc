"""The `coursekit` command: arguments in, one call out."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from coursekit.classroom.copying import copy_course
from coursekit.classroom.lab import open_lab
from coursekit.errors import CourseError
from coursekit.maze import commands as maze_commands
from coursekit.tantalize.dialogue import at_the_terminal
from coursekit.words import count


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="coursekit", description="A course on search and simulation."
    )
    commands = parser.add_subparsers(required=True, metavar="{new,lab,maze,tantalize}")

    new = commands.add_parser("new", help="copy the course; never overwrites a file")
    new.add_argument("folder", type=Path, metavar="DIR")
    new.add_argument("--no-solutions", action="store_true", help="leave out solutions/")
    new.set_defaults(command=_new)

    lab = commands.add_parser(
        "lab", help="copy the course if DIR is new, and open JupyterLab on it"
    )
    lab.add_argument(
        "folder",
        type=Path,
        metavar="DIR",
        nargs="?",
        default="my-course",
        help="default: my-course",
    )
    lab.add_argument("--no-browser", action="store_true", help="only print the address")
    lab.add_argument("--port", type=int, help="default: the first free port from 8888")
    lab.set_defaults(command=lambda given: open_lab(given.folder, not given.no_browser, given.port))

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

    given = parser.parse_args(arguments)
    try:
        return given.command(given) or 0
    except CourseError as error:
        print(f"coursekit: {error}", file=sys.stderr)
        return 2


def _maze(given: argparse.Namespace) -> int:
    if given.task == "follow":
        return maze_commands.follow(given.maze, given.sentences)
    if given.task == "check":
        return maze_commands.check(given.maze, given.path, given.kind)
    return maze_commands.solve(given.maze, given.kind)


def _new(given: argparse.Namespace) -> None:
    copied, kept = copy_course(given.folder, solutions=not given.no_solutions)
    print(f"Copied {count(copied, 'notebook')} to {given.folder}.")
    if kept:
        print(f"Left {count(kept, 'notebook')} of yours untouched.")
    print(f'To open the course: coursekit lab "{given.folder}"')
