"""Run a learner's code so that it cannot freeze, flood or close the kernel.

Signals exist neither on Windows nor in a browser, so a trace function reads the clock between
the learner's lines. It cannot interrupt one long call into C, and it is no sandbox.
"""

import builtins
import dis
import io
import sys
import sysconfig
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NoReturn

from coursekit.errors import CourseError
from coursekit.words import number

_OURS = str(Path(__file__).parent / "_")[:-1]
_LIBRARIES = (_OURS, "<frozen", *(sysconfig.get_path(kind) for kind in ("stdlib", "purelib")))
_MOST_PRINTED = 1_000

_ASKS = "asks for input", "calls input(), but nobody is there to type. Use its arguments instead"
_EXITS = "exits", "calls exit(), which closes Python. Use return to leave a function"
_WAITS = "waits for ever", "waits for something that never comes, as get() does on an empty Queue"
# These block or close a kernel without running another line of the learner's.
_TRAPS = {"Kernel.raw_input": _ASKS, "ZMQInteractiveShell.ask_exit": _EXITS, "Queue.get": _WAITS}


class Stop(BaseException):
    """Ends the learner's code. `except Exception` does not catch it."""

    def __init__(self, mistake: str, what: str) -> None:
        super().__init__(mistake, what)
        self.mistake, self.what = mistake, what


@dataclass(frozen=True)
class Ending:
    """How guarded code ended: with a value, or else with a named mistake."""

    value: Any = None
    printed: str = ""
    mistake: str = ""
    what: str = ""  # reads on from the function's name: "raises KeyError: 'x'"
    where: str = ""  # the learner's own line, if one was running


def guarded(work: Callable[[], Any], seconds: float, banned: tuple[str, ...] = ()) -> Ending:
    """Call `work`, and stop it if it overruns or calls a function whose full name is banned."""
    # A stop that lands inside an `except` can leave Python handling that exception for ever.
    # A generator has its own record of the exception in hand, which ends with it.
    return next(_run(work, seconds, banned) for _ in range(1))


def is_on_duty() -> bool:
    """Whether the code now running is already guarded."""
    return isinstance(getattr(sys.gettrace(), "__self__", None), _Warden)


def _run(work: Callable[[], Any], seconds: float, banned: tuple[str, ...]) -> Ending:
    page, warden = _Page(), _Warden(seconds, banned)
    tracer, keyboard, ask, hook = sys.gettrace(), sys.stdin, builtins.input, sys.unraisablehook
    try:
        with redirect_stdout(page), redirect_stderr(page):
            sys.stdin = _NoKeyboard()
            builtins.input = sys.stdin.readline  # type: ignore[assignment]
            sys.unraisablehook = lambda _: None  # a stop may land in a generator as it closes
            sys.settrace(warden.enter)
            try:
                value = work()
            finally:
                warden.on_duty = False
                sys.settrace(tracer)
                sys.stdin, builtins.input, sys.unraisablehook = keyboard, ask, hook
    except (Stop, SystemExit, Exception) as error:
        return Ending(None, page.getvalue(), *(warden.verdict or _explain(error)), where(error))
    return Ending(value, page.getvalue(), *(warden.verdict or ("", "")))


def _explain(error: BaseException) -> tuple[str, str]:
    if isinstance(error, Stop):
        return error.mistake, error.what
    if isinstance(error, SystemExit):
        return _EXITS
    if isinstance(error, RecursionError):
        return "endless recursion", "calls itself over and over, and never reaches a case that ends"
    if isinstance(error, CourseError):
        return "bad value", f"hands the library something it cannot use. {error}".rstrip(".")
    kind = type(error).__name__
    return kind, f"raises {kind}: {str(error)[:300]}".rstrip(": .")


def where(error: BaseException) -> str:
    """The last of the learner's own lines to run."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(_LIBRARIES):
            return f"Line {frame.lineno} of the cell, in {frame.name}:\n    {frame.line}"
    return ""


class _Warden:
    """The trace functions."""

    def __init__(self, seconds: float, banned: tuple[str, ...]) -> None:
        self.seconds, self.banned = seconds, banned
        self.deadline = time.monotonic() + seconds
        self.verdict: tuple[str, str] | None = None
        self.on_duty = True

    def enter(self, frame: FrameType, event: str, _: Any) -> Any:
        code = frame.f_code
        if code.co_filename.startswith(_OURS):
            name = f"{frame.f_globals['__name__']}.{code.co_qualname}"
            if name.startswith(self.banned):
                public = [part for part in name.split(".<")[0].split(".") if part[0] != "_"]
                what = f"calls the library's {public[-1]}. The task is to write your own"
                self.stop("uses the library", what)
            return None
        trap = _TRAPS.get(code.co_qualname)
        if trap and (trap is not _WAITS or _would_block(**frame.f_locals)):
            self.stop(*trap)
        if code.co_filename.startswith(_LIBRARIES):
            return None
        frame.f_trace_opcodes = _jumps_on_the_spot(code)
        return self.step(frame, event, None)

    def step(self, frame: FrameType, event: str, _: Any) -> Any:
        if self.verdict:
            self.stop(*self.verdict)
        if time.monotonic() > self.deadline:
            self.stop(
                "endless loop",
                f"is still running after {number(self.seconds)} seconds. Either it is very slow, "
                "or it has a loop whose condition never changes",
            )
        return self.step

    def stop(self, mistake: str, what: str) -> NoReturn:
        self.verdict = mistake, what
        raise _Persistent(self, mistake, what)


class _Persistent(Stop):
    """A stop that outlives a bare `except:`.

    Python switches tracing off when a trace function raises. Swallowing this exception
    discards it, which switches tracing on again, so the learner's next line raises another.
    """

    def __init__(self, warden: _Warden, mistake: str, what: str) -> None:
        super().__init__(mistake, what)
        self.warden = warden

    def __del__(self) -> None:
        if self.warden.on_duty:
            for frame, _ in traceback.walk_stack(sys._getframe()):
                if frame.f_code is _run.__code__:
                    break
                if not frame.f_code.co_filename.startswith(_LIBRARIES):
                    frame.f_trace = self.warden.step
            sys.settrace(self.warden.enter)


def _would_block(self: Any, block: bool, timeout: float | None, **_: Any) -> bool:
    return bool(block and timeout is None and self.empty())


@lru_cache(maxsize=256)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """Python 3.11 reports no lines in `while True: pass`; only slow opcode tracing sees it."""
    return any(
        op.opname == "JUMP_BACKWARD" and op.argval == op.offset for op in dis.get_instructions(code)
    )


class _Page(io.StringIO):
    """Keeps the beginning of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)


class _NoKeyboard(io.StringIO):
    def readline(self, size: int = -1, /) -> NoReturn:  # type: ignore[override]
        raise Stop(*_ASKS)
