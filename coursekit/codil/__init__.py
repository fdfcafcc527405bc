"""CODIL: a reconstruction of C. F. Reynolds's language of items, statements and facts."""

from typing import Any

from coursekit.codil import magic
from coursekit.codil.running import CONTEMPLATE, Run, run

__all__ = ["CONTEMPLATE", "Run", "run"]


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext coursekit.codil` adds the `%%codil` cell."""

    def run_cell(text: str) -> Run:
        return run(text, {name: one for name, one in shell.user_ns.items() if isinstance(one, Run)})

    magic.register(shell, "codil", run_cell)
