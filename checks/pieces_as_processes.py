"""The exercises of lesson 11."""

import inspect
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from random import Random
from typing import Any

from coursekit.checks import Attempt, Wrong, edit, exercise
from coursekit.checks.judges import draws, in_order
from coursekit.display import Picture, layout
from coursekit.guard import Stop
from coursekit.pieces import Board, Crash, Shell, chess, pictures, piece_loop, xiangqi
from coursekit.pieces.board import Square, between, gaps, is_square
from coursekit.pieces.piece import CHESS_BOARD
from coursekit.processes import Process, ProcessGenerator
from coursekit.words import count, quote

_PAWN_RULES = [  # one for each reply
    "A white pawn may go one square up, and a yes gives the new square.",
    "Two steps are allowed only from the starting row, and a no gives the present square.",
    "promote has no reply, and after it the piece moves as a knight.",
]


def _pawns_replies() -> list[Any]:
    shell = Shell()
    pawn = shell.spawn(piece_loop, chess.pawn, chess.pawn_capture, (5, 2), "white")
    moves = [(shell, "move", square) for square in [(5, 3), (5, 5), (6, 5), (7, 9)]]
    promotion = "promote", chess.knight, chess.knight
    for message in [*moves[:2], promotion, *moves[2:], (shell, "location")]:
        shell.send(pawn, message)
    shell.run()
    return shell.mailbox


def _are_the_replies(_case: None, got: Any) -> bool:
    replies = _pawns_replies()
    if not isinstance(got, list):
        raise Wrong("Give a list of the replies.", "not a list")
    for number, (reply, right, rule) in enumerate(zip(got, replies, _PAWN_RULES), 1):
        if not isinstance(reply, tuple) or len(reply) != 2 or reply[0] not in ("yes", "no"):
            why = 'A reply to a move is a pair, such as ("yes", (1, 2)), and promote has no reply.'
            raise Wrong(f"Look again at reply {number}. {why}", "not a pair")
        if reply != right:
            raise Wrong(f"Look again at reply {number}. {rule}", "wrong reply")
    if len(got) < len(replies):
        raise Wrong("There are more replies than that.", "too few")
    if len(got) > len(replies):
        raise Wrong(
            "It begins well, but has too many. A square off the board gets no reply, and nor does "
            'anything after it. Only a process that watches the pawn is sent "down".',
            "replies after the crash",
        )
    return True


exercise(
    "pieces.predict",
    starter='replies = ...  # a list, as in [("no", (1, 1)), (2, 2)]',
    accept=_are_the_replies,
    wrong={
        "too few": ("promote does not end the loop.", edit(', ("yes", (6, 5))', "")),
        "replies after the crash": edit("]", ", (6, 5)]"),
        "wrong reply": edit('"no", (5, 3)', '"no", (5, 5)'),
        "not a pair": "replies = ['yes', 'no', 'yes']",
    },
    praise="Six messages, and three replies.",
    hints=[
        "Keep track of the square. A no carries the square where the piece still is.",
        "Not every message has a reply, and a process that has crashed reads no more.",
    ],
)


def _piece(right: Callable[..., bool], praise: str, is_xiangqi: bool = False) -> dict[str, Any]:
    """The fields of an exercise whose answer is a move function, which allows what `right` does.

    It has a judge because a verdict draws every move from a square, but plays only one call.
    """
    board, teams, style = CHESS_BOARD, ("white", "black"), "squares"
    homes = [(4, 4), (1, 1), (5, 2), (3, 7), (8, 5)]
    if is_xiangqi:
        board, teams, style = xiangqi.BOARD, ("red", "black"), "points"
        homes = [(5, 4), (3, 5), (3, 6), (9, 7), (1, 10), (2, 1)]

    def reached(move: Any, case: tuple[str, Square]) -> list[Square]:
        team, here = case
        return [there for there in board if there != here and move(here, there, team)]

    def drawn(team: str, here: Square, marks: dict[Square, str]) -> Picture:
        return pictures.board(board.squares, {here: ("•", team)}, marks, style).scaled(0.7)

    def judge(attempt: Attempt) -> str:
        more = attempt.further(lambda rng: (rng.randint(1, 8), rng.randint(1, 8)))
        for team, here in product(teams, homes + more):
            said = {there: attempt(here, there, team) for there in board if there != here}
            for there, got in said.items():
                if not isinstance(got, int | None) or all(one is None for one in said.values()):
                    did = f"{attempt.given(here, there, team)}, {attempt.name} returns {quote(got)}"
                    raise Wrong(f"{did}. It should return True or False.", "not True or False")
            yours = {there: "legal" for there in said if said[there]}
            wanted = dict.fromkeys(reached(right, (team, here)), "legal")
            for there in (s for s in yours | wanted if (s in yours) != (s in wanted)):
                attempt.rewind_to(here, there, team)
                boards = [
                    layout.titled("your moves", drawn(team, here, yours | {there: "wrong"})),
                    layout.titled("the right moves", drawn(team, here, wanted)),
                ]
                verb = "goes" if there in yours else "cannot go"
                did = f"From {here}, your {team} {attempt.name} {verb} to {there}."
                if not yours:
                    raise Wrong(
                        f"{did} It has no moves from there.", "never moves", layout.row(boards)
                    )
                raise Wrong(did, picture=layout.row(boards))
        return praise

    return {"judge": judge, "cases": product(teams, homes), "call": reached}


