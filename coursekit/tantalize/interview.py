"""The paper's dialogue, as a widget. Importing this loads ipywidgets."""

from coursekit import storage
from coursekit.display import Picture, layout, palette, svg, typed
from coursekit.display.box import Box
from coursekit.display.panel import Panel, button
from coursekit.display.work import Work
from coursekit.errors import CourseError
from coursekit.tantalize.answer import Answer
from coursekit.tantalize.dialogue import Dialogue, problem_file
from coursekit.tantalize.solving import solve

_LINES = 16


class Interview(Panel):
    """Type a line and press Enter. When the last question is answered, the problem is solved."""

    def __init__(self, begun: str) -> None:
        start = Dialogue()
        for line in begun.strip().splitlines():
            start = start.after(line.strip())
        self.dialogues = Work(
            "dialogue.txt",
            start,
            lambda dialogue: dialogue.text.encode(errors="replace"),
            lambda data: Dialogue.of(storage.decoded(data)),
            self._go_on,
        )
        self.answer: Answer | None = None
        self.box = Box(placeholder="Your answer, then Enter", on_line=self._hear, width="auto")
        self.box.layout.flex = "1 1 300px"
        self.name = Box("my-problem.txt", label="File", width="190px")
        self.save_button = button(self._save, "Save these lines as a problem file", "Save", "save")
        super().__init__([self.box.add_class("ck-code"), self.name, self.save_button])
        self._offered = ""  # the line at fault, if it has been put in the box
        self._go_on()
        self.box.value = self.dialogues.read_draft().get("line") or self.box.value
        self.box.observe(lambda _: self.dialogues.keep_draft({"line": self.box.value}), "value")
        self.keep(self.dialogues)

    @property
    def dialogue(self) -> Dialogue:
        return self.dialogues.value

    @property
    def text(self) -> str:
        return self.dialogue.text

    def _hear(self, line: str) -> None:
        if not line.strip() and not self.dialogue.at_fault:
            return
        try:
            self.dialogues.change(self.dialogue.after(line))
        except CourseError as error:
            self.box.value = line
            return self._redraw(f"{error} That was: {line[:200]}  Mend it, and press Enter.")
        self._go_on()

    def _save(self) -> None:
        try:
            self.dialogues.save_as(file := problem_file(self.name.value), self.text.encode())
            self._redraw(f"Saved {file}.")
        except CourseError as error:
            self._redraw(str(error))

    def _go_on(self) -> None:
        dialogue, self.answer = self.dialogue, None
        at_fault = dialogue.turns[dialogue.at_fault - 1][1] if dialogue.at_fault else ""
        if self.box.value in ("", self._offered):
            self.box.value = self._offered = at_fault
        try:
            self.answer = None if dialogue.question else solve(dialogue.text)
        except CourseError as error:
            return self._redraw(str(error))
        self._redraw(dialogue.objection)

    def _redraw(self, remark: str) -> None:
        parts, caption = [_transcript(self.dialogue)], self.dialogue.question.replace("\n", ". ")
        if self.answer is not None:
            parts, caption = [*parts, *filter(None, [self.answer.picture()])], repr(self.answer)
        self.show(layout.column(parts).saying(remark or caption))


def _transcript(dialogue: Dialogue) -> Picture:
    """The last lines, under the one at fault if that is further up."""
    lines, asked = [], ""
    for number, (question, line) in enumerate([*dialogue.turns, (dialogue.question, "▮")], 1):
        lines += [(part, palette.BLUE) for part in question.splitlines() if question != asked]
        if number > len(dialogue.turns):
            number = dialogue.at_fault or number
        if number == dialogue.at_fault and line != "▮":
            lines.append((f"{number:3}▶ {line}", palette.RED))
        elif question or line != "▮":
            lines.append((f"{number:3}< {line}", palette.INK))
        asked = question
    if hidden := [line for line in lines[:-_LINES] if line[1] == palette.RED]:
        lines = [*hidden, ("   …", palette.MUTED), *lines[2 - _LINES :]]
    width = layout.PAGE - 120
    paper = svg.rect(
        0, 0, width, _LINES * typed.LINE, rx=4, fill=palette.WHITE, stroke=palette.LINE
    )
    body = [
        typed.typed(8, n, typed.cut(line, width - 16), colour)
        for n, (line, colour) in enumerate(lines[-_LINES:])
    ]
    return Picture(width, _LINES * typed.LINE, paper + "".join(body), "")
