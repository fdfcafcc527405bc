"""Successors to choose from by clicking, and the names under which a choice is kept."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pprint import pformat
from typing import Any

from coursekit.display import layout, svg
from coursekit.display.picture import Picture
from coursekit.errors import CourseError
from coursekit.words import label

_MOST = 200


def name_for(state: object) -> str:
    """Text that is the same in every run of Python: sets are sorted, and addresses left out."""
    text = pformat(tuple(state) if isinstance(state, tuple) else state, width=1)
    return re.sub(r" at 0x\w+", "", " ".join(text.split("\n")))


def by_name(successors: Sequence[Any], state: object) -> dict[str, Any]:
    """A game keeps names, and not places in the list, since the order of a set may vary."""
    if len(successors) > _MOST:
        raise CourseError(
            f"{label(state)} has {len(successors):,} moves. By hand, the most is {_MOST}."
        )
    named, times = {}, Counter[str]()
    for there in successors:
        name = name_for(there)
        times[name] += 1  # objects with no repr of their own all have one name
        named[name if times[name] == 1 else f"{name} #{times[name]}"] = there
    return named


def choice(board: Picture, words: str, pick: int, is_new: bool = True) -> Picture:
    board = layout.marked(board.scaled(0.8).at_most(190, 190), "frontier" if is_new else "examined")
    card = layout.column([board, layout.words(words)], gap=2, centre=True)
    cover = svg.rect(0, 0, card.width, card.height, opacity=0, data_pick=pick)
    return replace(card, body=card.body + cover)
