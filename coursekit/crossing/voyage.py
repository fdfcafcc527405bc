"""A plan, carried out trip by trip as far as the rules allow."""

from collections.abc import Iterable
from dataclasses import dataclass

from coursekit.crossing import pictures
from coursekit.crossing.notation import Group, Written, read_load
from coursekit.crossing.pictures import FORBIDDEN, OVERLOADED, Cell
from coursekit.crossing.river import Bank, River, in_words, trip_in_words
from coursekit.display import Draw, Film, Picture, layout
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.words import count, quote

MOST_TRIPS = 100_000


@dataclass(frozen=True)
class Trip:
    """The banks while the boat is in midstream. Trips count from 1, and odd ones go over."""

    number: int
    left: Bank
    right: Bank
    mistake: str = ""  # "not there", "overloaded" or "forbidden"
    why: str = ""
    trouble: tuple[tuple[str, str], ...] = ()  # the places and kinds at fault


def set_out(river: River, number: int, waiting: Bank, load: Group) -> Trip:
    """The trip that carries this load, when `waiting` lies on the bank that the boat heads for."""
    here, side = river.everything - waiting, "left" if number % 2 else "right"
    at_hand = river.group(here)
    missing = {kind: n for kind, n in load.items() if at_hand.get(kind, 0) < n}
    behind = here if missing else here - river.bank(load)
    left, right = (behind, waiting) if number % 2 else (waiting, behind)
    if missing:
        why = (
            f"The farmer cannot take {in_words(missing)}: the {side} bank has {in_words(at_hand)}."
        )
        return Trip(number, left, right, "not there", why)
    cell = river.cells([left], [right])[0, 0]
    if cell == OVERLOADED:
        why = f"The boat has {count(river.seats, 'seat')} for cargo, not {sum(load.values())}."
        return Trip(number, left, right, "overloaded", why, tuple(("boat", kind) for kind in load))
    if cell == FORBIDDEN:
        rule = river.broken_rule(behind)
        members = [in_words({kind: n}) for kind, n in rule.items()]
        harm = (
            " eats ".join(members) if len(rule) == 2 else f"there is trouble with {in_words(rule)}"
        )
        why = f"On the {side} bank, with the farmer gone, {harm}."
        return Trip(number, left, right, "forbidden", why, tuple((side, kind) for kind in rule))
    return Trip(number, left, right)


def scene(
    river: River,
    left: Bank,
    right: Bank,
    boat: pictures.Boat,
    trouble: tuple[tuple[str, str], ...] = (),
    clickable: bool = False,
) -> Picture:
    banks = {"left": left, "boat": river.everything - left - right, "right": right}
    places = {place: river.group(bank) for place, bank in banks.items()}
    words = "; ".join(f"{place}: {in_words(group)}" for place, group in places.items())
    return pictures.river(list(river.cargo), places, boat, trouble, clickable).saying(words)


class Voyage(Result):
    """Truthy when every trip is legal and everything ends on the right bank, with the farmer."""

    def __init__(self, river: River, plan: Iterable[Written]) -> None:
        if isinstance(plan, str) or not isinstance(plan, Iterable):
            raise CourseError(
                f"The plan is {quote(plan)}. Give a list of loads, with () or '' for an empty boat."
            )
        self.river = river
        self.trips: list[Trip] = []
        waiting = 0
        for number, load in enumerate(plan, 1):
            if number > MOST_TRIPS:
                raise CourseError(f"The plan has over {MOST_TRIPS:,} trips, which is the limit.")
            trip = set_out(river, number, waiting, read_load(load, river.cargo, f"Trip {number}"))
            self.trips.append(trip)
            if trip.mistake:
                break
            waiting = trip.left if number % 2 else trip.right
        self.left = waiting if len(self.trips) % 2 else river.everything - waiting  # at the end
        self.outcome, self.reason = "not valid" if self.mistake else "valid", self._reason()

    @property
    def mistake(self) -> str:
        """What went wrong first, in a word or two; empty if nothing did."""
        if self.trips and self.trips[-1].mistake:
            return self.trips[-1].mistake
        return "unfinished" if self.left or len(self.trips) % 2 == 0 else ""

    @property
    def route(self) -> list[Cell]:
        return [(trip.left, trip.right) for trip in self.trips]

    def film(self, draw: Draw | None = None) -> Film:
        """The start, each trip, and the landing if there is one."""
        landed = self.mistake in ("", "unfinished") and bool(self.trips)
        return Film(range(len(self.trips) + 1 + landed), self._frame)

    def _frame(self, step: int) -> Picture:
        river = self.river
        if not step:
            return scene(river, river.everything, 0, "left").saying(
                "Everything starts on the left bank."
            )
        if step > len(self.trips):
            moored: pictures.Boat = "right" if len(self.trips) % 2 else "left"
            return scene(river, self.left, river.everything - self.left, moored).saying(self.reason)
        trip = self.trips[step - 1]
        boat: pictures.Boat = "over" if step % 2 else "back"
        load = river.group(river.everything - trip.left - trip.right)
        caption = f"Trip {step}: the farmer rows {trip_in_words(step, load)}."
        if trip.mistake == "not there":
            boat = "left" if step % 2 else "right"
        picture = scene(river, trip.left, trip.right, boat, trip.trouble)
        return picture.saying(self.reason if trip.mistake else caption)

    def picture(self) -> Picture:
        """The trips side by side, up to the first illegal one. A long voyage shows its end."""
        steps = self.film().steps[1:] or range(1)
        scenes = []
        for step in steps[-12:]:
            title = (
                "start" if not step else f"trip {step}" if step <= len(self.trips) else "at the end"
            )
            faulty = bool(self.mistake) and step == steps[-1]
            scenes.append(layout.titled(title + " ✗" * faulty, self._frame(step).scaled(0.72)))
        earlier = [layout.words(f"After {count(len(steps) - 12, 'trip')} not shown:")] * (
            len(steps) > 12
        )
        return layout.column([*earlier, layout.flow(scenes, gap=12)]).saying(self.reason)

    def _reason(self) -> str:
        trips = count(len(self.trips), "trip")
        if self.mistake == "unfinished":
            behind = in_words(self.river.group(self.left)) if self.left else "the farmer"
            return f"The plan stops after {trips}, and leaves {behind} on the left bank."
        if self.mistake:
            return f"Trip {len(self.trips)} is not allowed. {self.trips[-1].why}"
        return f"Everything is across, in {trips}."
