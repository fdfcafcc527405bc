"""The player, pictures and the palette. Nothing here knows any topic."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from coursekit.display import chart
from coursekit.display.film import Film, Subject, film_of, sweep
from coursekit.display.layout import filmstrip, gallery
from coursekit.display.notes import Folded, source
from coursekit.display.picture import Draw, Picture, as_text
from coursekit.errors import CourseError
from coursekit.words import quote

if TYPE_CHECKING:
    from coursekit.display.player import Player

__all__ = [
    "Draw",
    "Film",
    "Picture",
    "as_text",
    "chart",
    "film_of",
    "filmstrip",
    "folded",
    "gallery",
    "play",
    "slider",
    "source",
]


def play(
    run: Subject,
    draw: Draw | None = None,
    on: Any = None,
    place: Callable[[Any], Any] | None = None,
) -> "Player":
    """Step through a run, a dictionary of runs, a check's verdict, or a list of states.

    States are text unless drawn. With `on`, searches are painted on that map or grid, and
    `place(state)` may say where on it a state is.
    """
    from coursekit.display.player import (
        Player,  # here, so that importing a topic never loads ipywidgets
    )

    if on is None and place is None:
        return Player(film_of(run, draw))
    if not hasattr(on, "player"):
        raise CourseError(
            f"on= takes a Roads, a Grid or a Maze, not {quote(on)}. From coursekit.puzzles, Roads "
            "makes a map of a graph or a dictionary, and Grid makes one of a drawing or a table."
        )
    player: Player = on.player(run, draw, place)
    return player


def slider(name: str, values: Sequence[Any], draw: Draw) -> "Player":
    """A slider that goes through some values, and shows `draw(value)` for each."""
    from coursekit.display.player import Slider

    return Slider(sweep(name, values, draw))


def folded(result: Any) -> Any:
    """A result or a player that stays out of sight until the reader unfolds it."""
    return result.fold() if hasattr(type(result), "is_folded") else Folded(result)
