"""An explorer as it is usually written: `interact`, redrawing with inline matplotlib."""

from collections.abc import Callable

import ipywidgets as widgets
import matplotlib as mpl
import matplotlib.pyplot as plt

from utils import explore
from utils.explore.engine import DRAWING, Explorer, call_with


def twin_of(explorer: Explorer, starts_blank: bool = False) -> widgets.Widget:
    """The same drawing code and controls. It is spared the layout engine and the readout."""

    def redraw(**values: object) -> None:
        nonlocal starts_blank
        if starts_blank:
            starts_blank = False
            return
        with mpl.rc_context(DRAWING | {"figure.constrained_layout.use": False}):
            figure = plt.figure(figsize=explorer.size)
            scene = call_with(explorer.draw, values, figure)
            call_with(scene.update, values)
            plt.show()

    for control in explorer.controls.values():
        control.unobserve(None, "value")  # or the explorer would redraw too, on the twin's time
    return widgets.interactive(redraw, **explorer.controls).add_class("twin")


class Twins:
    """Stands in for `explore`. Voilà can hang if an Output widget is drawn in as the page loads."""

    def __getattr__(self, name: str) -> Callable[..., widgets.Widget]:
        return lambda *values, **named: twin_of(getattr(explore, name)(*values, **named), True)
