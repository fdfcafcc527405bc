"""Processes that share nothing, and talk by sending messages to each other's mailboxes.

A process is a generator function, whose first argument is itself. `message = yield` receives the
oldest message, and `message = yield other` the oldest from that process. There are no threads:
the scheduler runs one process at a time, from one `yield` to the next.
"""

import random
import reprlib
from collections import Counter, deque
from collections.abc import Callable, Generator
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from coursekit import guard
from coursekit.display import Draw, Film, Picture
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.processes import pictures
from coursekit.search import rules
from coursekit.words import name_of, quote, series

LIMIT = 50_000
SECONDS = 5

Life = Generator["Process | None", Any, object]


class Crash(Exception):
    """Raised by a process that gives up, with the reason first: Crash("unknown_message", m)."""


class Process:
    """A running function with a name and a mailbox."""

    def __init__(self, scheduler: "_Scheduler", name: str) -> None:
        self.name, self._scheduler = scheduler.unique(name), scheduler
        self.is_alive = True
        self.reason = ""  # why it ended: "done", a Crash's reason, or the name of an error
        self.report = ""  # of its crash
        self.dictionary: dict[Any, Any] = {}
        self._mail = deque[tuple[Process, Any, int]]()  # sender, message, and when it was sent
        self._life: Life | None = None
        self._awaits: Process | None = None
        self._is_ready = False
        self._watchers: list[Process] = []

    @property
    def mailbox(self) -> list[Any]:
        return [message for _, message, _ in self._mail]

    def spawn(self, body: Callable[..., object], *arguments: object, name: str = "") -> "Process":
        """Start `body(new process, *arguments)`. It runs when its turn comes."""
        if not callable(body):
            raise CourseError(
                f"spawn needs a function, and was given {quote(body)}. Write its name with no "
                "brackets, and then its arguments: spawn(piece_loop, move, capture, ...)."
            )
        child = Process(self._scheduler, str(name or name_of(body).replace("your function", "new")))
        child._life = _life(body, child, deepcopy(arguments))
        self._scheduler.note("spawn", self, child)
        self._scheduler.admit(child)
        return child

    def send(self, to: "Process", message: object) -> None:
        """Put a copy of a message in a mailbox, and go on at once. Mail to the dead is lost."""
        self._require_neighbour(to, "send(process, message)")
        when = self._scheduler.note("send" if to.is_alive else "lose", self, to, in_brief(message))
        if to.is_alive:
            to._mail.append((self, deepcopy(message), when))
            if to._awaits in (None, self):
                self._scheduler.wake(to)

    def watch(self, other: "Process") -> None:
        """Be sent ("down", other, its reason) when it ends, or at once if it has."""
        self._require_neighbour(other, "watch(process)")
        if other.is_alive:
            other._watchers.append(self)
        else:
            other.send(self, ("down", other, other.reason))

    def _require_neighbour(self, other: object, usage: str) -> None:
        if not isinstance(other, Process):
            raise CourseError(f"{quote(other)} is not a process. Write {usage}.")
        if other._scheduler is not self._scheduler:
            raise CourseError(f"{other} belongs to another Shell. Spawn it again from this one.")

    def _next_letter(self) -> int | None:
        wanted = (n for n, letter in enumerate(self._mail) if self._awaits in (None, letter[0]))
        return next(wanted, None)

    def __deepcopy__(self, memo: object) -> "Process":
        return self  # in a message, a process is only its address

    def __repr__(self) -> str:
        return f"<{self.name}>"


def _life(body: Callable[..., Any], me: Process, arguments: tuple[object, ...]) -> Life:
    life = body(me, *arguments)
    if isinstance(life, Generator):
        yield from life
    return None


class Shell(Process):
    """The notebook's own process. Each Shell has its own scheduler; a seed shuffles the turns."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(_Scheduler(seed), "shell")

    def run(self, limit: int = LIMIT) -> "History":
        """Give turns until no process can use one, or until `limit` more events."""
        return self._scheduler.run(rules.limit(limit))

    def flush(self) -> list[Any]:
        """Run, print any trouble, and then take everything out of the shell's own mailbox."""
        if not (run := self.run()):
            print(repr(run))
        messages = self.mailbox
        for sender, message, when in self._mail:
            self._scheduler.note("take", self, sender, in_brief(message), when)
        self._mail.clear()
        return messages

    def history(self) -> "History":
        """Everything that has happened so far, for the player."""
        return self._scheduler.result(since=0)

    def film(self, draw: Draw | None = None) -> Film:
        return self.history().film()


