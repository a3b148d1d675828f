"""What slides and handouts both read from a built notebook's cells."""

import ast
import html
import re

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode

from utils.practice.library import Quiz, find
from utils.practice.saved import COVER

COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def _maths(latex: str, options: dict) -> str:
    return convert(latex, display="block" if options["display_mode"] else "inline")


markdown = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_maths)


def statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:  # IPython's own syntax, or a mistake shown on purpose
        return []


def explorer_call(source: str) -> tuple[str, str] | None:
    """The name and arguments of the explorer with which a cell ends, if it does."""
    match statements(source)[-1:]:
        case [ast.Expr(ast.Call(ast.Attribute(ast.Name("explore"), name), values, keywords))]:
            return name, ", ".join(map(ast.unparse, [*values, *keywords]))
    return None


def quiz_in(source: str) -> Quiz | None:
    asked = re.fullmatch(r'quiz\("(.+)"\)', source)
    return find(asked[1], Quiz) if asked else None


def table_or_text(output: NotebookNode) -> str:
    """An output that is no picture, as HTML. The page's own style sheet gives it its look."""
    data = output.get("data", {})
    if "text/html" in data:
        return re.sub(r"(?s)<style.*?</style>", "", data["text/html"].removeprefix(COVER))
    traceback = COLOUR_CODE.sub("", "\n".join(output.get("traceback", [])))
    text = output.get("text") or data.get("text/plain") or traceback
    return f'<pre class="printed">{html.escape(text.rstrip())}</pre>'
