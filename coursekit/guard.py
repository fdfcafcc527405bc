"""Run a learner's code so that it cannot freeze, flood or close the kernel.

Signals exist neither on Windows nor in a browser, so a trace function counts the time between
the learner's lines. Only time spent working or asleep counts, so a busy machine or a pause in the
debugger changes no verdict. It cannot interrupt one long call into C, and it is no sandbox.
"""

import builtins
import dis
import io
import linecache
import queue
import sys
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

_MOST_PRINTED = 1_000

_ASKS = "asks for input", "calls input(), but nobody is there to type. Use its arguments instead"
_EXITS = "exits", "calls exit(), which closes Python. Use return to leave a function"
_WAITS = "waits for ever", "waits for something that never comes, as get() does on an empty Queue"
# These block or close a kernel without running another line of the learner's.
_TRAPS = {"Kernel.raw_input": _ASKS, "ZMQInteractiveShell.ask_exit": _EXITS}
_QUEUE_GET = queue.Queue.get.__code__

# Is told of each event in the learner's own code, as a trace function is.
Observer = Callable[[FrameType, str, Any], None]

_cpu_time = getattr(time, "thread_time", time.monotonic)  # a browser has no such clock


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
    seconds: float = 0  # of work and of sleep
    error: BaseException | None = None  # if the code raised one, and was not stopped


def guarded(
    work: Callable[[], Any],
    seconds: float,
    banned: tuple[str, ...] = (),
    observer: Observer | None = None,
) -> Ending:
    """Call `work`, and stop it if it overruns or calls a function whose full name is banned."""
    tracer = _Tracer(seconds, banned, observer)
    # A stop that lands inside an `except` can leave Python handling that exception for ever.
    # A generator has its own record of the exception in hand, which ends with it.
    return next(_run(work, tracer) for _ in range(1))


def is_active() -> bool:
    """Whether the code now running is already guarded."""
    return isinstance(getattr(sys.gettrace(), "__self__", None), _Tracer)


def _run(work: Callable[[], Any], tracer: "_Tracer") -> Ending:
    out = _CappedOutput()
    earlier, keyboard, ask, hook = sys.gettrace(), sys.stdin, builtins.input, sys.unraisablehook
    profiler = sys.getprofile()
    try:
        with redirect_stdout(out), redirect_stderr(out):
            sys.stdin = _NoKeyboard()
            builtins.input = sys.stdin.readline  # type: ignore[assignment]
            sys.unraisablehook = lambda _: None  # a stop may land in a generator as it closes
            sys.settrace(tracer.enter)
            try:
                value = work()
            finally:
                tracer.active = False
                sys.settrace(earlier)
                if tracer.watches_waits:
                    sys.setprofile(profiler if callable(profiler) else None)
                sys.stdin, builtins.input, sys.unraisablehook = keyboard, ask, hook
    except (Stop, SystemExit, Exception) as error:
        mistake, what = tracer.verdict or _explain(error)
        raised = None if tracer.verdict or isinstance(error, Stop) else error
        return Ending(None, out.getvalue(), mistake, what, where(error), tracer.used(), raised)
    return Ending(value, out.getvalue(), *(tracer.verdict or ("", "")), seconds=tracer.used())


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
    # A mistake's name may be shown to the class, so it is never one that the learner made up.
    name = next(one.__name__ for one in type(error).__mro__ if _is_in_a_library(one))
    return name, f"raises {kind}: {str(error)[:300]}".rstrip(": .")


def _is_in_a_library(kind: type) -> bool:
    module = sys.modules.get(kind.__module__)
    file = getattr(module, "__file__", None)
    is_there = getattr(module, kind.__name__, None) is kind
    return is_there and (kind.__module__ in sys.builtin_module_names or _is_a_library(file or ""))


