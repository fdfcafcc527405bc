"""Processes that share nothing and talk by messages, as in lesson 11.

A process is a generator function, whose first argument, `me`, is its `Process`. `message = yield`
receives the oldest message, and `message = yield other` the oldest from that process. There are no
threads: the scheduler runs one process at a time, from one `yield` to the next.

>>> def doubler(me):
...     while True:
...         asker, number = yield
...         me.send(asker, 2 * number)
>>> scheduler = Scheduler()
>>> shell = Process(scheduler, "shell")  # it has a mailbox, and no function of its own
>>> shell.send(shell.spawn(doubler), (shell, 21))
>>> while scheduler.ready:
...     scheduler.take_turn()
>>> shell.mailbox
[42]
>>> [event.kind for event in scheduler.events]
['spawn', 'send', 'take', 'send']
"""

from collections import deque
from collections.abc import Callable, Generator
from copy import deepcopy
from random import Random
from typing import Any, NamedTuple

# A process yields whom it waits for, and is sent messages.
ProcessGenerator = Generator["Process | None", Any, object]


class Event(NamedTuple):
    """One thing that a process did."""

    kind: str  # "spawn", "send", "lose", "take", "end" or "crash"
    who: str
    other: str
    text: str
    sent: int = -1  # for a take, the index of the send


class Letter(NamedTuple):
    sender: "Process"
    message: Any
    sent: int  # the index of that event


class Process:
    """A running function, with a name and a mailbox."""

    def __init__(self, scheduler: "Scheduler", name: str) -> None:
        self.scheduler, self.name = scheduler, name
        self.letters: deque[Letter] = deque()
        self.generator: ProcessGenerator | None = None
        self.is_alive, self.has_started = True, False
        self.is_waiting = False  # whether it has stopped at a yield, with no letter to take
        self.awaits: Process | None = None  # if it will take a letter only from this one
        self.watchers: list[Process] = []
        self.reason = self.report = ""  # why it ended and, if it crashed, the details

    @property
    def mailbox(self) -> list[Any]:
        return [letter.message for letter in self.letters]

    def spawn(self, body: Callable[..., Any], *arguments: object, name: str = "") -> "Process":
        """Start `body(new process, *arguments)`. It runs when its turn comes."""
        child = self.scheduler.new_process(name or body.__name__)
        child.generator = as_a_generator(body, child, *deepcopy(arguments))
        self.scheduler.note("spawn", self, child)
        self.scheduler.living[child] = None
        self.scheduler.ready.append(child)
        return child

    def send(self, to: "Process", message: object) -> None:
        """Put a copy of a message in a mailbox, and go on at once. Mail to the dead is lost."""
        text = self.scheduler.describe(message)
        sent = self.scheduler.note("send" if to.is_alive else "lose", self, to, text)
        if to.is_alive:
            to.letters.append(Letter(self, deepcopy(message), sent))
            if to.is_waiting and to.awaits in (None, self):
                to.is_waiting = False
                self.scheduler.ready.append(to)

    def watch(self, other: "Process") -> None:
        """Be sent ("down", other, its reason) when it ends, or at once if it has."""
        if other.is_alive:
            other.watchers.append(self)
        else:
            other.send(self, ("down", other, other.reason))

    def next_letter(self) -> int | None:
        """The place in the mailbox of the oldest letter that it will take."""
        for place, letter in enumerate(self.letters):
            if self.awaits in (None, letter.sender):
                return place
        return None

    def __deepcopy__(self, memo: object) -> "Process":
        return self  # in a message, a process is only its address

    def __repr__(self) -> str:
        return f"<{self.name}>"


def as_a_generator(body: Callable[..., Any], *arguments: object) -> ProcessGenerator:
    """A function that has no yield can be a process too: it ends in its first turn."""
    result = body(*arguments)
    if isinstance(result, Generator):
        yield from result
    return None


class Scheduler:
    """Gives processes their turns: the longest waiting first or, with a seed, in random order."""

    def __init__(self, seed: int | None = None) -> None:
        self.rng = None if seed is None else Random(seed)
        self.living: dict[Process, None] = {}  # a dictionary serves as a set that keeps its order
        self.ready: deque[Process] = deque()  # those that can take a turn
        self.running: Process | None = None
        self.events: list[Event] = []

    def new_process(self, name: str) -> Process:
        return Process(self, name)

    def take_turn(self) -> None:
        """Hand a ready process its next message, and run it as far as its next yield."""
        if self.rng:
            self.ready.rotate(-self.rng.randrange(len(self.ready)))
        process, letter = self.ready.popleft(), None
        if process.has_started and (place := process.next_letter()) is not None:
            letter = process.letters[place]
            del process.letters[place]
            self.note("take", process, letter.sender, self.events[letter.sent].text, letter.sent)
        self.running, process.has_started = process, True
        try:
            process.awaits = self.resume(process, letter.message if letter else None)
        except StopIteration:
            self.end(process, "done")
        except Exception as error:  # a crash ends only this process, and is noted in `events`
            self.crash(process, error, letter)
        else:
            self.running, process.is_waiting = None, process.next_letter() is None
            if not process.is_waiting:
                self.ready.append(process)

    def resume(self, process: Process, message: object) -> Process | None:
        assert process.generator
        return process.generator.send(message)

    def crash(self, process: Process, error: Exception, letter: Letter | None) -> None:
        self.end(process, type(error).__name__, repr(error))

    def end(self, process: Process, reason: str, report: str = "") -> None:
        """Only a crash has a report."""
        self.running, process.is_alive = None, False
        process.reason, process.report = reason, report
        process.letters.clear()
        del self.living[process]
        self.note("crash" if report else "end", process, None, report)
        for watcher in process.watchers:
            process.send(watcher, ("down", process, reason))

    # The record

    def note(
        self, kind: str, who: Process, other: Process | None = None, text: str = "", sent: int = -1
    ) -> int:
        """Record an event, and return its index."""
        self.events.append(Event(kind, who.name, other.name if other else "", text, sent))
        return len(self.events) - 1

    def describe(self, message: object) -> str:
        return repr(message)
