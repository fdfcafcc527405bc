"""Alpha-beta by hand: its decisions, and its order of moves. Importing this loads ipywidgets."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from coursekit.core.games import Rules, State, alpha_beta, minimax
from coursekit.core.search import ROOT
from coursekit.display import Picture, layout, palette, svg
from coursekit.display.box import button
from coursekit.display.game import Game
from coursekit.errors import CourseError
from coursekit.games.lists import from_lists, random_tree
from coursekit.games.replay import Bounds, Node, Replay, Step
from coursekit.games.rules import FullRules, in_figures
from coursekit.games.tree_pictures import tree_film, whole_tree, with_player
from coursekit.words import quote

_RISES, _FALLS, _SAME, _CUT = _ANSWERS = "α rises", "β falls", "No change", "Cut"
_MOST_NODES, _FEWEST = 31, 11


def _searched(state: State, rules: FullRules) -> Replay:
    replay = Replay(state, rules, None, True)
    alpha_beta(replay.start, replay.rules)
    return replay.finished()


def _returned(node: Node) -> float:
    """What lesson 13's search returns, which after a cut is only a limit."""
    values = [_returned(child) for child in node.children or () if child.is_done]
    return (max if node.player == "max" else min)(values, default=node.low)


def _passed_up(value: float, player: str, bounds: Bounds) -> tuple[str, Bounds, str]:
    """The change that a value makes, the new bounds, and the same in words."""
    (alpha, beta), figures = bounds, in_figures(value)
    if player == "max":
        if value > alpha:
            return _RISES, (value, beta), f"α rose to {figures}"
        return _SAME, bounds, f"MAX was already sure of α = {in_figures(alpha)}"
    if value < beta:
        return _FALLS, (alpha, value), f"β fell to {figures}"
    return _SAME, bounds, f"MIN was already sure of β = {in_figures(beta)}"


class _Question(NamedTuple):
    frame: int
    change: str
    answer: str  # the change, or a cut if it leads to one
    why: str


class CutsByHand(Game[int]):
    """Whenever a value is passed up, it asks what that does to alpha and beta."""

    def __init__(self, replay: Replay, puzzle: str) -> None:
        steps, known = list[Step](), dict[Node, Bounds]()
        self.questions: list[_Question] = []
        for step, following in zip(replay.steps, replay.steps[1:]):
            node, parent = step.node, step.node.parent
            if not step.is_an_end:
                known[node] = step.bounds
                steps.append(step)
                continue
            assert parent  # only the last step is the root's
            asked = f"A value of {in_figures(_returned(node))} goes up to {parent.player.upper()}."
            notes, before = {node: step.notes[node]}, known[parent]
            steps.append(
                Step(node, f"{asked} What happens?", True, notes, step.skipped, "", before)
            )
            change, known[parent], why = _passed_up(_returned(node), parent.player, before)
            answer = _CUT if following.skipped else change
            why += ", so α ≥ β, and the other moves were cut" * (answer == _CUT)
            self.questions.append(_Question(len(steps), change, answer, why))
            steps.append(step)
        replay.steps = [*steps, replay.steps[-1]]
        self.steps, self.film = replay.steps, tree_film(replay, replay.full.draw, "")
        buttons = [button(partial(self.make, one), "Answer", one) for one in _ANSWERS]
        super().__init__("cuts", puzzle, buttons)
        self.add_class("ck-game")

    def follow(self, moves: list[str]) -> list[int]:
        if len(moves) > len(self.questions):
            raise CourseError("The search is over.")
        for move, (_, change, answer, _) in zip(moves, self.questions):
            if move != answer:
                raise CourseError(_why_not(move, change))
        return [len(moves)]

    def redraw(self, remark: str = "") -> None:
        done = self.path[-1]
        frame, caption = len(self.steps), "The search is over, and you made every decision."
        if done < len(self.questions):
            frame = self.questions[done].frame
            caption = self.steps[frame - 1].caption
        news = f"Yes: {self.questions[done - 1].why}." if done else ""
        self.show(self.film.frame(frame).saying(f"{remark or news} {caption}".strip()))


def _why_not(move: str, change: str) -> str:
    if move == change:
        return "It does, but compare the new α and β. There is a better answer."
    if move == _CUT:
        return "No: a cut needs α ≥ β, and a move that is left to skip."
    if move == _SAME:
        return "No: that player can now be sure of something better."
    if move == _RISES:
        return "No: α rises only where MAX moves, and only for a value above α."
    return "No: β falls only where MIN moves, and only for a value below β."


