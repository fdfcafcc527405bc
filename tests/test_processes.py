"""The scheduler, and the piece loop's protocol."""

import random
from xml.etree import ElementTree

import pytest

from coursekit import CourseError
from coursekit.display import palette
from coursekit.pieces import Board, Shell, chess, pictures, piece_loop, xiangqi
from coursekit.processes import shell as shell_module
from coursekit.processes.pictures import Chart


def echo(me):
    while True:
        asker, words = yield
        me.send(asker, words)


def ask(shell, process, *request):
    shell.send(process, (shell, *request))
    return shell.flush()


@pytest.fixture
def shell():
    return Shell()


@pytest.fixture
def pawn(shell):
    return shell.spawn(chess.by_name, "pawn", (2, 2), "white")


def test_the_posts_transcript(shell, pawn):
    assert ask(shell, pawn, "location") == [(2, 2)]
    assert ask(shell, pawn, "move", (2, 4)) == [("yes", (2, 4))]
    assert ask(shell, pawn, "capture", (3, 5)) == [("yes", (3, 5))]
    assert ask(shell, pawn, "capture", (3, 6)) == [("no", (3, 5))]


def test_promotion_staying_put_and_done(shell, pawn):
    shell.send(pawn, ("promote", chess.rook, chess.bishop))
    assert shell.flush() == []
    assert ask(shell, pawn, "move", (2, 2)) == [("no", (2, 2))]
    assert ask(shell, pawn, "move", (8, 2)) == [("yes", (8, 2))]
    assert ask(shell, pawn, "capture", (2, 8)) == [("yes", (2, 8))]
    shell.send(pawn, "done")
    assert shell.run() and (pawn.is_alive, pawn.reason) == (False, "done")
    assert ask(shell, pawn, "location") == []


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (("move", (0, 3)), "invalid_destination"),
        (("capture", (2, 9)), "invalid_destination"),
        (("move", 2, 4), "unknown_message"),
        (("move", "e4"), "unknown_message"),
        (("dance",), "unknown_message"),
    ],
)
def test_a_bad_message_kills_that_piece_alone(shell, pawn, request_, reason, capsys):
    other = shell.spawn(chess.by_name, "king", (5, 1), "white")
    assert ask(shell, pawn, *request_) == [] and pawn.reason == reason
    assert reason in capsys.readouterr().out
    assert ask(shell, other, "location") == [(5, 1)] and not capsys.readouterr().out


def test_an_unknown_piece_and_a_learners_error_are_crashes(shell):
    def careless(me):
        return 1 / (yield)

    foo, divider = shell.spawn(chess.by_name, "foo", (2, 4), "white"), shell.spawn(careless)
    shell.watch(divider)
    shell.send(divider, 0)
    assert shell.run().outcome == "fault" and "unknown_piece, foo" in foo.report
    assert "ZeroDivisionError" in divider.report and "return 1 / (yield)" in divider.report
    shell.watch(foo)
    assert shell.flush() == [("down", divider, "ZeroDivisionError"), ("down", foo, "unknown_piece")]


def test_the_board_is_a_value(shell):
    ring = Board.from_drawing("...\n.#.\n...")
    king = shell.spawn(piece_loop, chess.king, chess.king, (1, 1), "white", ring)
    chariot = shell.spawn(piece_loop, chess.rook, chess.rook, (9, 1), "red", xiangqi.BOARD)
    assert ask(shell, chariot, "move", (9, 10)) == [("yes", (9, 10))]
    assert ask(shell, king, "move", (2, 2)) == [] and king.reason == "invalid_destination"
    assert Board.from_drawing(repr(ring)) == ring and len(ring) == 8


@pytest.mark.parametrize(
    "make",
    [
        lambda: Board.from_drawing("..\n."),
        lambda: Board.from_drawing("#"),
        lambda: Board.from_drawing(".x"),
        lambda: Board([(0, 1)]),
        lambda: Board(8),
        lambda: Board.rectangle(10**9, 8),
        lambda: Shell().spawn(None),
        lambda: Shell().send("pawn", 1),
        lambda: Shell().send(Shell().spawn(echo), 1),
    ],
)
def test_bad_input(make):
    with pytest.raises(CourseError):
        make()


def chatter(seed):
    def talker(me, shell):
        for n in range(3):
            me.send(shell, (me.name, n))
            me.send(me, "again")
            yield

    shell = Shell(seed)
    for name in "abc":
        shell.spawn(talker, shell, name=name)
    return shell


