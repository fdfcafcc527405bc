"""The exercises of lesson 03."""

from itertools import permutations, product
from typing import Any

from coursekit import search
from coursekit.checks.attempt import Attempt, Wrong
from coursekit.checks.exercise import exercise
from coursekit.checks.judging import Mistake, a_number, any_board, judge_moves, judge_order
from coursekit.checks.searches import (
    SEARCHES,
    Puzzle,
    any_map,
    any_tiles,
    any_tree,
    judge_counts,
    judge_path,
    on_grid,
    on_line,
    on_map,
    on_marbles,
    on_tiles,
)
from coursekit.display import gallery, layout
from coursekit.puzzles import Roads, marbles, tiles
from coursekit.search.rules import Moves
from coursekit.words import count, label, quote, series

VILLAGES = Roads(
    ["SB", "SE", "BD", "BF", "EA", "EF", "DC", "FG", "AH", "CG"],
    sketch=[
        "  B D C",
        "S   F G",
        "  E A H",
    ],
)

_SEARCH1 = """
            paths, seen = [[start]], {start}
            while paths:
                path = paths.pop(0)
                if path[-1] == goal:
                    return path
                for there in moves(path[-1]):
                    if there not in seen:
                        seen.add(there)
                        paths.append(path + [there])
            return None
"""


@exercise(
    "search.predict-order",
    answer="order",
    starter='order = ...  # a string of towns, such as "SXYZ"',
    hints=[
        "Keep the frontier on paper. Cross off the town at the front, and write its new "
        "neighbours at the back, in alphabetical order.",
        "After S the frontier is B, E. After B it is E, D, F. What does E add, and where?",
    ],
)
def predict_order(attempt: Attempt) -> str:
    mistakes = {
        "SBFG": ("gives the path", "That is the path found. List every town that is examined."),
        "SBDCG": (
            "depth first",
            "That is depth first. Breadth first examines both neighbours of S before it goes on.",
        ),
        "SBEDFG": (
            "goal jumps the queue",
            "F does lead to G, but G joins the back of the frontier, and waits its turn.",
        ),
        "SBEADFCGH": (
            "sorts the frontier",
            "The frontier is not sorted: B's neighbours joined it before E's.",
        ),
    }
    mistakes["SBEADFCG"] = mistakes["SBEADFHCG"] = mistakes["SBEADFCGH"]
    run = search.breadth_first("S", "G", VILLAGES.moves)
    right = "".join(search.distances("S", VILLAGES.moves))[: run.examined]
    rule = "It is always the town that has waited longest on the frontier."
    judge_order(attempt, right, mistakes, VILLAGES.picture(), rule)
    return "Every town is examined before any that lies further from S."


@exercise(
    "search.count-loops",
    answer="counted_search",
    starter=f'''
        def counted_search(start, goal, moves):
            """Return (path, loops). The path is None if there is none."""{_SEARCH1}
    ''',
    hints=[
        "Start a counter at 0 before the while loop.",
        "Add 1 as soon as a path is taken from the list, before the test for the goal.",
        "There are two return lines. Each must return a pair.",
    ],
    replaces=SEARCHES,
)
def count_loops(attempt: Attempt) -> str:
    puzzles = [on_map("SG"), on_map("SA", "S"), on_map("SA SB SC CG"), on_map("SA BG")]
    puzzles += [on_map("SA SB AC AD BG"), *attempt.further(any_tree), on_marbles("WW_BB", "BBWW_")]
    judge_counts(
        attempt,
        puzzles,
        lambda puzzle: puzzle.put_to(attempt),
        lambda puzzle: search.breadth_first(puzzle.start, puzzle.goal, puzzle.moves),
    )
    return "It counts every loop, the one that finds the goal included."


