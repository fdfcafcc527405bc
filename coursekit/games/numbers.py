"""A number for each move, written on the board where that move is made."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from coursekit.core.games import Evaluate, Rules, State
from coursekit.display import Picture, layout, palette, svg
from coursekit.display.picture import after, drawn
from coursekit.errors import CourseError
from coursekit.games.rules import Checked, FullRules, in_figures, in_full
from coursekit.words import count

Numbers = Mapping[State, float]  # for some of a state's successors
Best = Callable[..., float]  # max or min

_SHADES = {"max": (palette.BLUE, "#b3d9f0"), "min": (palette.RED, "#f5c9a8")}


def preferred(state: State, rules: Rules) -> Best:
    return min if rules.to_move(state) == "min" else max


def figure(number: float, rules: FullRules) -> str:
    if 1 < rules.win <= abs(number):
        return "MAX wins" if number > 0 else "MIN wins"
    return in_figures(round(number, 2))


def numbered(
    board: Picture, state: State, rules: FullRules, numbers: Numbers, best: Best
) -> Picture:
    """The best numbers are green, unless all are equal. Clicks pass through to the board."""
    top = best(numbers.values()) if len(set(numbers.values())) > 1 else None
    body, said = "", []
    for there, spot in zip(rules.moves(state), rules.spots(state) if rules.spots else ()):
        if there in numbers:
            x, y = (board.height * part for part in spot)
            body += _label(figure(numbers[there], rules), numbers[there] == top).centred(x, y)
            said.append(figure(numbers[there], rules))
    body = board.body + svg.tag("g", body, pointer_events="none")
    return replace(board, body=body, description=f"The moves are worth {', '.join(said)}.")


def _label(words: str, is_best: bool) -> Picture:
    fill, ink = (palette.GREEN, palette.WHITE) if is_best else (palette.WHITE, palette.INK)
    size, weight = 12 if " " in words else 15, "bold" if is_best else "normal"
    text = layout.column([layout.words(word, size, ink) for word in words.split()], -3, centre=True)
    width, height = max(24, text.width + 9), text.height + 3
    body = svg.rect(0, 0, width, height, rx=8, fill=fill, stroke=palette.LINE)
    body += svg.tag("g", text.centred(width / 2, height / 2), font_weight=weight)
    return Picture(width, height, body, words)


def draw_moves(state: State, rules: Rules, values: Numbers) -> Picture:
    """The value of each move. Those that are best for the player who moves are green."""
    full, best = in_full(rules), preferred(state, rules)
    if full.spots and full.board:
        board = drawn(state, full.draw)
        board = board.scaled(full.board(state, None, ()).height / board.height)
        return numbered(board, state, full, values, best)
    cards = []
    for there, value in values.items():
        parts = [
            drawn(there, full.draw),
            _label(figure(value, full), value == best(values.values())),
        ]
        cards.append(layout.column(parts, gap=4, centre=True))
    return layout.flow(cards or [layout.words("no moves")], gap=12)


def draw_depths(state: State, rules: Rules, table: Mapping[int, Numbers]) -> Picture:
    """A row for each depth, with the value of each move. The best of a row are green."""
    full, best, body = in_full(rules), preferred(state, rules), ""
    if not isinstance(table, Mapping) or not table:
        raise CourseError("Give a dictionary from each depth to the values of the successors.")
    successors = list(full.moves(state))
    for n, name in enumerate(_names(state, full)):
        body += svg.text(95 + 54 * n, 8, name, 15, font_weight="bold")
    for row, (depth, values) in enumerate(table.items()):
        body += svg.text(0, 36 + 32 * row, f"depth {depth}", 14, "start")
        for n, there in enumerate(successors):
            if there in values:
                label = _label(figure(values[there], full), values[there] == best(values.values()))
                body += label.centred(95 + 54 * n, 36 + 32 * row, 0.95)
    said = f"The moves' values, to depth {max(table)}."
    return Picture(68 + 54 * len(successors), 20 + 32 * len(table), body, said)


def draw_two_moves(state: State, rules: Rules, evaluate: Evaluate) -> Picture:
    """Each move, over the evaluations of all the replies to it. The best ones pass up."""
    full, best = in_full(rules), preferred(state, rules)
    guess = Checked(full, math.inf, False).guessing(evaluate)
    replies, values = {}, {}
    for there in full.moves(state):
        ends = full.moves(there) or [there]
        replies[there] = [guess(end) if full.moves(end) else full.utility(end) for end in ends]
        values[there] = preferred(there, rules)(replies[there])
    if not values or len(values) > 9:
        raise CourseError("Give a state that has from 1 to 9 moves.")
    middle, body, top = 60 + 50 * len(values), "", best(values.values())
    for n, (there, numbers) in enumerate(replies.items()):
        x, is_best = 110 + 100 * n, values[there] == top
        line = (palette.GREEN, 4) if is_best else (palette.LINE, 1.3)
        body += svg.line((middle, 110), (x, 150), *line)
        body += _label(figure(values[there], full), is_best).centred(x, 160)
        body += drawn(there, after(full.draw, state)).at_most(90, 90).centred(x, 220)
        for row, number in enumerate(numbers):
            if number == values[there]:
                body += svg.rect(x - 22, 272 + 20 * row, 44, 19, rx=6, fill=palette.PALE_GREEN)
            body += svg.text(x, 281 + 20 * row, figure(number, full), 14)
    body += drawn(state, full.draw).at_most(110, 105).centred(middle, 53)
    body += _label(figure(top, full), True).centred(middle + 80, 50)
    rows = max(map(len, replies.values()))
    body += svg.text(0, 160, "best reply", 13, "start", fill=palette.MUTED)
    for row in range(rows):
        body += svg.text(0, 281 + 20 * row, f"reply {row + 1}", 13, "start", fill=palette.MUTED)
    worths = ", ".join(figure(value, full) for value in values.values())
    said = f"After the best reply, the moves are worth {worths}."
    return Picture(2 * middle - 60, 275 + 20 * rows, body, said)


def _names(state: State, rules: FullRules) -> list[str]:
    """Each move is named by its clicks, such as a column, or else by its place in the list."""
    if rules.clicks:
        return [" ".join(clicks) for clicks in rules.clicks(state)]
    return [str(n) for n, _ in enumerate(rules.moves(state), 1)]


def draw_visits(root: Any, rules: Rules) -> Picture:
    """The top of a Monte Carlo tree. A node has a `state`, `children`, `visits` and a `total`."""
    full, children = in_full(rules), {child.state: child for child in root.children}
    top = drawn(root.state, full.draw)
    counts = {state: child.visits for state, child in children.items()}
    top = numbered(top.scaled(170 / top.width), root.state, full, counts, max)
    successors = list(full.moves(root.state))
    middle, below = max(170, 140 * len(successors)) / 2, top.height + 70
    body, height = top.at(middle - 85, 0), top.height
    for n, there in enumerate(successors):
        child, x, lines = children.get(there), 140 * n + 70, ["untried", ""]
        if child:
            lines = [count(child.visits, "visit"), f"average {signed(child.total / child.visits)}"]
            start = middle + (x - middle) / 8, top.height + 8
            body += svg.line(
                start, (x, below - 8), palette.MUTED, 1 + 12 * child.visits / root.visits
            )
        board = drawn(there, after(full.draw, root.state))
        parts = [
            board.scaled(120 / board.width),
            *(layout.words(one, 13, palette.INK) for one in lines),
        ]
        card = layout.column(parts, gap=3, centre=True)
        body, height = body + card.at(x - card.width / 2, below), below + card.height
    visits = [str(children[there].visits if there in children else 0) for there in successors]
    return Picture(2 * middle, height, body, f"The visits to the moves are {', '.join(visits)}.")


def draw_shape(root: Any, rules: Rules) -> Picture:
    """A whole Monte Carlo tree. A node is as wide as its visits, with its children under it.

    The way down by the most visited children is dark, and the rest is pale.
    """
    full, unit, bars, labels = in_full(rules), 450 / root.visits, "", ""
    waiting, expected = [(root, 0.0, 0, count(root.visits, "playout"))], [root]
    for node, x, depth, name in waiting:
        width, mover = unit * node.visits, full.to_move(node.parent.state) if depth else ""
        dark, pale = _SHADES.get(mover, (palette.MUTED, palette.SHADE))
        fill, ink = (dark, palette.WHITE) if node in expected else (pale, palette.INK)
        bars += svg.rect(x, 22 * depth, width - 1 if width > 5 else width + 0.3, 20, fill=fill)
        labels += svg.text(x + width / 2, 22 * depth + 10, name, 12, fill=ink) * (width > 13)
        if node in expected and node.children:
            expected.append(max(node.children, key=lambda child: child.visits))
        children = {child.state: child for child in node.children}
        moves = zip(full.moves(node.state), _names(node.state, full)) if children else ()
        for there, name in moves:
            if child := children.get(there):
                waiting.append((child, x, depth + 1, name))
                x += unit * child.visits
    said = f"The tree has {len(waiting):,} nodes, and is {count(depth, 'move')} deep."
    tree = Picture(450, 22 * max(8, depth + 1), bars + labels, "")
    board = drawn(root.state, full.draw).at_most(120, 120)
    key = (
        "Each bar is marked with the column or square that was played: MAX's in blue, and MIN's in "
        "orange. The dark bars are the most visited, so they are how it expects the game to go."
    )
    return layout.column([layout.row([board, layout.paragraph(key, 300, 11)]), tree], 6).saying(
        said
    )


def signed(value: float) -> str:
    return "+" * (round(value, 2) > 0) + in_figures(round(value, 2) or 0)


def in_a_sum(average: float, bonus: float) -> str:
    average, bonus = round(average, 2) + 0, round(bonus, 2)  # so that the figures add up
    return f"{average:.2f} + {bonus:.2f} = {average + bonus:.2f}".replace("-", "−")
