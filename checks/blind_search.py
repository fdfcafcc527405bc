"""The exercises of lesson 03."""

from dataclasses import replace
from itertools import permutations, product
from typing import Any

from coursekit import search
from coursekit.checks import Wrong, edit, exercise
from coursekit.checks.judges import (
    Mistake,
    any_board,
    as_number,
    as_towns,
    draws,
    examined_in,
    in_order,
    moves_of,
)
from coursekit.checks.search_judges import (
    MISCOUNTS,
    ON_PUZZLES,
    Puzzle,
    any_map,
    any_tiles,
    any_tree,
    counts_like,
    on_grid,
    on_line,
    on_map,
    on_marbles,
    on_tiles,
    require_path,
)
from coursekit.display import gallery, layout
from coursekit.guard import Stop
from coursekit.puzzles import Roads, marbles, tiles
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


exercise(
    "search.predict-order",
    starter='order = ...  # a string of towns, such as "SXYZ"',
    call=as_towns,
    accept=examined_in(search.breadth_first("S", "G", VILLAGES.moves), VILLAGES.picture()),
    wrong={
        "gives the path": ("That is the path found. List every town examined.", "order = 'SBFG'"),
        "depth first": (
            "That is depth first. Breadth first examines both neighbours of S before it goes on.",
            "order = 'SBDCG'",
        ),
        "takes the goal too soon": ("F does lead to G, but G joins the back.", "order = 'SBEDFG'"),
        "sorts the frontier": (
            "The frontier is not sorted: B's neighbours joined it before E's.",
            *(f"order = 'SBEADF{end}'" for end in ("CG", "CGH", "HCG")),
        ),
        "goes on too long": "order = 'SBEDFACGH'",
    },
    right=["order = list('SBEDFACG')", "order = 's, b, e, d, f, a, c, g'"],
    advice="It is always the town that has waited longest on the frontier.",
    praise="Every town is examined before any that lies further from S.",
    hints=[
        "Keep the frontier on paper. Remove the town at the front, and write its new "
        "neighbours at the back, in alphabetical order.",
        "After S the frontier is B, E. After B it is E, D, F. What does E add, and where?",
    ],
)

exercise(
    "search.count-loops",
    starter=f'''
        def counted_search(start, goal, moves):
            """Return (path, iterations). The path is None if there is none."""{_SEARCH1}
    ''',
    **ON_PUZZLES,
    cases=[
        on_map("SG"),
        on_map("SA", "S"),
        *map(on_map, ["SA SB SC CG", "SA BG", "SA SB AC AD BG"]),
    ]
    + [on_marbles("WW_BB", "BBWW_")],
    hidden=any_tree,
    call=lambda answer, puzzle: puzzle.ask(answer),
    accept=counts_like(lambda p: search.breadth_first(p.start, p.goal, p.moves)),
    wrong={
        **MISCOUNTS,
        "no pair for None": edit("return None, iterations", "return None"),
        "not a pair": edit("return path, iterations", "return path"),
        "pair reversed": edit("return path, iterations", "return iterations, path"),
    },
    right=[edit("return path, iterations", "return [tuple(path), float(iterations)]")],
    advice="Count once for each path that is taken from the list, and nowhere else.",
    praise="It counts every iteration, the one that finds the goal included.",
    hints=[
        "Start a counter at 0 before the while loop.",
        "Add 1 as soon as a path is taken from the list, before the test for the goal.",
        "There are two return lines. Each must return a pair.",
    ],
)


def _asking(answer: Any, case: tuple[Puzzle, int | None]) -> tuple[Any, list[tuple[Any, int]]]:
    """The result; and each question, with the number of states that had been expanded by then."""
    (puzzle, stop_at), calls, asked = case, list[Any](), []

    def ask(iterations: object) -> bool:
        asked.append((iterations, len(calls)))
        return iterations != stop_at

    ask.__qualname__ = "ask"  # as Python's own error messages should call it
    return puzzle.ask(answer, ask, calls=calls), asked