@exercise(
    "search.ask-to-continue",
    answer="patient_search",
    starter=f'''
        def patient_search(start, goal, moves, ask):
            """A path, None, or "stopped" if ask(loops) says False."""{_SEARCH1}
    ''',
    hints=[
        "Count the loops as in the last exercise. loops % 20 == 0 is true on every twentieth.",
        "Ask after the test for the goal: if loop 20 finds the goal, there is nothing to ask.",
        "The line is: if loops % 20 == 0 and not ask(loops). What should happen then?",
    ],
    replaces=SEARCHES,
)
def ask_to_continue(attempt: Attempt) -> str:
    for goal in (5, 25, 19, 20, 45, 85, *attempt.further(lambda dice: dice.randrange(46, 130))):
        _judge_asking(attempt, on_line(goal), stop_at=None)
    _judge_asking(attempt, on_line(25), stop_at=20)
    _judge_asking(attempt, on_line(70), stop_at=40)
    _judge_asking(attempt, on_map("SA BG"), stop_at=None)
    _judge_asking(attempt, on_marbles("WW_BB", "BBWW_"), stop_at=None)
    return "It asks on every twentieth loop, and does as it is told."


def _judge_asking(attempt: Attempt, puzzle: Puzzle, stop_at: int | None) -> None:
    asked: list[object] = []

    def ask(loops: object) -> bool:
        asked.append(loops)
        return loops != stop_at

    ask.__qualname__ = "ask"  # as Python's own error messages should call it
    got = puzzle.put_to(attempt, ask)
    loops = search.breadth_first(puzzle.start, puzzle.goal, puzzle.moves).examined
    right = list(range(20, stop_at + 1 if stop_at else loops, 20))
    if not stop_at and got == "stopped" and asked:
        raise Wrong(
            f"{puzzle.case}, ask({quote(asked[-1])}) says True, which means go on. "
            f"But {attempt.name} returns 'stopped'.",
            "stops on True",
        )
    if stop_at and got != "stopped":
        raise Wrong(
            f"{puzzle.case}, ask({stop_at}) says False, and {attempt.name} returns {quote(got)}. "
            "It should return 'stopped'.",
            "ignores the answer" if isinstance(got, list) else "wrong way to stop",
        )
    if asked != right:
        mistake, why = "", ""
        if asked[:1] == [0]:
            mistake, why = "asks at once", "0 % 20 is 0 too: count the loop before you ask."
        elif asked == [*right, loops]:
            mistake, why = "asks too soon", f"Loop {loops} finds the goal, so test for that first."
        elif asked and asked == right[:1]:
            mistake, why = "asks only once", "Ask after every 20 loops, not just the first 20."

        def calls(numbers: list[Any]) -> str:
            return f"call {series(f'ask({quote(n)})' for n in numbers)}" if numbers else "not ask"

        raise Wrong(
            f"{puzzle.case}, the search takes {count(loops, 'loop')}. {attempt.name} should "
            f"{calls(right)}, but it does {calls(asked)}. {why}".strip(),
            mistake,
        )
    if not stop_at:
        judge_path(attempt, puzzle, got, longer=None)


@exercise(
    "search.tile-moves",
    answer="my_moves",
    starter='''
        def my_moves(board):
            """The boards that one slide can make from this 3x3 board."""
            ...
    ''',
    hints=[
        "Think of the blank as the thing that moves. With blank = board.index('_'), "
        "divmod(blank, 3) gives its row and its column.",
        "The squares above and below are blank - 3 and blank + 3, and those beside it are "
        "blank - 1 and blank + 1. Each needs a test: in column 0 the blank cannot go left.",
        "For each square that is allowed: make squares = list(board), swap two items, and add "
        "''.join(squares) to your list.",
    ],
    replaces=["puzzles.tiles.moves"],
)
def tile_moves(attempt: Attempt) -> str:
    boards = [
        numbers[:blank] + "_" + numbers[blank:]
        for numbers in ("12345678", "86725431", "28316475")
        for blank in (4, 3, 5, 1, 7, 0, 2, 6, 8)
    ]
    boards += attempt.further(any_tiles, 30)
    judge_moves(attempt, boards, tiles.moves, tiles.draw, _bad_slide, _missed_slide)
    return "Your moves are right wherever the blank is."


