"""The one widget that steps through a run of any topic."""

import ipywidgets

from coursekit.display.film import Film
from coursekit.display.panel import Panel, button
from coursekit.display.picture import Picture


class Player(Panel):
    """First, back, play, forward, last, a slider, and the same from the keyboard."""

    def __init__(self, film: Film) -> None:
        self.film = film
        self.slider = ipywidgets.IntSlider(readout_format=",d", tooltip="Step")
        self.timer = ipywidgets.Play(interval=700, tooltip="Play or pause (space)")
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
        self.load(film)
        ipywidgets.jslink((self.timer, "value"), (self.slider, "value"))
        self.slider.observe(lambda change: self.show(self.film.frame(change["new"])), "value")

    def load(self, film: Film) -> None:
        """Play another film, from the same step if it has one."""
        self.film, self.timer.playing = film, False
        self.slider.min = self.timer.min = 0
        self.slider.max = self.timer.max = film.steps[-1]
        self.slider.min = self.timer.min = film.steps[0]
        self.total.value = f"of {film.steps[-1]:,}"
        self.show(film.frame(self.slider.value))

    def _leap(self) -> int:
        return max(1, len(self.film.steps) // 10)

    def go_to(self, step: int) -> None:
        self.timer.playing = False
        self.slider.value = step  # the slider keeps it within bounds

    def _play_or_pause(self) -> None:
        self.timer.playing = not self.timer.playing

    def still(self) -> Picture:
        return self.film.frame(self.film.steps[-1])
