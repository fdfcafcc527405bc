"""Ways to look at a collection. Importing this loads matplotlib and ipywidgets."""

from collections.abc import Callable, Mapping

import ipywidgets
import pandas as pd
from matplotlib.ticker import MaxNLocator

from coursekit.display import Film, Picture, layout
from coursekit.display.panel import Panel
from coursekit.display.plot import Plot, line_styles, new_axes
from coursekit.errors import CourseError
from coursekit.magazine import drawing
from coursekit.magazine.columns import COLUMNS, tidy
from coursekit.magazine.drawing import shelf
from coursekit.magazine.form import form
from coursekit.magazine.queries import need, sort_down, sort_up, totals, volume
from coursekit.magazine.report import report
from coursekit.words import count

__all__ = ["browser", "form", "query", "report", "shelf", "value_plot"]

_PAGE = 10


def value_plot(mag: pd.DataFrame) -> Plot:
    """What the copies owned in each volume are worth, against what they cost."""
    mag = tidy(mag)
    if mag.empty:
        raise CourseError("There are no issues in this table, so there is nothing to plot.")
    amounts = pd.DataFrame({"worth": mag["value"] * mag["own"], "cost": mag["price"] * mag["own"]})
    amounts = amounts.groupby(mag["vol"]).sum().round(2)
    axes = new_axes("volume", "total for the copies owned (log scale)")
    for name, (colour, marker) in zip(amounts.columns, line_styles()):
        axes.plot(
            amounts.index, amounts[name], color=colour, marker=marker, markersize=4, label=name
        )
    axes.set_yscale("symlog", linthresh=0.1, linscale=0.4)  # a volume with no copies is at 0
    axes.set_ylim(0, max(1, 2 * amounts.to_numpy().max()))
    axes.yaxis.set_major_formatter("{x:,.10g}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(frameon=False)
    best = f"volume {amounts['worth'].idxmax()}, at {amounts['worth'].max():,.2f}"
    return Plot(
        axes, f"Worth and cost for {count(len(amounts), 'volume')}. The most valuable is {best}."
    )


def _selection(mag: pd.DataFrame, chosen: pd.DataFrame, page: int = 0) -> Picture:
    """The chosen issues on the shelf, above a page of their rows."""
    rows = drawing.rows(chosen.iloc[page * _PAGE :], _PAGE)
    rows = rows.scaled(min(1, layout.PAGE / rows.width))
    whole = layout.column(
        [shelf(mag, chosen), Picture(layout.PAGE, 21 * _PAGE + 42, rows.body, "")]
    )
    return whole.saying(f"{count(len(chosen), 'issue')}. {totals(chosen)}")


def query(mag: pd.DataFrame, steps: Mapping[str, Callable[[pd.DataFrame], pd.DataFrame]]) -> Film:
    """A chain of named steps, each from a table to a table, to be played one at a time."""
    names, tables = ["The whole collection"], [mag]
    for name, step in steps.items():
        names.append(f"After {name}")
        tables.append(step(tables[-1]))
        if not isinstance(tables[-1], pd.DataFrame):
            raise CourseError(f"The step {name!r} does not return a table, so it cannot be played.")

    def frame(step: int) -> Picture:
        picture = _selection(mag, tables[step])
        return picture.saying(f"{names[step]}: {picture.description}")

    return Film(range(len(tables)), frame)


class Browser(Panel):
    def __init__(self, mag: pd.DataFrame) -> None:
        self.mag = tidy(mag)
        look = {"style": {"description_width": "auto"}, "layout": {"width": "auto"}}
        volumes = ["all", *sorted(set(self.mag["vol"].tolist()))]
        self.volume = ipywidgets.Dropdown(options=volumes, description="Volume", **look)
        self.needed = ipywidgets.Checkbox(description="Needed only", indent=False, **look)
        self.column = ipywidgets.Dropdown(options=COLUMNS, description="Sort by", **look)
        self.direction = ipywidgets.Dropdown(options=["up", "down"], **look)
        self.page = ipywidgets.IntSlider(1, 1, 1, description="Page", style=look["style"])
        filters = [self.volume, self.needed, self.column, self.direction]
        super().__init__([*filters, self.page])
        for control in filters:
            control.observe(lambda _: self._choose(), "value")
        self.page.observe(lambda _: self._redraw(), "value")
        self._choose()

    def pick(self, part: str) -> None:
        self.volume.value = int(self.mag.loc[self.mag["issue"] == int(part), "vol"].iloc[0])

    def _choose(self) -> None:
        chosen = self.mag if self.volume.value == "all" else volume(self.mag, self.volume.value)
        sort = sort_up if self.direction.value == "up" else sort_down
        self.chosen = sort(need(chosen) if self.needed.value else chosen, self.column.value)
        self.page.value, self.page.max = 1, max(1, -(-len(self.chosen) // _PAGE))
        self._redraw()

    def _redraw(self) -> None:
        self.show(_selection(self.mag, self.chosen, self.page.value - 1))


def browser(mag: pd.DataFrame) -> Browser:
    """Filter and sort a collection, with live totals."""
    return Browser(mag)
