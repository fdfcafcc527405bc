"""The record of a learner's own domains, its pictures, and the plot of effort."""

import re
from itertools import combinations, product
from xml.etree import ElementTree

import pytest

from coursekit.display.queens import queens
from coursekit.errors import CourseError
from coursekit.logic import AUSTRALIA, SUDOKU, Board, Record, draw_colouring, draw_houses
from coursekit.logic.record import MOST_STEPS
from coursekit.logic.views import effort

ALL_RED = dict.fromkeys(AUSTRALIA.places, "red")


def words_in(picture):
    return [one.text for one in ElementTree.fromstring(picture.svg).findall(".//{*}text")]


def test_steps_are_copies_and_say_what_changed():
    domains = {"x": {1, 2}, (0, 1): [1, 2]}
    record = Record(domains)
    domains["x"].remove(2)
    record.tried(domains, "x")
    domains[0, 1].clear()
    record.note(domains, "Look.")
    record.tried({"x": {2}, (0, 1): [1, 2]}, "x")
    frames = [record.film().frame(step) for step in record.film().steps]
    assert [frame.description for frame in frames[1:]] == [
        "Try x = 1. Tries so far: 1.",
        "Look. (0, 1) loses 1 and 2. No value is left for (0, 1). Tries so far: 1.",
        "Go back, and try x = 2. Tries so far: 2.",
    ]
    assert words_in(frames[0]) == ["x", "1", "2", "(0, 1)", "1", "2"]
    assert words_in(frames[2]) == ["x", "1", "(0, 1)", "none"]
    assert len({(frame.width, frame.height) for frame in frames}) == 1


def test_colour_is_never_the_only_sign():
    record = Record({"WA": {"red"}, "NT": {"red", "blue"}}, AUSTRALIA)
    record.note({"WA": {"red"}, "NT": {"blue"}})
    first, second = map(record.film().frame, (0, 1))
    assert words_in(second) == ["WA", "red", "NT", "blue", "red"]
    assert (first.svg.count("<line"), second.svg.count("<line")) == (0, 1)


def test_text_stays_text_and_values_may_be_of_any_kinds():
    assert words_in(Record({"<b>": {"&", 1}}).picture()) == ["<b>", "&", "1"]
    assert effort({"$_$": 0})._repr_html_().startswith("<img")


def test_a_full_record_goes_on_counting_and_says_so():
    record = Record({"x": {1, 2}})
    for _ in range(MOST_STEPS + 5):
        record.tried({"x": {1}}, "x")
    assert (record.tries, len(record.steps)) == (MOST_STEPS + 5, MOST_STEPS + 1)
    assert "leaves out 5 later steps" in record.film().frame(MOST_STEPS).description
    assert "Only the first 2,000" in repr(record)


def test_the_largest_record_fits_the_page():
    picture = Record({n: range(30) for n in range(200)}).picture()
    assert picture.width <= 820
    assert picture.height <= 481


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Record([1, 2]), "dictionary"),
        (lambda: Record({n: {1} for n in range(201)}), "200 variables"),
        (lambda: Record({"x": "red"}), "set or a list"),
        (lambda: Record({"x": [[1]]}), "set or a list"),
        (lambda: Record({"x": range(10**9)}), "up to 30"),
        (lambda: Record({n: {n} for n in range(31)}), "have 31"),
        (lambda: Record({"x": {1}}, SUDOKU), "place .*'x'"),
        (lambda: Record({"x": {1}}, {"x": (0, 0)}), r"Board\("),
        (lambda: Record({"x": {1}}, Board({"x": (-1, 0)})), "-1, 0"),
        (lambda: Record({"x": {1}}, Board({"x": (0, 0)}, [("x", "y")])), "place .*'y'"),
        (lambda: Record({"x": {1}}).note({"y": {1}}), "x and y"),
        (lambda: Record({"x": {1}}).note({"x": {2}}), "full domains"),
        (lambda: Record({"x": {1, 2}}).tried({"x": {1, 2}}, "x"), "tried .*'x'"),
        (lambda: Record({"x": {1, 2}}).finish({"x": {1, 2}}), "See x"),
        (lambda: draw_colouring({"WA": "red"}, []), "each of WA"),
        (lambda: draw_colouring(ALL_RED | {"V": {"red"}}, []), "V is"),
        (lambda: draw_colouring(ALL_RED, [("WA", "NZ")]), "'NZ'"),
        (lambda: draw_houses([["a"], []], {"a": {1}}), "equal length"),
        (lambda: draw_houses([["a"]], {"a": 1}), "'a' needs a domain"),
        (lambda: queens({0: 0}), "Give a list"),
        (lambda: queens([0, 2]), "Column 1 has 2"),
        (lambda: queens([0], {(0, 1): "x"}), "0, 1"),
        (lambda: queens([0], ["x"]), "dictionary"),
        (lambda: effort({"mine": "many"}), "'many'"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises(CourseError, match=words):
        call()


def test_each_bar_is_as_long_as_its_count():
    plot = effort({"plain": 3051, "clever": 23})
    long, short = map(float, re.findall(r'width="([\d.]+)" height="20"', plot.svg))
    assert long / short == pytest.approx(3051 / 23, rel=0.02)
    assert repr(plot) == "Tries: plain, 3,051; clever, 23."


def test_finish_keeps_the_solution_even_of_a_full_record():
    record = Record({"x": {1, 2}})
    for _ in range(MOST_STEPS + 5):
        record.tried({"x": {1}}, "x")
    record.finish({"x": {2}})
    assert record.solution == {"x": 2}


def test_finish_may_find_no_solution():
    record = Record({"x": {1, 2}})
    record.finish(None)
    assert record.solution is None
    assert record.film().frame(1).description == "There is no solution."


def test_a_record_is_played_in_houses_of_one_size():
    record = Record({"red": {1, 2}, "blue": {1, 2}})
    record.finish({"red": {2}, "blue": {1}})
    film = record.film(lambda domains: draw_houses([["red", "blue"]], domains))
    first, last = map(film.frame, film.steps)
    assert words_in(first) == ["1", "red", "blue", "2", "red", "blue"]
    assert words_in(last) == ["1", "blue", "2", "red"]
    assert (first.width, first.height) == (last.width, last.height)


def test_a_colouring_has_a_line_for_each_conflict():
    borders = [("WA", "NT"), ("NT", "Q")]
    assert draw_colouring(ALL_RED, borders).svg.count("<line") == 2
    assert repr(draw_colouring(ALL_RED | {"Q": "blue"}, borders)).endswith("sides of WA–NT.")
    assert repr(draw_colouring(ALL_RED | {"NT": "blue"}, borders)).startswith("Solved.")


def test_four_queens_have_the_attacks_that_pairs_do():
    for rows in product(range(4), repeat=4):
        pairs = sum(abs(rows[a] - rows[b]) in (0, b - a) for a, b in combinations(range(4), 2))
        assert f"with {pairs} attack" in repr(queens(rows))
        assert ("<line" in queens(rows).svg) == (pairs > 0)


def test_queens_take_notes_and_clicks():
    picture = queens([1, None], {(0, 1): "<b>", (1, 0): 0, (1, 1): ""}, clickable=True)
    assert words_in(picture)[4:] == ["<b>", "0"]
    assert picture.svg.count("data-pick") == 4
    assert "data-pick" not in queens([1, None]).svg


def test_a_thousand_queens_are_counted_and_drawn_as_dots():
    picture = queens(range(1000))
    assert "499,500 attacks" in repr(picture)
    assert picture.svg.count("h0") == 1000
