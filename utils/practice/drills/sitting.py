"""One sitting: what is on show, and what each line that the student enters does to it."""

import html
import secrets
from time import monotonic

from utils.display.text import as_html
from utils.errors import PlainError
from utils.practice import record
from utils.practice.drills.choosing import Plan, current_schedule
from utils.practice.drills.questions import Mark, Question, ask
from utils.practice.drills.templates import Template
from utils.practice.feedback import feedback_html
from utils.practice.links import link_to

LENGTH, LONGEST_THOUGHT = 600, 180  # seconds; a longer silence is a break
MOST_REPEATS = 3
DO_NOT_KNOW = {"?", "idk", "i don't know", "i don’t know", "i dont know", "don't know", "dont know"}
STOP = {"stop", "quit"}
YES_OR_NO = {"y": "passed", "yes": "passed", "n": "wrong", "no": "wrong", "?": "wrong"}


def _section_of(template: Template) -> str:
    words = f"lesson {template.lesson[:2]}, {as_html(template.section)}"
    return link_to(template.lesson, words, template.section)


class Sitting:
    """`page`, `reply` and `report` are HTML, and `prompt` says what to type."""

    def __init__(self, plan: Plan, repeats: int = MOST_REPEATS) -> None:
        self.queue, self.note = list(plan.templates), plan.note
        self.planned, self.repeats = len(self.queue), repeats
        self.firm: list[Template] = []
        self.shaky: list[Template] = []
        self.page = self.reply = self.prompt = self.report = ""
        self.is_over, self._take = False, self._answer
        self._ready: dict[int, Question] = {}
        self._place, self._spent, self._since = -1, 0.0, monotonic()
        for place, template in enumerate(self.queue):
            if template.is_slow_to_import:  # better now than between two questions
                self._question(place)
        self._next()

    def _question(self, place: int) -> Question:
        if place not in self._ready:
            self._ready[place] = ask(self.queue[place], secrets.randbits(64))
        return self._ready[place]

    @property
    def question(self) -> Question:
        return self._question(self._place)

    def prepare(self) -> None:
        """Draw the next question while the student thinks."""
        if not self.is_over and self._place + 1 < len(self.queue):
            _ = self._question(self._place + 1).html

    def enter(self, typed: str) -> None:
        now, typed = monotonic(), typed.strip()
        self._spent, self._since = self._spent + min(now - self._since, LONGEST_THOUGHT), now
        if typed.lower() in STOP:
            self._finish()
        elif not self.is_over:
            self._take(typed)

    def _next(self, typed: str = "") -> None:
        self._place += 1
        if self._place >= len(self.queue) or self._spent > LENGTH:
            self._finish()
            return
        # The topic would often give the answer away.
        heading = f"Question {self._place + 1} of {self.planned}"
        if self._place >= self.planned:
            heading = "One that you missed, asked afresh. This try does not count"
        note = f"<p><i>{as_html(self.note)}</i></p>" if self.note and not self._place else ""
        self.page, self.reply = f"{note}<p><b>{heading}</b></p>{self.question.html}", ""
        self.prompt = f"{self.question.how}, and press Enter. `?` if you don't know; `stop` to end."
        self._take = self._answer

    def _answer(self, typed: str) -> None:
        try:
            if not typed:
                raise PlainError("Type an answer first, or `?` if you don't know.")
            gave_up = typed.lower() in DO_NOT_KNOW
            mark = Mark("wrong", "", "", "did-not-know") if gave_up else self.question.mark(typed)
        except PlainError as advice:
            shown = f"<br><code>{html.escape(typed[:300])}</code> does not count as a try."
            self.reply = feedback_html(str(advice), more=shown * bool(typed))
            return
        if mark.verdict == "unknown":
            self._ask_for_their_verdict(mark)
        else:
            self._settle(mark)

    def _ask_for_their_verdict(self, mark: Mark) -> None:
        def take(typed: str) -> None:
            if verdict := YES_OR_NO.get(typed.lower()):
                self._settle(mark._replace(verdict=verdict, mistake="self-marked"))

        lines = f"<p>Yours: {as_html(mark.given)}<br>Mine: {as_html(self.question.answer)}</p>"
        self.reply = feedback_html(
            "I do not recognise that line, but there are many ways to write one.",
            more=f"{lines}<p>{as_html(self.question.why)}</p>",
        )
        self.prompt, self._take = "Does yours do the same? Type `y` or `n`, and press Enter.", take

    def _settle(self, mark: Mark) -> None:
        question, template = self.question, self.question.template
        passed = mark.verdict == "passed"
        if self._place < self.planned:
            record.note("drill", template.name, mark.verdict, mark.mistake)
            (self.firm if passed else self.shaky).append(template)
            if not passed and len(self.shaky) <= self.repeats:
                self.queue.append(template)
        opening = f"Right: {mark.given}" if passed else f"Not quite: {mark.given}"
        said = f"{opening}{'. ' + mark.message if mark.message else ''}" if mark.given else ""
        working = as_html(question.why)
        if not passed or template.within:
            working = f"<b>Answer:</b> {as_html(question.answer)}<br>{working}"
        self.reply = feedback_html(said, mark.verdict, f"<p>{working}</p>")
        self.prompt, self._take = "Press Enter to go on.", self._next

    def _finish(self) -> None:
        self.is_over, self.reply, self.prompt = True, "", ""
        tried = len(self.firm) + len(self.shaky)
        score = f"<b>{len(self.firm)} of {tried} right at the first try.</b>" if tried else ""
        outlook = current_schedule().outlook() if tried else "" if self.queue else self.note
        self.page = f"<p>{score} {as_html(outlook)}</p>"
        shaky = "".join(f"<li>{as_html(t.topic)}: reread {_section_of(t)}</li>" for t in self.shaky)
        firm = "; ".join(as_html(template.topic) for template in self.firm)
        self.report = f"<p><b>Shaky</b></p><ul>{shaky}</ul>" * bool(shaky)
        self.report += f"<p><b>Firm today</b></p><p>{firm}.</p>" * bool(firm)
