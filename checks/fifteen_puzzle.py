"""The exercises of lesson 12."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, permutations, product
from random import Random
from typing import Any

from coursekit import search
from coursekit.checks import Attempt, Wrong, edit, exercise
from coursekit.checks.judges import a_number, as_number, draws
from coursekit.display import Picture, filmstrip, gallery, layout, typed
from coursekit.puzzles import pictures, tiles
from coursekit.words import number, quote

GOAL, KORF = "_123456789ABCDEF", "EDF7BC956_2148A3"
TIERS = {"gold": 0.27, "silver": 0.32, "bronze": 0.38}  # of Manhattan distance's work

_MANHATTAN = tiles.manhattan(GOAL)
_READY_MADE = ["puzzles.tiles.linear_conflicts", "puzzles.tiles.pattern_estimate"]
_READY_MADE += ["puzzles.tiles.solve", "puzzles.tiles._in_the_way"]
_TURNED = [GOAL[n:] + GOAL[:n] for n in range(1, 16)]  # which put each tile on each other square


def _walk(rng: Random, steps: int) -> list[str]:
    walk = [GOAL]
    while len(walk) <= steps:
        onward = [board for board in tiles.moves(walk[-1]) if board not in walk[-2:]]
        walk.append(rng.choice(onward))
    return walk


_RNG = Random(12)
CONTEST = [_walk(_RNG, 28)[-1] for _ in range(8)]


def _is_about_the_depth(_case: None, moves: int) -> bool:
    if moves > 200:
        raise Wrong("Four times the time adds only 2 moves, as the table shows.", "far too deep")
    return abs(moves - (30 + 2 * math.log(10**6, 4))) < 1.5


exercise(
    "fifteen.predict-depth",
    starter="deepest = ...  # a whole number of moves",
    call=lambda answer, case: round(as_number(answer, case)),
    accept=_is_about_the_depth,
    picture=lambda *_: typed.table(
        ["moves", "seconds"], [[str(30 + 2 * n), str(4**n)] for n in range(4)]
    ),
    wrong={
        "one move a step": ("Each factor of 4 adds 2 moves, and not 1.", "deepest = 40"),
        "only the extra moves": ("It can go 30 moves deep in one second already.", "deepest = 20"),
        "counts the factors": ("That is the number of factors of 4, not of moves.", "deepest = 10"),
        "doubles": ("Two more moves multiply the time by 4, and not by 2.", "deepest = 70"),
        "far too deep": "deepest = 30_000",
    },
    harmless=["50 -> 51", "50 -> 49"],
    advice="Continue this table until it reaches a million seconds.",
    praise="A million times the work, for twenty more moves.",
    hints=[
        "There is 1,000,000 times as much time. How many fours must be multiplied to make that?",
        "4 × 4 × 4 × 4 × 4 is about 1,000. Each factor of 4 is worth 2 moves.",
    ],
)


def _are_the_admissible(_case: None, chosen: Any) -> bool:
    if not isinstance(chosen, list | tuple | set) or not all(n in range(1, 6) for n in chosen):
        raise Wrong("Give a list of numbers from 1 to 5.", "not such a list")
    for n in {1, 4}.intersection(chosen):
        raise Wrong(
            f"This board is one move from the goal, and number {n} says 2. "
            "Both of its parts count the move of tile 1.",
            "counts a move twice",
            filmstrip(["1_23456789ABCDEF", GOAL], tiles.draw),
        )
    if 2 not in chosen:
        raise Wrong("Number 2 is admissible. Its tables share no tile.", "too cautious")
    for n in sorted({3, 5}.difference(chosen)):
        why = "It is never above the larger of two admissible heuristics."
        raise Wrong(f"Number {n} is admissible. {why}", "too cautious")
    return True


exercise(
    "fifteen.predict-safe",
    starter="safe = ...  # a list of numbers from 1 to 5",
    accept=_are_the_admissible,
    wrong={"counts a move twice": "safe = [1, 2, 3, 5]", "too cautious": "safe = [2, 3]"},
    right=["safe = {5, 3, 2}"],
    praise="Add what shares no moves, and take the largest of what does.",
    hints=[
        "A sum of admissible heuristics is admissible if no move can be counted by two of its parts.",
        "The larger of two admissible heuristics is admissible, and so is anything below it.",
    ],
)


def _line(places: list[int]) -> Picture:
    """The tiles in the second row, whose homes are these places in it."""
    row = "".join("4567"[place] for place in places).ljust(4, "F")
    return tiles.draw_only("4567")(f"_123{row}FFFFFFFF")


exercise(
    "fifteen.step-aside",
    starter='''
        def step_aside(places):
            """The fewest tiles that must leave the line, for the rest to be in order."""
            return 0 if places == sorted(places) else 1
    ''',
    replaces=_READY_MADE,
    cases=[list(order) for n in range(5) for order in permutations(range(4), n)],
    draw=_line,
    wrong={
        "counts pairs": (
            "These are the numbers of pairs that are out of order. One tile that leaves can "
            "remove several such pairs.",
            "def step_aside(p): return sum(a > b for a in p for b in p[p.index(a):])",
        ),
        "only neighbours": (
            "This counts only neighbours. Tiles that are apart can be out of order too.",
            "def step_aside(p): return sum(a > b for a, b in zip(p, p[1:]))",
        ),
        "counts tiles out of place": (
            "This counts the tiles that sorting would move. A tile can stay if it is in order "
            "with the others that stay.",
            "def step_aside(p): return sum(a != b for a, b in zip(p, sorted(p)))",
        ),
        "always keeps the first": (
            "This removes every tile that has a higher one before it. It can be better to remove "
            "the higher one.",
            "def step_aside(p): return sum(a < max(p[: n + 1]) for n, a in enumerate(p))",
        ),
        "always keeps the last": (
            "This removes every tile that has a lower one after it. It can be better to remove "
            "the lower one.",
            "def step_aside(p): return sum(a > min(p[n:]) for n, a in enumerate(p))",
        ),
        "never returns": (
            "It never reaches a return with a value. Either there is none, or the test before it "
            "is never true. For example, a tuple never equals a list, such as sorted(...).",
            edit("list(kept)", "kept"),
        ),
        "always 0": (
            "It returns 0 for every line. If you test kept == sorted(kept), that is never true: "
            "a tuple never equals a list.",
            edit("len(places) - staying", "0"),
        ),
        "every tile leaves": (
            "No tile ever stays. Try the largest choices first, and test list(kept) == "
            "sorted(kept), because a tuple never equals a list.",
            edit(" - staying", ""),
        ),
        "counts those that stay": ("Count the tiles that leave.", edit("len(places) - ", "")),
    },
    praise="Twice that, for every line, is the library's linear_conflicts.",
    hints=[
        "Ask the opposite question: what is the largest number of tiles that can stay?",
        "A line is short, so try every choice of tiles to keep, with the largest choices first. "
        "A choice is in order if list(kept) == sorted(kept).",
    ],
)

_Tree = tuple[int, int]  # its boards and its depth


def _tree(b: float, depth: int) -> _Tree:
    return round(math.fsum(b**n for n in range(depth + 1))), depth


def _to_two_places(answer: Any, tree: _Tree) -> float:
    """So that answers which stop at slightly different guesses give the same result."""
    return round(a_number(answer(*tree), "your function returns"), 2)


def _root(powers: Iterable[int], boards: int) -> float:
    """The b, to two places, for which these powers of b add up to `boards`."""
    low, high = 0.0, float(boards)
    while high - low > 1e-6:
        b = (low + high) / 2
        low, high = (low, b) if sum(b**n for n in powers) > boards else (b, high)
    return round(low, 2)


def _is_the_factor(tree: _Tree, b: float) -> bool:
    boards, depth = tree
    right = _root(range(depth + 1), boards)
    if abs(b - right) < 0.015:
        return True
    said = f"your function returns about {number(b)}, and it should be about {number(right)}."
    # Two answers with one of these sums may differ by 0.01, so no wrong answer can stand for it.
    for powers, mistake, why in [
        (
            [depth],
            "deepest nodes only",
            "b**depth alone equals boards. Add up all the powers of b.",
        ),
        (range(depth), "one power short", "the sum reaches boards before b**depth is added."),
        (
            range(1, depth + 1),
            "leaves out the start",
            "the sum reaches boards without its first 1.",
        ),
    ]:
        if depth == 2 and abs(b - _root(powers, boards)) < 0.015:
            raise Wrong(said, mistake, advice=f"With your b, {why}")
    if abs(b - right) < 0.2:
        raise Wrong(said, "not close enough", advice="It must be within 0.01.")
    raise Wrong(said)


exercise(
    "fifteen.branching",
    cases=[_tree(2, 2), _tree(3, 1), _tree(3, 3), _tree(1, 5), _tree(1.5, 6), _tree(2.13, 16)]
    + [_tree(1.2, 40), _tree(12, 2), _tree(25, 1)],  # wider would refuse a slow, right answer
    hidden=lambda rng: _tree(rng.randint(130, 170) / 100, rng.randint(25, 30)),
    call=_to_two_places,
    accept=_is_the_factor,
    wrong={
        "stays at one end": (
            "Your results are always about 1 or about boards. A guess that makes too large a tree "
            "must become the new high guess, and any other the new low guess.",
            *(edit("> boards", test) for test in ("< boards", "> 0", "< 0")),
        ),
        "whole numbers only": (
            "Your results are whole numbers, and b need not be one.",
            *(edit("return low", f"return {b}") for b in ("round(low)", "int(low)", "int(high)")),
        ),
        "high guess too low": (
            "Your results stop rising. The first high guess must always be too high, as boards is.",
            *(edit("1, boards", f"1, {high}") for high in (4, 5, 10, 20)),
        ),
        "deepest nodes only": edit("range(depth + 1)", "[depth]"),
        "one power short": edit("depth + 1", "depth"),
        "leaves out the start": edit("depth + 1", "1, depth + 1"),
        "not close enough": edit("0.001", "0.1"),
    },
    right=[edit("0.001", "0.01"), edit("0.001", "0.01") + edit("return low", "return high")],
    harmless=["(1, boards) -> (0, boards)"],
    praise="Textbooks use this number to compare heuristics: the nearer to 1, the better.",
    hints=[
        "For a guess b, the tree has sum(b**n for n in range(depth + 1)) nodes. If that is more "
        "than boards, the guess is too high.",
        "Keep a low and a high guess, starting at 1 and boards. Try their middle, and move one of "
        "them there. Fifty times is enough.",
    ],
)


def _with_the_rest_hidden(move: tuple[str, str]) -> tuple[str, ...]:
    moved = move[0][move[1].index("_")]
    return tuple("".join(t if t in ("_", moved) else "?" for t in board) for board in move)


def _describe_the_move(move: tuple[str, str]) -> str:
    opening = "With the other tiles hidden, from" if "?" in move[0] else "From"
    return f"{opening} {move[0]} to {move[1]}"


_MOVES = [*pairwise(_walk(Random(1), 60))]
_MOVES += [(board, after) for board in _TURNED for after in tiles.moves(board)]
_NEW_LESS_OLD = "tiles.apart(new, home, 4) - tiles.apart(old, home, 4)"
_HOME = "GOAL.index(after[new])"
_EVERY_TILE = """
    def change(before, after):
        def total(board):
            return sum(tiles.apart(board.index(t), {home}, 4) for t in {tiles} if t != "_")
        return total(after) - total(before)
