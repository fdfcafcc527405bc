"""What the processes did, as a list of events that can be drawn at any step."""

import reprlib
from dataclasses import dataclass, field

from coursekit.display import Draw, Film, Picture, layout
from coursekit.display.result import Result
from coursekit.pieces import diagrams
from coursekit.pieces.diagrams import Event
from coursekit.words import name_of, quote

_CAPTIONS = {
    "spawn": "{who} spawns {other}.",
    "send": "{who} sends {text} to {other}.",
    "lose": "{who} sends {text} to {other}, which has ended. The message is lost.",
    "take": "{who} takes {text} from its mailbox.",
    "end": "{who} ends.",
    "crash": "{text}",
}


class _Brief(reprlib.Repr):
    def repr_function(self, function: object, level: int) -> str:
        return name_of(function)  # without the address, which differs from run to run

    repr_partial = repr_function

    def repr_Position(self, position: object, level: int) -> str:
        return "a position"


_BRIEF = _Brief()
_BRIEF.maxstring = _BRIEF.maxother = 120


def in_brief(message: object) -> str:
    try:
        return _BRIEF.repr(message)
    except ValueError:
        return quote(message)


@dataclass(frozen=True, repr=False)
class Run(Result):
    """How things stood when the scheduler stopped. Truthy only if nothing had gone wrong."""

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
        events = self.events
        if not events:
            return Film(range(1), lambda _: layout.words("Nothing has happened yet."))
        chart = diagrams.Chart(events)

        def frame(step: int) -> Picture:
            event = events[step - 1]
            caption = f"Step {step:,}: " + _CAPTIONS[event.kind].format(**event._asdict())
            if step == len(events) and self.outcome in ("deadlock", "limit"):
                caption += f" {self.heading()} {self.reason.splitlines()[-1]}"
            return chart.frame(step).saying(caption)

        return Film(range(min(self._since + 1, len(events)), len(events) + 1), frame)
