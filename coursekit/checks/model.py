"""An exercise, which gives a verdict on an answer."""

import ast
import dis
import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from types import CodeType
from typing import Any

from coursekit.checks import rewind
from coursekit.checks.acceptance import objection, worded
from coursekit.checks.attempt import Attempt, Call, Wrong
from coursekit.checks.cases import Outcome, cases_of, outcome_of
from coursekit.checks.declaration import Declaration, Judge
from coursekit.checks.diagnosis import mistake_of
from coursekit.checks.slips import slip_in
from coursekit.checks.verdict import Verdict
from coursekit.display import Draw, Film, film_of
from coursekit.errors import CourseError
from coursekit.words import count, nearest, quote

FORMAT = 2  # of what is recorded for a handout
_SLOWNESS_OF_RECORDING = 5
# Mistakes whose names give no cause, so that the name of a slip in Python replaces them.
_VAGUE = "", "no return", "not a number", "not a list", "not a path", "wrong kind of result"
_ANOTHER_RELEASE = (
    "This handout was built for another release of coursekit. Ask your teacher for a new one, and "
    "run coursekit update with --from and its folder. That keeps your answers."
)
_GRADING_ONLY = "This answer is checked only when it is graded. Try it on some cases yourself."

DECLARED: dict[str, "Exercise"] = {}
_NOT_RIGHT: dict[str, object] = {}  # by their names, the answers whose latest check said so


