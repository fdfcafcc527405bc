"""TANTALIZE: describe a puzzle in CODIL, and have it solved."""

from typing import Any

from coursekit.codil.formats import register_magic
from coursekit.tantalize.answers import Answer
from coursekit.tantalize.formats import EXAMPLES, example, load, read
from coursekit.tantalize.solver import solve

__all__ = ["EXAMPLES", "Answer", "example", "load", "read", "solve"]


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext coursekit.tantalize` adds the `%%tantalize` cell."""
    register_magic(shell, "tantalize", solve)
