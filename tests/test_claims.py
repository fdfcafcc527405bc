"""What the lessons' prose claims, and that a prediction's answer is out of sight.

A file in tests/claims/ is run in its lesson's kernel, in parts. Each part begins with a line that
quotes the prose, and says whether that is about the code above it or the code just below:

    # Above: Thirty-two moves
    assert greedy.cost == 32
"""

import re
from itertools import takewhile

import pytest
from test_notebooks import LESSONS, each, run_cells

from coursekit.classroom.notebooks import read
from tools.notebooks import ROOT


def code_below(cells, place):
    return list(takewhile(lambda cell: cell.cell_type == "code", cells[place + 1 :]))


def with_claims(path):
    """The lesson's code, with each claim in its place."""
    cells, file = read(path).cells, ROOT / f"tests/claims/{path.name[:2]}.py"
    parts = re.findall(
        r"(?ms)^# (Above|Below): (.*?)\n(.*?)(?=^# (?:Above|Below): |\Z)", file.read_text("utf-8")
    )
    assert parts, file
    sources = [[cell.source] if cell.cell_type == "code" else [] for cell in cells]
    for where, words, code in parts:
        places = [n for n, c in enumerate(cells) if c.cell_type == "markdown" and words in c.source]
        assert len(places) == 1, f"{len(places)} cells say: {words}"
        assert "assert" in code, words
        place = places[0] + (len(code_below(cells, places[0])) if where == "Below" else 0)
        sources[place].append(f"# {words}\n{code}")
    return [source for group in sources for source in group]


@pytest.mark.slow
@each(LESSONS)
def test_the_prose_is_true(path):
    run_cells(*with_claims(path))


@each(LESSONS)
def test_nothing_under_a_prediction_gives_it_away(path):
    cells = read(path).cells
    predictions = [n for n, cell in enumerate(cells) if "**Predict.**" in cell.source]
    assert predictions
    for place in predictions:
        rest = cells[place].source.partition("**Predict.**")[2]
        if "</details>" in rest and not rest.endswith("</details>"):
            continue  # the lesson has gone on to something else
        assert "<details>" in rest or code_below(cells, place), "a prediction needs an answer"
        for cell in code_below(cells, place):
            assert "assert " not in cell.source, cell.source
            for output in cell.outputs:
                assert output.get("data", {}).get("text/html", "").startswith("<details>"), (
                    cell.source
                )
