"""Each topic at one size and at ten times that, with its result drawn."""

from functools import partial
from math import isqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.magazine import saving
from benchmarks.timing import Work, measure


def _shown(result: Any) -> None:
    assert result, result
    film = result.film()
    assert film.frame(film.steps[-1]).svg and result._repr_html_()


def issues_in_a_collection(size: int) -> Work:
    from coursekit import magazine as mg

    def work() -> None:
        with TemporaryDirectory() as scratch:
            saving(file := Path(scratch) / "mine.csv", size)()
            table = mg.load(file)
            assert str(mg.listing(mg.sort_down(table, "value"))) and len(mg.need(table))

    return work


def numbers_in_a_vector(size: int) -> Work:
    from coursekit.machine import Machine

    def work() -> None:
        machine = Machine(memory=2 * size + 10, section_size=5)
        machine.set_memory(2, [size, 10, 10 + size])
        machine.set_memory(10, list(range(size)))
        loop = "L: LOADVCT 2\nJUMPZ E\nLOADV 1 3 1\nADDV 2 1 1\nSTOREV 2 4 1\nJUMP L\nE:"
        _shown(machine.run(loop))

    return work


def states_in_a_search(size: int) -> Work:
    from coursekit import search

    return lambda: _shown(search.a_star(1, size, lambda n: [2 * n, 2 * n + 1], lambda n: 0))


def like_items_in_a_crossing(size: int) -> Work:
    from coursekit.crossing import Crossing

    return lambda: _shown(Crossing(f"{size}w g c", "gc", seats=2).solve())


def squares_in_a_maze(size: int) -> Work:
    from coursekit.maze import generate

    return lambda: _shown(generate(isqrt(size), isqrt(size), buttons=3).solve("b"))


def sentences_to_follow(size: int) -> Work:
    from coursekit.maze import Maze

    lines = ["he ran 1 cell right", "it moved 1 square left"] * (size // 2)
    return lambda: Maze.from_drawing("S.G").follow(lines)


def records_in_codil(size: int) -> Work:
    from coursekit import codil

    records = "".join(f"N = {n}, PRICE = {n % 97}.\n" for n in range(size))
    return lambda: _shown(codil.run(f"CREATE = F.\n{records}END. EACH = F; PRICE = 5; PRINT = N."))


def squares_for_tantalizes_knight(size: int) -> Work:
    from coursekit import tantalize

    text = tantalize.example("knight").replace("8", str(isqrt(size)))
    return lambda: _shown(tantalize.solve(text.replace("SHORTEST.", "SHORTEST. ONE SOLUTION.")))


def squares_in_a_logic_grid(size: int) -> Work:
    """Five rows, and a chain of clues from each selection to the next."""
    from coursekit import tantalize

    names = [f"S{n}" for n in range(isqrt(2 * size // 25) + 1)]
    lines = ["SOLVE: CHAIN", "REQUIREMENTS. END.", " & ".join(names)]
    lines += [f"{name}: 1 & 2 & 3 & 4 & 5" for name in names]
    lines += [f"{a} = {n}; {b} = {n}." for a, b in zip(names, names[1:]) for n in range(1, 5)]
    return lambda: _shown(tantalize.solve("\n".join([*lines, "END. END. END."])))


def processes(size: int) -> Work:
    from coursekit.pieces import Shell, chess

    def work() -> None:
        shell = Shell(seed=1)
        for _ in range(size):
            shell.send(shell.spawn(chess.by_name, "king", (1, 1), "white"), (shell, "location"))
        _shown(shell.run())
        assert len(shell.flush()) == size

    return work


SIZES = {
    issues_in_a_collection: 6_180,
    numbers_in_a_vector: 2_000,
    states_in_a_search: 20_000,
    like_items_in_a_crossing: 90,
    squares_in_a_maze: 40_000,
    sentences_to_follow: 1_000,
    records_in_codil: 1_000,
    squares_for_tantalizes_knight: 640,
    squares_in_a_logic_grid: 375,
    processes: 1_000,
}


def main() -> None:
    print("\nGrowth")
    for topic, size in SIZES.items():
        small, large = (measure(partial(topic, n)) for n in (size, 10 * size))
        print(
            f"  {10 * size:7,} {topic.__name__.replace('_', ' '):30} {large.seconds:6.2f} s "
            f"{large.megabytes:4.0f} MB  {large.seconds / small.seconds:5.1f} times the time",
            flush=True,
        )