def _bad_slide(board: str, made: str) -> Mistake:
    here, there = board.index("_"), made.index("_")
    if abs(here - there) in (1, 8):
        side = "left" if here % 3 == 0 else "right"
        return "wraps round the side", (
            "The blank has gone round the edge of the board: "
            f"in the {side} column it cannot move {side}."
        )
    if there - here == 6:
        return "wraps round the top", (
            "In the top row the blank cannot move up. Python did not complain, because a "
            "negative index counts from the end."
        )
    return "not a neighbour", "The blank may swap only with the tile above, below or beside it."


def _missed_slide(board: str, missed: list[str]) -> Mistake:
    ways = {-3: "up", -1: "left", 1: "right", 3: "down"}
    way = ways[missed[0].index("_") - board.index("_")]
    return "misses a move", f"The blank can go {way} from there."


@exercise(
    "search.eights-loops",
    answer="eights_loops",
    starter="eights_loops = ...  # a number",
    hints=[
        "You have a search that counts its loops, and a move function. Put them together.",
        "counted_search(start, goal, tiles.moves) returns a pair. You want its second item.",
    ],
)
def eights_loops(attempt: Attempt) -> str:
    start, goal = "2831647_5", "1238_4765"
    loops, run = (
        a_number(attempt.value, "eights_loops is"),
        search.breadth_first(start, goal, tiles.moves),
    )
    counts = {
        search.breadth_first(start, goal, _in_order(order)).examined
        for order in permutations((-3, -1, 1, 3))
    }
    if loops == run.examined:
        return f"With the moves in other orders it takes up to {max(counts)}."
    mistake, why = (
        "",
        f"It takes {'more' if loops < run.examined else 'fewer'} than {quote(loops)}.",
    )
    if loops == run.expanded:
        mistake, why = "skips the last loop", "Very close. The loop that finds the goal counts too."
    elif run.path and loops in (run.cost, len(run.path)):
        mistake, why = (
            "counts the path",
            "That is the size of the path. Other paths take loops too.",
        )
    elif loops in counts:
        mistake = "another order of moves"
        why = f"{quote(loops)} is right for another order of the moves. Try it with tiles.moves."
    raise Wrong(why, mistake, gallery({"start": start, "goal": goal}, tiles.draw))


def _in_order(order: tuple[int, ...]) -> Moves:
    return lambda board: sorted(
        tiles.moves(board), key=lambda after: order.index(after.index("_") - board.index("_"))
    )


@exercise(
    "search.hop-moves",
    answer="hop_moves",
    starter='''
        def hop_moves(board):
            """The boards that one step or one hop can make. W goes right, and B goes left."""
            ...
    ''',
    hints=[
        "Look from the blank. Only four holes can hold a marble that reaches it: the two on its "
        "left, and the two on its right.",
        "A marble on the left must be W, and one on the right must be B. Test that a hole exists "
        "before you look in it: 0 <= hole < len(board).",
    ],
)
def hop_moves(attempt: Attempt) -> str:
    boards = [
        "".join((*row[:blank], "_", *row[blank:]))
        for size in range(1, 6)
        for row in product("WB", repeat=size)
        for blank in range(size, -1, -1)
    ]
    longer = attempt.further(lambda dice: "".join(dice.sample("WWWWBBBB_", 9)))

    def hops(board: str) -> list[str]:
        return [
            after
            for after in marbles.moves(board)
            if board.index("_") - after.index("_")
            in ((1, 2) if board[after.index("_")] == "W" else (-1, -2))
        ]

    judge_moves(attempt, boards + longer, hops, marbles.draw, _bad_hop, _missed_hop)
    return f"Your moves are right on all {len(boards)} boards of up to five marbles."


