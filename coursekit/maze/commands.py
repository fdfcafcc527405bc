"""The assignment's files in, and its files out. Each command returns its exit status."""

from pathlib import Path

from coursekit import storage
from coursekit.errors import CourseError
from coursekit.maze import drawings
from coursekit.maze.maze import Maze

PATH_FILE, VERDICTS_FILE = Path("path-solution.txt"), Path("NL-parse-solution.txt")


def solve(maze: Path, kind: str | None) -> int:
    solution = Maze.load(maze).solve(kind)
    if solution.path:
        storage.write(PATH_FILE, drawings.write_path(solution.path).encode())
    print(solution, f"Wrote {PATH_FILE}." if solution else f"{PATH_FILE} has not been written.")
    return 0 if solution else 1


def follow(maze: Path, sentences: Path) -> int:
    journey = Maze.load(maze).listen(storage.decoded(storage.read(sentences)))
    storage.write(VERDICTS_FILE, "".join(f"{verdict}\n" for verdict in journey.verdicts).encode())
    print(journey, f"Wrote {VERDICTS_FILE}.")
    return 0


def check(maze: Path, path: Path, kind: str | None) -> int:
    ground, text = Maze.load(maze), storage.decoded(storage.read(path))
    try:
        squares = drawings.read_path(text)
    except CourseError as error:  # the student's mistake, and not the teacher's
        print("Not valid.", error)
        return 1
    print(walk := ground.check(squares, kind))
    return 0 if walk else 1
