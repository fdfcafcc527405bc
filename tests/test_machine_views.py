"""The machine's pictures, workbench and plot."""

from xml.etree import ElementTree

import pytest
from test_machine import EXAMPLE2, ready

from coursekit import CourseError
from coursekit.display import layout, play
from coursekit.machine import Machine, views


def cells(picture):
    """Each cell that a picture draws: its text, its fill, and whether it is dimmed."""
    for group in ElementTree.fromstring(picture.svg).iter():
        for box, words in zip(group, group[1:]):
            if box.get("width") == "28":
                yield words.text, box.get("fill"), bool(words.get("opacity"))


def marked(picture, mark):
    return sorted(text for text, fill, _ in cells(picture) if fill == layout.MARKS[mark]["fill"])


def test_a_frame_marks_what_its_step_read_and_wrote_and_dims_stale_items():
    frame = ready(7).run(EXAMPLE2).film().frame(10)
    assert "LOADV 2 3 1 reads cell 3 and cells 31–32; writes 5 4 to V2" in frame.description
    assert (marked(frame, "read"), marked(frame, "written")) == (["4", "5"], ["33", "4", "5"])
    assert [text for text, _, dim in cells(frame) if dim][:9] == ["11"] * 3 + list("876345")


def test_the_last_frame_is_the_machine_and_playing_leaves_it_alone():
    machine = ready(7)
    player, before = play(machine.run(EXAMPLE2)), str(machine)
    player.go_to(3)
    assert str(machine) == before
    assert [c[0] for c in cells(player.still())] == [c[0] for c in cells(machine.picture())]


@pytest.mark.parametrize("program", [EXAMPLE2, EXAMPLE2.replace("3 4 1", "3 9 1") + "#\n" * 40])
@pytest.mark.parametrize(
    "sizes",
    [{}, {"memory": 5000, "section_size": 64, "scalar_registers": 20, "vector_registers": 16}],
)
def test_frames_keep_one_size(program, sizes):
    run = ready(7, **sizes).run(program)
    film = run.film()
    assert len({(f.width, f.height) for f in map(film.frame, film.steps)}) == 1
    assert len(film.steps) == run.steps + 1 + (run.outcome == "fault")
    assert film.frame(film.steps[-1]).description.endswith(str(run))
    assert ("only 6 of its 200 rows" in film.frame(0).svg) == bool(sizes)


def test_a_large_memory_shows_the_cells_in_use():
    machine = Machine(memory=100_000)
    frame = machine.run("SETS 1 7\nSTORES 1 77777 # <b>&").picture()
    assert marked(frame, "written") == ["7"] and "<b>" not in frame.svg
    assert "77776 : . 7" in str(machine) and len(str(machine).splitlines()) <= 30


def test_the_workbench_follows_its_controls_and_spares_the_machine():
    machine = ready(7)
    bench = views.workbench(machine, EXAMPLE2)
    previous, following = bench.previous_stop, bench.next_stop
    bench.pick("2")
    visited = [following.click() or bench.slider.value for _ in range(4)]
    assert visited == [1, 8, 15, 16] and (previous.click() or bench.slider.value) == 15
    bench.pick("2")
    bench.size.value = 7
    assert (bench.stops.value, bench.slider.max, bench.slider.value) == ("", 9, 9)
    bench.editor.value = "LOADV 9 3 1"
    assert "Line 1" in bench.caption.value and "no vector register 9" in bench.caption.value
    bench.editor.value = "L: JUMP L"
    assert "limit" in bench.still().description and str(machine) == str(ready(7))


def test_the_plot_jumps_at_each_section_boundary():
    programs = {"vector": lambda length: ready(length, section_size=3).run(EXAMPLE2)}
    cycles = views.cycles_plot(programs, range(8)).axes.lines[0].get_ydata()
    assert list(cycles) == [4 + 30 * -(-n // 3) + 4 * n for n in range(8)]
    each = views.cycles_plot(programs, range(8), per_item=True).axes.lines[0].get_ydata()
    assert [n + 1 for n in range(1, 7) if each[n] > each[n - 1]] == [4, 7]
    with pytest.raises(CourseError, match="does not finish at length 1"):
        views.cycles_plot({"broken": lambda _: Machine().run(EXAMPLE2)}, [1])