def _asks_every_twenty(case: tuple[Puzzle, int | None], result: Any) -> bool:
    (puzzle, stop_at), (got, questions) = case, result
    asked = [iterations for iterations, _ in questions]
    iterations = search.breadth_first(puzzle.start, puzzle.goal, puzzle.moves).examined
    right = list(range(20, stop_at + 1 if stop_at else iterations, 20))
    if not stop_at and got == "stopped" and asked:
        said = f"ask({quote(asked[-1])}) says True, which means go on."
        raise Wrong(f"{said} But your search returns 'stopped'.", "stops on True")
    if stop_at and got != "stopped":
        raise Wrong(
            f"ask({stop_at}) says False, and your search returns {quote(got)}, not 'stopped'.",
            "ignores the answer" if isinstance(got, list) else "wrong way to stop",
        )
    if asked != right:
        wanted, made = (series(f"ask({quote(n)})" for n in ns) for ns in (right, asked))
        should = f"call {wanted}" if right else "not ask"
        did = f"calls {made}" if asked else "does not ask"
        raise Wrong(
            f"the search takes {count(iterations, 'iteration')}. It should {should}, but it {did}."
        )
    if not stop_at:
        require_path(puzzle, got)
    return True


_TWENTIETH = "iterations % 20 == 0"

exercise(
    "search.ask-to-continue",
    starter=f'''
        def patient_search(start, goal, moves, ask):
            """A path, None, or "stopped" if ask(iterations) says False."""{_SEARCH1}
    ''',
    replaces=ON_PUZZLES["replaces"],
    cases=[(on_line(goal), None) for goal in (5, 25, 19, 20, 45, 85)]
    + [(on_line(25), 20), (on_line(70), 40), (on_map("SA BG"), None)]
    + [(on_marbles("WW_BB", "BBWW_"), None)],
    hidden=lambda rng: (on_line(rng.randrange(46, 130)), None),
    call=_asking,
    accept=_asks_every_twenty,
    describe=lambda case: case[0].case,
    picture=lambda case, _: case[0].picture(),
    wrong={
        "asks at once": (
            "0 % 20 is 0 too: count the iteration before you ask.",
            edit("s = 0", "s = -1"),
        ),
        "one too many": ("It calls ask(20) in iteration 19. Begin at 0.", edit("s = 0", "s = 1")),
        "asks too soon": (
            "An iteration that finds the goal must not ask.",
            edit("== goal:", "== goal and (iterations % 20 or ask(iterations)):"),
            edit("if path[-1]", "if (iterations % 20 or ask(iterations)) and path[-1]")
            + edit(_TWENTIETH, "0"),
        ),
        "asks only once": ("Ask after every 20 iterations.", edit(_TWENTIETH, "iterations == 20")),
        "asks too often": (
            f"Ask only when {_TWENTIETH}.",
            edit(_TWENTIETH, "True"),
            edit("% 20", "// 20"),
        ),
        "keeps asking": (
            "After iteration 20, the next time is iteration 40.",
            edit(_TWENTIETH, "iterations >= 20"),
        ),
        "restarts the count": (
            "Pass the number of all the iterations so far.",
            edit("not ask(iterations)", "not ask(20)"),
        ),
        "asks twice": (
            "Call ask once, and use what it returns.",
            edit("not ask(iterations)", "not any([ask(iterations), ask(iterations)])"),
        ),
        "never asks": (
            "ask is a function, so call it.",
            edit("not ask(iterations)", "not ask"),
            edit("not ask(iterations)", "ask"),
        ),
        "wrong way to stop": edit('return "stopped"', "return None"),
        "ignores the answer": edit('return "stopped"', "pass"),
        "stops on True": edit("not ask(iterations)", "ask(iterations)"),
        "not a path": edit("return path", "return path, iterations"),
        "asks for input": edit("not ask(iterations)", "not input('Go on?')"),
    },
    praise="It asks on every twentieth iteration, and stops when the answer is False.",
    hints=[
        "Count the iterations as in the last exercise. iterations % 20 == 0 is true on every twentieth.",
        "Ask after the test for the goal: if iteration 20 finds the goal, there is nothing to ask.",
        "The line is: if iterations % 20 == 0 and not ask(iterations). What should happen then?",
    ],
)


