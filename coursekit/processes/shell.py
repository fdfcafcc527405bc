"""Processes as a notebook meets them: the shell, its limits, and the story of a run."""

import reprlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, cast

from coursekit import guard
from coursekit.core import actors as core
from coursekit.core.actors import Event, Letter
from coursekit.display import Draw, Film, Picture, palette
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.processes import pictures
from coursekit.search import rules
from coursekit.words import name_of, quote, series

LIMIT = 50_000
SECONDS = 5


class Crash(Exception):
    """Raised by a process that gives up, with the reason first: Crash("unknown_message", m)."""


class Process(core.Process):
    """A running function with a name and a mailbox."""

    scheduler: "_Scheduler"

    def __init__(self, scheduler: "_Scheduler", name: str) -> None:
        super().__init__(scheduler, scheduler.unique(name))
        self.dictionary: dict[Any, Any] = {}

    def spawn(self, body: Callable[..., object], *arguments: object, name: str = "") -> "Process":
        """Start `body(new process, *arguments)`. It runs when its turn comes."""
        if not callable(body):
            raise CourseError(
                f"spawn needs a function, and was given {quote(body)}. Write its name with no "
                "brackets, and then its arguments: spawn(piece_loop, move, capture, ...)."
            )
        name = str(name or name_of(body).replace("your function", "new"))
        return cast(Process, super().spawn(body, *arguments, name=name))

    def send(self, to: core.Process, message: object) -> None:
        """Put a copy of a message in a mailbox, and go on at once. Mail to the dead is lost."""
        self.scheduler.require_own(to, "send(process, message)")
        super().send(to, message)

    def watch(self, other: core.Process) -> None:
        """Be sent ("down", other, its reason) when it ends, or at once if it has."""
        self.scheduler.require_own(other, "watch(process)")
        super().watch(other)


class Shell(Process):
    """The notebook's own process. Each Shell has its own scheduler; a seed shuffles the turns."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(_Scheduler(seed), "shell")

    def run(self, limit: int = LIMIT) -> "History":
        """Give turns until no process can use one, or until `limit` more events."""
        return self.scheduler.run(rules.limit(limit))

    def flush(self) -> list[Any]:
        """Run, print any trouble, and then take everything out of the shell's own mailbox."""
        if not (run := self.run()):
            print(repr(run))
        messages = self.mailbox
        for sender, message, when in self.letters:
            self.scheduler.note("take", self, sender, in_brief(message), when)
        self.letters.clear()
        return messages

    def history(self) -> "History":
        """Everything that has happened so far, for the player."""
        return self.scheduler.result(since=0)

    def film(self, draw: Draw | None = None) -> Film:
        return self.history().film()


