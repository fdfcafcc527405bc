"""Record a learner's code line by line, and play it beside its variables."""

import dis
import inspect
import linecache
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from textwrap import wrap
from types import CodeType, FrameType
from typing import Any

from coursekit import snapshots
from coursekit.display import Draw, Film, Picture, layout, palette, svg, typed, variables
from coursekit.display.picture import drawn
from coursekit.guard import is_learners
from coursekit.snapshots import written
from coursekit.words import count

MOST_STEPS = 1_000

_MOST_LINES = 24  # of code, on show at once
_CODE_WIDTHS = 300, 500
_TALLEST = 520
_SAMPLES = 60
_COMPREHENSIONS = "<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"


@dataclass(frozen=True)
class Step:
    """A moment just before a line runs, or as a function returns or yields."""

    code: CodeType
    line: int
    variables: dict[str, Any]
    depth: int  # how many calls of the learner's functions are under way
    event: str = "line"  # or "returns", "yields" or "end"
    value: Any = None
    last: "Step | None" = None  # the one before, in the same call


class Recorder:
    """Keeps the first steps, and the place where the code ended."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.left_out = 0
        self._latest: dict[FrameType, Step] = {}
        self._final: tuple[FrameType, int] | None = None
        self._is_raising = False

    def observe(self, frame: FrameType, event: str, value: Any) -> None:
        if not linecache.getlines(frame.f_code.co_filename):
            return  # such as the methods that a dataclass writes for itself
        # An exception on its way out passes through the tidying up of a comprehension or a block.
        operation = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if event != "exception" and (
            operation == "RERAISE" or self._is_raising and operation == "SWAP"
        ):
            self._is_raising = True
            return
        if event in ("line", "exception"):
            self._is_raising = event == "exception"
        if event == "line":
            self._final = frame, frame.f_lineno
        is_inner = frame.f_code.co_name in _COMPREHENSIONS
        if event != "line" and (event != "return" or self._is_raising or is_inner):
            return
        if len(self.steps) == MOST_STEPS:
            self.left_out += 1
            return
        step = self._step(frame, frame.f_lineno)
        if event == "return":
            event = "yields" if operation in ("YIELD_VALUE", "RESUME") else "returns"
            step = replace(step, event=event, value=snapshots.kept(value))
        if not self.steps or replace(step, last=None) != replace(self.steps[-1], last=None):
            self.steps.append(step)  # unless it only goes round a comprehension that shows nothing
            self._latest[_function_of(frame)] = step

    def finish(self, has_crashed: bool) -> list[Step]:
        if self._final and (has_crashed or self.left_out):
            return [*self.steps, replace(self._step(*self._final), event="end", last=None)]
        return self.steps

    def _step(self, frame: FrameType, line: int) -> Step:
        function = _function_of(frame)
        values = snapshots.variables(function)
        if function is not frame:
            values |= snapshots.variables(frame)
        depth, caller = 0, function.f_back
        while caller:
            if caller.f_trace and is_learners(caller) and _function_of(caller) is caller:
                depth += 1
            caller = caller.f_back
        return Step(function.f_code, line, values, depth + 1, last=self._latest.get(function))


def _function_of(frame: FrameType) -> FrameType:
    """A comprehension has a frame of its own, and is shown as part of the function round it."""
    while frame.f_code.co_name in _COMPREHENSIONS and frame.f_back and is_learners(frame.f_back):
        frame = frame.f_back
    return frame


def film(
    steps: Sequence[Step],
    left_out: int,
    case: str,
    ending: str,
    board: variables.Board,
    picture: Picture | None,
) -> Film:
    """Show the code beside its variables at each step, above any picture of the case."""
    listings = {code: _listing(code) for code in {step.code for step in steps}}
    longest = max(len(text) for lines in listings.values() for text in ["", *lines.values()])
    code_width = min(_CODE_WIDTHS[1], max(_CODE_WIDTHS[0], typed.CHARACTER * longest + 56))
    rows = {code: _rows(listing, code_width) for code, listing in listings.items()}
    room = layout.WIDE_PAGE - code_width - 20

    def panel(step: Step) -> Picture:
        values = step.variables
        if step.event in ("returns", "yields"):
            values = values | {step.event: step.value}
        shown = variables.panel(values, board, room, [*_changed(step), step.event])
        return layout.titled("variables", shown)

    samples = [*steps[:: -(len(steps) // _SAMPLES + 1)], *steps[-3:]]
    lines = min(_MOST_LINES, max(map(len, rows.values())))
    tallest = min(_TALLEST, max(panel(step).height for step in samples))
    height = max(tallest, lines * typed.LINE + 21)
    below = picture and layout.titled("the case", picture.at_most(layout.WIDE_PAGE, 240))

    def frame(index: int) -> Picture:
        step = steps[index - 1]
        code = _code_picture(step, rows[step.code], code_width)
        both = layout.row([code, panel(step).at_most(room, height)], gap=20)
        both = replace(both, width=layout.WIDE_PAGE, height=height)
        words = [_in_words(step, left_out)]
        if index == 1:
            words.insert(0, f"{case}.")
        if index == len(steps):
            words.append(ending)
        return (layout.column([both, below]) if below else both).saying(" ".join(words))

    return Film(range(1, len(steps) + 1), frame)


def _listing(code: CodeType) -> dict[int, str]:
    """A function's lines, by their numbers in its cell."""
    source = linecache.getlines(code.co_filename)
    try:
        length = len(inspect.getblock(source[code.co_firstlineno - 1 :]))
    except Exception:  # the tokenizer's, if a lambda is only part of its line
        length = 1
    last = max(code.co_firstlineno + length - 1, *(line or 0 for *_, line in code.co_lines()))
    numbers = range(code.co_firstlineno, min(last, len(source)) + 1)
    return {n: source[n - 1].rstrip().expandtabs(4) for n in numbers}


