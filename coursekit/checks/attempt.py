"""A learner's answer, as a judge sees it: safe to call, and giving plain values."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from itertools import count, islice
from numbers import Number
from random import Random
from typing import Any, NamedTuple, TypeVar

from coursekit.display import Draw, Picture
from coursekit.guard import Ending, Observer, Stop, guarded
from coursekit.words import quote

SECONDS_A_CASE = 3
SECONDS_IN_ALL = 20
_MOST_ITEMS, _DEEPEST = 100_000, 100

T = TypeVar("T")


class Wrong(Exception):
    """An `accept` function or a judge raises this at a case that fails.

    `advice` follows the message, unless the engine finds a more exact cause.
    """

    def __init__(
        self, message: str, mistake: str = "", picture: Picture | None = None, advice: str = ""
    ) -> None:
        super().__init__(message)
        self.message, self.mistake, self.picture, self.advice = message, mistake, picture, advice


def no_return() -> Wrong:
    return Wrong("", "no return", advice="Is a return missing?")


class Call(NamedTuple):
    """One use of the answer."""

    number: int
    case: str
    arguments: tuple[object, ...]
    draw: Draw | None
    picture: Callable[[], Picture] | None


class Attempt:
    def __init__(
        self,
        name: str,
        parameters: tuple[str, ...],
        answer: object,
        banned: tuple[str, ...],
        further: int,
    ) -> None:
        self._further = further  # 0 for a learner, 1 for grading, and more to prove a set
        self.seconds_a_case: float = SECONDS_A_CASE
        self.results: list[tuple[str, Any]] = []  # each case, and what the answer gave
        self._parameters = parameters
        self.name, self.answer, self._banned = name, answer, banned
        self.seconds = 0.0
        self.details = ""  # what the answer did on the latest case
        self.case = ""  # that case in full, where a sentence has no room for it
        self.draw: Draw | None = None  # draws a board of the cases now being tried
        self.play: Callable[[], Any] | None = None  # a program's own run, for the player
        self.passed: list[Any] = []  # the arguments of the latest call, as it left them
        self.result: Any = None  # of the latest call
        self.error: BaseException | None = None  # likewise
        self.calls: list[Call] = []
        self.latest: Call | None = None  # the call that `details` is about
        self.observed: tuple[int, Observer | None] = -1, None  # a call's number, and who sees it
        self.slowness = 1  # how many times longer that call may take
        self.recorded: tuple[Call, Ending]

    @property
    def value(self) -> Any:
        """The answer itself, where it is not a function."""
        return self.using(lambda answer: answer, "When it is read")

    def __call__(
        self, *arguments: object, case: str = "", picture: Callable[[], Picture] | None = None
    ) -> Any:
        """Call the answer on copies of the arguments, so that it cannot spoil a later case."""
        self.case = "\n".join(
            f"{name} = {given!r}"
            for name, given in zip(self._parameters, arguments)
            if isinstance(given, str | list | tuple | dict) and "..." in quote(given)
        )
        self.passed = copies = [one if callable(one) else deepcopy(one) for one in arguments]
        case = case or self.given(*arguments)
        return self.using(lambda answer: answer(*copies), case, picture, arguments)

    def further(self, make: Callable[[Random], T] | Iterable[T] = (), amount: int = 10) -> list[T]:
        """Hidden cases, which only grading tries: those listed, or so many drawn at random."""
        if not callable(make):
            return list(make) if self._further else []
        rng = Random(self.name)
        return [make(rng) for _ in range(amount * self._further)]

    def rewind_to(self, *arguments: object) -> None:
        """Have the player show the call with these arguments, where that was not the latest."""
        self.latest = next(call for call in reversed(self.calls) if call.arguments == arguments)

    def given(self, *arguments: object) -> str:
        """A case in words, under the starter's own names."""
        given = zip(self._parameters, arguments)  # but a function's usual repr says nothing
        data = [(p, a) for p, a in given if not (callable(a) and repr(a).startswith("<"))]
        return "Given " + (", ".join(f"{p}={quote(a)}" for p, a in data) or "its arguments")

    def second_opinion(self, call: Callable[[], Any]) -> Any:
        """The result of a further case, or None. One small case can fit several mistakes."""
        before = self.details, self.case, self.latest, self.result, self.error
        try:
            return call()
        except Wrong:
            return None
        finally:
            self.details, self.case, self.latest, self.result, self.error = before

    def using(
        self,
        use: Callable[[Any], object],
        case: str,
        picture: Callable[[], Picture] | None = None,
        arguments: tuple[object, ...] = (),
    ) -> Any:
        """What `use(answer)` gives, or Wrong if the answer crashes or has to be stopped."""
        if self.seconds > SECONDS_IN_ALL:
            raise Wrong(
                f"{self.name} is right so far, but has used {SECONDS_IN_ALL} seconds and there "
                "are cases still to try. Look for work that it does again and again.",
                "too slow",
            )
        self.latest = Call(len(self.calls), case, arguments, self.draw, picture)
        self.calls.append(self.latest)
        number, observer = self.observed
        if number == self.latest.number:
            slowness = self.slowness
        else:
            slowness, observer = 1, None
        ending = guarded(
            lambda: _plain(use(self.answer), count()),
            slowness * self.seconds_a_case,
            self._banned,
            observer,
        )
        if observer:
            self.recorded = self.latest, ending
        self.seconds += ending.seconds / slowness
        printed = ["It printed:", *ending.printed.splitlines()[:10]] if ending.printed else []
        self.details = "\n".join([ending.where, *printed]).strip()
        self.result, self.error = ending.value, ending.error
        if isinstance(ending.error, Wrong):  # raised by the exercise's own code
            raise ending.error
        if ending.mistake:
            stop = "" if ending.what.endswith("?") else "."
            message = f"{case}, {self.name} {ending.what}{stop}"
            raise Wrong(message, ending.mistake, picture() if picture else None)
        self.results.append((case, ending.value))
        return ending.value


def plain(value: Any) -> Any:
    """Python's own numbers for numpy's, and lists for arrays, generators and queues."""
    try:
        return _plain(value, count())
    except Stop as stop:
        raise Wrong(stop.what, stop.mistake) from None


def _plain(value: Any, used: Iterator[int], depth: int = 0) -> Any:
    if type(value) in (str, int, float):
        return value
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    if isinstance(value, str | bytes | Number) or not isinstance(value, Iterable):
        return value
    if hasattr(value, "columns") or isinstance(value, type):  # a DataFrame would give its headings
        return value
    if depth > _DEEPEST or next(used) > 10 * _MOST_ITEMS:
        raise Stop("endless answer", "gives something that is nested without end")
    if isinstance(value, Mapping):
        return {key: _plain(item, used, depth + 1) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        items = (one.item() if hasattr(one, "dtype") else one for one in value)
        return frozenset(items) if isinstance(value, frozenset) else set(items)
    found = [_plain(item, used, depth + 1) for item in islice(value, _MOST_ITEMS + 1)]
    if len(found) > _MOST_ITEMS:
        raise Stop("endless answer", f"gives more than {_MOST_ITEMS:,} items")
    return tuple(found) if isinstance(value, tuple) else found
