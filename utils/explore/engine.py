"""Turn ordinary matplotlib code into a widget that keeps up with its sliders.

What stays is drawn once, as a PNG. What moves is drawn as a small SVG and laid on top.
"""

import html
import inspect
import io
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, cast

import ipywidgets as widgets
import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

from utils.display.live import STILL_KEY, go_live, preamble
from utils.display.plots import SCREEN_DPI, SHARPNESS, STYLE, as_png, picture_output, render

WIDTH, HEIGHT = 780, 330  # in screen pixels; with the controls, this fits 1280 × 720
NOTICE_HEIGHT = 30
# No maths in labels, so that dollar signs and students' column names stay as they are.
# Lines stop at their ends: by default a thick one runs on, and overstates an interval.
DRAWING: Any = STYLE | {"text.parse_math": False, "lines.solid_capstyle": "butt"}
# Without a fixed salt every id is random, so two explorers on a page never share one.
SVG: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": None, "text.parse_math": False}
CSS = """<style>
.course-explorer .widget-html-content { line-height: 1.45; width: 100%; }
.course-explorer .widget-readout { min-width: 68px; max-width: 190px; }
.course-explorer .course-range .widget-readout { min-width: 160px; }
.course-explorer .course-layer { display: block; width: 100%; }
.course-explorer .course-readout { min-height: 4.4em; padding-top: 4px; font-size: 14px;
  white-space: pre-line; font-variant-numeric: tabular-nums; }
.course-explorer .widget-slider .noUi-handle, .course-explorer .slider-container .noUi-handle {
  background: #0072B2; border: 2px solid white; box-shadow: 0 0 0 1px #0072B2; }
</style>"""
# ipywidgets reads a typed 30,000 as 30, and only on Enter. Tidy the text just before it looks, and
# take leaving the box for Enter.
TYPING = """if (!window.courseTyping) {
  window.courseTyping = (event) => {
    const box = event.target;
    if (!box.matches?.('.course-explorer .widget-readout')) return;
    const enter = {key: 'Enter', keyCode: 13, bubbles: true};
    if (event.type === 'blur') return box.dispatchEvent(new KeyboardEvent('keydown', enter));
    if (event.key !== 'Enter') return;
    box.textContent = box.textContent.replace(/[$]|(?<!\\b0),(?=\\d{3})/g, '').replaceAll('−', '-')
      .replace(',', '.').replace(/([\\d.]+)k/gi, (_, amount) => amount * 1000);
  };
  for (const type of ['keydown', 'blur']) document.addEventListener(type, courseTyping, true);
}"""


class Scene(NamedTuple):
    """The artists that move, and the function that moves them and returns the key numbers."""

    moving: Sequence[Artist]
    update: Callable[..., str]


def call_with(function: Callable, values: dict[str, Any], *first: Any) -> Any:
    """Call a function with the controls that it names as parameters; all, if it takes ``**``."""
    spec = inspect.getfullargspec(function)
    wanted = values if spec.varkw else [name for name in spec.args if name in values]
    return function(*first, **{name: values[name] for name in wanted})


