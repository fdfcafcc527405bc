"""Where a learner stands, by the verdicts that are saved in their notebooks."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote as url_quote

from coursekit.checks.courses import declared, set_of
from coursekit.checks.stamps import LATEST, Saved, saved_in, stamp
from coursekit.checks.verdict import LOOKS
from coursekit.display import Picture, palette, svg
from coursekit.display.notes import card
from coursekit.display.svg import safe
from coursekit.errors import CourseError
from coursekit.words import nearest, quote, series

_UNTRIED = "not attempted"
_FILLS = {"right": palette.PALE_GREEN, "not checked": palette.PALE_BLUE}
_TERMINAL_SIGNS = {"right": "+", "wrong": "x", "not checked": "?", _UNTRIED: "."}


class Task(NamedTuple):
    name: str
    status: str
    heading: str = ""


@dataclass(frozen=True, repr=False)
class Standing:
    """One set's exercises, in their order."""

    title: str
    tasks: list[Task]
    file: str = ""  # from the top of the learner's copy
    time: float = 0  # of the latest attempt

    def having(self, status: str) -> list[Task]:
        return [task for task in self.tasks if task.status == status]

    def tally(self) -> str:
        counts = Counter(task.status for task in self.tasks)
        tally = f"{counts['right']} right, {counts['wrong']} wrong, {counts[_UNTRIED]} untried"
        return f"{tally}, {counts['not checked']} not checked" if counts["not checked"] else tally

    def picture(self) -> Picture:
        parts = []
        for n, task in enumerate(self.tasks):
            sign, _, line = LOOKS[task.status]
            fill = _FILLS.get(task.status, palette.WHITE)
            parts.append(svg.rect(28 * n, 0, 24, 24, rx=4, fill=fill, stroke=line, stroke_width=2))
            words, ink = (str(n + 1), palette.MUTED) if task.status == _UNTRIED else (sign, line)
            parts.append(svg.text(28 * n + 12, 12, words, 13, fill=ink))
        return Picture(28 * len(self.tasks) - 4, 24, "".join(parts), self.tally())

    def _advice(self) -> str:
        if wrong := self.having("wrong"):
            return f"Still to mend: {series(task.name for task in wrong)}."
        untried = self.having(_UNTRIED)
        return f"Next: {untried[0].name}." if untried else "That is the whole set."

    def __repr__(self) -> str:
        return f"{self.tally()}. {self._advice()}"

    def _repr_html_(self) -> str:
        colour = palette.GREEN if self.having("right") == self.tasks else palette.BLUE
        return card(f"{self.tally()}.", self._advice(), colour, self.picture())


@dataclass(frozen=True, repr=False)
class Progress:
    """Every set of a copy. `top` leads from the notebook that shows this to the copy's top."""

    sets: list[Standing]
    top: str = ""

    def next_step(self) -> tuple[str, str, str]:
        """Say what to do next: the words, and the file and the heading to link them to.

        It goes on from the set that was worked in last, since a learner may be on either track.
        """
        begun = [
            (one.time, n) for n, one in enumerate(self.sets) if one.having(_UNTRIED) != one.tasks
        ]
        _, latest = max(begun, default=(0, 0))
        for one in self.sets[latest:] + self.sets[:latest]:
            if one.having(_UNTRIED) == one.tasks and one.file.startswith("exercises/"):
                lesson = one.file.replace("exercises/", "notebooks/")
                return f"read the lesson {one.title}, and then do its exercises", lesson, ""
            for verb, status in (("mend", "wrong"), ("try", _UNTRIED)):
                for task in one.having(status):
                    words = f"{verb} {task.heading or task.name}, in {one.title}"
                    return words, one.file, task.heading
        return "", "", ""

    def _total(self) -> str:
        everything = Standing("", [task for one in self.sets for task in one.tasks])
        return f"In all: {everything.tally()}."

    def __repr__(self) -> str:
        if not self.sets:
            return "There are no exercises beside this notebook."
        width = max(len(one.title) for one in self.sets)
        lines = []
        for one in self.sets:
            signs = "".join(_TERMINAL_SIGNS[task.status] for task in one.tasks)
            lines.append(f"{one.title:{width}}  {signs:12}  {one.tally()}")
        words, file, _ = self.next_step()
        step = f"Next, {words}: {file}" if words else "You have done them all."
        return "\n".join([*lines, self._total(), step])

    def _link(self, words: str, file: str, heading: str = "") -> str:
        place = f"#{url_quote(heading.replace(' ', '-'))}" if heading else ""
        return f'<a href="{safe(url_quote(self.top + file) + place)}">{safe(words)}</a>'

    def _repr_html_(self) -> str:
        if not self.sets:
            return card("", repr(self))
        left = '<td style="text-align: left">'
        rows = "".join(
            f"<tr>{left}{self._link(one.title, one.file)}</td>{left}{one.picture()._repr_html_()}"
            f"</td>{left}{one.tally()}</td></tr>"
            for one in self.sets
        )
        step = self.next_step()
        advice = f"Next, {self._link(*step)}." if step[0] else "You have done them all."
        return f"<p>{self._total()} <strong>{advice}</strong></p><table>{rows}</table>"


