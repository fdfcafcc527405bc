"""Put the moves in order, so that alpha-beta reads less. Importing this loads ipywidgets."""

from collections.abc import Collection
from dataclasses import replace

from coursekit.core.games import Rules, State, minimax
from coursekit.core.search import ROOT
from coursekit.display import Picture, layout, palette, svg
from coursekit.display.game import Game
from coursekit.errors import CourseError
from coursekit.games.lists import random_tree
from coursekit.games.replay import Replay, alpha_beta_replay
from coursekit.games.rules import FullRules, in_figures
from coursekit.games.tree_pictures import key_to, whole_tree, with_player
from coursekit.words import quote

_FEWEST = 11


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
        replay = alpha_beta_replay(self.start, self.path[-1])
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
        return alpha_beta_replay(self.start, self.follow(moves)[-1]).leaves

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
