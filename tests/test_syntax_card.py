"""The syntax card's examples run, and its key words are the library's."""

import re
from itertools import permutations

import pytest

from coursekit import codil, tantalize
from coursekit.classroom.notebooks import read
from coursekit.codil.language import COMMANDS
from coursekit.tantalize.keywords import FILE_WORDS, KEYWORDS
from coursekit.tantalize.problem import ORDERS
from tools.notebooks import ROOT


def text_of(notebook):
    return "\n\n".join(cell.source for cell in read(ROOT / notebook).cells)


CARD = text_of("notebooks/syntax-card.ipynb")
WORDS = {*KEYWORDS, *FILE_WORDS}


def problems():
    """The three that stand side by side."""
    lines = CARD.split("```")[1].strip().splitlines()
    edges = [*(found.start() for found in re.finditer("SOLVE:", lines[0])), None]
    return ["\n".join(line[a:b] for line in lines) for a, b in zip(edges, edges[1:])]


def test_each_example_of_codil_prints_what_the_card_says():
    rows = re.findall(r"(?m)^\| `(.*?)` \| `(.*?)` \|", CARD.partition("**TANTALIZE:**")[0])
    assert len(rows) == 8
    for text, printed in rows:
        assert codil.run(text).printed == [printed]


def test_the_problems_are_solved():
    actions, choices, clues = problems()
    assert tantalize.solve(actions).solutions[0].actions == ["DOUBLE", "DOUBLE"]
    again = re.search("`(CREATE = GOAL.*?)`", CARD)[1]
    assert tantalize.solve(f"{actions}\n{again}").solutions[0].actions == ["DOUBLE"]
    pairs = [(s.rows[-1]["A"], s.rows[-1]["B"]) for s in tantalize.solve(choices).solutions]
    assert pairs == [(1, 3)]
    (solution,) = tantalize.solve(clues).solutions
    assert {"HOUSE": 2, "PET": "DOG", "DOOR": "BLUE"} in solution.rows


def test_the_key_words_are_the_librarys():
    table = CARD.partition("| Key words |")[2]
    listed = re.findall("`(.*?)`", " ".join(re.findall(r"(?m)^\| (`.*?) \|", table)))
    assert sorted(re.sub("( IS)? =.*", "", word) for word in listed) == sorted(WORDS)


@pytest.mark.parametrize("word", sorted({*COMMANDS, *ORDERS}))
def test_every_command_and_order_is_there(word):
    assert word in CARD


def test_the_examples_in_the_tasks_of_set_09_do_what_they_say():
    digits, largest = text_of("solutions/09-tantalize.ipynb").split("```")[1::2]
    rows = [solution.rows[-1] for solution in tantalize.solve(digits).solutions]
    assert [(row["A"], row["B"]) for row in rows] == [(1, 3), (3, 1)]
    assert [solution.rows[-1]["N"] for solution in tantalize.solve(largest).solutions] == [4, 9]


@pytest.mark.parametrize(
    "name",
    [
        "cows-and-bulls",
        "one-man-went-to-mow",
        "spellings",
        "stock",
        "bridge-and-torch",
        "send-more-money",
    ],
)
def test_set_09_runs_the_example(name):
    assert f'solve(tantalize.example("{name}"))' in text_of("exercises/09-tantalize.ipynb")


def test_set_08_builds_text_from_a_file_on_disk():
    cells = read(ROOT / "exercises/08-codil.ipynb").cells
    (cell,) = [c for c in cells if c.cell_type == "code" and 'OBTAIN = "' in c.source]
    assert "Emma, for 4 weeks." in cell.outputs[0].text


def test_just_three_secrets_fit_the_first_three_scores():
    def scores(secret):
        guesses = "1234", "5678", "2471"
        return [(sum(map(str.__eq__, g, secret)), len({*g} & {*secret})) for g in guesses]

    fitting = ["".join(s) for s in permutations("0123456789", 4) if scores(s) == scores("4271")]
    assert fitting == ["1472", "2174", "4271"]