def test_a_seed_picks_an_interleaving_and_each_senders_order_holds():
    runs = [tuple(chatter(seed).flush()) for seed in [None, *range(30)]]
    assert runs == [tuple(chatter(seed).flush()) for seed in [None, *range(30)]]
    assert len(set(runs)) > 20
    assert all([n for who, n in run if who == "b"] == [0, 1, 2] for run in runs)


def test_waiting_for_one_sender_leaves_the_rest_in_order(shell):
    def fussy(me, friend):
        me.send(friend, (me, "first"))
        me.send(shell, [(yield friend), (yield), (yield)])

    process = shell.spawn(fussy, shell.spawn(echo))
    shell.send(process, "second")
    shell.send(process, "third")
    assert shell.flush() == [["first", "second", "third"]]


def test_a_message_is_a_copy(shell):
    def hoarder(me, things):
        for thing in (1, 2):
            things.append(thing)
            me.send(shell, things)

    shell.spawn(hoarder, mine := [])
    assert shell.flush() == [[1], [1, 2]] and mine == []


def test_deadlock(shell):
    def polite(me):
        yield (yield)

    a, b = shell.spawn(polite, name="a"), shell.spawn(polite, name="b")
    assert shell.run().outcome == "done"
    shell.send(a, b)
    shell.send(b, a)
    run = shell.run()
    assert run.outcome == "deadlock" and "a waits for b and b waits for a" in run.reason


def test_endless_exchanges_floods_and_loops_stop(shell, monkeypatch):
    def bounce(me):
        while True:
            me.send((yield), me)

    def flood(me):
        while True:
            me.send(me, 1)

    def spin(me):
        while True:
            pass

    def breed(me):
        me.spawn(breed), me.spawn(breed)

    shell.send(shell.spawn(bounce), shell.spawn(bounce))
    run = shell.run(limit=100)
    assert run.outcome == "limit" and len(run.events) < 110 < len(shell.run(limit=100).events)
    other = Shell()
    other.spawn(breed)
    assert other.run(limit=500).outcome == "limit"
    for body, reason, seconds in [(flood, "endless_turn", 60), (spin, "endless loop", 0.2)]:
        monkeypatch.setattr(shell_module, "SECONDS", seconds)
        world = Shell()
        process, bystander = world.spawn(body), world.spawn(echo)
        assert ask(world, bystander, "hello") + world.flush() == ["hello"]
        assert process.reason == reason


def test_the_player_shows_the_mailboxes_as_they_really_were():
    rng, shell, seen = random.Random(1), Shell(1), {}

    def gossip(me):
        while True:
            yield
            seen[len(shell.history().events)] = {p.name: list(map(repr, p.mailbox)) for p in crowd}
            for _ in range(rng.randrange(3)):
                me.send(rng.choice(crowd), f"<{rng.randrange(99)}>")

    crowd = [shell.spawn(gossip, name=f"<p{n}>") for n in range(12)]
    for process in crowd:
        shell.send(process, "go")
    run = shell.run(limit=300)
    chart, film = Chart(run.events), run.film()
    assert len(seen) > 20
    for step, boxes in seen.items():
        assert {name: chart.mailbox(name, step) for name in boxes} == boxes
    frames = [film.frame(step) for step in film.steps]
    assert len({(frame.width, frame.height) for frame in frames}) == 1
    assert all(
        len(ElementTree.fromstring(frame.svg)) and "<p1>" not in frame.svg for frame in frames
    )


def test_a_diagram_has_only_the_named_processes(shell, pawn):
    shell.send(shell.spawn(echo), (shell, "hello"))
    shell.send(pawn, "dance")
    run = shell.run()
    assert repr(run.diagram("echo", "shell")) == (
        "shell spawns echo. shell sends (<shell>, 'hello') to echo. echo sends 'hello' to shell."
    )
    assert "crashes" in run.diagram().svg
    assert "Nothing" in repr(run.diagram("echo"))
    for name in ("nobody", pawn):
        with pytest.raises(CourseError):
            run.diagram(name)


def test_a_hole_does_not_look_like_a_square():
    assert f'fill="{palette.MUTED}"/>' in pictures.board(Board.from_drawing(".#.").squares).svg
    assert f'fill="{palette.MUTED}"/>' not in pictures.board(Board.from_drawing("...").squares).svg
