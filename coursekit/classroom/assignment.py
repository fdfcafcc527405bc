"""Which exercises count, and for how much."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from coursekit import storage
from coursekit.checks import personal
from coursekit.checks.courses import courses, set_of
from coursekit.checks.masters import Master, masters_in
from coursekit.errors import CourseError
from coursekit.words import nearest, quote

PERSONAL = "personal"


def masters() -> dict[str, Master]:
    """Each set's master, by its id: ours in their order, and then the teacher's."""
    found = (master for course in reversed(courses()) for master in masters_in(course))
    return {set_of(next(iter(one.titles))): one for one in found if one.titles}


def set_files() -> dict[str, Path]:
    return {set_id: master.file for set_id, master in masters().items()}


def set_titles() -> dict[str, str]:
    return {i: file.stem for i, file in set_files().items()} | {PERSONAL: "personal-puzzles"}


def answers_of(set_id: str) -> dict[str, str]:
    """Each checked exercise of a set, with the name of its answer."""
    return personal.ANSWERS if set_id == PERSONAL else masters()[set_id].variables


def titles() -> dict[str, str]:
    """The heading that students see above each exercise, written ones included, in order."""
    found = {name: title for one in masters().values() for name, title in one.titles.items()}
    return found | personal.TITLES


@dataclass(frozen=True)
class Assignment:
    title: str
    points: dict[str, float]
    follow_through: bool = False

    @property
    def sets(self) -> list[str]:
        return list(dict.fromkeys(map(set_of, self.points)))

    @property
    def written(self) -> list[str]:
        return [name for one in masters().values() for name in one.written if name in self.points]

    @property
    def out_of(self) -> float:
        return total_of(self.points.values())

    def names_in(self, set_id: str) -> list[str]:
        return [name for name in self.points if set_of(name) == set_id]


def total_of(points: Iterable[float]) -> float:
    """Add up points. A whole total is an int, so that it is shown without decimals."""
    total = round(sum(points), 4)
    return int(total) if total == int(total) else total


def whole_sets(set_ids: Iterable[str]) -> Assignment:
    """Make an assignment of these sets, at a point for each exercise."""
    chosen = set(set_ids)
    title = ", ".join(title for set_id, title in set_titles().items() if set_id in chosen)
    return Assignment(title, {name: 1 for name in titles() if set_of(name) in chosen})


def read_assignment(file: Path) -> Assignment:
    text = storage.decoded(storage.read(file))
    try:
        given = tomllib.loads("\n".join(text.splitlines()))
        for stray in sorted(given.keys() - {"title", "points", "follow_through"}):
            raise CourseError(
                f"{quote(stray)} means nothing here. Give a title, and then [points]."
            )
        title = given.get("title", file.stem)
        if not isinstance(title, str) or not title.strip():
            raise CourseError('Put its title in quotation marks: title = "Homework 2"')
        follows, points = given.get("follow_through", False), given.get("points")
        if not isinstance(follows, bool) or (
            isinstance(points, dict) and "follow_through" in points
        ):
            raise CourseError("Write follow_through = true, above the line [points].")
        return Assignment(title.strip(), _points(points), follows)
    except (ValueError, RecursionError, CourseError) as error:
        raise CourseError(f"{file.name} cannot be used as an assignment. {error}") from None


def _points(table: object) -> dict[str, float]:
    if not isinstance(table, dict) or not table:
        raise CourseError(
            'It needs a line [points], and below it lines such as "search.farthest" = 2'
        )
    points, known = {}, titles()
    for key, value in table.items():  # a name with no quotation marks is read as a table
        parts = (
            {f"{key}.{k}": v for k, v in value.items()} if isinstance(value, dict) else {key: value}
        )
        for name, amount in parts.items():
            if name not in known:
                raise CourseError(
                    f"There is no exercise called {quote(name)}. Did you mean "
                    f"{nearest(name, known)!r}? For a set of your own, give --course."
                )
            if name in points:
                raise CourseError(f"{name} is there twice. Keep one.")
            if type(amount) not in (int, float) or not 0 <= amount <= 10**6:
                raise CourseError(
                    f"{name} has {quote(amount)} points. Give a number up to a million."
                )
            points[name] = amount
    return {name: points[name] for name in known if name in points}
