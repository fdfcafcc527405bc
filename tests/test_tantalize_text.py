"""Reading problems: slips, untidy files, the dialogue, the terminal and the widgets."""

import io
import random
import re
from xml.etree import ElementTree

import pytest

from coursekit import CourseError, tantalize
from coursekit.cli import main
from coursekit.tantalize import example, solve, views
from coursekit.tantalize.dialogue import Dialogue


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("knight", "SHORTEST", "SHORTETS", "SHORTEST?"),
        ("knight", "SOLVE", "SLOVE", "SOLVE?"),
        ("knight", "X = 1. Y = 1. END.", "X = 1. Y = 1. EDN.", "END?"),
        ("knight", "SHORTEST.", "SHORTEST. DISTANCE. DYNAMIC.", "SHORTEST and DYNAMIC"),
        ("knight", "SHORTEST.", "DYNAMIC.", "RATING"),
        ("knight", "SHORTEST.", "MAXIMUM RATING.", "PRIORITY"),
        ("knight", "SHORTEST.", "PRIORITY = 5.", "PRIORITY = 0 & 100"),
        ("knight", "X < 1.", "X < 1; SAY = OOPS.", "SAY = OOPS"),
        ("knight", "X IS = X + 2. Y IS = Y - 1.", "X > 2.", "X > 2"),
        ("knight", "START & ESE & SSE", "START & ESE & ESE", "twice"),
        ("water-jugs", "SMALL = 5", "SMAL = 5", "SMALL?"),
        ("water-jugs", "MIN(LARGE", "MIN(LRAGE", "LARGE?"),
        ("water-jugs", "SMALL & LARGE\n", "SMALL & LAGE\n", "LARGE?"),
        ("water-jugs", "SMALL = 5", "SMALL = LARGE", "SMALL IS = LARGE"),
        ("monkey", "HIGH; MONKEY = MIDDLE", "HIGH; MONKEY = MIDLE", "MIDDLE?"),
        ("monkey", "BOX; LEVEL = HIGH", "BOX; LEVEL IS = FLOOR", "LEVEL = FLOOR"),
        ("monkey", "HIGH; LEVEL = FLOOR", "HIGH; LEVEL = FLOR", "FLOOR?"),
        (
            "monkey",
            "MONKEY IS = BOX.\nEND.\n* And",
            "MONKEY = BOX.\nEND.\n* And",
            "IS after MONKEY",
        ),
        ("monkey", "BESIDE BOX; LEVEL", "BESIDE BOKS; LEVEL", "BESIDE BOX?"),
        ("water-jugs", "SMALL = 0. LARGE = 0.", "SMALL = 0, LARGE = 0.", "full stop"),
        ("missionaries", "M - BOAT. C", "M - BOAT; C", "full stop"),
        ("knight", "START & ESE", "START, ESE", "START & ESE"),
        (
            "eight-queens",
            "RISING IS =",
            "SUM IS = SUM + 1. RISING IS =",
            "SUM = 0",
        ),
        ("zebra", "PET = DOG", "PET = DOG OR FOX", "DOG & FOX"),
        ("old-hindu", "NOT HIS ESCAPE", "NOT HIS ESCAP", "HIS ESCAPE?"),
        ("old-hindu", "EVERY ACTION", "EVERY ACTON", "EVERY ACTION?"),
        ("invoices", "BEST IS = GAP", "TOTAL IS = GAP", "TERMINATE"),
        ("school-colours", "HAT = PINK.", "HAT = PNIK.", "PINK?"),
        ("school-colours", "SCHOOL = ST IDA;", "SCHOOLS = ST IDA;", "SCHOOL?"),
        ("school-colours", "(NUMBER) = 4", "(NUMBER) = 3", "(NUMBER) = 4"),
        ("zebra", "NEXT TO; PET = FOX", "NEXT TOO; PET = FOX", "NEXT TO?"),
        ("zebra", "NEXT TO; PET = FOX", "NEXT TO IN HOSE; PET = FOX", "HOUSE?"),
        ("zebra", "HOUSE = 3", "HOUSE = 7", "HOUSE is never 7"),
        ("zebra", "REQUIREMENTS.", "REQUIREMENTS. SHORTEST.", "SHORTEST"),
    ],
)
def test_a_slip_gets_its_line_and_its_mend(name, old, new, words):
    text = example(name)
    with pytest.raises(CourseError) as caught:
        solve(text.replace(old, new, 1))
    line = text[: text.index(old)].count("\n") + 1
    assert str(caught.value).startswith(f"Line {line}: ") and words in str(caught.value)


@pytest.mark.parametrize("name", tantalize.EXAMPLES)
def test_any_end_left_out_or_doubled_is_an_error(name):
    text = example(name)
    for end in re.finditer(r"\bEND\.", text):
        for replacement in ("", "END. END."):
            with pytest.raises(CourseError):
                tantalize.read(text[: end.start()] + replacement + text[end.end() :])


@pytest.mark.parametrize("name", ["konigsberg", "zebra", "invoices"])
def test_files_as_people_save_them(name, tmp_path):
    text, file = example(name), tmp_path / "my problem.txt"
    for data in [
        text.lower().replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace("\n", "  \n\n\t").encode("utf-16"),
        f"My homework\n\n{text}".replace(";", ",").replace("'", "’").encode("cp1252"),
        text.replace(".\n", "\r").replace(" = ", "=").encode(),
    ]:
        file.write_bytes(data)
        assert str(solve(tantalize.load(file))) == str(solve(text))


