"""Matplotlib plots in the course's palette, with a description. Only `views` import this."""

import io
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursekit.display import palette
from coursekit.display.picture import image


@dataclass(frozen=True, repr=False)
class Plot:
    axes: Axes
    description: str

    def __repr__(self) -> str:
        return self.description

    def _repr_html_(self) -> str:
        figure, png = self.axes.figure, io.BytesIO()
        assert isinstance(figure, Figure)
        figure.savefig(png, format="png", dpi=150, metadata={"Software": None})
        return image(png.getvalue(), "png", self.description, 96 * figure.get_figwidth())


def new_axes(across: str, up: str, height: float = 3.6) -> Axes:
    """Labelled axes on a figure that pyplot does not know, so that it is shown only once."""
    figure = Figure(figsize=(7, height), facecolor=palette.PAPER, layout="constrained")
    axes = figure.add_subplot(facecolor=palette.PAPER, xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color=palette.SHADE)
    axes.set_axisbelow(True)
    return axes


def line_styles() -> "zip[Any]":
    """Colours and markers for a plot's lines; the marker tells them apart without the colour."""
    return zip(cycle(palette.SERIES), cycle("os^DvP*"))
