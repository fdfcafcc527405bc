"""The exercises of lesson 06."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, product
from random import Random
from typing import Any

from coursekit import search
from coursekit.checks import Wrong, edit, exercise
from coursekit.checks.attempt import plain
from coursekit.checks.declaration import Edit
from coursekit.checks.judges import a_number, draws
from coursekit.checks.search_judges import SEARCHES
from coursekit.core.maze import DIRECTIONS, Square, State
from coursekit.display import Picture, layout
from coursekit.errors import CourseError
from coursekit.guard import Stop
from coursekit.maze import Maze, generate, pictures
from coursekit.words import quote

Path = list[Square]

_SOLVERS = ["maze.fast", "maze.puzzle.Maze.solve", "maze.puzzle.Maze.check"]
_SOLVERS += ["core.maze.shortest", "maze.views.wave", "maze.views.race"]
_BUTTON_RULES = ["core.maze.problem", "core.maze.Maze.step_on"]

_WAYS = ["(x, y - 1)", "(x - 1, y)", "(x + 1, y)", "(x, y + 1)"]
_MISSES_A_DIRECTION = (
    "One direction is missing. The rat can go up, left, right and down.",
    *(edit(", ".join(_WAYS), ", ".join(w for w in _WAYS if w != lost)) for lost in _WAYS),
)

_drawn = partial(pictures.maze, room=260)


def _mazes(*drawings: str) -> list[Maze]:
    """Drawings with a space between the rows."""
    return [Maze.from_drawing(drawing.replace(" ", "\n")) for drawing in drawings]


def _any_maze(rng: Random, buttons: int = 0) -> Maze:
    return generate(5, 5, buttons, loops=0.4, seed=rng.randrange(10**6))


_STATES = {"b": 20 * 2**4, "c": 20 * 5}


def _first_wrong_number(answer: Any, _case: None) -> tuple[str, float] | None:
    """With its kind. So a mistake in one number is named whatever the other is."""
    if not isinstance(pair := plain(answer), list | tuple) or len(pair) != 2:
        raise Wrong(f"positions is {quote(pair)}. Give two numbers, as in (10, 20).", "not a pair")
    for kind, number in zip("bc", pair):
        if a_number(number, f"Your number for kind {kind} is") != _STATES[kind]:
            return kind, number
    return None


def _has_no_wrong_number(_case: None, wrong: tuple[str, float] | None) -> bool:
    if wrong:
        raise Wrong(f"The number for kind {wrong[0]} is not {quote(wrong[1])}.")
    return True


exercise(
    "maze.predict-positions",
    starter="positions = ...  # a pair: (for kind b, for kind c)",
    call=_first_wrong_number,
    accept=_has_no_wrong_number,
    wrong={
        "counts orders": (
            "That counts the orders of pressing. A state holds only the set of buttons pressed.",
            *("positions = 480, 100", "positions = 320, 480"),
        ),
        "forgets the empty set": (
            "There is a layer for nothing pressed, too.",
            *("positions = 300, 100", "positions = 320, 80"),
        ),
        "a layer for each button": (
            "That is a layer for each button. There is one for each set, such as 1 and 3.",
            "positions = 80, 80",
        ),
        "adds the choices": ("Two choices for each button multiply.", "positions = 160, 100"),
        "keeps the order": (
            "In kind b, any set of buttons can be pressed.",
            "positions = 100, 320",
        ),
        "ignores the order": ("Some sets, such as 2 alone, cannot happen.", "positions = 320, 320"),
        "counts layers": (
            "Count every square in each layer.",
            *("positions = 16, 5", "positions = 320, 5"),
        ),
    },
    advice="Which sets of buttons can have been pressed?",
    praise="Each new button doubles kind b, and adds just one layer to kind c.",
    hints=[
        "There is one layer of 20 squares for each set of buttons that can have been pressed.",
        "In kind b, each button is pressed or not. In kind c, the sets are: none, 1, 1 and 2, ...",
    ],
)


def _on_every_square(mazes: list[Maze]) -> Iterator[tuple[Maze, Square]]:
    """Beginning with (1, 1), which is away from the edges."""
    for maze in mazes:
        squares = filter(maze.is_free, product(range(maze.width), range(maze.height)))
        yield from ((maze, square) for square in sorted(squares, key=lambda one: one != (1, 1)))


def _neighbours_picture(case: tuple[Maze, Square], _got: Any) -> Picture:
    maze, square = case
    picture = _drawn(maze, rat=square, shades={"reached": maze.neighbours(square)})
    return layout.titled("the right squares", picture)


_PAST_X, _PAST_Y = edit("x < len", "x <= len"), edit("y < len", "y <= len")
_BEFORE_X, _BEFORE_Y = edit("0 <= x", "x"), edit("0 <= y", "y")
_AFTER_X, _AFTER_Y = edit("0 <= x", "0 < x"), edit("0 <= y", "0 < y")

exercise(
    "maze.neighbours",
    replaces=["maze.ground", "core.maze"],
    cases=[*_on_every_square(_mazes("S.. ... ..G", "S.G", "S#. ..G", ".#S. #... G.#."))],
    hidden=_on_every_square(draws(_any_maze, 3)),
    call=lambda answer, case: answer(list(case[0].rows), case[1]),
    any_order=True,
    describe=lambda case: f"From {case[1]} in this maze",
    picture=_neighbours_picture,
    wrong={
        "past the last column": ("The last column is len(rows[0]) - 1.", _PAST_X),
        "past the last row": ("The last row is len(rows) - 1.", _PAST_Y),
        "past the last row and column": (
            "The last row is len(rows) - 1, and the last column is len(rows[0]) - 1.",
            _PAST_X + _PAST_Y,
        ),
        "off the board": (
            "Your function goes off the board. Test x and y against all four edges.",
            *(_BEFORE_X, _BEFORE_Y, _BEFORE_X + _BEFORE_Y),
            *(edit("in inside", "in around"), edit("0 <= x < len(rows[0]) and ", "")),
        ),
        "misses the edge": (
            "Row 0 and column 0 are on the board. Check your test for the edges.",
            *(_AFTER_X, _AFTER_Y, _AFTER_X + _AFTER_Y),
        ),
        "reads rows[x][y]": ("The square (x, y) is rows[y][x].", edit("[y][x]", "[x][y]")),
        "returns (y, x)": (
            "Your squares have the row first. A square is (x, y).",
            edit("return [(x, y)", "return [(y, x)"),
        ),
        "misses a direction": _MISSES_A_DIRECTION,
        "into a wall": ("Leave out the walls, which are #.", edit(' if rows[y][x] != "#"', "")),
        "not one move": (
            "A move is one square up, left, right or down.",
            edit("around = [", "around = [(x - 1, y - 1), "),
            edit("around = [", "around = [(x, y), "),
            edit(
                ", ".join(_WAYS), "(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j"
            ),
        ),
        "repeats a move": ("List each square once.", edit("around = [", "around = [(x, y - 1), ")),
    },
    right=[edit("return [(x, y)", "return [[x, y]")],
    praise="It stays on the board, and out of the walls.",
    hints=[
        "Try (x, y - 1), (x - 1, y), (x + 1, y) and (x, y + 1). The square (x, y) is rows[y][x].",
        "Test 0 <= x < len(rows[0]) and 0 <= y < len(rows) before you look for a wall.",
    ],
)


def _has_true_distances(maze: Maze, got: Any) -> bool:
    right = search.distances(maze.start, maze.neighbours)

    def wrong(what: str, mistake: str, *squares: Square) -> Wrong:
        picture = _drawn(maze, numbers=right, shades={"wrong": squares})
        return Wrong(f"wave_numbers {what}.", mistake, layout.titled("the right numbers", picture))

    if not isinstance(got, dict):
        raise wrong(f"returns {quote(got)}, and a dictionary is needed", "not a dictionary")
    for square, distance in right.items():
        if square not in got:
            what = f"gives {square} no number, and it should have {distance}"
            raise wrong(what, "leaves a square out", square)
        if got[square] != distance:
            what = f"gives {square} the number {quote(got[square])}, and it should have {distance}"
            raise wrong(what, "wrong distance", square)
    for extra in (square for square in got if square not in right):
        raise wrong(f"numbers {quote(extra)}, which cannot be reached", "numbers too much")
    return True


exercise(
    "maze.wave",
    replaces=SEARCHES + _SOLVERS,
    cases=_mazes("SG", "SG.", "S#G", "S. .G", "S.. ... ..G", "S... .##. G...")
    + [generate(9, 7, seed=3)],
    hidden=_any_maze,
    accept=_has_true_distances,
    describe=lambda _: "In this maze",
    picture=lambda maze, _: _drawn(maze),
    draw=pictures.maze,
    wrong={
        "starts at 1": (
            "Every number is 1 too high. The start is 0 moves away.",
            edit(": 0", ": 1"),
        ),
        "never adds 1": (
            "Every number is 0. A neighbour gets 1 more than the square that reached it.",
            edit(" + 1", ""),
        ),
        "counts the squares": (
            "Your numbers count the squares found so far. A neighbour gets 1 more than the square "
            "that reached it.",
            edit("numbers[here] + 1", "len(numbers)"),
        ),
        "one step only": (
            "Only the start's neighbours get numbers. Either they never join the frontier, or the "
            "loop ends after one square.",
            edit("frontier.append(there)", "pass"),
        ),
        "takes the newest": (
            "These are the numbers of a depth-first search. Take the oldest square from the "
            "frontier.",
            edit("pop(0)", "pop()"),
        ),
        "stops at the cheese": (
            "Go on after the cheese has a number.",
            edit("while frontier", "while frontier and maze.goal not in numbers"),
            edit("while frontier", "while frontier and frontier[0] != maze.goal"),
        ),
        "uses the library": "wave_numbers = lambda m: search.distances(m.start, m.neighbours)",
    },
    praise="Every square has its true distance.",
    hints=[
        "Begin with numbers = {maze.start: 0}, and a frontier that holds just the start.",
        "Take the oldest square from the frontier. Each neighbour that has no number yet gets one "
        "more than that square's, and joins the frontier.",
    ],
)


def _in_every_state(mazes: list[Maze]) -> Iterator[tuple[Maze, State]]:
    for maze in mazes:
        start, _, moves = maze.puzzle("c")
        yield from ((maze, state) for state in search.distances(start, moves))


def _next_states(answer: Any, case: tuple[Maze, State]) -> Any:
    states = plain(answer(*case))
    for state in states if isinstance(states, list | tuple) else ():
        match state:
            case [_, set() | list()]:
                why = (
                    "the buttons pressed are not a frozenset, so a search could not remember them."
                )
                raise Wrong(why, "not a frozenset")
    return states


_IN_TURN, _PRESSING = "button <= len(pressed) + 1", "pressed | {button}"

exercise(
    "maze.in-order",
    starter='''
        def moves_in_order(maze, state):
            """The next states, when the buttons must be pressed in order."""
            square, pressed = state
            states = []
            for there in maze.neighbours(square):
                button = maze.button_at(there)
                if button is None:
                    states.append((there, pressed))
                else:
                    states.append((there, pressed | {button}))
            return states
    ''',
    replaces=_BUTTON_RULES,
    cases=[*_in_every_state(_mazes("S1G", "2S1 .G.", "3S1 G.2"))],
    hidden=_in_every_state(draws(partial(_any_maze, buttons=3), 3)),
    call=_next_states,
    any_order=True,
    describe=lambda case: f"From {case[1][0]}, with {sorted(case[1][1])} pressed",
    picture=lambda case, _: _drawn(case[0], rat=case[1][0], pressed=case[1][1]),
    wrong={
        "blocks a pressed button": ("A pressed button may be crossed.", edit("<=", "==")),
        "button too early": (
            "The rat may not step on a button before its turn.",
            *(edit("+ 1", "+ 2"), edit("<=", ">=")),
        ),
        "blocks the next button": (
            "The rat may step on the next button in order.",
            *(edit("<=", "<"), edit(_IN_TURN, "False"), edit("+ 1", "- 1"), edit("<=", ">")),
            edit(_IN_TURN, "button - 1 in pressed"),
        ),
        "misses a move": (
            "A square with no button is always open.",
            edit("states.append((there, pressed))", "pass"),
        ),
        "repeats a move": (
            "Add each state once, even if its button is already pressed.",
            edit("is None", "is None or button in pressed") + edit("elif", "if button and"),
        ),
        "extra moves": ("Standing still is not a move.", edit("= []", "= [state]")),
        "wrong buttons pressed": (
            "Stepping on a button adds it to those already pressed.",
            *(edit(_PRESSING, "pressed"), edit(_PRESSING, "frozenset({button})")),
        ),
        "not a frozenset": edit(_PRESSING, "set(pressed) | {button}"),
    },
    praise="A later button is a wall until its turn comes, and a pressed one is like any square.",
    hints=[
        "If k buttons have been pressed in order, they are 1 to k. Which may be stepped on now?",
        "Any button up to len(pressed) + 1 is allowed. A later one is like a wall: add nothing.",
    ],
)


def _is_the_first_bad_step(case: tuple[Maze, Path], got: Any) -> bool:
    walk = case[0].check(case[1])
    if not isinstance(got, int | float | None) or got is False:
        raise Wrong("Return the square's index in the path, or None.", "not an index")
    if walk.mistake in ("", "no cheese"):
        if got is not None:
            raise Wrong("It should be None: every step is allowed.", "too strict")
    elif got != walk.step:
        mistake = f"misses: {walk.mistake}" if got is None else "wrong index"
        raise Wrong(f"It should be {walk.step}. {walk.reason}", mistake)
    return True


(_BENDS,) = _mazes("S.. #.# ..G")
_DOWN = [(0, 0), (1, 0), (1, 1), (1, 2)]
_PATHS = [_DOWN[:1], _DOWN[:3], _DOWN[1:3]]
_PATHS += [[(0, 0), square] for square in [(0, 1), (2, 0), (1, 1), (0, 0), (-1, 0)]]
_PATHS += [[(0, 0), (1, 0), (0, 0), (0, 1), (5, 5)], [*_DOWN, (2, 2)]]

exercise(
    "maze.first-bad-step",
    replaces=_SOLVERS,
    cases=[(_BENDS, path) for path in _PATHS],
    hidden=lambda rng: (_BENDS, [*_DOWN, (rng.randrange(3), rng.randrange(4))]),
    accept=_is_the_first_bad_step,
    describe=lambda case: f"For the path {case[1]}",
    picture=lambda case, _: case[0].check(case[1]).picture(),
    draw=pictures.maze,
    wrong={
        "no square before the first": (
            "It always blames index 0. The first square has no square before it.",
            edit("range(1,", "range(0,"),
        ),
        "1 too high": (
            "Your indexes are 1 too high. The first square has index 0.",
            edit("return step", "return step + 1"),
            edit("return step", "return step + 1") + edit("return 0", "return 1"),
        ),
        "1 too low": (
            "You give the last good square. Give the first bad one.",
            edit("return step", "return step - 1"),
        ),
        "-1 for None": (
            "Return None, not -1, if no square is bad.",
            edit("return None", "return -1"),
        ),
        "skips the last square": (
            "It finds a bad square only if that is not the last. Test the last one too.",
            edit("len(path)", "len(path) - 1"),
        ),
        "first step only": (
            "It tests only the first move. Return None after the loop, not inside it.",
            edit("return None", "    return None"),
        ),
        "misses: wrong start": edit("path[0] != maze.start", "False"),
        "misses: not one move": edit(
            "path[step] not in maze.neighbours(path[step - 1])", "not maze.is_free(path[step])"
        ),
    },
    praise="Checking a path is much less work than finding one.",
    hints=[
        "Index 0 is bad unless path[0] is maze.start. Every later square depends on the "
        "one before.",
        "path[i] is good just when it is in maze.neighbours(path[i - 1]).",
    ],
)


def _fools_nearest_first(_case: None, drawing: Any) -> bool:
    try:
        maze = Maze.from_drawing(drawing)
    except CourseError as error:
        raise Wrong(str(error), "not such a maze") from None
    if maze.width * maze.height > 400 or len(maze.buttons) != 2:
        raise Wrong("Use just two buttons, and no more than 400 squares.", "not such a maze")
    best = maze.solve("b")
    if best.cost is None:
        raise Wrong(best.reason, "impossible", best.picture())
    distance = search.distances(maze.start, maze.neighbours)
    near, far = sorted(maze.buttons, key=distance.__getitem__)
    if distance[near] == distance[far]:
        why = "The buttons are equally near, so we cannot say which comes first."
        raise Wrong(why, "a tie", best.picture())
    onward = search.distances(far, maze.neighbours)
    greedy = distance[near] + onward[near] + onward[maze.goal]
    if greedy < best.cost + 10:
        why = f"Nearest first takes {greedy} moves, and the shortest path has {best.cost}."
        mistake = "not fooled" if greedy == best.cost else "not by enough"
        raise Wrong(f"{why} The gap must be at least 10.", mistake, best.picture())
    return True


exercise(
    "maze.fool-nearest",
    starter='trap = ...  # a drawing, between """ and """',
    accept=_fools_nearest_first,
    wrong={
        "not by enough": "trap = '1..S.2.G'",
        "not fooled": "trap = 'S12G'",
        "a tie": "trap = '1.S.2G'",
        "impossible": "trap = '1#S2G'",
        "not such a maze": "trap = '1.S.G'",
    },
    praise="In your maze, going to the nearer button first wastes at least 10 moves.",
    hints=[
        "Nearest first ignores where the cheese is. Make it finish at the wrong end.",
        "One long corridor will do. Put the nearer button on the cheese's side of the "
        "start, and the "
        "other one far away on the other side.",
    ],
)


def _fewest(best_path: Callable[[Any], Path | None], ends: int = 1) -> dict[str, Any]:
    """The fields of an exercise whose answer is len(best_path(case)) - ends, or None."""

    def accept(case: Any, got: Any) -> bool:
        path = best_path(case)
        right = len(path) - ends if path else None
        if got is None and path:
            raise Wrong(f"It should be {right}. There is a path, and it is drawn.", "finds no path")
        if got is None or a_number(got, "your function returns") == right:
            return True
        if right is None:
            raise Wrong("It should be None: no path is allowed here.", "too low")
        mistake = "too low" if got < right else "too high"
        raise Wrong(f"It should be {right}. A best path is drawn.", mistake)

    def picture(case: Any, _got: Any) -> Picture:
        maze, *marked = case if isinstance(case, tuple) else [case]
        return _drawn(maze, path=best_path(case) or [], labels=dict(zip(marked, "KD")))

    return {"accept": accept, "picture": picture, "draw": pictures.maze}


def _shortest_of(paths: Iterable[Path | None]) -> Path | None:
    return min((path for path in paths if path), key=len, default=None)


def _with_square(maze: Maze, square: Square, character: str) -> Maze:
    """The maze with one square made a wall, #, or free, a dot."""
    x, y = square
    rows = list(maze.rows)
    rows[y] = rows[y][:x] + character + rows[y][x + 1 :]
    return replace(maze, rows=tuple(rows))


