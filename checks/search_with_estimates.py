"""The exercises of lesson 04."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import cycle, islice, pairwise, product
from random import Random
from typing import Any

from coursekit import search
from coursekit.checks import Attempt, Wrong, edit, exercise
from coursekit.checks.judges import a_number, as_towns, draws, examined_in, in_order
from coursekit.checks.search_judges import (
    MISCOUNTS,
    ON_PUZZLES,
    SEARCHES,
    Puzzle,
    any_map,
    any_tiles,
    any_tree,
    counts_like,
    on_map,
    on_marbles,
    on_tiles,
    require_path,
)
from coursekit.display import Picture, gallery, layout
from coursekit.errors import CourseError
from coursekit.puzzles import Roads, pictures, tiles
from coursekit.search.rules import no_estimate
from coursekit.words import count, label, number, quote, series

HILLS = Roads(
    {"SA": 2, "SB": 3, "AC": 2, "AD": 6, "BD": 2, "BE": 4, "CG": 7, "DG": 3, "EG": 5},
    sketch=[
        "  A  C",
        "S    D  G",
        "  B  E",
    ],
)
HILLS_ESTIMATE = {"S": 5, "A": 3, "B": 4, "C": 2, "D": 3, "E": 4, "G": 0}

_SEARCH2 = """
            paths, seen = [[start]], {start}
            while paths:
                path = min(paths, key=lambda path: estimate(path[-1]))
                paths.remove(path)
                if path[-1] == goal:
                    return path
                for there in moves(path[-1]):
                    if there not in seen:
                        seen.add(there)
                        paths.append(path + [there])
            return None
