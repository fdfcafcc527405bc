"""The record of a learner's own domains, its pictures, and the plot of effort."""

from xml.etree import ElementTree

import pytest

from coursekit.errors import CourseError
from coursekit.logic import AUSTRALIA, SUDOKU, Board, Record
from coursekit.logic.record import MOST_STEPS
from coursekit.logic.views import effort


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
        (lambda: effort({"mine": "many"}), "'many'"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises(CourseError, match=words):
        call()


def test_each_bar_is_as_long_as_its_count():
    plot = effort({"plain": 3051, "clever": 23})
    assert [bar.get_width() for bar in plot.axes.patches] == [3051, 23]
    assert repr(plot) == "Tries: plain, 3,051; clever, 23."
