"""Widgets live until they are closed, so running a cell again closes those that it made before."""

import html

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

STILL_KEY = "regression_course_still"  # marks an output whose widget has a still version
# When its kernel ends, a widget keeps its look and its controls, and only gains red icons.
CSS_WHEN_DEAD = """<style>
.course-live.jupyter-widgets-disconnected::before { font: 14px var(--jp-ui-font-family);
  content: "This is switched off, as Python has stopped or restarted. Run the cell again.";
  color: black; background: #FFF4D6; padding: 6px 10px; }
.course-live .jupyter-widgets-disconnected::before { content: none; }
.course-live.jupyter-widgets-disconnected > * { opacity: 0.45; pointer-events: none; }
</style>"""
# Shift+Enter scrolls on to the next cell, past the widget that it has just made.
STAY_IN_VIEW = """const live = this.closest('.course-live'), cell = live.closest('.jp-Cell');
const active = document.activeElement, isNew = !live.dataset.seen;
live.dataset.seen = true;
// Not if the student has moved on, or is typing somewhere.
const justRun = isNew && !active.isContentEditable &&
  [cell, cell?.nextElementSibling].some(near => near?.contains(active));
if (justRun) setTimeout(() => live.scrollIntoView({block: 'nearest'}), 50);
"""
# ipywidgets notices a restart, but not that a kernel has been ended, as it is to save memory.
NOTICE_THE_END = """const panel = isNew && cell?.closest('.jp-NotebookPanel');
const label = panel && panel.querySelector('.jp-KernelName');
if (label) new MutationObserver((_, watcher) => {
  if (label.textContent !== 'No Kernel') return;
  live.classList.add('jupyter-widgets-disconnected');
  watcher.disconnect();
}).observe(label, {childList: true, characterData: true, subtree: true});
"""
PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
_made_by_cell: dict[str, tuple[str, list[widgets.Widget]]] = {}


def when_shown(script: str) -> str:
    """A script element in a widget is not run, but a picture's `onload` is."""
    return f'<img hidden alt="" src="{PIXEL}" onload="{html.escape(script)}">'


def preamble(css: str, script: str = "") -> str:
    """HTML for a live widget to start with. `script` may use `live`, `cell` and `justRun`."""
    return css + CSS_WHEN_DEAD + when_shown(STAY_IN_VIEW + NOTICE_THE_END + script)


def _close(widget: widgets.Widget) -> None:
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, parts)]:
        _close(part)
    widget.unobserve_all()
    widget.close()
    if isinstance(widget, widgets.HTML):
        widget.value = ""  # frees its picture; after closing, so that nothing is sent


def go_live(widget: widgets.DOMWidget, look: str) -> None:
    """`look` is its CSS class."""
    widget.add_class("course-live").add_class(look)
    _replace_earlier(widget)


def _replace_earlier(widget: widgets.Widget) -> None:
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if "code" not in request.get("content", {}):
        return
    cell = request.get("metadata", {}).get("cellId") or request["content"]["code"]
    run, made = _made_by_cell.get(cell, ("", []))
    if run != request["header"]["msg_id"]:
        while made:
            _close(made.pop())
    _made_by_cell[cell] = request["header"]["msg_id"], [*made, widget]
