"""What `check` does with answers that misbehave."""

import contextlib
import itertools
import queue
import sys
import time
from time import sleep as nap

import numpy as np
import pytest

from coursekit import CourseError, search
from coursekit.checks import attempt, check, exercise, hint
from coursekit.guard import guarded
from coursekit.puzzles import tiles

NAME = "search.tile-moves"


def spins(board):
    while True: pass  # noqa: E701  # fmt: skip


def prints(board):
    while True:
        print(board)


def recurses(board):
    return recurses(board)


def swallows(board):
    while True:
        try:  # noqa: SIM105
            spins(board)
        except:  # noqa: E722
            pass


def swallows_input(board):
    while True:
        try:
            return int(input())
        except:  # noqa: E722
            continue


def yields(board):
    while True:
        yield board


def sleeps(board):
    while True:
        nap(0.05)


def polls(board):
    while True:
        with contextlib.suppress(queue.Empty):
            queue.Queue().get(timeout=0.05)


@pytest.mark.parametrize(
    "answer, mistakes",
    [
        (spins, ["endless loop"]),
        (prints, ["endless loop"]),
        (swallows, ["endless loop"]),
        (swallows_input, ["endless loop"]),
        (recurses, ["endless recursion"]),
        (yields, ["endless answer", "endless loop"]),
        (lambda board: itertools.repeat(board), ["endless answer"]),
        (lambda board: sys.exit(), ["exits"]),
        (lambda board: input("Move?"), ["asks for input"]),
        (lambda board: queue.Queue().get(), ["waits for ever"]),
        (lambda board: queue.SimpleQueue().get(), ["waits for ever"]),
        (lambda board: queue.SimpleQueue().get(block=True), ["waits for ever"]),
        (lambda board: queue.SimpleQueue().get(block=False), ["Empty"]),
        (sleeps, ["endless loop"]),
        (polls, ["endless loop"]),
        (tiles.moves, ["uses the library"]),
        (["123_45678"], ["not a function"]),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_runaway_answer_gets_a_verdict(answer, mistakes, monkeypatch, capsys):
    monkeypatch.setattr(attempt, "SECONDS_A_CASE", 0.3)
    before = sys.gettrace(), sys.stdin, sys.stdout
    verdict = check(NAME, answer)
    assert verdict.status == "wrong" and verdict.mistake in mistakes
    assert len(str(verdict)) < 1000 and capsys.readouterr().out == ""
    assert sys.getprofile() is None
    assert (sys.gettrace(), sys.stdin, sys.stdout) == before and sys.exception() is None


def test_a_slow_answer_is_stopped_between_cases(monkeypatch):
    monkeypatch.setattr(attempt, "SECONDS_IN_ALL", -1)
    assert check(NAME, lambda board: []).mistake == "too slow"


def test_an_exception_is_reported_at_the_learners_line_with_what_was_printed():
    def helper(board):
        return board[99]

    def answer(board):
        print("<b>trying</b>", board)
        return helper(board)

    verdict = check(NAME, answer)
    assert "123/4_5/678, my_moves raises IndexError" in verdict.message
    line = helper.__code__.co_firstlineno + 1
    assert verdict.details.startswith(f"Line {line} of the cell, in helper:\n    return board[99]")
    assert "&lt;b&gt;trying" in verdict._repr_html_() and verdict.picture


def test_the_library_is_noticed_even_when_the_stop_is_swallowed():
    def answer(start, goals, moves):
        try:
            return search.breadth_first(start, goals[0], moves).path
        except BaseException:
            return [start, goals[0]]

    assert check("search.nearest-goal", answer).mistake == "uses the library"


def test_numpy_numbers_generators_and_other_shortest_paths_are_right():
    def last_way_in(start, goals, moves):
        paths = {start: [start]}
        for here in (ring := [start]):
            if here in goals:
                return iter(paths[here])
            for there in reversed(moves(here)):
                if there not in paths:
                    paths[there] = [*paths[here], there]
                    ring.append(there)
        return None

    assert check("search.eights-loops", np.int64(34)) and check("search.nearest-goal", last_way_in)


def test_an_answer_that_changes_its_argument_spoils_nothing():
    @exercise("test.spoil", starter="def spoil(rows):\n    ...")
    def judge(attempt):
        rows = [[1, 2, 3]]
        return str([attempt(rows), attempt(rows)])

    assert judge.check(lambda rows: rows[0].pop()).message == "[3, 3]"


def test_a_wrong_name_or_hint_number_is_explained():
    verdict = check("search.tile_moves", spins)
    assert verdict.status == "not checked"
    assert "Did you mean 'search.tile-moves'" in verdict.message
    assert "coursekit update" in check("search.breadth-first", spins).message
    with pytest.raises(CourseError, match="Did you mean 'estimates.knight'"):
        hint("knight")
    with pytest.raises(CourseError, match="name comes first"):
        check(spins, NAME)
    with pytest.raises(CourseError, match="has 3 hints"):
        hint(NAME, 4)


def test_a_stop_in_a_closing_generator_prints_nothing(monkeypatch):
    def slow_to_close():
        try:
            yield
        finally:
            for _ in itertools.count():
                pass

    def work():
        next(slow_to_close())
        return "went on"

    monkeypatch.setattr(sys, "unraisablehook", sys.__unraisablehook__)
    ending = guarded(work, 0.05)
    assert (ending.mistake, ending.printed) == ("endless loop", "")


def test_time_in_which_the_answer_is_not_running_does_not_count(monkeypatch):
    """To the guard, a busy machine and a pause in the debugger look the same: the clock leaps."""
    hours = itertools.count(time.monotonic(), 3600)
    monkeypatch.setattr(time, "monotonic", hours.__next__)
    ending = guarded(lambda: sum(n for n in range(1000)), 3)
    assert (ending.value, ending.mistake) == (499_500, "")
    assert guarded(lambda: spins(None), 0.05).mistake == "endless loop"


def test_a_learners_own_queue_and_a_full_simple_queue_are_right():
    names = {}
    exec(
        "class Queue(list):\n    put = list.append\n    def get(self): return self.pop(0)\n"
        "    def empty(self): return not self",
        names,
    )
    for kind in (names["Queue"], queue.SimpleQueue):

        def answer(start, goals, moves, kind=kind):
            paths, seen = queue.SimpleQueue() if kind is queue.SimpleQueue else kind(), {start}
            paths.put([start])
            while not paths.empty():
                if (path := paths.get())[-1] in goals:
                    return path
                for there in set(moves(path[-1])) - seen:
                    seen.add(there)
                    paths.put([*path, there])

        assert check("search.nearest-goal", answer)


def test_a_verdict_gives_its_case_whole_and_in_its_order():
    def one_reading(needs, known):
        return list(needs) if known[0] in itertools.chain(*needs.values()) else None

    assert "needs={'B': ['A'], 'A': ['X']}" in check("codil.working-order", one_reading).message

    @exercise("test.long", starter="def total(numbers):\n    ...")
    def judge(attempt):
        return attempt(list(range(40)))

    assert f"numbers = {list(range(40))}" in judge.check(lambda numbers: 1 / 0).details


def test_a_setting_outside_a_codil_file_is_kept_and_shown():
    program = """
        {} CREATE = DIVISOR.
        A IS > B; A IS = A - B.  B IS > A; B IS = B - A.  A IS <> B; DIVISOR.  ANSWER BECOMES A.
        END.  A = 8.  B = 6.  DIVISOR.
    """
    assert check("codil.euclid", program.format("$FORGET = 20."), further=True)
    verdict = check("codil.euclid", program.format("$FACTS = 32."))
    assert verdict.mistake == "fills the facts"
    assert "$FACTS = 32. A = 100. B = 2. DIVISOR." in verdict.details


def test_a_set_in_a_result_is_written_as_a_set():
    verdict = check("logic.only-one", lambda options, values: {name: {7} for name in options})
    assert "{7}" in verdict.message