class _Scheduler:
    """Gives processes their turns, and records each event."""

    def __init__(self, seed: int | None) -> None:
        self.rng = None if seed is None else random.Random(seed)
        self.events: list[Event] = []
        self.living: dict[Process, None] = {}
        self.ready = deque[Process]()  # those that can take a turn, longest waiting first
        self.unstarted: set[Process] = set()
        self.names = Counter[str]()
        self.running: Process | None = None
        self.turn_ends = self.reported = 0

    def unique(self, name: str) -> str:
        self.names[name] += 1
        return name if self.names[name] == 1 else self.unique(f"{name} {self.names[name]}")

    def note(
        self, kind: str, who: Process, other: Process | None = None, text: str = "", sent: int = -1
    ) -> int:
        if self.running and len(self.events) > self.turn_ends:
            raise Crash("endless_turn", "as it never stops at a yield")
        self.events.append(Event(kind, who.name, other.name if other else "", text, sent))
        return len(self.events) - 1

    def admit(self, process: Process) -> None:
        self.living[process] = None
        self.unstarted.add(process)
        self.wake(process)

    def wake(self, process: Process) -> None:
        if process in self.living and process is not self.running and not process._is_ready:
            process._is_ready = True
            self.ready.append(process)

    def run(self, limit: int) -> "History":
        if self.running:
            raise CourseError("Only the shell can run or flush. A process receives with yield.")
        end = len(self.events) + limit

        def take_turns() -> None:
            while self.ready and len(self.events) < end:
                if self.rng:
                    self.ready.rotate(-self.rng.randrange(len(self.ready)))
                self.turn(self.ready.popleft(), max(limit, LIMIT))

        if guard.is_active():
            take_turns()
        else:
            ending = guard.guarded(take_turns, SECONDS)
            print(ending.printed, end="")
            if ending.mistake and self.running:
                self.end(self.running, ending.mistake, f"{ending.what}. {ending.where}")
        since, self.reported = self.reported, len(self.events)
        return self.result(since)

    def turn(self, process: Process, most_events: int) -> None:
        """Hand a process its next message, and run it as far as its next yield."""
        assert process._life
        process._is_ready, message, doing = False, None, ""
        if process in self.unstarted:
            self.unstarted.remove(process)
        elif (index := process._next_letter()) is not None:
            sender, message, when = process._mail[index]
            del process._mail[index]
            self.note("take", process, sender, self.events[when].text, when)
            doing = f" It had just received {self.events[when].text}."
        self.running, self.turn_ends = process, len(self.events) + most_events
        try:
            process._awaits = process._life.send(message)
            if process._awaits is not None:
                process._require_neighbour(process._awaits, "message = yield, or yield process")
        except StopIteration:
            return self.end(process, "done")
        except Exception as error:
            reason, what = _explained(error)
            return self.end(process, reason, f"{what}.{doing} {guard.where(error)}")
        self.running = None
        if process._next_letter() is not None:
            self.wake(process)

    def end(self, process: Process, reason: str, trouble: str = "") -> None:
        self.running, process.is_alive, process.reason = None, False, reason
        if trouble:
            process.report = f"{process.name} has crashed: it {trouble}".strip()
        process._mail.clear()
        del self.living[process]
        self.note("crash" if trouble else "end", process, None, process.report)
        for watcher in process._watchers:
            process.send(watcher, ("down", process, reason))

    def result(self, since: int) -> "History":
        crashes = [event.text for event in self.events[since:] if event.kind == "crash"]
        remarks = crashes[:3]
        if len(crashes) > 3:
            remarks.append(f"{len(crashes) - 3:,} more have crashed.")
        stuck = [p for p in self.living if p._awaits and not isinstance(p._awaits, Shell)]
        if self.ready:
            busy = series(dict.fromkeys(event.who for event in self.events[-20:]))
            outcome, state = "limit", f"There is still more to do, and no end in sight for {busy}."
        elif stuck:
            waits = series(map(_wait, stuck), 5)
            outcome, state = "deadlock", f"Nobody can go on: {waits}."
        else:
            noun = "process" if len(self.living) == 1 else "processes"
            outcome = "fault" if crashes else "done"
            state = f"That leaves {len(self.living):,} {noun} waiting for mail."
        return History(outcome, "\n".join([*remarks, state]), self.events, len(self.events), since)


class Event(NamedTuple):
    """One thing that a process did."""

    kind: str  # "spawn", "send", "lose", "take", "end" or "crash"
    who: str
    other: str
    text: str
    sent: int = -1  # for a take, the index of the send


@dataclass(frozen=True, repr=False)
class History(Result):
    """The events up to a stop of the scheduler. Truthy only if nothing had gone wrong."""

    outcome: str  # "done", "fault" (something crashed), "deadlock" or "limit"
    reason: str
    _events: list[Event] = field(compare=False)  # shared with the scheduler, and still growing
    _length: int
    _since: int  # the first event of this run

    @property
    def events(self) -> list[Event]:
        return self._events[: self._length]

    def picture(self) -> Picture:
        return self.film().frame(self._length)

    def film(self, draw: Draw | None = None) -> Film:
        """One frame for each event: the messages so far, and every mailbox."""
        ending = ""
        if self.outcome in ("deadlock", "limit"):
            ending = f"{self.heading()} {self.reason.splitlines()[-1]}"
        return pictures.film(self.events, self._since, ending)


def _wait(process: Process) -> str:
    other = process._awaits
    assert other
    waits = f"{process.name} waits for {other.name}"
    if other.is_alive:
        return waits
    return f"{waits} (which has {'crashed' if other.report else 'ended'})"


def _explained(error: Exception) -> tuple[str, str]:
    if isinstance(error, Crash) and error.args:
        details = "".join(
            f", {detail if isinstance(detail, str) else in_brief(detail)}"
            for detail in error.args[1:]
        )
        return str(error.args[0]), f"gave up with {error.args[0]}{details}"
    kind = type(error).__name__
    return kind, f"raised {kind}: {str(error)[:300]}".rstrip(". :")


class _Brief(reprlib.Repr):
    def repr_function(self, function: object, level: int) -> str:
        return name_of(function)  # without the address, which differs from run to run

    repr_partial = repr_function

    def repr_Position(self, position: object, level: int) -> str:
        return "a position"


_BRIEF = _Brief()
_BRIEF.maxstring = _BRIEF.maxother = 120


def in_brief(message: object) -> str:
    """A message as text, short enough for a diagram."""
    try:
        return _BRIEF.repr(message)
    except ValueError:
        return quote(message)
