"""What several sets ask for: a number, a text, an order of towns, and a list of next boards."""

from collections.abc import Callable, Sequence
from numbers import Real
from os.path import commonprefix
from random import Random
from typing import Any, TypeVar, cast

from coursekit import search
from coursekit.checks.attempt import Attempt, Wrong, no_return
from coursekit.display import Draw, Picture, as_text, layout
from coursekit.errors import CourseError
from coursekit.words import label, quote

T = TypeVar("T")
Mistake = tuple[str, str]  # its name, and a sentence that explains it


def a_number(value: Any, said: str, picture: Callable[[], Picture] | None = None) -> float:
    """`said` leads up to the value: "Given 'WW_BB', my_estimate returns"."""
    if (
        isinstance(value, Real)
        and not isinstance(value, bool)
        and -1e300 < cast(float, value) < 1e300
    ):
        return cast(float, value)
    mistake, mend = ("no return", "Is a return missing?") if value is None else ("not a number", "")
    message = f"{said} {quote(value)}, and a number is needed."
    raise Wrong(message, mistake, picture() if picture else None, mend)


def as_text_answer(attempt: Attempt) -> str:
    """The answer, which is to be a program or a description."""
    if not isinstance(text := attempt.value, str):
        raise Wrong(
            f"{attempt.name} is {quote(text)}. It should be text, between triple quotation marks.",
            "not text",
        )
    return text


def any_board(value: object, draw: Draw) -> Picture:
    """A board that a learner made, which may be no board at all."""
    try:
        return draw(value)
    except CourseError:
        return as_text(value).scaled(0.7)


def draws(make: Callable[[Random], T], amount: int) -> list[T]:
    """For `hidden`, where ten cases are too few or too many."""
    rng = Random(amount)
    return [make(rng) for _ in range(amount)]


def as_number(answer: Any, _case: None) -> float:
    """For `call`, where the answer is a number."""
    return a_number(answer.item() if hasattr(answer, "item") else answer, "Your answer is")


def as_towns(answer: Any, _case: None) -> str:
    """For `call`, where the answer lists towns in any way."""
    if not isinstance(answer, str | list | tuple):
        raise Wrong(f"{quote(answer)} is not an order. Write the towns in a string, as in 'SXY'.")
    return "".join(letter for letter in str(answer).upper() if letter.isalpha())


def examined_in(run: search.Run, picture: Picture) -> Callable[[None, str], bool]:
    """Accepts the order in which a search examined its towns."""
    right = "".join(town for _, town in run.tree())

    def accept(_case: None, order: str) -> bool:
        if order == right:
            return True
        if order == right[1:]:
            why = "The start is examined too, before any other town."
            raise Wrong(why, "leaves out the start", picture)
        good = len(commonprefix([order, right]))
        if good in (len(order), len(right)):
            ending = "stops too soon" if len(order) < len(right) else "goes on too long"
            why = f"It {ending}. The search ends when it examines the goal, and only then."
            raise Wrong(why, ending, picture)
        town, mistake = order[good], ""
        begun = f"After {', '.join(order[:good])}, the next" if good else "The first"
        why = f"{begun} town examined is not {town}."
        if town in order[:good]:
            mistake, why = "repeats a town", f"{why} {town} has been examined already."
        elif order[good:] == right[-1] and good:
            mistake = "takes the goal too soon"
            why += " The goal waits on the frontier like any other town."
        towns = [layout.marked(as_text(one), "examined") for one in order[:good]]
        so_far = layout.row([*towns, layout.marked(as_text(town), "wrong")], gap=4)
        so_far = layout.titled("your order, up to the first mistake", so_far)
        raise Wrong(why, mistake, layout.column([picture, so_far]))

    return accept


def moves_of(
    moves: Callable[[str], list[str]],
    draw: Draw,
    why_not: Callable[[str, str], Mistake],
    why_missed: Callable[[str, str], Mistake],
) -> dict[str, Any]:
    """The fields of an exercise whose answer gives the same next boards as `moves`."""

    def accept(board: str, got: Any) -> bool:
        if not isinstance(got, list | tuple | set):
            raise no_return() if got is None else Wrong("Return a list of boards.", "not a list")
        right = moves(board)
        for extra in (one for one in in_order(got) if one not in right):
            mistake, why = _malformed(board, extra) or why_not(board, extra)
            made = any_board(extra, draw).description
            raise Wrong(f"your function makes {made}.", mistake, advice=why)
        for missed in (one for one in right if one not in got):
            mistake, why = why_missed(board, missed)
            raise Wrong(f"your function misses {draw(missed).description}.", mistake, advice=why)
        if len(got) > len(right):
            raise Wrong("your function lists a board twice.", "repeats a move")
        return True

    def picture(board: str, got: Any) -> Picture:
        boards = in_order(got) if isinstance(got, list | tuple | set) else ()
        return _moves_picture(board, boards, moves(board), draw)

    def describe(board: str) -> str:
        return f"From {draw(board).description}"

    return {"accept": accept, "picture": picture, "describe": describe, "draw": draw}


def in_order(items: Any) -> Any:
    """A set as a list, in the same order in every run. Anything else is left as it is."""
    return sorted(items, key=repr) if isinstance(items, set | frozenset) else items


def _malformed(board: str, made: object) -> Mistake | None:
    if isinstance(made, int):
        return "square for board", "That is a number. Give the whole board after the move."
    if isinstance(made, list | tuple) and len(made) == len(board):
        return "not a string", "A board is a string: ''.join(squares) makes one from a list."
    if not isinstance(made, str):
        return "not a board", f"A board is a string, such as {quote(board)}."
    if made.startswith("["):
        return "not joined", "str(squares) writes out a list. ''.join(squares) makes a board of it."
    if "/" in made:
        return "writes the slashes", "Your string has / in it. Only these messages use that."
    if made == board:
        return "stays still", "That is the same board, and standing still is not a move."
    if sorted(made) != sorted(board):
        return "loses a piece", "A move swaps two characters, so none may be lost or doubled."
    if sum(a != b for a, b in zip(made, board)) > 2:
        return (
            "moves pile up",
            f"That is more than one move. Begin each from a copy of {label(board)}.",
        )
    return None


def _moves_picture(board: str, got: Sequence[object], right: list[str], draw: Draw) -> Picture:
    def strip(title: str, boards: Sequence[object], mark: Callable[[Any], str]) -> Picture:
        shown = [layout.marked(any_board(one, draw).scaled(0.8), mark(one)) for one in boards[:5]]
        return layout.titled(title, layout.flow(shown or [layout.words("no moves")], gap=4))

    parts = [strip("from", [board], lambda _: "plain")]
    if got:
        faulty = any(one not in right for one in got)
        title = "your moves (a heavy frame marks a wrong one)" if faulty else "your moves"
        parts.append(strip(title, got, lambda one: "plain" if one in right else "wrong"))
    return layout.flow([*parts, strip("the right moves", right, lambda _: "plain")], gap=30)