def where(error: BaseException) -> str:
    """The last of the learner's own lines to run."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if is_learners(frame):
            text = linecache.getline(frame.f_code.co_filename, line).strip()
            return f"Line {line} of the cell, in {frame.f_code.co_name}:\n    {text}"
    return ""


def _is_ours(frame: FrameType) -> bool:
    """Whether it is the library's code, that of a set's checks, or what a teacher hands out."""
    return str(frame.f_globals.get("__name__")).startswith(("coursekit.", "public."))


def is_learners(frame: FrameType) -> bool:
    return not _is_ours(frame) and not _is_a_library(frame.f_code.co_filename)


@lru_cache(maxsize=4096)
def _is_a_library(filename: str) -> bool:
    """Find the standard library by one of its files, as `sysconfig` may give another path."""
    file = Path(filename)
    return (
        filename.startswith("<frozen")
        or Path(_QUEUE_GET.co_filename).parent in file.parents
        or not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
    )


class _Tracer:
    """The trace functions."""

    def __init__(self, seconds: float, banned: tuple[str, ...], observer: Observer | None) -> None:
        self.seconds, self.observer = seconds, observer
        self.banned = tuple(f"{name}." for name in banned)
        self.began, self.asleep, self.fell_asleep = _cpu_time(), 0.0, 0.0
        self.next_look = time.monotonic() + seconds  # the CPU's clock is too slow to read often
        self.watches_waits = False
        self.seen: set[CodeType] = set()
        self.verdict: tuple[str, str] | None = None
        self.active = True

    def used(self) -> float:
        return _cpu_time() - self.began + self.asleep

    def enter(self, frame: FrameType, event: str, _: Any) -> Any:
        code = frame.f_code
        if _is_ours(frame):
            name = f"{frame.f_globals['__name__']}.{code.co_qualname}"
            if f"{name}.".startswith(self.banned):
                public = [part for part in name.split(".<")[0].split(".") if part[0] != "_"]
                what = f"calls the library's {public[-1]}. The task is to write your own"
                self.stop("uses the library", what)
            return None
        if code is _QUEUE_GET:
            self.before_queue_get(*(frame.f_locals[name] for name in ("self", "block", "timeout")))
        if code.co_qualname in _TRAPS and frame.f_globals["__name__"].startswith("ipykernel."):
            self.stop(*_TRAPS[code.co_qualname])
        if _is_a_library(code.co_filename):
            return None
        if code not in self.seen:
            self.seen.add(code)
            if _may_wait_in_c(frame):  # a profile function slows every call, so it is rarely set
                self.watches_waits = True
                sys.setprofile(self.call_into_c)
        frame.f_trace_opcodes = _has_an_empty_loop(code)
        return self.step(frame, event, None)

    def step(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.verdict:
            self.stop(*self.verdict)
        if self.observer:
            self.observer(frame, event, argument)
        if time.monotonic() > self.next_look:
            left = self.seconds - self.used()
            self.next_look = time.monotonic() + left
            if left <= 0:
                self.stop(
                    "endless loop",
                    f"is still running after {number(self.seconds)} seconds. Either it is very "
                    "slow, or it has a loop whose condition never changes",
                )
        return self.step

    def before_queue_get(
        self, source: "queue.Queue[Any]", block: bool, timeout: float | None
    ) -> None:
        if block and source.empty():
            if timeout is None:
                self.stop(*_WAITS)
            self.asleep += timeout

    def call_into_c(self, frame: FrameType, event: str, function: Any) -> None:
        if function is time.sleep and event == "c_call":
            self.fell_asleep = time.monotonic()
        elif function is time.sleep and event == "c_return":
            self.asleep += time.monotonic() - self.fell_asleep
        elif event == "c_call" and function.__name__ == "get":
            owner = function.__self__
            if isinstance(owner, queue.SimpleQueue) and owner.empty() and _is_blocking(frame):
                self.stop(*_WAITS)

    def stop(self, mistake: str, what: str) -> NoReturn:
        self.verdict = mistake, what
        raise _RepeatingStop(self, mistake, what)


class _RepeatingStop(Stop):
    """A stop that outlives a bare `except:`.

    Python switches tracing off when a trace function raises. Swallowing this exception
    discards it, which switches tracing on again, so the learner's next line raises another.
    """

    def __init__(self, tracer: _Tracer, mistake: str, what: str) -> None:
        super().__init__(mistake, what)
        self.tracer = tracer

    def __del__(self) -> None:
        if self.tracer.active:
            for frame, _ in traceback.walk_stack(sys._getframe()):
                if frame.f_code is _run.__code__:
                    break
                if is_learners(frame):
                    frame.f_trace = self.tracer.step
            sys.settrace(self.tracer.enter)


def _may_wait_in_c(frame: FrameType) -> bool:
    """Whether this code names `sleep` or a SimpleQueue, whose calls a trace function cannot see."""
    names = frame.f_code.co_names
    return (
        "sleep" in names
        or "SimpleQueue" in names
        or any(
            value is time.sleep or value is queue.SimpleQueue or type(value) is queue.SimpleQueue
            for value in map(frame.f_globals.get, names)
        )
    )


def _is_blocking(frame: FrameType) -> bool:
    """Whether the call now being made is get() or get(True). Only the bytecode can tell."""
    done = [op for op in dis.get_instructions(frame.f_code) if op.offset <= frame.f_lasti]
    constants = [op.argval for op in done if op.opname == "LOAD_CONST"]
    return done[-1].arg == 0 or (done[-1].arg == 1 and any(c is True for c in constants[-2:]))


@lru_cache(maxsize=256)
def _has_an_empty_loop(code: CodeType) -> bool:
    """Python 3.11 reports no lines in `while True: pass`; only slow opcode tracing sees it."""
    return any(
        op.opname == "JUMP_BACKWARD" and op.argval == op.offset for op in dis.get_instructions(code)
    )


class _CappedOutput(io.StringIO):
    """Keeps the beginning of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)


class _NoKeyboard(io.StringIO):
    def readline(self, size: int = -1, /) -> NoReturn:  # type: ignore[override]
        raise Stop(*_ASKS)
