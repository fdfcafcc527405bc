"""Give advice on a mistake only to an answer that behaves just as that mistake does.

A learner's copy of the checks may have no wrong answer to run, so each mistake is known by a
fingerprint of its results. tests/test_known_mistakes.py tells the fingerprint of a new one.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256

from coursekit.checks import Attempt, Wrong, find

Case = tuple
outcomes_of = None

# Such an answer is not run again: it would be slow, or would show nothing more.
_STOPPED = ("endless", "too slow", "waits", "uses the library", "asks for input", "exits")


def fingerprint(attempt: Attempt, name: str, cases: Sequence[Case], any_order: bool) -> str:
    """The same for two answers that give the same results, and raise the same errors."""
    outcomes = outcomes_of(replace(find(name), any_order=any_order), attempt, cases)
    keys = attempt.second_opinion(lambda: [outcome.key for outcome in outcomes])
    return sha256(repr(keys).encode()).hexdigest()[:8]


@contextmanager
def naming(
    attempt: Attempt,
    name: str,
    cases: Sequence[Case],
    advice: Mapping[str, tuple[str, str]],
    any_order: bool = False,
) -> Iterator[None]:
    """Add advice to a verdict. Each mistake has its fingerprint on these cases, and a sentence."""
    try:
        yield
    except Wrong as wrong:
        if wrong.mistake.startswith(_STOPPED):
            raise
        yours = fingerprint(attempt, name, cases, any_order)
        for mistake, (known, sentence) in advice.items():
            if yours == known:
                raise Wrong(f"{wrong.message} {sentence}", mistake, wrong.picture) from None
        raise
