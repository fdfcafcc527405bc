"""What every topic's result has in common: an outcome, a reason and a picture."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from coursekit.display import layout, palette
from coursekit.display.files import FilePath
from coursekit.display.notes import card
from coursekit.display.picture import Picture, as_text


class Result(ABC):
    """Truthy only when it succeeded. It shows itself in a notebook, and has a text form."""

    # The heading and the colour of each outcome. Green is success. A topic may name its own.
    outcomes: ClassVar[Mapping[str, tuple[str, str]]] = {
        "found": ("Found.", palette.GREEN),
        "done": ("Done.", palette.GREEN),
        "valid": ("Valid.", palette.GREEN),
        "not valid": ("Not valid.", palette.RED),
        "impossible": ("Impossible.", palette.RED),
        "fault": ("Fault.", palette.RED),
        "limit": ("Stopped at the limit.", palette.ORANGE),
    }
    outcome: str
    reason: str

    def summary(self) -> str:
        """What follows the heading."""
        return self.reason

    @abstractmethod
    def picture(self) -> Picture | None: ...

    def details(self) -> str:
        """Typewritten lines that go between the summary and the picture."""
        return ""

    def heading(self) -> str:
        return self.outcomes[self.outcome][0]

    def save(self, path: FilePath) -> None:
        """Write what a notebook shows, as an .svg or a .png file."""
        picture = self.picture()
        width = max(520, picture.width if picture else 0)
        words = layout.paragraph(f"{self.heading()} {self.summary()}", width, 14, palette.INK)
        parts = [words, as_text(self.details()) if self.details() else None, picture]
        layout.column([part for part in parts if part]).saying(repr(self)).save(path)

    def __bool__(self) -> bool:
        return self.outcomes[self.outcome][1] == palette.GREEN

    def __repr__(self) -> str:
        return f"{self.heading()} {self.summary()}\n{self.details()}".strip()

    def _repr_html_(self) -> str:
        colour = self.outcomes[self.outcome][1]
        return card(self.heading(), self.summary(), colour, self.picture(), self.details())
