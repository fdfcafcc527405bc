"""A plan carried out on the river, as far as its first illegal trip."""

from collections.abc import Iterable
from dataclasses import dataclass

from coursekit.core.crossing import Bank, Cell
from coursekit.crossing import formats, pictures
from coursekit.crossing.formats import Written
from coursekit.crossing.pictures import scene
from coursekit.crossing.trips import LetteredRiver, Trip, follow, in_words, trip_in_words
from coursekit.display import Draw, Film, Picture, layout
from coursekit.display.result import Result
from coursekit.words import count


def carry_out(river: LetteredRiver, plan: Iterable[Written]) -> "Voyage":
    trips = follow(river, formats.read_plan(plan, river.cargo))
    if trips and trips[-1].mistake:
        reason = f"Trip {len(trips)} is not allowed. {trips[-1].why}"
        return Voyage("not valid", reason, trips[-1].mistake, river, trips)
    made, left = count(len(trips), "trip"), _left_bank_after(river, trips)
    if left or len(trips) % 2 == 0:
        behind = in_words(river.group(left)) if left else "the farmer"
        reason = f"The plan stops after {made}, and leaves {behind} on the left bank."
        return Voyage("not valid", reason, "unfinished", river, trips)
    return Voyage("valid", f"Everything is across, in {made}.", "", river, trips)


def _left_bank_after(river: LetteredRiver, trips: list[Trip]) -> Bank:
    """What is on the left bank, once the boat has landed and been unloaded."""
    if not trips:
        return river.everything
    return trips[-1].left if len(trips) % 2 else river.everything - trips[-1].right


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
            return scene(river, river.everything, 0, "left").saying(
                "Everything starts on the left bank."
            )
        if step > len(self.trips):
            moored: pictures.Boat = "right" if len(self.trips) % 2 else "left"
            left = _left_bank_after(river, self.trips)
            return scene(river, left, river.everything - left, moored).saying(self.reason)
        trip = self.trips[step - 1]
        boat: pictures.Boat = "over" if step % 2 else "back"
        load = river.group(river.aboard(trip.left, trip.right))
        who = "the boat goes" if river.rowers else "the farmer rows"
        caption = f"Trip {step}: {who} {trip_in_words(step, load)}."
        if trip.mistake in ("not there", "no rower"):
            boat = "left" if step % 2 else "right"
        picture = scene(river, trip.left, trip.right, boat, trip.trouble)
        return picture.saying(self.reason if trip.mistake else caption)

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
