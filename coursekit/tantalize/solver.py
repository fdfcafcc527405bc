"""Solve a problem, gather its solutions, and say no more than has been shown."""

import math
import sys
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from coursekit import search
from coursekit.codil.language import outcome_of, written
from coursekit.core.codil import Fault, Statement, is_number, read, read_file
from coursekit.core.tantalize import Rating, broken_rule
from coursekit.logic import fast
from coursekit.logic.reasoning import Puzzle
from coursekit.search import rules
from coursekit.search.rules import Halt
from coursekit.tantalize import formats, moving, strategies
from coursekit.tantalize.answers import (
    MOST_SOLUTIONS,
    Answer,
    LogicAnswer,
    Matching,
    Route,
    SearchAnswer,
    Solution,
)
from coursekit.tantalize.moving import Node, Space
from coursekit.tantalize.problem import (
    GOAL,
    NO_START,
    START,
    TERMINATE,
    TRY_AGAIN,
    Problem,
    builds_on_earlier_rounds,
    most_rounds,
)
from coursekit.tantalize.strategies import rating_for
from coursekit.words import count, series

LIMIT = 50_000
ITEMS_A_STATE = 20
MOST_SUBGOALS = 100

T = TypeVar("T")


def solve(text: str | Problem, limit: int = LIMIT) -> Answer:
    """Solve a problem. `limit` counts states or, under REQUIREMENTS, guesses.

    >>> solve(formats.example("old-hindu")).solutions[0].facts[-1]
    ('BEFORE', 36)
    """
    problem, limit = text if isinstance(text, Problem) else formats.read(text), rules.limit(limit)
    if problem.puzzle:
        answer: Answer = solve_by_clues(problem, problem.puzzle, limit)
    else:
        answer = solve_by_search(problem, limit)
    if not problem.earlier:
        return answer
    before = solve(problem.earlier, limit)
    return replace(answer, earlier=[*before.earlier, replace(before, earlier=()), *answer.earlier])


def solve_by_clues(problem: Problem, puzzle: Puzzle, limit: int) -> LogicAnswer:
    """Count the ways to meet the clues. If there is none, find some clues that clash."""
    just_one = "ONE SOLUTION" in problem
    keep = 1 if just_one else MOST_SOLUTIONS
    tally = fast.tally(puzzle, puzzle.clues, keep, limit, most=1 if just_one else 0)
    solutions = [Matching(puzzle, placing) for placing in tally.placings]
    if just_one and solutions:
        return LogicAnswer(problem, "found", "This is the first solution.", solutions)
    if not tally.is_complete:
        reason = (
            f"It has made {tally.guesses:,} guesses, and counted {tally.count:,} solutions so far."
        )
        return LogicAnswer(problem, "limit", reason, solutions, counted=tally.count)
    if not solutions:
        clash, is_minimal = fast.clash(puzzle, limit)
        numbers = series([clue.number for clue in clash], 30)
        reason = (
            f"Clues {numbers} cannot all hold." if clash[1:] else f"Clue {numbers} cannot hold."
        )
        if is_minimal and len(clash) > 1:
            reason += " Without any one of them, the rest can."
        return LogicAnswer(problem, "impossible", reason, [], clash=clash)
    reason = "There is exactly one solution."
    if tally.count > 1:
        reason = f"There are {tally.count:,} solutions, so the clues do not settle it."
    if tally.count > keep:
        reason += f" The first {keep:,} are kept."
    return LogicAnswer(problem, "found", reason, solutions, counted=tally.count)


def solve_by_search(problem: Problem, limit: int) -> SearchAnswer:
    """Search again, with a wider state, until no state that mattered has been dropped."""
    while True:
        space = Space(problem, ITEMS_A_STATE * max(limit, 1_000))
        answer, is_final = _solve(space, limit)
        overlooked = space.overlooked() - problem.also_state
        if is_final or not overlooked:
            break
        problem = replace(problem, also_state=problem.also_state | overlooked)
    if not problem.also_state:
        return answer
    names = series(sorted(problem.also_state))
    note = f" The state had to include {names}, as what can happen depends on that."
    if "COMBINATIONS" in problem:
        note = f" The order makes a difference to {names}, so other orders were tried too."
    return replace(answer, reason=answer.reason + note)


