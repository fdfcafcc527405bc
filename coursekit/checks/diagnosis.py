"""Name the mistake, if a known wrong answer goes wrong in just the same way.

Two answers do so if they fail the same visible cases, with the same results.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from coursekit.checks.acceptance import objection
from coursekit.checks.attempt import Attempt
from coursekit.checks.cases import Outcome, cases_of, outcome_of, outcome_of_code
from coursekit.checks.comparison import has_hash, hashes_of, not_data, same
from coursekit.checks.declaration import Case, Declaration

# How a case went wrong: {"failure": name}, {"value": result, "changed": arguments}, or for a
# value {"hashes": ...}. It is None if the case went right.
Symptom = Mapping[str, Any] | None


def mistake_of(
    exercise: Declaration, attempt: Attempt, known: dict[int, Outcome]
) -> tuple[str, str] | None:
    """Find the mistake's name and sentence. `known` has the outcomes so far, by case."""
    cases = cases_of(exercise, exercise.attempt(None))
    suspects, has_failed = list(_suspects(exercise, cases)), False
    if max(known, default=0) >= len(cases):  # it is right on all the visible cases
        return None
    last = len(cases)
    for number in dict.fromkeys([*reversed(known), *range(len(cases))]):  # the failed one first
        if not suspects:
            return None
        if number <= last:
            got = known.get(number) or outcome_of(exercise, attempt, cases[number])
            is_wrong = objection(exercise, number, cases[number], got) is not None
            suspects = [
                one for one in suspects if _matches(exercise, got, is_wrong, one[2](number))
            ]
            has_failed, last = has_failed or is_wrong, number if got.was_stopped else last
    return suspects[0][:2] if suspects and has_failed else None


def _suspects(
    exercise: Declaration, cases: list[Case]
) -> Iterator[tuple[str, str, Callable[[int], Symptom]]]:
    if exercise.recorded:
        yield from ((name, why, by_case.get) for name, why, by_case in exercise.recorded["wrong"])
        return
    for mistake, sentence, code in exercise.wrong_answers:
        if sentence:
            yield mistake, sentence, partial(_symptom, exercise, exercise.code_of(code), cases)


def _symptom(exercise: Declaration, code: str, cases: list[Case], number: int) -> Symptom:
    got = outcome_of_code(exercise, code, number, cases[number])
    if got.failure:
        return {"failure": got.failure.mistake, "was stopped": got.was_stopped}
    if not objection(exercise, number, cases[number], got):
        return None
    if not_data([got.value, dict(got.changed)]):
        return {}  # which matches no answer
    if exercise.is_a_value:
        return {"hashes": hashes_of(exercise.name, got.value, exercise.any_order)}
    return {"value": got.value, "changed": dict(got.changed)}


def _matches(exercise: Declaration, got: Outcome, is_wrong: bool, symptom: Symptom) -> bool:
    if symptom is None or not is_wrong:
        return symptom is None and not is_wrong
    if got.failure or "failure" in symptom:
        return got.failure is not None and got.failure.mistake == symptom.get("failure")
    if "hashes" in symptom:
        return has_hash(exercise.name, got.value, symptom["hashes"])
    if "value" not in symptom or not same(got.value, symptom["value"], exercise.any_order):
        return False
    return all(same(got.changed.get(name), left) for name, left in symptom["changed"].items())


def recorded_symptoms(exercise: Declaration) -> list[tuple[str, str, dict[int, Symptom]]]:
    """All that `mistake_of` needs of the wrong answers, without their code."""
    cases, records = cases_of(exercise, exercise.attempt(None)), []
    for mistake, sentence, symptom_on in _suspects(exercise, cases):
        symptoms: dict[int, Symptom] = {}
        for number in range(len(cases)):
            if (symptom := symptom_on(number)) is not None:
                symptoms[number] = symptom
                if symptom.get("was stopped"):
                    break
        records.append((mistake, sentence, symptoms))
    return records