def test_mangled_problems_give_an_answer_or_a_course_error():
    rng, answered = random.Random(3), 0
    for name in tantalize.EXAMPLES * 40:
        words = re.findall(r"\w+|\S|\s+", re.sub(r"(?m)^\*.*\n", "", example(name)))
        strays = ["", "DISTANCE.", "BACKTRACK = 2.", "NOT ", "EACH = GOAL;", "TRY AGAIN", "1.5"]
        words[rng.randrange(len(words))] = rng.choice(words + strays * 20)
        try:
            answer = solve("".join(words), limit=60)
        except CourseError:
            continue
        answered += 1
        film = answer.film()
        ElementTree.fromstring(film.frame(film.steps[-1]).svg)
        assert str(answer) and answer._repr_html_()
    assert answered > 50


def test_the_dialogue_asks_the_papers_questions(data):
    def questions(name):
        dialogue = Dialogue()
        for line in tantalize.load(data / f"tantalize/{name}.txt").splitlines():
            dialogue = dialogue.after(line)
        assert not dialogue.question and solve(dialogue.text)
        return list(dict.fromkeys(question for question, _ in dialogue.turns))[2:]

    assert questions("old-hindu") == [
        "ACTION = ?",
        "TYPE IN SHARED FILE",
        "TYPE IN A DESCRIPTION OF HIS ESCAPE",
        "DESCRIBE ILLEGAL CONDITIONS",
        "TYPE IN GOAL",
        "WHICH ITEMS DEFINE THE STATE OF THE PROBLEM\nITEM = ?",
    ]
    asked = questions("school-colours")
    assert asked[:2] == ["SELECT = ?", "TYPE IN HATS\nSELECT NAME = ?"] and len(asked) == 10


def test_the_terminal_mends_slips_and_saves_over_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken.txt").write_text("mine")
    lines = example("water-jugs").replace("SMALL = 5", "SMAL = 5").splitlines()
    typed = [lines[0], "SHORTETS", *lines[1:], "SMALL = 5. END.", "taken", "jugs"]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed) + "\n"))
    assert main(["tantalize"]) == 0
    said = capsys.readouterr().out
    assert "Did you mean SHORTEST?" in said and "Line 8: nothing uses SMAL" in said
    assert (tmp_path / "taken.txt").read_text() == "mine"
    assert (tmp_path / "jugs.txt").read_text() == example("water-jugs")
    assert main(["tantalize", "jugs.txt"]) == 0
    assert capsys.readouterr().out in said
    assert main(["tantalize", "taken.txt"]) == main(["tantalize", "missing.txt"]) == 2


def test_the_interview_solves_and_saves(tmp_path):
    *begun, last = example("water-jugs").splitlines()
    talk = views.interview("\n".join(begun))
    assert "WHICH ITEMS" in talk.caption.value
    talk.box.enter("SMALL & LAGRE")
    assert "Did you mean LARGE?" in talk.caption.value and talk.box.value == "SMALL & LAGRE"
    talk.box.enter(last)
    assert talk.answer and "Found" in talk.caption.value and not talk.box.value
    talk.name.value = str(tmp_path / "a.txt")
    talk._save()
    assert tantalize.load(tmp_path / "a.txt") == example("water-jugs")


def test_actions_by_hand_follow_the_solvers_rules():
    game = views.by_hand(example("missionaries"))
    game.make("ONE M")
    assert "illegal" in game.caption.value and len(game.path) == 1
    for name in solve(example("missionaries")).solutions[0].actions:
        game.make(name)
    assert "meets the goal, after 11" in game.caption.value


def test_a_grid_by_hand():
    game = views.by_hand(example("smith-robinson-jones"))
    game.pick("0 3")  # a cross for Smith as the driver
    game.check()
    assert "do not support" in game.caption.value
    game.pick("0 3")
    assert [game.grid.mark(0, job) for job in (3, 4, 5)] == ["✓", "✗", "✗"]
    game.pick("0 4")
    assert [game.grid.mark(0, job) for job in (3, 4, 5)] == ["✓", "✗", "✗"]
    assert "follows from your tick for SMITH with DRIVER" in game.caption.value
    for _ in range(20):
        game.hint()
    assert "Solved" in game.caption.value


def test_route_maps_and_the_plot():
    answers = {"<knight>": solve(example("knight"))}
    picture = views.routes(answers, "x", "y")
    assert picture.description == "<knight>: 6 moves, 64 examined" and "<knight>" not in picture.svg
    with pytest.raises(CourseError, match="whole numbers"):
        views.routes(answers, "x", "z")
    plot = views.shrinking({"train": example("smith-robinson-jones")})
    assert list(plot.lines["train"].values()) == [36, 12, 4, 2, 1]


def test_every_clue_can_be_read_on_the_grid():
    long = "HOUSE = 1; " * 12 + "NATION = NORWAY."
    text = example("zebra").replace("HOUSE = 3.", "HOUSE = 3. " + "HOUSE = 2. " * 9 + long)
    shown = views.by_hand(text).screen.value.replace("\xa0", " ")
    assert "24  NATION = NORWAY; NEXT TO" in shown
    assert "…" not in shown


@pytest.mark.parametrize(
    "words, states", [("EVERY ACTION. PRIOR MOVES.", 26), ("CHECK. SINGLE ACTIONS.", 8)]
)
def test_a_state_that_is_met_by_many_routes_is_counted_once(words, states):
    text = example("water-jugs").replace("SMALL = 2.", "SMALL = 9.").replace("PRIOR MOVES.", words)
    assert solve(text).reason.startswith(f"Only {states} ")