exercise(
    "pieces.camel",
    starter='''
        def camel(here, there, team):
            """Whether a camel may jump from here to there."""
            across, up = there[0] - here[0], there[1] - here[1]
            return across == 1 and up == 2
    ''',
    **_piece(
        lambda here, there, _: math.prod(gaps(here, there)) == 3,
        "Try it in the designer: a camel never leaves its own colour.",
    ),
    wrong={
        "wrong leap": (
            "A camel goes three squares one way and one the other.",
            *(edit("[1, 3]", leap) for leap in ("[1, 2]", "[2, 3]", "[1, 4]", "[0, 3]")),
            edit("sorted([across, up]) == [1, 3]", "across + up == 4"),
        ),
        "never moves": edit("1, 3", "3, 1"),
        "one way round": (
            "The three may be across or up.",
            *(edit("sorted([across, up])", pair) for pair in ("[across, up]", "[up, across]")),
        ),
        "keeps the signs": (
            "It may jump left and down as well.",
            edit("= abs", "= ") + edit(", abs", ", "),
            *(edit("= abs", "= "), edit(", abs", ", ")),
        ),
        "misses a jump": (
            "It may jump in eight directions.",
            edit("== [1, 3]", "== [1, 3] and (there[0] > here[0]) == (there[1] > here[1])"),
        ),
        "not True or False": edit("return ", ""),
    },
    right=["def camel(a, b, team): return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 == 10"],
    advice="A camel goes three squares one way and one the other, in any of eight directions.",
    hints=[
        "It may go left or down too, so drop the signs with abs.",
        "The long part of the jump may be across or up. Sorting the two numbers covers both.",
    ],
)

exercise(
    "pieces.berolina",
    **_piece(
        lambda a, b, team: chess.bishop(a, b, team) and chess.pawn(a, (a[0], b[1]), team),
        "One function serves both teams, which is why it is told the team.",
    ),
    wrong={
        "goes backwards": (
            "Forward is up for white, and down for black.",
            edit("(7, -1)", "(7, 1)"),
            edit('== "white"', '!= "white"'),
            edit("(there[1] - here[1]) * forward", "abs(there[1] - here[1])"),
        ),
        "wrong double step": (
            "Two steps are allowed from its starting row, and only there.",
            *(edit("here[1] == home", test) for test in ("True", "False", "here[1] == 2")),
            *(edit("(2, 1)", f"({row}, 1)") for row in (1, 3)),
        ),
        "goes straight": (
            "It moves only diagonally.",
            *(edit("here[0]) == advance", f"here[0]) {test}") for test in ("== 0", "<= advance")),
        ),
        "one side only": ("It may go to the left as well as to the right.", edit("abs", "")),
    },
    advice="It goes diagonally forward: one square, or two from its starting row.",
    hints=[
        'Let forward be 1 for "white" and -1 for "black", and multiply the change in y by it.',
        "It goes as far sideways as it goes forward: 1, or 2 if here[1] is its starting row.",
    ],
)


def _leaps_from(*homes: Square) -> list[tuple[Square, Square, str]]:
    leaps = [(here, there, "white") for here in homes for there in CHESS_BOARD if there != here]
    return sorted(leaps, key=lambda leap: max(gaps(leap[0], leap[1])))


def _prey(here: Square, there: Square) -> list[Square]:
    """The neighbour from which a straight line to `there` passes over `here`, if there is one."""
    return [s for s in CHESS_BOARD if chess.king(here, s, "white") and here in between(s, there)]


def _takes_the_prey(leap: tuple[Square, Square, str], got: Any) -> bool:
    right, got = _prey(*leap[:2]), in_order(got)
    if not isinstance(got, list | tuple) or not all(isinstance(one, tuple) for one in got):
        raise Wrong("Return a list of (x, y) squares, even for one or none.", "not a list")
    if got and not right:
        raise Wrong("That is no queen's move, so it takes nothing.", "not a queen's move")
    if right and not got:
        raise Wrong(f"That is a queen's move, so it takes {right}.", "refuses a queen's move")
    if list(got) != right:
        raise Wrong(f"It should be {right}.")
    if not all(map(is_square, got)):
        raise Wrong("A square is two ints, so divide with //, not /.", "not whole numbers")
    return True


def _leap_picture(leap: tuple[Square, Square, str], _got: Any) -> Picture:
    here, there, team = leap
    men = {here: ("•", team)} | dict.fromkeys(_prey(here, there), ("P", "black"))
    return pictures.board(CHESS_BOARD.squares, men, route=[here, there]).scaled(0.7)


_TAKEN = "(here[0] - dx // steps, here[1] - dy // steps)"

