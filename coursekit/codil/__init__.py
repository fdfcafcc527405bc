"""CODIL: a reconstruction of C. F. Reynolds's language of items, statements and facts."""

from typing import Any

from coursekit.codil.execution import CONTEMPLATE, Execution, run
from coursekit.codil.formats import register_magic

__all__ = ["CONTEMPLATE", "Execution", "run"]


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext coursekit.codil` adds the `%%codil` cell."""
    register_magic(shell, "codil", lambda text: run(text, shell.user_ns))
