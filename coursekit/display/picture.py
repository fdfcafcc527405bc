"""A picture: some SVG, its size, and what it shows in words."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from coursekit.display import palette, svg
from coursekit.errors import CourseError
from coursekit.words import label, name_of, quote

MARGIN = 10


@dataclass(frozen=True, repr=False)
class Picture:
    """Shows itself in a notebook; its text form is its description."""

    width: float
    height: float
    body: str
    description: str

    @property
    def svg(self) -> str:
        """A whole SVG document, on its own paper."""
        width, height = round(self.width) + 2 * MARGIN, round(self.height) + 2 * MARGIN
        paper = svg.rect(0, 0, width, height, rx=6, fill=palette.PAPER)
        return svg.tag(
            "svg",
            svg.tag("desc", svg.safe(self.description)) + paper + self.at(MARGIN, MARGIN),
            xmlns="http://www.w3.org/2000/svg",
            width=width,
            height=height,
            viewBox=f"0 0 {width} {height}",
            font_family=palette.FONT,
            fill=palette.INK,
        )

    def at(self, x: float, y: float, scale: float = 1) -> str:
        """The markup that places this picture, by its top left corner, inside another."""
        resize = f" scale({scale:.3f})" if scale != 1 else ""
        return svg.tag("g", self.body, transform=f"translate({x:.1f} {y:.1f}){resize}")

    def centred(self, x: float, y: float, scale: float = 1) -> str:
        return self.at(x - self.width * scale / 2, y - self.height * scale / 2, scale)

    def scaled(self, scale: float) -> "Picture":
        return Picture(
            self.width * scale, self.height * scale, self.at(0, 0, scale), self.description
        )

    def within(self, width: float, height: float) -> "Picture":
        """The picture centred in a box of just this size, and shrunk if it must be."""
        scale = min(1, width / self.width, height / self.height)
        return Picture(width, height, self.centred(width / 2, height / 2, scale), self.description)

    def saying(self, description: str) -> "Picture":
        return replace(self, description=description)

    def __repr__(self) -> str:
        return self.description

    def _repr_html_(self) -> str:
        return image(self.svg.encode(), "svg+xml", self.description, self.width + 2 * MARGIN)


# Draws one position, with lettering about 20 units high, so that it can be read at half size.
Draw = Callable[[Any], Picture]


def image(data: bytes, kind: str, description: str, width: float) -> str:
    """An <img> that holds its own data: the one form that an untrusted notebook shows."""
    source = f"data:image/{kind};base64,{b64encode(data).decode()}"
    return f'<img src="{source}" alt="{svg.safe(description)}" width="{round(width)}">'


def as_text(position: object) -> Picture:
    """Any position, drawn as its text in a box."""
    words = label(position)
    width = max(34, 12 * len(words) + 14)
    box = svg.rect(0, 0, width, 34, rx=6, fill=palette.WHITE, stroke=palette.LINE)
    body = box + svg.text(width / 2, 17, words, 20, font_family=palette.MONO)
    return Picture(width, 34, body, words)


def drawn(position: object, draw: Draw) -> Picture:
    """Call a drawing function that a learner may have written."""
    picture: object = draw(position)
    if isinstance(picture, str):
        return as_text(picture)
    if not isinstance(picture, Picture):
        raise CourseError(
            f"Asked to draw {label(position)}, {name_of(draw)} returned {quote(picture)}. "
            "A drawing function returns a picture, as tiles.draw does, or a short string."
        )
    return picture
