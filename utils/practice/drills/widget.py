"""The drill in a notebook."""

import html
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from utils.display.live import STILL_KEY, go_live, preamble, when_shown
from utils.display.text import as_html
from utils.errors import PlainError
from utils.practice.drills.choosing import for_practice, for_recall
from utils.practice.drills.sitting import Sitting

STILL = "The questions are new each time. Run the cell (Shift+Enter) to get them."
AGAIN = "Type `more` and press Enter for another round."
CSS = """<style>
.course-drill { --code: var(--jp-code-font-family, monospace); }
.course-drill .widget-html-content, .course-drill .jp-RenderedHTMLCommon {
  line-height: 1.45; font-size: 14px; min-width: 0; }
.course-drill p, .course-drill ol, .course-drill ul { margin: 4px 0 !important; }
.course-drill pre { margin: 6px 0; padding: 6px 10px; overflow-x: auto; white-space: pre;
  background: var(--jp-layout-color2, #eee); font: 12.5px/1.3 var(--code); }
.course-drill table { border-collapse: collapse; margin: 6px 0; }
.course-drill th, .course-drill td { padding: 1px 12px; text-align: right;
  border-bottom: 1px solid #8886; }
.course-drill img { max-width: 100%; height: auto; }
.course-drill form { display: flex; gap: 6px; padding: 3px; }
.course-drill input { flex: 1; min-width: 0; padding: 5px; border: 1px solid #767676;
  font: 14px var(--code); color: inherit; background: none; }
.course-drill button { font: inherit; }
.course-drill .jp-OutputPrompt, .course-drill .jp-OutputArea-promptOverlay { display: none; }
</style>"""
# A Text widget's Enter can overtake its last letters on the way to the kernel, and changes that
# wait their turn are merged. So each line is added to a hidden log, in which none can be lost.
SEND = (
    "event.preventDefault();"
    "const log = this.closest('.course-drill').querySelector('textarea');"
    "log.value += (event.submitter?.value || this.typed.value) + '\\n';"
    "log.dispatchEvent(new Event('change', {bubbles: true}));"
    "this.typed.value = ''; this.typed.focus();"
)
# JupyterLab cancels what Enter would do by itself, on a link as well as in a form.
# Someone who goes through a lesson with Shift+Enter must not be caught in the box.
# The form shuts out Jupyter's shortcuts, so the one that saves is passed on to the cell.
KEYS = """live.onkeydown = event => {
  const part = event.target;
  if ((event.ctrlKey || event.metaKey) && event.key === 's' && part.form && cell) {
    event.preventDefault();
    cell.dispatchEvent(new KeyboardEvent('keydown', event));
  }
  if (event.key !== 'Enter' || event.isComposing || !part.matches('input, button, a')) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.repeat) return;
  if (!part.matches('input')) part.click();
  else if (event.shiftKey && !part.value) cell?.nextElementSibling?.focus();
  else part.form.requestSubmit();
};
if (justRun) live.querySelector('input').focus();"""
KEEP_IN_VIEW = """const drill = this.closest('.course-drill');
this.parentNode.setAttribute('aria-live', 'polite');
if (drill.contains(document.activeElement))
  for (const part of [drill, drill.querySelector('form')])
    part.scrollIntoView({block: 'nearest'});"""
FORM = f"""<form onsubmit="{html.escape(SEND)}" data-lm-suppress-shortcuts="true">
<input name="typed" aria-label="Your answer" placeholder="Your answer" maxlength="300"
 autocomplete="off" autocapitalize="off" spellcheck="false">
<button>Enter</button><button value="?">I don't know</button></form>"""


class DrillWidget(widgets.VBox):
    """The box is made once and never replaced, so it keeps the focus."""

    def __init__(self, begin: Callable[[], Sitting]) -> None:
        self._begin, self.sitting = begin, begin()
        self.page, self.reply, self.prompt = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.report = widgets.Output()  # in which Jupyter makes links to lessons work
        self.entered = widgets.Textarea(layout={"display": "none"})
        self.entered.observe(self._take_new_lines, "value")
        box = widgets.HTML(preamble(CSS, KEYS) + FORM)
        parts = [self.page, self.reply, self.report, self.prompt, box, self.entered]
        super().__init__(parts, layout={"max_width": "780px"})
        go_live(self, "course-drill")
        self._show()

    def _take_new_lines(self, change: Any) -> None:
        for line in change.new.split("\n")[change.old.count("\n") : -1]:
            self.enter(line)

    def enter(self, typed: str) -> None:
        if self.sitting.is_over and typed.strip().lower() == "more":
            self.sitting = self._begin()
        else:
            self.sitting.enter(typed)
        self._show()

    def _show(self) -> None:
        sitting, keep_in_view = self.sitting, when_shown(KEEP_IN_VIEW)
        report = {"output_type": "display_data", "data": {"text/html": sitting.report}}
        self.report.outputs = (report | {"metadata": {}},) * bool(sitting.report)
        self.page.value = sitting.page + keep_in_view
        self.reply.value = sitting.reply + keep_in_view
        self.prompt.value = f"<small>{as_html(sitting.prompt or AGAIN)}</small>"
        sitting.prepare()  # the messages above are already on their way

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict, dict]:
        still = {"text/plain": STILL, "text/html": f"<p><i>{STILL}</i></p>"}
        return super()._repr_mimebundle_(**kwargs) | still, {STILL_KEY: True}


def drill(lessons: Any = None, *, before: int | None = None) -> DrillWidget:
    """Practise for about ten minutes, with fresh numbers. What is due for review comes first.

    Parameters
    ----------
    lessons : int, str or list, optional
        Such as ``4``, ``"01-08"`` or ``[4, 6]``. By default, the sections that you have reached.
    before : int, optional
        Ask just two questions, from the lessons before this one.
    """
    if before is None:
        return DrillWidget(lambda: Sitting(for_practice(lessons)))
    if lessons is not None or not isinstance(before, int):
        raise PlainError("`before` takes one lesson's number, and goes alone: drill(before=5).")
    return DrillWidget(lambda: Sitting(for_recall(before), repeats=0))