def _bad_slide(board: str, made: str) -> Mistake:
    here, there = board.index("_"), made.index("_")
    if abs(here - there) in (1, 8):
        side = "left" if here % 3 == 0 else "right"
        why = f"The blank has gone round the edge: in the {side} column it cannot move {side}."
        return "wraps round the side", why
    if there - here == 6:
        why = "In the top row the blank cannot move up. A negative index counts from the end."
        return "wraps round the top", why
    return "not a neighbour", "The blank may swap only with the tile above, below or beside it."


def _missed_slide(board: str, missed: str) -> Mistake:
    way = {-3: "up", -1: "left", 1: "right", 3: "down"}[missed.index("_") - board.index("_")]
    return "misses a move", f"The blank can go {way} from there."


_ON_THE_BOARD = "0 <= r < 3 and 0 <= c < 3"

exercise(
    "search.tile-moves",
    replaces=["puzzles.tiles.moves"],
    cases=[
        numbers[:blank] + "_" + numbers[blank:]
        for numbers in ("12345678", "86725431", "28316475")
        for blank in (4, 3, 5, 1, 7, 0, 2, 6, 8)
    ],
    hidden=draws(any_tiles, 30),
    **moves_of(tiles.moves, tiles.draw, _bad_slide, _missed_slide),
    wrong={
        "swaps row and column": (
            "divmod(blank, 3) gives the row first, and then the column.",
            edit("row, column =", "column, row ="),
        ),
        "only one move": (
            "It gives one successor where there are several. Collect them all.",
            edit("return boards", "return boards[:1]"),
            edit("return boards", "return boards[-1:]"),
        ),
        "wraps round the side": edit(_ON_THE_BOARD, "0 <= 3 * r + c < 9"),
        "wraps round the top": edit("0 <= r < 3", "r < 3"),
        "misses a move": edit("0 <= r < 3", "0 < r < 3"),
        "IndexError": edit("0 <= r < 3", "0 <= r"),
        "not a string": edit('"".join(squares)', "squares"),
        "no return": edit("return boards", "print(boards)"),
        "repeats a move": edit("return boards", "return boards * 2"),
        "stays still": edit("boards = []", "boards = [board]"),
        "not a neighbour": edit("(row - 1, column)", "(row - 1, column - 1)"),
        "loses a piece": edit('c], "_"', "c], squares[3 * r + c]"),
        "moves pile up": edit("boards = []", "boards, cells = [], list(board)")
        + edit("squares = list(board)", "squares = cells")
        + edit('c], "_"', "c], squares[blank]"),
        "uses the library": edit("return boards", "return tiles.moves(board)"),
    },
    right=[
        edit("return boards", "return set(boards)"),
        edit("return boards", "return __import__('numpy').array(boards)"),
        edit("return boards", "yield from reversed(boards)"),
    ],
    praise="Your moves are right wherever the blank is.",
    hints=[
        "Think of the blank as the thing that moves. With blank = board.index('_'), "
        "divmod(blank, 3) gives its row and its column.",
        "The squares above and below are blank - 3 and blank + 3, and those beside it are "
        "blank - 1 and blank + 1. Each needs a test: in column 0 the blank cannot go left.",
        "For each square that is allowed: make squares = list(board), swap two items, and add "
        "''.join(squares) to your list.",
    ],
)

_EIGHTS = {"start": "2831647_5", "goal": "1238_4765"}


