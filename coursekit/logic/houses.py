"""A line of houses, for puzzles in which each variable's value is the number of its house."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from coursekit.display import Picture, layout, palette, svg
from coursekit.errors import CourseError
from coursekit.logic.boards import TINTS, Domains
from coursekit.words import cut, label, quote, series

_WIDTH, _ROOF, _LINE = 150, 40, 15
_ROOFS = TINTS | {"yellow": "#f7ec8a", "ivory": "#fffdea"}


def draw_houses(groups: Sequence[Sequence[Any]], domains: Domains) -> Picture:
    """Each house has a floor for each group, with the variables that could still be there.

    >>> domains = {"Ann": {1}, "Ben": {2}, "cat": {1, 2}, "dog": {1, 2}}
    >>> draw_houses([["Ann", "Ben"], ["cat", "dog"]], domains)
    House 1: Ann; House 2: Ben
    """
    _check(groups, domains)
    houses = [_house(number, groups, domains) for number in range(1, len(groups[0]) + 1)]
    return layout.row(houses, gap=10).at_most(layout.PAGE, 480)


def _house(number: int, groups: Sequence[Sequence[Any]], domains: Domains) -> Picture:
    certain = [v for group in groups for v in group if set(domains[v]) == {number}]
    colour = next((_ROOFS[v] for v in certain if v in _ROOFS), palette.SHADE)
    roof = f"0,{_ROOF} {_WIDTH / 2},0 {_WIDTH},{_ROOF}"
    body = svg.tag("polygon", points=roof, fill=colour, stroke=palette.MUTED)
    body += svg.text(_WIDTH / 2, _ROOF - 15, str(number), 16, font_weight="bold")
    height = _LINE * math.ceil(len(groups[0]) / 3) + 10
    for floor, group in enumerate(groups):
        top = _ROOF + floor * height
        body += svg.rect(0, top, _WIDTH, height, fill=palette.WHITE, stroke=palette.MUTED)
        possible = [v for v in group if number in domains[v]]
        for v in possible:
            bold = {"font_weight": "bold"} if v in certain else {"fill": palette.MUTED}
            if len(possible) == 1 and v in certain:
                body += svg.text(_WIDTH / 2, top + height / 2, cut(label(v), 14), 17, **bold)
            else:
                line, place = divmod(group.index(v), 3)
                x, y = 27 + 48 * place, top + 5 + (line + 0.5) * _LINE
                body += svg.text(x, y, cut(label(v), 8), 11, **bold)
    said = f"House {number}: {series(certain, 9) if certain else 'nothing is certain'}"
    return Picture(_WIDTH, _ROOF + len(groups) * height, body, said)


def _check(groups: Sequence[Sequence[Any]], domains: Domains) -> None:
    are_lists = isinstance(groups, list | tuple) and all(
        isinstance(g, list | tuple) for g in groups
    )
    if not are_lists or len({len(group) for group in groups}) != 1 or not 0 < len(groups[0]) < 10:
        raise CourseError(
            f"Groups are lists of equal length, each of 1 to 9 variables, not {quote(groups)}."
        )
    for group in groups:
        for variable in group:
            domain = domains.get(variable) if isinstance(domains, Mapping) else None
            if not isinstance(domain, Collection) or isinstance(domain, str):
                raise CourseError(f"{quote(variable)} needs a domain: a set of house numbers.")
