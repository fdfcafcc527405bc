"""Pictures of a collection, or of any DataFrame that a learner has made from one."""

from collections.abc import Collection

import pandas as pd

from coursekit.display import Picture, layout
from coursekit.magazine import cells, pictures
from coursekit.magazine.columns import read_column
from coursekit.words import count

MOST_ROWS, _MOST_COLUMNS = 8, 11


def shelf(mag: pd.DataFrame, chosen: pd.DataFrame | None = None) -> Picture:
    """A map of the issues owned and needed, a column to each volume. `chosen` rows stand out."""
    columns = [read_column(mag, name, cells.whole) for name in ("issue", "vol", "no", "own")]
    picked = None if chosen is None else set(read_column(chosen, "issue", cells.whole))
    return pictures.shelf(list(zip(*columns)), picked)


def rows(
    table: pd.DataFrame,
    most: int = MOST_ROWS,
    marked: Collection[tuple[int, int]] = (),
    mark: str = "this step",
) -> Picture:
    """The first rows of a table."""
    part = table.iloc[:most, :_MOST_COLUMNS]
    lines = [
        [f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in line]
        for line in part.itertuples(index=False)
    ]
    picture = pictures.rows(list(map(str, part.columns)), lines, marked, mark)
    hidden = [
        count(n, noun)
        for n, noun in zip(
            (len(table) - len(part), table.shape[1] - part.shape[1]), ("row", "column")
        )
        if n
    ]
    notes = [layout.words(f"{' and '.join(hidden)} not shown")] if hidden else []
    return layout.column([picture, *notes], gap=2)
