"""The interpreter, against the paper's statements and against plain Python."""

import math
import random
import re
from fractions import Fraction
from itertools import permutations
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import networkx as nx
import pytest

from coursekit import CourseError, codil
from coursekit.checks import check, exercises
from coursekit.checks.masters import read_master
from coursekit.classroom import proofs
from coursekit.codil import views
from coursekit.codil.advice import WRONG_JOINS
from coursekit.core.codil import Bound, holds


def newest(text, **options):
    run = codil.run(text, **options)
    assert run, run
    return dict(run.facts)


def is_true(facts, test):
    return codil.run(f"{facts}\n{test}; SAY = YES.").printed == ["YES"]


def test_only_the_last_item_is_obeyed_and_a_false_one_ends_the_statement():
    run = codil.run("X = 1. X = 2; Y = 5. X = 1; Z = 6. X = 3.")
    assert run.facts == [("X", 1), ("Z", 6), ("X", 3)]
    assert [step.decision for step in run.steps] == ["obeyed", "false", "true", "obeyed", "obeyed"]


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        ("X = 2", True),
        ("X = 1", False),  # hidden
        ("X = 2.0", True),
        ("X = 5 & 2", True),
        ("X <> 5 & 2", False),
        ("X NOT 5", True),
        ("X >= 2; X <= 2", True),
        ("X (NUMBER) = 2", True),
        ("Q (NUMBER) = 0", True),
        ("X (REPEATS) = 0; Y (REPEATS) = 1", True),
        ("X IS = Y - 5", True),
        ("X IS <> Q", False),
        ("Q <> 1", False),
        ("Q < 1", False),
        ("NOT Q = 1", True),
        ("APE", True),
        ("NOT APE", False),
        ("PET = big  cat", True),
        ("PET > 1", False),
        ('PET = "Big cat"', True),
    ],
)
def test_comparisons(test, expected):
    assert is_true("X = 1 & 2. Y = 7 & 7. APE. PET = BIG CAT.", test) == expected


def test_a_bound_makes_true_just_what_it_implies():
    orders = {"<": "<", "<=": "<=", ">": ">", ">=": ">=", "=": "==", "<>": "!="}
    halves = [Fraction(n, 2) for n in range(-8, 9)]
    for bound in ("<", "<=", ">", ">="):
        for relation, python in orders.items():
            for value in (-1, 0, 1):
                certain = all(eval(f"x {python} {value}") for x in halves if eval(f"x {bound} 0"))
                assert holds(Bound(bound, 0), relation, value) == certain


def test_arithmetic_agrees_with_pythons():
    rng = random.Random(1)

    def formula(depth):
        if not depth:
            return rng.choice(["A", "B C", "3", "0.5", "-A"])
        a, b = formula(depth - 1), formula(rng.randrange(depth))
        forms = [f"{a} + {b}", f"{a}-{b}", f"{a} * {b}", f"({a})/7", f"ABS({a})", f"MIN({a}, {b})"]
        return rng.choice(forms)

    for _ in range(200):
        text = formula(4)
        expected = eval(text.replace("B C", "B"), {"A": 4, "B": -2.5, "ABS": abs, "MIN": min})
        assert math.isclose(
            newest(f"A = 4. B C = -2.5. R IS = {text}.")["R"], expected, abs_tol=1e-9
        )
    assert is_true("X IS = 0.1 + 0.2. Y IS = 1 / 3 * 3.", "X = 0.3; Y = 1")


def test_a_sum_with_an_unknown_name_does_nothing():
    assert codil.run("X = 1. X IS = X + Q. X BECOMES Q.").facts == [("X", 1)]


def test_one_file_is_data_condition_and_command():
    run = codil.run("""
        CREATE = CAT. ANIMAL = LION. ANIMAL = TIGER. END.
        CREATE = MAMMAL. CAT. ANIMAL = APE. END.
        EACH = MAMMAL; PRINT = ANIMAL.
        MAMMAL; SAY = TOO SOON.
        CAT.
        MAMMAL; PRINT = CAT.
    """)
    assert run.facts == [("ANIMAL", "LION"), ("ANIMAL", "TIGER")]
    assert run.printed == [f"ANIMAL = {a}." for a in ("LION", "TIGER", "APE", "LION", "TIGER")]


