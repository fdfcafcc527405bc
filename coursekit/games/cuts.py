"""Alpha-beta, with its decisions made by hand. Importing this loads ipywidgets."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from coursekit.display.box import button
from coursekit.display.game import Game
from coursekit.errors import CourseError
from coursekit.games.lists import from_lists
from coursekit.games.replay import Bounds, Node, Replay, Step, alpha_beta_replay
from coursekit.games.rules import in_figures
from coursekit.games.tree_pictures import tree_film, whole_tree
from coursekit.words import quote

_RISES, _FALLS, _NEITHER, _GO_ON, _CUT = "α rises", "β falls", "Neither", "Go on", "Cut"
_MOST_NODES = 31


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
            f"MAX can force {alpha} or more here, so MIN will prefer its earlier {beta}.",
        )
        if player == "min":
            why = f"MIN can force {beta} or less here, so MAX will prefer its earlier {alpha}."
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
                other = move in (_RISES, _FALLS) and move[0] not in question.why
                rule = "only MAX raises α, and only MIN lowers β."
                raise CourseError(f"No: {rule if other else question.why}")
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
    return CutsByHand(alpha_beta_replay(start, rules), repr(tree))
