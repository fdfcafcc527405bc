"""The APL 181, a vector computer, with a debugger that runs both ways."""

from coursekit.machine.computer import Execution, Machine

__all__ = ["Execution", "Machine"]
