"""Prove a course's sets: each solution passes, each starter does not, and each mistake is named."""

import re
import traceback
from collections.abc import Iterator
from pathlib import Path

from coursekit.checks import Verdict, comparison, find
from coursekit.checks.courses import OURS, declared_in, set_of
from coursekit.checks.masters import Master, defined_in, masters_in
from coursekit.checks.model import Exercise
from coursekit.classroom import notebooks
from coursekit.errors import CourseError
from coursekit.guard import guarded
from coursekit.words import nearest

_ENGINE = Path(__file__).resolve().parents[1] / "checks"


def faults_in_the_names(course: Path) -> Iterator[str]:
    """Whatever keeps a course's masters and checks from being paired."""
    masters, declared = masters_in(course), declared_in(course)
    if not masters:
        yield f"{course / 'solutions'} has no notebook."
    taken = {} if course == OURS else dict.fromkeys(map(set_of, declared_in(OURS)), "the course")
    taken["personal"] = "the personal puzzles"
    for master in masters:
        names, file = [*master.places, *master.written], master.file.name
        if leaks := list(_leaks_in(master)):
            yield from leaks
            continue
        ids = set(map(set_of, names))
        if len(ids) != 1 or not all(re.fullmatch(r"[\w-]+\.[\w-]+", name) for name in names):
            yield f'{file} needs checks whose names begin alike, as in check("jugs.pour", pour).'
        for id_ in ids:
            if taken.setdefault(id_, file) != file:
                yield f"{file} calls its set {id_}, as {taken[id_]} does. Give it another name."
        if len(set(master.variables.values())) < len(master.variables):
            yield f"Two answers in {file} have the same variable. Give each its own."
        if len(set(master.places.values())) < len(master.places):
            yield f"One cell of {file} holds two solutions. Give each its own."
        for name in master.places.keys() - declared.keys():
            close = nearest(name, declared, cutoff=0.7)
            mend = f" Is it {close}?" if close else ""
            yield f'{file} checks {name}, but no file in checks/ has exercise("{name}", ...).{mend}'
    if course != OURS:
        used = {name for master in masters for name in master.places}
        for name in declared.keys() - used:
            yield f'{declared[name].name} has {name}, but no notebook has check("{name}", ...).'
        for file_ in (course / "checks").glob("*.py"):
            is_taken = (_ENGINE / file_.name).exists() or (OURS / "checks" / file_.name).exists()
            if is_taken or not file_.stem.isidentifier():
                yield f"Rename checks/{file_.name} to a Python module's name that we do not use."


def _leaks_in(master: Master) -> Iterator[str]:
    """Slips that would put an answer into the handout."""
    for place, cell in enumerate(notebooks.read(master.file).cells):
        where, tags = f"Cell {place + 1} of {master.file.name}", cell.metadata.get("tags", [])
        for tag in tags:
            is_meant = nearest(
                tag.lower().partition(":")[0].strip(), ["solution", "written"], cutoff=0.8
            )
            if is_meant and not re.fullmatch(r"solution|written:[\w-]+\.[\w-]+", tag):
                yield f"{where} has the tag {tag!r}. Write solution, or as in written:jugs.why."
        for variable in master.variables.values():
            is_handed_out = place not in master.places.values() and "solution" not in tags
            if is_handed_out and variable in defined_in(master.code[place]):
                yield f"{where} also defines {variable}. Delete it, or tag it solution."


def faults_in(name: str, master: Master) -> list[str]:
    """An error in the author's own code is a fault too, with its place."""
    try:
        return list(_faults(find(name), master))
    except CourseError as error:
        return [str(error)]
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [f for f in frames if Path(f.filename).parent.name == "checks"]
        own = [frame for frame in own if Path(frame.filename).parent != _ENGINE]
        place = f"Line {own[-1].lineno} of {Path(own[-1].filename).name}" if own else "Its code"
        return [f"{place} raises {type(error).__name__}: {error}"]


def verdict_on(exercise: Exercise, master: Master, code: str, further: bool = False) -> Verdict:
    """Check some code as if it stood in the solution's cell."""
    made = guarded(lambda: master.answer(exercise.name, code), 60)
    if made.mistake:
        first = code.strip().partition("\n")[0]
        raise CourseError(f"The code that begins {first[:50]!r} {made.what}.")
    return exercise.check(made.value, further)


def _faults(exercise: Exercise, master: Master) -> Iterator[str]:
    if exercise.answer != master.variables[exercise.name]:
        yield f"Its starter must end by defining {master.variables[exercise.name]}."
        return
    if exercise.starter_function and not exercise.judge and not exercise.cases:
        yield "It needs cases=[...], or a judge."
        return
    if exercise.judge and (exercise.cases or exercise.hidden):
        yield "It has a judge, so its cases belong there, and its hidden ones in attempt.further."
    if not exercise.judge:
        cases = comparison.cases_of(exercise, exercise.attempt(None))
        right = comparison.right_outcomes(exercise, cases)
        if all(outcome.value is None for outcome in right):
            yield "Its solution returns nothing to compare. Return a result, or write a judge."
            return
        pictures = (comparison.picture_of(exercise, c, one, one) for c, one in zip(cases, right))
        if exercise.draw and not any(pictures):
            yield "Its draw fails on every argument and every result. Try it on one."
    if isinstance(exercise.hints, str):
        yield "Its hints must be in a list."
    for number, code in enumerate([master.solution(exercise.name), *exercise.right]):
        if not (verdict := verdict_on(exercise, master, code, further=True)):
            which = f"Right answer {number}" if number else "The solution"
            yield f"{which} does not pass. {verdict.message}"
    if verdict_on(exercise, master, exercise.starter_code).status != "not attempted":
        yield "Its starter is taken for an attempt. Make it a function, a text, or `name = ...`."
    for mistake in exercise.wrong:
        verdict = verdict_on(exercise, master, exercise.wrong_code(mistake))
        if verdict.status != "wrong":
            yield f"The wrong answer {mistake!r} is marked {verdict.status}. Add a case for it."
        elif verdict.mistake != mistake:
            told = f"is taken for {verdict.mistake!r}" if verdict.mistake else "is not recognised"
            mend = (
                "Have the judge name it."
                if exercise.judge
                else "Give it a sentence, and a case that sets it apart."
            )
            yield f"The wrong answer {mistake!r} {told}. {mend} {verdict.message}"