def play_cuts(tree: Any) -> CutsByHand:
    """Make the decisions of alpha-beta, on a tree that is given as lists inside lists."""
    start, rules = from_lists(tree)
    if not 1 < len(whole_tree(start, rules).nodes) <= _MOST_NODES:
        raise CourseError(f"Give a tree with 2 to {_MOST_NODES} nodes, and not {quote(tree)}.")
    return CutsByHand(_searched(start, rules), repr(tree))


class OrderByHand(Game[FullRules]):
    """A move is a node's path in the tree as it began. That node becomes its parent's first."""

    def __init__(self) -> None:
        self.start, self.rules = random_tree(3, "worst")
        super().__init__("order", "")
        self.add_class("ck-game")

    def follow(self, moves: list[list[int]]) -> list[FullRules]:
        latest = {tuple(path): n for n, path in enumerate(moves, 1)}

        def in_order(state: State) -> list[State]:
            return sorted(self.rules.moves(state), key=lambda there: -latest.get(there, 0))

        return [replace(self.rules, moves=in_order)]

    def pick(self, part: str) -> None:
        self.make([int(place) for place in part.split()])

    def redraw(self, remark: str = "") -> None:
        replay = _searched(self.start, self.path[-1])
        read = [node.state for node in replay.tree() if node.is_done]
        caption = f"Alpha-beta reads {replay.leaves} of the 27 leaves. "
        caption += "No order does better!" if replay.leaves == _FEWEST else "Click a node."
        moved = [tuple(path) for path in self.work.value[-1:]]
        self.show(_flat(self.start, self.path[-1], read, moved=moved).saying(remark or caption))


def play_order() -> OrderByHand:
    """Put the moves of a tree with 27 leaves in order, so that alpha-beta reads few of them."""
    return OrderByHand()


def draw_proofs() -> Picture:
    """That tree in its best order, twice: with the leaves that show each limit on its value."""
    (start, rules), parts = random_tree(3, "best"), []
    value = minimax(start, rules)[0]
    for player, colour, words in ("max", palette.BLUE, "more"), ("min", palette.RED, "less"):
        proof = [start]
        for state in proof:
            proof += rules.moves(state)[: 1 if rules.to_move(state) == player else None]
        leaves = sum(not rules.moves(state) for state in proof)
        title = f"{player.upper()} can make sure of {value} or {words}: {leaves} leaves prove it."
        parts.append(layout.titled(title, _flat(start, rules, proof, colour)))
    return layout.column(parts, gap=16)


def _flat(
    start: State,
    rules: Rules,
    lit: Collection[State],
    colour: str = "",
    moved: Collection[State] = (),
) -> Picture:
    """Every node with its true value, and those not `lit` in grey. With no colour, they are cut."""
    tree, drop = whole_tree(start, rules), 44 if colour else 65
    grid = tree.grid(range(len(tree.nodes)))
    lanes, levels = (max(place) + 1 for place in zip(*grid.values()))
    at = [
        (780 * (lane + 0.5) / lanes, 15 + drop * level) for _, (lane, level) in sorted(grid.items())
    ]
    edges = marks = ""
    for node, parent, (x, y) in zip(tree.nodes, tree.parents, at):
        is_lit, value = node.state in lit, in_figures(minimax(node.state, rules)[0])
        ink = palette.INK if is_lit else palette.LINE
        if node.state in moved:
            marks += svg.circle(x, y if node.player else y + 10, 16, fill=palette.PALE_ORANGE)
        if node.player:
            sign = with_player(Picture(0, 0, "", ""), node.player).centred(x, y, 0.8)
            marks += svg.tag("g", sign, opacity=1 if is_lit else 0.3)
            marks += svg.text(x + 15, y + 3 - 11 * (parent == ROOT), value, 14, "start", fill=ink)
        else:
            marks += svg.text(x, y + 10, value, 14, fill=ink)
        if parent == ROOT:
            continue
        style = (colour or palette.MUTED, 3 if colour else 1.5) if is_lit else (palette.SHADE, 1.2)
        edges += svg.line(at[parent], (x, y), *style)
        if not colour and not is_lit and tree.nodes[parent].state in lit:
            middle = (at[parent][0] + 3 * x) / 4, (at[parent][1] + 3 * y) / 4
            marks += svg.text(*middle, "✗", 17, fill=palette.RED)
        path = " ".join(map(str, node.state))
        marks += svg.rect(x - 14, y - 14, 48 if node.player else 28, 36, opacity=0, data_pick=path)
    return Picture(780, 35 + drop * (levels - 1), edges + svg.tag("g", marks, **svg.HALO), "a tree")
