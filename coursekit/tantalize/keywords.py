"""The key words: how each is written, and which go together."""

from collections.abc import Mapping
from fractions import Fraction

from coursekit.codil.language import ParseError, can_be_obeyed, meant
from coursekit.core.codil import Item
from coursekit.tantalize.problem import EVERY_ACTION, RATING, REQUIREMENTS, TERMINATE, WORK_OUT

# How to write each key word that takes values.
_FORMS = {
    "CHEAPEST": "CHEAPEST = TIME, where TIME is the fact that adds up the cost",
    "BACKTRACK": "BACKTRACK = 2, with a whole number from 1 to 1000",
    "DYNAMIC": "DYNAMIC, or DYNAMIC = 5 with how fast it forgets, which is 0 or more",
    "PRIORITY": "PRIORITY = 0 & 100, with a minimum and then a larger maximum",
    "$FACTS": "$FACTS = 60, with a whole number from 1 to 1000",
}
KEYWORDS = ["SINGLE ACTIONS", "IDENTICAL", "ONE SOLUTION", EVERY_ACTION, "CHECK", "PRIOR MOVES"]
KEYWORDS += ["OPTIMISE", "SELECT", REQUIREMENTS, "SHORTEST", "DISTANCE", "MAXIMUM RATING"]
KEYWORDS += ["COMBINATIONS", "DIFFERENT", "LOOK AHEAD", *_FORMS]
FILE_WORDS = (RATING, TERMINATE, WORK_OUT)  # each of these begins a file of its name

_STRATEGIES = ("SHORTEST", "CHEAPEST", "DYNAMIC", "PRIORITY")
_RATINGS = (RATING, "DISTANCE", "BACKTRACK")
_WITH_REQUIREMENTS = (REQUIREMENTS, "SELECT", "SINGLE ACTIONS", "ONE SOLUTION")
_NEVER_WITH = {
    "SELECT": ("IDENTICAL", "BACKTRACK", "CHECK"),
    "COMBINATIONS": ("PRIOR MOVES",),
    "CHEAPEST": (TERMINATE, *_RATINGS),
    "LOOK AHEAD": (TERMINATE,),
}
_NEEDS_ONE_OF = {
    "DIFFERENT": ("SELECT",),
    "LOOK AHEAD": ("SELECT",),
    WORK_OUT: ("SELECT",),
    "MAXIMUM RATING": ("PRIORITY",),
    "DYNAMIC": _RATINGS,
    "PRIORITY": _RATINGS,
}


def check_keyword(item: Item, line: int) -> None:
    """Refuse a key word that is unknown or badly written."""
    if item.name not in KEYWORDS:
        raise ParseError(
            line,
            f"{item.name} is not a key word.{meant(item.name, [*KEYWORDS, *FILE_WORDS], ['END'])} "
            "The key words finish with END, and a comment begins with *.",
        )
    if not _is_well_written(item):
        raise ParseError(line, f"write {item.name} like this: {_FORMS.get(item.name, item.name)}.")


def _is_well_written(item: Item) -> bool:
    if item.name == "IDENTICAL":
        return item.relation in ("", "=", "<>") and not item.formula
    if not can_be_obeyed(item) or item.relation not in ("", "=") or item.formula:
        return False
    match item.name, item.values:
        case "CHEAPEST", [name]:
            return type(name) is str
        case "BACKTRACK" | "$FACTS", [amount]:
            return amount in range(1, 1001)
        case "DYNAMIC", [int() | Fraction() as forgetting]:
            return forgetting >= 0
        case "PRIORITY", [int() | Fraction() as least, int() | Fraction() as most]:
            return least < most
    return not item.values and (item.name == "DYNAMIC" or item.name not in _FORMS)


def check_together(lines: Mapping[str, int]) -> None:
    """Refuse key words that contradict each other, or that would have no effect."""
    for word, line in lines.items():
        if REQUIREMENTS in lines and word not in _WITH_REQUIREMENTS:
            raise ParseError(line, f"REQUIREMENTS does not search, so leave out {word}.")
        for other in _NEVER_WITH.get(word, ()):
            if other in lines:
                why = f"{word} does not go with {other}. Leave one of them out."
                raise ParseError(lines[other], why)
    chosen = [word for word in lines if word in _STRATEGIES]
    if len(chosen) > 1:
        why = f"{chosen[0]} and {chosen[1]} are two strategies. Choose one."
        raise ParseError(lines[chosen[1]], why)
    for word, needs in _NEEDS_ONE_OF.items():
        if word in lines and lines.keys().isdisjoint(needs):
            why = f"{word} needs {' or '.join(needs)}. Add that, or leave out {word}."
            raise ParseError(lines[word], why)
