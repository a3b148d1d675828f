"""One notebook as the body of a handout, with or without what would give an answer away."""

import html
import re
from collections.abc import Iterator

from nbformat import NotebookNode

from regression_course.teacher.cells import markdown, quiz_in, table_or_text
from regression_course.teacher.handout_views import pictures_of
from regression_course.teacher.worked_outputs import worked_outputs
from utils.display.live import STILL_KEY
from utils.display.text import as_html
from utils.practice.library import Exercise, Quiz, find, worded
from utils.practice.quizzes import options_of
from utils.practice.record import COURSE_KEY
from utils.practice.saved import CONTENTS_LINK

FOLD = re.compile(r"(?s)<details>\s*<summary><b>(.*?)</b></summary>(.*?)</details>")
MODEL_ANSWER = re.compile(r"^Mark your|One good answer")
IN_WORDS = "<details><summary><small>In words"  # the alt text of the figure above it


def _with_anchor(heading: re.Match) -> str:
    """As Jupyter names a heading, so that links between notebooks lead to the same place."""
    name = re.sub(r"<.*?>", "", heading[2]).replace(" ", "-")
    return f'<{heading[1]} id="{name}">{heading[2]}</{heading[1]}>'


def _prose(cell: NotebookNode) -> str:
    text = cell.source.replace(CONTENTS_LINK, "").replace("(#Where-you-are)", "(index.html)")
    for name, picture in cell.get("attachments", {}).items():
        text = text.replace(f"attachment:{name}", f"data:image/png;base64,{picture['image/png']}")
    return re.sub(r"<(h[1-6])>(.*?)</\1>", _with_anchor, markdown.render(text))


def _figure(png: str, alt: str, caption: str = "") -> str:
    picture = f'<img alt="{html.escape(alt)}" src="data:image/png;base64,{png}">'
    return f"<figure>{picture}{caption and f'<figcaption>{caption}</figcaption>'}</figure>"


def _solution(name: str) -> str:
    exercise = find(name, Exercise)
    code, why = html.escape(exercise.solution.strip()), as_html(worded(exercise.why, exercise))
    return f'<div class="key"><b>Solution</b><pre>{code}</pre><p>{why}</p></div>'


def _outputs(outputs: list[NotebookNode], solutions: bool) -> Iterator[str]:
    for output in outputs:
        data, about = output.get("data", {}), output.get("metadata", {})
        if COURSE_KEY in about:
            if solutions:
                yield _solution(about[COURSE_KEY].exercise)
        elif "image/png" in data:
            yield _figure(data["image/png"], about.get("image/png", {}).get("alt", "A figure"))
        elif "text/markdown" in data and "text/html" not in data:
            yield markdown.render(data["text/markdown"])
        elif not data.get("text/html", "").startswith(IN_WORDS):
            yield table_or_text(output)


def _worked_analysis(project: str) -> str:
    return f'<section class="worked">{"".join(_outputs(worked_outputs(project), True))}</section>'


def _quiz(definition: Quiz, solutions: bool) -> str:
    """The style sheet shows the feedback of the option that is ticked, so no script is needed."""
    name, items = definition.name, list[str]()
    for option in options_of(definition):
        verdict, look = ("Right.", "right") if option.right else ("Not quite.", "wrong")
        text = as_html(option.text)
        feedback = f'<div class="feedback {look}"><b>{verdict}</b> {as_html(option.feedback)}</div>'
        if not solutions:
            key = f"{name}-{len(items)}"
            text = f'<input type="radio" name="{name}" id="{key}"><label for="{key}">{text}</label>'
        items.append(f'<li class="{look * solutions}">{text}{feedback}</li>')
    question = as_html(worded(definition.question, definition))
    return (
        f'<fieldset class="quiz"><legend>{question}</legend>'
        f'<ol type="a" aria-live="polite">{"".join(items)}</ol></fieldset>'
    )