def _loops_with(order: tuple[int, ...]) -> int:
    """With the blank's moves in this order."""

    def moves(board: str) -> list[str]:
        return sorted(tiles.moves(board), key=lambda b: order.index(b.find("_") - board.find("_")))

    return search.breadth_first(*_EIGHTS.values(), moves).examined


def _is_the_count(_case: None, iterations: float) -> bool:
    right, *others = map(_loops_with, permutations((-3, -1, 1, 3)))
    why = f"It takes {'more' if iterations < right else 'fewer'}."
    if iterations in others and iterations != right:
        why += " Another order of the moves gives that number, so see that you use tiles.moves."
        raise Wrong(why, "another order of moves")
    if iterations != right:
        raise Wrong(why)
    return True


exercise(
    "search.eights-loops",
    starter="eights_loops = ...  # a number",
    call=as_number,
    accept=_is_the_count,
    picture=lambda *_: gallery(_EIGHTS, tiles.draw),
    wrong={
        "skips the last iteration": (
            "The iteration that finds the goal counts too.",
            "eights_loops = 33",
        ),
        "counts the path": (
            "That is the size of the path. Other paths take iterations too.",
            *("eights_loops = 5", "eights_loops = 6"),
        ),
        "one too many": ("If you do, see that your count begins at 0.", "eights_loops = 35"),
        "another order of moves": "eights_loops = 60",
        "not a number": "eights_loops = (['2831647_5'], 34)",
    },
    right=["import numpy as np\neights_loops = np.int64(34)", "eights_loops = 34.0"],
    praise="With the moves in other orders it takes up to 61.",
    hints=[
        "You have a search that counts its iterations, and a move function. Put them together.",
        "counted_search(start, goal, tiles.moves) returns a pair. You want its second item.",
    ],
)


def _hops(board: str) -> list[str]:
    blank, reach = board.index("_"), {"W": (1, 2), "B": (-1, -2)}
    return [b for b in marbles.moves(board) if blank - b.index("_") in reach[b[blank]]]


def _bad_hop(board: str, made: str) -> Mistake:
    hole, blank = made.index("_"), board.index("_")
    colour, way = ("white", "right") if board[hole] == "W" else ("black", "left")
    if (hole < blank) == (colour == "white"):
        return "hops too far", "A marble may hop over one other marble, and no more."
    return "wrong way", f"A {colour} marble may only move {way}."


def _missed_hop(board: str, missed: str) -> Mistake:
    if abs(missed.index("_") - board.index("_")) == 2:
        return "misses a hop", "A marble may hop over one marble of either colour."
    return "misses a step", "A marble may step forwards into the blank beside it."


exercise(
    "search.hop-moves",
    cases=[
        "".join((*row[:blank], "_", *row[blank:]))
        for size in range(1, 6)
        for row in product("WB", repeat=size)
        for blank in range(size, -1, -1)
    ],
    hidden=lambda rng: "".join(rng.sample("WWWWBBBB_", 9)),
    **moves_of(_hops, marbles.draw, _bad_hop, _missed_hop),
    wrong={
        "negative index": (
            "An index below 0 counts from the end of the board.",
            edit("0 <= hole", "-len(board) <= hole"),
            edit("0 <= hole", "hole"),
        ),
        "swaps the directions": (
            "Your marbles go the other way. W goes right, and B left.",
            edit("== colour", "!= colour") + edit('= colour, "_"', '= board[hole], "_"'),
        ),
        "wrong way": edit(" and board[hole] == colour", "") + edit("= colour,", "= board[hole],"),
        "misses a hop": edit('(blank - 2, "W"), ', ""),
        "misses a step": edit('(blank + 1, "B"), ', ""),
        "hops too far": edit("[(blank - 2", '[(blank - 3, "W"), (blank - 2'),
    },
    praise="Your moves are right on every board of up to five marbles.",
    hints=[
        "Look from the blank. Only four holes can hold a marble that reaches it: the two on its "
        "left, and the two on its right.",
        "A marble on the left must be W, and one on the right must be B. Test that a hole exists "
        "before you look in it: 0 <= hole < len(board).",
    ],
)