exercise(
    "pieces.withdrawer",
    cases=_leaps_from((4, 4), (6, 3)),
    hidden=_leaps_from((2, 6), (7, 6)),
    accept=_takes_the_prey,
    describe=lambda leap: f"From {leap[0]} to {leap[1]}",
    picture=_leap_picture,
    wrong={
        "reaches too far": (
            "The square taken is next to it, however far it goes.",
            edit("max(abs(dx), abs(dy))", "1"),
        ),
        "takes on its way": (
            "The square taken is not on its way. It is one step from here, away from there.",
            *(edit(_TAKEN, square) for square in (_TAKEN.replace("-", "+"), "there", "here")),
            edit(_TAKEN, _TAKEN.replace("here", "there")),
        ),
        "leaves its line": (
            "If x or y does not change in the move, its step is 0, and not 1 or -1.",
            edit("dx // steps", "(dx // steps or -1)") + edit("dy // steps", "(dy // steps or -1)"),
            edit("dx // steps", "(dx // steps or 1)") + edit("dy // steps", "(dy // steps or 1)"),
        ),
        "not a list": edit(f"[{_TAKEN}]", _TAKEN),
        "not whole numbers": edit(_TAKEN, _TAKEN.replace("//", "/")),
        "not a queen's move": edit("return []", "pass"),
        "refuses a queen's move": edit(" or abs(dx) == abs(dy)", ""),
    },
    right=[edit(f"[{_TAKEN}]", f"{{{_TAKEN}}}")],
    advice="The square taken is one step from here, away from there.",
    praise="The piece loop needs no change for this, and nor would it for a capture of two.",
    hints=[
        "First make sure that it is a queen's move. Then find one step of it: -1, 0 or 1 for x, "
        "and the same for y.",
        "Divide the changes in x and y by the larger of their sizes, with //. The square taken is one such "
        "step back from here.",
    ],
)

Slide = tuple[Board, Square, Square]


def _slides_on(*drawings: str) -> list[Slide]:
    boards = map(Board.from_drawing, drawings)
    return [(board, here, there) for board in boards for here, there in permutations(board, 2)]


def _any_drawing(rng: Random) -> str:
    return "\n".join("." + "".join(rng.choices("..#", k=4)) for _ in range(4))


def _sliding(slide: Any, case: Slide) -> Any:
    board, here, there = case
    if not callable(move := slide(board)):
        raise Wrong("slide gives no function back. End it with return move.", "no return")
    return move(here, there, "white")


def _stops_at_holes(case: Slide, got: Any) -> bool:
    (board, here, there), said = case, f"your move returns {quote(got)}."
    is_straight = 0 in gaps(here, there)
    is_clear = is_straight and all(square in board for square in between(here, there))
    if got and not is_straight:
        raise Wrong(f"{said} A rook stays in one row or one column.", "not straight")
    if got and not is_clear:
        raise Wrong(f"{said} Test every square on the way, in any direction.", "crosses a hole")
    if is_clear and not got:
        raise Wrong(f"{said} Nothing is in the way.", "stops short")
    return True


def _slide_picture(case: Slide, _got: Any) -> Picture:
    board, here, there = case
    return pictures.board(board.squares, {here: ("R", "white")}, {there: "wrong"})


exercise(
    "pieces.holes",
    starter='''
        def slide(board):
            """A move function for a rook that cannot cross the holes in this board."""

            def move(here, there, team):
                return here[0] == there[0] or here[1] == there[1]

            return move
    ''',
    cases=_slides_on("..\n..", "...", ".#.", ".\n#\n.", "..#.", ".#..\n....\n#.#.\n...."),
    hidden=_slides_on(*draws(_any_drawing, 2)),
    call=_sliding,
    accept=_stops_at_holes,
    describe=lambda case: f"On this board, from {case[1]} to {case[2]}",
    picture=_slide_picture,
    wrong={
        "not straight": edit("is_straight and ", ""),
        "crosses a hole": edit("sorted([here[0], there[0]])", "[here[0], there[0]]"),
        "stops short": edit("xs[1] + 1", "xs[1] + 2"),
        "no return": edit("return move", "pass"),
    },
    praise="The inner function remembers the board. Try views.designer(slide(board), board).",
    hints=[
        "List every square from here to there. One of x and y stays the same, and the other runs "
        "through a range from its smaller value to its larger.",
        "The move is allowed if it is straight, and all(square in board for square in those).",
    ],
)


@dataclass(frozen=True)
class Script:
    """What a process is sent, and what it should reply. In a request, ... stands for the shell."""

    requests: Sequence[Any]
    replies: list[Any]
    arguments: tuple[Any, ...] = ()
    twin: Sequence[Any] = ()  # what another process that runs the same function is sent first


Heard = tuple[list[Any], set[str]]  # the shell's mailbox, and the kinds of event that there were

# A result is plain data, and an answer that is stopped has none. So the latest Shell is kept here,
# for the picture that is drawn straight after a case has failed.
_shells = [Shell()]


