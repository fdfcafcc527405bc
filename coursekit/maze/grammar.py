"""The rat's sentences as a notebook meets them: limits, reasons and pictures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from coursekit.core import grammar as core
from coursekit.core.grammar import END, GRAMMAR, Grammar, Tree, Try
from coursekit.core.maze import Square
from coursekit.display import Draw, Film, Picture, layout
from coursekit.display.result import Result
from coursekit.errors import CourseError
from coursekit.maze import pictures
from coursekit.maze.ground import Ground
from coursekit.words import count, quote, series

VALID, BAD_MOVE, BAD_SENTENCE = "Valid move", "Not a valid move", "Not a valid sentence"
MOST_SENTENCES = 1_000_000

_DEEPEST = 60
_MOST_TRIES = 50_000


def parse(line: str, grammar: Grammar = GRAMMAR) -> "Parse":
    """Read a line by any small grammar, trying each alternative in turn.

    >>> parse("it pushed a button").tree[1:3]
    (('subject', 'it'), ('verb', 'pushed'))
    >>> parse("the rat ran squares 2 up")
    Not a sentence. Word 4 is 'squares', where a number from 1 up, 'a' or 'the' was expected.
    """
    words = words_of(line)
    _require_rules(grammar)
    parser = _LimitedParser(grammar, words)
    if tree := parser.parse():
        return Parse("valid", "It is a sentence.", words, parser.tries, tree, len(words))
    at = max(one.at for one in parser.tries)
    expected = list(dict.fromkeys(one.wanted for one in parser.tries if one.at == at))
    word = words[at] if at < len(words) else None
    reason = _not_a_sentence(at, word, expected)
    return Parse("not valid", reason, words, parser.tries, None, at, word, expected)


class _LimitedParser(core.Parser):
    def symbol(self, symbol: str, at: int, above: tuple[Tree, ...]) -> Iterator[tuple[Tree, int]]:
        if len(above) > _DEEPEST:
            raise CourseError(_too_deep(above))
        if len(self.tries) > _MOST_TRIES:
            raise CourseError(
                f"The parser has given up after {_MOST_TRIES:,} tries. The grammar offers too many "
                "ways to read the same words."
            )
        return super().symbol(symbol, at, above)


def words_of(line: str) -> list[str]:
    """
    >>> words_of('"It moved 3 squares left".')
    ['it', 'moved', '3', 'squares', 'left']
    """
    if not isinstance(line, str):
        raise CourseError(f"A sentence is a string, not {quote(line)}.")
    return line.strip().rstrip(". ").strip('"“”').rstrip(". ").lower().split()


def rules_of(grammar: Grammar) -> dict[str, list[list[str]]]:
    """Each name's alternatives, as lists of symbols. A grammar in another form is refused."""
    _require_rules(grammar)
    return core.Parser(grammar, []).rules


def _require_rules(grammar: Grammar) -> None:
    if not isinstance(grammar, Mapping) or "sentence" not in grammar:
        raise CourseError("A grammar is a dictionary of rules, and one must be called 'sentence'.")
    for name, choices in grammar.items():
        if not (
            isinstance(choices, list | tuple)
            and choices
            and all(isinstance(c, str) and len(c.split()) < 13 for c in choices)
        ):
            raise CourseError(
                f"The rule for {name} is {quote(choices)}. Give a list of alternatives, each a "
                "string of up to 12 symbols, such as ['a', 'the']."
            )


@dataclass(frozen=True, repr=False, eq=False)
class Parse(Result):
    """Truthy when the words are a sentence. Otherwise `word` is the one at fault."""

    outcome: str
    reason: str
    words: list[str]
    tries: list[Try]
    tree: Tree | None
    at: int  # the index of the furthest word that any attempt came to
    word: str | None = None
    expected: list[str] = field(default_factory=list)

    def picture(self) -> Picture:
        """The tree, or as much of one as the furthest attempt grew."""
        if self.tree:
            return pictures.parse_tree(self.words, self.tree)
        furthest = next(one for one in self.tries if one.at == self.at)
        return pictures.parse_tree(self.words, _partial_tree(furthest, ()), self.at, failed=True)

    def film(self, draw: Draw | None = None) -> Film:
        """One frame for each word that the parser looks for."""
        trees = [_partial_tree(one, self.words) for one in self.tries[:2000]]
        depth = max(map(pictures.height_of, trees))

        def frame(step: int) -> Picture:
            one = self.tries[step - 1]
            place = f"For {one.open_nodes[-1][0]}, look" if one.wanted != END else "Look"
            caption = f"{place} for {_in_words(one.wanted)}: {'yes' if one.matched else 'no'}."
            if step > 1 and one.at < self.tries[step - 2].at:
                caption = f"That is a dead end, so backtrack to word {one.at + 1}. {caption}"
            if step == len(self.tries):
                caption += f" {self!r}"
            picture = pictures.parse_tree(
                self.words, _partial_tree(one, self.words), one.at, not one.matched, depth
            )
            return picture.saying(caption)

        return Film(range(1, len(self.tries) + 1), frame)

    def heading(self) -> str:
        return "Valid." if self else "Not a sentence."


def _not_a_sentence(at: int, word: str | None, expected: list[str]) -> str:
    *others, last = [_in_words(symbol) for symbol in expected]
    choices = f"{', '.join(others)} or {last}" if others else last
    found = "The words run out" if word is None else f"Word {at + 1} is {quote(word)}"
    return f"{found}, where {choices} was expected."


