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


def arrows(picture):
    """For each arrow from a pointer, the texts of the cells at its two ends."""
    for group in ElementTree.fromstring(picture.svg).iter():
        boxes = [pair for pair in zip(group, group[1:]) if pair[0].get("width") == "28"]
        dots = [(e.get("cx"), e.get("cy")) for e in group if e.get("r") == "3"]
        tips = [e.get("points").split()[0].split(",") for e in group if e.get("points")]
        for ends in zip(dots, tips):
            yield tuple(
                words.text
                for x, y in ends
                for box, words in boxes
                if 0 <= float(x) - float(box.get("x")) <= 28
                and 0 <= float(y) - float(box.get("y")) <= 24
            )


def test_an_arrow_goes_from_each_pointer_to_its_target():
    machine = Machine()
    machine.set_memory(1, [0, 2, 26, 2, 500])
    machine.set_memory(26, [-26, -27, -28, -29, -30])
    assert list(arrows(machine.picture([1, 3, 4, 5, 6]))) == [("26", "-26"), ("2", "2")]
    with pytest.raises(CourseError, match="address 101"):
        machine.picture([101])
    film = machine.run("LOADVCT 2 \n LOADV V1 3 2 \n LOADS S1 4").film()
    assert list(arrows(film.frame(0))) == [("26", "-26")]
    assert list(arrows(film.frame(2))) == [("30", "-30")]


def test_a_dictionary_is_drawn_as_memory():
    picture = views.memory({3: 27, 26: 10, 27: 9}, pointers=[3], marked=[26])
    assert list(arrows(picture)) == [("27", "9")]
    assert marked(picture, "read") == ["10"]
    for bad in [({101: 1},), ({1: "a"},), ({}, [0]), (Machine(),)]:
        with pytest.raises(CourseError):
            views.memory(*bad)


def test_a_matrix_has_its_first_column_marked_twice():
    machine = Machine()
    machine.set_memory(40, [[1, 2, 3], [4, 5, 6]])
    picture = views.matrix(machine, 40, 2, 3)
    assert marked(picture, "read") == ["1", "1", "4", "4"]
    assert picture.description.endswith("40 and 43.")
    for rows, columns in [(0, 3), (6, 5), (-2, -3), ("2", 3)]:
        with pytest.raises(CourseError, match="1 to 25 cells"):
            views.matrix(machine, 40, rows, columns)


def test_a_register_may_have_its_letter_but_not_the_other_one():
    machine = Machine()
    machine.run("SETS S1 6 \n ADDS 2 S1 1")
    assert machine.scalar(2) == 12
    with pytest.raises(CourseError, match="'S1'.*V1"):
        machine.run("FILLV S1 V1")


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
    assert "Line 1" in bench.caption.value and "register 9" in bench.caption.value
    bench.editor.value = "L: JUMP L"
    assert "limit" in bench.still().description and str(machine) == str(ready(7))


def test_lines_can_be_clicked_only_where_a_click_sets_a_stop():
    assert "data-pick" not in play(ready(7).run(EXAMPLE2)).screen.value
    assert views.workbench(ready(7), EXAMPLE2).screen.value.count("data-pick") == 8


def test_the_plot_jumps_at_each_section_boundary():
    programs = {"vector": lambda length: ready(length, section_size=3).run(EXAMPLE2)}
    cycles = views.cycles_plot(programs, range(8)).lines["vector"].values()
    assert list(cycles) == [4 + 30 * -(-n // 3) + 4 * n for n in range(8)]
    each = views.cycles_plot(programs, range(8), per_item=True).lines["vector"]
    assert [n for n in range(2, 8) if each[n] > each[n - 1]] == [4, 7]
    with pytest.raises(CourseError, match="broken.*length 1"):
        views.cycles_plot({"broken": lambda _: Machine().run(EXAMPLE2)}, [1])
