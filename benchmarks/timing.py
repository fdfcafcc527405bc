"""Time several solvers on the same work, each in a fresh process, and hold them to targets.

A solver is a function that does its imports and its untimed preparation, and returns the work.
"""

import resource
import sys
import time
from collections.abc import Callable, Mapping
from multiprocessing import get_context
from typing import NamedTuple

Work = Callable[[], object]
Solver = Callable[[], Work]


class Measure(NamedTuple):
    seconds: float  # of CPU time: the least of the repeats
    megabytes: float  # at the process's peak
    answer: object


def _measure(solver: Solver, repeats: int) -> Measure:
    work, times = solver(), []
    for _ in range(repeats):
        began = time.process_time()
        answer = work()
        times.append(time.process_time() - began)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Measure(min(times), peak / (2**20 if sys.platform == "darwin" else 2**10), answer)


def measure(solver: Solver, repeats: int = 1) -> Measure:
    with get_context("spawn").Pool(1) as pool:
        result = pool.apply(_measure, (solver, repeats))
        pool.close()
        pool.join()  # so that it tidies up after itself
    return result


def compare(title: str, solvers: Mapping[str, Solver], repeats: int = 3) -> dict[str, Measure]:
    """Print each one's time and memory. Their answers must agree."""
    print(f"\n{title}", flush=True)
    measures = {}
    for name, solver in solvers.items():
        measures[name] = one = measure(solver, repeats)
        print(f"  {name:24} {one.seconds:10.5f} s {one.megabytes:6.0f} MB", flush=True)
    answers = [one.answer for one in measures.values()]
    assert all(answer == answers[0] for answer in answers), dict(zip(measures, answers))
    return measures


def faster(measures: Mapping[str, Measure], peer: str, times: float) -> None:
    ratio = measures[peer].seconds / measures["ours"].seconds
    target(f"{ratio:.3g} times the speed of {peer}", f"at least {times:.3g}", ratio >= times)


def within(one: Measure, megabytes: int) -> None:
    target(f"{one.megabytes:.0f} MB", f"under {megabytes}", one.megabytes < megabytes)


def target(found: str, wanted: str, is_met: bool) -> None:
    print(f"  {'met' if is_met else 'MISSED'}: {found} (target: {wanted})", flush=True)