def _too_deep(open_nodes: tuple[Tree, ...]) -> str:
    """The message. Many nested rules that have not yet taken a word mean left recursion."""
    unbegun = [node[0] for node in open_nodes[-_DEEPEST // 2 :] if len(node) == 1]
    if len(unbegun) < _DEEPEST // 2:
        return (
            f"The tree goes over {_DEEPEST} levels deep, which is the limit. Shorten the sentence."
        )
    name = max(unbegun, key=unbegun.count)
    return (
        f"The rule for {name} begins with its own name, so the parser calls it for ever. Put the "
        f"name later in the rule. Or if you meant the word {name!r}, call the rule something else."
    )


def _in_words(symbol: str) -> str:
    return {"NUMBER": "a number from 1 up", END: END}.get(symbol, repr(symbol))


def _partial_tree(one: Try, words: Sequence[str]) -> Tree:
    """The tree as it stood at one try, with the word if that matched."""
    children: tuple[Tree, ...] = ()
    if one.matched and one.at < len(words):
        children = (("NUMBER", words[one.at]) if one.wanted == "NUMBER" else words[one.at],)
    for node in reversed(one.open_nodes):
        children = ((*node, *children),)
    return children[0]


# What the sentences mean.


@dataclass(frozen=True, slots=True)
class Turn:
    """What came of one sentence."""

    line: str
    verdict: str
    why: str
    rat: Square  # afterwards
    wrong: Square | None = None
    presses: int | None = None


def obey(ground: Ground, rat: Square, line: str) -> Turn:
    sentence = parse(line)
    if not sentence.tree:
        return Turn(line, BAD_SENTENCE, sentence.reason, rat)
    there, is_done = core.obey(ground, rat, sentence.tree)
    if "direction" not in core.parts_of(sentence.tree):
        if button := ground.button_at(rat):
            return Turn(line, VALID, f"The rat pushes button {button}.", rat, presses=button)
        return Turn(line, BAD_MOVE, f"There is no button at {rat}.", rat, wrong=rat)
    if is_done:
        return Turn(line, VALID, f"The rat is now at {there}.", there)
    what = "a wall" if ground.is_inside(there) else "off the board"
    return Turn(line, BAD_MOVE, f"On the way, {there} is {what}.", rat, wrong=there)


def _why_no_cheese(ground: Ground, pushed: list[int]) -> str:
    """Why a rat on the goal may not eat after pushing these buttons, or nothing if it may."""
    for due, button in enumerate(pushed if ground.kind == "c" else (), 1):
        if button != due:
            return f"The cheese is there, but button {button} was pushed before button {due}."
    if left := ground.unpressed(frozenset(pushed), ground.kind):
        buttons = "button" if len(left) == 1 else "buttons"
        return f"The cheese is there, but first the rat must push {buttons} {series(left)}."
    return ""


def listen(ground: Ground, sentences: str | Iterable[str]) -> "Journey":
    """Obey each sentence in turn, up to the first move that cannot be made."""
    lines = sentences.splitlines() if isinstance(sentences, str) else sentences
    if (
        not isinstance(lines, Iterable)
        or len(lines := list(islice(lines, MOST_SENTENCES + 1))) > MOST_SENTENCES
    ):
        raise CourseError(f"Give a list of sentences, and no more than {MOST_SENTENCES:,}.")
    rat, turns, pushed = ground.start, [], list[int]()
    for line in lines:
        if isinstance(line, str) and not line.strip():
            continue
        turn = obey(ground, rat, line)
        if turn.presses and turn.presses not in pushed:
            pushed.append(turn.presses)
        if turn.verdict == VALID and turn.rat == ground.goal:
            cheese = _why_no_cheese(ground, pushed) or "That is the cheese!"
            turn = replace(turn, why=f"{turn.why} {cheese}")
        turns.append(turn)
        rat = turn.rat
        if turn.verdict == BAD_MOVE:
            break
    outcome, reason = "done", f"After {count(len(turns), 'sentence')}, the rat is at {rat}."
    if turns and rat == ground.goal:
        reason += f" {_why_no_cheese(ground, pushed) or 'It has reached the cheese.'}"
    if turns and turns[-1].verdict == BAD_MOVE:
        outcome = "not valid"
        reason += f" The last was not a valid move. {turns[-1].why}"
    return Journey(outcome, reason, ground, turns, rat)


@dataclass(frozen=True, repr=False, eq=False)
class Journey(Result):
    """What came of each sentence, and the square on which the `rat` ends."""

    outcome: str
    reason: str
    ground: Ground
    turns: list[Turn]
    rat: Square

    @property
    def verdicts(self) -> list[str]:
        return [turn.verdict for turn in self.turns]

    def film(self, draw: Draw | None = None) -> Film:
        """Each sentence's parse tree, beside the rat."""

        def frame(step: int) -> Picture:
            done = self.turns[:step]
            path = [self.ground.start, *(turn.rat for turn in done)]
            pressed = {turn.presses for turn in done if turn.presses}
            tree, wrong = layout.words("No sentence yet."), None
            caption = f"The rat is at the start, {self.ground.start}."
            if done:
                turn = done[-1]
                tree, wrong = parse(turn.line).picture(), turn.wrong
                line = quote(turn.line.strip())
                caption = f"Sentence {step:,}, {line}: {turn.verdict}. {turn.why}"
            maze = pictures.maze(
                self.ground, path=path, rat=path[-1], pressed=pressed, wrong=wrong, room=280
            )
            tree = tree.within(layout.PAGE - maze.width - 24, max(180, maze.height))
            return layout.row([maze, tree]).saying(caption)

        return Film(range(len(self.turns) + 1), frame)

    def picture(self) -> Picture:
        return self.film().frame(len(self.turns))
