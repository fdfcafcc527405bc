"""A search, step by step: its whole tree if that can be read, and otherwise a summary."""

from textwrap import wrap

from coursekit.display import Draw, Film, Picture, layout
from coursekit.search.replay import Replay
from coursekit.search.summary import Summary, close_up
from coursekit.search.tree import Tree


def search_film(replay: Replay, draw: Draw, ending: str) -> Film:
    view = None
    if not replay.record.why_no_tree:
        view = Tree.if_readable(replay, draw) or Summary(replay, draw)

    def frame(step: int) -> Picture:
        caption = replay.caption(step)
        picture = view.frame(step) if view else _without_a_tree(replay, draw, step)
        return picture.saying(f"{caption} {ending}" if step == replay.steps else caption)

    return Film(range(1, replay.steps + 1), frame)


def _without_a_tree(replay: Replay, draw: Draw, step: int) -> Picture:
    why = [layout.words(line) for line in wrap(replay.record.why_no_tree, 90)]
    return layout.column([layout.column(why, gap=2), close_up(replay, draw, step)])
