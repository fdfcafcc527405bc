"""Sentences into moves, and a path into sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from coursekit.display import Draw, Film, Picture, layout
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.maze import pictures
from coursekit.maze.grammar import parse
from coursekit.maze.ground import DIRECTIONS, Ground, Square
from coursekit.maze.walks import way
from coursekit.words import count, quote

VALID, BAD_MOVE, BAD_SENTENCE = "Valid move", "Not a valid move", "Not a valid sentence"
MOST_SENTENCES = 1_000_000


@dataclass(frozen=True, slots=True)
class Turn:
    line: str
    verdict: str
    why: str
    rat: Square  # afterwards
    wrong: Square | None = None
    presses: int | None = None


class Journey(Result):
    """What came of each sentence, up to the first move that cannot be made."""

    def __init__(self, ground: Ground, sentences: str | Iterable[str]) -> None:
        lines = sentences.splitlines() if isinstance(sentences, str) else sentences
        if (
            not isinstance(lines, Iterable)
            or len(lines := list(islice(lines, MOST_SENTENCES + 1))) > MOST_SENTENCES
        ):
            raise CourseError(f"Give a list of sentences, and no more than {MOST_SENTENCES:,}.")
        self.ground, self.rat = ground, ground.start
        self.turns: list[Turn] = []
        for line in lines:
            if isinstance(line, str) and not line.strip():
                continue
            self.turns.append(turn := self._turn(line))
            self.rat = turn.rat
            if turn.verdict == BAD_MOVE:
                break
        bad = [turn.why for turn in self.turns[-1:] if turn.verdict == BAD_MOVE]
        self.outcome = "not valid" if bad else "done"
        self.reason = f"After {count(len(self.turns), 'sentence')}, the rat is at {self.rat}."
        if self.turns and self.rat == ground.goal:
            self.reason += " It has reached the cheese."
        self.reason += "".join(f" The last was not a valid move. {why}" for why in bad)

    def _turn(self, line: str) -> Turn:
        sentence, rat = parse(line), self.rat
        if not sentence.tree:
            return Turn(line, BAD_SENTENCE, sentence.reason, rat)
        parts = {name: word for name, word, *_ in sentence.tree[1:]}
        if "direction" not in parts:  # the form alone decides the meaning
            if button := self.ground.button_at(rat):
                return Turn(line, VALID, f"The rat presses button {button}.", rat, presses=button)
            return Turn(line, BAD_MOVE, f"There is no button at {rat}.", rat, wrong=rat)
        (dx, dy), there = DIRECTIONS[parts["direction"]], rat
        for _ in range(int(parts["NUMBER"].lstrip("0")[:9])):  # nine digits pass any maze's edge
            there = there[0] + dx, there[1] + dy
            if not self.ground.is_free(there):
                what = "a wall" if self.ground.is_inside(there) else "off the board"
                return Turn(line, BAD_MOVE, f"On the way, {there} is {what}.", rat, wrong=there)
        cheese = " That is the cheese!" if there == self.ground.goal else ""
        return Turn(line, VALID, f"The rat is now at {there}.{cheese}", there)

    @property
    def verdicts(self) -> list[str]:
        return [turn.verdict for turn in self.turns]

    def film(self, draw: Draw | None = None) -> Film:
        """Each sentence's parse tree, beside the rat."""

        def frame(step: int) -> Picture:
            done, turn = self.turns[:step], self.turns[step - 1] if step else None
            path = [self.ground.start, *(one.rat for one in done)]
            pressed = {one.presses for one in done if one.presses}
            maze = pictures.maze(
                self.ground,
                path=path,
                rat=path[-1],
                pressed=pressed,
                wrong=turn.wrong if turn else None,
                room=280,
            )
            tree = parse(turn.line).picture() if turn else layout.words("No sentence yet.")
            both = layout.row(
                [maze, tree.within(layout.PAGE - maze.width - 24, max(180, maze.height))]
            )
            if not turn:
                return both.saying(f"The rat is at the start, {self.ground.start}.")
            return both.saying(
                f"Sentence {step:,}, {quote(turn.line.strip())}: {turn.verdict}. {turn.why}"
            )

        return Film(range(len(self.turns) + 1), frame)

    def picture(self) -> Picture:
        return self.film().frame(len(self.turns))


def tell(ground: Ground, path: Sequence[Square]) -> list[str]:
    """A sentence for each straight run of a path, and one for each button when it is first met."""
    sentences, pressed, run = [], set(), 0
    for step, here in enumerate(path):
        button = ground.button_at(here)
        news = button is not None and button not in pressed
        heading = way(path[step - 1], here) if step else None
        run += bool(step)
        if run and (news or step + 1 == len(path) or way(here, path[step + 1]) != heading):
            sentences.append(f"the rat ran {count(run, 'square').replace(',', '')} {heading}")
            run = 0
        if news:
            sentences.append("the rat pushed the button")
            pressed.add(button)
    return sentences
