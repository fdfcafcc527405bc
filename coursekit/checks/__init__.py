"""`check` judges an answer to an exercise, and `hint` helps towards one."""

from importlib import import_module

from coursekit.checks.exercise import Exercise
from coursekit.checks.verdict import Hint, Verdict
from coursekit.errors import CourseError
from coursekit.words import count, nearest, quote

__all__ = ["Verdict", "check", "hint"]

# The first word of an exercise's name, and the module that holds its set.
SETS = {
    "start": "start_here",
    "magazine": "magazine_collection",
    "machine": "vector_computer",
    "search": "blind_search",
    "estimates": "search_with_estimates",
    "crossing": "river_crossings",
    "maze": "rat_in_a_maze",
    "talk": "talking_to_the_rat",
    "codil": "codil_programs",
    "tantalize": "tantalize_problems",
    "logic": "logic_puzzles",
    "pieces": "pieces_as_processes",
    "fifteen": "fifteen_puzzle",
}


def check(name: str, answer: object, further: bool = False) -> Verdict:
    """Try an answer on cases from small to large, and report the first that it fails.

    Grading asks for `further` cases too.
    """
    return find(name).check(answer, further)


def hint(name: str, number: int = 1) -> Hint:
    """An exercise's first hint, or a later one. Each gives away a little more."""
    hints = find(name).hints
    if not isinstance(number, int) or not 1 <= number <= len(hints):
        raise CourseError(
            f"{name} has {count(len(hints), 'hint')}, so there is no hint {quote(number)}. "
            f"Ask for one from 1 to {len(hints)}."
        )
    return Hint(name, number, len(hints), hints[number - 1])


def exercises(*sets: str) -> dict[str, Exercise]:
    """The exercises of these sets, or of all, by name. A set's topic is loaded only now."""
    modules = [import_module(f"{__name__}.{SETS[prefix]}") for prefix in sets or SETS]
    return {e.name: e for m in modules for e in vars(m).values() if isinstance(e, Exercise)}


def find(name: str) -> Exercise:
    if not isinstance(name, str):
        raise CourseError("The exercise's name comes first: check('search.tile-moves', my_moves).")
    prefix = name.partition(".")[0]
    known = exercises(prefix) if prefix in SETS else exercises()
    if name not in known:
        closest = nearest(name, known)
        raise CourseError(f"There is no exercise called {quote(name)}. Did you mean {closest!r}?")
    return known[name]
