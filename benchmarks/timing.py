"""Time several solvers on the same work."""

import time
from collections.abc import Callable, Mapping


def compare(solvers: Mapping[str, Callable[[], object]], repeats: int = 5) -> None:
    """Print each one's least CPU time, and its speed against the first. Answers must agree."""
    answers, times = set(), {}
    for name, solve in solvers.items():
        taken = []
        for _ in range(repeats):
            began = time.process_time()
            answers.add(solve())
            taken.append(time.process_time() - began)
        times[name] = min(taken)
    assert len(answers) == 1, answers
    peer = next(iter(times))
    for name, seconds in times.items():
        print(f"{name:14} {seconds:6.3f} s  {times[peer] / seconds:5.1f} times the speed of {peer}")