def _new_shell(seed: int | None = None) -> Shell:
    _shells[0] = Shell(seed)
    return _shells[0]


def _diagram(_case: Any, _got: Any) -> Picture:
    return _shells[0].history().picture()


# All crashes are alike to the engine, so these are known by a pattern in their report.
_CRASHES = {
    r"(\(\d, \d\)) is not a process.* just received \1": (
        "takes a square for its partner",
        "The other's square can arrive first. Wait for its address with yield reporter.",
    ),
    r"^obey .*'str' object is not callable": (
        "calls a string",
        "A name is only a string. Its function is me.dictionary[name].",
    ),
}


def _heard_by(shell: Shell) -> Heard:
    """Or Wrong, if a process has crashed or cannot finish."""
    run = shell.history()
    kinds = {event.kind for event in run.events}
    if run:
        return shell.mailbox, kinds
    for pattern, (mistake, why) in _CRASHES.items():
        if re.search(pattern, run.reason):
            raise Wrong(f"{run.reason}\n{why}", mistake)
    stuck = "deadlock" if run.outcome == "deadlock" else "endless"
    raise Wrong(run.reason, "crashes" if "crash" in kinds else stuck)


def _gives_the_replies(script: Script, heard: Heard) -> bool:
    got, kinds = heard
    if got == script.replies:
        return True
    mistake = why = ""
    if "take" not in kinds:
        mistake, why = (
            "never receives",
            "It receives no message. Wait for one with message = yield.",
        )
    elif "end" in kinds:
        mistake, why = "ends too soon", "It has ended. Stay in a while True loop, with no return."
    elif len(got) < len(script.replies):
        mistake, why = "a reply is missing", "Reply to each question with me.send(asker, ...)."
    elif len(got) > len(script.replies):
        mistake, why = "a reply too many", "Check which messages have no reply."
    elif script.twin:  # the same requests have had the right replies with no twin
        mistake, why = (
            "shares a variable",
            "The two share a variable. Use no global or default list.",
        )
    raise Wrong(f"the replies are {quote(got)}, and not {script.replies}. {why}", mistake)


def _actor(name: str, loop: Callable[[Any], Any] = lambda answer: answer) -> dict[str, Any]:
    """The fields of an exercise whose cases are scripts. `loop` makes a process of the answer."""

    def call(answer: Any, script: Script) -> Heard:
        shell, body = _new_shell(), loop(answer)
        process = shell.spawn(body, *script.arguments, name=name)
        twin = shell.spawn(body, *script.arguments, name="its twin") if script.twin else process
        for to, requests in ((twin, script.twin), (process, script.requests)):
            for request in requests:
                shell.send(to, tuple(shell if part is ... else part for part in request))
            shell.run(2_000)
        return _heard_by(shell)

    def describe(script: Script) -> str:
        own, twins = (", ".join(map(repr, some)) for some in (script.requests, script.twin))
        first = f"{twins} to a second process like it, and then " if twins else ""
        return f"After {first}{own}".replace("Ellipsis", "shell")

    return {"call": call, "accept": _gives_the_replies, "describe": describe, "picture": _diagram}


_WHITE, _BLACK = (..., "left", "white"), (..., "left", "black")
_SPENT = "max(0, left[team] - used)"

exercise(
    "pieces.clock",
    **_actor("clock"),
    cases=[
        Script([_WHITE], [60], (60,)),
        Script([_WHITE, _WHITE], [60, 60], (60,)),
        Script([("spend", "white", 5), _WHITE], [55], (60,)),
        Script([("spend", "white", 5), _BLACK], [60], (60,)),
        Script([("spend", "black", 5), ("spend", "black", 7), _BLACK, _WHITE], [48, 60], (60,)),
        Script([("spend", "white", 61), _WHITE], [0], (60,)),
        Script([_WHITE], [9], (9,)),
        Script([_WHITE], [60], (60,), twin=[("spend", "white", 5)]),
    ],
    hidden=[
        Script([("spend", "black", n)] * 2 + [_BLACK], [60 - 2 * n], (60,)) for n in (8, 17, 29)
    ],
    wrong={
        "wrong reply": (
            "Reply with just the number.",
            edit("r, left[team]", "r, (team, left[team])"),
        ),
        "forgets": (
            "Does a case match spend? Are the times set before the loop?",
            edit(_SPENT, "seconds"),
        ),
        "adds the time": ("Spending takes time away.", edit("- used", "+ used")),
        "always zero": (
            "To stay at 0 or above, take the larger of 0 and the time.",
            edit("max", "min"),
        ),
        "one time for both": (
            "Each team has its own time.",
            edit("left[team] = max", 'left["white"] = left["black"] = max'),
        ),
        "only the last spend": (
            "Subtract from the time that is left, not from seconds.",
            edit("left[team] - used", "seconds - used"),
        ),
        "does not stop at zero": ("A time never goes below 0.", edit(_SPENT, "left[team] - used")),
        "refuses to spend": (
            "Spending too much leaves 0.",
            edit("team, used):", "team, used) if used <= left[team]:"),
        ),
        "ignores its argument": (
            "This clock was started with 9 seconds.",
            edit("    left = ", "    seconds = 60\n    left = "),
        ),
        "ends too soon": edit("while True", "if True"),
        "shares a variable": edit("    left = ", "    global left\n    left = "),
        "never receives": "def clock(me, seconds): return seconds",
        "crashes": edit("send(asker", "send(team"),
        "endless loop": edit("message = yield", "message = yield\n        while True: pass"),
    },
    praise="Whatever a process must remember goes in a variable, set up before its loop.",
    hints=[
        'Before the loop, make a dictionary: {"white": seconds, "black": seconds}.',
        'In a while True loop: message = yield, and then match it against ("spend", team, used) '
        'and (asker, "left", team).',
    ],
)


