"""Fire every control of every live widget. This runs inside a notebook's kernel."""

import re
import traceback
from itertools import pairwise
from xml.etree import ElementTree

import ipywidgets
from IPython import get_ipython
from ipywidgets.widgets.widget import _instances

from coursekit.display.box import Box
from coursekit.display.panel import Panel
from coursekit.display.work import Work


def fire_all():
    """Raise if any callback does. Returns how many times a control was fired."""
    swallowed, fired = [], 0
    shell = get_ipython()
    # Buttons, Output and interact catch a callback's error and only show it.
    shell.showtraceback = lambda *_, **__: swallowed.append(traceback.format_exc())
    try:
        for widget in list(_instances.values()):
            for _ in _firings(widget):
                fired += 1
    finally:
        del shell.showtraceback
    assert not swallowed, swallowed[0]
    return fired


def work_files():
    """The names of the files in which the widgets look for a learner's work."""
    works = [widget for widget in _instances.values() if isinstance(widget, Work)]
    return " ".join(file.path.name for work in works for file in work.places)


def _firings(widget):
    if isinstance(widget, Panel):
        parts = re.findall(r'data-pick="([^"]*)"', widget.screen.value)[:30]
        for event in [{"pick": p} for p in parts] + [{"key": k} for k in widget.listener.watched]:
            widget.listener._handle_custom_msg(event, [])
            yield ElementTree.fromstring(widget.screen.value)
        towns = re.findall(r'data-drag="([^"]*)"', widget.screen.value)[:8]
        for parts in pairwise(towns or ["0 0", "1 1", "2 1"]) if widget.listener.drags else ():
            yield widget.drag([("begin", parts[0]), ("move", parts[1]), ("end", parts[1])])
    elif isinstance(widget, ipywidgets.Button) and not widget.disabled:
        yield widget.click()
    elif isinstance(widget, Box) and widget.sends_lines:
        for line in ("", "N = 10. END.", "<b>?", "N"):
            yield widget.enter(line)
    elif isinstance(widget, ipywidgets.ValueWidget | Box):
        for value in _values(widget):
            widget.value = value
            yield


def _values(widget):
    if isinstance(widget, ipywidgets.HTML | ipywidgets.Label):
        return []
    if isinstance(widget, ipywidgets.IntSlider | ipywidgets.Play):
        stride = (widget.max - widget.min) // 100 + 1
        return [*range(widget.min, widget.max, stride), widget.max, widget.min]
    if isinstance(widget, ipywidgets.FloatSlider):
        return [widget.step, widget.max, widget.min]
    if isinstance(widget, ipywidgets.Dropdown | ipywidgets.ToggleButtons):
        return [*widget.options, widget.options[0]]
    if isinstance(widget, ipywidgets.Checkbox):
        return [True, False]
    if isinstance(widget, Box):
        typed = widget.value
        return [*(typed[:n] for n in range(0, len(typed), len(typed) // 30 + 1)), "<b>?", typed]
    raise AssertionError(f"tests/controls.py does not know how to fire a {type(widget).__name__}")
