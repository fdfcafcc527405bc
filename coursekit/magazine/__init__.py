"""A magazine collection, as a plain pandas DataFrame with one row for each issue."""

from coursekit.magazine.example import sample
from coursekit.magazine.formats import load, save
from coursekit.magazine.helpers import (
    add,
    cost,
    edit,
    empty,
    gain,
    listing,
    migrate,
    need,
    remove,
    sort_down,
    sort_up,
    volume,
    worth,
)

__all__ = [
    "DESCRIBE",
    "add",
    "cost",
    "edit",
    "empty",
    "gain",
    "listing",
    "load",
    "migrate",
    "need",
    "remove",
    "sample",
    "save",
    "sort_down",
    "sort_up",
    "volume",
    "worth",
]

DESCRIBE = """\
A collection is a table with one row for each issue, and these columns:
  issue    the whole number of the issue, which no other row has
  vol, no  its volume, and its number within that volume
  year     when it came out, with mon, the month: JAN to DEC
  price    what one copy cost, and value, what one is worth now
  own      how many copies you have; 0 if you need it
  comment  anything that you want to remember

To begin:   sample(), empty(), or load("mine.csv"); migrate(old) adds a missing comment column
To choose:  volume(mag, 41), need(mag)
To arrange: sort_down(mag, "value"), sort_up(mag, "mon")
To total:   cost(mag), worth(mag), and gain(mag), which is per cent, or None if nothing was paid
To show:    listing(mag), which marks each issue GAZ or WORLD
To change:  add(mag, issue=619, ...), edit(mag, 619, own=2), remove(mag, 619)
To keep:    save(mag, "mine.csv"), or "mine.xlsx"

No helper changes the table that it is given. Keep a change with mag = edit(mag, ...)."""
