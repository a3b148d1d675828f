"""Questions with feedback on every option."""

from hashlib import sha256
from string import ascii_lowercase
from typing import Any, NamedTuple

import ipywidgets as widgets

from utils.display.live import STILL_KEY, go_live, preamble
from utils.display.text import as_html
from utils.practice import record
from utils.practice.feedback import feedback_html, find_or_advise
from utils.practice.library import Quiz, value_of, worded

CSS = """<style>
.course-quiz .widget-html-content { line-height: 1.45; font-size: 14px; }
.course-quiz .widget-radio-box label { height: auto; line-height: 1.45; margin: 4px 0;
  font-size: 14px; white-space: normal; position: relative; padding-left: 24px; }
.course-quiz .widget-radio-box input { position: absolute; left: 0; top: 3px; height: auto; }
</style>"""


class Option(NamedTuple):
    text: str
    feedback: str
    right: bool


def options_of(definition: Quiz) -> list[Option]:
    """Shuffled, so that position says nothing; by hash, so that it is the same for everyone."""
    return [
        Option(
            worded(option["text"], definition),
            worded(option["say"], definition),
            bool(value_of(option.get("right", "False"), definition)),
        )
        for option in sorted(definition.options, key=lambda o: sha256(o["text"].encode()).digest())
    ]


class QuizWidget(widgets.VBox):
    def __init__(self, definition: Quiz) -> None:
        self.name = definition.name
        self.question = worded(definition.question, definition)
        self.options = options_of(definition)
        self.choice = widgets.RadioButtons(
            options=[option.text for option in self.options], value=None, layout={"width": "auto"}
        )
        self.button = widgets.Button(description="Check my answer")
        self.feedback = widgets.HTML()
        self.button.on_click(self._answer)
        self.choice.observe(lambda _: setattr(self.feedback, "value", ""), "index")
        heading = widgets.HTML(f"{preamble(CSS)}<b>{as_html(self.question)}</b>")
        super().__init__(
            [heading, self.choice, self.button, self.feedback], layout={"max_width": "780px"}
        )
        go_live(self, "course-quiz")
        texts, earlier = list(self.choice.options), record.latest("quiz", self.name)
        if earlier and earlier.mistake in texts:
            self.choice.index = texts.index(earlier.mistake)
            self._respond(self.options[self.choice.index], "Your answer last time. ")

    def _answer(self, _: widgets.Button) -> None:
        if self.choice.index is None:
            self.feedback.value = feedback_html("Choose an answer first.")
            return
        option = self.options[self.choice.index]
        record.note("quiz", self.name, self._respond(option), option.text)

    def _respond(self, option: Option, before: str = "") -> str:
        opening, verdict = ("Right.", "passed") if option.right else ("Not quite.", "wrong")
        self.feedback.value = feedback_html(f"{before}{opening} {option.feedback}", verdict)
        return verdict

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict, dict]:
        texts = [option.text for option in self.options]
        lettered = [f"({a}) {text}" for a, text in zip(ascii_lowercase, texts, strict=False)]
        still = {
            "text/plain": "\n".join([self.question, *lettered]),
            "text/html": f"<p><b>{as_html(self.question)}</b></p>"
            f"<p>{'<br>'.join(map(as_html, lettered))}</p><p><i>Run the cell to answer.</i></p>",
        }
        return super()._repr_mimebundle_(**kwargs) | still, {STILL_KEY: True}


def quiz(name: str) -> QuizWidget | None:
    """Ask a question. Every option, right or wrong, has its own explanation.

    Parameters
    ----------
    name : str
        The question's name, as the lesson gives it.
    """
    definition = find_or_advise(name, Quiz)
    return QuizWidget(definition) if definition else None
