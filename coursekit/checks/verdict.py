"""What `check` and `hint` return."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from coursekit.display import Draw, Film, Picture, layout, palette
from coursekit.display.notes import card

LOOKS = {  # the sign, the heading and the colour of each status
    "right": ("✓", "Right.", palette.GREEN),
    "wrong": ("✗", "Not yet.", palette.RED),
    "not attempted": ("○", "Not attempted.", palette.LINE),
    "not checked": ("?", "Not checked.", palette.BLUE),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """Truthy only when the answer is right."""

    exercise: str
    status: Literal["right", "wrong", "not attempted", "not checked"]
    message: str
    mistake: str = ""  # a short name, where the mistake is a common one
    picture: Picture | None = None
    details: str = ""  # the learner's line that failed, and what their code printed
    has_hints: bool = True
    answer: str = ""  # its name, if it can be played
    rewind: Callable[[Draw | None], Film | None] | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.status == "right"

    def film(self, draw: Draw | None = None) -> Film:
        """The learner's own lines, on the case that failed or else on one that passed."""
        if film := self.rewind and self.rewind(draw):
            return film
        why = "There are no lines of Python to step through."
        if self.rewind:
            why = (
                "It cannot be stepped through: it does not run, or Python has no copy of its lines."
            )
        picture = self.picture or layout.words(why)
        return Film(range(1), lambda _: picture.saying(f"{self.in_brief()} {why}"))

    def in_brief(self) -> str:
        return f"{LOOKS[self.status][1]} {self.message}"

    def _footer(self) -> str:
        if self.status != "wrong":
            return ""
        named = f"The mistake: {self.mistake}. " if self.mistake else ""
        hint = f'For a hint, run hint("{self.exercise}") in a new cell.' if self.has_hints else ""
        footer = (named + hint).strip()
        if not self.rewind:
            return footer
        code = f'play(check("{self.exercise}", {self.answer}))'
        if not hasattr(sys.modules["__main__"], "play"):
            code = f"from coursekit.display import play; {code}"
        return f"{footer} To step through your lines on this case, run: {code}".strip()

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.in_brief(), self.details, self._footer()]))

    def _repr_html_(self) -> str:
        sign, words, colour = LOOKS[self.status]
        heading = f"{sign} {words}"
        return card(heading, self.message, colour, self.picture, self.details, self._footer())


@dataclass(frozen=True, repr=False)
class Hint:
    exercise: str
    number: int
    of: int
    text: str

    def _footer(self) -> str:
        more = self.number < self.of
        return f'For the next, run hint("{self.exercise}", {self.number + 1}).' if more else ""

    def __repr__(self) -> str:
        return f"Hint {self.number} of {self.of}. {self.text}\n{self._footer()}".strip()

    def _repr_html_(self) -> str:
        return card(f"Hint {self.number} of {self.of}.", self.text, footer=self._footer())
