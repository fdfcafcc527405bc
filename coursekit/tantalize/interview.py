"""The paper's dialogue, as a widget. Importing this loads ipywidgets."""

import ipywidgets

from coursekit.display import Picture, layout, palette, svg, typed
from coursekit.display.panel import Panel, button
from coursekit.errors import CourseError
from coursekit.tantalize.answer import Answer
from coursekit.tantalize.dialogue import Dialogue, save
from coursekit.tantalize.solving import solve

_LINES = 16


class Interview(Panel):
    """Type a line and press Enter. When the last question is answered, the problem is solved."""

    def __init__(self, begun: str) -> None:
        self.dialogue = Dialogue()
        self.answer: Answer | None = None
        self.box = ipywidgets.Text(placeholder="Your answer, then Enter", continuous_update=False)
        self.box.layout.flex = "1 1 300px"
        self.name = ipywidgets.Text("my-problem.txt", tooltip="The file's name")
        self.name.layout.width = "150px"
        super().__init__(
            [
                self.box.add_class("ck-code"),
                button(self._undo, "Take back the last line", "Undo", "undo"),
                self.name,
                button(self._save, "Save what has been typed as a problem file", "Save", "save"),
            ]
        )
        for line in begun.strip().splitlines():
            self.dialogue = self.dialogue.after(line.strip())
        self._go_to(self.dialogue)
        self.box.observe(lambda _: self._hear(), "value")

    @property
    def text(self) -> str:
        return self.dialogue.text

    def _hear(self) -> None:
        if self.box.value.strip():
            try:
                self._go_to(self.dialogue.after(self.box.value))
                self.box.value = ""
            except CourseError as error:
                self._redraw(f"{error} Mend the line in the box, and press Enter.")

    def _undo(self) -> None:
        self._go_to(self.dialogue.undone())

    def _save(self) -> None:
        try:
            self._redraw(f"Saved {save(self.text, self.name.value)}.")
        except CourseError as error:
            self._redraw(str(error))

    def _go_to(self, dialogue: Dialogue) -> None:
        self.dialogue, self.answer = dialogue, None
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
    lines, asked = [], ""
    for number, (question, line) in enumerate([*dialogue.turns, (dialogue.question, "▮")], 1):
        lines += [(part, palette.BLUE) for part in question.splitlines() if question != asked]
        lines += [(f"{number:3}< {line}", palette.INK)] if question or line != "▮" else []
        asked = question
    width = layout.PAGE - 120
    paper = svg.rect(
        0, 0, width, _LINES * typed.LINE, rx=4, fill=palette.WHITE, stroke=palette.LINE
    )
    body = [
        typed.typed(8, n, typed.cut(line, width - 16), colour)
        for n, (line, colour) in enumerate(lines[-_LINES:])
    ]
    return Picture(width, _LINES * typed.LINE, paper + "".join(body), "")