def _best_with_key(case: tuple[Maze, Square, Square]) -> Path | None:
    """Either keep clear of the door, or fetch the key and then go anywhere."""
    maze, key, door = case
    locked = _with_square(maze, door, "#")
    fetch, onward = replace(locked, goal=key).solve().path, replace(maze, start=key).solve().path
    return _shortest_of([locked.solve().path, fetch + onward[1:] if fetch and onward else None])


def _key_and_door(maze: Maze) -> tuple[Any, ...]:
    """Button 1 marks the key, and button 2 the door."""
    return replace(maze, buttons=()), *maze.buttons


_AT_THE_CHEESE = "state[0] == maze.goal"
_NEEDS_TRUE = edit(_AT_THE_CHEESE, "state == (maze.goal, True)")
_ALWAYS_NONE = (
    "It gives None for every maze. Either a return is missing, or no state passes your goal "
    "test. A state that holds more than a square never equals maze.goal.",
    edit(_AT_THE_CHEESE, "state == maze.goal"),
)
_COUNTS_SQUARES = (
    "A path has one more square than it has moves.",
    edit(".cost", ".cost + 1"),
    edit("return search", "run = search")
    + edit(".cost", "\n    return run.path and len(run.path)"),
)
_LOCKED = _mazes("S12G", "S1.2G", "1S2G", "S21G", "S2G1", "1...SG2", "1..S2G ###...")
_LOCKED += _mazes("1S2G #.#. #.#. #...")