def _undoing(requests: str, replies: str, twin: str = "") -> Script:
    """A request is undo, or a square such as 12 to move to. The reply yes:12 is ("yes", (1, 2))."""

    def square(digits: str) -> Square:
        return int(digits[0]), int(digits[1])

    def messages(words: str) -> list[Any]:
        return [
            (..., word) if word == "undo" else (..., "move", square(word)) for word in words.split()
        ]

    wanted = [(word[:-3], square(word[-2:])) for word in replies.split()]
    return Script(messages(requests), wanted, (chess.rook, (1, 1), "white"), messages(twin))


_PUSH, _POP = "trail.append(square)", "trail.pop()"
_REFUSAL = 'me.send(asker, ("no", square))\n            case'

exercise(
    "pieces.undo",
    starter='''
        def undoing_loop(me, move, square, team):
            """A piece that can take its moves back."""
            while True:
                message = yield
                match message:
                    case (asker, "move", there):
                        if there != square and move(square, there, team):
                            square = there
                            me.send(asker, ("yes", square))
                        else:
                            me.send(asker, ("no", square))
                    case _:
                        raise Crash("unknown_message", message)
    ''',
    **_actor("undoing_loop"),
    cases=[
        _undoing("12 undo", "yes:12 yes:11"),
        _undoing("undo", "no:11"),
        _undoing("12 22 undo undo undo", "yes:12 yes:22 yes:12 yes:11 no:11"),
        _undoing("12 55 undo", "yes:12 no:12 yes:11"),
        _undoing("12 undo 22", "yes:12 yes:11 no:11"),
        _undoing("11 undo", "no:11 no:11"),
        _undoing("12 11 12 undo undo undo", "yes:12 yes:11 yes:12 yes:11 yes:12 yes:11"),
        _undoing("undo", "yes:12 no:11", twin="12"),
    ],
    hidden=[_undoing(f"{x}1 undo", f"yes:{x}1 yes:11") for x in (3, 6, 8)],
    wrong={
        "does not go back": (
            "The variable square must become the square from before the move.",
            edit(_PUSH, "trail.append(there)"),
            edit(
                f'square = {_POP}\n                    me.send(asker, ("yes", square',
                f'me.send(asker, ("yes", {_POP}',
            ),
        ),
        "forgets the move": (
            "It has no record of the move. Keep one from before the loop.",
            edit(_PUSH, "pass"),
        ),
        "undoes nothing": (
            "With no move to undo, the reply is no.",
            edit(f"{_REFUSAL} _", f"{_REFUSAL} _".replace("no", "yes")),
            edit("trail = []", "trail = [square]"),
        ),
        "remembers one move": ("It remembers only its last move.", edit(_PUSH, "trail = [square]")),
        "oldest first": ("Undo the latest move first.", edit(_POP, "trail.pop(0)")),
        "undoes it again": (
            "Remove a move from the record when it is undone.",
            edit(_POP, "trail[-1]"),
        ),
        "keeps a refusal": (
            "A refused move is not a move, so do not record it.",
            edit(f"{_REFUSAL} (", f"{_PUSH}; {_REFUSAL} ("),
        ),
        "moves to its own square": (
            "Keep the test there != square.",
            edit("there != square and ", ""),
        ),
        "crashes": edit("if trail", "if True"),
    },
    praise="The protocol has grown, and no process that uses the old messages need change.",
    hints=[
        "Keep a list of the squares that it has left, made before the loop.",
        'Add case (asker, "undo"): above case _, and pop a square off the list if there is one.',
    ],
)

Swap = tuple[Square, Square, int]  # the king's square, the rook's, and a seed for their turns


def _swapping(swapper: Any, swap: Swap) -> Heard:
    shell = _new_shell(swap[2])
    king = shell.spawn(swapper, swap[0], shell, name="king")
    rook = shell.spawn(swapper, swap[1], shell, name="rook")
    for process, partner in ((king, rook), (rook, king)):
        shell.send(process, partner)
        shell.run(1_000)  # the first may be ready before the second
    reports, kinds = _heard_by(shell)
    return sorted(reports, key=repr), kinds


