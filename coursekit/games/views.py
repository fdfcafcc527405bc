"""Any game, played against any search; and a chart of strength. Importing this loads ipywidgets."""

import json
import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle
from random import Random
from typing import Any, cast

from coursekit.core.games import Evaluate, Rules, State, random_move
from coursekit.display import Draw, Picture, layout, palette, svg
from coursekit.display.box import button
from coursekit.display.chart import DASHES, Chart, sample, with_key
from coursekit.display.choices import by_name, choice, name_for
from coursekit.display.game import Game
from coursekit.display.picture import after, drawn
from coursekit.errors import CourseError
from coursekit.games.numbers import Numbers, figure, numbered, preferred
from coursekit.games.rules import Checked, Clicks, FullRules, HasChance, in_full, in_words
from coursekit.games.runs import DEEPEST, SECONDS, Run, deepening, expectimax
from coursekit.guard import guarded
from coursekit.search.rules import Halt, require_function
from coursekit.words import cut, label, name_of, quote

_THINKING = 0.6  # seconds, for the opponent that is used if none is given
_WAIT = "The computer is thinking…"


def play_game(
    state: State,
    rules: Rules,
    opponent: Callable[[State], Any] | None = None,
    draw: Draw | None = None,
    value: Evaluate | None = None,
) -> "Match":
    """Play by clicking. `opponent(state)` returns the next state, or a search's run.

    It may return a picture as well, in a pair, to show what it thought.

    With `value(state)`, each of your moves shows the value of the state that it leads to.
    """
    for name, function in ("opponent", opponent), ("value", value):
        if function is not None:
            require_function(function, name)
    return Match(state, in_full(rules), opponent, draw, value)


def study(state: State, rules: Rules, value: Evaluate, draw: Draw | None = None) -> "Study":
    """Move for both sides, and see what `value(state)` says of each move."""
    require_function(value, "value")
    return Study(state, in_full(rules), None, draw, value)