exercise(
    "maze.key-and-door",
    cases=[*map(_key_and_door, _LOCKED)],
    hidden=lambda rng: _key_and_door(_any_maze(rng, buttons=2)),
    **_fewest(_best_with_key),
    describe=lambda case: f"With the key (K) at {case[1]} and the door (D) at {case[2]}",
    wrong={
        "drops the key": (
            "Your rat has the key only while it is on the key's square. It should keep it.",
            edit("has_key or there == key", "there == key"),
        ),
        "door never opens": (
            "Your door stays shut, even for a rat with the key.",
            edit("has_key or there != door", "there != door"),
        ),
        "remembers squares": (
            "Your rat never returns to a square. Put whole states in the visited set.",
            """
            def with_key(maze, key, door):
                frontier, seen = [(maze.start, False, 0)], {maze.start}
                for here, has_key, moves in frontier:
                    if here == maze.goal:
                        return moves
                    for there in maze.neighbours(here):
                        if there not in seen and (has_key or there != door):
                            seen.add(there)
                            frontier.append((there, has_key or there == key, moves + 1))
            """,
        ),
        "ignores the door": (
            "Your rat goes through the door without the key.",
            edit(" if has_key or there != door", ""),
        ),
        "always takes the key": ("Your rat always gets the key, but may not need it.", _NEEDS_TRUE),
        "always None": _ALWAYS_NONE,
        "counts squares": _COUNTS_SQUARES,
    },
    hints=[
        "Two rats on one square differ if only one has the key. So a state is (square, has_key).",
        "A move to the door needs has_key. After a move, has_key is: has_key or there == key.",
    ],
)


