"""Tile boards, as people write them."""

import re
from math import isqrt

from coursekit.errors import CourseError
from coursekit.words import count, quote

TILES = {4: "123_", 9: "12345678_", 16: "123456789ABCDEF_"}

_NAMES = {str(number): tile for number, tile in enumerate("_123456789ABCDEF")}
_NAMES |= {f"0{number}": _NAMES[str(number)] for number in range(10)}
_NAMES |= dict.fromkeys(["_", "__", ".", "-", "*", "X", " ", "", "NONE"], "_")


def read_board(given: object) -> str:
    """The course's own form of a board: its rows in one string, with _ for the blank.

    >>> read_board("812043765"), read_board([[1, 2], [3, 0]]), read_board("283/164/7_5")
    ('812_43765', '123_', '2831647_5')
    """
    if isinstance(given, str) and sorted(given) == sorted(TILES.get(len(given), "?")):
        return given
    rows = _rows(given.tolist() if hasattr(given, "tolist") else given)
    squares = [_NAMES.get(square.upper(), square.upper()) for row in rows for square in row]
    if not rows:
        fault = "it is neither a string nor a list of tiles"
    elif len(squares) not in TILES:
        fault = f"it has {count(len(squares), 'square')}, not 4, 9 or 16"
    elif len(rows) > 1 and {len(row) for row in rows} not in ({1}, {isqrt(len(squares))}):
        fault = "its rows do not make a square"
    elif missing := [tile for tile in TILES[len(squares)] if tile not in squares]:
        fault = f"it has no {' and no '.join(missing)}"
    else:
        return "".join(squares)
    raise CourseError(
        f"{quote(given)} is not a tile board: {fault}. Write the rows one after another, with _ "
        "or 0 for the blank, such as '2831647_5' or [[2, 8, 3], [1, 6, 4], [7, 0, 5]]."
    )


def _rows(given: object) -> list[list[str]]:
    if isinstance(given, str):
        if len(given) in TILES and re.fullmatch(r"\w* \w*", given):  # the space is the blank
            return [list(given)]
        lines = [re.findall(r"[^\s,\[(]+", line) for line in re.split(r"[/|;\n\])]", given[:500])]
        if sum(map(len, lines)) in TILES and all(len(w) < 3 for line in lines for w in line):
            return list(filter(None, lines))
        return [list(word) for line in lines for word in line]
    if not isinstance(given, list | tuple):
        return []
    if all(isinstance(row, list | tuple) for row in given):
        return [list(map(_name, row)) for row in given]
    if all(isinstance(row, str) for row in given) and any(len(row) > 2 for row in given):
        return _rows("/".join(given))
    return [list(map(_name, given))]


def _name(square: object) -> str:
    return str(int(square) if isinstance(square, float) and square.is_integer() else square)
