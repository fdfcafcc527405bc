"""The state diagrams."""

from itertools import pairwise
from xml.etree import ElementTree

import pytest

from coursekit import CourseError
from coursekit.core import crossing as core
from coursekit.crossing import Crossing, automata, views
from coursekit.display import layout, palette

CLASSIC = Crossing("w g c", "wg, gc")
RIVERS = [CLASSIC, Crossing("wWgcd", "wg Wg wd Wd dg gc", 2), Crossing("2w g c", "wg gc")]
RIVERS += [Crossing("abc", "ab bc ac"), Crossing("a"), Crossing("ab", "", 1, "a")]
RIVERS += [Crossing(f"{n}m {n}c", lambda g: 0 < g["m"] < g["c"], 2, "m c") for n in (3, 4)]


def test_the_runs_follow_the_drawn_arrows_and_use_them_all():
    for diagram, run, rivers in [
        (automata.WAVE, automata.wave_steps, RIVERS),
        (automata.TRACE, automata.trace_steps, [river for river in RIVERS if river.solve()]),
    ]:
        taken = {(a.state, b.state) for river in rivers for a, b in pairwise(run(river))}
        assert taken == set(diagram.arrows)


@pytest.mark.parametrize("river", RIVERS)
def test_the_diagrams_end_with_the_cores_numbers_and_route(river):
    free = core.free_cells(river)
    rows, columns = core.wave(free)
    *_, end = automata.wave_steps(river)
    assert end.state == ("arrived" if 0 in rows else "died out")
    assert end.columns == columns
    assert end.rows.items() <= rows.items()  # it stops in mid-iteration, on reaching the top row
    if 0 in rows:
        *_, traced = automata.trace_steps(river)
        assert list(traced.route)[::-1] == core.trace_back(free, rows, columns)
    else:
        assert end.rows == rows


def test_each_frame_marks_the_present_state_alone():
    for film, steps in [
        (views.wave_diagram(CLASSIC), automata.wave_steps(CLASSIC)),
        (views.trace_diagram(CLASSIC), automata.trace_steps(CLASSIC)),
    ]:
        for index, step in zip(film.steps, steps, strict=True):
            boxes = ElementTree.fromstring(film.frame(index).svg).findall(".//*[@data-state]")
            marked = [b.get("data-state") for b in boxes if b[0].get("fill") == palette.ORANGE]
            assert marked == [step.state]


@pytest.mark.parametrize("river", RIVERS)
def test_the_films_keep_one_size_within_the_page(river):
    films = [views.wave_diagram(river)]
    for film in films + ([views.trace_diagram(river)] if river.solve() else []):
        frames = [film.frame(step) for step in (0, len(film.steps) // 2, film.steps[-1])]
        assert len({(frame.width, frame.height) for frame in frames}) == 1
        assert frames[0].width <= layout.PAGE + 1


@pytest.mark.parametrize("view", [views.wave_diagram, views.trace_diagram])
def test_what_cannot_be_drawn_is_refused(view):
    with pytest.raises(CourseError, match="64 rows.* 36"):
        view(Crossing("abcdef"))
    with pytest.raises(CourseError, match="a Crossing"):
        view(CLASSIC.solve())


def test_an_impossible_puzzle_has_no_trace():
    with pytest.raises(CourseError, match="no plan"):
        views.trace_diagram(Crossing("2w g c", "wg gc"))
