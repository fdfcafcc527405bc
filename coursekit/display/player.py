"""The one widget that steps through a run of any topic."""

import ipywidgets

from coursekit.display.film import Film
from coursekit.display.panel import Panel, button
from coursekit.display.picture import Picture


class Player(Panel):
    """First, back, play, forward, last, a slider, and the same from the keyboard."""

    def __init__(self, film: Film) -> None:
        self.film = film
        first, last = film.steps[0], film.steps[-1]
        leap = max(1, len(film.steps) // 10)
        self.slider = ipywidgets.IntSlider(first, first, last, readout_format=",d", tooltip="Step")
        self.timer = ipywidgets.Play(
            value=first, min=first, max=last, interval=700, tooltip="Play or pause (space)"
        )
        ipywidgets.jslink((self.timer, "value"), (self.slider, "value"))
        keys = {
            "Home": lambda: self.go_to(first),
            "End": lambda: self.go_to(last),
            "ArrowLeft": lambda: self.go_to(self.slider.value - 1),
            "ArrowRight": lambda: self.go_to(self.slider.value + 1),
            "PageUp": lambda: self.go_to(self.slider.value - leap),
            "PageDown": lambda: self.go_to(self.slider.value + leap),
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
                ipywidgets.Label(f"of {last:,}"),
            ]
        )
        self.bind(keys)
        self.slider.observe(lambda change: self.show(film.frame(change["new"])), "value")
        self.show(film.frame(first))

    def go_to(self, step: int) -> None:
        self.timer.playing = False
        self.slider.value = step  # the slider keeps it within bounds

    def _play_or_pause(self) -> None:
        self.timer.playing = not self.timer.playing

    def still(self) -> Picture:
        return self.film.frame(self.film.steps[-1])
