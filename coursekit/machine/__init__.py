"""The APL 181, a vector computer, with a debugger that runs both ways."""

from coursekit.machine.model import Execution, Machine

__all__ = ["Execution", "Machine"]