"""

exercise(
    "fifteen.change",
    replaces=["puzzles.tiles.tile_estimate"],
    cases=[either for move in _MOVES for either in (move, move[::-1])]
    + [*map(_with_the_rest_hidden, _MOVES[:11])],
    hidden=draws(lambda rng: tuple(_walk(rng, 60)[-2:]), 120),
    describe=_describe_the_move,
    draw=lambda board: pictures.tiles(board, rubbed_out="?") if "?" in board else tiles.draw(board),
    wrong={
        "wrong sign": (
            "Subtract the old distance from the new distance.",
            edit(_NEW_LESS_OLD, f"-({_NEW_LESS_OLD})"),
        ),
        "new distance only": (
            "That is the tile's new distance. Subtract its old distance.",
            edit(" - tiles.apart(old, home, 4)", ""),
        ),
        "never negative": ("A move towards home must give -1.", edit(_NEW_LESS_OLD, "1")),
        "measures the blank": (
            "That is the change for the blank. Measure the tile that moved.",
            edit(_NEW_LESS_OLD, "tiles.apart(old, 0, 4) - tiles.apart(new, 0, 4)"),
        ),
        "home of the blank": (
            "That uses the blank's home. The tile is before[after.index('_')].",
            edit("after[new]", "before[new]"),
        ),
        "subtracts squares": (
            "Subtracting two squares' numbers does not give their distance.",
            edit(_NEW_LESS_OLD, "abs(new - home) - abs(old - home)"),
        ),
        "wrong home": (
            "In GOAL the blank comes first, so tile 1 has square 1 as its home.",
            edit(_HOME, f"{_HOME} - 1"),
        ),
        "adds up every tile": (
            "It is right when it can see every tile. Look only at the tile that moved.",
            _EVERY_TILE.format(home="GOAL.index(t)", tiles="GOAL"),
            _EVERY_TILE.format(home="dict(zip(GOAL, range(16)))[t]", tiles="board"),
        ),
        "uses the library": edit(_NEW_LESS_OLD, "manhattan(after) - manhattan(before)"),
    },
    praise="It looks only at the tile that moved, which is a fifteenth of the work.",
    hints=[
        'The tile that moved is now on before.index("_"), and it came from after.index("_").',
        "tiles.apart(square, home, 4) is one tile's distance, and its home is GOAL.index(tile).",
    ],
)

_RENAMED = "GOAL[image[GOAL.index(tile)]]"

exercise(
    "fifteen.mirror",
    cases=[*_walk(Random(2), 30)[1:], GOAL, KORF, *_TURNED],
    hidden=lambda rng: _walk(rng, 80)[-1],
    draw=tiles.draw,
    wrong={
        "does not rename": (
            "The board is flipped, but the tiles must also be renamed.",
            edit(_RENAMED, "tile"),
        ),
        "does not flip": (
            "The tiles are renamed, but each must also move to the image of its square.",
            edit("in flipped", "in board"),
        ),
        "renames one way": (
            "Only half of the tiles are renamed. If 1 becomes 4, then 4 must become 1.",
            edit(_RENAMED, f"max(tile, {_RENAMED})"),
        ),
        "renames only the examples": (
            "Only 1, 4, 2 and 8 are renamed. Every tile whose home is off the diagonal needs a "
            "new name.",
            edit(_RENAMED, f"{_RENAMED} if tile in '1428' else tile"),
        ),
        "renames twice": (
            "One replace after another renames some tiles twice. Rename each tile just once.",
            edit(_RENAMED, f"min(tile, {_RENAMED})"),
        ),
        "not a string": ("Join the tiles into a string.", edit('"".join', "list")),
    },
    praise="With this, one set of tables can serve as two. (Not the lesson's: its groups flip into "
    "each other.)",
    hints=[
        "Square n is in row n // 4 and column n % 4. Swap those two, and you have the square that "
        "it flips to. Call that its image.",
        "A tile moves to the image of its square. Its new name is the tile whose home is the image "
        "of its own home, and its home is GOAL.index(tile).",
    ],
)


def _arrangements(*chosen: tuple[int, ...]) -> Picture:
    boards = ["".join(dict(zip(one, "123")).get(s, "F") for s in range(16)) for one in chosen]
    return gallery(dict(zip(map(str, chosen), boards)), tiles.draw_only("123"))


_INDEX, _THIRD = "(a * 15 + second) * 14 + third", "c - (a < c) - (b < c)"
_INDEXES = [f"(a * {m} + second) * {n} + third" for m, n in product((14, 15, 16), repeat=2)]
_INDEXES.append("a * 15 + second * 14 + third")


@exercise(
    "fifteen.rank",
    starter='''
        def rank(squares):
            """A different number below 16 * 15 * 14 for each arrangement of three tiles."""
            a, b, c = squares
            return (a * 16 + b) * 16 + c
    ''',
    cases=list(permutations((0, 1, 2, 15), 3)),
    wrong={
        "squares not renumbered": (
            "b and c still go up to 15. Number only the free squares.",
            *(edit(f"b - (a < b), {_THIRD}", "b, c") + edit(_INDEX, one) for one in _INDEXES),
        ),
        "wrong multipliers": (
            "The free squares are numbered correctly. But each a has 15 × 14 arrangements, and each "
            "pair (a, b) has 14.",
            *(edit(_INDEX, one) for one in _INDEXES if one != _INDEX),
        ),
        "third square miscounted": (
            "The part for a and b is right. The number of c must skip both taken squares: "
            "compare c itself with a, and c itself with b.",
            *(edit(_THIRD, one) for one in ("c", "c - (a < c)", "c - (b < c)")),
            *(edit(_THIRD, one) for one in ("c - (a < c or b < c)", "c - (a < b) - (b < c)")),
            edit("(b < c)", "(b < c - (a < c))"),
        ),
        "out of range": edit(_INDEX, "-sum(squares)"),
        "two share a number": edit(_INDEX, "sum(squares)"),
    },
    hints=[
        "First find the index of (a, b), as the task does. Then 14 squares are free for c, so "
        "multiply that index by 14, and add the number of c among the free squares.",
        "The number of b is b, minus 1 if a < b. The number of c is c, minus 1 if a < c, and "
        "minus 1 again if b < c.",
    ],
)
def rank(attempt: Attempt) -> str:
    owners: dict[float, tuple[int, ...]] = {}
    for arrangement in permutations(range(16), 3):
        said = f"Given {arrangement}, rank returns"
        if (got := a_number(attempt(arrangement), said)) not in range(16 * 15 * 14):
            message = f"{said} {got}, not a whole number from 0 to 3,359."
            raise Wrong(message, "out of range", _arrangements(arrangement))
        if owners.setdefault(got, arrangement) != arrangement:
            message = f"Both {owners[got]} and {arrangement} get the number {got}."
            raise Wrong(message, "two share a number", _arrangements(owners[got], arrangement))
    return "Now a table can be a plain list of bytes. For six tiles, that is a third of the memory."


@dataclass(frozen=True, repr=False)
class _Heuristic:
    """A heuristic that a verdict can name."""

    name: str
    function: Callable[[str], float]

    def __call__(self, board: str) -> float:
        return self.function(board)

    def __repr__(self) -> str:
        return self.name


_HEURISTICS = [
    _Heuristic("manhattan", _MANHATTAN),
    _Heuristic("misplaced", tiles.misplaced(GOAL)),
    _Heuristic("manhattan * 0.75", lambda board: _MANHATTAN(board) * 0.75),
]


def _bound_cases() -> list[tuple[list[str], float, _Heuristic]]:
    """All are far from the goal. First come those that are over the bound already."""
    paths = [[KORF], [KORF, tiles.moves(KORF)[0]], ["C8FD1_54632B97EA"], ["_197BD53EC4286AF"]]
    paths.append(["EDF7BC9568214_A3", "EDF7BC956821_4A3"])  # only a step back would lower h
    paths.append(["E1938_B5C42AF67D"])  # the third and fourth successors matter
    paths.append(_walk(Random(4), 60)[20:])
    return [
        (path, len(path) - 1 + h(path[-1]) + room, h)
        for room in (-1, 0, 1, 1.5, 2)
        for path in paths
        for h in _HEURISTICS
    ]


def _further_bound_case(rng: Random) -> tuple[list[str], float, _Heuristic]:
    board, h = rng.choice(tiles.moves(KORF)), rng.choice(_HEURISTICS)
    return [board], h(board) + rng.randint(0, 3), h


_DEEPER = "next_bound(path + [there], bound, h)"

exercise(
    "fifteen.next-bound",
    cases=_bound_cases(),
    hidden=_further_bound_case,
    describe=lambda case: f"Given path={quote(case[0])}, bound={case[1]}, h={case[2]}",
    draw=tiles.draw,
    wrong={
        "adds 2": (
            "That is the bound plus 2. Search for the lowest f that is over the bound.",
            "def next_bound(path, bound, h): return bound + 2",
        ),
        "adds 1": (
            "That is the bound plus 1. Search for the lowest f that is over the bound.",
            "def next_bound(path, bound, h): return bound + 1",
        ),
        "counts boards": (
            "g is the number of moves, which is one less than the number of boards in the path.",
            edit("len(path) - 1", "len(path)"),
        ),
        "turns back on the bound": (
            "A node whose f equals the bound is within it, so the search goes on from there.",
            edit("f > bound", "f >= bound"),
        ),
        "steps back": (
            "Your search steps straight back to the board that it came from.",
            edit("path[-2:]", "[]"),
        ),
        "takes the highest": (
            "That is the highest f that is over the bound. Take the lowest.",
            edit("min(", "max("),
        ),
        "first successor only": (
            "Your search returns after the first successor. Try them all, and take the lowest.",
            edit("in onward", "in onward[:1]"),
        ),
        "last successor only": (
            "Only the result of the last successor is kept. Take the lowest of them all.",
            edit("in onward", "in onward[-1:]"),
        ),
        "misses a successor": (
            "A board can have four successors. Try them all.",
            *(edit("in onward", f"in onward[:{most}]") for most in (2, 3)),
        ),
        "lowest starts at 0": (
            "Whenever it has to search, it returns 0. If you keep the lowest so far, start it at "
            "a very large number.",
            edit(_DEEPER, "0"),
        ),
        "one move only": (
            "Your search looks only one move ahead. Go on from each node that is within the bound.",
            edit(_DEEPER, "len(path) + h(there)"),
        ),
        "ignores h": (
            "Your search always uses manhattan. Use the h that it is given.",
            edit("h(here)", "manhattan(here)"),
        ),
        "does not pass h on": (
            "After the first node, your search uses manhattan. Pass h on to each call.",
            edit("[there], bound, h", "[there], bound, manhattan"),
        ),
    },
    praise="With this rule, IDA* is optimal for any admissible heuristic.",
    hints=[
        "Begin as dive does: calculate f for the last board of the path. If f is over the bound, "
        "you have the answer.",
        "Otherwise call next_bound for each successor, except the board that you came from. "
        "Return the lowest of the results.",
    ],
)


def _within(moves: int) -> set[str]:
    near = {GOAL}
    for _ in range(moves):
        near |= {there for here in near for there in tiles.moves(here)}
    return near


def _asking(attempt: Attempt) -> tuple[Callable[[str], float], dict[str, float]]:
    """The answer as a heuristic that is asked once for each board, and all that it has said."""
    said: dict[str, float] = {}

    def estimate(board: str) -> float:
        if board not in said:
            case, picture = f"Given {board}", partial(tiles.draw, board)
            got = attempt(board, case=case, picture=picture)
            said[board] = a_number(got, f"{case}, {attempt.name} returns", picture)
            if said[board] < 0:
                raise Wrong(f"{case}, {attempt.name} is below 0.", "negative", picture())
        return said[board]

    return estimate, said


def _audit_near_the_goal(attempt: Attempt, estimate: Callable[[str], float]) -> None:
    near = _within(8)
    audit = search.audit(
        estimate, GOAL, lambda here: [b for b in tiles.moves(here) if b in near], draw=tiles.draw
    )
    if audit:
        return
    boards: Any = audit.shortcut or audit.drop
    here, *onward = boards
    mistake, advice = "not consistent" if audit.admissible else "too high", ""
    if not audit.admissible and onward and estimate(here) - estimate(onward[0]) == 2:
        mistake = "counts a move twice"
        advice = f"It counts 2 for one move of tile {here[onward[0].index('_')]}. "
        advice += "Parts that you add up must share no tile."
    attempt.rewind_to(here)
    raise Wrong(f"It fails on the boards near the goal. {audit}", mistake, audit.picture(), advice)


def _require_consistency(attempt: Attempt, said: dict[str, float]) -> None:
    """No move between two boards that have been asked about lowers h by over 1."""
    for here in sorted(said, key=_MANHATTAN):
        for there in tiles.moves(here):
            if said[here] > said.get(there, math.inf) + 1 + 1e-9:
                attempt.rewind_to(here)
                ends = {f"h = {number(said[board])}": board for board in (here, there)}
                raise Wrong(
                    f"One move takes {here} to {there}, but h falls from "
                    f"{number(said[here])} to {number(said[there])}. So it is not consistent.",
                    "not consistent",
                    gallery(ends, tiles.draw),
                )


@exercise(
    "fifteen.contest",
    starter='''
        def champion(board):
            """The best heuristic that you can make."""
            return manhattan(board)
    ''',
    replaces=_READY_MADE,
    cases=sorted(_within(4)),  # so near that every good heuristic is exact
    draw=tiles.draw,
    wrong={
        "counts every move twice": (
            "It counts every move twice. If two heuristics both cover all the tiles, take the "
            "larger, and do not add them.",
            "def champion(b): return manhattan(b) + manhattan(b)",
        ),
        "counts the blank": (
            "It counts the blank's distance too. Leave the blank out.",
            "def champion(b): return manhattan(b) + tiles.apart(b.index('_'), 0, 4)",
        ),
        "counts a move twice": "champion = lambda b: manhattan(b) + tiles.apart(b.index('5'), 5, 4)",
        "too high": "def champion(board): return manhattan(board) * 1.1",
        "not consistent": "def champion(b): return manhattan(b) + 4 * (manhattan(b) > 20)",
        "too weak": "def champion(board): return max(manhattan(board), 0)",
        "uses the library": "champion = tiles.linear_conflicts(GOAL)",
    },
    right=[
        """
            from collections import deque

            NEXT_TO = [[b for b in range(16) if tiles.apart(a, b, 4) == 1] for a in range(16)]

            def database(group):  # whose first tile is the blank. Tiles outside it move free.
                table = {tuple(map(GOAL.index, group)): 0}
                frontier = deque(table)
                while frontier:
                    here = frontier.popleft()
                    for blank in NEXT_TO[here[0]]:
                        there = (blank, *(here[0] if s == blank else s for s in here[1:]))
                        cost = blank in here
                        if table[here] + cost < table.get(there, 99):
                            table[there] = table[here] + cost
                            (frontier.append if cost else frontier.appendleft)(there)
                return table

            WAYS = ["_145 _237 _6AB _89C _DEF".split(), "_123 _48C _567 _9AD _BEF".split()]
            TABLES = {group: database(group) for way in WAYS for group in way}

            def champion(b):
                return max(sum(TABLES[g][tuple(map(b.index, g))] for g in way) for way in WAYS)
        """,
    ],
    hints=[
        "The largest of several admissible heuristics is admissible. The lesson's tables see "
        "nothing of how tiles in different groups block each other.",
        "Split the 15 tiles into groups in another way, with each tile in just one group. Build "
        "tables for that grouping too. Add up within each grouping, and take the largest of those "
        "sums and conflicts(board).",
        "Tiles whose homes are close together block each other most. Whole rows add little, "
        "because conflicts looks at them already. Try one grouping that has 1256, and another "
        "that has 4589. Three good groupings, with conflicts, can reach gold.",
    ],
)
def contest(attempt: Attempt) -> str:
    estimate, said = _asking(attempt)
    _audit_near_the_goal(attempt, estimate)
    for walk in [_walk(Random(3), 1_000), *attempt.further(partial(_walk, steps=60))]:
        for board in walk:
            estimate(board)
    _require_consistency(attempt, said)
    yours, plain = (
        [search.a_star(board, GOAL, tiles.moves, one, limit=6_000) for board in CONTEST]
        for one in (estimate, _MANHATTAN)
    )
    _require_consistency(attempt, said)
    work, par = (sum(run.expanded for run in runs) for runs in (yours, plain))
    marks = {tier: int(share * par) for tier, share in TIERS.items()}
    score = f"A* expands {work:,} nodes with it, and {par:,} with Manhattan distance."
    if not all(yours) or work > marks["bronze"]:
        table = typed.table(["level", "at most"], [[t, f"{n:,}"] for t, n in marks.items()])
        score = score if all(yours) else "A* reaches its limit with it."
        need = f"Bronze needs {marks['bronze']:,} nodes or fewer."
        message = f"It passes the tests, but it is too low. {score} {need}"
        raise Wrong(message, "too weak", layout.titled("nodes expanded", table))
    earned = next(tier for tier in marks if work <= marks[tier])
    better = [
        f" {tier.title()} needs {most:,} or fewer." for tier, most in marks.items() if most < work
    ]
    return f"{earned.title()}! {score}{''.join(better[-1:])}"
