"""Three slot machines, to pull by hand. Importing this loads ipywidgets."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from random import Random

from coursekit.display import Picture, layout, palette, svg
from coursekit.display.box import button
from coursekit.display.game import Game
from coursekit.errors import CourseError
from coursekit.games.numbers import in_a_sum, signed
from coursekit.games.rules import in_figures
from coursekit.search.rules import whole_number
from coursekit.words import count, series

Results = list[list[int]]  # of each machine

PULLS = 30
_NAMES, _CHANCES = "ABC", (0.3, 0.5, 0.7)
_ROW, _ZERO, _UNIT = 74, 230, 88  # a row's height; where an average of 0 is; the length of 1


class Slots(Game[Results]):
    """A machine gives the same results in the same order, whenever it is pulled."""

    def __init__(self, shows_bounds: bool, seed: int) -> None:
        self.shows_bounds, self.seed = shows_bounds, seed
        self.first = [0, 1, 2] if shows_bounds else []  # a bound needs a pull of each
        self.chances = Random(seed).sample(_CHANCES, 3)
        super().__init__("slots", f"{seed} {shows_bounds}")
        if shows_bounds:
            self.bar.children = [
                button(partial(self.follow_the_rule, times), "Pull the highest bound", words)
                for times, words in ((1, "Follow the rule"), (9, "Follow it 9 times"))
            ]
        self.add_class("ck-game")
        self.bind({str(n + 1): partial(self.make, n) for n in range(3)})

    def follow(self, moves: list[int]) -> list[Results]:
        moves = self.first + moves
        if len(moves) > PULLS or not set(moves) <= {0, 1, 2}:
            raise CourseError(f"You have only {PULLS} pulls. Press Undo, or Start again.")
        results = []
        for n, chance in enumerate(self.chances):
            rng = Random(f"{self.seed} {n}")
            results.append([1 if rng.random() < chance else -1 for _ in range(moves.count(n))])
        return [results]

    def pick(self, part: str) -> None:
        self.make(int(part))

    def bounds(self) -> list[float]:
        log_pulls = math.log(sum(map(len, self.path[-1])))
        return [sum(one) / len(one) + 2 * math.sqrt(log_pulls / len(one)) for one in self.path[-1]]

    def follow_the_rule(self, times: int = 1) -> None:
        for _ in range(max(1, min(times, PULLS - len(self.first + self.work.value)))):
            self.make(self.bounds().index(max(self.bounds())))

    def redraw(self, remark: str = "") -> None:
        results, pulls, body = self.path[-1], len(self.first + self.work.value), ""
        bounds = self.bounds() if self.shows_bounds else []
        best = bounds.index(max(bounds)) if bounds else None
        for n, some in enumerate(results):
            row = _machine(n, some)
            row += _bar(sum(some) / len(some), bounds[n], n == best) if bounds else ""
            body += Picture(0, 0, row, "").at(0, _ROW * n)
        for tick in range(-1, 4) if bounds else ():
            x = _ZERO + _UNIT * tick
            body += svg.line((x, 3 * _ROW - 12), (x, 3 * _ROW - 6), palette.MUTED)
            body += svg.text(x, 3 * _ROW + 4, in_figures(tick), 12)
        self.show(Picture(780, 3 * _ROW + 14, body, remark or self._caption(PULLS - pulls, best)))

    def _caption(self, left: int, best: int | None) -> str:
        results, moves = self.path[-1], self.work.value
        if not left:
            truth = series([f"{name} {chance:.0%}" for name, chance in zip(_NAMES, self.chances)])
            best_total = signed(PULLS * (2 * max(self.chances) - 1))
            return (
                f"Your total is {signed(sum(map(sum, results)))}. The chances of a win: {truth}. "
                f"Someone who knew that would expect {best_total}."
            )
        last = ""
        if moves:
            last = f"{_NAMES[moves[-1]]} {'won' if results[moves[-1]][-1] > 0 else 'lost'}. "
        advice = "Click a machine." if best is None else f"{_NAMES[best]} has the highest bound."
        if best is not None and self.bounds().count(max(self.bounds())) > 1:
            advice = f"The highest bounds are equal, so take the first, {_NAMES[best]}."
        return f"{last}{advice} You have {count(left, 'pull')} left."


def _machine(n: int, results: list[int]) -> str:
    body = svg.rect(2, 4, 76, 56, rx=8, fill=palette.PALE_BLUE, stroke=palette.BLUE, stroke_width=2)
    body += svg.text(40, 32, f"Pull {_NAMES[n]}", 16)
    body += svg.rect(2, 4, 76, 56, opacity=0, data_pick=n)
    for pull, result in enumerate(results):
        x, (fill, sign) = 104 + 17 * pull, (palette.BLUE, "+") if result > 0 else (palette.RED, "−")
        body += svg.circle(x, 16, 7.5, fill=fill) + svg.text(x, 16, sign, 13, fill=palette.WHITE)
    if results:
        average = signed(sum(results) / len(results))
        body += svg.text(778, 16, f"total {signed(sum(results))}, average {average}", 13, "end")
    return body


def _bar(average: float, bound: float, is_highest: bool) -> str:
    """A dot for the average, and a bar from there to the bound."""
    left, right = _ZERO + _UNIT * average, _ZERO + _UNIT * bound
    colour = palette.ORANGE if is_highest else palette.LINE
    body = svg.rect(left, 38, right - left, 14, fill=colour)
    body += svg.circle(left, 45, 8, fill=palette.INK)
    return body + svg.text(right + 12, 45, in_a_sum(average, bound - average), 13, "start")


def play_slots(bounds: bool = False, seed: int = 0) -> Slots:
    """With `bounds`, each machine's upper confidence bound is drawn as a bar."""
    return Slots(bool(bounds), whole_number(seed, "seed"))


