"""Values and counts as they read in a sentence."""

import reprlib
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice


class _InOrder(reprlib.Repr):
    """reprlib sorts a dictionary, whose order may be the very thing that matters."""

    def repr_set(self, x: set[object], level: int) -> str:
        """In one order in every run, even if its items cannot be compared."""
        try:
            items = sorted(x)  # type: ignore[type-var]
        except TypeError:
            items = sorted(x, key=repr)
        return "{" + self.repr_list(items, level)[1:-1] + "}" if x else "set()"

    def repr_dict(self, x: dict[object, object], level: int) -> str:
        if level <= 0 and x:
            return "{...}"
        pairs = [
            f"{self.repr1(key, level - 1)}: {self.repr1(value, level - 1)}"
            for key, value in islice(x.items(), self.maxdict)
        ]
        return "{" + ", ".join(pairs + ["..."] if len(x) > self.maxdict else pairs) + "}"


_short = _InOrder()
_short.maxstring = _short.maxother = 60
_short.maxlist = _short.maxtuple = _short.maxset = _short.maxfrozenset = _short.maxdict = 16


def quote(value: object) -> str:
    """A value as Python would write it, cut short if it is long."""
    if hasattr(type(value), "columns") and hasattr(value, "__len__"):  # a table of pandas
        return f"a table of {count(value.__len__(), 'row')}"
    try:
        return _short.repr(value)
    except ValueError:  # Python refuses to write out an integer of thousands of digits.
        return "<a huge number>"


def label(state: object) -> str:
    """A state as a reader knows it: a string loses its quotation marks."""
    return quote(state)[1:-1] if type(state) is str and state else quote(state)


def number(value: float) -> str:
    """A number without needless decimals.

    >>> number(181440), number(2.0), number(2**0.5), number(0.00025)
    ('181,440', '2', '1.414', '0.00025')
    """
    if isinstance(value, int):
        return f"{value:,}"
    if 0 < abs(value) < 0.1:
        return f"{float(value):.3g}"
    return f"{float(value):,.3f}".rstrip("0").rstrip(".")


def count(amount: int, noun: str) -> str:
    """
    >>> count(1, "move"), count(1200, "move")
    ('1 move', '1,200 moves')
    """
    return f"{amount:,} {noun}" + ("" if amount == 1 else "s")


def series(values: Iterable[object], most: int = 6) -> str:
    """
    >>> series("AB"), series("ABCDE", most=3)
    ('A and B', 'A, B, C and 2 more')
    """
    items = list(values)
    names = [label(item) for item in items[:most]]
    if len(items) > most:
        names.append(f"{len(items) - most:,} more")
    if len(names) < 2:
        return names[0] if names else "nothing"
    return ", ".join(names[:-1]) + " and " + names[-1]


def nearest(word: str, known: Iterable[str], cutoff: float = 0) -> str:
    """The known word that is most like this one, or nothing if none is as like as the cutoff."""
    return "".join(get_close_matches(word[:100], list(known), n=1, cutoff=cutoff))


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A question to add to a message, or nothing if no known word is near."""
    return f" Did you mean {close}?" if (close := nearest(word, known, cutoff)) else ""


def cut(text: str, most: int) -> str:
    """
    >>> cut("cabbage", 7), cut("cabbages", 7)
    ('cabbage', 'cabbag…')
    """
    return text if len(text) <= most else text[: most - 1] + "…"


def name_of(function: object) -> str:
    """What the learner calls a function."""
    name = getattr(function, "__name__", "<")
    return "your function" if name.startswith("<") else name
