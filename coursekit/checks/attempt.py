"""Call a learner's answer under the guard, and turn its results into plain values."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from itertools import count, islice
from numbers import Number
from random import Random
from typing import Any, NamedTuple, TypeVar

from coursekit.display import Picture
from coursekit.guard import Ending, Observer, Stop, guarded
from coursekit.words import quote

SECONDS_A_CASE = 3
SECONDS_IN_ALL = 20
_DRAWS = 10  # of hidden cases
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
        self.case = ""  # the latest case in full, where a sentence has no room for it
        self.play: Callable[[], Any] | None = None  # a program's own run, for the player
        self.passed: list[Any] = []  # the arguments of the latest call, as it left them
        self.ending = Ending()  # of the latest call
        self.calls: list[Call] = []
        self.latest: Call | None = None  # the call that the player is to show
        self.observers: dict[int, Observer] = {}  # by the number of the call to observe
        self.slowness = 1  # how many times longer an observed call may take
        self.observed: tuple[Call, Ending]

    @property
    def details(self) -> str:
        """The line at which the latest call failed, what it printed, and its case in full."""
        printed = self.ending.printed.splitlines()[:10]
        lines = [self.ending.where, "It printed:", *printed] if printed else [self.ending.where]
        return "\n".join([*lines, self.case]).strip()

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

    def further(self, make: Callable[[Random], T] | Iterable[T] = ()) -> list[T]:
        """Hidden cases, which only grading tries: those listed, or some drawn at random."""
        if not callable(make):
            return list(make) if self._further else []
        rng = Random(self.name)
        return [make(rng) for _ in range(_DRAWS * self._further)]

    def rewind_to(self, *arguments: object) -> None:
        """Have the player show the call with these arguments, where that was not the latest."""
        self.latest = next(call for call in reversed(self.calls) if call.arguments == arguments)

    def given(self, *arguments: object) -> str:
        """Put a case into words, with the names of the starter's parameters."""
        given = zip(self._parameters, arguments)  # but a function's usual repr says nothing
        data = [(p, a) for p, a in given if not (callable(a) and repr(a).startswith("<"))]
        return "Given " + (", ".join(f"{p}={quote(a)}" for p, a in data) or "its arguments")

    def using(
        self,
        use: Callable[[Any], object],
        case: str,
        picture: Callable[[], Picture] | None = None,
        arguments: tuple[object, ...] = (),
    ) -> Any:
        """Return `use(answer)`. Raises Wrong if the answer crashes or has to be stopped."""
        if self.seconds > SECONDS_IN_ALL:
            raise Wrong(
                f"{self.name} is right so far, but has used {SECONDS_IN_ALL} seconds and there "
                "are cases still to try. Look for work that it does again and again.",
                "too slow",
            )
        self.latest = Call(len(self.calls), case, arguments, picture)
        self.calls.append(self.latest)
        observer = self.observers.get(self.latest.number)
        slowness = self.slowness if observer else 1
        limit = slowness * self.seconds_a_case
        ending = guarded(lambda: _plain(use(self.answer), count()), limit, self._banned, observer)
        self.ending = ending
        if observer:
            self.observed = self.latest, ending
        self.seconds += ending.seconds / slowness
        if isinstance(ending.error, Wrong):  # raised by the exercise's own code
            raise ending.error
        if ending.mistake:
            stop = "" if ending.what.endswith("?") else "."
            message = f"{case}, {self.name} {ending.what}{stop}"
            raise Wrong(message, ending.mistake, picture() if picture else None)
        self.results.append((case, ending.value))
        return ending.value


def plain(value: Any) -> Any:
    """Turn numpy's numbers into Python's, and arrays, generators and queues into lists."""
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