def _bad_hop(board: str, made: str) -> Mistake:
    hole, blank = made.index("_"), board.index("_")
    colour, way = ("white", "right") if board[hole] == "W" else ("black", "left")
    if (hole < blank) == (colour == "white"):
        return "hops too far", "A marble may hop over one other marble, and no more."
    why = f"A {colour} marble may only move {way}."
    if colour == "white" and hole - len(board) in (blank - 1, blank - 2):
        why += " If you do test the colour, look for a negative index: it counts from the end."
    return "wrong way", why


def _missed_hop(board: str, missed: list[str]) -> Mistake:
    if abs(missed[0].index("_") - board.index("_")) == 2:
        return "misses a hop", "A marble may hop over one marble of either colour."
    return "misses a step", "A marble may step forwards into the blank beside it."


@exercise(
    "search.breadth-first",
    answer="my_breadth_first",
    starter='''
        def my_breadth_first(start, goal, moves):
            """A shortest path from start to goal, as a list of positions, or None."""
            ...
    ''',
    hints=[
        "You need two things: a frontier, whose oldest position you take next, and a memory of "
        "the positions already reached.",
        "One dictionary can be the memory and give the path too. Begin with parents = "
        "{start: None}, and set parents[there] = here when you first reach a position.",
        "At the goal, follow the parents back to the start, and then reverse the list.",
    ],
    replaces=SEARCHES,
)
def breadth_first(attempt: Attempt) -> str:
    maps = ["SG", "SA AG", "SA SB BG", "SA AB BG SC CG", "SA AG SB BC CG", "SA AB BG SB", "SA BG"]
    maps += ["SA SB AB BC CG", "SA AB BS CG", "SA SD AB BC CG DE EG SF FH HI IG"]
    puzzles = [on_map(roads) for roads in maps]
    puzzles.insert(2, on_map("SA", "S"))
    puzzles += [on_line(3), on_grid(4), on_marbles("WW_BB", "BBWW_"), on_tiles("123_", "213_")]
    puzzles += [on_marbles("WW_BB", "BB_WW"), on_marbles("WW_BB", "BBBW_")]
    puzzles += [on_tiles("2831647_5", "1238_4765"), *attempt.further(any_map)]
    longer = (
        "not shortest",
        "Take the oldest position from the frontier, and keep its first parent.",
    )
    for puzzle in puzzles:
        judge_path(attempt, puzzle, puzzle.put_to(attempt), longer)
    return f"It is right on all {len(puzzles)} puzzles: maps, numbers, a grid, marbles and tiles."


@exercise(
    "search.farthest",
    answer="farthest",
    starter='''
        def farthest(start, moves):
            """A list of all the positions that take the most moves to reach from start."""
            ...
    ''',
    hints=[
        "There is no goal, so search until nothing new turns up. Call the positions at one "
        "distance from the start a layer: a column, in the lesson's pictures. You want the last.",
        "Work a whole layer at a time: from the list of positions n moves away, make the list of "
        "new positions n + 1 moves away.",
        "When the next layer is empty, return the layer that you still have.",
    ],
    replaces=SEARCHES,
)
def farthest(attempt: Attempt) -> str:
    maps = ["SA", "SA AB", "SA SB", "SA SB BC", "SA AB BS", "SA AB BC CD DS", "SA SB AC BC AD SE"]
    puzzles = [on_map(roads, None) for roads in maps]
    puzzles.append(Puzzle("In a puzzle with no moves at all", "S", None, lambda _: []))
    for puzzle in [
        *puzzles,
        on_tiles("123_", None),
        on_marbles("WW_BB", None),
        on_marbles("WWW_BBB", None),
        *attempt.further(lambda dice: any_map(dice, None)),
    ]:
        _judge_farthest(attempt, puzzle)
    return "It finds the whole last layer, and nothing else."


