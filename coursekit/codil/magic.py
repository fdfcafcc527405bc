"""Cell magics: `%%name variable` hands the cell to a function, and keeps what it returns."""

from collections.abc import Callable
from typing import Any

from coursekit.codil.errors import Slip


def register(shell: Any, name: str, work: Callable[[str], object]) -> None:
    def magic(line: str, cell: str) -> object:
        variable = line.strip()
        if variable and not variable.isidentifier():
            raise Slip(1, f"only a name for the result may follow %%{name}, as in %%{name} mine.")
        result = work("\n" + cell)  # so that lines are numbered as they are in the cell
        if variable:
            shell.user_ns[variable] = result
        return result

    shell.register_magic_function(magic, "cell", name)
