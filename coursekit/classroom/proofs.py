"""Prove a course's sets: each solution passes, each starter does not, and each mistake is named."""

import re
import traceback
from collections.abc import Iterator
from pathlib import Path

from coursekit.checks import Verdict, acceptance, cases, find
from coursekit.checks.courses import ENGINE, OURS, declared_in, set_of
from coursekit.checks.masters import Master, beside_public, masters_in
from coursekit.checks.model import Exercise
from coursekit.classroom.leaks import slips_in_the_cells
from coursekit.errors import CourseError
from coursekit.guard import guarded
from coursekit.words import nearest


def faults_in_the_names(course: Path) -> Iterator[str]:
    """Whatever keeps a course's masters and checks from being paired."""
    masters, declared = masters_in(course), declared_in(course)
    if not masters:
        yield f"{course / 'solutions'} has no notebook."
    ours = {} if course == OURS else declared_in(OURS)
    taken = dict.fromkeys(map(set_of, ours), "the course")
    taken["personal"] = "the personal puzzles"
    for master in masters:
        names, file = [*master.places, *master.written], master.file.name
        if (OURS / "solutions" / file).exists() and set(names) & ours.keys():
            yield f"solutions/{file} is one of the course's own. Move it out of this folder."
            continue
        if leaks := list(slips_in_the_cells(master)):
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
        private = "|".join(re.escape(one.stem) for one in (course / "checks").glob("*.py"))
        for file_ in (course / "solutions/public").rglob("*.py"):
            text = file_.read_text("utf-8", "replace")
            if re.search(rf"\bsolution\(\s*['\"]|\bchecks\.({private})\b", text):
                yield (
                    f"public/{file_.name} uses a solution or a file of checks/, and students have "
                    "neither. Keep that code in checks/. For a check in the handout, use one_of."
                )
        for file_ in (course / "checks").glob("*.py"):
            is_taken = (ENGINE / file_.name).exists() or (OURS / "checks" / file_.name).exists()
            if is_taken or not file_.stem.isidentifier():
                yield f"Rename checks/{file_.name} to a Python module's name that we do not use."


def faults_in(name: str, master: Master) -> list[str]:
    """An error in the author's own code is a fault too, with its place."""
    try:
        with beside_public(master.file.parent):
            return list(_faults(find(name), master))
    except CourseError as error:
        return [str(error)]
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [f for f in frames if Path(f.filename).parent.name in ("checks", "public")]
        own = [frame for frame in own if Path(frame.filename).parent != ENGINE]
        place = f"Line {own[-1].lineno} of {Path(own[-1].filename).name}" if own else "Its code"
        is_ours = isinstance(error, ImportError) and "coursekit.checks" in str(error)
        mend = " The changelog says what has taken its place." if is_ours else ""
        return [f"{place} raises {type(error).__name__}: {error}{mend}"]


def made_from(exercise: Exercise, master: Master, code: str) -> object:
    made = guarded(lambda: master.answer(exercise.name, code), 60)
    if made.mistake:
        first = code.strip().partition("\n")[0]
        line = f" See: {text.strip()}" if (text := getattr(made.error, "text", "")) else ""
        raise CourseError(f"The code that begins {first[:50]!r} {made.what}.{line}")
    return made.value


def verdict_on(exercise: Exercise, master: Master, code: str, further: bool = False) -> Verdict:
    """Check some code as if it stood in the solution's cell."""
    return exercise.check(made_from(exercise, master, code), further)


def _faults(exercise: Exercise, master: Master) -> Iterator[str]:
    if exercise.answer != master.variables[exercise.name]:
        yield f"Its starter must end by defining {master.variables[exercise.name]}."
        return
    for mistake, _, code in exercise.wrong_answers:  # before a verdict meets one by chance
        try:
            made_from(exercise, master, exercise.code_of(code))
        except CourseError as error:
            yield f"The wrong answer {mistake!r} cannot be made. {error}"
            return
    if exercise.starter_function and not exercise.judge and not exercise.cases:
        yield "It needs cases=[...], or a judge."
        return
    if exercise.judge and (exercise.accept or exercise.hidden):
        yield "It has a judge, so it takes no accept, and its hidden cases go in attempt.further."
    if not exercise.judge and not exercise.accept:
        every = cases.cases_of(exercise, exercise.attempt(None, 1))
        right = [acceptance.right_outcome(exercise, *case) for case in enumerate(every)]
        if all(outcome.value is None and not outcome.changed for outcome in right):
            yield "Its solution returns nothing to compare, and changes no argument."
            return
    solution = master.solution(exercise.name)
    if exercise.draw and exercise.cases and not exercise.judge:
        yield from _faults_in_draw(exercise, solution)
    if isinstance(exercise.hints, str):
        yield "Its hints must be in a list."
    for number, code in enumerate([solution, *map(exercise.code_of, exercise.right)]):
        if not (verdict := verdict_on(exercise, master, code, further=True)):
            which = f"Right answer {number}" if number else "The solution"
            yield f"{which} does not pass. {verdict.message}"
    if verdict_on(exercise, master, exercise.starter_code).status != "not attempted":
        yield "Its starter is taken for an attempt. Make it a function, a text, or `name = ...`."
    for mistake, sentence, code in exercise.wrong_answers:
        verdict = verdict_on(exercise, master, exercise.code_of(code))
        if verdict.status != "wrong":
            yield f"The wrong answer {mistake!r} is marked {verdict.status}. Add a case for it."
        elif typo := sentence and re.search(r"NameError: [^.]*", verdict.message):
            yield f"The wrong answer {mistake!r} raises {typo[0]}. Any typo would get its sentence."
        elif verdict.mistake != mistake or sentence not in verdict.message:
            told = f"is taken for {verdict.mistake!r}" if verdict.mistake else "is not recognised"
            mend = "Add a case that sets it apart." if sentence else "Give it a sentence."
            if exercise.judge and not exercise.cases:
                mend = "Have the judge name it, or give cases on which to tell it."
            yield f"The wrong answer {mistake!r} {told}. {mend} {verdict.message}"


def _faults_in_draw(exercise: Exercise, solution: str) -> Iterator[str]:
    for number, case in enumerate(exercise.cases):
        got = cases.outcome_of_code(exercise, solution, number, case).value
        if picture := cases.picture_of(exercise, case, {"yours": got}):
            if "<svg" in picture.description:
                yield "Its draw returns a string, which stays text. Wrap it in IPython's SVG(...)."
            return
    yield "Its draw fails on every argument and every result. Try it on one."
