"""The one widget that steps through a run of any topic."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ipywidgets

from coursekit.display import files, standalone
from coursekit.display.box import button
from coursekit.display.film import Film
from coursekit.display.panel import Panel
from coursekit.display.picture import Picture
from coursekit.errors import CourseError

_FRAMES_AHEAD = 12


class Player(Panel):
    """First, back, play, forward, last, a slider, and the same from the keyboard."""

    def __init__(self, film: Film) -> None:
        self.film = film
        self.slider = ipywidgets.IntSlider(readout_format=",d", tooltip="Step")
        self.timer = ipywidgets.Play(tooltip="Play or pause (space)")
        self.total = ipywidgets.Label()
        keys = {
            "Home": lambda: self.go_to(self.slider.min),
            "End": lambda: self.go_to(self.slider.max),
            "ArrowLeft": lambda: self.go_to(self.slider.value - 1),
            "ArrowRight": lambda: self.go_to(self.slider.value + 1),
            "PageUp": lambda: self.go_to(self.slider.value - self._leap()),
            "PageDown": lambda: self.go_to(self.slider.value + self._leap()),
            " ": self._play_or_pause,
        }
        super().__init__(
            [
                button(keys["Home"], "First step (Home)", icon="fast-backward"),
                button(keys["ArrowLeft"], "Back (left arrow)", icon="step-backward"),
                self.timer,
                button(keys["ArrowRight"], "Forward (right arrow)", icon="step-forward"),
                button(keys["End"], "Last step (End)", icon="fast-forward"),
                self.slider,
                self.total,
            ]
        )
        self.bind(keys)
        self.listener.ahead = ["ArrowLeft", "ArrowRight", "PageUp", "PageDown"]
        self.load(film)
        ipywidgets.jslink((self.timer, "value"), (self.slider, "value"))
        self.slider.observe(self._slid, "value")

    def load(self, film: Film, step: int | None = None) -> None:
        """Play another film, from some step or else from the same one, if it has that."""
        self.film, self.timer.playing, self._is_loading = film, False, True
        self.slider.min = self.timer.min = 0
        self.slider.max = self.timer.max = film.steps[-1]
        self.slider.min = self.timer.min = film.steps[0]
        self.timer.interval = 700 if len(film.steps) <= 60 else 250  # milliseconds
        self.total.value = f"of {film.steps[-1]:,}"
        if step is not None:
            self.slider.value = step
        self._is_loading = False
        self.show(film.frame(self.slider.value))

    def _slid(self, _: object) -> None:
        try:
            if not self._is_loading:
                self.show(self.film.frame(self.slider.value))
        except Exception as error:  # a user's own function may draw the states
            self.report(error)
            raise

    def answer_to(self, event: dict[str, Any]) -> dict[str, Any]:
        """A key that is held asks for the frames ahead, and says afterwards where it stopped."""
        if "step" in event:
            self.go_to(event["step"])
            return {}
        if "ahead" not in event:
            return super().answer_to(event)
        stride = self._leap() if event["ahead"].startswith("Page") else 1
        if event["ahead"] in ("ArrowLeft", "PageUp"):
            stride = -stride
        step, frames = self.slider.value if event["after"] is None else event["after"], []
        for _ in range(_FRAMES_AHEAD):
            before, step = step, max(self.slider.min, min(step + stride, self.slider.max))
            if step != before:
                picture = self.film.frame(step)
                frames.append({"step": step, "svg": picture.svg, "caption": picture.description})
        return {"id": event["id"], "frames": frames}

    def _leap(self) -> int:
        return max(1, len(self.film.steps) // 10)

    def go_to(self, step: int) -> None:
        self.timer.playing = False
        self.slider.value = step  # the slider keeps it within bounds

    def _play_or_pause(self) -> None:
        self.timer.playing = not self.timer.playing

    def still(self) -> Picture:
        return self.film.frame(self.film.steps[-1])

    def save(self, path: files.FilePath, step: int | None = None) -> None:
        """Write a .gif; an .html file, which needs no kernel; or one step, as an .svg or a .png.

        That is the step in sight or, if the player has not been moved, the last.
        """
        steps = self.film.steps
        if step is None:
            step = self.slider.value if self.slider.value > steps[0] else steps[-1]
        if not isinstance(step, int) or step not in steps:
            raise CourseError(
                f"There is no step {step}. Give one from {steps[0]} to {steps[-1]:,}."
            )
        formats = {
            ".html": lambda: standalone.page(self.film, Path(path).stem),
            ".gif": lambda: standalone.gif(self.film),
            ".svg": lambda: self.film.frame(step).svg.encode(),
            ".png": lambda: self.film.frame(step).png(),
        }
        files.save(path, "A player", formats)


class Slider(Player):
    """Each step is a value of some parameter. The picture has a track to click or drag along."""

    def __init__(self, film: Film) -> None:
        super().__init__(film)
        self.bar.layout.display, self.listener.drags = "none", True
        self.add_class("ck-game").add_class("ck-drags")

    def pick(self, part: str) -> None:
        self.go_to(int(part))

    def drag(self, reports: Sequence[tuple[str, str]]) -> None:
        self.pick(reports[-1][1])