def _rows(listing: dict[int, str], width: float) -> list[tuple[int, str, bool]]:
    """Each row's line number and text, and whether it begins its line. Long lines wrap."""
    rows, most = [], int((width - 52) / typed.CHARACTER)
    for n, line in listing.items():
        indent = " " * min(most // 2, len(line) - len(line.lstrip()) + 4)
        parts = wrap(line, most, subsequent_indent=indent, max_lines=4, placeholder="…") or [""]
        rows += [(n, part, index == 0) for index, part in enumerate(parts)]
    return rows


def _code_picture(step: Step, rows: list[tuple[int, str, bool]], width: float) -> Picture:
    now = next((index for index, row in enumerate(rows) if row[0] == step.line), 0)
    first = max(0, min(now - _MOST_LINES // 2, len(rows) - _MOST_LINES))
    shown = rows[first : first + _MOST_LINES]
    marks = {step.last.line: (palette.SHADE, "✓")} if step.last else {}
    marks[step.line] = palette.PALE_ORANGE, "▶"
    if step.event == "end":
        marks[step.line] = palette.PALE_RED, "■"
    body = svg.rect(0, 0, width, len(shown) * typed.LINE, fill=palette.WHITE, stroke=palette.LINE)
    for row, (n, text, is_first) in enumerate(shown):
        if n in marks:
            body += svg.rect(1, row * typed.LINE, width - 2, typed.LINE, fill=marks[n][0])
        if n in marks and is_first:
            body += svg.text(10, (row + 0.5) * typed.LINE, marks[n][1], 11)
        if is_first:
            body += typed.typed(18, row, f"{n:3}", palette.MUTED)
        body += typed.typed(48, row, text)
    depth = f", {step.depth:,} calls deep" if step.depth > 1 else ""
    title = typed.fitted(f"in {step.code.co_name}{depth}", width)
    return layout.titled(title, Picture(width, len(shown) * typed.LINE, body, ""))


def _changed(step: Step) -> list[str]:
    if not step.last:
        return []
    before = {name: written(value) for name, value in step.last.variables.items()}
    return [name for name, value in step.variables.items() if before.get(name) != written(value)]


def _in_words(step: Step, left_out: int) -> str:
    name = "Your lambda" if step.code.co_name == "<lambda>" else step.code.co_name
    if step.event == "end":
        later = f"After {count(left_out, 'more step')}, which are not kept, it"
        return f"{later if left_out else 'It'} ends at line {step.line}."
    words = ""
    if not step.last:
        words = f"{name} is called. "
    elif changed := _changed(step):
        values = (
            f"{one} to {typed.fitted(written(step.variables[one]), 430)}" for one in changed[:3]
        )
        words = f"Line {step.last.line} set {', and '.join(values)}. "
    if step.event == "line":
        return f"{words}Line {step.line} is next."
    return f"{words}{name} {step.event} {typed.fitted(written(step.value), 860)}."


def boards_like(examples: Iterable[object], draw: Draw | None) -> variables.Board:
    """Wrap `draw` so that it draws only values shaped like the examples that it can draw."""
    forms = set()
    for example in examples if draw else ():
        items = list(example)[:3] if isinstance(example, list | tuple | set | dict) else []
        for value in (example, *items):
            try:
                drawn(value, draw)  # type: ignore[arg-type]
            except Exception:  # it was not written for every value
                continue
            forms.add(_form(value))
            if value is example:
                break

    def board(value: object) -> Picture | None:
        return drawn(value, draw) if draw and _form(value) in forms else None

    return board


def _form(value: object) -> object:
    if isinstance(value, str):
        return str, len(value)
    if isinstance(value, list | tuple):
        return type(value), len(value), frozenset(map(type, value))
    return type(value)