def test_recursion_uses_the_facts_as_a_stack():
    text = """
        CREATE = STEP. N IS = N - 1. FACTORIAL. DELETE = N. F BECOMES F * N. END.
        CREATE = FACTORIAL. N = 0; F = 1. N > 0; STEP. END.
        N = 20. FACTORIAL.
    """
    assert codil.run(text).facts == [("N", 20), ("F", math.factorial(20))]


def test_a_recursive_search_of_records_finds_what_networkx_does():
    tree = nx.bfs_tree(nx.random_labeled_tree(12, seed=3), 0)
    records = "".join(f"PARENT = {a}, CHILD = {b}. " for a, b in tree.edges)
    for person in tree:
        run = codil.run(f"""
            CREATE = FAMILY. {records} END.
            CREATE = BELOW. EACH = FAMILY; PARENT IS = WHO; VISIT. END.
            CREATE = VISIT. WHO IS = CHILD. PRINT = WHO. BELOW. DELETE = WHO. END.
            WHO = {person}. BELOW.
        """)
        assert sorted(run.printed) == sorted(f"WHO = {n}." for n in nx.descendants(tree, person))


def test_the_facts_hold_31_unless_told_otherwise():
    assert len(codil.run("X = 1. " * 31).facts) == 31
    full = codil.run("X = 1.\n" * 32)
    assert full.outcome == "limit" and "Line 32" in full.reason and len(full.facts) == 31
    assert len(codil.run("$FACTS = 40. " + "X = 1. " * 40).facts) == 40


def test_forgetting_drops_only_what_is_not_used():
    facts = newest("$FORGET = 4. OLD = 1. KEPT = 1. " + "KEPT = 1; X = 2. " * 50)
    assert facts == {"KEPT": 1, "X": 2}


def test_contemplate_puts_every_jumble_in_a_working_order():
    steps = ["A IS = X + 1.", "B IS = 2 * A.", "C IS = A + X.", "D IS = B * C.", "E IS = D - A."]
    for jumble in permutations(steps):
        run = codil.run(f"CREATE = F. {' '.join(jumble)} END. X = 3. REMEMBER = F. CONTEMPLATE.")
        assert dict(run.facts)["E"] == 52 and len(run.facts) == 6
        assert newest("X = 3. " + " ".join(text for text, _ in run.memory))["E"] == 52
        activities = [activity for _, activity in run.memory]
        assert activities == sorted(activities, reverse=True)


def test_a_full_memory_loses_its_least_active_and_says_so():
    run = codil.run("""
        CREATE = F. Q = 1; A = 1. B = 2. END.
        REMEMBER = F. MEMORY. $MEMORY = 1.
    """)
    assert run.memory == [("B = 2.", 1)] and "lost 1 statement, such as Q = 1; A = 1." in run.reason


