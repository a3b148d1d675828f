"""What the judge says, and how it is shown."""

from dataclasses import dataclass

from utils.display.outputs import show_or_print
from utils.display.text import as_html
from utils.practice.checking import Result
from utils.practice.feedback import feedback_html
from utils.practice.judging.lessons import pointer
from utils.practice.judging.troubles import Trouble


def paragraph(html: str) -> str:
    return f'<p style="margin: 6px 0 0">{html}</p>'


@dataclass
class Reply:
    verdict: str
    paragraphs: list[str]
    mistake: str | None = None
    trouble: Trouble | None = None

    @property
    def result(self) -> Result:
        last = [f"{self.trouble.words} {pointer(self.trouble.lessons)}"] if self.trouble else []
        return Result(self.verdict, "\n".join(self.paragraphs + last), self.mistake)

    def show(self, metadata: dict | None = None, folds: str = "") -> Result:
        first, *rest = self.paragraphs
        more = list(map(as_html, rest))
        if self.trouble:
            links = pointer(self.trouble.lessons, linked=True)
            more.append(f"{as_html(self.trouble.words)} {links}")
        html = feedback_html(first, self.verdict, "".join(map(paragraph, more)) + folds)
        show_or_print({"text/html": html, "text/plain": self.result.message}, metadata)
        if self.trouble and self.trouble.picture:
            self.trouble.picture.show()
        return self.result