class Exercise(Declaration):
    """An exercise that can check an answer. Used as a decorator, it takes a judge."""

    def __call__(self, judge: Judge) -> "Exercise":
        self.judge = judge
        return self

    def check(self, answer: object, further: bool = False) -> Verdict:
        verdict = self.verdict_on(attempt := self.attempt(answer, further))
        _NOT_RIGHT.pop(self.answer, None)
        if verdict.status == "wrong" and (earlier := _wrong_answer_used_by(answer)):
            why = f"It uses {earlier}, which is not right yet, so mend that first."
            verdict = replace(verdict, message=f"{verdict.message} {why}")
        if verdict.status in ("wrong", "not attempted"):
            _NOT_RIGHT[self.answer] = answer
        if attempt.play:
            film = partial(_film_of_program, attempt.play)
        elif self.starter_function and attempt.latest:
            call = _call_to_show(attempt, verdict)
            film = partial(self._film_of_call, answer, further, call, verdict)
        else:
            return verdict
        return replace(verdict, answer=self.answer, rewind=film)

    def verdict_on(self, attempt: Attempt, diagnoses: bool = True) -> Verdict:
        answer = attempt.answer
        if answer is ... or answer is None or self._is_the_starter(answer):
            message = f"Write your answer in {self.answer}, run its cell, and then run this one."
            return Verdict(self.name, "not attempted", message)
        if self.recorded and self.recorded.get("format") != FORMAT:
            return Verdict(self.name, "not checked", _ANOTHER_RELEASE)
        if self.recorded and self.recorded.get("grading only"):
            return Verdict(self.name, "not checked", _GRADING_ONLY)
        outcomes: dict[int, Outcome] = {}
        try:
            if self.starter_function:
                self._require_function(answer)
            praise = self.judge(attempt) if self.judge else self._try_cases(attempt, outcomes)
            return Verdict(self.name, "right", praise or "")
        except Wrong as wrong:
            details, has_hints = attempt.details, bool(self.hints)
            mistake, why = self._explain(attempt, wrong, outcomes) if diagnoses else ("", "")
            message, mistake = f"{wrong.message} {why}".strip(), mistake or wrong.mistake
            return Verdict(self.name, "wrong", message, mistake, wrong.picture, details, has_hints)

    def _try_cases(self, attempt: Attempt, outcomes: dict[int, Outcome]) -> str:
        cases = cases_of(self, attempt)
        for number, case in enumerate(cases):
            outcomes[number] = got = outcome_of(self, attempt, case)
            wrong = objection(self, number, case, got)
            if self.play and (wrong or number == len(cases) // 2):
                attempt.play = partial(self.play, attempt.answer, case)
            if wrong:
                wrong = worded(self, attempt, number, case, got, wrong)
                if self.cases and number >= len(self.cases):
                    wrong.message += " Only grading tries that case."
                raise wrong
        usual = "" if self.is_a_value else f"It is right on all {count(len(cases), 'case')}."
        return self.praise or usual

    def _explain(
        self, attempt: Attempt, wrong: Wrong, outcomes: dict[int, Outcome]
    ) -> tuple[str, str]:
        """A better name for the mistake, if there is one, and a sentence to add."""
        if not attempt.calls:
            return "", wrong.advice
        error = attempt.ending.error
        slip = slip_in(attempt.answer, attempt.ending.value, error)
        is_a_crash = error is not None and wrong.mistake == type(error).__name__
        if slip and error and not (is_a_crash or wrong.mistake in _VAGUE):
            slip = None  # the exercise has explained that error in its own way
        if outcomes or (self.cases and not Outcome(failure=wrong).was_stopped):
            again = self.attempt(attempt.answer)  # so that `attempt` stays at the case that failed
            again.seconds = attempt.seconds
            known = mistake_of(self, again, outcomes)
            if known and not (slip and is_a_crash):  # any slip may crash in the same way
                return known
        if slip:
            return slip if is_a_crash or wrong.mistake in _VAGUE else ("", slip[1])
        return "", wrong.advice or ("" if wrong.mistake else self.advice)

    def _film_of_call(
        self, answer: object, further: bool, call: Call, verdict: Verdict, draw: Draw | None
    ) -> Film | None:
        """Check again, and record one call. So a check that nobody plays records nothing."""
        remark = ""
        for _ in range(3):
            attempt, recorder = self.attempt(answer, further), rewind.Recorder()
            attempt.observers[call.number] = recorder.observe
            if verdict.mistake != "endless loop":
                attempt.slowness = _SLOWNESS_OF_RECORDING
            verdict = self.verdict_on(attempt)
            if not attempt.calls:
                return None
            if _call_to_show(attempt, verdict)[:2] == call[:2]:
                ending = verdict.in_brief() + remark
                break
            remark = " (Its results change from one check to the next. Does it keep something?)"
            ending, call = remark.strip(), _call_to_show(attempt, verdict)
        if not recorder.steps:
            return None
        call, outcome = attempt.observed
        board = rewind.boards_like([*call.arguments, outcome.value], draw or self.draw)
        steps = recorder.finish(has_crashed=bool(outcome.mistake))
        picture = verdict.picture or (call.picture() if call.picture else None)
        return rewind.film(steps, recorder.left_out, call.case, ending, board, picture)

    def _is_the_starter(self, answer: object) -> bool:
        """Whether the answer is still the function, program or grammar that the starter gave."""
        if self.starter_function:
            code = getattr(answer, "__code__", None)
            return isinstance(code, CodeType) and _actions(code) == _actions(self.starter_function)
        last = ast.parse(self.starter_code).body[-1]
        try:
            given = ast.literal_eval(last.value) if isinstance(last, ast.Assign) else ...
        except ValueError:
            return False
        if isinstance(answer, str) and isinstance(given, str):
            return answer.split() == given.split()
        return isinstance(answer, dict | list) and repr(answer) == repr(given)

    def _require_function(self, answer: Any) -> None:
        if not callable(answer):
            raise Wrong(
                f"check needs the function itself, and was given {quote(answer)}. "
                f"Write {self.answer} with no brackets after it.",
                "not a function",
            )
        if inspect.isfunction(answer):
            try:
                inspect.signature(answer, follow_wrapped=False).bind(*self.parameters)
            except TypeError:
                raise Wrong(
                    f"The check calls {self.answer}({', '.join(self.parameters)}), which does not "
                    "fit your function's parameters. Keep the starter's first line.",
                    "other parameters",
                ) from None


def exercise(name: str, **fields: Any) -> Exercise:
    """Declare an exercise, in a file of a course's `checks/`."""
    fields.pop("earlier_texts", None)  # which courses and handouts of version 0.2 may have
    for unknown in fields.keys() - (known := Exercise.__dataclass_fields__):
        mend = f" Is it {close}?" if (close := nearest(unknown, known)) else ""
        raise CourseError(f"{name} has {unknown}=, which is no field of an exercise.{mend}")
    DECLARED[name] = Exercise(name, **fields)
    return DECLARED[name]


def _wrong_answer_used_by(answer: object) -> str:
    """The name of an answer that is not right, if this one uses it."""
    if not inspect.isfunction(answer):
        return ""
    codes = [answer.__code__]
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
        for name in code.co_names:
            if name in _NOT_RIGHT and answer.__globals__.get(name, answer) is _NOT_RIGHT[name]:
                return name
    return ""


def _film_of_program(run: Callable[[], Any], draw: Draw | None) -> Film | None:
    """Play the run of an answer that is a program in one of the course's languages."""
    try:
        return film_of(run(), draw)
    except (Wrong, CourseError):  # it cannot be read
        return None


def _call_to_show(attempt: Attempt, verdict: Verdict) -> Call:
    """The call that a wrong verdict is about. Of a right answer's calls, the middle one."""
    if verdict or attempt.latest is None:
        return attempt.calls[len(attempt.calls) // 2]
    named = (call for call in reversed(attempt.calls) if call.case in verdict.message)
    return attempt.latest if attempt.latest.case in verdict.message else next(named, attempt.latest)


def _actions(code: CodeType) -> list[object]:
    """What code does, without its comments, docstring, name or place in a file."""
    actions: list[object] = []
    for op in dis.get_instructions(code):
        if op.opname != "NOP":
            operand = None if op.opcode in dis.hasjrel else op.argval
            actions += [op.opname, _actions(operand) if isinstance(operand, CodeType) else operand]
    return actions
