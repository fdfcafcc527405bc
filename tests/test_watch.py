import pytest

from coursekit import CourseError, search
from coursekit.puzzles import marbles

START, GOAL = "WW_BB", "BBWW_"


def mine(start, goal, moves, remember=True):
    paths, seen = [[start]], {start}
    for path in paths:
        if path[-1] == goal:
            return path
        for there in moves(path[-1]):
            if there not in seen or not remember:
                seen.add(there)
                paths.append([*path, there])


@pytest.mark.parametrize("goal", [GOAL, START, "BBBW_"])
def test_a_learners_search_replays_as_the_librarys_does(goal):
    ours, theirs = (
        search.breadth_first(START, goal, marbles.moves),
        search.watch(mine, START, goal, marbles.moves),
    )
    for figure in ("outcome", "path", "cost", "examined", "expanded"):
        assert getattr(theirs, figure) == getattr(ours, figure)
    assert all(theirs.film().frame(n).body == ours.film().frame(n).body for n in ours.film().steps)


def test_a_search_that_forgets_is_shown_repeating_itself_and_stopped():
    run = search.watch(mine, START, "BBBW_", marbles.moves, False, limit=200)
    assert (run.outcome, run.expanded) == ("limit", 200)
    assert "W_WBB, again: it was examined at step 3" in run.film().frame(6).description
    with pytest.raises(CourseError, match="larger limit"):
        run.resume()


@pytest.mark.parametrize(
    "function, reason",
    [
        (lambda s, g, moves: moves(s) and None, "never examined _WWBB"),
        (lambda s, g, moves: mine(s, g, moves) and None, "had reached the goal"),
        (lambda s, g, moves: mine(s, g, moves)[::2], "no move from WW_BB to BWW_B"),
        (lambda s, g, moves: mine(s, g, moves)[:-1], "not the goal"),
        (lambda s, g, moves: moves(moves(s)[0])[9], "raises IndexError"),
        (lambda s, g, moves: mine(s, g, marbles.moves), "never called the move function"),
        (lambda s, g, moves: (mine(s, g, moves), 26), "Return just the path"),
        (lambda s, g, moves: moves([s]), "Use a tuple or a string"),
    ],
)
def test_a_faulty_search_says_why_and_still_plays(function, reason):
    run = search.watch(function, START, GOAL, marbles.moves)
    film = run.film(marbles.draw)
    assert run.outcome == "fault" and reason in film.frame(film.steps[-1]).description


def test_a_search_that_also_sets_out_from_the_goal_plays():
    def both_ends(start, goal, moves):
        middle = next(p for p in moves(start) if p in moves(goal))
        return [start, middle, goal]

    run = search.watch(both_ends, START, "BWW_B", marbles.moves)
    assert run.cost == 2 and [run.film().frame(n) for n in run.film().steps]
