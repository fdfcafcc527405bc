"""Read a grid of squares that is drawn in text, or is a Moving AI map, for a `Grid` or a `Maze`."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from coursekit.errors import CourseError
from coursekit.words import count

Square = tuple[int, int]
Row = tuple[str, Sequence[Any]]  # what a message calls it, such as "Line 3", and its signs

MOST_SQUARES = 4_000_000
_TERRAIN = str.maketrans("GS@OTW", "..####")  # of a map


def rows_of(text: str, ends: str = "SG") -> list[Row]:
    """Blank lines and indentation do not count. If all else is walls and ends, a space is ground.

    >>> rows_of("  S #\\n   G")
    [('Line 1', 'S.#'), ('Line 2', '.G.')]
    """
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    rows = [(f"Line {number}", signs_of(line)) for number, line in lines]
    signs = set("".join(line.strip() for _, line in lines).upper())
    has_gaps = " " in signs or len({len(row) for _, row in rows}) > 1
    if has_gaps and signs <= set(f"# {ends}".upper()):
        return [(place, row.replace(" ", ".")) for place, row in rows_with_spaces(text)]
    return rows


def rows_with_spaces(text: str) -> list[tuple[str, str]]:
    """The smallest rectangle that holds all the signs. Each space in it is a square."""
    lines = list(enumerate(text.splitlines(), 1))
    if not (drawn := [number for number, line in lines if line.strip()]):
        return []
    lines = lines[drawn[0] - 1 : drawn[-1]]
    left = min(len(line) - len(line.lstrip()) for _, line in lines if line.strip())
    right = max(len(line.rstrip()) for _, line in lines)
    require_room(right - left, len(lines))
    for number, line in lines:
        if not line.strip() and len(line) < right:
            raise CourseError(
                f"Line {number} is empty, which may mean a row of open ground, or nothing. "
                "Delete it, or else draw all of the open ground with dots."
            )
    return [(f"Line {n}", line.ljust(right)[left:right]) for n, line in lines]


def signs_of(line: str) -> Sequence[str]:
    """A sign is one character. With spaces between the squares, it may be a longer number.

    >>> list(signs_of("  S.#")), signs_of("S 12 #")
    (['S', '.', '#'], ['S', '12', '#'])
    """
    words = line.split()
    if len(words) > 1 and all(re.fullmatch(r".|[\d.]*\d", word) for word in words):
        return words
    return line.strip()


def require_room(width: int, height: int, what: str = "A grid") -> None:
    if not 0 < width * height <= MOST_SQUARES or width < 0:
        raise CourseError(
            f"{what} of {width:,} by {height:,} is not allowed. It needs at least one square, and "
            f"the limit is {MOST_SQUARES:,}."
        )


def require_signs(rows: Sequence[Row], allowed: str, key: str) -> None:
    for place, signs in rows:
        if strange := set(signs) - set(allowed):
            raise CourseError(f"{place}: {min(strange)!r} means nothing here. Use {key}.")


def require_width(rows: Sequence[Row], width: int) -> None:
    require_room(width, len(rows))
    for place, signs in rows:
        if len(signs) != width:
            raise CourseError(
                f"{place} has {count(len(signs), 'square')}, and should have {width:,}. Give every "
                "row the same number, with . for open ground."
            )


def find(rows: Sequence[Row], wanted: Collection[str]) -> dict[str, Square]:
    """The square (x, y) of each of these signs that is there, by its capital. None may repeat."""
    found: dict[str, Square] = {}
    for y, (place, signs) in enumerate(rows):
        for x, sign in enumerate(signs) if any(one in signs for one in wanted) else ():
            is_wanted = isinstance(sign, str) and sign in wanted
            if is_wanted and found.setdefault(sign.upper(), (x, y)) != (x, y):
                raise CourseError(f"{place}: this is a second {sign.upper()}. Keep only one.")
    return found


def read_map(text: str) -> tuple[tuple[str, ...], Square, Square]:
    """A Moving AI map's rows of dots and #, its start and its goal."""
    lines = [(n, line.strip()) for n, line in enumerate(text.upper().splitlines(), 1)]
    lines = [(n, line) for n, line in lines if line]
    body = next((n for n, (_, line) in enumerate(lines[:9], 1) if line == "MAP"), 0)
    head = "\n".join(line for _, line in lines[:body])
    sizes = dict(re.findall(r"(?m)^(HEIGHT|WIDTH)\s+([0-9]{1,9})$", head))
    if len(sizes) < 2 or body == len(lines):
        raise CourseError(
            "Line 1: a map begins with lines for its type, height and width, then 'map', "
            "then its rows."
        )
    rows = [(f"Line {number}", row) for number, row in lines[body:]]
    if len(rows) != int(sizes["HEIGHT"]):
        raise CourseError(
            f"{rows[-1][0]}: the map ends after {len(rows)} rows, but its height is "
            f"{sizes['HEIGHT']}."
        )
    require_signs(rows, ".GS@OTW", ". G or S for a free square, and @ O T or W for the rest")
    require_width(rows, int(sizes["WIDTH"]))
    terrain = [row for _, row in rows]
    return tuple(row.translate(_TERRAIN) for row in terrain), *ends_of_map(terrain)


def ends_of_map(rows: Sequence[str]) -> tuple[Square, Square]:
    """Just one S and one G mark the ends. Otherwise the first and last free squares serve."""
    signs, width = "".join(rows), len(rows[0])
    if signs.count("S") == signs.count("G") == 1:
        start, goal = signs.index("S"), signs.index("G")
    elif "." in (squares := signs.translate(_TERRAIN)):
        start, goal = squares.index("."), squares.rindex(".")
    else:
        raise CourseError("The map has no free square.")
    return (start % width, start // width), (goal % width, goal // width)