def _best_with_hammer(maze: Maze) -> Path | None:
    """Try the hammer on every square in turn."""
    squares = product(range(maze.width), range(maze.height))
    return _shortest_of(_with_square(maze, square, ".").solve().path for square in squares)


exercise(
    "maze.one-wall",
    cases=_mazes("S.G", "G.S", "S . G", "G . S", "S#G", "G.#S", "S # . G", "G . # S", "S##G")
    + _mazes("S#.#G", "S#G ...", "S#.#G ...##", "S#..#G .#.### ...###"),
    hidden=lambda rng: generate(9, 9, loops=0, seed=rng.randrange(999)),
    **_fewest(_best_with_hammer),
    describe=lambda _: "In this maze",
    wrong={
        "always None": _ALWAYS_NONE,
        "counts squares": _COUNTS_SQUARES,
        "misses a direction": _MISSES_A_DIRECTION,
        "must use the hammer": (
            "Your goal needs the hammer to have been used, but the rat may not need it.",
            _NEEDS_TRUE,
        ),
        "gets the hammer back": (
            "Your rat can use the hammer again after a free square. Once used, it stays used.",
            edit("(there, used)", "(there, False)"),
        ),
        "never uses the hammer": (
            "These are the results with no hammer. Note that maze.neighbours leaves out the walls.",
            edit("not used", "False"),
        ),
        "breaks every wall": (
            "Your rat goes through any number of walls. The hammer works once.",
            edit(" and not used", ""),
        ),
        "remembers squares": (
            "A square may be reached again, with the hammer not yet used. Put whole states in the "
            "visited set.",
            """
            def with_hammer(maze):
                frontier, seen = [(maze.start, False, 0)], {maze.start}
                for (x, y), used, moves in frontier:
                    if (x, y) == maze.goal:
                        return moves
                    for there in [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)]:
                        wall = not maze.is_free(there)
                        if maze.is_inside(there) and there not in seen and not (wall and used):
                            seen.add(there)
                            frontier.append((there, used or wall, moves + 1))
            """,
        ),
    },
    hints=[
        "What else must a state hold, besides the square? Whether the hammer has been used.",
        "maze.neighbours leaves out walls, so try the four ways yourself. maze.is_inside(there) "
        "and maze.is_free(there) tell you what is there.",
    ],
)


