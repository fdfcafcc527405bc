"""Carry out one instruction, wholly or not at all, and say what it costs."""

from typing import Any

from coursekit import guard
from coursekit.machine.instructions import BUILT_IN
from coursekit.machine.program import Instruction
from coursekit.machine.state import State
from coursekit.machine.wiring import Fault, Wiring

# An instruction pays to start, and then one cycle for each item. A scalar one has one item.
SCALAR_START_UP = 1
VECTOR_START_UP = 6

_SECONDS = 3  # for one call of a learner's own instruction
_TRUSTED = frozenset(BUILT_IN)


def execute(
    instruction: Instruction, operands: tuple[Any, ...], wiring: Wiring, state: State
) -> int:
    """Returns the cycles taken. Afterwards `wiring` holds what was read and overwritten."""
    wiring.begin()
    cycles = VECTOR_START_UP + state.count if instruction.is_vector else SCALAR_START_UP + 1
    try:
        if instruction.function in _TRUSTED or guard.is_active():
            instruction.function(wiring, *operands)
        else:
            _with_care(instruction, operands, wiring)
    except BaseException:
        state.undo(tuple(wiring.writes))
        raise
    return cycles


def _with_care(instruction: Instruction, operands: tuple[Any, ...], wiring: Wiring) -> None:
    def attempt() -> Fault | None:
        try:
            instruction.function(wiring, *operands)
        except Fault as fault:
            return fault
        return None

    ending = guard.guarded(attempt, _SECONDS)
    print(ending.printed, end="")
    if ending.mistake:
        raise Fault(f"{instruction.function.__name__} {ending.what}. {ending.where}".strip())
    if ending.value:
        raise ending.value