def _reports_the_swap(swap: Swap, heard: Heard) -> bool:
    (got, kinds), right = heard, [("king", swap[1]), ("rook", swap[0])]
    if not got and "end" in kinds:
        raise Wrong("neither reports. Send a report with me.send(reporter, ...).", "never reports")
    if not got:
        raise Wrong("neither ever reports. Are both still waiting?", "deadlock")
    if got != right:
        raise Wrong(f"the reports are {quote(got)}, and they should be {right}.", "wrong reports")
    return True


exercise(
    "pieces.deadlock",
    starter='''
        def swapper(me, square, reporter):
            """Be told of a partner, swap squares with it, and report the new square."""
            partner = yield reporter
            new_square = yield partner
            me.send(partner, square)
            me.send(reporter, (me.name, new_square))
    ''',
    cases=[((5, 1), (8, 1), 0), ((5, 8), (1, 8), 1), ((2, 2), (3, 3), 2)],
    hidden=lambda rng: ((rng.randint(1, 8), 4), (rng.randint(1, 8), 5), rng.randrange(100)),
    call=_swapping,
    accept=_reports_the_swap,
    describe=lambda swap: f"When a king at {swap[0]} and a rook at {swap[1]} swap",
    picture=_diagram,
    wrong={
        "reports the old square": (
            "Each reports its old square.",
            edit("e, new_square", "e, square"),
        ),
        "deadlock": edit("me.send(partner, square)", "pass"),
        "never reports": edit("me.send(reporter, ", "print("),
        "takes a square for its partner": edit("yield reporter", "yield"),
    },
    praise="A mailbox holds a message until it is wanted, so both can speak first.",
    hints=[
        "Both run this same code. What is each doing when it reaches its second line?",
        "Sending never waits. So do it first.",
    ],
)


def _relay(me: Process, keeper: Process, shell: Process) -> ProcessGenerator:
    """Passes the shell's orders to the keeper as its own, and the keeper's replies back."""
    while True:
        match message := (yield None):
            case ("claim" | "leave" as verb, square):
                me.send(keeper, (me, verb, square))
            case _:
                me.send(shell, message)


def _claiming(body: Any, script: Script) -> Heard:
    shell = _new_shell()
    keeper = shell.spawn(body, name="keeper")
    movers = {name: shell.spawn(_relay, keeper, shell, name=name) for name in ("rook", "bishop")}
    for who, verb, x in script.requests:
        shell.send(movers[who], (verb, (int(x), 4)))
        shell.run(1_000)
    return _heard_by(shell)


def _claims(steps: str, *replies: bool) -> Script:
    return Script([step.split() for step in steps.split(", ")], list(replies))


def _claims_in_words(script: Script) -> str:
    return "After " + ", ".join(f"{who} {verb}s ({x}, 4)" for who, verb, x in script.requests)


_IS_FREE, _HOLD = "square not in holders", "holders.setdefault(square, asker)"
_FREE_IT = "del holders[square]"

exercise(
    "pieces.claim",
    cases=[
        _claims("rook claim 4", True),
        _claims("rook claim 4, bishop claim 4", True, False),
        _claims("rook claim 4, bishop claim 5", True, True),
        _claims("rook claim 4, rook leave 4, bishop claim 4", True, True),
        _claims("rook claim 4, bishop leave 4, bishop claim 4", True, False),
        _claims("rook leave 4, bishop claim 4", True),
        _claims("rook claim 4, rook claim 4", True, False),
        _claims("rook claim 4, bishop claim 4, bishop leave 4, bishop claim 4", True, False, False),
        _claims("rook claim 4, rook claim 5, bishop claim 4", True, True, False),
        _claims("rook claim 4, bishop claim 5, rook leave 4, rook claim 5", True, True, False),
    ],
    call=_claiming,
    accept=_gives_the_replies,
    describe=_claims_in_words,
    picture=_diagram,
    wrong={
        "refuses a free square": (
            "Reply True if nobody holds the square. Test that before you record the claim.",
            *(edit(_IS_FREE, test) for test in ("False", "square in holders")),
        ),
        "gives it twice": (
            "Once a square is held, every claim for it gets False, even from its holder.",
            edit(_HOLD, "pass"),
            edit(_IS_FREE, "holders.get(square, asker) == asker"),
        ),
        "one square only": ("Each square has a holder of its own.", edit(_IS_FREE, "not holders")),
        "never frees": ("A square that its holder leaves is free again.", edit(_FREE_IT, "pass")),
        "anyone can free": (
            "Only its holder can give a square up.",
            edit("holders.get(square) == asker", "square in holders"),
        ),
        "leaves a free square": (
            "Nobody holds that square, so leave must do nothing.",
            edit(".get(square)", "[square]"),
        ),
        "a loser takes over": (
            "A refused claim changes nothing.",
            edit(_HOLD, "holders[square] = asker"),
        ),
        "one square each": (
            "A process may hold several squares.",
            edit(_HOLD, f"holders = {{s: p for s, p in holders.items() if p != asker}}; {_HOLD}"),
        ),
        "frees too much": (
            "Only the square that is left is freed.",
            edit(_FREE_IT, "holders.clear()"),
        ),
        "wrong reply": (
            "Reply with just True or False.",
            edit(_IS_FREE, f"'yes' if {_IS_FREE} else 'no'"),
        ),
    },
    praise="Nothing can happen between the test and the taking, so there is no race to lose.",
    hints=[
        "Keep a dictionary from each square to the process that holds it.",
        "Test the square and note its new holder in the same turn, with no yield between.",
    ],
)