def draw_pulls(histories: Sequence[Sequence[int]], chances: Sequence[float]) -> Picture:
    """Up to 20 gamblers, with a stripe for each pull. The better the machine, the darker."""
    if len(chances) != 3 or not histories or not all(histories):
        raise CourseError("Give a list of pulls for each gambler, and the three machines' chances.")
    order = sorted(range(3), key=lambda machine: -chances[machine])
    colours = dict(zip(order, (palette.BLUE, palette.ORANGE, palette.SHADE)))
    unit, body, key = 660 / max(map(len, histories)), "", []
    shares = sorted((one.count(order[0]) / len(one), n) for n, one in enumerate(histories))[::-1]
    shown = sorted({(len(shares) - 1) * row // 19 for row in range(20)})
    for row, (share, n) in enumerate(shares[place] for place in shown):
        x, y = 0.0, 14 * row
        for machine, pulls in groupby(histories[n]):
            width = unit * len(list(pulls))
            body += svg.rect(x, y, width + 0.3, 11, fill=colours[machine])
            x += width
        body += svg.text(700, y + 5, f"{share:.0%}", 11, "end")
    for machine, colour in colours.items():
        words = layout.words(f"{_NAMES[machine]}, which wins {chances[machine]:.0%} of its pulls")
        key.append(layout.row([Picture(20, 0, svg.rect(0, 3, 20, 11, fill=colour), ""), words], 6))
    title = "Each row is one gambler's pulls, in a sample from the best gambler to the worst."
    picture = layout.column(
        [layout.titled(title, Picture(700, 14 * len(shown), body, "")), layout.row(key)]
    )
    mean, stuck = sum(share for share, _ in shares) / len(shares), sum(s < 1 / 3 for s, _ in shares)
    return picture.saying(
        f"{mean:.0%} of the pulls went to the best machine, and {stuck} of the "
        f"{count(len(shares), 'gambler')} stayed with a worse one."
    )
