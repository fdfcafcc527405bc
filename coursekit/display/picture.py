"""A picture: some SVG, its size, and what it shows in words."""

import re
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from inspect import signature
from typing import Any
from unicodedata import combining, east_asian_width
from xml.etree import ElementTree

from coursekit.display import files, palette, svg
from coursekit.errors import CourseError
from coursekit.words import cut, label, name_of, quote

MARGIN = 10
_MOST_LINES, _MOST_COLUMNS = 60, 100  # of a board that is written as text
_SVG = "http://www.w3.org/2000/svg"
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}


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
            xmlns=_SVG,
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

    def at_most(self, width: float, height: float) -> "Picture":
        """The picture, shrunk if it is larger than this."""
        scale = min(width / (self.width or 1), height / (self.height or 1))
        return self.scaled(scale) if scale < 1 else self

    def saying(self, description: str) -> "Picture":
        return replace(self, description=description)

    def png(self, zoom: float = 2) -> bytes:
        return files.png(self.svg, max(self.width, self.height) + 2 * MARGIN, zoom)

    def save(self, path: files.FilePath) -> None:
        """Write an .svg or a .png file."""
        files.save(path, "A picture", {".svg": self.svg.encode, ".png": self.png})

    def __repr__(self) -> str:
        return self.description

    def _repr_html_(self) -> str:
        return image(self.svg.encode(), "svg+xml", self.description, self.width + 2 * MARGIN)


# Draws one state, with lettering about 20 units high, so that it can be read at half size.
Draw = Callable[[Any], Picture]
# What a user may give for one: it returns a picture, some text, or an object with `_repr_svg_`.
AnyDraw = Callable[[Any], object]


def image(data: bytes, kind: str, description: str, width: float) -> str:
    """An <img> that holds its own data: the one form that an untrusted notebook shows."""
    source = f"data:image/{kind};base64,{b64encode(data).decode()}"
    return f'<img src="{source}" alt="{svg.safe(description)}" width="{round(width)}">'


def as_text(state: object) -> Picture:
    """Any state, drawn as its text in a box. Several lines of text are drawn as a board."""
    if isinstance(state, Picture):
        return state
    if isinstance(state, str) and "\n" in state.strip("\r\n"):
        return _board(state)
    return _board(label(state))


def _board(text: str) -> Picture:
    lines = text.strip("\r\n").expandtabs().splitlines() or [""]
    most = _MOST_COLUMNS if len(lines) > 1 else 60
    lines = [cut(line, most) for line in lines]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = ["…"]
    width, height = max(34, 12 * max(map(_columns, lines)) + 14), 22 * len(lines) + 12
    body = svg.rect(0, 0, width, height, rx=6, fill=palette.WHITE, stroke=palette.LINE)
    x, anchor = (7, "start") if len(lines) > 1 else (width / 2, "middle")
    for n, line in enumerate(lines):
        # A no-break space keeps its width where a plain one would not.
        spaced = line if line == " ".join(line.split()) else line.replace(" ", "\xa0")
        body += svg.text(x, 17 + 22 * n, spaced, 20, anchor, font_family=palette.MONO)
    return Picture(width, height, body, "/".join(lines))


def _columns(line: str) -> int:
    """How wide a line is, in a font whose Chinese characters and emoji take two columns."""
    if line.isascii():
        return len(line)
    return sum(2 if east_asian_width(c) in "WF" else 1 for c in line if not combining(c))


def drawn(state: object, draw: AnyDraw) -> Picture:
    """Call a drawing function that a learner may have written."""
    made = draw(state)
    if isinstance(made, Picture):
        return made
    said = f"Asked to draw {label(state)}, {name_of(draw)} returned"
    if hasattr(made, "_repr_svg_"):
        markup = made._repr_svg_()
        try:
            return _from_svg(markup[0] if isinstance(markup, tuple) else markup, label(state))
        except (ElementTree.ParseError, TypeError, ValueError) as error:
            raise CourseError(f"{said} SVG that cannot be used: {error}.") from None
    if isinstance(made, str):
        return _board(made)
    raise CourseError(
        f"{said} {quote(made)}. A drawing function returns a string of one line or several, "
        "an object that has _repr_svg_, or a picture, as tiles.draw does."
    )


def after(draw: Draw, before: object) -> Draw:
    """A drawing function that has a parameter `before` is given the state that came before."""
    with suppress(TypeError, ValueError):  # some built-in functions have no signature
        if "before" in signature(draw).parameters:
            return partial(draw, before=before)  # type: ignore[call-arg]
    return draw


def _from_svg(markup: str, description: str) -> Picture:
    """Someone else's SVG goes in as an image: its scripts cannot run, nor its styles leak out."""
    root = ElementTree.fromstring(markup.strip())
    if root.tag == "svg":  # a page does without the namespace, but an image needs it
        markup = markup.replace("<svg", f'<svg xmlns="{_SVG}"', 1)
    elif root.tag != f"{{{_SVG}}}svg":
        raise ValueError("it does not begin with <svg>")
    box = [float(n) for n in root.get("viewBox", "").replace(",", " ").split()[2:]] or [0, 0]
    width, height = (_pixels(root.get(side, "")) for side in ("width", "height"))
    if not (width and height) and min(box) > 0:
        scale = width / box[0] or height / box[1] or 1
        width, height = scale * box[0], scale * box[1]
    if not (width and height):
        raise ValueError("it needs a width and a height, or a viewBox")
    source = f"data:image/svg+xml;base64,{b64encode(markup.strip().encode()).decode()}"
    picture = svg.tag("image", href=source, width=width, height=height)
    return Picture(width, height, picture, description)


def _pixels(length: str) -> float:
    """A length of SVG's, or 0 if it has no size of its own, as "100%" has not."""
    parts = re.fullmatch(r"\s*(\d*\.?\d+)([a-z]*)\s*", length)
    return float(parts[1]) * _PIXELS.get(parts[2], 0) if parts else 0