class Page:
    """Takes a notebook's cells in order."""

    def __init__(self, solutions: bool) -> None:
        self.solutions = solutions
        self.parts: list[str] = []
        self.notes: list[str] = []  # the folds again, for the end of a printed lesson
        self.sources: list[str] = []  # of the code so far
        self.section = ""
        self.held_back = ""  # an explorer's pictures, waiting for the fold that explains them
        self.awaits_model_answer = False

    def add(self, cell: NotebookNode) -> None:
        if not (cell.cell_type == "markdown" and FOLD.match(cell.source.lstrip())):
            self._fold_what_is_held_back()
        if cell.cell_type == "markdown":
            self._add_text(_prose(cell))
        elif cell.cell_type == "raw":
            self.parts.append('<div class="place-to-write"></div>' * (not self.solutions))
            self.awaits_model_answer = True
        else:
            self._add_code(cell)

    def finish(self) -> str:
        self._fold_what_is_held_back()
        if self.notes:
            heading = "<h2>Notes: read each after you have answered</h2>"
            self.parts.append(f'<section class="notes">{heading}{"".join(self.notes)}</section>')
        return "\n".join(self.parts)

    def _add_text(self, text: str) -> None:
        pieces = FOLD.split(text)  # prose, and then a title, a fold's content and prose, in turn
        self._add_prose(pieces[0])
        for title, content, prose in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            is_answer = self.awaits_model_answer or MODEL_ANSWER.search(f"{title} {content}")
            if self.solutions or not is_answer:
                self._fold(title, content)
            self.awaits_model_answer = False
            self._add_prose(prose)

    def _add_prose(self, prose: str) -> None:
        if headings := re.findall(r"<h[23] .*?>(.*?)</h[23]>", prose):
            self.section, self.awaits_model_answer = headings[-1], False
        self.parts.append(prose)

    def _add_code(self, cell: NotebookNode) -> None:
        self.sources.append(cell.source)
        if re.search(r"(?m)^contents\(\)", cell.source):  # index.html stands in for it
            return
        if asked := quiz_in(cell.source):
            self.parts.append(_quiz(asked, self.solutions))
            return
        if self.solutions and (project := re.match(r'worked_analysis\("(\w+)"', cell.source)):
            self.parts.append(_worked_analysis(project[1]))
            return
        code = f"<pre><code>{html.escape(cell.source)}</code></pre>"
        is_spoiler = "spoiler" in cell.metadata.get("tags", [])
        outputs = list(cell.outputs)
        if re.search(r"(?m)^solution\(", cell.source) and not self.solutions:
            outputs = []
        last = outputs[-1] if outputs else {}
        still = (
            outputs.pop()
            if STILL_KEY in last.get("metadata", {}) and "image/png" in last["data"]
            else None
        )
        shown = "".join(_outputs(outputs, self.solutions))
        if is_spoiler and cell.metadata.get("jupyter", {}).get("source_hidden"):
            code, shown = "", code + shown  # a figure's title gives the result away too
        self.parts.append(code)
        if is_spoiler and shown:
            self._fold("The result", shown)
        else:
            self.parts.append(shown)
        if still:
            self._add_explorer(still, is_spoiler)

    def _add_explorer(self, still: NotebookNode, is_spoiler: bool) -> None:
        for view, png, readout in pictures_of(self.sources, still):
            caption = (
                f'<b>{as_html(view.caption)}</b> <span class="readout">{as_html(readout)}</span>'
            )
            if view.open and not is_spoiler:  # the explorer's own alt text states its finding
                self.parts.append(_figure(png, f"The explorer. {view.caption}", caption))
            else:
                self.held_back += _figure(png, still.metadata["image/png"]["alt"], caption)

    def _fold_what_is_held_back(self) -> None:
        if self.held_back:
            self._fold("What the explorer shows", "")

    def _fold(self, title: str, content: str) -> None:
        content, self.held_back = self.held_back + content, ""
        state = " open" * self.solutions
        self.parts.append(
            f'<details class="fold"{state}><summary><b>{title}</b></summary>{content}</details>'
        )
        if not self.solutions:
            number, origin = len(self.notes) + 1, self.section and f" <small>{self.section}</small>"
            pointer = f"<b>{title}</b> → note {number}, at the end of the lesson"
            self.parts.append(f'<p class="pointer">{pointer}</p>')
            copy = re.sub(r' id="[^"]*"', "", content)
            self.notes.append(f"<h3>Note {number} · {title}{origin}</h3>{copy}")


def body_of(notebook: NotebookNode, solutions: bool) -> str:
    page = Page(solutions)
    for cell in notebook.cells:
        if "recall" not in cell.metadata.get("tags", []):  # its questions are drawn live
            page.add(cell)
    return page.finish()