class _Scheduler(core.Scheduler):
    """It also stops a turn or a run that would never end, and explains each crash."""

    def __init__(self, seed: int | None) -> None:
        super().__init__(seed)
        self.names = Counter[str]()
        self.longest_turn = LIMIT  # in events
        self.turn_ends = 0  # the event at which the present turn is stopped
        self.reported = 0  # how many events the earlier runs have covered

    def unique(self, name: str) -> str:
        self.names[name] += 1
        return name if self.names[name] == 1 else self.unique(f"{name} {self.names[name]}")

    def new_process(self, name: str) -> Process:
        return Process(self, name)

    def require_own(self, other: object, usage: str) -> None:
        if not isinstance(other, Process):
            raise CourseError(f"{quote(other)} is not a process. Write {usage}.")
        if other.scheduler is not self:
            raise CourseError(f"{other} belongs to another Shell. Spawn it again from this one.")

    def run(self, limit: int) -> "History":
        if self.running:
            raise CourseError("Only the shell can run or flush. A process receives with yield.")
        end, self.longest_turn = len(self.events) + limit, max(limit, LIMIT)

        def take_turns() -> None:
            while self.ready and len(self.events) < end:
                self.take_turn()

        if guard.is_active():
            take_turns()
        else:
            ending = guard.guarded(take_turns, SECONDS)
            print(ending.printed, end="")
            if ending.mistake and self.running:
                report = f"{self.running.name} has crashed: it {ending.what}. {ending.where}"
                self.end(self.running, ending.mistake, report.strip())
        since, self.reported = self.reported, len(self.events)
        return self.result(since)

    def resume(self, process: core.Process, message: object) -> core.Process | None:
        self.turn_ends = len(self.events) + self.longest_turn
        if (awaited := super().resume(process, message)) is not None:
            self.require_own(awaited, "message = yield, or yield process")
        return awaited

    def note(self, *event: Any, **named: Any) -> int:
        if self.running and len(self.events) > self.turn_ends:
            raise Crash("endless_turn", "as it never stops at a yield")
        return super().note(*event, **named)

    def describe(self, message: object) -> str:
        return in_brief(message)

    def crash(self, process: core.Process, error: Exception, letter: Letter | None) -> None:
        reason = type(error).__name__
        what = f"raised {reason}: {str(error)[:300]}".rstrip(". :")
        if isinstance(error, Crash) and error.args:
            reason, *details = str(error.args[0]), *error.args[1:]
            words = [one if isinstance(one, str) else in_brief(one) for one in details]
            what = ", ".join([f"gave up with {reason}", *words])
        doing = f" It had just received {self.events[letter.sent].text}." if letter else ""
        report = f"{process.name} has crashed: it {what}.{doing} {guard.where(error)}"
        self.end(process, reason, report.strip())

    def result(self, since: int) -> "History":
        crashes = [event.text for event in self.events[since:] if event.kind == "crash"]
        remarks = crashes[:3]
        if len(crashes) > 3:
            remarks.append(f"{len(crashes) - 3:,} more have crashed.")
        stuck = [p for p in self.living if p.awaits and not isinstance(p.awaits, Shell)]
        if self.ready:
            busy = series(dict.fromkeys(event.who for event in self.events[-20:]))
            outcome, state = "limit", f"There is still more to do, and no end in sight for {busy}."
        elif stuck:
            waits = series(map(_what_it_waits_for, stuck), 5)
            outcome, state = "deadlock", f"Nobody can go on: {waits}."
        else:
            noun = "process" if len(self.living) == 1 else "processes"
            outcome = "fault" if crashes else "done"
            state = f"That leaves {len(self.living):,} {noun} waiting for a message."
        return History(outcome, "\n".join([*remarks, state]), self.events, len(self.events), since)


@dataclass(frozen=True, repr=False)
class History(Result):
    """The events up to a stop of the scheduler. Truthy only if nothing had gone wrong."""

    outcomes = {**Result.outcomes, "deadlock": ("Deadlock.", palette.RED)}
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

    def diagram(self, *names: str) -> Picture:
        """A still picture of what has passed between the processes with these names."""
        known = list(dict.fromkeys(name for e in self.events for name in (e.who, e.other) if name))
        for name in names:
            if name not in known:
                raise CourseError(
                    f"No process in this run has the name {quote(name)}. Give each name as a "
                    'string, as in diagram("shell", "pawn").'
                )
        return pictures.diagram(self.events, list(dict.fromkeys(names)) or known)

    def film(self, draw: Draw | None = None) -> Film:
        """One frame for each event: the messages so far, and every mailbox."""
        ending = ""
        if self.outcome in ("deadlock", "limit"):
            ending = f"{self.heading()} {self.reason.splitlines()[-1]}"
        return pictures.film(self.events, self._since, ending)


def _what_it_waits_for(process: Any) -> str:
    other = process.awaits
    waits = f"{process.name} waits for {other.name}"
    if other.is_alive:
        return waits
    return f"{waits} (which has {'crashed' if other.report else 'ended'})"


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
    except ValueError:  # Python refuses to write out an integer of thousands of digits.
        return quote(message)
