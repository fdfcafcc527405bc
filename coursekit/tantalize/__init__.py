"""TANTALIZE: describe a puzzle in CODIL, and have it solved."""

from typing import Any

from coursekit.codil.formats import register_magic
from coursekit.tantalize.answer import Answer
from coursekit.tantalize.reading import read
from coursekit.tantalize.solving import EXAMPLES, example, load, solve

__all__ = ["EXAMPLES", "Answer", "example", "load", "read", "solve"]


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext coursekit.tantalize` adds the `%%tantalize` cell."""
    register_magic(shell, "tantalize", solve)
