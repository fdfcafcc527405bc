"""The player, pictures and the palette. Nothing here knows any topic."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from coursekit.display.film import Film, Playable, film_of
from coursekit.display.layout import filmstrip, gallery
from coursekit.display.picture import Draw, Picture, as_text

if TYPE_CHECKING:
    from coursekit.display.player import Player

__all__ = ["Draw", "Film", "Picture", "as_text", "film_of", "filmstrip", "gallery", "play"]


def play(run: Playable | Sequence[object], draw: Draw | None = None) -> "Player":
    """Step through a run, or along a list of positions. Positions are text unless drawn."""
    from coursekit.display.player import Player  # here, so that a model never loads ipywidgets

    return Player(film_of(run, draw))
