"""The one exception that bad input raises."""


class CourseError(Exception):
    """Bad input. The message names the cause, the place and the mend."""