def _fewest_corners(maze: Maze) -> Path | None:
    """The start, the square of each turn, and the goal."""

    def runs_from(square: Square) -> Iterator[Square]:
        for dx, dy in DIRECTIONS.values():
            x, y = square
            while maze.is_free((x + dx, y + dy)):
                x, y = x + dx, y + dy
                yield x, y

    return search.breadth_first(maze.start, maze.goal, runs_from).path


exercise(
    "maze.fewest-turns",
    cases=_mazes("S.G", "S . G", "S. #G", "S#G", "S.. ... ..G", "..... .###. S.##. #..#. ##.G.")
    + [generate(9, 9, loops=0.6, seed=1)],
    hidden=_any_maze,
    **_fewest(_fewest_corners, ends=2),
    describe=lambda _: "In this maze",
    wrong={
        "starts facing right": (
            "Your rat starts with a direction. It has none, so the first move is never a turn.",
            edit("(maze.start, None)", "(maze.start, (1, 0))"),
        ),
        "counts the first move": (
            "Each of your results is 1 too high. The first move is not a turn.",
            edit("in (None, there[1])", "== there[1]"),
        ),
        "counts the moves": (
            "That is the number of moves. Only a change of direction has a cost.",
            edit("return 0 if", "return 1 if"),
        ),
        "turns of a shortest path": (
            "Those are the turns of a shortest path. A longer path may have fewer.",
            """
            def fewest_turns(maze):
                path = search.breadth_first(maze.start, maze.goal, maze.neighbours).path
                return path and sum(a[0] != b[0] and a[1] != b[1] for a, b in zip(path, path[2:]))
            """,
        ),
        "always None": _ALWAYS_NONE,
        "0 for no path": ("Return None when there is no path.", edit(").cost", ").cost or 0")),
    },
    right=[
        """
            def fewest_turns(maze):
                def runs(square):
                    for dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
                        x, y = square
                        while maze.is_free((x + dx, y + dy)):
                            x, y = x + dx, y + dy
                            yield x, y
                run = search.breadth_first(maze.start, maze.goal, runs)
                return run.cost - 1 if run else None
        """,
    ],
    hints=[
        "Whether a move is a turn depends on the move before. So put its direction in the state.",
        "Start from (maze.start, None). search.uniform_cost takes a cost(here, there): make it 1 "
        "if the direction changes from one that is not None, and otherwise 0.",
        "Or change the moves: let one move be a whole straight run. The turns are the runs less 1.",
    ],
)


