"""Deal a lesson's cells on to slides. docs/authoring.md says what is projected."""

import html
import re
from dataclasses import dataclass, field, replace

from nbformat import NotebookNode

from regression_course.teacher.cells import markdown, quiz_in
from regression_course.teacher.slides import exhibits
from utils.display.text import as_html
from utils.practice.library import Exercise, find, worded
from utils.practice.record import COURSE_KEY

LINES_PER_SLIDE = 17  # of code and its output together
TASK = ("**Exercise", "**In your own words")
MODEL_ANSWER = re.compile(r"(?m)^\*\*One good answer.+\n")
LIST_ITEM = re.compile(r"(?m)^- (.+)$")


@dataclass(eq=False)
class Slide:
    """`body` and `lead` are there at once. `then` comes with the next click."""

    kind: str
    heading: str
    section: str
    body: str
    lead: str = ""
    then: str = ""
    notes: list[str] = field(default_factory=list)


def notes_of(cell: NotebookNode) -> str:
    cues = [
        f'<p class="cue"><b>{kind}:</b> {markdown.renderInline(text)}</p>\n'
        for kind, text in cell.metadata.get(COURSE_KEY, {}).get("notes", [])
    ]
    prose = re.sub(r"(?m)^#+ .*$|<img [^>]*>", "", cell.source)
    return "".join(cues) + markdown.render(prose.replace("<details>", "<details open>"))


