"""The first check, in lesson 00. It has no master, so its wrong answers are written out."""

from typing import Any

from coursekit.checks import Wrong, exercise
from coursekit.checks.judges import any_board
from coursekit.display import gallery
from coursekit.puzzles import marbles
from coursekit.words import quote

JUMPS = {
    (board, after.index("_")): after
    for board in ("W_", "_B", "WB_", "W_B", "WW_BB", "_BWBW")
    for after in marbles.moves(board)
}


def _lands(case: tuple[str, int], got: Any) -> bool:
    if got == JUMPS[case]:
        return True
    boards = {"before": case[0], "yours": got, "correct": JUMPS[case]}
    picture = gallery(boards, lambda one: any_board(one, marbles.draw))
    said = f"jump returns {quote(got)}, not {JUMPS[case]!r}."
    if not isinstance(got, str):
        raise Wrong(f"{said} Return the board as a string.", "not a string", picture)
    raise Wrong(said, picture=picture)


def _leaving(sign: str) -> str:
    return f"""
        def jump(board, hole):
            holes = list(board.replace("_", board[hole]))
            holes[hole] = {sign}
            return "".join(holes)
    """


exercise(
    "start.jump",
    starter='''
        def jump(board, hole):
            """The board after the marble in this hole jumps into the blank."""
            ...
    ''',
    cases=JUMPS,
    accept=_lands,
    draw=marbles.draw,
    replaces=["puzzles.marbles.moves"],
    wrong={
        "copies the marble": ("The marble is now in two holes at once.", _leaving("board[hole]")),
        "loses the blank": (
            "The hole that the marble left must hold '_'.",
            _leaving("' '"),
            _leaving("''"),
        ),
        "not a string": "def jump(board, hole): return list(board)",
    },
    hints=[
        "A jump changes two holes: the one that was blank, and the one that the marble left.",
        "After the marble has been copied into the blank, put '_' in holes[hole].",
    ],
    praise=f"All {len(JUMPS)} jumps land where they should.",
)
