"""A plan carried out on the river, as far as its first illegal trip."""

from collections.abc import Iterable
from dataclasses import dataclass

from coursekit.core.crossing import Cell
from coursekit.crossing import formats, pictures
from coursekit.crossing.formats import Written
from coursekit.crossing.trips import (
    LetteredRiver,
    Trip,
    banks_after,
    in_words,
    next_trip,
    side_after,
    trip_in_words,
)
from coursekit.display import Draw, Film, Picture, layout
from coursekit.display.result import Result
from coursekit.words import count


def carry_out(river: LetteredRiver, plan: Iterable[Written]) -> "Voyage":
    trips: list[Trip] = []
    mistake = ""
    for load in formats.read_plan(plan, river.cargo):
        trips.append(next_trip(river, trips, load))
        if mistake := trips[-1].mistake:
            break
    made, left = count(len(trips), "trip"), banks_after(river, trips)["left"]
    if not mistake and not left and side_after(trips) == "right":
        return Voyage("valid", f"Everything is across, in {made}.", "", river, trips)
    for trip in trips[:-1:2]:  # each trip over that has another after it
        if not trip.left:
            reason = f"Everything is across after trip {trip.number}, so the plan should end there."
            reason += f" But it goes on, and trip {trip.number + 1} takes the boat back."
            return Voyage("not valid", reason, "goes on too long", river, trips)
    if mistake:
        reason = f"Trip {len(trips)} is not allowed. {trips[-1].why}"
        return Voyage("not valid", reason, mistake, river, trips)
    behind = in_words(river.group(left))
    reason = f"The plan stops after {made}, and leaves {behind} on the left bank."
    return Voyage("not valid", reason, "unfinished", river, trips)


@dataclass(frozen=True, repr=False, eq=False)
class Voyage(Result):
    """Truthy when every trip is legal and everything ends on the right bank, with the boat."""

    outcome: str
    reason: str
    mistake: str  # what went wrong first, in a word or two; empty if nothing did
    river: LetteredRiver
    trips: list[Trip]

    @property
    def route(self) -> list[Cell]:
        return [(trip.left, trip.right) for trip in self.trips]

    def film(self, draw: Draw | None = None) -> Film:
        """The start, each trip, and the landing if there is one."""
        last = len(self.trips)
        if self.trips and not self.trips[-1].mistake:
            last += 1
        return Film(range(last + 1), self._frame)

    def _frame(self, step: int) -> Picture:
        river = self.river
        if not step:
            return pictures.moored(river, []).saying("Everything starts on the left bank.")
        if step > len(self.trips):
            return pictures.moored(river, self.trips).saying(self.reason)
        trip = self.trips[step - 1]
        load = river.group(river.aboard(trip.left, trip.right))
        who = "the boat goes" if river.rowers else "the farmer goes"
        caption = f"Trip {step}: {who} {trip_in_words(step, load)}."
        return pictures.under_way(river, trip).saying(self.reason if trip.mistake else caption)

    def picture(self) -> Picture:
        """The trips side by side, up to the first illegal one. A long voyage shows its end."""
        steps = self.film().steps[1:] or range(1)
        scenes = []
        for step in steps[-12:]:
            title = f"trip {step}" if step else "start"
            if step > len(self.trips):
                title = "at the end"
            if self.mistake and step == steps[-1]:
                title += " ✗"
            scenes.append(layout.titled(title, self._frame(step).scaled(0.72)))
        parts = [layout.flow(scenes, gap=12)]
        if len(steps) > 12:
            parts.insert(0, layout.words(f"After {count(len(steps) - 12, 'trip')} not shown:"))
        return layout.column(parts).saying(self.reason)
