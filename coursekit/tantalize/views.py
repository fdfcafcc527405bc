"""Widgets, route maps and plots of problems. Importing this loads ipywidgets and matplotlib."""

from collections.abc import Mapping

from matplotlib.ticker import MaxNLocator, NullFormatter

from coursekit.codil.language import plain
from coursekit.display import Draw, Picture, layout, palette
from coursekit.display.plot import Plot, line_styles, new_axes
from coursekit.errors import CourseError
from coursekit.tantalize import counting, pictures
from coursekit.tantalize.answer import Answer, SearchAnswer
from coursekit.tantalize.games import Actions, LogicGrid
from coursekit.tantalize.interview import Interview
from coursekit.tantalize.reading import read
from coursekit.tantalize.solving import LIMIT
from coursekit.tantalize.space import Position
from coursekit.words import count

_WIDEST = 60


def by_hand(text: str, draw: Draw | None = None) -> Actions | LogicGrid:
    """Work a problem yourself: with a button for each action, or else on a logic grid."""
    problem = read(text)
    return LogicGrid(problem, problem.puzzle) if problem.puzzle else Actions(problem, draw)


def gauges(**sizes: float) -> Draw:
    """Draws a position's facts as liquid in vessels of these sizes: gauges(SMALL=5, LARGE=8)."""

    def draw(position: Position) -> Picture:
        levels = {name: (plain(position.value(name.upper())), size) for name, size in sizes.items()}
        if not levels or not all(isinstance(n, int | float) and s > 0 for n, s in levels.values()):
            raise CourseError(f"Gauges need sizes above 0 for facts that are numbers: {position}.")
        return pictures.gauges(levels)

    return draw


def interview(begun: str = "") -> Interview:
    """Be asked for a problem. Any lines in `begun` count as typed already."""
    return Interview(begun)


def routes(answers: Mapping[str, Answer], across: str, up: str) -> Picture:
    """Each answer's first route and its effort, on a board whose axes are two of the facts."""
    names = across.upper(), up.upper()

    def point(position: Position) -> pictures.Point:
        x, y = map(position.value, names)
        if not (isinstance(x, int) and isinstance(y, int)):
            raise CourseError(f"{across} and {up} must be whole numbers, but here is {position}.")
        return x, y

    searches = {title: one for title, one in answers.items() if isinstance(one, SearchAnswer)}
    examined = {title: set(map(point, one.met)) for title, one in searches.items()}
    if len(searches) < len(answers) or not any(examined.values()):
        raise CourseError("Only a search has a route. Give a dictionary from titles to answers.")
    axes = [range(min(ns), max(ns) + 1) for ns in zip(*set().union(*examined.values()))]
    if any(axis.stop - axis.start > _WIDEST for axis in axes):
        raise CourseError(f"The board would be over {_WIDEST} squares wide, and too fine to read.")
    boards = []
    for title, answer in searches.items():
        route = [point(p) for solution in answer.solutions[:1] for p in solution.positions]
        found = count(len(route) - 1, "move") if route else "no route"
        effort = f"{found}, {answer.examined:,} examined"
        board = pictures.board(names, axes[0], axes[1], examined[title], route)
        parts = [layout.words(title, 13, palette.INK), layout.words(effort), board]
        boards.append(layout.column(parts, gap=2, centre=True).saying(f"{title}: {effort}"))
    figure = layout.flow(boards, gap=30)
    return layout.column([figure, pictures.board_key()]).saying(figure.description)


def shrinking(texts: Mapping[str, str]) -> Plot:
    """How many arrangements are left as each clue is added, for each puzzle."""
    axes, endings = new_axes("clues so far", "arrangements left (log scale)"), []
    for (name, text), (colour, marker) in zip(texts.items(), line_styles()):
        if not (puzzle := read(text).puzzle):
            raise CourseError(f"{name} has no REQUIREMENTS, and so no clues.")
        tallies = [
            counting.tally(puzzle, puzzle.clues[:n], 0, LIMIT) for n in range(len(puzzle.clues) + 1)
        ]
        left = {n: one.count for n, one in enumerate(tallies) if one.is_complete and one.count}
        gaps = " (where some are left, and could be counted)" * (len(left) < len(tallies))
        figures = list(map(float, left.values()))
        axes.plot(list(left), figures, color=colour, marker=marker, label=name + gaps)
        endings.append(f"{name}, from {tallies[0].count:,} to {tallies[-1].count:,}")
    axes.set_yscale("log")
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(frameon=False)
    return Plot(axes, f"Arrangements left as clues are added: {'; '.join(endings)}.")
