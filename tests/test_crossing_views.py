"""The crossing's pictures and widgets."""

import itertools
import re
from xml.etree import ElementTree

import networkx as nx
import pytest

from coursekit.crossing import Crossing, views
from coursekit.crossing.trips import side_after
from coursekit.display import layout, palette, play
from coursekit.errors import CourseError
from coursekit.search.views import state_graph

SVG = "{http://www.w3.org/2000/svg}"
CLASSIC = Crossing(["wolf", "goat", "cabbage"], [("wolf", "goat"), ("goat", "cabbage")])
RIVERS = [CLASSIC, Crossing("wWgcd", "wg Wg wd Wd dg gc", 2), Crossing("2w g c", "wg gc")]
RIVERS += [
    Crossing("abc", "ab bc ac"),
    Crossing("6w g 6c", "wg gc", 2),
    Crossing("5w g 5c", "wg gc"),
    Crossing("3m 3c", lambda group: 0 < group["m"] < group["c"], 2, "m c"),
    Crossing("4m 4c", lambda group: 0 < group["m"] < group["c"], 2, "m c"),
]


def read_scene(picture):
    """Where a picture really puts the boat and each item, from its coordinates alone."""
    root = ElementTree.fromstring(picture.svg)
    water = next(r for r in root.iter(f"{SVG}rect") if r.get("fill") == palette.PALE_BLUE)
    west, width = float(water.get("x")), float(water.get("width"))
    xs = {text.text: float(text.get("x")) for text in root.iter(f"{SVG}text")}
    where = {
        k: "left" if xs[k] < west else "right" if xs[k] > west + width else "boat"
        for k in CLASSIC.cargo
    }
    offset = xs["farmer"] - west - width / 2
    if abs(offset) > 1:
        return "left" if offset < 0 else "right", where
    tip = float(next(root.iter(f"{SVG}polygon")).get("points").split(",")[0])
    return "over" if tip > xs["farmer"] else "back", where


def bold_numbers(picture):
    texts = ElementTree.fromstring(picture.svg).iter(f"{SVG}text")
    return sorted(int(text.text) for text in texts if text.get("font-weight"))


def test_the_boat_and_cargo_are_drawn_where_the_plan_puts_them():
    trips = CLASSIC.solve().trips
    film, where = CLASSIC.check(trips).film(), dict.fromkeys(CLASSIC.cargo, "left")
    assert read_scene(film.frame(0)) == ("left", where)
    for number, load in enumerate(trips, 1):
        way, landing = ("over", "right") if number % 2 else ("back", "left")
        assert read_scene(film.frame(number)) == (way, where | dict.fromkeys(load, "boat"))
        assert film.frame(number).body in CLASSIC.solve().film().frame(number).body
        where |= dict.fromkeys(load, landing)
    assert read_scene(film.frame(8)) == ("right", dict.fromkeys(CLASSIC.cargo, "right"))


def test_the_waves_draw_the_numbers_written_so_far():
    cells, headers = CLASSIC.table().wave(), CLASSIC.wave()
    for step in range(8):
        assert bold_numbers(cells.film().frame(step)) == sorted(
            n for n in cells.numbers.flat if 0 < n <= step
        )
        written = [n for n in [*headers.rows, *headers.columns] if 0 <= n <= step]
        assert bold_numbers(headers.film().frame(step)) == sorted(written)


def test_the_table_is_struck_out_in_the_articles_order():
    film = CLASSIC.table().film()
    fills = [palette.STRUCK, palette.PALE_ORANGE, palette.PALE_RED]
    for step, expected in enumerate([[0, 0, 0], [37, 0, 0], [37, 7, 0], [37, 7, 10]]):
        paths = list(ElementTree.fromstring(film.frame(step).svg).iter(f"{SVG}path"))
        squares = [sum(p.get("d").count("z") for p in paths if p.get("fill") == f) for f in fills]
        assert squares == [n and n + 1 for n in expected]  # one of each is in the key


@pytest.mark.parametrize("river", RIVERS, ids=lambda river: river.label(river.everything))
def test_every_film_keeps_one_size_within_the_page(river):
    solution = river.solve()
    for subject in (
        river.table(),
        river.table().wave(),
        river.wave(),
        solution,
        solution.trace_back(),
    ):
        film = subject.film()
        frames = [film.frame(step) for step in film.steps]
        assert (
            len({(f.width, f.height) for f in frames}) == 1 and frames[0].width <= layout.PAGE + 1
        )
        assert all(f.description and ("Only 16" in f.svg) == (river.size > 36) for f in frames)
    ending = play(solution).still().description
    assert (f"in {solution.crossings} trips" if solution else "smallest boat") in ending