def _as_every_kind(mazes: list[Maze]) -> list[Maze]:
    return [replace(maze, kind=kind) for maze in mazes for kind in ("bca" if maze.buttons else "a")]


def _path_through(answer: Any, maze: Maze) -> Any:
    try:
        return answer(maze)
    except RecursionError as error:
        raise Stop(
            "endless recursion",
            "calls itself too many times. Python allows about 1,000 calls inside one another. "
            "Keep a visited set, and search from one button to the next, or use a loop",
        ).with_traceback(error.__traceback__) from None


def _is_a_valid_path(maze: Maze, got: Any) -> bool:
    if got is None or got in ([], ()):
        picture = layout.titled("one valid path", _drawn(maze, path=maze.solve().path or []))
        advice = "The rat may go back over any square, or cross a button that it has pressed."
        raise Wrong("But there is a path.", "no path", picture, advice)
    try:
        walk = maze.check(got)
    except CourseError:
        match got:
            case [[[_, _], *_], *_]:
                raise Wrong("Keep just the square of each state.", "returns states") from None
        raise Wrong("Return a list of (x, y) pairs.", "not a list of squares") from None
    if walk:
        return True
    picture = layout.titled("your path, as far as it is valid", walk.scene(len(walk.path)))
    once_each = [square for square, _ in groupby(got)]
    for mended, mistake, why in [
        ([*got][::-1], "backwards", "The path is written backwards. Reverse it."),
        ([maze.start, *got], "leaves out the start", "Put the start in the list too."),
        ([(y, x) for x, y in got], "swaps x and y", "A square is (x, y), with the column first."),
        (once_each, "repeats a square", "Where two parts of the path join, list the square once."),
    ]:
        if maze.check(mended):
            raise Wrong(f"{walk.reason} {why}", mistake, picture)
    raise Wrong(walk.reason, walk.mistake, picture)


