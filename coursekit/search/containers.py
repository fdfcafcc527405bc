"""The containers of a learner's search, as they stand at the end of each step.

A step begins with a call of the move function. It ends when the code goes back to the top of its
loop: that is the earliest line that it runs before the next call, in the outermost function that
runs any.
"""

import traceback
from types import FrameType
from typing import Any

from coursekit import snapshots
from coursekit.guard import is_learners

_MOST_STEPS = 1_000
_MOST_FRAMES = 10


class ContainerLog:
    def __init__(self) -> None:
        self.steps: list[dict[str, Any]] = []
        self._depths: dict[FrameType, int] = {}  # of the functions that led to the latest call
        self._earliest = (0, 0)  # the depth and the line of the latest snapshot

    def begin_step(self, caller: FrameType) -> None:
        self._depths = {}
        if len(self.steps) < _MOST_STEPS:
            for depth, (frame, _) in zip(range(_MOST_FRAMES), traceback.walk_stack(caller)):
                if is_learners(frame) and frame.f_trace:  # which only guarded code has
                    self._depths[frame] = -depth
            self._earliest = 1, 0
            self.steps.append({})

    def observe(self, frame: FrameType, event: str, _: object) -> None:
        if frame not in self._depths or (event != "line" and self.steps[-1]):
            return
        if (place := (self._depths[frame], frame.f_lineno)) < self._earliest:
            values = snapshots.variables(frame).items()
            if bags := {name: value for name, value in values if snapshots.is_container(value)}:
                self._earliest, self.steps[-1] = place, bags