def worker(me: Process) -> ProcessGenerator:
    while (message := (yield None)) != "done":
        if not isinstance(message, tuple) or message[1:] != ("ping",):
            raise Crash("unknown_message", message)
        me.send(message[0], "pong")
    return None


Shift = tuple[str, int, bool]  # the messages, how many are answered, and whether it is to live on


def _supervising(body: Any, shift: Shift) -> tuple[list[Any], bool, int]:
    """The shell's mailbox, whether the supervisor is running, and the number of spawns."""
    shell = _new_shell()
    boss = shell.spawn(body, worker, name="supervisor")
    for step in shift[0].split(", "):
        shell.send(boss, (shell, "ping") if step == "ping" else step)
        shell.run(1_000)
    if boss.report:
        raise Wrong(boss.report, "crashes")
    return shell.mailbox, boss.is_alive, sum(e.kind == "spawn" for e in shell.history().events)


def _keeps_it_working(shift: Shift, result: tuple[list[Any], bool, int]) -> bool:
    (_, pongs, lives), (got, is_alive, _) = shift, result
    if (got, is_alive) != (["pong"] * pongs, lives):
        state, right = (
            "is still running" if is_alive else "has ended",
            "keep running" if lives else "end",
        )
        raise Wrong(
            f"the shell has {count(len(got), 'message')}, and your supervisor {state}. "
            f"There should be {count(pongs, 'pong')}, and it should {right}."
        )
    return True


_FIRST_WATCH, _RESTART = "me.watch(child)\n    while", "                child = me.spawn(worker)\n"
_NEXT_WATCH, _PASS_ON = "                me.watch(child)\n", "me.send(child, message)"

exercise(
    "pieces.supervisor",
    cases=[("ping, ping", 2, True)]
    + [("oops, " * crashes + "ping", 1, True) for crashes in (1, 2, 3)]
    + [("done, ping", 0, False), ("oops, oops, oops, oops, ping", 0, False)],
    call=_supervising,
    accept=_keeps_it_working,
    describe=lambda shift: (
        f"The worker answers ping with pong, and crashes at oops. After {shift[0]}"
    ),
    picture=_diagram,
    wrong={
        "does not pass on": ("Send each message to the worker as it is.", edit(_PASS_ON, "pass")),
        "ends too soon": (
            "It must stay in a while True loop.",
            edit("while True", "if True"),
            edit("while True", "while False"),
        ),
        "no restart": (
            "Watch the worker, and spawn another if it crashes.",
            edit(_FIRST_WATCH, "while"),
            edit(_RESTART + _NEXT_WATCH, ""),
        ),
        "restarts once": ("Watch each new worker too.", edit(_NEXT_WATCH, "")),
        "sends to the old worker": (
            "There is a new worker. Send messages to that one.",
            edit(_RESTART + _NEXT_WATCH, "                me.watch(me.spawn(worker))\n"),
        ),
        "too many workers": (
            "Spawn a new worker only after a crash.",
            edit(_PASS_ON, "me.send(me.spawn(worker), message)"),
        ),
        "gives up early": (
            "Three restarts are allowed.",
            *(edit("== 4", f"== {n}") for n in (1, 2, 3)),
        ),
        "restarts the finished": (
            'The reason "done" is not a crash.',
            edit('reason == "done" or ', ""),
            edit(" or ", " and "),
        ),
        "never gives up": ("That was the fourth crash.", edit(" or crashes == 4", "")),
    },
    praise="This is how Erlang systems run for years: small parts crash, and are started again.",
    hints=[
        "Begin with child = me.spawn(worker) and me.watch(child). Then loop on message = yield.",
        'If the message matches ("down", _, reason), decide by the reason. Pass on anything else.',
        "A new child needs to be watched too. Count the crashes, and return on the fourth.",
    ],
)

_ADVANCE = "(there[1] - here[1]) * forward"