def _with_goals(puzzle: Puzzle, goals: Any = None) -> Puzzle:
    """No case has two goals that are equally near."""
    goals = list(goals or [puzzle.goal])
    return replace(
        puzzle, goal=goals, draw=lambda one: puzzle.draw(one[0] if one == goals else one)
    )


def _is_depth_first(puzzle: Puzzle, got: Any) -> bool:
    run = search.depth_first(puzzle.start, lambda _: False, puzzle.moves)
    right = [state for _, state in run.tree()]
    if got != right:
        raise Wrong(f"your order is {quote(got)}. Depth first examines {series(right, 9)}.")
    return True


_NEW_ONLY = edit(
    "frontier.appendleft(there)",
    "if there not in [*frontier, *examined]: frontier.appendleft(there)",
)

exercise(
    "search.deep-order",
    starter='''
        from collections import deque


        def visit_order(start, moves):
            """Every state that can be reached, in the order in which depth first examines them."""
            frontier, examined = deque([start]), []
            while frontier:
                here = frontier.popleft()
                examined.append(here)
                for there in moves(here):
                    if there not in examined and there not in frontier:
                        frontier.append(there)
            return examined
    ''',
    **ON_PUZZLES,
    cases=[
        *(on_map(roads, None) for roads in ("SA", "SA SB", "SA SB AC", "SA SB SC AC")),
        on_map("SA SB AB AC BD", None, one_way=True),
        on_map("SA SB SC AC CD DB BE", None),
        on_marbles("W_B", None),
        on_marbles("WW_BB", None),
    ],
    hidden=lambda rng: any_map(rng, None),
    call=lambda answer, puzzle: puzzle.ask(answer),
    accept=_is_depth_first,
    wrong={
        "breadth first": (
            "It still takes the oldest node. Take the newest.",
            edit("appendleft", "append") + edit("reversed(moves(here))", "moves(here)"),
        ),
        "last move first": (
            "The successor that joins last leaves first. Put them on the frontier in reverse.",
            edit("reversed(moves(here))", "moves(here)"),
            edit("reversed(moves(here))", "moves(here)") + _NEW_ONLY,
        ),
        "remembers too soon": (
            "It refuses a state that is waiting on the frontier, so it cannot go deeper that way. "
            "Refuse only those that have been examined.",
            _NEW_ONLY,
        ),
        "examines twice": (
            "A state may be on the frontier twice. When you take it, skip it if it has been examined.",
            edit("if here not in examined", "if True")
            + edit(
                "frontier.appendleft(there)", "if there not in examined: frontier.appendleft(there)"
            ),
        ),
    },
    right=[
        """
        def visit_order(start, moves, order=None):
            order = [*(order or []), start]
            for there in moves(start):
                if there not in order:
                    order = visit_order(there, moves, order)
            return order
        """
    ],
    praise="It goes as deep as it can, even to a state that was already waiting.",
    hints=[
        "frontier.appendleft puts a node at the front, which makes it a stack.",
        "Then the last successor comes off first. reversed(moves(here)) corrects that.",
        "Let a state join the frontier again while it is waiting. When you take one that has "
        "already been examined, skip it.",
    ],
)


def _with_its_calls(answer: Any, puzzle: Puzzle) -> tuple[Any, list[Any]]:
    calls: list[Any] = []
    return puzzle.ask(answer, calls=calls), calls


