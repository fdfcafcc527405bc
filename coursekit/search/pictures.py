"""A search, step by step: its whole tree if that can be read, and otherwise a summary."""

from coursekit.display import Draw, Film, Picture
from coursekit.search.replay import Replay
from coursekit.search.summary import Summary
from coursekit.search.tree import Tree


def search_film(replay: Replay, draw: Draw, ending: str) -> Film:
    view = Tree.if_readable(replay, draw) or Summary(replay, draw)

    def frame(step: int) -> Picture:
        caption = replay.caption(step)
        return view.frame(step).saying(f"{caption} {ending}" if step == replay.steps else caption)

    return Film(range(1, replay.steps + 1), frame)
