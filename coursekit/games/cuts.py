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
from coursekit.games.tree_pictures import key_to, tree_film, whole_tree, with_player
from coursekit.words import quote

_RISES, _FALLS, _NEITHER, _GO_ON, _CUT = "α rises", "β falls", "Neither", "Go on", "Cut"
_MOST_NODES, _FEWEST = 31, 11


def _searched(state: State, rules: FullRules) -> Replay:
    replay = Replay(state, rules, None, True)
    alpha_beta(replay.start, replay.rules)
    return replay.finished()


def _returned(node: Node) -> float:
    """What lesson 13's search returns, which after a cut is only a limit."""
    values = [_returned(child) for child in node.children or () if child.is_done]
    return (max if node.player == "max" else min)(values, default=node.low)


class _Question(NamedTuple):
    frame: int
    words: str
    options: tuple[str, ...]
    answer: str
    why: str


def _what_changes(frame: int, node: Node, player: str, bounds: Bounds) -> _Question:
    (alpha, beta), figures = bounds, in_figures(value := _returned(node))
    limit = "" if node.low == node.high else " or more" if node.low == value else " or less"
    name, bound, side = ("α", alpha, "above") if player == "max" else ("β", beta, "below")
    answer = _NEITHER
    why = f"{player.upper()} was already sure of {name} = {in_figures(bound)}, "
    why += f"and {figures} is not {side} that."
    if value > alpha if player == "max" else value < beta:
        answer = _RISES if player == "max" else _FALLS
        why = (
            f"{player.upper()} was choosing, and {figures} is {side} {name} = {in_figures(bound)}."
        )
    words = f"Next: {figures}{limit} goes up to {player.upper()}, which has {_both(bounds)}."
    words += " What changes?"
    return _Question(frame, words, (_RISES, _FALLS, _NEITHER), answer, why)


def _both(bounds: Bounds) -> str:
    return "α = {} and β = {}".format(*map(in_figures, bounds))


def _whether_to_cut(frame: int, player: str, bounds: Bounds) -> _Question:
    alpha, beta = map(in_figures, bounds)
    answer, why = _GO_ON, "α is still below β, so the next move may matter."
    if bounds[0] >= bounds[1]:
        answer, why = (
            _CUT,
            f"MAX can force {alpha} or more here, so MIN will keep the {beta} above.",
        )
        if player == "min":
            why = f"MIN can force {beta} or less here, so MAX will keep the {alpha} above."
    words = f"Now it has {_both(bounds)}, and another move to try. Go on, or cut?"
    return _Question(frame, words, (_GO_ON, _CUT), answer, why)


class CutsByHand(Game[int]):
    """Whenever a value is passed up, it asks what changes, and then whether to go on."""

    def __init__(self, replay: Replay, puzzle: str) -> None:
        steps, bounds, self.questions = list[Step](), dict[Node, Bounds](), list[_Question]()
        for step in replay.steps:
            node, parent = step.node, step.node.parent
            if not step.is_an_end or not parent:
                bounds[node] = step.bounds
                steps.append(step)
                continue
            # The step is shown twice: before the value has gone up, and after.
            (alpha, beta), value = bounds[parent], _returned(node)
            steps.append(replace(step, notes={node: step.notes[node]}, bounds=(alpha, beta)))
            self.questions.append(_what_changes(len(steps), node, parent.player, (alpha, beta)))
            is_max = parent.player == "max"
            bounds[parent] = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
            steps.append(replace(step, node=parent, is_an_end=False, bounds=bounds[parent]))
            if parent.children and node is not parent.children[-1]:
                self.questions.append(_whether_to_cut(len(steps), parent.player, bounds[parent]))
        replay.steps, leaves = steps, sum(not node.player for node in replay.tree())
        self.ending = f"Done! The value is {in_figures(replay.root.low)}, "
        self.ending += f"and you read {replay.leaves} of the {leaves} leaves."
        self.film = tree_film(replay, replay.full.draw, "")
        answers = _RISES, _FALLS, _NEITHER, _GO_ON, _CUT
        self.buttons = [button(partial(self.make, one), "Answer", one) for one in answers]
        super().__init__("cuts", puzzle, self.buttons)
        self.add_class("ck-game").add_class("ck-two-lines")

    def follow(self, moves: list[str]) -> list[int]:
        if len(moves) > len(self.questions):
            raise CourseError("The search is over.")
        for move, question in zip(moves, self.questions):
            if move != question.answer:
                raise CourseError(f"No: {question.why}")
        return [len(moves)]

    def redraw(self, remark: str = "") -> None:
        done = self.path[-1]
        end = _Question(self.film.steps[-1], self.ending, (), "", "")
        question = [*self.questions, end][done]
        for one in self.buttons:
            one.disabled = one.description not in question.options
        news = remark or (f"Yes: {self.questions[done - 1].why}" if done else "")
        self.show(self.film.frame(question.frame).saying(f"{news}\n{question.words}".strip()))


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
        moves, hint = self.work.value, list[State]()
        if replay.leaves == _FEWEST:
            caption += "No order does better!"
        elif not moves:
            caption += "Click a node."
        elif (before := self._leaves(moves[:-1])) != replay.leaves:
            caption += f"It read {before} before."
        else:
            caption += "That made no difference yet. Try the one in the dashed ring."
            hint = [self._helpful(replay)]
        moved = [tuple(path) for path in moves[-1:]]
        picture = _flat(self.start, self.path[-1], read, moved=moved, ringed=hint)
        words = layout.words("✗ is a cut, and what is faded is never read.")
        key = layout.row([key_to({"max", "min"}, {}), words], gap=18)
        self.show(layout.column([picture, key]).saying(remark or caption))

    def _leaves(self, moves: list[list[int]]) -> int:
        return _searched(self.start, self.follow(moves)[-1]).leaves

    def _helpful(self, replay: Replay) -> State:
        """Of the best moves that are not yet first, the one that saves most."""
        rules = self.path[-1]
        best = {minimax(node.state, rules)[1] for node in replay.tree() if node.is_done}
        late = sorted(one for one in best if one and one != rules.moves(one[:-1])[0])
        return min(late, key=lambda one: self._leaves([*self.work.value, list(one)]))


def play_order() -> OrderByHand:
    """Put the moves of a tree with 27 leaves in order, so that alpha-beta reads few of them."""
    return OrderByHand()


def draw_proof(player: str) -> Picture:
    """That tree in its best order, with the part that shows what this player can make sure of."""
    if player not in ("max", "min"):
        raise CourseError(f"The player is 'max' or 'min', and not {quote(player)}.")
    start, rules = random_tree(3, "best")
    proof = [start]
    for state in proof:
        proof += rules.moves(state)[: 1 if rules.to_move(state) == player else None]
    leaves = sum(not rules.moves(state) for state in proof)
    colour = palette.BLUE if player == "max" else palette.RED
    return _flat(start, rules, proof, colour).saying(f"A proof that has {leaves} of the 27 leaves.")


def _flat(
    start: State,
    rules: Rules,
    lit: Collection[State],
    colour: str = "",
    moved: Collection[State] = (),
    ringed: Collection[State] = (),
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
        if node.state in ringed:
            ring = {"stroke": palette.GREEN, "stroke_dasharray": "4 3", "fill": "none"}
            marks += svg.circle(x, y if node.player else y + 10, 16, **ring)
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