def progress(folder: Path | str | None = None) -> Progress:
    """The standing in each set of a copy: by default, the copy that this notebook is in."""
    if folder is not None:
        top = Path(folder).expanduser()
    else:
        top = Path("..") if Path("../exercises").is_dir() else Path()
    files = sorted(top.glob("exercises/*.ipynb")) or sorted(top.glob("*.ipynb"))  # a handout's
    notebooks = list(map(saved_in, files))
    set_ids = dict.fromkeys(set_of(name) for one in notebooks for name in one.headings)
    if not set_ids and folder is not None:
        raise CourseError(f"{top} has no exercises. Name your copy of the course.")
    sets = sorted((_standing(set_id, notebooks, top) for set_id in set_ids), key=lambda s: s.title)
    route = _route(top)
    sets.sort(key=lambda one: route.index(one.file) if one.file in route else len(route))
    return Progress(sets, "" if top == Path() else f"{top.as_posix()}/")


def _route(top: Path) -> list[str]:
    """The sets, in the order in which the first lesson links to them."""
    pages = (page.read_text("utf-8", "replace") for page in top.glob("notebooks/00-*.ipynb"))
    return re.findall(r"\]\(\.\./(exercises/[^)]+)\)", "".join(pages))


def summary(set_id: str) -> Standing:
    """One set's standing, by the checks run in this kernel and those saved in this folder."""
    if set_id not in (set_ids := set(map(set_of, declared()))):
        closest = nearest(str(set_id), set_ids)
        raise CourseError(f"There is no set called {quote(set_id)}. Did you mean {closest!r}?")
    stamp([one for one in LATEST.values() if set_of(one.name) == set_id])  # their cells may be gone
    return _standing(set_id, [saved_in(file) for file in sorted(Path().glob("*.ipynb"))], Path())


def _standing(set_id: str, notebooks: list[Saved], top: Path) -> Standing:
    """Each exercise's latest verdict counts, in whichever of the notebooks it is."""

    def own(names: Iterable[str]) -> list[str]:
        return [name for name in names if set_of(name) == set_id]

    def rank(one: Saved) -> tuple[bool, float]:
        """A whole copy of the set ranks above an extract, and then the one worked in last."""
        is_whole = 2 * len(own(one.headings)) > max(len(own(o.headings)) for o in notebooks)
        return is_whole, max((s.time for s in one.stamps if set_of(s.name) == set_id), default=-1)

    main = max(notebooks, key=rank, default=Saved(top / set_id, {}, []))
    names = own(declared()) or own(main.headings)
    stamps = [one for notebook in notebooks for one in notebook.stamps]
    if main.file.parent.resolve() == Path().resolve():  # where this kernel's checks are made
        stamps += LATEST.values()
    latest = {one.name: one.status for one in sorted(stamps, key=lambda one: one.time)}
    tasks = [
        Task(name, latest.get(name, _UNTRIED), main.headings.get(name, ""))
        for name in dict.fromkeys([*main.headings, *LATEST, *names])  # in the notebook's order
        if name in names
    ]
    time = max((s.time for s in stamps if s.name in names and s.status != _UNTRIED), default=0)
    return Standing(main.file.stem, tasks, main.file.relative_to(top).as_posix(), time)
