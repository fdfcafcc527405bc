"""Cities in files: TSPLIB's, and tables as a spreadsheet saves them."""

import re
from collections.abc import Sequence
from typing import Any

from coursekit import storage
from coursekit.errors import CourseError
from coursekit.spreadsheet import TOTALS, Row, is_blank, read_table
from coursekit.words import quote

_KINDS = "EUC_2D", "ATT", "GEO"
_HEADINGS = dict.fromkeys(["name", "city", "town", "place", "location"], "name")
_HEADINGS |= {"x": "x", "y": "y", "lat": "latitude", "latitude": "latitude"}
_HEADINGS |= dict.fromkeys(["lon", "long", "lng", "longitude"], "longitude")


def read(data: bytes, suffix: str) -> tuple[Any, str]:
    """The places, and the kind of distance."""
    if (
        suffix in (".csv", ".tsv", ".xlsx")
        or suffix != ".tsp"
        and "_SECTION" not in storage.decoded(data).upper()
    ):
        return _read_table(data, suffix)
    return _read_tsplib(storage.decoded(data).upper())


def _read_tsplib(text: str) -> tuple[list[Any], str]:
    fields: dict[str, str] = {}
    places: dict[int, tuple[float, float]] = {}
    section = ""
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line == "EOF":
            break
        if heading := re.fullmatch(r"(\w+_SECTION)\s*:?", line):
            section = heading[1]
            _require_a_known_kind(fields, section)
        elif field := re.fullmatch(r"([A-Z_]+)\s*:\s*(.*)", line):
            fields[field[1]] = field[2]
        elif line and section == "NODE_COORD_SECTION":
            try:
                city, x, y = line.split()
                if places.setdefault(int(city), (float(x), float(y))) != (float(x), float(y)):
                    raise CourseError(f"Line {number}: city {city} has a place already.")
            except ValueError:
                raise CourseError(
                    f"Line {number}: {quote(line)} is not a city's number and its place."
                ) from None
    _require_a_known_kind(fields, "NODE_COORD_SECTION")
    if fields.get("DIMENSION", str(len(places))).lstrip("0") != str(len(places)) or sorted(
        places
    ) != list(range(1, len(places) + 1)):
        raise CourseError(
            f"Its DIMENSION is {fields.get('DIMENSION', 'not given')}, and it lists "
            f"{len(places):,} cities. They must count from 1, with none missing."
        )
    return [places[city] for city in sorted(places)], fields["EDGE_WEIGHT_TYPE"]


def _require_a_known_kind(fields: dict[str, str], section: str) -> None:
    if (kind := (fields.get("TYPE", "").split() or ["TSP"])[0]) != "TSP":
        raise CourseError(f"Its TYPE is {kind}. Only TSP can be read.")
    if (kind := fields.get("EDGE_WEIGHT_TYPE", "not given")) not in _KINDS:
        raise CourseError(f"Its EDGE_WEIGHT_TYPE is {kind}. Only {', '.join(_KINDS)} can be read.")
    if section not in ("NODE_COORD_SECTION", "DISPLAY_DATA_SECTION"):
        raise CourseError(f"It has a {section}, which cannot be read.")


def _columns(row: Row) -> dict[str, list[int]]:
    """Where each known heading is. A unit in brackets may follow it."""
    columns: dict[str, list[int]] = {}
    for n, cell in enumerate(row):
        if heading := _HEADINGS.get(re.sub(r"[(\[].*", "", str(cell)).strip().lower()):
            columns.setdefault(heading, []).append(n)
    return columns


def _read_table(data: bytes, suffix: str) -> tuple[Any, str]:
    table = read_table(data, suffix, lambda row: len(_columns(row)))
    columns = _columns(table.headings)
    pairs = [pair for pair in (("x", "y"), ("latitude", "longitude")) if set(pair) <= set(columns)]
    if len(pairs) != 1 or any(len(columns[name]) > 1 for name in pairs[0]):
        raise CourseError("It needs one pair of headings: x and y, or else latitude and longitude.")
    is_globe, (first, second) = pairs[0][0] == "latitude", (columns[name][0] for name in pairs[0])
    rows = {number: [*row, *[None] * len(table.headings)] for number, row in table.rows.items()}
    for number, row in rows.items():
        for cell in [row[n] for n in columns.get("name", [])] + row[:1]:
            if isinstance(cell, str) and TOTALS.match(cell):
                raise CourseError(
                    f"Row {number}: {quote(cell)} looks like a row of totals. Delete the row, or "
                    "if it is a place, give it another name."
                )
    cells = [(number, row[column]) for number, row in rows.items() for column in (first, second)]
    numbers = _numbers(cells, is_globe)
    places = list(zip(numbers[::2], numbers[1::2]))
    if "name" not in columns:
        return places, "globe" if is_globe else "plane"
    named: dict[str, Any] = {}
    for (number, row), place in zip(rows.items(), places):
        name = "" if is_blank(row[columns["name"][0]]) else str(row[columns["name"][0]]).strip()
        named[f"{name} (row {number})".strip() if not name or name in named else name] = place
    return named, "globe" if is_globe else "plane"


def _numbers(cells: Sequence[tuple[int, object]], are_degrees: bool) -> list[float]:
    """A file has one decimal mark, so any cell that shows which it is serves for all."""
    texts = [
        re.sub(r"[\s°]", "", cell).replace("−", "-") for _, cell in cells if isinstance(cell, str)
    ]
    is_unclear = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}").fullmatch  # 1,234 and 1.234
    marks = {
        mark[0]
        for text in texts
        if are_degrees or not is_unclear(text)
        for mark in re.findall(r"[.,]\d+(?:[eE].*)?$", text)
        if text.count(mark[0]) == 1
    }
    mark, group = (",", ".") if marks == {","} else (".", ",")
    form = re.compile(rf"[-+]?(\d{{1,3}}(\{group}\d{{3}})+|\d*)(\{mark}\d*)?([eE][-+]?\d+)?")
    numbers, left = [], iter(texts)
    for row, cell in cells:
        text = next(left) if isinstance(cell, str) else repr(cell)
        if not marks and "," in text and is_unclear(text):
            raise CourseError(
                f"Row {row}: {text} may be in thousands, or have a decimal comma. "
                "Use a point for decimals, and nothing for thousands."
            )
        if type(cell) in (int, float):
            numbers.append(float(text))
        elif form.fullmatch(text) and re.match(r"[-+.,]*\d", text):
            numbers.append(float(text.replace(group, "").replace(mark, ".")))
        else:
            fault = "a cell is empty" if is_blank(cell) else f"{quote(cell)} is not a number"
            raise CourseError(f"Row {row}: {fault}. Each place needs two numbers.")
    return numbers
