"""The APL 181, a vector computer, with a debugger that runs both ways."""

from coursekit.machine.machine import Machine
from coursekit.machine.run import Run

__all__ = ["Machine", "Run"]
