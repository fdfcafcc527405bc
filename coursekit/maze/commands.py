"""The assignment's files in, and its files out. Each command returns its exit status."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coursekit import storage
from coursekit.errors import CourseError
from coursekit.maze import formats
from coursekit.maze.puzzle import Maze

PATH_FILE, VERDICTS_FILE = Path("path-solution.txt"), Path("NL-parse-solution.txt")


def solve(maze: Path, kind: str | None) -> int:
    with _answering(PATH_FILE) as answer:
        solution = Maze.load(maze).solve(kind)
        if solution.path:
            answer.append(formats.write_path(solution.path))
        print(solution)
    return 0 if solution else 1


def follow(maze: Path, sentences: Path) -> int:
    with _answering(VERDICTS_FILE) as answer:
        journey = Maze.load(maze).listen(storage.decoded(storage.read(sentences)))
        answer.append("".join(f"{verdict}\n" for verdict in journey.verdicts))
        print(journey)
    return 0


@contextmanager
def _answering(file: Path) -> Iterator[list[str]]:
    """Afterwards the file holds the answer, or is gone if there is none. Its old text is kept."""
    answer: list[str] = []
    try:
        yield answer
    finally:
        if answer:
            storage.save(file, answer[0].encode(), may_go=lambda _: False)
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