def _solve(space: Space, limit: int) -> tuple[SearchAnswer, bool]:
    """The answer, and whether it holds whatever was dropped on the way."""
    problem = space.problem
    try:
        start = moving.start(space)
        if rule := broken_rule(space.unit):
            reason = f"The start itself is illegal, by line {rule.line}: {rule}"
            return SearchAnswer(problem, "impossible", reason, met=[start]), True
        stages: list[SearchAnswer] = []
        for _ in range(MOST_SUBGOALS):
            searcher, answer = _search_from(space, start, limit)
            answer = replace(answer, earlier=stages[:], printed=space.unit.printed[:])
            if not searcher.again:
                return answer, searcher.is_final
            stages.append(answer)
            start = searcher.again
        reason = (
            f"TERMINATE has said TRY AGAIN {MOST_SUBGOALS} times. It needs a test that stops it."
        )
        return SearchAnswer(problem, "limit", reason, earlier=stages), True
    except Fault as fault:
        return SearchAnswer(problem, outcome_of(fault), _in_words(fault)), True


def _search_from(space: Space, start: Node, limit: int) -> tuple["_Searcher", SearchAnswer]:
    """Under SELECT, further rounds are tried only where the earlier ones can affect them."""
    problem, rate = space.problem, rating_for(space, start)
    if not problem.selections:
        searcher = _Searcher(space, start, rate, math.inf)
        return searcher, searcher.run(limit)
    if not builds_on_earlier_rounds(problem):
        searcher = _Searcher(space, start, rate, start.depth + len(space.turns))
        answer = searcher.run(limit)
        if answer.outcome != "impossible" or space.look_ahead or not searcher.can_gather_facts():
            return searcher, answer
    searcher = _Searcher(space, start, rate, most_rounds(problem) * len(space.turns))
    return searcher, searcher.run(limit)


def _in_words(fault: Fault) -> str:
    text = str(fault)
    return f"Line {fault.line}: {text}" if fault.line else text[0].upper() + text[1:]


