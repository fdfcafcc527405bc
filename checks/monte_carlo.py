"""The exercises of lesson 14."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any

from coursekit import games
from coursekit.checks import Wrong, edit, exercise
from coursekit.checks.game_judges import SEARCHES, Tree, any_tree, game_of, on_a_tree, tree_picture
from coursekit.checks.judges import as_number
from coursekit.words import number, quote

exercise(
    "mcts.predict-choice",
    starter='selected = ...  # "A", "B" or "C"',
    call=lambda answer, _: str(answer).strip().upper(),
    wrong={
        "only exploits": ("A has the best average for MIN. Now add each bonus.", "selected = 'A'"),
        "MIN helps MAX": (
            "C has the largest bonus, but it is good for MAX. For MIN, change the sign of each total.",
            "selected = 'C'",
        ),
    },
    praise="It is neither the best so far nor the least known, but it has the highest sum.",
    hints=[
        "For MIN, the average of a child is -total / visits.",
        "Add the bonus, which is 2 * sqrt(4 / visits). For C, the sum is -1 + 2.",
    ],
)

exercise(
    "mcts.predict-games",
    call=as_number,
    wrong={
        "no square": (
            "That is 1 / 0.02, which is the square root of the answer.",
            "games_needed = 50",
        ),
        "in proportion": (
            "Five times as many games only divide the bar by √5.",
            "games_needed = 500",
        ),
    },
    praise="Small gains are costly to prove.",
    hints=["You need 1 / √n to be 0.02. What is √n?", "√n is 50."],
)

exercise(
    "mcts.bound",
    cases=[(1, 1, 1, "max", 2), (3, 4, 55, "max", 0), (3, 4, 55, "min", 0), (1, 1, 2, "max", 1)]
    + [(3, 4, 55, "max", 2), (3, 4, 55, "min", 2), (-6, 16, 55, "min", 0.5), (0, 0, 3, "max", 2)]
    + [(0, 0, 3, "min", 2), (0, 2, 3, "max", 2)],
    hidden=lambda rng: (rng.randint(-5, 5), rng.randint(5, 9), 20, rng.choice(["max", "min"]), 1.5),
    wrong={
        "MIN helps MAX": ("For MIN, change the sign of the average.", edit("-total /", "total /")),
        "MIN avoids the unknown": (
            "The bonus is added for both players. Only the average changes its sign.",
            edit("average + c", "average + (1 if player == 'max' else -1) * c"),
        ),
        "no square root": ("The bonus is c times a square root.", edit("sqrt(", "(")),
        "divides outside": (
            "Divide by the visits inside the square root.",
            edit("s) / visits)", "s)) / visits"),
        ),
        "swaps the visits": (
            "The logarithm is of the parent's visits, and it is divided by the child's.",
            edit("log(parent_visits) / visits", "log(visits) / parent_visits"),
        ),
        "never tries it": (
            "A child with no visits has the bound inf.",
            edit("return inf", "return 0"),
            edit("visits == 0", "False"),
        ),
    },
    hints=[
        "Deal with visits == 0 first, or you will divide by zero.",
        "The average is total / visits for MAX, and minus that for MIN. Add c * sqrt(log(parent_visits) / visits).",
    ],
)


def _after_counting(answer: Any, case: tuple[str, int]) -> list[Any]:
    path = [{"mover": "max" if sign == "+" else "min", "wins": 1, "visits": 2} for sign in case[0]]
    answer(path, case[1])
    return [{"wins": node["wins"], "visits": node["visits"]} for node in path]


def _path_in_words(case: tuple[str, int]) -> str:
    movers = ", ".join("max" if sign == "+" else "min" for sign in case[0])
    return f"With the movers {movers}, each with 1 win in 2 visits, and a result of {case[1]}"


def _is_counted(case: tuple[str, int], nodes: list[Any]) -> bool:
    for n, (sign, node) in enumerate(zip(case[0], nodes)):
        wins = 1 + (1 + case[1] * (1 if sign == "+" else -1)) / 2
        if node != {"wins": wins, "visits": 3}:
            raise Wrong(
                f"path[{n}] is left with {node}. Its wins should be {number(wins)}, and its visits 3."
            )
    return True


_OWN = 'result if node["mover"] == "max" else -result'

exercise(
    "mcts.back-up",
    cases=[(movers, result) for movers in ("+", "-", "+-", "++-", "-++-") for result in (1, -1, 0)],
    hidden=lambda rng: ("".join(rng.choices("+-", k=5)), rng.choice([1, 0, -1])),
    call=_after_counting,
    accept=_is_counted,
    describe=_path_in_words,
    wrong={
        "all for MAX": ("A node that MIN moved into counts MIN's wins.", edit(_OWN, "result")),
        "for the wrong player": (
            "Count a win for the mover of that node.",
            edit('== "max"', '== "min"'),
        ),
        "swaps at each level": (
            "A player may move twice running, so ask each node for its mover.",
            edit("for node in path", "for n, node in enumerate(path)")
            + edit('node["mover"] == "max"', '(path[0]["mover"] == "max") == (n % 2 == 0)'),
        ),
        "ignores draws": ("A draw is half a win.", edit("(own + 1) / 2", "own > 0")),
        "takes off losses": (
            "A loss adds no wins, and takes none away.",
            edit("(own + 1) / 2", "own or 0.5"),
        ),
    },
    hints=[
        "Loop over the path. Every node gets a visit, whatever the result.",
        "The mover won if the result is 1 and it is 'max', or the result is -1 and it is 'min'.",
    ],
)


def _choices(answer: Any, case: tuple[Tree, str]) -> list[Any]:
    """Which moves it makes a fair share of the time, and whether it uses only `rng`."""
    (start, rules), rng = game_of(*case), Random(0)
    hope = 1 if case[1][0] == "+" else -1  # as in Nim, an unfinished game may look like a win
    safe = replace(rules, utility=lambda end: hope if rules.moves(end) else rules.utility(end))
    made = [answer(start, safe, rng) for _ in range(300)]
    rng = Random(0)
    is_repeatable = made == [answer(start, safe, rng) for _ in range(300)]
    if stray := [one for one in made if one not in rules.moves(start)]:
        raise Wrong(f"it returns {quote(stray[0])}, which is not a successor.", "not a successor")
    counts = Counter(there[0] for there in made)
    return [
        sorted(counts),
        sorted(n for n in counts if counts[n] > 100 / len(case[0])),
        is_repeatable,
    ]


def _is_careful(case: tuple[Tree, str], result: Any) -> bool:
    (ever, often, is_repeatable), (tree, players) = result, case
    sign = 1 if players[0] == "+" else -1
    wins = [n for n, one in enumerate(tree) if isinstance(one, int) and sign * one > 0]
    if wins and (others := [n for n in ever if n not in wins]):
        raise Wrong(
            f"it may choose move {others[0] + 1}, although move {wins[0] + 1} wins at once."
        )
    if not wins and len(often) < len(tree):
        seldom = next(n for n in range(len(tree)) if n not in often)
        raise Wrong(f"no move wins at once, yet it seldom or never chooses move {seldom + 1}.")
    if not is_repeatable:
        raise Wrong(
            "it makes other choices from the same seed. Use rng, and not random.", "ignores rng"
        )
    return True


exercise(
    "mcts.careful-move",
    cases=[([0, 1], "+"), ([0, -1], "-"), ([0, 0], "+"), ([-1, [1], 0], "+"), ([1, [0], [-1]], "-")]
    + [([[1], -1, 1, 1], "+"), ([[1], [0], [-1], [0]], "+"), ([0, 0, -7], "-")],
    hidden=lambda rng: (any_tree(rng, 2, range(-1, 2)), rng.choice(["+-", "-+"])),
    call=_choices,
    accept=_is_careful,
    describe=on_a_tree,
    picture=lambda case, _: tree_picture(*case),
    wrong={
        "only for MAX": ("For MIN, a win is a utility below 0.", edit("sign * rules", "rules")),
        "any ending": (
            "A finished game may be a draw, or a loss.",
            edit(" and sign * rules.utility(there) > 0", ""),
        ),
        "trusts an unfinished game": (
            "Only a finished game has a utility. Test first that the successor has no moves.",
            edit("not rules.moves(there) and ", ""),
        ),
        "only a utility of 1": ("A win may be worth more than 1.", edit("> 0", "== 1")),
        "takes a draw": ("A draw is not a win.", edit("> 0", ">= 0")),
        "always the first": (
            "Choose with rng.choice.",
            edit("rng.choice(successors)", "successors[0]"),
        ),
        "ignores rng": edit("rng.choice", "random.choice"),
    },
    hints=[
        "A successor is finished if it has no moves. Only then does its utility mean anything.",
        "MAX has won if the utility is above 0, and MIN if it is below. If the loop finds no win, use rng.choice.",
    ],
)


def _average(tree: Tree) -> Fraction:
    if isinstance(tree, list | tuple) and tree:
        return sum(map(_average, tree), Fraction()) / len(tree)
    if tree not in (1, 0, -1):
        raise Wrong(f"{quote(tree)} is not a leaf. Each is 1, 0 or -1.", "not a tree")
    return Fraction(tree)


def _is_a_trap(_case: None, tree: Any) -> bool:
    if not isinstance(tree, list | tuple) or not tree:
        raise Wrong("Give a list, with an item for each of MAX's moves.", "not a tree")
    averages = list(map(_average, tree))
    values = [games.minimax(*games.from_lists(branch, "min")).value for branch in tree]
    said = f"Its moves average {', '.join(number(float(one)) for one in averages)}, and their true "
    said += f"values are {', '.join(map(str, values))}."
    picture = tree_picture(tree, "+-") if len(str(tree)) < 200 else None
    if max(values) == -1:  # type: ignore[type-var]
        raise Wrong(f"{said} Every move loses, so no choice is wrong.", "no way out", picture)
    if any(value != -1 for one, value in zip(averages, values) if one == max(averages)):
        raise Wrong(
            f"{said} A move that does not lose has the highest average.", "not fooled", picture
        )
    return True


exercise(
    "mcts.trap",
    accept=_is_a_trap,
    wrong={
        "not fooled": "my_trap = [[1, -1], [0, 0]]",
        "no way out": "my_trap = [[1, 1, -1], [0, -1]]",
        "not a tree": "my_trap = [[5, 5, -1], [0]]",
    },
    right=["my_trap = [0, [-1, 1, 1, 1]]"],
    praise="Random play likes the very move that loses.",
    hints=[
        "A move loses if MIN has just one reply that leads to -1.",
        "Give that move many other replies, all of which MAX wins.",
    ],
)


def _played(answer: Any, case: tuple[Tree, str, int]) -> Any:
    start, rules = game_of(*case[:2])
    return answer(lambda s: rules.moves(s)[0], lambda s: rules.moves(s)[-1], start, rules, case[2])


_SIDE = '"max" if game % 2 == 0 else "min"'

exercise(
    "mcts.match",
    cases=[
        ([1, -1], "+", 1),
        ([0, 0], "+", 1),
        ([-1, 1], "+", 1),
        ([1, 1], "+", 2),
        ([1, -1], "+", 2),
    ]
    + [([5, 0], "+", 3), ([[0, 1], [-1, 0]], "+-", 4), ([[1, -1], [1, -1]], "++", 2)],
    hidden=lambda rng: (
        any_tree(rng, 3, range(-1, 2)),
        "".join(rng.choices("+-", k=3)),
        rng.randint(1, 5),
    ),
    call=_played,
    describe=lambda case: (
        f"On this tree, with n = {case[2]}, where ours always takes the first move and theirs the last"
    ),
    picture=lambda case, _: tree_picture(*case[:2]),
    wrong={
        "never changes sides": ("In the second game, ours is MIN.", edit(_SIDE, '"max"')),
        "scores for MAX": (
            "When ours is MIN, a utility below 0 is a win.",
            edit("else -rules", "else rules"),
        ),
        "ignores draws": ("A draw scores 0.5.", edit("0.5 if", "0 if")),
        "gives the total": ("Divide by the number of games.", edit("points / n", "points")),
        "takes turns": (
            "Ask rules.to_move whose move it is.",
            edit("rules.to_move(state) == side", "(len(state) % 2 == 0) == (side == 'max')"),
        ),
    },
    hints=[
        "In game number 0, 2, 4... ours is 'max'. Before each move, compare rules.to_move(state) with that side.",
        "At the end, change the utility's sign if ours was 'min'. Then above 0 is a win.",
    ],
)


def _usual_choice(answer: Any, case: tuple[Any, ...]) -> Any:
    """The move that it makes with most of five seeds. A third item delays each end by some moves."""
    tree = case[0]
    for _ in range(sum(case[2:])):
        tree = [[branch] * 4 for branch in tree]
    start, rules = game_of(tree, case[1])
    made = [answer(start, rules, 300, Random(seed)) for seed in range(5)]
    if stray := [one for one in made if one not in rules.moves(start)]:
        raise Wrong(f"it returns {quote(stray[0])}, which is not a successor.", "not a successor")
    return Counter(made).most_common(1)[0][0][0]


def _with_its_delay(case: tuple[Any, ...]) -> str:
    delay = ", where {} more moves of four choices each come before every leaf"
    return on_a_tree(case) + "".join(map(delay.format, case[2:]))


def _is_best(case: tuple[Any, ...], move: int) -> bool:
    start, rules = game_of(*case[:2])
    value, best = games.minimax((move,), rules).value, games.minimax(start, rules)
    if value != best.value:
        raise Wrong(
            f"it mostly chooses move {move + 1}, which is worth {value} to MAX against the best play. "
            f"Move {best.best[0] + 1} is worth {best.value}."
        )
    return True


def _trap(rng: Random) -> tuple[Tree, str]:
    sign = rng.choice([1, -1])
    moves = [rng.sample([sign, sign, sign, -sign], 4), [0, 0], [0, -sign]]
    return rng.sample(moves, 3), "+-" if sign == 1 else "-+"


exercise(
    "mcts.search",
    cases=[
        ([-1, 1], "+"),
        ([1, 0], "+"),
        ([1, -1], "-"),
        ([[1, 1, 1, -1], 0], "+-"),
        ([[-1, -1, -1, 1], 0], "-+"),
    ]
    + [
        ([0, [-1, -1, 1]], "++"),
        ([0, [[-1, -1, 1], [-1, -1, 1]]], "+-"),
        ([[[-1, -1, -1, 1]], 0], "+-"),
        ([-1, -1, 1, -1], "+-", 14),
        ([1, -1, 1, 1], "-+", 14),
    ],
    hidden=_trap,
    call=_usual_choice,
    accept=_is_best,
    describe=_with_its_delay,
    picture=lambda case, _: tree_picture(*case[:2]),
    replaces=SEARCHES,
    wrong={
        "MIN helps MAX": (
            "Where MIN chooses, change the sign of the totals.",
            edit("sign * totals", "totals"),
        ),
        "no tree": (
            "Below the first move it still plays at random. Select by the bound at every level.",
            edit("and path in visits", "and path in visits and len(path) < 2"),
        ),
        "never explores": (
            "One unlucky playout ends a move's chances. Is there a bonus? Do the totals add up?",
            edit("2 * sqrt", "0 * sqrt"),
        ),
        "no playout": (
            "The tree cannot reach the end of so long a game. Play on from the new node at random.",
            edit("while rules.moves(here):", "while False:")
            + edit("+ rules.utility(here)", "+ (0 if rules.moves(here) else rules.utility(here))"),
        ),
        "one sign for all": (
            "It uses the first player's sign at every level. Ask who moves at each node.",
            edit("to_move(path[-1])", "to_move(state)"),
        ),
        "not a successor": edit(
            "return max(rules.moves(state),", "return visits, max(rules.moves(state),"
        ),
    },
    right=[edit("2 * sqrt", "1.4 * sqrt"), edit("2 * sqrt", "2.8 * sqrt")],
    praise="It avoids every trap, for both players.",
    hints=[
        "Each node needs its visits, its total for MAX, its children, and a way to know which moves are untried.",
        "Select while a node has children and no untried move. Expand one. Play out. Back up.",
        "In selecting, multiply the total by -1 where rules.to_move(node.state) is 'min'. Return the state of the root's most visited child.",
    ],
)
