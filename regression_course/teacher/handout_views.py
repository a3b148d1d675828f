"""Pictures of an explorer, in the settings that handout_views.toml gives for it."""

import ast
import base64
import io
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import NotebookNode
from PIL import Image

from regression_course.teacher.cells import explorer_call, statements
from utils.display.plots import SHARPNESS, as_png
from utils.explore.engine import NOTICE_HEIGHT, Explorer
from utils.practice.saved import COVER


@dataclass(frozen=True)
class View:
    """The top of handout_views.toml describes the fields."""

    caption: str
    set: dict[str, Any] = field(default_factory=dict)
    open: bool = False
    call: str = ""


class Picture(NamedTuple):
    view: View
    png: str
    readout: str


@cache
def all_views() -> dict[str, list[View]]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: [View(**view) for view in views] for name, views in table.items()}


def views_of(name: str, arguments: str) -> list[View]:
    return [
        view
        for view in all_views().get(name, [])
        if arguments.startswith(view.call) and bool(arguments) == bool(view.call)
    ]


def _names(statement: ast.stmt, use: type) -> set[str]:
    nodes = ast.walk(statement)
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def rebuild(sources: list[str]) -> Explorer:
    """The explorer with which these cells end. Of the lesson, only what that call needs is run."""
    *earlier, call = [statement for source in sources for statement in statements(source)]
    needed, code = _names(call, ast.Load), [f"explorer = {ast.unparse(call)}"]
    for statement in reversed(earlier):
        made = _names(statement, ast.Store) if isinstance(statement, ast.Assign) else set()
        if isinstance(statement, ast.Import | ast.ImportFrom):
            made = {alias.asname or alias.name for alias in statement.names}
        if made & needed:
            needed = needed - made | _names(statement, ast.Load)
            code.insert(0, ast.unparse(statement))
    namespace: dict[str, Any] = {}
    exec("\n".join(code), namespace)
    return namespace["explorer"]


def as_saved(view: View, output: NotebookNode) -> Picture:
    """The lesson's own still, without its notice: on paper there is no cell to run."""
    image = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))
    packed, height = io.BytesIO(), image.height - NOTICE_HEIGHT * SHARPNESS
    image.crop((0, 0, image.width, height)).save(packed, "png")
    words = output.data["text/plain"].removeprefix(COVER)
    readout = words.removeprefix(output.metadata["image/png"]["alt"]).strip()
    return Picture(view, base64.b64encode(packed.getvalue()).decode(), readout)


def move(explorer: Explorer, values: dict[str, Any]) -> None:
    for control, value in values.items():
        explorer.controls[control].value = tuple(value) if isinstance(value, list) else value
    if explorer.error:
        raise explorer.error


def _drawn(sources: list[str], views: list[View]) -> Iterator[Picture]:
    explorer = rebuild(sources)
    start = explorer.values
    for view in views:
        move(explorer, start | view.set)
        yield Picture(view, as_png(explorer.pixels()), explorer.readout)


def pictures_of(sources: list[str], output: NotebookNode) -> list[Picture]:
    """For the last of these cells. An explorer that the table lacks is shown as it starts."""
    call = explorer_call(sources[-1]) or ("", "")
    views = views_of(*call) or [View("At the start.")]
    drawn = _drawn(sources, [view for view in views if view.set])
    return [next(drawn) if view.set else as_saved(view, output) for view in views]