"""

exercise(
    "estimates.predict-order",
    starter='order = ...  # a string of towns, such as "SXYZ"',
    call=as_towns,
    accept=examined_in(
        search.a_star("S", "G", HILLS.moves, HILLS_ESTIMATE.__getitem__, HILLS.cost),
        HILLS.picture(estimate=HILLS_ESTIMATE.__getitem__),
    ),
    wrong={
        "gives the path": ("That is the path found. List every town examined.", "order = 'SBDG'"),
        "takes the goal too soon": ("It has g + h = 11 + 0, and B has less.", "order = 'SACG'"),
        "ignores the estimate": ("That is the order of g alone. A* adds h.", "order = 'SABCDEG'"),
        "misses a cheaper way": (
            "E has f = 7 + 4. B finds a cheaper way to D, and D to G, so both have a lower f.",
            *(f"order = 'SACB{end}'" for end in ("DEG", "EDG", "EG")),
        ),
        "forgets an older node": ("B is still on the frontier, with a lower f.", "order = 'SACDG'"),
        "stops too soon": "order = 'SACBD'",
    },
    advice="It is always the town with the lowest f = g + h.",
    praise="A* sees the goal from C, but waits until nothing on the frontier could be cheaper.",
    hints=[
        "On paper, give each town on the frontier its f: the length of the best way found to "
        "it so far, plus its h. Always take the lowest.",
        "After S the frontier has A at 2 + 3 and B at 3 + 4. When G first appears, work out its "
        "f like any other: is it the lowest?",
    ],
)

_FAR_APART = Puzzle(
    "On the numbers, where a move adds or subtracts 1",
    start=0,
    goal=40,
    moves=lambda n: [n - 1, n + 1],
    estimate=lambda n: abs(40 - n),
    patience=200,
)

exercise(
    "estimates.count-loops",
    starter=f'''
        def counted_search2(start, goal, moves, estimate):
            """Return (path, iterations). The path is None if there is none."""{_SEARCH2}
    ''',
    **ON_PUZZLES,
    cases=[
        *(on_map(roads, "G", {"S": 1, "A": 1, "B": 2}) for roads in ("SG", "SA SC SB BG", "SA BG")),
        on_map("SA SB BG", estimates={"S": 2, "A": 3, "B": 1}),
        on_map("SA", "S", {"A": 1}),
        on_marbles("WW_BB", "BBWW_"),
        _FAR_APART,
        replace(on_tiles("1527_3846", "12345678_"), patience=200),
    ],
    hidden=any_tree,
    call=lambda answer, puzzle: puzzle.ask(answer, puzzle.estimate),
    accept=counts_like(
        lambda p: search.best_first(p.start, p.goal, p.moves, p.estimate or no_estimate)
    ),
    wrong={**MISCOUNTS, "no pair for None": edit("return None, iterations", "return None")},
    advice="Count once for each path that is taken from the list, and nowhere else.",
    praise="It counts every iteration, the one that finds the goal included.",
    hints=[
        "Start a counter at 0, and add 1 each time that a path is taken from the list.",
        "Count before the test for the goal, and make both return lines return a pair.",
    ],
)


def _at_depth(goal: str, depth: int) -> list[str]:
    before, layer = set[str](), {goal}
    for _ in range(depth):  # a slide never stays in its layer
        before, layer = layer, {after for one in layer for after in tiles.moves(one)} - before
    return sorted(layer)


def _near(goal: str, moves: int) -> list[str]:
    """The boards within so many moves of a goal, nearest first."""
    return [board for depth in range(moves + 1) for board in _at_depth(goal, depth)]


def _far(goal: str) -> list[str]:
    """Among them, these put every tile on every square. The last ones have the highest totals."""
    turned = [goal[n:] + goal[:n] for n in range(1, 9)]
    return [*turned, "2831647_5", "8672543_1", "64785_321", goal[::-1]]


GOAL = "1238_4765"
BOARDS = _at_depth(GOAL, 10)
_GOALS = "12345678_", GOAL, "_12345678"


def _for_boards(case: tuple[str, str]) -> str:
    board, goal = map(pictures.in_rows, case)
    return f"For {board} and the goal {goal}"


def _journeys(board: str, goal: str) -> dict[str, int]:
    """How far each tile that is out of place has to go."""
    away = {tile: tiles.apart(board.index(tile), goal.index(tile), 3) for tile in "12345678"}
    return {tile: squares for tile, squares in away.items() if squares}


def _adds_up(share: Callable[[int], int]) -> dict[str, Any]:
    """The fields of a heuristic in which each tile adds a share, worked out from its journey."""

    def picture(case: tuple[str, str], _got: object) -> Picture:
        board, goal = case
        shares = {tile: share(squares) for tile, squares in _journeys(board, goal).items()}
        marked = layout.titled("board", pictures.tiles(board, marked=shares))
        parts = [layout.words(f"tile {tile} adds {n}") for tile, n in shares.items()]
        boards = [marked, layout.titled("goal", tiles.draw(goal))]
        return layout.row([*boards, layout.column(parts, gap=0)] if parts else boards)

    return {
        "cases": [(board, goal) for goal in _GOALS for board in _near(goal, 5) + _far(goal)],
        "hidden": draws(lambda rng: (any_tiles(rng), rng.choice(_GOALS)), 30),
        "describe": _for_boards,
        "picture": picture,
        "draw": tiles.draw,
    }


_IS_A_TILE = 'here != "_"'

exercise(
    "estimates.misplaced",
    replaces=["puzzles.tiles.tile_estimate", "puzzles.marbles.misplaced"],
    **_adds_up(lambda squares: 1),
    wrong={
        "counts the blank": ("The blank is not a tile: leave it out.", edit(_IS_A_TILE, "True")),
        "counts tiles at home": (
            "Count those out of place, not those in place.",
            edit("!= there", "== there"),
        ),
        "always subtracts the blank": (
            "The blank may be in its place, so you cannot always subtract 1 for it.",
            edit(_IS_A_TILE, "True") + edit("goal))", "goal)) - 1"),
        ),
        "skips the blank's square": (
            "A tile that stands where the goal has its blank is misplaced too.",
            edit(_IS_A_TILE, '"_" not in (here, there)'),
        ),
        "one goal only": ("Use the goal that is passed in.", edit("goal))", '"12345678_"))')),
        "leaves out tile 8": ("There are eight tiles.", edit(_IS_A_TILE, 'here in "1234567"')),
        "only one tile": (
            "That is one tile alone. Add up all the tiles.",
            *(edit('"_"', f'"_" and here == {t}') for t in ("'1'", "'8'", "board.strip('_')[-1]")),
        ),
        "no return": edit("return ", ""),
        "other parameters": "my_misplaced = lambda board: 0",
        "uses the library": "my_misplaced = lambda board, goal: tiles.misplaced(goal)(board)",
    },
    right=[edit("sum(", "__import__('numpy').sum([") + edit("goal))", "goal)])")],
    praise="It counts the tiles and not the blank, so it is never too high.",
    hints=[
        "zip(board, goal) gives you, square by square, what is there and what should be.",
        "Count a square if the two differ, and if what is there on the board is not the blank.",
    ],
)

_JOURNEY = "abs(row - home_row) + abs(column - home_column)"
_IN_THE_STRING = "abs(board.index(tile) - goal.index(tile))"

exercise(
    "estimates.manhattan",
    replaces=["puzzles.tiles.tile_estimate"],
    **_adds_up(lambda squares: squares),
    wrong={
        "distance in the string": (
            "Squares 3 apart in the string are one row apart on the board.",
            edit(_JOURNEY, _IN_THE_STRING),
        ),
        "splits the difference": (
            "Find each square's row and column first, and only then subtract.",
            edit(_JOURNEY, f"sum(divmod({_IN_THE_STRING}, 3))"),
        ),
        "no abs": (
            "A distance is never negative: take abs of each difference.",
            edit(_JOURNEY, "row - home_row + column - home_column"),
        ),
        "divides with /": (
            "A row is a whole number, so divide with // and not /.",
            edit("row - home_row", "board.index(tile) / 3 - goal.index(tile) / 3"),
        ),
        "abs of the sum": (
            "Take abs of the rows and of the columns separately, or one cancels the other.",
            edit(") + abs(", " + "),
        ),
        "moves diagonally": (
            "A tile cannot move diagonally, so add its rows and its columns.",
            edit(_JOURNEY, "max(abs(row - home_row), abs(column - home_column))"),
        ),
        "counts misplaced tiles": (
            "A tile that must go two squares adds 2.",
            edit(_JOURNEY, f"{_JOURNEY} > 0"),
        ),
        "counts the blank": ("The blank is not a tile: leave it out.", edit('"12345678"', "board")),
        "one goal only": ("Use the goal passed in.", edit("goal.index(tile)", "int(tile) - 1")),
        "leaves out tile 8": ("There are eight tiles.", edit("12345678", "1234567")),
        "only one tile": (
            "That is one tile alone. Add up all the tiles.",
            *(edit('"12345678"', tile) for tile in ("'1'", "'8'", "board.strip('_')[-1]")),
        ),
    },
    praise="It is right for all three goals that were tried.",
    hints=[
        "For each tile, board.index(tile) is where it is, and goal.index(tile) is its goal square.",
        "divmod(square, 3) turns each of those into a row and a column. Subtract rows from rows "
        "and columns from columns, and take abs of each difference before you add.",
    ],
)


def _favours_misplaced(_case: None, answer: Any) -> bool:
    board = answer.replace("/", "") if isinstance(answer, str) else ""
    if sorted(board) != sorted(GOAL):
        raise Wrong("Give one board, as a string such as '2831647_5'.", "not a board")
    picture = gallery({"board": board, "goal": GOAL}, tiles.draw)
    if not tiles.solvable(board, GOAL):
        raise Wrong("No path leads from it to the goal. Try those in BOARDS.", "no path", picture)
    misplaced, manhattan = (
        search.best_first(board, GOAL, tiles.moves, estimate_for(GOAL)).examined
        for estimate_for in (tiles.misplaced, tiles.manhattan)
    )
    if misplaced >= manhattan:
        raise Wrong(
            f"SEARCH2 takes {count(misplaced, 'iteration')} with misplaced tiles, and {manhattan:,} "
            "with Manhattan distance. Find a board where the first number is the smaller.",
            "a tie" if misplaced == manhattan else "Manhattan wins",
            picture,
        )
    return True


exercise(
    "estimates.fewer-loops",
    starter='surprise = ...  # a board, such as "2831647_5"',
    accept=_favours_misplaced,
    wrong={
        "a tie": "surprise = '2831647_5'",
        "Manhattan wins": "surprise = '123456_87'",
        "no path": "surprise = '2138_4765'",
        "not a board": "surprise = 94, 145",
    },
    right=["surprise = '834721_65'", "surprise = '83_264751'", "surprise = '128/4_3/765'"],
    praise="A heuristic that is nearer to the truth can still be the worse guide.",
    hints=[
        "Your heuristics take a board and a goal, but the search passes only a board. "
        "lambda board: my_misplaced(board, GOAL) fills in the goal.",
        "counted_search2(start, GOAL, tiles.moves, estimate) returns a pair. Run it once with each "
        "heuristic, and compare the second items.",
        "Do that for each start in BOARDS, and break at the first where misplaced tiles wins.",
    ],
)


def _with_its_calls(answer: Any, puzzle: Puzzle) -> tuple[Any, list[Any]]:
    """The result, and each state that was expanded."""
    calls: list[Any] = []
    path = puzzle.ask(answer, puzzle.estimate, calls=calls)
    return path, list(dict.fromkeys(calls))


def _is_a_star(puzzle: Puzzle, result: Any) -> bool:
    """It may expand a state many times, but only one that it can reach with f low enough."""
    (path, expanded), h = result, puzzle.estimate or no_estimate
    require_path(puzzle, path, ("not shortest", ""), expanded)
    if path is None:
        return True
    layer, needed = {puzzle.start}, {puzzle.start}
    for g in range(1, len(path)):
        layer = {
            there for here in layer for there in puzzle.moves(here) if g + h(there) < len(path)
        }
        needed |= layer
    for state in (state for state in expanded if state not in needed):
        said = f"the path is right, but your search expands {label(state)}, and A* does not."
        raise Wrong(said, "ignores the estimate", advice="Choose by the moves made plus h.")
    return True


def _choosing_by(f: str) -> tuple[Any, ...]:
    """Two answers: one made from the solution, and one that still refuses what it has seen."""
    choice = edit("len(path) - 1 + estimate(path[-1])", f)
    return choice, choice + _FIRST_WAY_ONLY


_RING = replace(
    _FAR_APART,
    setting="On a ring of the numbers 0 to 29",
    moves=lambda n: [(n - 1) % 30, (n + 1) % 30],
    estimate=no_estimate,
)
_FIRST_WAY_ONLY = edit(" or len(path) < fewest[there]", "")
_IS_BETTER = "there not in fewest or len(path) < fewest[there]"
_ON_SIGHT = edit(
    "if there not", "if there == goal: return path + [there]\n            if there not"
)

exercise(
    "estimates.moves-so-far",
    starter=f'''
        def search3(start, goal, moves, estimate):
            """A shortest path, or None if there is no path."""{_SEARCH2}
    ''',
    **ON_PUZZLES,
    cases=[
        on_map("SG", estimates={"S": 1}),
        on_map("SA", "S", {}),
        on_map("SA BG", estimates={}),
        on_map("SA SB AC CD DG BG", estimates={"S": 1, "B": 1}),
        on_map("SA SB AC CX BX XG", estimates={"S": 1, "A": 1, "B": 2, "X": 1}),
        on_map("SA SB AC CX BX XY YG", estimates={"B": 3}),
        on_map("SA AB BC CG SD DE EG", estimates={"D": 2, "E": 1}),
        on_map("SA SB AC CD DE EG BF FH HG", estimates={"B": 3, "F": 2, "H": 1}),
        on_map("SA SB AG", estimates={"S": 2, "A": 1, "B": 2}),
        on_map("SA AB BC CD DE EF FH HI IG SJ JK KL LM MN NO OP PG", estimates={"J": 7}),
        # Where there is no path, a right answer may try every path that repeats no state.
        on_map("SA AB BS CG", estimates={}),
        on_marbles("W_B", "BB_"),
        _RING,
        on_marbles("WW_BB", "BBWW_"),
        _FAR_APART,
        replace(on_tiles("2831647_5", GOAL), patience=200),
    ],
    hidden=any_map,
    call=_with_its_calls,
    accept=_is_a_star,
    wrong={
        "keeps the first way in": (
            "It finds a shorter way to a state that it has seen, and refuses it. Take it.",
            _FIRST_WAY_ONLY,
        ),
        "never reopens": (
            "When a shorter way leads to a state that has been examined, examine it again.",
            edit("paths.remove(path)", "paths.remove(path); fewest[path[-1]] = 0"),
        ),
        "ignores moves so far": (
            "It chooses by h alone. Add the moves made.",
            *_choosing_by("estimate(path[-1])"),
        ),
        "multiplies h": (
            "A multiple of h may be too high. Use g + h.",
            *_choosing_by("len(path) + 2 * estimate(path[-1])"),
            *_choosing_by("len(path) + 3 * estimate(path[-1])"),
        ),
        "takes the highest": (
            "Take the lowest g + h.",
            *_choosing_by("-len(path) - estimate(path[-1])"),
        ),
        "subtracts h": (
            "It prefers the nodes with a high h. Add h to the moves made.",
            *_choosing_by("len(path) - estimate(path[-1])"),
        ),
        "stops on sight of the goal": (
            "Test for the goal when a path is taken from the list.",
            _ON_SIGHT,
            _ON_SIGHT + _FIRST_WAY_ONLY,
        ),
        "ignores the estimate": edit(" + estimate(path[-1])", ""),
        "goes round in circles": edit(_IS_BETTER, "there not in path[-2:]"),
        "not shortest": edit("len(path) - 1", "min(6, len(path))"),
        "finds no path": edit(_IS_BETTER, f"({_IS_BETTER}) and len(path) < 30"),
    },
    right=[
        edit("min(paths,", "min(paths[::-1],"),
        edit("< fewest[there]", "<= fewest[there]"),
        edit(_IS_BETTER, "there not in path"),
    ],
    praise="That is A*: it finds shortest paths, and the heuristic still saves it work.",
    hints=[
        "A path has made len(path) - 1 moves. Add that to the heuristic in the key.",
        "That is not quite enough. With a set called seen, the first path to reach a state "
        "keeps it, even if a shorter one is found later.",
        "Replace seen by a dictionary from each state to the fewest moves found so far. Add a "
        "path if its last state is new, or if it gets there in fewer moves than that.",
    ],
)


def _with_lengths(lengths: dict[str, int], goal: str = "G", **h: int) -> Puzzle:
    puzzle = on_map(" ".join(lengths), goal, h)
    return replace(puzzle, roads=Roads(lengths))


def _any_lengths(rng: Random) -> Puzzle:
    towns: Any = any_map(rng)
    pairs = [(a, b) for a in towns.roads.towns for b in towns.moves(a) if a < b]
    roads = Roads({pair: rng.randint(1, 9) for pair in pairs})
    truth = search.audit(no_estimate, "G", roads.moves).distances
    h = {town: rng.randint(0, int(cost)) for town, cost in truth.items()}
    return replace(towns, roads=roads, estimate=lambda town: h.get(town, 0))


def _with_costs(answer: Any, puzzle: Any) -> tuple[Any, list[Any]]:
    """The result, and each state that was expanded."""
    calls: list[Any] = []
    path = puzzle.ask(answer, puzzle.estimate, puzzle.roads.cost, calls=calls)
    return path, list(dict.fromkeys(calls))


def _is_cheapest(puzzle: Any, result: Any) -> bool:
    (path, expanded), roads, h = result, puzzle.roads, puzzle.estimate
    require_path(puzzle, path, calls=expanded)
    if not (best := search.uniform_cost("S", puzzle.goal, roads.moves)):
        return True
    if (cost := sum(roads.cost(*move) for move in pairwise(path))) > best.cost:
        said = f"your path, which is marked, costs {cost}. {quote(best.path)} costs {best.cost}."
        raise Wrong(said, picture=roads.picture(path, h))
    for town in expanded:
        if (f := search.uniform_cost("S", town, roads.moves).cost + h(town)) > cost:
            said = (
                f"the path is right, but your search expands {town}, whose f of {f} is over {cost}."
            )
            raise Wrong(said, "ignores the estimate", advice="Take the node with the lowest g + h.")
    return True


_F = "g + estimate(there)"

exercise(
    "estimates.a-star",
    **ON_PUZZLES,
    cases=[
        _with_lengths({"SG": 3}, S=2),
        _with_lengths({"SA": 1}, "S"),
        _with_lengths({"SA": 1, "BG": 1}),
        _with_lengths({"SA": 1, "AG": 1, "SG": 5}, A=1),
        _with_lengths({"SA": 1, "AG": 9, "SB": 3, "BG": 3}, A=1, B=3),
        _with_lengths({"SA": 1, "AB": 1, "BG": 4, "SC": 4, "CG": 4}, A=5, B=4, C=1),
        _with_lengths({"SA": 1, "AB": 1, "SB": 4, "BG": 4}, A=5),
        _with_lengths({"SA": 1, "SB": 2, "BG": 2}, S=4, A=5, B=2),
        _with_lengths({"SA": 2, "AB": 2, "BC": 2, "CG": 2, "SD": 5, "DG": 5}),
        _with_lengths({"SA": 4, "AB": 4, "BG": 4, "SC": 7, "CG": 7}),
    ],
    hidden=_any_lengths,
    call=_with_costs,
    accept=_is_cheapest,
    wrong={
        "counts moves": (
            "It counts each move as 1. Use cost(here, there).",
            edit("+ cost(here, there)", "+ 1"),
        ),
        "ignores the cost so far": (
            "It chooses by h alone, as greedy search does.",
            edit(_F, "estimate(there)"),
        ),
        "only the last cost": (
            "g is the cost of the whole path so far, and not only of its last move.",
            edit(_F, "cost(here, there) + estimate(there)"),
        ),
        "adds to f": (
            "It adds a move's cost to f, which holds an estimate already. Add it to g.",
            edit("_, path =", "f, path =") + edit("cheapest[here] + cost", "f + cost"),
        ),
        "keeps the first way in": (
            "It finds a cheaper way to a state that it has seen, and refuses it. Take it.",
            edit(" or g < cheapest[there]", ""),
        ),
        "never reopens": (
            "When a cheaper way leads to a state that has been examined, examine it again.",
            edit("{start: 0}", "{start: 0}; done = set()")
            + edit("here = path[-1]", "here = path[-1]; done.add(here)")
            + edit("g < cheapest[there]", "g < cheapest[there] and there not in done"),
        ),
        "stops on sight of the goal": (
            "The first way to the goal may be dear. Test for it when a node leaves the frontier.",
            edit(
                "g = cheapest", "if there == goal: return path + [there]\n            g = cheapest"
            ),
        ),
        "ignores the estimate": edit(_F, "g"),
    },
    right=[edit("moves(here)", "reversed(moves(here))")],
    praise="It finds cheapest paths, and expands no node that A* would leave.",
    hints=[
        "Keep a dictionary of the lowest g found for each state. The start has g = 0.",
        "A successor's g is its parent's g plus cost(here, there). It joins the frontier if it is "
        "new, or if that g is lower than its old one.",
        "Take the node with the lowest g + estimate(state), and only then test whether it is the goal.",
    ],
)


def _read_trap(trap: Any) -> tuple[Roads, dict[str, float]]:
    if not (isinstance(trap, list | tuple) and len(trap) == 2 and isinstance(trap[1], dict)):
        raise Wrong("Give a list of roads, then a dictionary of h values.", "not a pair")
    if not isinstance(trap[0], list | tuple | set):
        raise Wrong("Give the roads as a list, such as ['SA', 'AG']. Each is one move.", "bad map")
    try:
        roads = Roads(in_order(trap[0]))
        roads.moves("S")
        roads.moves("G")
    except CourseError as error:
        raise Wrong(str(error), "bad map") from None
    for town in roads.towns:
        if town not in trap[1] or a_number(trap[1][town], f"The estimate for {town} is") < 0:
            message = f"Every town needs an estimate of 0 or more. Give {town} one."
            raise Wrong(message, "missing estimate", roads.picture())
    return roads, trap[1]


def _fools_greedy_search(_case: None, trap: Any) -> bool:
    roads, guesses = _read_trap(trap)
    estimate, shortest = guesses.__getitem__, search.breadth_first("S", "G", roads.moves)
    if not shortest:
        raise Wrong("No path leads from S to G on your map.", "no path", roads.picture())
    audit = search.audit(estimate, "G", roads.moves)
    for town in audit.overestimates:
        raise Wrong(
            f"Your estimate for {town} is {number(guesses[town])}, and G is only "
            f"{count(int(audit.distances[town]), 'move')} away. It must never be too high.",
            "too high",
            roads.picture(audit.shortcut, estimate),
        )
    run = search.best_first("S", "G", roads.moves, estimate)
    if run.cost == shortest.cost:
        said = f"Greedy search finds the marked path, {quote(run.path)}, and there is none shorter."
        raise Wrong(said, "not fooled", roads.picture(run.path, estimate))
    return True


exercise(
    "estimates.fool-best-first",
    starter='trap = ...  # a pair: (["SA", "AG", ...], {"S": 2, "A": 1, "G": 0, ...})',
    accept=_fools_greedy_search,
    wrong={
        "not fooled": edit('"A": 1', '"A": 0'),
        "too high": edit('"A": 1', '"A": 7'),
        "missing estimate": edit(', "G": 0', ""),
        "no path": "trap = ['SA', 'BG'], dict(S=0, A=0, B=0, G=0)",
        "bad map": "trap = ['S-A', 'A-G'], {}",
        "not a pair": "trap = ['SA', 'AG']",
    },
    right=[edit('"B": 0', '"B": 0.5'), edit("[", "{") + edit("]", "}")],
    harmless=[
        "{'S': 0, 'A': 1, 'B': 0, 'C': 0, 'G': 0} -> {'S': 1, 'A': 1, 'B': 0, 'C': 0, 'G': 0}",
    ],
    praise="Your heuristic is admissible, and greedy search still takes a longer path.",
    hints=[
        "You need two routes from S to G, one short and one long, which separate at S.",
        "A heuristic may be as low as you like. Make the long route look better at every step.",
        "On the short route, give the town after S its true distance, and every other town 0.",
    ],
)


class _Says:
    """A heuristic for the town S, which is readable where the player shows it."""

    def __init__(self, value: float) -> None:
        self.value = value

    def __call__(self, town: str) -> float:
        return {"S": self.value}[town]

    def __repr__(self) -> str:
        return f"<h={self.value}>"


_Says.__name__ = "function"  # as Python's own error messages should call it


def _saying(*values: float) -> tuple[str, list[_Says]]:
    return "S", [_Says(value) for value in values]


def _values_in(case: tuple[str, list[_Says]]) -> list[float]:
    return [estimate.value for estimate in case[1]]


def _is_the_highest(case: tuple[str, list[_Says]], got: Any) -> bool:
    best = max(_values_in(case))
    if a_number(got, "your function returns") > best:
        raise Wrong(f"But the goal may be only {best} away, as it is on this map.", "too high")
    if got < best:
        raise Wrong(f"That is safe, but one of them has proved {best} already.", "too low")
    return True


exercise(
    "estimates.combine",
    cases=[
        *(_saying(*values) for values in [(1, 3), (3, 1), (2, 2), (2,), (1, 2, 4), (0, 0)]),
        *(_saying(*values) for values in [(1, 4, 2.5, 3), (2.25, 1), (5, 2, 1300, 4), range(12)]),
    ],
    hidden=lambda rng: _saying(*rng.choices(range(6), k=rng.randint(3, 6))),
    accept=_is_the_highest,
    describe=lambda case: f"At S, where the estimates say {series(_values_in(case), 12)}",
    picture=lambda case, _: Roads({"SG": max(_values_in(case))}).picture(),
    wrong={
        "adds them": ("Two heuristics may count the same moves.", edit("max(", "sum(")),
        "multiplies them": ("Their product proves nothing.", edit("max(", "math.prod(")),
        "takes the lowest": ("The lowest of them tells you the least.", edit("max(", "min(")),
        "takes the average": (
            "An average loses some of what is known.",
            edit("max(", "sum(") + edit("in estimates)", "in estimates) / len(estimates)"),
        ),
        "uses only the first": (
            "It uses only the first.",
            edit("in estimates", "in estimates[:1]"),
        ),
        "uses only the last": ("It uses only the last.", edit("in estimates", "in estimates[-1:]")),
        "too low": edit("in estimates", "in estimates[:6]"),
        "IndexError": edit("in estimates", "in (estimates[0], estimates[1])"),
    },
    right=[edit("in estimates", "in [estimates.pop() for _ in estimates[:]]")],
    praise="The highest of several admissible heuristics is admissible too.",
    hints=[
        "Each heuristic says: the goal is at least this far. If one says at least 3 and another "
        "at least 5, what do you know?",
        "estimates is a list of functions. Call each on the state, and choose a result.",
    ],
)

_Square = tuple[int, ...]
_SQUARES = list(product(range(8), repeat=2))
_A_THIRD = "math.ceil((dx + dy) / 3)"


@cache
def _jumps(here: _Square) -> list[_Square]:
    return [(x, y) for x, y in _SQUARES if abs((x - here[0]) * (y - here[1])) == 2]


def _knights_route(square: _Square, goal: _Square) -> Picture:
    return pictures.knight_route(search.breadth_first(square, goal, _jumps).path or [])


@exercise(
    "estimates.knight",
    replaces=SEARCHES,
    cases=[(square, (2, 1)) for square in _SQUARES],
    wrong={
        "rounds down": (
            "You round down, and it is safe to round up.",
            *(edit(_A_THIRD, h) for h in ("(dx + dy) // 3", "max(dx, dy) // 2")),
        ),
        "too few squares for a move": (
            "One move can cover 3 rows and columns in all, and you allow fewer.",
            edit("/ 3", "/ 2"),
            *(edit(_A_THIRD, h) for h in ("dx + dy", "(dx + dy) / 2", "(dx + dy) // 2")),
        ),
        "too high": edit(_A_THIRD, "max(dx, dy)"),
        "too low": edit(_A_THIRD, "0"),
        "no abs": edit("abs(square[0] - goal[0])", "3 * (square[0] - goal[0]) // 4"),
    },
    right=[
        edit(_A_THIRD, h)
        for h in ("max(dx, dy) / 2", "(dx + dy) / 3", "math.hypot(dx, dy) / math.sqrt(5)")
    ],
    harmless=[  # weaker, but still never too high and above 1.7
        "abs(square[0] - goal[0]) -> min(abs(square[0] - goal[0]), 2)",
        "abs(square[1] - goal[1]) -> min(abs(square[1] - goal[1]), 2)",
    ],
    hints=[
        "Manhattan distance is too high, because one move of a knight covers several squares. "
        "At most how many?",
        "One move changes abs(dx) + abs(dy) by at most 3. So how many moves does a distance of 7 "
        "need, at the least?",
        "Divide by 3. Moves come in whole numbers, so you may round up, with math.ceil.",
    ],
)
def knight(attempt: Attempt) -> str:
    pairs = sorted(
        (truth, square, goal)
        for goal in _SQUARES
        for square, truth in search.distances(goal, _jumps).items()
    )
    total = 0.0
    for truth, square, goal in pairs:
        said = f"From {square} to {goal}, {attempt.name} returns"
        route = partial(_knights_route, square, goal)
        total += (got := a_number(attempt(square, goal, picture=route), said, route))
        if got < 0:
            raise Wrong(f"{said} {number(got)}. An estimate is never negative.", "no abs", route())
        if got > truth + 1e-9:
            message = f"{said} {number(got)}, but a knight gets there in {count(truth, 'move')}."
            raise Wrong(message, "too high", route())
    average, perfect = total / len(pairs), sum(pair[0] for pair in pairs) / len(pairs)
    if average < 1.7:
        raise Wrong(
            f"It is never too high, but its average is {math.floor(average * 100) / 100:.2f}, and "
            f"the task asks for 1.7. {said} {number(got)}, and the truth is {truth}.",
            "too low",
            route(),
        )
    return f"It is never too high, and averages {average:.2f}. The truth averages {perfect:.2f}."


def _weight_moved(here: str, there: str) -> int:
    return int(here[there.index("_")])


def _relaxed_cost(board: str, goal: str) -> int:
    return sum(int(tile) * squares for tile, squares in _journeys(board, goal).items())


@cache
def _cheapest(board: str, goal: str) -> search.Run:
    return search.a_star(board, goal, tiles.moves, partial(_relaxed_cost, goal=goal), _weight_moved)


def _round_the_edge(goal: str) -> list[str]:
    """The blank goes round and round. That takes the tiles far away, by a path easy to find."""
    boards = [goal]
    for square in islice(cycle([7, 6, 3, 0, 1, 2, 5, 8]), 34):
        boards += [after for after in tiles.moves(boards[-1]) if after[square] == "_"]
    return boards[1:]


def _any_near_board(rng: Random) -> tuple[str, str]:
    goal = rng.choice(_GOALS[:2])
    return rng.choice(_at_depth(goal, rng.randint(8, 10))), goal


def _is_safe_and_strong(case: tuple[str, str], got: Any) -> bool:
    relaxed = _relaxed_cost(*case)
    if a_number(got, "your function returns") < relaxed:
        why = f"But even if the tiles could pass through one another, it would cost {relaxed}."
        raise Wrong(f"That is safe. {why}", "too low")
    if got > relaxed and got > (least := _cheapest(*case).cost):
        raise Wrong(f"But it can be solved for {number(least or 0)}.", "too high")
    return True


def _cheapest_solution(case: tuple[str, str], _got: object) -> Picture:
    run = _cheapest(*case)
    costs = [str(_weight_moved(*move)) for move in pairwise(run.path or [])]
    cost = " + ".join(costs) if 0 < len(costs) <= 10 else run.cost
    return layout.titled(f"the cheapest solution, which costs {cost}", run.picture(tiles.draw))


exercise(
    "estimates.heavy-tiles",
    cases=[(board, goal) for goal in _GOALS[:2] for board in _near(goal, 7)]
    + [(board, goal) for goal in _GOALS[:2] for board in _round_the_edge(goal)],
    hidden=draws(_any_near_board, 20),
    accept=_is_safe_and_strong,
    describe=_for_boards,
    picture=_cheapest_solution,
    draw=tiles.draw,
    wrong={
        "ignores the weights": ("Each slide of tile n costs n, not 1.", edit("int(tile) * ", "")),
        "one slide for each tile": (
            "A tile pays for every square that it travels.",
            edit(_JOURNEY, f"{_JOURNEY} > 0"),
        ),
        "weights only the rows": (
            "Add the rows and the columns first, and then multiply.",
            edit(f"({_JOURNEY})", _JOURNEY),
        ),
        "too low": edit(_JOURNEY, f"min(3, {_JOURNEY})"),
        "too high": edit("int(tile)", "8"),
    },
    praise="It is never too high on the boards tried, and each tile pays for its whole journey.",
    hints=[
        "Relax the puzzle: let the tiles pass through one another. What does each then cost to "
        "bring to its goal square?",
        "Start from your Manhattan distance. Each tile's share is multiplied by int(tile).",
    ],
)
