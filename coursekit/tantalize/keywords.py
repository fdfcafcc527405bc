"""The key words: how each is written, and which go together."""

from collections.abc import Mapping

from coursekit.codil.language import ParseError, can_be_obeyed, meant
from coursekit.core.codil import Files, Item, Number
from coursekit.tantalize.problem import (
    EVERY_ACTION,
    RATING,
    REQUIREMENTS,
    TERMINATE,
    WORK_OUT,
)

# How many numbers each may have, and an example where it has any.
KEYWORDS: dict[str, tuple[tuple[int, ...], str]] = {
    **dict.fromkeys(
        ["SINGLE ACTIONS", "IDENTICAL", "ONE SOLUTION", EVERY_ACTION, "CHECK", "PRIOR MOVES"]
        + ["OPTIMISE", "SELECT", REQUIREMENTS, "SHORTEST", "DISTANCE", "MAXIMUM RATING"]
        + ["COMBINATIONS", "DIFFERENT", "LOOK AHEAD"],
        ((0,), ""),
    ),
    "CHEAPEST": ((), "CHEAPEST = TIME, where TIME is the fact that adds up the cost"),
    "BACKTRACK": ((1,), "BACKTRACK = 2"),
    "DYNAMIC": ((0, 1), "DYNAMIC = 5"),
    "PRIORITY": ((2,), "PRIORITY = 0 & 100"),
    "$FACTS": ((1,), "$FACTS = 60"),
}
FILE_WORDS = (RATING, TERMINATE, WORK_OUT)  # each of these begins a file of its name

_STRATEGIES = ("SHORTEST", "CHEAPEST", "DYNAMIC", "PRIORITY")
_ONLY_WITH_ACTIONS = ("IDENTICAL", "BACKTRACK", "CHECK")
_ONLY_WITH_SELECT = ("DIFFERENT", "LOOK AHEAD")
_NEVER_WITH = {
    "COMBINATIONS": ("PRIOR MOVES",),
    "CHEAPEST": (TERMINATE, RATING, "DISTANCE", "BACKTRACK"),
    "LOOK AHEAD": (TERMINATE,),
}
_WITH_REQUIREMENTS = (REQUIREMENTS, "SELECT", "SINGLE ACTIONS", "ONE SOLUTION")


def numbers_of(item: Item, line: int) -> tuple[Number, ...]:
    if item.name not in KEYWORDS:
        raise ParseError(
            line,
            f"{item.name} is not a key word.{meant(item.name, [*KEYWORDS, *FILE_WORDS], ['END'])} "
            "The key words finish with END, and a comment begins with *.",
        )
    if item.name == "IDENTICAL" and item.relation in ("", "=", "<>") and not item.formula:
        return ()
    is_a_name = item.relation == "=" and [type(value) for value in item.values] == [str]
    if item.name == "CHEAPEST" and is_a_name and can_be_obeyed(item):
        return ()
    amounts, example = KEYWORDS[item.name]
    numbers = tuple(v for v in item.values if isinstance(v, Number))
    plain = can_be_obeyed(item) and item.relation in ("", "=") and not item.formula
    if not plain or len(numbers) != len(item.values) or len(numbers) not in amounts:
        raise ParseError(line, f"write {item.name} like this: {example or item.name}.")
    if item.name == "PRIORITY" and numbers[0] >= numbers[1]:
        raise ParseError(line, f"PRIORITY takes a minimum and then a larger maximum: {example}.")
    if item.name == "DYNAMIC" and numbers and numbers[0] < 0:
        raise ParseError(line, "DYNAMIC's number is how fast it forgets, which is 0 or more.")
    if item.name in ("BACKTRACK", "$FACTS") and numbers[0] not in range(1, 1001):
        raise ParseError(line, f"{item.name} takes a whole number from 1 to 1000.")
    return numbers


def check_together(lines: Mapping[str, int], files: Files) -> None:
    """Refuse key words that contradict each other, or that would have no effect."""
    chosen = [word for word in lines if word in _STRATEGIES]
    if REQUIREMENTS in lines:
        for word in lines:
            if word not in _WITH_REQUIREMENTS:
                raise ParseError(lines[word], f"REQUIREMENTS does not search, so leave out {word}.")
    for word in _ONLY_WITH_ACTIONS:
        if word in lines and "SELECT" in lines:
            raise ParseError(lines[word], f"{word} is about actions, and SELECT has none.")
    for word in _ONLY_WITH_SELECT:
        if word in lines and "SELECT" not in lines:
            raise ParseError(lines[word], f"{word} is about selections, so it needs SELECT.")
    for word, others in _NEVER_WITH.items():
        for other in others:
            if word in lines and other in lines:
                raise ParseError(
                    lines[other], f"{word} does not go with {other}. Leave one of them out."
                )
    if WORK_OUT in lines and "SELECT" not in lines:
        raise ParseError(
            lines[WORK_OUT], "WORK OUT follows each choice of a SELECT, and there is none."
        )
    if len(chosen) > 1:
        raise ParseError(
            lines[chosen[1]], f"{chosen[0]} and {chosen[1]} are two strategies. Choose one."
        )
    if "MAXIMUM RATING" in lines and "PRIORITY" not in lines:
        raise ParseError(
            lines["MAXIMUM RATING"], "MAXIMUM RATING needs pigeon holes: add PRIORITY."
        )
    is_rated = RATING in files or "DISTANCE" in lines or "BACKTRACK" in lines
    if chosen in (["DYNAMIC"], ["PRIORITY"]) and not is_rated:
        raise ParseError(
            lines[chosen[0]], f"{chosen[0]} needs RATING, DISTANCE or BACKTRACK to go by."
        )