def _in_any_solver(mistake: Edit) -> list[Edit]:
    """A solver may treat every maze as kind c, and may crash or give None if it finds no path."""
    as_kind_c = edit('maze.kind == "a"', "False") + edit('maze.kind == "c"', "True")
    gives_none = edit("return [square", "return run.path and [square")
    return [mistake, mistake + gives_none, mistake + as_kind_c, mistake + as_kind_c + gives_none]


_UNPRESSED = edit("arrive(maze.start, frozenset())", "(maze.start, frozenset())")
_BLOCKING = edit("not in too_early", "not in (*too_early, *pressed)")
_TO_SOLVE = _mazes("SG", "S. #G", "G#S ...", "S1G", "1.S.G", "SG1", "21SG", "S21 ... G##")
_TO_SOLVE += _mazes("2G... .###. ..... 1.#.# ###S#", "S31 .#. ... G#2")
_TO_SOLVE += [replace(_mazes("S1G")[0], buttons=((0, 0), (1, 0)))]
_SIZES = [(5, 7, 1), (9, 5, 2), (11, 9, 3), (13, 15, 5), (35, 25, 3)]
_TO_SOLVE += [generate(*size, loops=0.3, seed=seed) for seed, size in enumerate(_SIZES)]

exercise(
    "maze.solver",
    replaces=_SOLVERS + _BUTTON_RULES,
    cases=_as_every_kind(_TO_SOLVE),
    hidden=_as_every_kind(draws(lambda rng: _any_maze(rng, rng.randrange(5)), 10)),
    call=_path_through,
    accept=_is_a_valid_path,
    describe=lambda maze: f"In this maze, with kind {maze.kind}",
    picture=lambda maze, _: _drawn(maze),
    wrong={
        "starts on a button": (
            "A button under the rat at the start is pressed already.",
            *_in_any_solver(_UNPRESSED),
        ),
        "blocks a pressed button": (
            "A button that has been pressed may be crossed again.",
            *_in_any_solver(_BLOCKING),
            *_in_any_solver(_BLOCKING + _UNPRESSED),
        ),
        "never goes back": (
            "The rat must return over its own squares. Does your visited set forbid that?",
            """
            def solve_maze(maze):
                paths, visited = [[maze.start]], {maze.start}
                for path in paths:
                    if path[-1] == maze.goal and (maze.kind == "a" or set(maze.buttons) <= set(path)):
                        return path
                    for there in maze.neighbours(path[-1]):
                        if there not in visited:
                            visited.add(there)
                            paths.append(path + [there])
            """,
        ),
        "leaves out the start": edit("run.path", "run.path[1:]"),
        "backwards": edit("run.path", "run.path[::-1]"),
        "swaps x and y": edit("[square for", "[square[::-1] for"),
        "returns states": edit("[square for", "[(square, pressed) for"),
        "repeats a square": edit("run.path", "run.path + run.path[-1:]"),
        "button too early": edit(" if there not in too_early", ""),
        "no cheese": edit("run.path", "run.path[:-1]"),
        "misses a button": edit('maze.kind == "a"', "True"),
        "endless recursion": "def solve_maze(maze): return solve_maze(maze)",
    },
    right=[
        """
            def solve_maze(maze):
                path = [maze.start]
                for n, target in enumerate([*maze.buttons, maze.goal], 1):
                    moves = lambda s: [t for t in maze.neighbours(s) if t not in maze.buttons[n:]]
                    path += search.breadth_first(path[-1], target, moves).path[1:]
                return path
        """,
        """
            def solve_maze(maze):
                def leg(here, target, visited):
                    if here == target:
                        return []
                    visited.add(here)
                    for there in reversed(maze.neighbours(here)):
                        if there not in visited and (rest := leg(there, target, visited)) is not None:
                            return [list(there), *rest]

                path = [list(maze.start)]
                for n, target in enumerate([*maze.buttons, maze.goal], 1):
                    path += leg(tuple(path[-1]), target, set(maze.buttons[n:]))
                return path
        """,
    ],
    praise="Every path is valid. Einstein has earned his cheese.",
    hints=[
        "Begin with kind a, and run the check to see what fails next. Then let a state be "
        "(square, pressed), as in the lesson. If it never ends, it probably does not remember its "
        "states: keep one visited set, and take nothing out of it when the search goes back.",
        "The three kinds can share one successor function. Kind c refuses a button that is too early, "
        "as in exercise 4, and kind a ignores the buttons.",
        "Or search once for each part of the path: to button 1, to button 2, and at last to the "
        "cheese. Treat the later buttons as walls, and join the parts.",
    ],
)
