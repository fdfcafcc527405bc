"""What goes wrong in CODIL: in its text, and while it runs."""

from coursekit.errors import CourseError


class Slip(CourseError):
    """Text that cannot be read, and the line that is at fault."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(f"Line {line}: {message}" if line else message)
        self.line = line

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows. Python's own lines would say nothing about the CODIL."""
        return [str(self)]


class Fault(Exception):
    """Ends a run, which reports it as its outcome."""

    outcome = "fault"
    line = 0  # the unit fills this in


class Overrun(Fault):
    """One of the limits has been reached."""

    outcome = "limit"
