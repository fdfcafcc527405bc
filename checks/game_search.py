"""The exercises of lesson 13."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from coursekit import games
from coursekit.checks import Attempt, Wrong, edit, exercise
from coursekit.checks.game_judges import SEARCHES, Tree, any_tree, game_of, on_a_tree, tree_picture
from coursekit.checks.judges import a_number, as_number
from coursekit.display import Picture, as_text
from coursekit.games import connect_four, nim
from coursekit.games.replay import Replay, Step
from coursekit.games.tree_pictures import tree_film
from coursekit.guard import Stop
from coursekit.words import label, number, quote, series

_MINIMAX = """
            successors = rules.moves(state)
            if not successors:
                return rules.utility(state)
            values = [{} for there in successors]
            return max(values) if rules.to_move(state) == "max" else min(values)
"""

exercise(
    "games.predict-value",
    call=as_number,
    picture=lambda *_: games.draw_tree(*games.from_lists([[[3, 8], [6, 1]], [[9, 5], [2, 4]]])),
    wrong={
        "MIN helps MAX": ("That is the best leaf, and MIN will not go there.", "tree_value = 9"),
        "swaps the players": ("MAX moves first, and again on the third level.", "tree_value = 3"),
        "MIN at the top": ("At the top, MAX takes the higher of the two.", "tree_value = 4"),
        "skips a level": ("That is a MAX node's value. MIN chooses above it.", "tree_value = 8"),
    },
    praise="The values rise from the leaves: highest, then lowest, then highest.",
    hints=[
        "Begin with the four nodes just above the leaves. Who moves there?",
        "Those are worth 8, 6, 9 and 4. MIN chooses between the first two, and between the last two.",
    ],
)

_TO_CUT = [[[6, 3], [7, 2]], [[8, 5], [4, 9]], [[1, 0], [10, 11]]]

exercise(
    "games.predict-cuts",
    any_order=True,
    picture=lambda *_: games.draw_tree(*games.from_lists(_TO_CUT)),
    wrong={
        "only MAX cuts": ("That is one cut. A MIN node can be cut too.", "skipped = [2]"),
        "only MIN cuts": ("That is one cut. There is another on the left.", "skipped = [10, 11]"),
        "part of a node": ("A cut skips all that is below a move.", "skipped = [2, 11]"),
        "cuts before reading": (
            "A node is cut only after one of its leaves has shown that it is not wanted.",
            "skipped = [7, 2, 10, 11]",
        ),
        "cuts a hopeful node": (
            "After a low leaf, MAX may still find something better, so it reads the next.",
            "skipped = [2, 0, 10, 11]",
            "skipped = [2, 9, 10, 11]",
            "skipped = [2, 9, 0, 10, 11]",
        ),
        "lists those read": (
            "Those are the leaves that it reads.",
            "skipped = [6, 3, 7, 8, 5, 4, 9, 1, 0]",
        ),
    },
    praise="One cut skips a leaf, and the other a whole node.",
    hints=[
        "After the leaves 6 and 3, MIN can hold MAX to 6. What does the 7 then tell MIN?",
        "The middle branch is worth 8. When the leaves 1 and 0 have been read, what is the most that "
        "the right branch can be worth?",
    ],
)

exercise(
    "games.pins",
    cases=[
        (pins, player)
        for pins in ("I", "..", "II", "I.I", "III", "II.I")
        for player in ("max", "min")
    ],
    hidden=lambda rng: ("".join(rng.choices("II.", k=7)), rng.choice(["max", "min"])),
    any_order=True,
    draw=lambda state: as_text(f"{state[0]} {state[1][:3]}"),
    wrong={
        "keeps the turn": (
            "After a move, it is the other's turn.",
            edit(", other))", ", player))"),
        ),
        "only one pin": ("Two neighbours may fall together.", edit("(1, 2)", "(1,)")),
        "closes the gap": ("A fallen pin leaves a dot.", edit(' + "." * size', "")),
        "knocks down a gap": (
            "Each place that is hit must hold a pin.",
            edit('pins[n : n + size] == "I" * size', 'pins[n] == "I" and n + size <= len(pins)'),
            edit('pins[n : n + size] == "I" * size', "n + size <= len(pins)"),
        ),
        "leaves out the player": (
            "A state is a pair: the pins, and who is to move.",
            edit("((pins[:n]", "(pins[:n]") + edit(":], other))", ":])"),
        ),
    },
    hints=[
        "For each place n, try one pin and then two. pins[n : n + 2] == 'II' tests for a pair.",
        "The new row is pins[:n] + '..' + pins[n + 2 :], and the player changes.",
    ],
)

exercise(
    "games.best-moves",
    cases=[((1,), "max"), ((2,), "max"), ((2,), "min"), ((0,), "max"), ((1, 1), "max")]
    + [((1, 2), "min"), ((1, 1, 1), "max"), ((1, 2, 2), "min"), ((2, 3), "max")],
    hidden=lambda rng: (tuple(rng.choices([1, 2], k=3)), rng.choice(["max", "min"])),
    call=lambda answer, state: answer(state, nim.RULES),
    describe=lambda state: f"In Nim, from {state}",
    draw=nim.draw,
    any_order=True,
    replaces=SEARCHES,
    wrong={
        "MIN helps MAX": (
            "It takes the highest value for both players. MIN wants the lowest.",
            edit(
                "= minimax(state, rules)",
                "= max([-9] + [minimax(s, rules) for s in rules.moves(state)])",
            ),
        ),
        "only the first": (
            "Several moves may be equally good.",
            edit("== value]", "== value][:1]"),
        ),
        "only wins": (
            "If every move loses, they are all equally good.",
            edit("= minimax(state, rules)", "= 1 if rules.to_move(state) == 'max' else -1"),
        ),
        "gives the values": ("Return the successors themselves.", edit("[there for", "[value for")),
    },
    hints=[
        "Find the value of each successor. Which value does the player to move want?",
        "The state's own value is that of its best successors, whoever is to move.",
    ],
)


def _to_a_depth(answer: Any, case: tuple[Tree, str, int]) -> Any:
    start, rules = game_of(*case[:2])

    def evaluate(state: Any) -> float:
        if not rules.moves(state):
            raise Stop(
                "evaluates a finished game",
                "evaluates a game that is over. Test for that first, and give its utility",
            )
        return 10 * len(state) + sum(state)

    return answer(start, rules, case[2], evaluate)


_DEEP = [[[1, 8], [6, 2]], [[4, 9], [5, 3]]]

exercise(
    "games.depth",
    starter=f'''
        def limited(state, rules, depth, evaluate):
            """The value for MAX, looking only `depth` moves ahead."""{_MINIMAX.format("limited(there, rules, depth, evaluate)")}
    ''',
    cases=[([1, 2], "+", 2), ([1, 2], "+", 0), ([1, 2], "+", 1), ([[1, 2], 30], "+-", 1)]
    + [(_DEEP, players, depth) for players in ("+-+", "-+-", "++-") for depth in (1, 2, 3, 5)],
    hidden=lambda rng: (any_tree(rng, 4), "".join(rng.choices("+-", k=4)), rng.randint(1, 4)),
    call=_to_a_depth,
    describe=lambda case: f"On this tree, with a depth of {case[2]}",
    picture=lambda case, _: tree_picture(*case[:2]),
    advice="Here evaluate gives 0 at the top, 10 or more after one move, and 20 or more after two.",
    replaces=SEARCHES,
    wrong={
        "never stops": ("Each call must pass on one less depth.", edit("depth - 1", "depth + 0")),
        "one move too far": ("It evaluates at a depth of 0, and not below.", edit("== 0", "< 0")),
        "one move too few": ("With a depth of 1, it still makes one move.", edit("== 0", "<= 1")),
        "goes by the depth": (
            "Ask rules.to_move who moves. The depth does not tell you.",
            edit('rules.to_move(state) == "max"', "depth % 2 == 0"),
            edit('rules.to_move(state) == "max"', "depth % 2 == 1"),
        ),
        "evaluates a finished game": edit("if not successors:", "if not successors and depth:"),
    },
    hints=[
        "Pass depth - 1 to each inner call.",
        "After the test for a finished game, return evaluate(state) if depth is 0.",
    ],
)


def _leaves_read(answer: Any, case: tuple[Tree, str]) -> tuple[Any, list[Any]]:
    """The value, and where each leaf is that was read."""
    (start, rules), read = game_of(*case), list[Any]()
    spy = replace(rules, utility=lambda state: read.append(state) or rules.utility(state))
    return answer(start, spy), list(dict.fromkeys(read))


def _replayed(case: tuple[Tree, str], read: list[Any]) -> Replay:
    replay = Replay(*game_of(*case), depth=None, shows_bounds=True)
    for path in read:
        state = replay.start
        for place in path:
            state = replay.rules.moves(state)[place]
        replay.rules.utility(state)
    return replay.finished()


def _at(replay: Replay, step: Step) -> Picture:
    return tree_film(replay, replay.full.draw, "", blames=True).frame(replay.steps.index(step) + 1)


def _cuts_rightly(case: tuple[Tree, str], result: Any) -> bool:
    """Every cut is safe, by the leaves read so far; and a leaf that is beyond a bound ends its node."""
    (got, read), replay = result, _replayed(case, result[1])
    leaves = series([replay.full.utility(path) for path in read], 12)
    if step := replay.wrong_cut:
        said = f"your search reads {leaves}. {step.caption}"
        raise Wrong(said, "cuts too soon", _at(replay, step))
    truth = games.minimax(*game_of(*case)).value
    if a_number(got, "your search returns") != truth or not read:
        said = f"your search reads {leaves}, and returns {quote(got)}. The value is {truth}."
        raise Wrong(said, "wrong value")
    if step := replay.missed_cut:
        said = f"your value is right. But after the leaf {number(step.node.low)}, alpha is above beta, "
        said += "and your search goes on to the next leaf, which cannot matter."
        raise Wrong(said, "misses a cut", _at(replay, step))
    return True


_CUT, _DOWN = "alpha >= beta", "rules, alpha, beta)"
_SMALL: list[Tree] = [
    5,
    [1, 2],
    [2, 1],
    [-2, -1],
    [3, [2, 4]],
    [3, [4, 2]],
    [3, [4, 5]],
    [[3, 5], [4, 6]],
]
_SMALL += [
    [[5, 3], [4, 6]],
    [[4, 2], [3, 1]],
    [3, [3, 1]],
    [[3, 12], [2, 4]],
    [[5, [6, 9]]],
    [[5, [3, 9]]],
]
_SMALL += [[5, [[[2, 7], 9], 8]], [[1, 2], [[3, 9], 4]], [[[5, 6], 1], [[2, 3], 4]]]
_SMALL += [[[3, 12, 8], [2, 4, 6], [14, 5, 2]]]


def _negated(tree: Tree) -> Tree:
    return [_negated(one) for one in tree] if isinstance(tree, list) else -tree


def _mirrored(tree: Tree) -> Tree:
    return [_mirrored(one) for one in reversed(tree)] if isinstance(tree, list) else tree


exercise(
    "games.alpha-beta",
    starter=f'''
        def pruned(state, rules):
            """The value for MAX, without reading leaves that cannot matter."""{_MINIMAX.format("pruned(there, rules)")}
    ''',
    cases=[case for tree in _SMALL for case in ((tree, "+-"), (_negated(tree), "-+"))]
    + [(_mirrored(tree), "+-") for tree in _SMALL[4:]]
    + [(any_tree(Random(seed), 5), "+-") for seed in range(12)],
    hidden=lambda rng: (any_tree(rng, 5), rng.choice(["+-", "-+"])),
    call=_leaves_read,
    accept=_cuts_rightly,
    describe=on_a_tree,
    picture=lambda case, _: tree_picture(*case),
    play=lambda answer, case: games.watch(answer, *game_of(*case)),
    harmless=["alpha >= beta -> alpha > beta"],
    replaces=SEARCHES,
    wrong={
        "stops at the first move": (
            "Leave the loop only when alpha >= beta, and return after the loop.",
            edit(_CUT, "alpha <= beta"),
            edit(_CUT, "alpha < beta"),
        ),
        "swaps the bounds": (
            "MAX raises alpha, and MIN lowers beta. Pass them down in that order.",
            edit(_DOWN, "rules, beta, alpha)"),
        ),
        "never cuts": (
            "No bound reaches the node. Pass alpha and beta to each inner call, and test them after it.",
            edit(_DOWN, "rules)"),
        ),
        "only MIN cuts": (
            "A MAX node can be cut too. For that, MIN must lower beta, as MAX raises alpha.",
            edit(_CUT, f"{_CUT} and not is_max"),
        ),
        "only MAX cuts": ("A MIN node can be cut too.", edit(_CUT, f"{_CUT} and is_max")),
        "passes only the parent's bound": (
            "A bound holds all the way down. Pass on both alpha and beta.",
            edit(_DOWN, "rules, *((best, inf) if is_max else (-inf, best)))"),
        ),
        "the root forgets": (
            "The top node must raise its own bound after each move, like any other.",
            edit(_DOWN, "rules, *((alpha, beta) if state else (-inf, inf)))"),
        ),
        "shares its bounds": (
            "A bound has come from another branch. Pass bounds down as arguments, and keep none outside.",
            """
            def pruned(state, rules):
                bounds = [-inf, inf]
                def value(here):
                    if not rules.moves(here):
                        return rules.utility(here)
                    pick, values = max if rules.to_move(here) == "max" else min, []
                    for there in rules.moves(here):
                        values.append(value(there))
                        bounds[pick is min] = pick(bounds[pick is min], values[-1])
                        if bounds[0] >= bounds[1]:
                            break
                    return pick(values)
                return value(state)
            """,
        ),
        "returns the last value": (
            "Return the best value, and not the last.",
            edit("return best", "return value"),
        ),
        "starts from 0": (
            "A value may be negative, or positive. Begin with -inf for MAX, and inf for MIN.",
            edit("-inf if is_max else inf", "0 if is_max else inf"),
            edit("-inf if is_max else inf", "0"),
        ),
    },
    right=[
        edit(_CUT, "alpha > beta"),
        edit("return best", "return alpha if is_max else beta"),
        edit("return best", "return alpha if is_max else beta") + edit(_CUT, "alpha > beta"),
        edit("in successors:", "in reversed(successors):"),
        """
        def pruned(state, rules):
            def negamax(here, sign, alpha, beta):
                if not rules.moves(here):
                    return sign * rules.utility(here)
                for there in rules.moves(here):
                    alpha = max(alpha, -negamax(there, -sign, -beta, -alpha))
                    if alpha >= beta:
                        break
                return alpha
            sign = 1 if rules.to_move(state) == "max" else -1
            return sign * negamax(state, sign, -inf, inf)
        """,
    ],
    praise="Every cut that it makes is safe, and it misses none that a leaf allows.",
    hints=[
        "Add the parameters alpha=-inf and beta=inf. Change the comprehension into a loop, so that "
        "you can leave it early.",
        "After each successor, MAX raises alpha to its value, or MIN lowers beta to it. Pass both "
        "to the next inner call.",
        "Break when alpha >= beta. Then return the best value so far.",
    ],
)


def _reads_the_fewest(_case: None, tree: Any) -> bool:
    if sorted(map(sorted, tree)) != [[1, 3, 4], [2, 6, 8], [5, 7, 9]]:
        raise Wrong("Keep the same three branches, each with its own leaves.", "another tree")
    run = games.alpha_beta(*games.from_lists(tree))
    if run.leaves > 5:
        mistake, why = "best branch not first", "Which branch gives MAX the highest alpha?"
        if 5 in tree[0]:
            mistake, why = (
                "slow to reject",
                "In a bad branch, which leaf shows soonest that it is bad?",
            )
        film = run.film()
        raise Wrong(
            f"Alpha-beta reads {run.leaves} leaves. {why}", mistake, film.frame(film.steps[-1])
        )
    return True


exercise(
    "games.best-order",
    starter="reordered = [[4, 3, 1], [8, 6, 2], [9, 7, 5]]",
    accept=_reads_the_fewest,
    wrong={
        "another tree": "reordered = [[9, 8, 7], [1, 2, 3], [4, 5, 6]]",
        "best branch not first": "reordered = [[1, 3, 4], [2, 6, 8], [5, 7, 9]]",
        "slow to reject": "reordered = [[9, 7, 5], [8, 6, 2], [4, 3, 1]]",
    },
    right=["reordered = [[9, 5, 7], [4, 1, 3], [2, 8, 6]]"],
    praise="It reads only five leaves, and no search could read fewer.",
    hints=[
        "The branches are worth 1, 2 and 5. Nothing can be cut until MAX is sure of something.",
        "Put the best branch first. Begin each of the others with a leaf that is lower than its value.",
    ],
)


def _lessons_evaluation(board: connect_four.Board) -> int:
    worth, lines = [0, 1, 4, 16], board.lines()
    hopes = [sum(worth[n.count(us)] for n in lines if them not in n) for us, them in ("XO", "OX")]
    return hopes[0] - hopes[1]


def _searching(evaluate: Any, board: connect_four.Board) -> connect_four.Board:
    return games.deepening(board, connect_four.RULES, evaluate, limit=100).best


_LADDER: dict[str, Callable[[Any], Any]] = {
    "random moves": lambda board: Random(repr(board)).choice(connect_four.moves(board)),
    "no evaluation": partial(_searching, None),
    "the centre": partial(_searching, connect_four.central),
    "the lesson's": partial(_searching, _lessons_evaluation),
}
_OPENINGS = ["14", "26", "37", "52", "45", "63"]


def _game(opponent: Any, opening: str, side: str, evaluate: Any) -> tuple[int, int]:
    board = connect_four.after(opening)
    while connect_four.moves(board):
        board = (
            _searching(evaluate, board) if connect_four.to_move(board) == side else opponent(board)
        )
    return board.xs, board.os


@exercise(
    "games.contest",
    wrong={
        "favours O": edit("return score", "return -score"),
        "same for all": edit("return score", "return len(board.lines())"),
        "no return": edit("return score", "pass"),
    },
    right=["def my_evaluation(board): return connect_four.central(board)"],
    hints=[
        "Begin with the lesson's evaluate. It is enough for silver.",
        "The search sees only two moves ahead. What would it most want to know about the move after those?",
        "Use board.rows() to find the empty squares that can be filled now and would make four. One is enough for the player who is to move, and two for the other.",
    ],
)
def _contest(attempt: Attempt) -> str:
    tries = [connect_four.after(columns) for columns in ("414147", "141474", "4", "14")]
    tries += attempt.further(lambda rng: connect_four.after("".join(rng.sample("1234567", 5))))
    values = []
    for board in tries:
        got = attempt.using(
            lambda answer, board=board: answer(board),
            f"On {label(board)}",
            partial(connect_four.draw, board),
        )  # type: ignore[misc]
        values.append(a_number(got, f"On {label(board)}, your function returns"))
    scores = {}
    for name, opponent in _LADDER.items():
        points, lost = 0.0, None
        for opening, side in ((one, side) for one in _OPENINGS for side in ("max", "min")):
            board = connect_four.Board(
                *attempt.using(partial(_game, opponent, opening, side), "In a game")
            )
            utility = connect_four.utility(board) * (1 if side == "max" else -1)
            points += 0.5 if utility == 0 else utility > 0
            lost = connect_four.draw(board).scaled(1.6) if utility < 0 else lost
        scores[name] = f"{number(points)} of 12 against {name}"
        if points <= 6:
            break
    steps, report = len(scores) - (points <= 6), f"It scores {series(scores.values())}."
    if steps >= 2:
        return f"{['Bronze', 'Silver', 'Gold'][steps - 2]}. {report}"
    if values[0] < values[1]:
        raise Wrong(
            f"{report} It is high when O is doing well. Change its sign.", "favours O", lost
        )
    if len(set(values)) == 1:
        raise Wrong(
            f"{report} It gave very different boards the same number.", "same for all", lost
        )
    raise Wrong(f"{report} Here is a game that it lost.", "too weak", lost)


def _twice(answer: Any, heaps: tuple[int, ...]) -> list[Any]:
    """Its value, and then that of the game in which the last stick loses."""
    values = []
    for sign in (1, -1):
        asked = Counter[Any]()

        def moves(here: Any, asked: Counter[Any] = asked) -> list[Any]:
            asked[here] += 1
            if asked[here] > 3:  # it may ask again in one visit, to see whether the game is over
                why = f"keeps asking for the moves of {here}. Look in a dictionary of values first"
                raise Stop("solves a state again", why)
            return nim.moves(here)

        rules = games.Rules(moves, nim.to_move, lambda end, sign=sign: sign * nim.utility(end))  # type: ignore[misc]
        values.append(answer((heaps, "max"), rules))
    return values


exercise(
    "games.table",
    cases=[(1,), (2,), (1, 1), (1, 2), (2, 2), (1, 2, 3), (3, 4, 5), (1, 3, 5, 7)],
    hidden=lambda rng: tuple(rng.choices(range(1, 6), k=3)),
    call=_twice,
    describe=lambda heaps: (
        f"On heaps of {series(heaps)}, first as Nim and then with the last stick losing"
    ),
    picture=lambda heaps, _: nim.draw((heaps, "max")),
    replaces=SEARCHES,
    wrong={
        "solves a state again": edit("if here not in table:", "if True:"),
        "forgets the player": (
            "The same heaps have another value when the other player is to move.",
            edit("if here not in table", "if here[0] not in table")
            + edit("table[here] =", "table[here[0]] =")
            + edit("return table[here]", "return table[here[0]]"),
        ),
        "keeps its table": (
            "It remembers values from an earlier call, which had other rules. Make a new table each time.",
            edit("(state, rules):", "(state, rules, table={}):") + edit("    table = {}\n", ""),
        ),
    },
    hints=[
        "Make an empty dictionary in solved, and write a recursive helper that can see it.",
        "The helper works out a state's value only if the state is not in the dictionary yet.",
    ],
)


def _with_dice(tree: Any) -> tuple[Any, Any]:
    """In this tree, a tuple of pairs (probability, tree) is a throw of dice. Lists take turns."""

    def part(path: tuple[int, ...]) -> tuple[Any, int]:
        found, turns = tree, 0
        for n in path:
            found, turns = (
                (found[n][1], turns) if isinstance(found, tuple) else (found[n], turns + 1)
            )
        return found, turns

    def moves(path: tuple[int, ...]) -> Any:
        if isinstance(found := part(path)[0], tuple):
            return {(*path, n): p for n, (p, _) in enumerate(found)}
        return [(*path, n) for n in range(len(found))] if isinstance(found, list) else []

    def to_move(path: tuple[int, ...]) -> str:
        found, turns = part(path)
        return "chance" if isinstance(found, tuple) else ["max", "min"][turns % 2]

    def draw(path: tuple[int, ...]) -> Picture:
        throw = moves(path[:-1]) if path else []
        words = f"p={throw[path]}: " if isinstance(throw, dict) else ""
        words += "" if moves(path) else str(part(path)[0])
        return as_text(words.strip(": ")) if words else Picture(0, 0, "", "")

    return (), replace(
        games.from_lists(0)[1],
        moves=moves,
        to_move=to_move,
        utility=lambda p: part(p)[0],
        draw=draw,
    )


_RISK = ((0.25, 8), (0.75, 0))

exercise(
    "games.expectimax",
    cases=[[1, 2], ((0.5, 2), (0.5, 4)), _RISK, [3, _RISK], [1, _RISK], [[3, _RISK], 1]]
    + [[((0.5, [6, 2]), (0.5, [4, 8])), 1], ((0.5, _RISK), (0.5, [1, 4]))],
    hidden=lambda rng: [
        ((p := rng.choice([0.25, 0.5]), any_tree(rng, 2)), (1 - p, any_tree(rng, 2))),
        0,
    ],
    call=lambda answer, tree: answer(*_with_dice(tree)),
    describe=lambda _: "On this tree",
    picture=lambda tree, _: games.draw_tree(*_with_dice(tree)),
    replaces=SEARCHES,
    wrong={
        "equal chances": (
            "Multiply each value by its own probability.",
            edit("p * expected(there, rules)", "expected(there, rules) / len(successors)"),
        ),
        "no probabilities": (
            "Multiply each value by its probability.",
            edit("p * expected", "expected"),
        ),
        "divides again": (
            "The probabilities add up to 1, so the sum is already the average.",
            edit("successors.items())", "successors.items()) / len(successors)"),
        ),
        "chance plays for MIN": ("Chance is a third kind of node.", edit('== "chance"', '== ""')),
    },
    hints=[
        "There are now three kinds of node. For chance, loop over successors.items().",
        "A chance node's value is the sum of probability * value, over its successors.",
    ],
)