def _reaches_the_nearest(asked: Puzzle, result: Any) -> bool:
    (got, calls), goals = result, asked.goal
    run = search.breadth_first(asked.start, goals.__contains__, asked.moves)
    puzzle = replace(asked, goal=run.path[-1] if run.path else goals[0])
    if run and isinstance(got, list | tuple) and got and puzzle.goal != got[-1] in goals:
        said = f"your search gives {quote(got)}. But {label(puzzle.goal)} is a nearer goal."
        raise Wrong(said, "not the nearest goal")
    if got is None and puzzle.goal in calls and puzzle.goal != puzzle.start:
        raise Wrong(
            f"your search reaches {label(puzzle.goal)}, goes on, and gives None. goals is a list, "
            "so no state is equal to it. Does your test ask whether the state is in goals?",
            "passes the goal",
        )
    longer = "not shortest", ""
    if puzzle.roads and run.path:
        depths = list(map(search.distances(puzzle.start, puzzle.moves).get, calls))
        longer = "loses the first way in", "Your search met the shorter way first. Keep it."
        if depths != sorted(depths) or not set(run.path[:-1]) <= set(calls):
            longer = "not oldest first", "Take the oldest node from the frontier, as a queue does."
    require_path(puzzle, got, longer, calls)
    return True


_TO_ONE_GOAL = [on_map("SG"), on_map("SA AG"), on_map("SA", "S")]
_TO_ONE_GOAL += map(
    on_map, ["SA SB BG", "SA AB BG SC CG", "SA AG SB BC CG", "SA AB BG SB", "SA BG"]
)
_TO_ONE_GOAL += map(on_map, ["SA SB AB BC CG", "SA AB BS CG", "SA SD AB BC CG DE EG SF FH HI IG"])
_TO_ONE_GOAL += [on_line(3), on_grid(4), on_tiles("123_", "213_")]
_TO_ONE_GOAL += [on_marbles("WW_BB", goal) for goal in ("BBWW_", "BB_WW", "BBBW_")]
_TO_ONE_GOAL += [on_tiles(*_EIGHTS.values())]
_THREE_ROADS = on_map("SA AG SB BC CH SD DE EF FI XY")

exercise(
    "search.nearest-goal",
    **ON_PUZZLES,
    cases=[*map(_with_goals, _TO_ONE_GOAL)]
    + [_with_goals(_THREE_ROADS, goals) for goals in ("HG", "GH", "IGH", "XH", "HI", "GS", "XY")],
    hidden=lambda rng: _with_goals(any_map(rng)),
    call=_with_its_calls,
    accept=_reaches_the_nearest,
    wrong={
        "not oldest first": edit("popleft()", "pop()"),
        "passes the goal": edit("here in goals", "here == goals"),
        "not the nearest goal": edit("here in goals", "here == goals[0]"),
        "backwards": edit("path[::-1]", "path"),
        "leaves out the start": edit("path[::-1]", "path[-2::-1]"),
        "no None": edit("return None", "return []"),
        "finds no path": edit("frontier.append(there)", "frontier.append(there); break"),
        "goes round in circles": edit("there not in parents", "True")
        + edit("parents[there] = here", "parents.setdefault(there, here)"),
        "path for state": edit("moves(here)", "moves([here])"),
        "misses the start": edit(
            "if here in goals", "if start in goals: return\n        if here in goals"
        ),
        "examined, not path": edit("path[::-1]", "list(parents)[: list(parents).index(here) + 1]"),
        "uses the library": """
            from coursekit.search import bidirectional as other
            def nearest_goal(start, goals, moves):
                return other(start, goals[0], moves).path
        """,
    },
    right=[
        edit("moves(here)", "reversed(moves(here))"),
        edit("path[::-1]", "reversed(path)"),
        edit("path[::-1]", "deque(path[::-1])"),
        edit("path[::-1]", "__import__('numpy').array(path[::-1])"),
    ],
    praise="It is right on every puzzle: maps, numbers, a grid, marbles and tiles.",
    hints=[
        "You need two things: a frontier, whose oldest state you take next, and a memory of "
        "the states already reached.",
        "One dictionary can be the memory and give the path too. Begin with parents = "
        "{start: None}, and set parents[there] = here when you first reach a state.",
        "When the state that you take is in goals, follow the parents back to the start, and then reverse the list.",
    ],
)