def _judge_farthest(attempt: Attempt, puzzle: Puzzle) -> None:
    got, distance = puzzle.put_to(attempt), search.distances(puzzle.start, puzzle.moves)
    most = max(distance.values())
    right = [position for position in distance if distance[position] == most]
    if not isinstance(got, list | tuple):
        mistake, why, shown = (
            "not a list",
            "Return a list of positions, even if there is only one.",
            [got],
        )
    elif extra := [one for one in got if one not in right]:
        mistake, why, shown = "", f"{label(extra[0])} is not a position here.", list(got)
        if extra[0] in list(distance):
            mistake = "includes a nearer one"
            why = f"{label(extra[0])} can be reached in {count(distance[extra[0]], 'move')}."
    elif not got:
        mistake, why, shown = "one layer too far", "Return the last layer that is not empty.", []
    elif len(set(got)) < len(right):
        mistake, why, shown = "misses one", "Give every position at that distance.", list(got)
    else:
        return
    lists = [
        layout.titled(title, gallery(boards, lambda p: any_board(p, puzzle.draw).scaled(0.7)))
        for title, boards in [("yours", shown), ("the farthest", right)]
    ]
    raise Wrong(
        f"{puzzle.case}, {attempt.name} returns {quote(got)}, and should return {quote(right)}, "
        f"at {count(most, 'move')}. {why}",
        mistake,
        layout.flow([puzzle.picture(), *lists], gap=40),
    )


@exercise(
    "search.count-shortest",
    answer="count_shortest",
    starter='''
        def count_shortest(start, goal, moves):
            """How many different shortest paths lead from start to goal."""
            ...
    ''',
    hints=[
        "Do not list the paths. Keep a number for each position: how many shortest paths reach it. "
        "The start has 1.",
        "A position's number is the sum of the numbers of the positions that lead to it from the "
        "layer before. Moves within a layer, or back to an earlier one, add nothing.",
        "Keep each layer as a dictionary from position to number. Add the new layer to seen only "
        "when it is complete, so that a second way into a position still counts.",
    ],
    replaces=SEARCHES,
)
def count_shortest(attempt: Attempt) -> str:
    maps = ["SG", "SA SB AG BG", "SA AG SG", "SA BG", "SA SB AC BC CG", "SA SB AB AG BG"]
    puzzles = [on_map(roads) for roads in [*maps, "SA SB AC BC CD CE DG EG", "SA AB BC DG"]]
    puzzles += [
        *attempt.further(any_map),
        on_map("SA", "S"),
        on_grid(3),
        on_marbles("WW_BB", "BB_WW"),
        on_grid(12),
    ]
    for puzzle in puzzles:
        said, right = f"{puzzle.case}, {attempt.name} returns", _shortest_paths(puzzle)
        try:
            got = puzzle.put_to(attempt)
        except Wrong as wrong:
            if puzzle is puzzles[-1] and wrong.mistake in ("goes round in circles", "endless loop"):
                raise Wrong(
                    f"{puzzle.case}, there are {right:,} shortest paths: too many to follow one by "
                    "one. Keep a count for each position, and expand each position only once.",
                    "follows every path",
                ) from None
            raise
        if (right or got is not None) and a_number(got, said, puzzle.picture) == right:
            continue
        mistake, why = "counts longer paths", "Only paths with the fewest moves count."
        if puzzle.start == puzzle.goal:
            mistake, why = "misses the start", "The path with no moves counts as one."
        elif not right:
            mistake, why = "counts no path", "There is no path at all."
        elif got < right:
            mistake = "drops a second way in"
            why = "When two shortest paths meet at a position, both go on from there."
        raise Wrong(
            f"{said} {quote(got)}, and the answer is {right:,}. {why}", mistake, puzzle.picture()
        )
    return f"It counts all {right:,} shortest paths across the grid without listing one."


def _shortest_paths(puzzle: Puzzle) -> int:
    distance = search.distances(puzzle.start, puzzle.moves)
    ways = dict.fromkeys(distance, 0) | {puzzle.start: 1}
    for here in distance:
        for there in puzzle.moves(here):
            if distance[there] == distance[here] + 1:
                ways[there] += ways[here]
    return ways.get(puzzle.goal, 0)