class _Searcher:
    """One search. `is_last` and `moves` are its goal test and its move function."""

    def __init__(self, space: Space, start: Node, rate: Rating | None, deepest: float) -> None:
        self.space, self.problem, self.rate, self.deepest = space, space.problem, rate, deepest
        self.start = replace(start)
        self.met: dict[Hashable, Node] = {}
        self.examined: list[Node] = []
        self.goals: list[Node] = []
        self.combinations: set[Hashable] = set()  # of the goals
        self.repeats = 0
        self.again: Node | None = None  # where a new search sets out from, after TRY AGAIN
        self.fault: Fault | None = None
        self.has_terminate = TERMINATE in self.problem.files
        self.is_shortest = "SHORTEST" in self.problem and not self.has_terminate
        self.is_best = self.is_shortest or bool(self.problem.cost)  # it claims that none is better
        self.is_over = False  # every route as short as the shortest has been seen
        self.is_final = False  # its answer makes no claim about states that were dropped
        self.is_dead_end = False  # the state just examined is a solution, and ends its route

    def run(self, limit: int) -> SearchAnswer:
        self._is_wanted(self.start)
        run, dropped = strategies.explore(
            self.problem,
            self.start,
            self._halting_at_a_fault(self.is_last),
            self._halting_at_a_fault(self.moves),
            self._halting_at_a_fault(self.rate) if self.rate else None,
            limit,
        )
        routes = list(islice(self._routes(), MOST_SOLUTIONS + 1))
        outcome, reason = self._verdict(run, routes, dropped)
        self.is_final = bool(run) and not self.is_best
        solutions = routes[:MOST_SOLUTIONS]
        return SearchAnswer(self.problem, outcome, reason, solutions, met=self.examined, run=run)

    def can_gather_facts(self) -> bool:
        """Whether one round gives a fact that another does not, so that two would give more."""
        ends = [here for here in self.examined if here.depth == self.deepest]
        rounds = [here.route()[self.start.depth + 1 :] for here in ends]
        return len({frozenset(name for node in one for name, _ in node.made) for one in rounds}) > 1

    def _halting_at_a_fault(self, work: Callable[[Node], T]) -> Callable[[Node], T]:
        """A fault in the CODIL ends the search, and leaves its record whole."""

        def guarded(here: Node) -> T:
            try:
                return work(here)
            except Fault as fault:
                self.fault = fault
                place = f"That was at the state {str(here)[:200]}."
                raise Halt(f"{_in_words(fault)} {place}") from None

        return guarded

    def is_last(self, here: Node) -> bool:
        """Examine a state, keep it if it is a solution, and say whether the search ends there."""
        any_will_do = "ONE SOLUTION" in self.problem and not self.is_best
        if not any_will_do and self.space.overlooked() - self.problem.also_state:
            raise Halt("")  # the search has to be made again
        if self.is_shortest and self.goals and here.depth > self.goals[0].depth:
            self.is_over = True
            raise Halt("")
        self.examined.append(here)
        if self.problem.cost:
            strategies.check_cost(self.problem.cost, here, here)
        self.is_dead_end = moving.is_goal(self.space, here)
        if not self.is_dead_end:
            return False
        is_new = here.combination not in self.combinations or bool(self.space.standing)
        if is_new or "COMBINATIONS" not in self.problem:
            self.goals.append(here)
        self.combinations.add(here.combination)
        if self.has_terminate:
            self._terminate(here)
        enough = "ONE SOLUTION" in self.problem or len(self.goals) > MOST_SOLUTIONS
        return enough or bool(self.again or self.problem.cost)

    def _terminate(self, here: Node) -> None:
        space = self.space
        facts = space.load(here)
        read_file(space.unit, TERMINATE)
        space.note(facts)
        if TRY_AGAIN in dict(facts.made):
            space.standing = []
            known = {name: one for name, one in space.kept(facts).items() if name != TRY_AGAIN}
            self.again = replace(here, known=known, twins=())
        else:
            space.standing = list(dict(space.standing + facts.made).items())
            self.is_dead_end = not space.standing  # a better one may lie beyond

    def moves(self, here: Node) -> list[Node]:
        if self.is_dead_end or (self.is_shortest and self.goals) or here.depth >= self.deepest:
            return []
        moves = moving.moves(self.space, here)
        for there in moves if self.problem.cost else ():
            strategies.check_cost(self.problem.cost, here, there)
        return [there for there in moves if self._is_wanted(there)]

    def _is_wanted(self, there: Node) -> bool:
        """Note that a state has been met, and say whether it should join the frontier."""
        identity = self.space.identity(there)
        first = self.met.setdefault(identity, there)
        if "PRIOR MOVES" in self.problem:
            there.identity = identity
        if first is there:
            return True
        if "COMBINATIONS" in self.problem:
            self.space.take_as_a_repeat(there, first)
            return False
        self.repeats += 1
        if "PRIOR MOVES" not in self.problem:
            return True
        self.space.take_as_a_repeat(there, first)
        if self.is_shortest and first.depth == there.depth:
            first.twins = [*first.twins, there]
        # A search that goes depth first takes the newest way to a state that is still waiting.
        return "SHORTEST" not in self.problem and "DYNAMIC" not in self.problem

    def _routes(self) -> Iterator[Solution]:
        """Each goal's route and, under SHORTEST, every other that is as short."""
        space = Space(self.problem, sys.maxsize)  # with no limit, as solutions are read later
        for goal in self.goals:
            if not self.is_shortest or "ONE SOLUTION" in self.problem:
                yield Solution(Route(goal), goal, space)
                continue
            # Work back from the goal, through every arrival at each state.
            waiting = [Route(last) for last in reversed([goal, *goal.twins])]
            while waiting:
                route = waiting.pop()
                if before := route.first.parent:
                    waiting += [Route(one, route) for one in reversed([before, *before.twins])]
                else:
                    yield Solution(route, goal, space)

    def _verdict(self, run: search.Run, routes: list[Solution], dropped: int) -> tuple[str, str]:
        cause = "MEMORY was full" if "DYNAMIC" in self.problem else "they rated below PRIORITY"
        gaps = [f"it dropped {count(dropped, 'state')} because {cause}"] if dropped else []
        if self.fault and outcome_of(self.fault) == "fault":
            return "fault", run.reason
        if len(routes) > MOST_SOLUTIONS:
            return "limit", f"There are over {MOST_SOLUTIONS:,} solutions, which is all it keeps."
        if run.outcome == "limit" and not self.is_over:
            reason = run.reason
            if routes:
                reason += f" It has found {count(len(routes), 'solution')} so far."
            if self.repeats and "PRIOR MOVES" not in self.problem:
                reason += (
                    " It keeps coming back to where it has been: add the key word PRIOR MOVES."
                )
            if "DIFFERENT" in self.problem and not self.space.look_ahead:
                reason += " If the goal is a sum, add the key word LOOK AHEAD."
            return "limit", reason
        if routes and gaps and not run:
            found = count(len(routes), "solution")
            return "found", f"{found}, among the states that it kept: {gaps[0]}."
        if routes:
            return "found", self._found(routes)
        if self.start.parent:
            gaps.append("it set out from only one of the ways to meet the last subgoal")
        if gaps:
            return "limit", f"It found no solution, but there may be one: {' and '.join(gaps)}."
        return "impossible", self._why_not()

    def _found(self, routes: list[Solution]) -> str:
        lengths = sorted({goal.depth for goal in self.goals})
        noun = "choice" if self.problem.selections else "action"
        size = count(lengths[-1], noun)
        if len(lengths) > 1:
            size = f"{lengths[0]:,} to {size}"
        if name := self.problem.cost:
            return (
                f"The cheapest solution has {name} = {written(self.goals[0].value(name))}, and "
                f"{size}. None costs less, provided that no action ever lowers {name}."
            )
        if "ONE SOLUTION" in self.problem or self.again:
            return f"The {'shortest' if self.is_shortest else 'first'} solution has {size}."
        if self.is_shortest:
            return f"{count(len(routes), 'shortest solution')}, of {size}."
        if self.space.consulted & dict(self.space.standing).keys():
            return f"{count(len(routes), 'solution')} as the goal tightened. The last is the best."
        if "COMBINATIONS" in self.problem and not self.has_terminate:
            return f"{count(len(routes), 'combination')}, of {size}."
        found = f"{count(len(routes), 'solution')}, of {size}."
        if "PRIOR MOVES" in self.problem and self.repeats:
            found += " PRIOR MOVES keeps one path to each state."
        return found

    def _why_not(self) -> str:
        """Why there is no solution, once every state has been examined."""
        nodes, space = self.examined, self.space
        if space.look_ahead:
            return "Every choice is illegal, or leads to no values that meet the goal."
        if "COMBINATIONS" in self.problem and len(nodes) > 1:
            return "No combination meets the goal, in any order."
        states = len(set(map(space.whole_state, nodes)))  # one may be met by many routes
        reason = f"Only {count(states, 'state')} can be reached, and none meets the goal."
        if len(nodes) == 1 and self.problem.actions and START not in self.problem.files:
            return f"{reason} {NO_START}"
        if len(nodes) == 1:
            refusals = [f"{a.name}: {why}" for a, why in moving.attempts(space, self.start)]
            return f"{reason} {' '.join(r for r in refusals[:3] if r.endswith('.'))}".strip()
        goal = self.problem.file(GOAL)
        space.unit.limit += len(nodes) * sum(len(statement.items) for statement in goal)
        if len(goal) != 1:
            return reason
        for item in goal[0].items:
            if item.name == "EACH" or item.name in self.problem.files:
                break
            alone = Statement((item,), goal[0].line)
            if not any(space.load(node) and read(space.unit, alone, False) for node in nodes):
                values = {node.value(item.name) for node in nodes} - {None}
                if item.measure or not values:
                    return f"{reason} {item.text} is never true."
                ordered = sorted(values, key=lambda v: (0, v) if is_number(v) else (1, written(v)))
                ever = series(map(written, ordered), 10).replace(" and ", " or ")
                return f"{reason} {item.name} is only ever {ever}."
        return reason
