"""A problem, as its description gives it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from coursekit.codil.language import File, Files, Number, Value
from coursekit.codil.model import ROOM
from coursekit.tantalize.clues import Puzzle

# Files that the solver reads of its own accord.
START, ILLEGAL, GOAL, WORK_OUT = "START", "ILLEGAL", "GOAL", "WORK OUT"
RATING, TERMINATE, REQUIREMENTS = "RATING", "TERMINATE", "REQUIREMENTS"
EVERY_ACTION, TRY_AGAIN, ACTION = "EVERY ACTION", "TRY AGAIN", "ACTION"

Selections = Mapping[str, tuple[Value, ...]]


@dataclass(frozen=True, repr=False)
class Problem:
    title: str
    memory: int | None  # the 5 of SUPERSOLVE:5
    keywords: Mapping[str, tuple[Number, ...]]  # each with its numbers
    files: Files  # the actions, ILLEGAL, GOAL and the rest, by name
    actions: tuple[str, ...] = ()
    selections: Selections = field(default_factory=dict)
    state: tuple[str, ...] = ()
    also_state: frozenset[str] = frozenset()  # left out of the state, and found to matter
    puzzle: Puzzle | None = None  # the clues, under REQUIREMENTS
    earlier: "Problem | None" = None  # what it was before TRY AGAIN

    def __contains__(self, keyword: str) -> bool:
        return keyword in self.keywords

    def file(self, name: str) -> File:
        return self.files.get(name, ())

    @property
    def room(self) -> int:
        return int(self.keywords.get("$FACTS", [ROOM])[0])

    def __repr__(self) -> str:
        return f"<the problem {self.title}>"