@pytest.mark.parametrize(
    ("text", "outcome", "words"),
    [
        ("CREATE = A. A. END. A.", "limit", "200 files"),
        ("CREATE = A. A; X = 1. END. A; Y = 1.", "limit", "200 files"),
        ("CREATE = A. A. END. EACH = A; X = 1.", "limit", "itself"),
        (
            "CREATE = R. X = 1. END. CREATE = A. EACH = R; $FORGET = 2. EACH = R; A. END. A.",
            "limit",
            "200",
        ),
        (
            "X = 2.\nCREATE = A.\nX BECOMES X * X. A. END. A.",
            "limit",
            "Line 3 in A:",
        ),
        ("X = 0.5. CREATE = A. X BECOMES X * X. A. END. A.", "limit", "500 digits"),
        (
            "N = 40. CREATE = A. N > 0; B. END. "
            "CREATE = B. N BECOMES N - 1. A. A. N BECOMES N + 1. END. A.",
            "limit",
            "100,000 items",
        ),
        ("CREATE = F. A IS = A + 1. END. A = 0. REMEMBER = F. CONTEMPLATE.", "limit", "$FACTS"),
        ("X = 0.\nY IS = 1 / X.", "fault", "Line 2:"),
        ("X = RED. Y IS = X + 1.", "fault", "RED"),
        ("CREATE = ANIMALS. END. EACH = ANIMAL; PRINT.", "fault", "ANIMALS"),
        ("NOT X.", "fault", "NOT X"),
        ("CREATE = F. SAY = HI. END. F; X = 1.", "fault", "SAY = HI"),
    ],
)
def test_trouble_ends_the_run_with_a_message(text, outcome, words):
    run = codil.run(text)
    assert not run and run.outcome == outcome and words in run.reason
    film = run.film()
    assert run.reason in film.frame(film.steps[-1]).description


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\nX = X + 1", "Line 2: .*X IS = X"),
        ("X IS 3", "comparison"),
        ("X IS = (1 + 2", "brackets"),
        ("X = 1,200", "1200"),
        ("X = 1 Y = 2", "semicolon"),
        ("X (NUMBR) = 2", r"NUMBER\?"),
        ("X > Y", "X IS > Y"),
        ("A + B = 3", "one name"),
        ("PRINT = X; Y = 1", "PRINT = X .*last"),
        ("PRINT X", "PRINT = X"),
        ("$FORGT = 3", r"\$FORGET\?"),
        ("CREATE = F.\nX = 1.", "Line 1: .* F .*END"),
        ("END.", "Line 1: .*CREATE"),
        ("OBTAIN = ZOO", "%%codil zoo"),
        ("CREATE = PRINT. END.", "Line 1: PRINT"),
        ("X = 1;" * 1000, "5,000"),
        ("X" * 1_000_001, "1,000,000"),
        (None, "None"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_text_that_cannot_be_read(text, words):
    with pytest.raises(CourseError, match=words):
        codil.run(text)


def test_a_likely_slip_is_remarked_on():
    run = codil.run("CREATE = MAMMAL. LEGS = 4. END.\nMAMAL; SAY = YES.\nCONTEMPLAT.")
    assert run and "Line 2: is MAMAL a slip for MAMMAL?" in run.reason
    assert "Line 3: is CONTEMPLAT a slip for CONTEMPLATE?" in run.reason
    assert "Is IS missing?" in codil.run("A = 1. B = 1. A <> B; C = 1.").reason
    assert "only a test" in codil.run("A = 1. A IS = A + 1; B = 2.").reason
    assert "slip" not in codil.run("POINT = 1. POINT = 1; WINGS = 2; X = 1.").reason


def test_text_as_people_type_it():
    clean = codil.run("PRICE = 2.5.\nPRICE >= 2; COST IS = PRICE * 2 - 1.\n").facts
    for text in [
        "\ufeff  price=2.5\r\n\r\n* a remark. x = 1\r\nPrice ≥ 2,\r\n\tcost is=price×2 − 1..",
        "PRICE\xa0= 2.50: PRICE >= 2\n; COST IS = PRICE*2-1",
    ]:
        assert codil.run(text).facts == clean


def test_mangled_text_gives_a_run_or_a_course_error():
    rng = random.Random(2)
    text = """CREATE = F. A IS = (X + 1) / Y. X > 0; X BECOMES X - 1. X (NUMBER) < 9; F. END.
        X = 3 & 2. Y > 1. NOT F; SAY = "HI". EACH = F; PRINT = A. REMEMBER = F. CONTEMPLATE."""
    words = re.findall(r"\w+|\S|\s", text)
    for _ in range(600):
        mangled = words[:]
        for _ in range(rng.randint(1, 4)):
            mangled[rng.randrange(len(words))] = rng.choice([*words, "", "²", "٣", "\0", "MEMORY"])
        try:
            run = codil.run("".join(mangled), limit=300)
        except CourseError:
            continue
        film = run.film()
        assert ElementTree.fromstring(film.frame(rng.choice(film.steps)).svg) is not None
        assert run._repr_html_()


def test_the_player_shows_the_item_the_decision_and_the_facts():
    run = codil.run(
        'CREATE = F. N = "<b>". END. X = 1. X = 2; Y = 1. EACH = F; PRINT = N. Z IS = Q.'
    )
    frames = [run.film().frame(step) for step in run.film().steps]
    assert len({(frame.width, frame.height) for frame in frames}) == 1
    assert [frame.description.partition(": ")[2] for frame in frames] == [
        "X = 1 is last, so it is obeyed. X = 1 joins the facts.",
        "X = 2 is false: the facts have X = 1. That ends the statement.",
        "the next record of F goes on the facts: N = <b>.",
        "PRINT = N is last, so it is obeyed.",
        "Z IS = Q is last, but Q is not known, so nothing is done.",
    ]
    assert "&lt;b&gt;" in frames[2].svg and "N = <b>" not in frames[2].svg + run._repr_html_()


def test_the_workbench_follows_its_text():
    bench = views.workbench("X = 1.")
    bench.editor.value = "X = 1. X = 1; Y = 7."
    assert "Y = 7 joins the facts" in bench.caption.value
    bench.editor.value = "X = = 1"
    assert "Line 1" in bench.caption.value


@pytest.mark.parametrize(
    "text, printed",
    [
        ("X IS = MIN(1,.5).", "0.5"),
        ("X = 1 &.5.", "0.5"),
        ("X = 12345678901.25.", "12345678901.25"),
        ("X IS = -1 / 1024 / 1024.", "-0.00000095367431640625"),
        ("X IS = 100000000000000 + 1 / 3.", "100000000000000.333"),
        ("X IS = 1 - 1 / 30000000000000.", "0.9999999999999667"),
        (f"X = {'9' * 500}.", "9" * 500),
        ("P = 2. X IS = P *\n3.", "6"),
        ("P = 2. X IS = P\n+ 3\n/ 2.", "3.5"),
        ("P = 2. X IS = P\n* The price is P\n*****\n", "2"),
        ("P = 2. X IS = P.\n* 3.\n", "2"),
    ],
)
def test_numbers_are_read_and_printed_whole(text, printed):
    assert codil.run(text + " PRINT = X.").printed == [f"X = {printed}."]


@pytest.mark.parametrize(
    "text, message",
    [
        ("PRICE = 2. TOTAL IS = PRICE\n* 3.", "Line 2: .* move the . to the end"),
        ("A = 2. RATE = 3.\nT BECOMES A\n\n* (RATE + .5)", "Line 4: .* the sum on line 2"),
        (f"X = {'9' * 600}.", "500 digits"),
        (f"X IS = 1 + {'9' * 600}.", "500 digits"),
    ],
)
def test_text_with_two_meanings_or_too_many_digits_is_refused(text, message):
    with pytest.raises(CourseError, match=message):
        codil.run(text)


@pytest.mark.parametrize(
    "words",
    ["Hello, world.", "It’s 2 × 3!", "Why? Note: a; b & c.", "  Straße  (é", "* IS END", "007", ""],
)
def test_quoted_text_is_said_as_it_was_typed(words):
    run = codil.run(f'say = "{words}"\n* say\nx = “{words}”. say is = x. print = x')
    assert run.printed == [words, words, f"X = {words}."]
    assert run.reason == "4 decisions made."


def test_quoted_text_is_compared_in_capitals():
    assert is_true('PET = "Big  cat". L IS = JOIN("big ", "CAT").', "PET = BIG CAT; PET IS = L")
    assert codil.run('PET = "Big cat".').facts == [("PET", "BIG CAT")]
    assert codil.run('CREATE = F. A = 1. END. EACH = "f"; PRINT = "a".').printed == ["A = 1."]


def test_join_agrees_with_pythons():
    rng = random.Random(4)
    pieces = {'"a, B."': "a, B.", '" ("': " (", "N": "3", "N / 2": "1.5", "MAX(N, 7)": "7"}
    pieces |= {"W": "RED", "Q": "Leo", "B": "> 2", "N (NUMBER)": "1", "JOIN (NUMBER)": "0"}
    for _ in range(100):
        chosen = rng.choices(list(pieces), k=rng.randint(1, 6))
        run = codil.run(f'N = 3. W = red. Q = "Leo". B > 2. SAY IS = JOIN({", ".join(chosen)}).')
        assert run.printed == ["".join(pieces[one] for one in chosen)]


def test_a_join_that_cannot_be_made():
    unknown = codil.run('SAY IS = JOIN("Room ", N).')
    assert not unknown.printed and "N is not known" in unknown.steps[0].caption()
    assert "RED is a word" in codil.run('N = RED. SAY IS = JOIN("a", N + 1).').reason
    doubling = codil.run('L = "a". CREATE = F. L BECOMES JOIN(L, L). F. END. F.')
    assert doubling.outcome == "limit" and "5,000 characters" in doubling.reason


@pytest.mark.parametrize(
    "words",
    ["Hello, world", "Hello, world!", "Why?", "One; two", "1,200 cats", "Dogs' (old) day", "50%"],
)
def test_the_mend_for_punctuation_in_say_works(words):
    with pytest.raises(CourseError, match="put them in quotes") as caught:
        codil.run(f"X = 1. X = 1; SAY = {words}.")
    assert ("A comma" in str(caught.value)) == bool(re.search("[,;]", words))
    assert codil.run(str(caught.value).rpartition("quotes: ")[2]).printed == [words.upper()]


@pytest.mark.parametrize(
    "text, message",
    [
        ("SAY = 'Hi there'", 'SAY = "HI THERE"'),
        ("SAY = Hi. How are you?", "A full stop or a colon ends"),
        ("SAY = Score: 3", "A full stop or a colon ends"),
        ('SAY = "Hi', "no partner"),
        ('SAY = "a "b" c"', "one pair of quotes"),
        ('SAY IS = "Room " & N', "one JOIN"),
        ('SAY IS = JOIN("Room (" N)', "one JOIN"),
        ("SAY = HI, X = 1", "is obeyed.$"),
    ],
)
def test_other_slips_in_saying(text, message):
    with pytest.raises(CourseError, match=message):
        codil.run(text)


def test_a_say_that_may_not_say_what_was_meant_is_remarked_on():
    assert "RUN is taken as a fact" in codil.run("SAY = Note: run.").reason
    assert "says the word N" in codil.run('N = 1. SAY = "Room" & N.').reason
    sound = codil.run("CREATE = F. SAY = It's me. END. SAY = HI. F. SAY = HO. APE. APE; X = 1.")
    assert sound.printed == ["HI", "IT'S ME", "HO"] and sound.reason.endswith("decisions made.")


PETS = 'CREATE = PETS.\nNAME = "Zoë", AGE = 2.5.\nNAME = REX.\nEND.\nSAY = ONLY A TRIAL.\n'
LISTING = 'OBTAIN = "My pets.txt". EACH = PETS; PRINT = NAME.'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_obtain_brings_the_files_of_a_text_on_disk(encoding, tmp_path):
    (tmp_path / "My pets.txt").write_bytes(PETS.replace("\n", "\r\n").encode(encoding))
    assert codil.run(LISTING, folder=tmp_path).printed == ["NAME = Zoë.", "NAME = REX."]


def test_a_cell_and_the_workbench_obtain_from_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("My pets.txt").write_text(PETS, encoding="utf-8")
    magics = []
    shell = SimpleNamespace(user_ns={}, register_magic_function=lambda f, *_: magics.append(f))
    codil.load_ipython_extension(shell)
    assert magics[0]("", LISTING).printed == ["NAME = Zoë.", "NAME = REX."]
    assert codil.run(LISTING).reason in views.workbench(LISTING).verdict.value


def test_a_text_obtains_from_its_own_folder_and_each_is_read_once(tmp_path):
    (tmp_path / "in").mkdir()
    for n in range(40):
        (tmp_path / f"in/{n}.txt").write_text(f'OBTAIN = "{n + 1}.txt".\n' * 2)
    (tmp_path / "in/40.txt").write_text("CREATE = F. X = 1. END.")
    assert newest('OBTAIN = "in/0.txt". F.', folder=tmp_path) == {"X": 1}


@pytest.mark.parametrize(
    "name, message",
    [
        ('"a.txt"', "in a.txt, line 1: in b.txt, line 2: a.txt obtains b.txt obtains a.txt"),
        ('"slip.txt"', "^Line 1: in slip.txt, line 2: "),
        ('"slip"', "Did you mean slip.txt"),
        ('"records.txt"', "creates no file"),
        ('"word.docx"', "not plain text"),
        ('"0.txt"', "50 files"),
        *((f'"{odd}"', "there is no file") for odd in ["", ".", "no/such", "a\0/b", "x" * 999]),
        *((bare, "goes in quotes") for bare in ["a.txt", "in/a", "A"]),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_cannot_be_obtained(name, message, tmp_path):
    texts = {f"{n}.txt": f'OBTAIN = "{n + 1}.txt"' for n in range(60)} | {
        "a.txt": 'OBTAIN = "b.txt"',
        "b.txt": '\nOBTAIN = "./a.txt"',
        "slip.txt": "CREATE = F.\nX = X + 1.\nEND.",
        "records.txt": "NAME = REX.",
        "word.docx": "PK\3\4\0\0",
    }
    for file, text in texts.items():
        (tmp_path / file).write_text(text)
    with pytest.raises(CourseError, match=message):
        codil.run(f"OBTAIN = {name}.", folder=tmp_path)


def test_a_mark_does_not_depend_on_the_disk(tmp_path, monkeypatch):
    exercise = exercises()["codil.fare"]
    master = read_master(Path(__file__).parents[1] / "solutions/08-codil.ipynb")
    answer = master.solution("codil.fare").replace("CREATE =", 'OBTAIN = "a.txt". CREATE =', 1)
    monkeypatch.chdir(tmp_path)
    without = proofs.verdict_on(exercise, master, answer, False)
    Path("a.txt").write_text("CREATE = SPARE. X = 1. END.")
    beside = proofs.verdict_on(exercise, master, answer, False)
    assert not beside and beside.message == without.message and "stand by itself" in beside.message


def pet(statements, trial=""):
    return check("codil.pet", f"CREATE = PET.\n{statements}\nEND.\n{trial}")


@pytest.mark.parametrize(
    ("statements", "join"),
    [
        ("MAMMAL AND WEIGHT < 50; NOT WILD.", "AND"),
        ("mammal and weight < 50 and not wild.", "AND"),
        ("MAMMAL & WEIGHT < 50 & NOT WILD.", "&"),
        ("MAMMAL; WEIGHT < 50 && NOT WILD.", "&"),
        ("MAMMAL; WEIGHT < 50; NOT WILD OR ANIMAL = GOLDFISH.", "OR"),
        ("MAMMAL || ANIMAL = GOLDFISH.", "|"),
    ],
)
def test_a_check_names_tests_that_are_joined_as_in_other_languages(statements, join):
    verdict = pet(statements)
    assert verdict.mistake == f"joins with {join}"
    assert "Line 2: " in verdict.message
    assert verdict.message.count(WRONG_JOINS[join]) == 1


@pytest.mark.parametrize(
    ("statement", "join"),
    [
        ("X = 1 AND Y = 2; SAY = YES.", "AND"),
        ("X > 0 AND APE; SAY = YES.", "AND"),
        ("X IS > Y OR Y IS > X; SAY = YES.", "OR"),
        ("APE & X = 1; SAY = YES.", "&"),
        ("X > 0 & NOT APE; SAY = YES.", "&"),
        ("APE || X = 1; SAY = YES.", "|"),
    ],
)
def test_joined_tests_that_cannot_be_read_are_blamed_on_the_join(statement, join):
    with pytest.raises(CourseError, match="^Line 2: ") as caught:
        codil.run(f"X = 1. Y = 2. APE.\n{statement}")
    assert WRONG_JOINS[join] in str(caught.value)


@pytest.mark.parametrize("test", ["APE AND X = 1", "X = 1 AND APE"])
def test_joined_tests_that_read_as_one_are_remarked_on(test):
    run = codil.run(f"X = 1. APE.\n{test}; SAY = YES.")
    assert f"Line 2: {WRONG_JOINS['AND']}" in run.reason


def test_and_within_a_name_or_a_value_is_not_blamed():
    run = codil.run("MEAL = FISH AND CHIPS. MEAL = FISH AND CHIPS; SAY = SALT AND VINEGAR.")
    assert run.printed == ["SALT AND VINEGAR"]
    assert "Line" not in run.reason
    with pytest.raises(CourseError, match="needs IS"):
        codil.run("FISH AND CHIPS; X = X + 1.")


def test_a_check_does_not_blame_a_proper_use_of_and():
    assert pet("ANIMAL = CAT & DOG.").mistake != "joins with &"
    helper = "CREATE = SMALL AND TAME. WEIGHT < 50; NOT WILD. END. SAY = CATS AND DOGS."
    assert pet("* THIS OR THAT\nMAMMAL; SMALL AND TAME.", helper).mistake == "misses the goldfish"
    assert pet("MAMMAL; SMALL AND TAME.\nANIMAL = GOLDFISH.", helper)


@pytest.mark.parametrize(
    ("statements", "note"),
    [
        ("CREATE = BILL. EACH = BASKET; TOTAL IS = PRISE. END.", "is PRISE a slip for PRICE?"),
        ("CREATE = BILL. EACH = BASKET; NOT QUANTTY; X = 1. END.", "a slip for QUANTITY?"),
        ("CREATE = BILL. N IS = N + 1; X = 1. END.", "so it is only a test"),
        ("CREATE = BILL. N IS = N + 1; X = 1. BILL. END.", "so it is only a test"),
        ("CREATE = BILL. TOTAL = 0. END. BILLS.", "is BILLS a slip for BILL?"),
        ("CREATE = BILLS. TOTAL = 0. END. BILL.", "is BILL a slip for BILLS?"),
    ],
)
def test_a_wrong_verdict_passes_on_the_notes_of_the_run(statements, note):
    assert note in check("codil.total", statements).message


@pytest.mark.parametrize(
    ("name", "file", "mistake"),
    [
        ("codil.pet", "08-codil", "lets in the wild"),
        ("codil.euclid", "08-codil", "fills the facts"),
        ("machine.squares", "02-vector-computer", "one section only"),
        ("machine.squares", "02-vector-computer", "fault"),
    ],
)
def test_a_verdict_plays_the_programs_own_run(name, file, mistake):
    exercise = exercises()[name]
    master = read_master(Path(__file__).parents[1] / f"solutions/{file}.ipynb")
    for code in (exercise.wrong_code(mistake), master.solution(name)):
        assert len(proofs.verdict_on(exercise, master, code).film().steps) > 5


KINDS = "CREATE = CAT. A = 1. A = 2. END. CREATE = F. CAT; NOT B. A = 3. END. "


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("A = 2. F; X.", "CAT is true, NOT B is true and A = 3 is not reached. So F is true."),
        ("A = 2. B. NOT F; X.", "CAT is true, NOT B is false and A = 3 is false. So F is false."),
        (
            "A = 1. F; A = 3. F; CAT.",
            "CAT is false, NOT B is not reached and A = 3 is true. So F is true.",
        ),
    ],
)
def test_a_condition_is_drawn_as_it_was_last_tested(text, said):
    picture = views.condition(codil.run(KINDS + text), "f")
    assert picture.description == said
    assert len(ElementTree.fromstring(picture.svg))


@pytest.mark.parametrize(
    "text",
    [
        "X = 1.",
        "CREATE = F. X = 1. END. F.",
        "CREATE = F. END. F; X.",
        "CREATE = F. F. END. F; X.",
        f"CREATE = F. {'X. ' * 13} END. F; X.",
    ],
)
def test_a_condition_that_cannot_be_drawn_is_refused(text):
    with pytest.raises(CourseError):
        views.condition(codil.run(text), "F")