class Dealer:
    """Takes the cells in order, and holds back what belongs on a slide that is still to come."""

    def __init__(self) -> None:
        self.slides: list[Slide] = []
        self.heading = self.section = self.lead = self.task = ""
        self.notes: list[str] = []  # the prose that leads up to the next slide
        self.awaits_finding: Slide | None = None
        self.open_quiz: Slide | None = None

    def add(self, kind: str, body: str, then: str = "") -> Slide:
        slide = Slide(kind, self.heading, self.section, body, self.lead, then, [*self.notes])
        self.slides.append(slide)
        self.lead, self.awaits_finding = "", None
        return slide

    def exhibit(self, kind: str, body: str) -> None:
        self.awaits_finding = self.add(kind, body)

    def finding(self, text: str) -> None:
        shown, is_block = markdown.render(text), "\n" in text
        if self.awaits_finding and not is_block:
            self.awaits_finding.then, self.awaits_finding = shown, None
        else:
            lead, self.lead = self.lead, ""  # it waits for its code
            self.add("text" if is_block else "finding", shown)
            self.lead = lead

    def answer_quiz(self, after_fold: bool = False) -> None:
        """The room votes, sees the evidence if any follows, and only then hears the answer."""
        if not self.open_quiz:
            return
        asked = self.slides.index(self.open_quiz)
        since = enumerate(self.slides[asked:], asked)
        evidence = [place for place, slide in since if slide.kind in ("picture", "code")]
        explained = [place for place in evidence if self.slides[place].then and not after_fold]
        after = [*explained, *reversed(evidence), asked][0]
        # A prediction's feedback says to go and look, which by then the room has done.
        kind = "answer settled" if evidence else "answer"
        self.slides.insert(after + 1, replace(self.open_quiz, kind=kind, notes=[*self.notes]))
        self.open_quiz = self.awaits_finding = None

    def take_heading(self, cell: NotebookNode, level: int, heading: str) -> None:
        self.heading, self.lead, self.awaits_finding = markdown.renderInline(heading), "", None
        self.section = self.heading if level <= 2 else self.section
        points = "".join(f"- {point}\n" for point in LIST_ITEM.findall(cell.source))
        if level == 1:
            question = "".join(re.findall(r"(?m)^\*\*(.+)\*\*$", cell.source)[:1])
            strip = cell.get("attachments", {}).get("here.png", {}).get("image/png")
            here = f'<img alt="" src="data:image/png;base64,{strip}">' if strip else ""
            self.add("title", f"<h1>{self.heading}</h1>{markdown.render(question)}{here}")
            if points:
                self.add("text", markdown.render(f"**You will be able to:**\n\n{points}"))
        elif heading == "What to remember":
            lines = points.splitlines(keepends=True)
            parts = -(-len(lines) // 3)
            for part in range(parts):
                own = lines[part * len(lines) // parts : (part + 1) * len(lines) // parts]
                self.add("text", markdown.render("".join(own)))

    def take_prose(self, cell: NotebookNode) -> None:
        heading, is_task = re.match(r"(#+) (.+)", cell.source), cell.source.startswith(TASK)
        is_fold, notes = cell.source.startswith("<details>"), notes_of(cell)
        if heading or is_task:
            self.answer_quiz()
        if heading or is_task:
            self.notes = []
        elif not self.notes:
            self.slides[-1].notes.append(notes)  # what to see in the thing just shown
        self.notes.append(notes)
        if heading:
            self.take_heading(cell, len(heading[1]), heading[2])
        if is_task:
            self.lead, self.task, self.awaits_finding = "", markdown.render(cell.source), None
            return
        shown, rest = cell.metadata.get(COURSE_KEY, {}).get("shown", []), cell.source
        for kind, text in shown or [("finding", text) for text in MODEL_ANSWER.findall(rest)]:
            before, _, rest = rest.partition(text)
            if "\n\n" in before.lstrip() and not is_fold:
                self.awaits_finding = None  # the prose has moved on to something else
            if kind == "finding":
                self.finding(text)
            elif kind == "formula":
                self.exhibit("formula", markdown.render(text))
            else:
                self.lead = markdown.render(text)
        if is_fold:
            self.answer_quiz(after_fold=True)
            if COURSE_KEY in cell.metadata:
                self.notes = [""]  # it has had its slide, so it is not the next one's business

    def take_task(self, starter: str = "") -> None:
        self.add("task", self.task + starter)
        self.task = ""

    def take_exercise(self, cell: NotebookNode, exercise: Exercise) -> None:
        starter = exhibits.code(re.sub(r"(?ms)^check\(.*", "", cell.source))
        suspect = self.slides[-1].body if self.slides[-1].kind == "code" else ""
        if "find the bug" in self.task and 0 < _lines(suspect) - 2 <= LINES_PER_SLIDE // 2:
            starter = suspect  # the room needs it in view more than it needs the three dots
        self.take_task(starter)
        self.lead = "<p><b>A worked solution</b></p>"
        why = f"<p>{as_html(worded(exercise.why, exercise))}</p>"
        self.notes = [f"<p><b>Likely mistakes</b></p><ul>{_mistakes(exercise)}</ul>"]
        self.add("code solution", exhibits.code(exercise.solution), then=why)

    def take_code(self, cell: NotebookNode) -> None:
        if asked := quiz_in(cell.source):
            self.answer_quiz()
            self.lead = ""
            self.open_quiz = self.add("quiz", exhibits.quiz(asked))
            if "answer-now" in cell.metadata.get("tags", []):
                self.answer_quiz()
        elif checked := re.search(r'(?m)^check\("(.+?)"', cell.source):
            self.take_exercise(cell, find(checked[1], Exercise))
        elif self.task:
            self.take_task(exhibits.code(cell.source))
        elif exhibits.is_explorer(cell):
            self.exhibit("picture", exhibits.explorer(cell))
        elif pictures := exhibits.pictures(cell):
            for picture in pictures:
                self.exhibit("picture", picture)
        elif self.lead:
            self.take_code_and_output(cell)
        else:
            self.awaits_finding = None  # what follows is about something that the room has not seen
            return
        self.notes = []

    def take_code_and_output(self, cell: NotebookNode) -> None:
        code, output = exhibits.code(cell.source), exhibits.printed(cell)
        lines = cell.source.count("\n") + _lines(output)
        if "output-only" in cell.metadata.get("tags", []):
            code = ""
        elif output and lines > LINES_PER_SLIDE:
            lead = self.add("code", code).lead
            code, self.lead = "", lead
        self.exhibit("code", code + output)

    def take(self, cell: NotebookNode) -> None:
        if self.task and cell.cell_type != "code":
            self.take_task()
            self.notes = []
        if cell.cell_type == "code":
            self.take_code(cell)
        elif cell.cell_type == "markdown" and not cell.source.startswith(("**Next:**", "[All")):
            self.take_prose(cell)


def _mistakes(exercise: Exercise) -> str:
    return "".join(
        f"<li><code>{html.escape(code.strip().splitlines()[-1])}</code></li>"
        for code in dict(exercise.mistaken_code()).values()
    )


def _lines(output: str) -> float:
    text = re.sub(r"(?s)<table.*?</table>", "", output)
    return text.count("\n") + 1.3 * output.count("<tr") + 2


def deal(notebook: NotebookNode) -> list[Slide]:
    dealer = Dealer()
    for cell in notebook.cells:
        dealer.take(cell)
    dealer.answer_quiz()
    return dealer.slides
