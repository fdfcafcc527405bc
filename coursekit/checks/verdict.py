"""What `check` and `hint` return."""

from dataclasses import dataclass
from typing import Literal

from coursekit.display import Picture, palette
from coursekit.display.notes import card

_HEADINGS = {
    "right": ("✓ Right.", palette.GREEN),
    "wrong": ("✗ Not yet.", palette.RED),
    "not attempted": ("○ Not attempted.", palette.LINE),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """Truthy only when the answer is right."""

    exercise: str
    status: Literal["right", "wrong", "not attempted"]
    message: str
    mistake: str = ""  # a short name, where the mistake is a common one
    picture: Picture | None = None
    details: str = ""  # the learner's line that failed, and what their code printed
    has_hints: bool = True

    def __bool__(self) -> bool:
        return self.status == "right"

    def _footer(self) -> str:
        if self.status != "wrong":
            return ""
        named = f"The mistake: {self.mistake}. " if self.mistake else ""
        hint = f'For a hint, run hint("{self.exercise}").' if self.has_hints else ""
        return (named + hint).strip()

    def __repr__(self) -> str:
        heading = _HEADINGS[self.status][0][2:]
        return "\n".join(filter(None, [f"{heading} {self.message}", self.details, self._footer()]))

    def _repr_html_(self) -> str:
        heading, colour = _HEADINGS[self.status]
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