def _is_the_last_layer(puzzle: Puzzle, got: Any) -> bool:
    distance = search.distances(puzzle.start, puzzle.moves)
    right = [state for state in distance if distance[state] == max(distance.values())]
    if not isinstance(got := in_order(got), list | tuple):
        mistake, why = "not a list", "Return a list of states, even if there is only one."
    elif extra := [one for one in got if one not in right]:
        mistake, why = "", f"{label(extra[0])} is not a state here."
        if isinstance(extra[0], list):
            mistake, why = "a list in a list", "Each item must be one state, and not a list."
        elif extra[0] in list(distance):
            mistake = "includes a nearer one"
            why = f"{label(extra[0])} can be reached in {count(distance[extra[0]], 'move')}."
    elif not got:
        mistake, why = "one layer too far", "Return the last layer that is not empty."
    elif len(set(got)) < len(right):
        mistake, why = "misses one", "Give every state at that distance."
    elif len(got) > len(right):
        mistake, why = "repeats one", "List each state just once."
    else:
        return True
    shown = {"yours": list(got) if isinstance(got, list | tuple) else [got], "the farthest": right}
    lists = [
        layout.titled(title, gallery(boards, lambda p: any_board(p, puzzle.draw).scaled(0.7)))
        for title, boards in shown.items()
    ]
    said = f"It should be {quote(right)}, at {count(distance[right[0]], 'move')}."
    raise Wrong(said, mistake, layout.flow([puzzle.picture(), *lists], gap=40), why)


_RINGS = ["SA", "SA AB", "SA SB", "SA SB BC", "SA AB BS", "SA AB BC CD DS", "SA SB AC BC AD SE"]

exercise(
    "search.farthest",
    **ON_PUZZLES,
    cases=[on_map(roads, None) for roads in _RINGS]
    + [Puzzle("In a puzzle with no moves at all", "S", None, lambda _: []), on_tiles("123_", None)]
    + [on_marbles("WW_BB", None), on_marbles("WWW_BBB", None)],
    hidden=lambda rng: any_map(rng, None),
    call=lambda answer, puzzle: puzzle.ask(answer),
    accept=_is_the_last_layer,
    any_order=True,
    wrong={
        "forgets the start": (
            "Remember the start, or a move leads back to it.",
            edit("[start], {start}", "[start], set()"),
        ),
        "not oldest first": (
            "It goes deep before it has tried every short path. Take the oldest node first.",
            """
            def farthest(start, moves):
                depth, frontier = {start: 0}, [start]
                while frontier:
                    here = frontier.pop()
                    frontier += (new := [there for there in moves(here) if there not in depth])
                    depth |= dict.fromkeys(new, depth[here] + 1)
                return [state for state in depth if depth[state] == max(depth.values())]
            """,
        ),
        "repeats one": edit("seen.add(there)", "pass")
        + edit("layer = next_layer", "seen.update(layer := next_layer)"),
        "misses one": edit("return layer", "return layer[-1:]"),
        "not a list": edit("return layer", "return layer[-1]"),
        "one layer too far": edit("return layer", "return next_layer"),
        "includes a nearer one": edit("return layer", "return seen"),
    },
    right=[edit("return layer", "return set(layer)")],
    praise="It finds the whole last layer, and nothing else.",
    hints=[
        "There is no goal, so search until you find nothing new. Call the states at one "
        "distance from the start a layer: a column, in the lesson's pictures. You want the last.",
        "Work a whole layer at a time: from the list of states n moves away, make the list of "
        "new states n + 1 moves away.",
        "When the next layer is empty, return the layer that you still have.",
    ],
)

_LARGE_GRID = on_grid(12)


