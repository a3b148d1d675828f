"""What stands in the middle of a slide, as HTML: code, output, a figure, an explorer or a quiz."""

import html

from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from regression_course.teacher.cells import explorer_call, table_or_text
from utils.display.text import as_html
from utils.practice.library import Quiz, worded
from utils.practice.quizzes import options_of

CODE_STYLE = HtmlFormatter(style="xcode", nobackground=True)


def is_explorer(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and bool(explorer_call(cell.source))


def code(source: str) -> str:
    return highlight(source.strip(), PythonLexer(), CODE_STYLE)


def pictures(cell: NotebookNode) -> list[str]:
    return [
        f'<img alt="{html.escape(about["alt"])}" width="{about["width"]}" '
        f'src="data:image/png;base64,{output.data["image/png"]}">'
        for output in cell.outputs
        if (about := output.get("metadata", {}).get("image/png"))
    ]


def explorer(cell: NotebookNode) -> str:
    """Its saved picture stands in until the kernel has made the widget."""
    return f'<div class="explorer" data-cell="{cell.id}">{pictures(cell)[0]}</div>'


def printed(cell: NotebookNode) -> str:
    parts = [table_or_text(output) for output in cell.outputs]
    return f'<div class="output">{"".join(parts)}</div>' if parts else ""


def quiz(definition: Quiz) -> str:
    """Every explanation has its place from the start, so that choosing moves nothing."""
    options, replies = [], []
    for letter, option in zip("ABCDEFGH", options_of(definition), strict=False):
        kind, verdict = ("right", "Right.") if option.right else ("wrong", "Not quite.")
        options.append(
            f'<button class="{kind}"><b>{letter}</b><span>{as_html(option.text)}</span></button>'
        )
        replies.append(
            f'<p class="{kind}"><b>{letter}: {verdict}</b> {as_html(option.feedback)}</p>'
        )
    question = as_html(worded(definition.question, definition))
    return (
        f'<div class="quiz"><p class="question">{question}</p>{"".join(options)}'
        f'<div class="replies" aria-live="polite">{"".join(replies)}</div></div>'
    )