class Match(Game[State]):
    """A move of yours and the replies to it are kept together, so Undo takes back both."""

    has_a_computer = True

    def __init__(
        self, state: State, rules: FullRules, opponent: Any, draw: Draw | None, value: Any
    ) -> None:
        self.start, self.opponent, self.value, self.clicks = state, opponent, value, Clicks()
        self.rules = replace(rules, draw=draw, board=None, spots=None) if draw else rules
        self._you: str | None = None  # the side that was last played by hand
        self._said = ""  # by the opponent, about the latest move
        self._thoughts: dict[tuple[str, ...], Picture] = {}  # its pictures, by the moves so far
        self._checked = Checked(rules, math.inf, allows_chance=True)
        swap = button(self.pass_the_move, "Let the computer move for this side", "Computer's move")
        is_needed = self.has_a_computer or rules.to_move(state) == "chance"
        setting = f"{name_for(state)} {name_of(rules.moves)} {name_of(opponent)} {value is None}"
        super().__init__("match", setting, [swap] if is_needed else [])
        self.add_class("ck-game")
        if not self.rules.board or all(len(part) == 1 for part, *_ in self._ways(state)):
            self.bind({str(n): partial(self.pick, str(n)) for n in range(1, 10)})

    def _successors(self, state: State) -> dict[str, State]:
        return by_name(list(self._checked.moves(state)), state)

    def _ways(self, state: State) -> Sequence[Clicks]:
        """The clicks that choose each successor. Where some share theirs, a card tells which."""
        size = len(self._checked.moves(state))
        ways = (
            self.rules.clicks(state)[:size]
            if self.rules.board and self.rules.clicks
            else [()] * size
        )
        is_shared = [not way or ways.count(way) > 1 for way in ways]
        return [
            (*way, str(ways[:n].count(way) + 1)) if is_shared[n] else way
            for n, way in enumerate(ways)
        ]

    def follow(self, moves: list[str]) -> list[State]:
        path, self.clicks, self._said = [self.start], (), ""
        for name in moves:
            if name not in (options := self._successors(path[-1])):
                raise CourseError(f"No move leads from {label(path[-1])} to {name}.")
            path.append(options[name])
        return path

    def pick(self, part: str) -> None:
        state = self.path[-1]
        named = dict(zip(self._ways(state), self._successors(state)))
        if not named or self._checked.to_move(state) == "chance":
            return
        for clicks in ((*self.clicks, part), (part,)):  # a click may begin another move
            if clicks in named:
                return self._go_on([named[clicks]], you=self._checked.to_move(state))
            if any(way[: len(clicks)] == clicks for way in named):
                self.clicks = clicks
                return self.redraw()
        self.clicks = ()
        self.redraw("You cannot move there.")

    def pass_the_move(self) -> None:
        if self._successors(state := self.path[-1]):
            self._go_on([], you={"max": "min", "min": "max"}.get(self._checked.to_move(state)))

    def _go_on(self, names: list[str], you: str | None) -> None:
        """Make these moves, and then the computer's and those of chance, until it is your turn."""
        moves, remark, self._you = [*self.work.value, *names], "", you
        self.path = self.follow(moves)
        self.redraw(_WAIT)
        try:
            for _ in range(DEEPEST):
                state, thought = self.path[-1], None
                if not (options := self._successors(state)):
                    break
                if (player := self._checked.to_move(state)) == "chance":
                    there = random_move(self._checked.moves(state), Random(json.dumps(moves)))
                elif you in (player, None) or not self.has_a_computer:
                    break
                else:
                    there, thought = self._reply(state)
                moves.append(_name_among(options, there))
                self.path.append(options[moves[-1]])
                if thought:
                    self._thoughts[tuple(moves)] = layout.titled("what it thought", thought)
        except CourseError as error:
            remark = f"{error} To try again, press Computer's move."
        self.work.change(moves)
        self.redraw(remark)

    def _reply(self, state: State) -> tuple[State, Picture | None]:
        reply: Any
        if self.opponent is None:
            reply, printed = _quick_search(state, self.rules), ""
        else:
            reply, printed = _called(self.opponent, partial(self.opponent, state))
        self._said = f"{cut(' '.join(printed.split()), 200) or 'The computer has moved.'} "
        is_a_pair = isinstance(reply, tuple) and len(reply) == 2 and isinstance(reply[1], Picture)
        reply, thought = reply if is_a_pair else (reply, None)
        if isinstance(reply, Run) and not reply:
            raise CourseError(f"The search has no move. {reply!r}")
        return reply.best if isinstance(reply, Run) else reply, thought

    def _values(self, successors: Sequence[State]) -> Numbers:
        """`value` is asked only about unfinished games, as an evaluation is."""
        checked = self._checked
        if self.value is None:
            return {}
        guess = Checked(replace(self.rules, win=math.inf), math.inf, True).guessing(self.value)

        def values() -> Numbers:
            return {s: checked.utility(s) if checked.is_over(s) else guess(s) for s in successors}

        return cast(Numbers, _called(self.value, values)[0])

    def redraw(self, remark: str = "") -> None:
        state, rules = self.path[-1], self.rules
        successors = list(self._checked.moves(state))
        player = self._checked.to_move(state) if successors else ""
        try:
            values = {} if remark == _WAIT else self._values(successors)
        except CourseError as error:
            values, remark = {}, str(error)
        board = numbered(self._board(), state, rules, values, preferred(state, rules))
        if remark != _WAIT and (thought := self._thoughts.get(tuple(self.work.value))):
            board = layout.flow([board, thought], gap=24)
        cards = []
        for way, there in zip(self._ways(state), successors):
            if way[:-1] == self.clicks and player != "chance" and (not rules.board or len(way) > 2):
                worth = f": worth {figure(values[there], rules)}" if values else ""
                card = drawn(there, after(rules.draw, state))
                cards.append(choice(card, way[-1] + worth, int(way[-1])))
        parts = [board, layout.titled("your moves", layout.flow(cards, 12))] if cards else [board]
        caption = remark or self._said + self._caption(state, player)
        self.show(layout.column(parts, gap=16).saying(caption))

    def _board(self) -> Picture:
        *earlier, state = self.path
        if self.rules.board:
            return self.rules.board(state, earlier[-1] if earlier else None, self.clicks)
        draws = [self.rules.draw, *(after(self.rules.draw, one) for one in earlier)]
        *past, now = [drawn(*pair) for pair in [*zip(self.path, draws)][-4:]]
        now = layout.titled("now", now.scaled(1.3).at_most(420, 420))
        past = [one.scaled(0.6).at_most(140, 140) for one in past]
        if not past:
            return now
        return layout.flow([now, layout.titled("before that", layout.flow(past[::-1], 10))], 40)

    def _caption(self, state: State, player: str) -> str:
        if player == "chance":
            return "Chance is to move. Press Computer's move."
        if player:
            return f"Your move, as {player.upper()}. Click to make it."
        value = self._checked.utility(state)
        if value == 0 and self.rules.win < math.inf:
            return "The game is drawn."
        if abs(value) >= self.rules.win:
            winner = "max" if value > 0 else "min"
            who = "" if not self._you else "You win! " if winner == self._you else "You lose. "
            return f"{who}{winner.upper()} has won. Press Undo, or Start again."
        return f"The game is over. It is worth {in_words(value, self.rules)} to MAX."


