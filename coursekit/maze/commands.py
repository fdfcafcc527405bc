"""The assignment's files in, and its files out. Each command returns its exit status."""

from pathlib import Path

from coursekit import storage
from coursekit.errors import CourseError
from coursekit.maze import formats
from coursekit.maze.puzzle import Maze

PATH_FILE, VERDICTS_FILE = Path("path-solution.txt"), Path("NL-parse-solution.txt")


def solve(maze: Path, kind: str | None) -> int:
    answer = None
    try:
        solution = Maze.load(maze).solve(kind)
        if solution.path:
            answer = formats.write_path(solution.path)
        print(solution)
    finally:
        _write_answer(PATH_FILE, answer)
    return 0 if solution else 1


def follow(maze: Path, sentences: Path) -> int:
    answer = None
    try:
        journey = Maze.load(maze).listen(storage.decoded(storage.read(sentences)))
        answer = "".join(f"{verdict}\n" for verdict in journey.verdicts)
        print(journey)
    finally:
        _write_answer(VERDICTS_FILE, answer)
    return 0


def _write_answer(file: Path, answer: str | None) -> None:
    """Write the file, or remove it if there is no answer. A copy of its old text is kept."""
    if answer is not None:
        storage.save(file, answer.encode(), may_go=lambda _: False)
        print(f"Wrote {file}.")
    elif file.is_file():
        print(f"There is no answer, so the old {file} is now {storage.keep(file).name}.")
        file.unlink()
    else:
        print(f"{file} has not been written.")


def check(maze: Path, path: Path, kind: str | None) -> int:
    ground, text = Maze.load(maze), storage.decoded(storage.read(path))
    try:
        squares = formats.read_path(text)
    except CourseError as error:  # the student's mistake, and not the teacher's
        print("Not valid.", error)
        return 1
    print(walk := ground.check(squares, kind))
    return 0 if walk else 1