exercise(
    "pieces.soldier",
    replaces=["pieces.xiangqi.soldier"],
    **_piece(
        xiangqi.soldier, "The game is different, and the piece loop is the same.", is_xiangqi=True
    ),
    wrong={
        "turns too soon": (
            "The river runs between rows 5 and 6, and this soldier has not crossed it.",
            edit("has_crossed and ", ""),
            *(edit(">= 6", ">= 5"), edit("<= 5", "<= 6")),
        ),
        "never turns": (
            "The river runs between rows 5 and 6. This soldier has crossed it, so it may step sideways.",
            edit("has_crossed and", "False and"),
            *(edit(">= 6", "> 6"), edit("<= 5", "< 5"), edit(">= 6", "> 6") + edit("<= 5", "< 5")),
        ),
        "turns one way": ("It may step to the left as well as to the right.", edit("abs", "")),
        "one forward for both": (
            "Both teams go the same way. Forward is up for 'red', and down for 'black'.",
            *(edit("(-1,", "(1,"), edit('team == "red"', "True"), edit('"red"', '"white"')),
        ),
        "goes back": (
            "A soldier never goes back. Forward is up for red, and down for black.",
            edit(_ADVANCE, f"abs({_ADVANCE})"),
            edit(_ADVANCE, f"abs({_ADVANCE})") + edit('team == "red"', "True"),
            edit("* forward", "* -forward"),
        ),
        "cannot go forward": (
            "It may step forward on both sides of the river.",
            edit("== (0, 1)", "== (0, 1) and not has_crossed"),
            edit("== (0, 1)", "is None"),
        ),
        "goes too far": (
            "It takes one step: forward, or once it has crossed, sideways.",
            edit("(across, advance) == (0, 1)", "advance == 1"),
            edit("(across, advance) == (1, 0)", "advance == 0"),
        ),
    },
    advice="It takes one step forward. Past the river, between rows 5 and 6, it may also go one step sideways.",
    hints=[
        "As for the Berolina pawn, first work out how far the step goes forward for this team.",
        "Red has crossed the river when here[1] is 6 or more, and black when it is 5 or less.",
    ],
)


def _named_loop(obey: Any) -> Any:
    def body(me: Process, name: str, square: Square, team: str) -> Any:
        me.dictionary.update(pawn=chess.pawn, knight=chess.knight, rook=chess.rook)
        me.dictionary.update(name=name, square=square, team=team)
        while True:
            if inspect.isgenerator(obey(me, (yield))):
                raise Stop("receives", "has a yield in it. The loop receives each message for it")

    return body


_WHO, _PAWN = (..., "who"), ("pawn", (5, 2), "white")
_STEP, _LEAP, _KNIGHT = ("move", (5, 3)), ("move", (6, 4)), ("promote", "knight")


def _any_promotions(rng: Random) -> Script:
    x = rng.randint(2, 8)
    requests = [("promote", "rook"), ("move", (x, 1)), _KNIGHT, ("move", (x - 1, 3)), _WHO]
    return Script(requests, [("knight", (x - 1, 3))], ("knight", (1, 1), "black"))


_RENAME, _IDENTITY = 'known["name"] = name', '(known["name"], known["square"])'

exercise(
    "pieces.dictionary",
    starter='''
        def obey(me, message):
            """Act on one message. All that the piece knows is in me.dictionary."""
            match message:
                case (asker, "who"):
                    me.send(asker, ("pawn", (1, 1)))
    ''',
    **_actor("obey", _named_loop),
    cases=[
        Script([_WHO], [("pawn", (5, 2))], _PAWN),
        Script([_STEP, _WHO], [("pawn", (5, 3))], _PAWN),
        Script([_LEAP, _WHO], [("pawn", (5, 2))], _PAWN),
        Script([_KNIGHT, _WHO], [("knight", (5, 2))], _PAWN),
        Script([_KNIGHT, _STEP, _LEAP, _WHO], [("knight", (6, 4))], _PAWN),
        Script([_STEP, _WHO], [("pawn", (5, 3))], ("pawn", (5, 4), "black")),
        Script([_STEP, _WHO], [("rook", (5, 3))], ("rook", (5, 8), "white")),
        Script([_WHO], [("pawn", (5, 2))], _PAWN, twin=[_STEP, _KNIGHT]),
    ],
    hidden=_any_promotions,
    wrong={
        "does not look": (
            "Its name and square are in me.dictionary.",
            edit(_IDENTITY, '("pawn", (1, 1))'),
        ),
        "square first": (
            "The name comes first in the pair.",
            edit(_IDENTITY, f"{_IDENTITY}[::-1]"),
        ),
        "forgets the square": (
            "Only what is put in me.dictionary is still there at the next message.",
            edit('known["square"] = there', "square = there"),
        ),
        "allows any move": ("Ask the move function first.", edit("if move(", "if True or move(")),
        "forgets the promotion": (
            'The new name must go in me.dictionary["name"].',
            edit(_RENAME, "pass"),
        ),
        "keeps the old name": (
            "It moves as a knight, but its name has not changed.",
            edit(_RENAME, 'known[known["name"]] = known[name]'),
        ),
        "moves as before": (
            "Look up the move function by the name, at every move.",
            edit('known[known["name"]]', 'known["pawn"]'),
        ),
        "ignores the team": ("This pawn is black.", edit('known["team"]', '"white"')),
        "calls a string": edit('known[known["name"]]', 'known["name"]'),
    },
    praise="Now a piece knows what it is, and each piece has a dictionary of its own.",
    hints=[
        'A variable of obey is gone when it returns. Only me.dictionary["square"] = there lasts.',
        'Finding the move function takes two steps: me.dictionary["name"] is a key itself.',
    ],
)
