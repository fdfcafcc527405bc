"""The small library stands alone, and is the code that the course runs."""

import random
import shutil
import subprocess
import sys
from itertools import permutations, product
from operator import le, ne

import networkx as nx
import pytest

from coursekit import CourseError, codil, magazine, search, tantalize
from coursekit.checks.masters import run_cell
from coursekit.checks.model import Exercise
from coursekit.core import constraints
from coursekit.core import machine as core_machine
from coursekit.core import search as core_search
from coursekit.core.codil import statements
from coursekit.crossing import Crossing
from coursekit.display import source
from coursekit.machine import Machine
from coursekit.maze import Maze, parse
from coursekit.processes import Shell
from tools.notebooks import ROOT

FILES = sorted(file.stem for file in (ROOT / "coursekit/core").glob("[a-z]*.py"))


def test_a_copy_of_the_folder_runs_its_examples_without_the_rest(tmp_path):
    shutil.copytree(ROOT / "coursekit/core", tmp_path / "mine")
    program = (
        "import doctest, importlib, sys\n"
        "sys.modules['coursekit'] = None\n"
        f"for name in {FILES}:\n"
        "    module = importlib.import_module(f'mine.{name}')\n"
        "    assert '>>>' in module.__doc__, name\n"
        "    assert not doctest.testmod(module).failed, name\n"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


@pytest.mark.parametrize("seed", range(40))
def test_the_searches_agree_with_networkx(seed):
    rng, graph = random.Random(seed), nx.gnp_random_graph(9, 0.25, seed, directed=True)
    for edge in graph.edges.values():
        edge["weight"] = rng.randint(0, 5)
    problem = 0, lambda state: state == 8, graph.successors

    def cost(here, there):
        return graph[here][there]["weight"]

    solve, blind = core_search.solve, lambda state: 0
    shortest = [
        solve(core_search.breadth_first, *problem),
        solve(core_search.iterative_deepening, *problem),
        solve(core_search.bidirectional, 0, 8, graph.successors, graph.predecessors),
    ]
    cheapest = [
        solve(core_search.uniform_cost, *problem, cost),
        solve(core_search.a_star, *problem, blind, cost),
        solve(core_search.ida_star, *problem, blind, cost),
    ]
    others = [
        solve(core_search.depth_first, *problem),
        solve(core_search.best_first, *problem, abs),
    ]
    paths = shortest + cheapest + others
    if not nx.has_path(graph, 0, 8):
        assert paths == [None] * 8
        return
    assert all(nx.is_path(graph, path) for path in paths)
    assert {(path[0], path[-1]) for path in paths} == {(0, 8)}
    assert {len(path) - 1 for path in shortest} == {nx.shortest_path_length(graph, 0, 8)}
    least = nx.dijkstra_path_length(graph, 0, 8)
    assert {nx.path_weight(graph, path, "weight") for path in cheapest} == {least}


@pytest.mark.parametrize("seed", range(20))
def test_the_checks_on_a_machine_change_no_result(seed):
    rng = random.Random(seed)
    memory = [9, 11, 21, 31, *(rng.randint(-3, 3) for _ in range(96))]
    program = [("LOADVCT", 1), *(("LOADV", v, v + 1, rng.randint(0, 2)) for v in (1, 2, 3))]
    program += [("LESSV", 1, 2)]
    for name in rng.choices(["ADDV", "SUBV", "ADDVM", "COPYVM", "EQUALV"], k=8):
        program.append((name, *rng.choices([1, 2, 3], k=3 if name[0] in "AS" else 2)))
    program += [("STOREV", v, v + 1, rng.randint(0, 2)) for v in (1, 2, 3)]
    plain = core_machine.Machine(core_machine.blank_banks(100, 6, 4, 5))
    plain.banks["memory"] = memory[:]
    lines = [(getattr(core_machine, name.lower()), *operands) for name, *operands in program]
    (checked := Machine()).set_memory(1, memory)
    run = checked.run("\n".join(" ".join(map(str, line)) for line in program))
    assert len(list(core_machine.run(plain, lines, {}))) == run.steps == len(program)
    assert plain.banks["memory"] == checked.read_memory(1, 100) != memory


@pytest.mark.parametrize(
    "call, function",
    [
        (lambda: magazine.need(magazine.sample()), "magazine.need"),
        (lambda: magazine.gain(magazine.sample()), "magazine.gain"),
        (lambda: Machine().run("SETS S1 1"), "machine.run"),
        (lambda: search.a_star(0, 2, lambda n: [n + 1], lambda n: 0), "search.a_star"),
        (lambda: Crossing("w g c", forbid="wg, gc").wave(), "crossing.wave"),
        (lambda: Crossing("w g c", forbid="wg, gc").solve(), "crossing.trace_back"),
        (lambda: Maze.from_drawing("1.S.G").solve(), "maze.shortest"),
        (lambda: parse("he ran 2 cells up"), "grammar.parse"),
        (lambda: codil.run("X = 1."), "codil.obey"),
        (lambda: tantalize.solve(tantalize.example("water-jugs")), "tantalize.take"),
        (lambda: Shell().spawn(print).scheduler.run(9), "actors.take_turn"),
    ],
)
def test_a_lessons_call_runs_the_core(call, function):
    called = set()
    sys.setprofile(lambda f, *_: called.add(f"{f.f_globals['__name__']}.{f.f_code.co_name}"))
    try:
        call()
    finally:
        sys.setprofile(None)
    assert f"coursekit.core.{function}" in called


@pytest.mark.parametrize(
    "body, is_banned",
    [
        ("core.solve(core.a_star, n, bool, list, abs, max)", True),
        ("search.a_star(n, n, list, abs)", True),
        ("search.uniform_cost(n, n, list)", False),
    ],
)
def test_a_ban_covers_the_same_function_in_the_core(body, is_banned):
    above = "from coursekit import search\nfrom coursekit.core import search as core\n"
    answer = run_cell(f"{above}def f(n): return bool({body})", {"__name__": "__main__"})["f"]
    fields = {"cases": [1], "accept": lambda n, got: got, "replaces": ["search.a_star"]}
    verdict = Exercise("a.f", starter="def f(n):\n    ...", **fields).check(answer)
    assert verdict.mistake == ("uses the library" if is_banned else "")


@pytest.mark.parametrize("text", ["MELTING POINT > 300.", "X = 0.5.", "C IS = A + B.", "X = -1."])
def test_the_examples_reader_refuses_what_it_cannot_read(text):
    with pytest.raises(ValueError):
        statements(text)


@pytest.mark.parametrize("seed", range(20))
def test_every_way_of_backtracking_finds_what_brute_force_does(seed):
    rng = random.Random(seed)
    domains = {name: set(rng.sample(range(4), rng.randint(1, 4))) for name in "ABCDE"}
    rules = [(a, rng.choice([ne, le]), b) for a, b in rng.sample([*permutations(domains, 2)], 4)]
    tables = (dict(zip(domains, values)) for values in product(*domains.values()))
    right = [one for one in tables if all(allowed(one[a], one[b]) for a, allowed, b in rules)]
    looks = constraints.no_conflict, constraints.forward_checking, constraints.arc_consistency
    for way in product(looks, [constraints.in_order, constraints.fewest_values]):
        found = constraints.solutions(domains, constraints.arcs_of(domains, rules), *way)
        assert sorted(found, key=repr) == sorted(right, key=repr)


def test_source_shows_a_function_and_names_what_it_cannot_show():
    assert repr(source(core_search.a_star)).startswith("def a_star(")
    assert source(core_search)._repr_markdown_().count("```") == 2
    with pytest.raises(CourseError, match="a_star"):
        source("a_star")


def test_a_bound_reads_as_it_was_written():
    assert repr(codil.run("X > 2.5. Y <= 3.").facts) == "[('X', > 2.5), ('Y', <= 3)]"


def test_not_a_number_is_not_taken_for_no_copies():
    with pytest.raises(CourseError, match="Issue 3, column own"):
        magazine.edit(magazine.sample(), 3, own=float("nan"))
