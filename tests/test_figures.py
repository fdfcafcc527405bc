"""Figures for a lecture: steps, trees, tables and plots."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from coursekit import CourseError, search
from coursekit.display import play
from coursekit.puzzles import marbles
from coursekit.search import views

NAMES = ["$5 toll or $9 ferry", "_mine", "A* ($h_1_2$)"]


def binary(n):
    return [2 * n, 2 * n + 1]


def words_in(file):
    return [text.text for text in ElementTree.parse(file).findall(".//{*}text")]


def test_the_effective_branching_factor_of_a_full_binary_tree_is_2():
    run = search.breadth_first(1, 128, binary)
    assert run.generated == 2**8 - 1
    runs = {"full": run, "none": search.breadth_first(1, 1, binary)}
    assert [row[-1] for row in views.effort_table(runs).rows] == ["2.00", "–"]


def test_a_player_saves_the_step_in_sight_or_else_the_last():
    player = play(search.breadth_first(1, 9, binary))
    for go_to, step, shown in [(1, None, 9), (1, 1, 1), (4, None, 4)]:
        player.go_to(go_to)
        player.save("step.svg", step=step)
        assert Path("step.svg").read_text("utf-8") == player.film.frame(shown).svg
    with pytest.raises(CourseError, match="from 1 to 9"):
        player.save("step.png", step=10)


def test_a_whole_tree_has_every_node():
    views.draw_tree(search.breadth_first(1, 300, binary)).save("tree.svg")
    assert {str(n) for n in range(1, 600)} <= set(words_in("tree.svg"))
    with pytest.raises(CourseError, match="1,500"):
        views.draw_tree(search.breadth_first(1, 3_000, binary))


def test_tables_audits_and_runs_are_saved():
    run = search.breadth_first(1, 9, binary)
    views.effort_table({"<b>": run}).save("table.svg")
    assert "<b>" in words_in("table.svg")
    for estimate in marbles.misplaced("W_B"), lambda state: 9:
        audit = search.audit(estimate, "W_B", marbles.moves)
        audit.save("audit.svg")
        assert " ".join(words_in("audit.svg")).startswith(audit.heading())
    run.save("run.png")
    assert Path("run.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("low, high", [(1.5, 3), (11, 12), (0.01, 0.02), (7, 7), (2, 90), (1, 1e9)])
def test_a_growth_plot_has_different_numbers_up_its_side(low, high):
    plot = views.growth_plot({"a": {1: low, 2: high}}, "d", "b")
    ticks = re.findall(r'text-anchor="end">([^<]*)<', plot.svg)
    assert len(set(ticks)) == len(ticks) > (low != high)


def test_names_stay_text_in_every_plot():
    from coursekit import tantalize
    from coursekit.logic.views import effort
    from coursekit.machine import Machine
    from coursekit.machine.views import cycles_plot
    from coursekit.tantalize.views import shrinking

    def solve(start):
        return search.breadth_first(start, 9, binary)

    plots = [
        views.growth_plot({name: {1: 1, 2: 2} for name in NAMES}, NAMES[2], NAMES[2]),
        views.effort_plot(dict.fromkeys(NAMES, solve), {1: 3, 2: 2}),
        cycles_plot(dict.fromkeys(NAMES, lambda n: Machine().run("SETS 1 1")), [1, 2]),
        shrinking(dict.fromkeys(NAMES, tantalize.example("smith-robinson-jones"))),
        effort(dict.fromkeys(NAMES, 1)),
    ]
    for plot in plots:
        plot.save("plot.png")
        assert set(NAMES) <= set(ElementTree.fromstring(plot.svg).itertext())