def _counting(answer: Any, puzzle: Puzzle) -> Any:
    if puzzle.setting != _LARGE_GRID.setting:
        return puzzle.ask(answer)
    try:
        return puzzle.ask(answer)
    except Stop as stop:
        if stop.mistake != "goes round in circles":
            raise
        why = "Keep a count for each state, and expand each state only once."
        raise Wrong(
            f"there are too many paths to follow one by one. {why}", "follows every path"
        ) from None


_SUM, _COUNT = "next_layer.get(there, 0) + ways", "layer.get(goal, 0)"
_DIAMONDS = ["SG", "SA SB AG BG", "SA AG SG", "SA BG", "SA SB AC BC CG", "SA SB AB AG BG"]
_DIAMONDS += ["SA SB AC BC CD CE DG EG", "SA AB BC DG", "SG SA"]

exercise(
    "search.count-shortest",
    **ON_PUZZLES,
    cases=[*map(on_map, _DIAMONDS), on_map("SA AG GB BS", one_way=True)]
    + [on_map("SA SB AC BC CG GA", one_way=True), on_map("SA", "S")]
    + [on_grid(3), on_marbles("WW_BB", "BB_WW"), _LARGE_GRID],
    hidden=any_map,
    call=_counting,
    wrong={
        "drops a second way in": ("When two shortest paths meet, both go on.", edit(_SUM, "ways")),
        "adds 1 for each way in": (
            "A node passes on all of its own paths, and not just 1.",
            edit("+ ways", "+ 1"),
        ),
        "always 0": (
            "It finds no path on any map. The start has 1, and passes it on.",
            edit("{start: 1}", "{start: 0}"),
            edit("not in seen", "in seen"),
        ),
        "gives the length": (
            "That is the length of a shortest path. Count the paths.",
            edit(_SUM, "ways + 1"),
            edit(_SUM, "ways + 1") + edit("{start: 1}", "{start: 0}"),
        ),
        "counts other ends": ("Only paths to the goal count.", edit(_COUNT, "sum(layer.values())")),
        "counts no path": (
            "With no path at all, the count is 0.",
            *(edit("goal, 0)", f"goal, {n})") for n in (None, 1, -1)),
        ),
        "misses the start": (
            "The path with no moves counts as one.",
            edit(_COUNT, f"{_COUNT} * (start != goal)"),
        ),
        "counts longer paths": (
            "Only paths with the fewest moves count.",
            """
            def count_shortest(start, goal, moves, trail=()):
                if start == goal:
                    return 1
                onward = [there for there in moves(start) if there not in trail]
                return sum(count_shortest(there, goal, moves, (*trail, start)) for there in onward)
            """,
        ),
        "counts moves within a layer": (
            "A move between two states at the same distance from the start adds no shortest path.",
            edit(
                "if there not in seen:",
                "if there in layer:\n                    layer[there] += ways\n                elif there not in seen:",
            ),
            """
            def count_shortest(start, goal, moves):
                ways = {start: 1}
                for here in (frontier := [start]):
                    if here == goal:
                        return ways[here]
                    for there in moves(here):
                        frontier += [there] if there not in ways else []
                        ways[there] = ways.get(there, 0) + ways[here]
                return 0
            """,
        ),
        "takes moves backwards": (
            "A move cannot always be undone: moves(here) says only where here leads to.",
            edit(_SUM, "sum(layer.get(back, 0) for back in moves(there))"),
        ),
        "goes round in circles": edit("seen.update(next_layer)", "pass"),
        "follows every path": edit(
            "for there in moves(here)", "for there in [moves(here) for _ in range(ways)][0]"
        ),
    },
    praise="It counts all the shortest paths across the grid without listing one.",
    hints=[
        "Do not list the paths. Keep a number for each state: how many shortest paths reach it. "
        "The start has 1.",
        "A state's number is the sum of the numbers of the states that lead to it from the "
        "layer before. Moves within a layer, or back to an earlier one, add nothing.",
        "Keep each layer as a dictionary from state to number. Add the new layer to seen only "
        "when it is complete, so that a second way into a state still counts.",
    ],
)