def test_names_stay_text():
    river = Crossing(["<b>&", "goat"], [("<b>&", "goat")])
    pages = [river._repr_html_(), river.solve()._repr_html_(), river.check([()])._repr_html_()]
    for page in [*pages, views.play_crossing(river).screen.value, river.table().picture().svg]:
        assert "<b>" not in page


def test_the_game_allows_exactly_the_solvers_trips():
    river = Crossing("2w g c", "wg, gc", seats=2)
    allowed = set()
    for size in range(4):
        for picks in itertools.combinations([0, 0, 1, 2], size):
            game = views.play_crossing(river)
            game.restart()
            for kind in picks:
                game.pick(f"left {kind}")
            game.cross()
            if game.path and not game.is_over:
                allowed.add(("right", river.load(game.path[0].left)))
    assert allowed == set(river.moves(river.start))


def test_the_game_names_who_eats_whom_and_can_be_won():
    game, other = views.play_crossing(CLASSIC), views.play_crossing(CLASSIC)
    game.pick("left 0")
    game.cross()
    assert "the goat eats the cabbage" in game.caption.value and not other.path
    game.undo()
    for load in CLASSIC.solve().trips:
        for kind in load:
            part = f"{side_after(game.path)} {list(CLASSIC.cargo).index(kind)}"
            assert part in re.findall('data-pick="([^"]*)"', game.screen.value)
            game.pick(part)
        game.cross()
    assert game.is_over
    assert "7 trips" in game.caption.value
    assert "no shorter" in game.caption.value
    assert read_scene(game.picture)[0] == "right"


def test_the_designer_follows_its_controls():
    designer = views.designer("w g c", "wg, gc", 1)
    for control, value, words in [
        (designer.cargo, "2w g c", "Impossible"),
        (designer.seats, 2, "5 trips"),
        (designer.forbid, "wg, x", "not in the cargo"),
        (designer.cargo, "abcdefghijklmnopwgx", "too much cargo"),
    ]:
        control.value = value
        assert words in designer.caption.value


def test_the_graph_has_an_edge_for_each_free_cell():
    graph = state_graph(CLASSIC.start, CLASSIC.moves)
    assert (len(graph), graph.number_of_edges()) == (10, 10) and nx.is_bipartite(graph)


def test_sequences_are_counted_as_if_they_were_tried():
    river, sequences = Crossing("abcd", "ab", 2), 0
    ends = [river.start]
    while river.goal not in ends:
        ends = [there for here in ends for there in river.moves(here)]
        sequences += len(ends)
    assert views.efforts(river)["trying all sequences"] == sequences
    assert views.effort_plot([3, 4], seats=2).lines["trying all sequences"][4] == sequences


@pytest.mark.parametrize("river", [river for river in RIVERS if river.solve()], ids=repr)
def test_a_rooks_move_names_the_bank_that_does_not_change(river):
    plan = river.solve().trips
    for n in range(2, len(plan) + 1):
        before, after = river.check(plan[:n]).route[-2:]
        said = views.rooks_move(river, plan[:n]).description
        kept = 0 if re.search("left bank cannot.* row", said) else 1
        assert before[kept] == after[kept]
        assert kept == n % 2


@pytest.mark.parametrize("river", [river for river in RIVERS if river.solve()], ids=repr)
def test_a_trip_is_the_cell_where_its_two_states_meet(river):
    plan, state = river.solve().trips, "column –"
    for n in range(1, len(plan) + 1):
        picture = views.trip_as_cell(river, plan[:n])
        before, after = re.search(r"from (.*) to (.*)\.", picture.description).groups()
        assert before == state
        state = after
        rects = list(ElementTree.fromstring(picture.svg).iter(f"{SVG}rect"))
        outlines = [r for r in rects if (r.get("fill"), r.get("stroke-width")) == ("none", "3")]
        column, row = sorted(outlines, key=lambda r: float(r.get("width")))
        cell = next(r for r in rects if r.get("fill") == palette.ORANGE)
        assert (cell.get("x"), cell.get("y")) == (column.get("x"), row.get("y"))
    assert state == "row –"


def test_only_a_legal_trip_is_drawn_as_a_cell():
    with pytest.raises(CourseError, match="one load"):
        views.trip_as_cell(CLASSIC, [])
    with pytest.raises(CourseError, match="Trip 1"):
        views.trip_as_cell(CLASSIC, ["wolf"])


def test_a_rooks_move_needs_two_legal_trips():
    with pytest.raises(CourseError, match="two loads"):
        views.rooks_move(CLASSIC, [("goat",)])
    with pytest.raises(CourseError, match="Trip 1"):
        views.rooks_move(CLASSIC, [("wolf",), ()])
