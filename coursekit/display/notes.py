"""Words that show themselves in a notebook: a note with a picture, and a table."""

import inspect
import re
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from coursekit.display import palette, svg
from coursekit.display.files import FilePath
from coursekit.display.picture import Picture
from coursekit.display.svg import safe
from coursekit.errors import CourseError
from coursekit.words import quote


def card(
    heading: str,
    message: str,
    colour: str = palette.BLUE,
    picture: Picture | None = None,
    code: str = "",
    footer: str = "",
) -> str:
    """HTML in the theme's own text colour, with only the styles that an untrusted page keeps."""
    lead = f"<strong>{safe(heading)}</strong> " if heading else ""
    parts = [f'<p style="white-space: pre-wrap">{lead}{safe(message)}</p>']
    if code:
        parts.append(f'<pre style="margin: 0 0 8px 0">{safe(code)}</pre>')
    if picture:
        parts.append(f"<p>{picture._repr_html_()}</p>")
    if footer:
        parts.append(f"<p><em>{safe(footer)}</em></p>")
    style = f"border-left: 5px solid {colour}; padding: 6px 0 1px 12px; max-width: 860px"
    return f'<div style="{style}">{"".join(parts)}</div>'


@dataclass(frozen=True, repr=False)
class Listing:
    """A table of results, to look at or to save as a picture."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def __repr__(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, cells)) for cells in zip(*lines)]
        return "\n".join("  ".join(map(str.rjust, line, widths)) for line in lines)

    def save(self, path: FilePath) -> None:
        """Write an .svg or a .png file."""
        lines, body, right = [self.header, *self.rows], "", 0.0
        for cells in zip(*lines):
            right += 20 + 1.1 * max(svg.text_width(cell, 14) for cell in cells)
            for n, cell in enumerate(cells):
                weight = "normal" if n else "bold"
                body += svg.text(right - 10, 13 + 26 * n, cell, 14, "end", font_weight=weight)
        body += svg.line((0, 26), (right, 26), palette.INK)
        Picture(right, 26 * len(lines), body, repr(self)).save(path)

    def _repr_html_(self) -> str:
        def line(cells: Sequence[str], tag: str) -> str:
            return "<tr>" + "".join(f"<{tag}>{safe(cell)}</{tag}>" for cell in cells) + "</tr>"

        body = "".join(line(cells, "td") for cells in self.rows)
        return f"<table><thead>{line(self.header, 'th')}</thead><tbody>{body}</tbody></table>"


class Source:
    """Python, which a notebook colours as it does a cell."""

    def __init__(self, code: str) -> None:
        self.code = code

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        fence = "```" + max(re.findall("`*", self.code))  # longer than any inside
        return f"{fence}python\n{self.code}\n{fence}"


def source(thing: Any) -> Source:
    """The code of a function, a class or a whole module."""
    try:
        return Source(dedent(inspect.getsource(thing)).rstrip())
    except (TypeError, OSError):
        raise CourseError(
            f"There is no source to show for {quote(thing)}. Give a function, a class or a module, "
            "with no quotes or brackets, as in source(search.a_star)."
        ) from None


UNFOLD = "Show the result, when you have made your prediction"


def under_a_fold(page: str) -> str:
    return f"<details><summary>{UNFOLD}</summary>{page}</details>"


@dataclass(frozen=True, repr=False)
class Folded:
    value: Any

    def __repr__(self) -> str:
        return self.value if isinstance(self.value, str) else repr(self.value)

    def _repr_html_(self) -> str:
        page = self.value._repr_html_() if hasattr(self.value, "_repr_html_") else None
        return under_a_fold(page or f"<pre>{safe(repr(self))}</pre>")
