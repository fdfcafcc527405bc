"""Matplotlib plots in the course's palette, with a description. Only `views` import this."""

import io
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter

from coursekit.display import files, palette
from coursekit.display.picture import image

_WIDTH = 7  # inches


@dataclass(frozen=True, repr=False)
class Plot:
    axes: Axes
    description: str

    def __repr__(self) -> str:
        return self.description

    def _repr_html_(self) -> str:
        return image(self._png(), "png", self.description, 96 * _WIDTH)

    def save(self, path: files.FilePath) -> None:
        """Write an .svg or a .png file."""
        files.save(path, "A plot", {".svg": self._svg, ".png": self._png})

    def _png(self) -> bytes:
        return self._bytes(format="png", dpi=150, metadata={"Software": None})

    def _svg(self) -> bytes:
        with rc_context({"svg.hashsalt": "coursekit"}):  # the same file each time
            return self._bytes(format="svg", metadata={"Date": None, "Title": self.description})

    def _bytes(self, **options: Any) -> bytes:
        figure, file = self.axes.figure, io.BytesIO()
        assert isinstance(figure, Figure)
        figure.savefig(file, **options)
        return file.getvalue()


def new_axes(across: str, up: str, height: float = 3.6) -> Axes:
    """Labelled axes on a figure that pyplot does not know, so that it is shown only once."""
    figure = Figure(figsize=(_WIDTH, height), facecolor=palette.PAPER, layout="constrained")
    axes = figure.add_subplot(facecolor=palette.PAPER)
    axes.set_xlabel(across, parse_math=False)
    axes.set_ylabel(up, parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color=palette.SHADE)
    axes.set_axisbelow(True)
    return axes


def add_legend(axes: Axes, **options: Any) -> None:
    """Names stay text. Matplotlib would set $...$ as maths, and leave out any that begin with _."""
    named = [
        one for one in [*axes.lines, *axes.collections] if "_child" not in str(one.get_label())
    ]
    legend = axes.legend(named, [""] * len(named), frameon=False, **options)
    for one, text in zip(named, legend.get_texts()):
        text.set(text=one.get_label(), parse_math=False)


def log_scale(axes: Axes) -> None:
    """Make the vertical scale one on which steady multiplying is a straight line."""
    axes.set_yscale("log")
    low, high = axes.get_ylim()
    if high < 5 * low:  # there may be no power of ten in sight
        axes.yaxis.set_major_locator(MaxNLocator(6))
    elif high < 100 * low:
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:,.12g}")
    axes.yaxis.set_minor_formatter(NullFormatter())


def line_styles() -> "zip[Any]":
    """Colours and markers for a plot's lines; the marker tells them apart without the colour."""
    return zip(cycle(palette.SERIES), cycle("os^DvP*"))
