"""What is shown beside a search: its frontier in order, or a learner's own containers."""

from dataclasses import replace
from typing import Any

from coursekit.display import Draw, Picture, layout, palette, svg, variables
from coursekit.display.picture import drawn
from coursekit.search.replay import Replay

_LARGEST_BOARD = 170, 64
_TITLE, _HEADER, _FOOTER = 19, 18, 18  # their heights
_SAMPLES = 40


def frontier_of(replay: Replay, draw: Draw, width: float = 340) -> "Frontier | OwnContainers":
    return (
        OwnContainers(replay, draw, width) if replay.method.is_watched else Frontier(replay, draw)
    )


class Frontier:
    """A table, with the state that is to be taken next at the top."""

    def __init__(self, replay: Replay, draw: Draw) -> None:
        self.replay, self.draw = replay, draw
        nodes = range(len(replay.parents))
        samples = nodes[:: -(len(nodes) // _SAMPLES + 1)]
        boards = [self._board(node) for node in samples]
        self.board_size = max(b.width for b in boards), max(b.height for b in boards)
        figures = [self._figures(node) for node in samples]
        self.columns = {
            name: 14 + max(svg.text_width(one[name] + "0") for one in figures)
            for name in figures[0]
        }
        self.width = max(104, self.board_size[0] + 6 + sum(self.columns.values()))

    def _board(self, node: int) -> Picture:
        board = drawn(self.replay.states[node], self.draw)
        return board.scaled(0.6 if board.height < 60 else 0.5).at_most(*_LARGEST_BOARD)

    def _figures(self, node: int) -> dict[str, str]:
        if self.replay.method.is_two_ended:
            return {"from": "goal" if self.replay.is_backward(node) else "start"}
        return self.replay.figures(node)

    def picture(self, step: int, height: float) -> Picture:
        replay, pitch = self.replay, self.board_size[1] + 4
        top = _TITLE + (_HEADER if self.columns else 0)
        nodes = replay.frontier(step, max(1, int((height - top - _FOOTER) // pitch)))
        more = "more"
        if not (replay.method.takes or replay.method.is_two_ended):  # the rest have no known order
            taken = [node for node in nodes if replay.examined_at[node] <= replay.steps]
            if len(taken) < len(nodes):
                nodes, more = taken, "never taken"
        body = svg.text(0, 8, "frontier, in order", 13, "start", fill=palette.MUTED)
        if nodes:
            body += self._cells(
                {name: name for name in self.columns}, _TITLE + 8, font_style="italic"
            )
        for n, node in enumerate(nodes):
            y, board = top + n * pitch, self._board(node).at_most(*self.board_size)
            body += svg.rect(0, y, self.width, pitch - 1, rx=3, fill=palette.PALE_BLUE)
            body += board.at(3, y + (pitch - 1 - board.height) / 2)
            body += self._cells(self._figures(node), y + pitch / 2)
        left = replay.frontier_sizes[step] - len(nodes)
        if left or not nodes:
            words = f"{'and ' if nodes else ''}{left:,} {more}" if left else "empty"
            body += svg.text(0, top + len(nodes) * pitch + 10, words, 13, "start")
        return Picture(self.width, height, body, "")

    def _cells(self, cells: dict[str, str], y: float, **style: svg.Attribute) -> str:
        x, body = self.width - 5 - sum(self.columns.values()), ""
        for name, width in self.columns.items():
            x += width
            body += svg.text(x, y, cells[name], 13, "end", **style)
        return body


class OwnContainers:
    """The lists, sets and dictionaries of a search that is being watched."""

    def __init__(self, replay: Replay, draw: Draw, width: float) -> None:
        self.replay, self.draw, self.width = replay, draw, width
        self.states = {state: state for state in replay.states}

    def _board(self, value: Any) -> Picture | None:
        """A cost may equal a state that is a number. Those that `moves` gave are a subclass."""
        if type(value) in (int, float, bool) or value not in self.states:
            return None
        return drawn(self.states[value], self.draw)

    def picture(self, step: int, height: float) -> Picture:
        steps, title = self.replay.record.containers, "your containers, after this step"
        if step > len(steps) and step == self.replay.steps:  # the goal, whose moves it never tried
            step, title = step - 1, "your containers, before this step"
        if 0 < step <= len(steps):
            shown = variables.panel(steps[step - 1], self._board, self.width, height=height - 21)
            picture = layout.titled(title, shown).at_most(self.width, height)
        else:
            words = f"Your containers are kept for the first {len(steps):,} steps." if step else ""
            picture = layout.paragraph(words, self.width)
        return replace(picture, width=self.width, height=height)