class Study(Match):
    has_a_computer = False

    def _caption(self, state: State, player: str) -> str:
        self._you = None  # so that nobody is told "You win"
        if player in ("max", "min"):
            wish = "highest" if player == "max" else "lowest"
            return f"{player.upper()} is to move, and wants the {wish} value. Click to move."
        return super()._caption(state, player)


def _called(function: object, work: Callable[[], Any]) -> tuple[Any, str]:
    """The result of some work that calls a learner's function, and what that printed."""
    if (ending := guarded(work, SECONDS)).mistake:
        raise CourseError(f"{name_of(function)} {ending.what}. {ending.where}".strip())
    return ending.value, ending.printed


def _name_among(options: Mapping[str, State], there: State) -> str:
    for name, state in options.items():
        if state == there:
            return name
    if name_for(there) in options:  # a state that has no test of equality
        return name_for(there)
    raise CourseError(f"The opponent returned {quote(there)}, which is not one of the successors.")


def _quick_search(state: State, rules: FullRules) -> Run:
    """Search as deeply as time allows. Here the limit is on time, since someone is waiting."""
    deadline = time.monotonic() + _THINKING

    def moves(here: State) -> Any:
        if time.monotonic() > deadline:
            raise Halt("It has run out of time.")
        return rules.moves(here)

    run, hurried = expectimax(state, rules, 1, rules.evaluate), replace(rules, moves=moves)
    try:
        return deepening(state, hurried, rules.evaluate, limit=10**9) or run
    except HasChance:
        for depth in range(2, DEEPEST):
            if run.outcome == "solved" or not (
                deeper := expectimax(state, hurried, depth, rules.evaluate)
            ):
                break
            run = deeper
        return run


def strength_chart(scores: Mapping[str, Mapping[int, Sequence[float]]]) -> Picture:
    """For each opponent and number of playouts, the average score, with an error bar."""
    rows = scores.values() if all(isinstance(row, Mapping) for row in scores.values()) else []
    matches = [games for row in rows for games in row.values()]
    if not matches or not all(games and 0 <= min(games) <= max(games) <= 1 for games in matches):
        raise CourseError("Give lists of scores from 0 to 1, as in {'random': {10: [1, 0.5, 1]}}.")
    sizes = sorted({playouts for row in rows for playouts in row})
    corners = [(sizes[0] / 1.3, 0), (sizes[-1] * 1.3, 100)]
    chart = Chart(corners, "playouts for each move (log scale)", "score, per cent", log="x")
    chart.x_ticks = list(sizes)
    body, key, said = chart.line([(x, 50) for x, _ in corners], palette.LINE), {}, []
    for (name, row), colour, dashes in zip(scores.items(), cycle(palette.SERIES), cycle(DASHES)):
        points = [(n, 100 * sum(games) / len(games)) for n, games in sorted(row.items())]
        body += chart.line(points, colour, dashes) + chart.dots(points, colour, 4.5)
        for playouts, games in row.items():
            (x, low), (_, high) = (chart.at((playouts, 100 * end)) for end in _interval(games))
            bar = f"M{x - 5:.1f} {low:.1f}h10m-5 0V{high:.1f}m-5 0h10"
            body += svg.tag("path", d=bar, stroke=colour, fill="none", stroke_width=1.5)
        key[f"against {name}"] = sample(colour, dashes)
        said.append(f"against {name}, " + ", ".join(f"{y:.0f}% with {x:,}" for x, y in points))
    return with_key(chart.picture(body), key).saying(f"The score by playouts: {'; '.join(said)}.")


def _interval(games: Sequence[float]) -> tuple[float, float]:
    """Where the true score lies, 95 times in 100, by Wilson's formula."""
    n, share, z = len(games), sum(games) / len(games), 1.96
    middle = (share + z * z / (2 * n)) / (1 + z * z / n)
    half = z * math.sqrt(share * (1 - share) / n + (z / (2 * n)) ** 2) / (1 + z * z / n)
    return middle - half, middle + half
