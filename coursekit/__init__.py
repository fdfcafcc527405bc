"""The library under a Jupyter course on search and simulation."""

from coursekit.errors import CourseError

__all__ = ["CourseError"]
