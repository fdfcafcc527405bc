"""Pictures for the fifteen puzzle: chosen tiles marked, and the bound of IDA* as it rises."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from coursekit.display import Film, Picture, layout, palette, svg
from coursekit.display.chart import Chart
from coursekit.errors import CourseError
from coursekit.puzzles import pictures, tiles
from coursekit.puzzles.formats import read_board
from coursekit.words import number, quote, series

MOST_VISITS = 200
_WIDTH, _HEIGHT = 570, 190


def draw_marked(board: tiles.Written, marked: Iterable[str]) -> Picture:
    """A board on which some tiles stand out."""
    board, chosen = read_board(board), set(marked)
    if strangers := chosen - set(board):
        raise CourseError(f"{quote(min(strangers, key=str))} is not a tile of {quote(board)}.")
    picture = pictures.tiles(board, marked=chosen)
    names = series(sorted(chosen)) if chosen else "no tile"
    return picture.saying(f"{picture.description}, with {names} marked")


class _Node(NamedTuple):
    board: str
    g: int
    h: float
    bound: float

    @property
    def f(self) -> float:
        return self.g + self.h


def bound_film(visits: Sequence[tuple[Sequence[str], float]], h: Callable[[str], float]) -> Film:
    """The f of each node against the bound. A visit is the path to a node, and the bound then."""
    if not 0 < len(visits) <= MOST_VISITS:
        raise CourseError(
            f"There is room to draw from 1 to {MOST_VISITS} nodes, and this search visits "
            f"{len(visits):,}. Choose a board that is a few moves from the goal."
        )
    try:
        nodes = [_Node(path[-1], len(path) - 1, h(path[-1]), float(b)) for path, b in visits]
    except (TypeError, ValueError, IndexError):
        raise CourseError(
            "Each visit must be a pair: the list of boards that leads to a node, and the bound."
        ) from None

    def frame(step: int) -> Picture:
        node = nodes[step - 1]
        figures = f"g = {node.g}, h = {number(node.h)}, f = {number(node.f)}"
        board = layout.column([tiles.draw(node.board), layout.words(figures)], centre=True)
        picture = layout.row([_chart(nodes, step), board.within(160, _HEIGHT)], gap=10)
        return picture.saying(_caption(nodes, step))

    return Film(range(1, len(nodes) + 1), frame)


def _caption(nodes: list[_Node], step: int) -> str:
    node = nodes[step - 1]
    news = f"the bound is {number(node.bound)}."
    if step > 1 and node.bound != nodes[step - 2].bound:
        news = f"the bound rises to {number(node.bound)}, and the search starts again."
    result = "is over the bound, so the search turns back"
    if node.f <= node.bound:
        result = "is within the bound"
    return f"Step {step}: {news} f = {node.g} + {number(node.h)} = {number(node.f)} {result}."


def _chart(nodes: list[_Node], step: int) -> Picture:
    levels = [level for node in nodes for level in (node.f, node.bound)]
    low, high = min(levels) - 1, max(levels) + 1
    across = "nodes, in the order that they are visited"
    axes = Chart([(0, low), (len(nodes) + 1, high)], across, "f = g + h", (_WIDTH, _HEIGHT))
    body, last = "", 0
    for bound, group in groupby(nodes[:step], lambda node: node.bound):
        first, last = last + 1, last + len(list(group))
        (left, floor), (right, top) = axes.at((first - 0.5, low)), axes.at((last + 0.5, bound))
        top -= 9  # so that a node on the bound is seen to be within it
        body += svg.rect(left, top, right - left, floor - top, fill=palette.PALE_BLUE)
        body += svg.line((left, top), (right, top), palette.BLUE, 2.5)
        body += svg.line((left, top), (left, floor), palette.BLUE)
    for visit, node in enumerate(nodes[:step], 1):
        x, y = axes.at((visit, node.f))
        if visit == step:
            body += svg.rect(x - 7, y - 7, 14, 14, **layout.MARKS["this step"])
        if node.f > node.bound:
            body += svg.text(x, y, "×", 15, fill=palette.RED)
        else:
            body += svg.circle(x, y, 3, fill=palette.INK)
    key = f"The blue line is the bound, now {number(nodes[step - 1].bound)}. A cross is over it."
    return layout.column([axes.picture(body), layout.words(key, 13, palette.BLUE)], 2, centre=True)