class Explorer(widgets.VBox):
    """A figure with controls.

    Parameters
    ----------
    draw : function
        ``draw(figure)`` draws what stays and returns a `Scene`. The scene's ``update`` gets the
        controls that it names as parameters. If `draw` names a control too, changing that one
        redraws everything, axes included.
    alt : str
        What the explorer shows, for someone who cannot see it.
    height : int
        Of the figure, in screen pixels. Lower it to make room for many controls.
    **controls : widgets
        Sliders, switches and menus, by parameter name.
    """

    def __init__(
        self, draw: Callable[..., Scene], alt: str, height: int = HEIGHT, **controls: Any
    ) -> None:
        self.size = (WIDTH / SCREEN_DPI, height / SCREEN_DPI)
        self.draw, self.alt, self.controls = draw, alt, controls
        self.error: Exception | None = None
        self.readout = ""
        self._start = self.values
        self._resetting = False
        self.backdrop, self.overlay = (
            widgets.HTML(layout={"grid_area": "1 / 1", "margin": "0", "min_width": "0"})
            for _ in range(2)
        )
        self.reset_button = widgets.Button(description="Reset", layout={"width": "70px"})
        self.reset_button.on_click(lambda _: self.reset())
        super().__init__(
            [
                widgets.HBox([*controls.values(), self.reset_button], layout={"flex_flow": "wrap"}),
                widgets.GridBox([self.backdrop, self.overlay]),
            ],
            layout={"width": "100%", "max_width": f"{WIDTH}px"},
        )
        go_live(self, "course-explorer")
        self._draw_backdrop()
        self._draw_overlay()
        named_by_draw = inspect.signature(draw).parameters
        for name, control in controls.items():
            everything = name in named_by_draw
            control.observe(lambda _, everything=everything: self._refresh(everything), "value")

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def close(self) -> None:
        super().close()
        drawing = ("figure", "_canvas", "_what_stays", "scene", "draw")
        for name in (*drawing, "backdrop", "overlay", "controls"):
            self.__dict__.pop(name, None)  # IPython's Out keeps the explorer itself

    def reset(self) -> None:
        """Go back to the start, and forget anything the scene remembers."""
        self._resetting = True
        for name, value in self._start.items():
            self.controls[name].value = value
        self._resetting = False
        self._refresh(everything=True)

    def _refresh(self, everything: bool) -> None:
        if self._resetting:
            return
        try:
            if everything or self.error:
                self._draw_backdrop()
            self._draw_overlay()
            self.error = None
        except Exception as error:  # a notebook shows nothing when a callback raises
            self.error = error
            self._show("", f"This setting could not be drawn. {type(error).__name__}: {error}")

    @mpl.rc_context(DRAWING)
    def _draw_backdrop(self) -> None:
        self.figure = Figure(figsize=self.size)
        self.scene = call_with(self.draw, self.values, self.figure)
        for artist in self.scene.moving:
            artist.set(animated=True, in_layout=False)
        png = as_png(render(self.figure))
        self.figure.set_layout_engine("none")
        self._canvas = cast(FigureCanvasAgg, self.figure.canvas)
        self._what_stays = self._canvas.copy_from_bbox(self.figure.bbox)
        self.backdrop.value = (
            f'{preamble(CSS, TYPING)}<img class="course-layer" alt="{html.escape(self.alt)}" '
            f'src="data:image/png;base64,{png}">'
        )

    @mpl.rc_context(SVG)
    def _draw_overlay(self) -> None:
        self.figure.set_dpi(72)  # SVG counts in points
        readout = call_with(self.scene.update, self.values)
        width, height = self.figure.bbox.size
        written = io.StringIO()
        renderer = RendererSVG(width, height, written)
        written.seek(0)
        written.truncate()  # the header has a style sheet that would apply to the whole page
        for artist in self.scene.moving:
            artist.draw(renderer)
        renderer.finalize()
        shapes = re.sub(r'<g id="[^"]*"', "<g", written.getvalue())
        self._show(
            f'<svg class="course-layer" viewBox="0 0 {width:g} {height:g}" aria-hidden="true" '
            f'stroke-linejoin="round">{shapes}',
            readout,
        )

    def _show(self, svg: str, readout: str) -> None:
        self.readout = readout
        svg = svg or f'<div style="aspect-ratio: {self.size[0] / self.size[1]}"></div>'
        # One message carries the picture and the numbers, so they never disagree.
        self.overlay.value = f'{svg}<div class="course-readout">{html.escape(readout)}</div>'

    @mpl.rc_context(DRAWING)
    def pixels(self) -> np.ndarray:
        """The whole picture as it stands."""
        self.figure.set_dpi(SCREEN_DPI * SHARPNESS)
        self._canvas.restore_region(self._what_stays)
        for artist in self.scene.moving:
            artist.draw(self._canvas.get_renderer())
        return np.array(self._canvas.buffer_rgba())

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict, dict]:
        still = np.vstack([self.pixels(), _still_notice()])
        data, metadata = picture_output(still, self.alt, f"{self.alt}\n{self.readout}")
        return super()._repr_mimebundle_(**kwargs) | data, metadata | {STILL_KEY: True}


@cache
def _still_notice() -> np.ndarray:
    figure = Figure(figsize=(WIDTH / SCREEN_DPI, NOTICE_HEIGHT / SCREEN_DPI), facecolor="#FFF4D6")
    notice = "This is a still picture. Run the cell (Shift+Enter) to get the controls."
    figure.text(0.5, 0.45, notice, ha="center", va="center", size=10)
    return render(figure)
