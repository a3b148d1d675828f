"""Turn a lesson's source text into a notebook that is ready to run."""

import ast
import re
from pathlib import Path

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from utils.display import crisp_dm
from utils.errors import PlainError
from utils.files import LESSONS, ROOT, SOURCES
from utils.practice.drills.choosing import earlier_than
from utils.practice.saved import (
    CONTENTS_LINK,
    PRIMER,
    digest,
    find_lesson,
    in_order,
    is_lesson,
    title_of,
)

FOLD = re.compile(r"^::: (.+?)\n(.*?)\n:::$", re.DOTALL | re.MULTILINE)
INCLUDE = re.compile(r"^# include (\S+\.py) (.+)$", re.MULTILINE)
OWN_WORDS = re.compile(r"(?m)^\*\*In your own words\b.*$")
TASK = re.compile(r"\n\n(?=\*\*(?:Exercise|In your own words))")
# A raw cell is plain text, in which two dollar signs do not become maths.
PLACE_TO_WRITE = "\n\n<!-- #raw -->\nClick here, and write your answer.\n<!-- #endraw -->"
REFERENCE_LINK = "  ·  [Glossary and reference](reference.ipynb)"
RECALL = "First, two questions from earlier lessons. Run the cell, and answer in its box."
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


def all_sources() -> list[Path]:
    return in_order(SOURCES.glob("*.md"))


def find_source(name: str) -> Path:
    return find_lesson(name, all_sources())


def notebook_path(source: Path) -> Path:
    return LESSONS / f"{source.stem}.ipynb"


def _definitions(found: re.Match) -> str:
    code = (ROOT / found[1]).read_text(encoding="utf-8")
    by_name = {}
    for node in ast.parse(code).body:
        name = ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else None
        by_name[getattr(node, "name", name)] = ast.get_source_segment(code, node) or ""
    if unknown := set(found[2].split()) - set(by_name):
        raise PlainError(f"{found[1]} does not define {', '.join(sorted(unknown))}.")
    wanted = [by_name[name] for name in found[2].split()]
    return ("\n\n\n" if any(part.startswith("def ") for part in wanted) else "\n").join(wanted)


def source_text(source: Path) -> str:
    """The source, with each ``# include FILE NAME...`` replaced by those definitions."""
    return INCLUDE.sub(_definitions, source.read_text(encoding="utf-8"))


def source_hash(source: Path) -> str:
    return digest(source_text(source), next_link(source))


def next_link(source: Path) -> str:
    """The way on. Lesson 00 links to the primer itself, for those who need it."""
    if not is_lesson(source):
        return ""
    lessons = in_order({source, *filter(is_lesson, all_sources())})
    later = [path for path in lessons[lessons.index(source) + 1 :] if path.stem != PRIMER]
    links = [f"**Next:** [{title_of(path)}]({notebook_path(path).name})" for path in later[:1]]
    return "".join([*links, CONTENTS_LINK * (source.name > "01"), REFERENCE_LINK]).lstrip(" ·")


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def read_source(source: Path) -> NotebookNode:
    text = FOLD.sub(
        r"\n<details>\n<summary><b>\1</b></summary>\n\n\2\n\n</details>\n\n",
        OWN_WORDS.sub(lambda prompt: prompt[0] + PLACE_TO_WRITE, source_text(source)),
    )
    notebook = jupytext.reads(text, {"extension": ".md", "split_at_heading": True})
    notebook.metadata = NotebookNode(kernelspec=KERNEL, language_info={"name": "python"})
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    notebook.cells = [part for cell in notebook.cells for part in _split_before_tasks(cell)]
    if source.name[:2].isdecimal() and (lesson := int(source.name[:2])):
        _add_you_are_here(notebook.cells[0], lesson)
        _add_recall(notebook.cells, lesson)
    if link := next_link(source):
        notebook.cells.append(new_markdown_cell(link))
    for cell in notebook.cells:
        cell.metadata.pop("lines_to_next_cell", None)
        if cell.cell_type == "code" and re.search(r"(?m)^check\(", cell.source):
            cell.metadata.tags = [*tags(cell), "raises-exception"]  # Run All goes on past it
        if "spoiler" in tags(cell):
            # A figure's title and description give the result away too.
            cell.metadata.jupyter = {
                "outputs_hidden": True,
                "source_hidden": "show(" in cell.source,
            }
    return notebook


def _split_before_tasks(cell: NotebookNode) -> list[NotebookNode]:
    parts = TASK.split(cell.source) if cell.cell_type == "markdown" else []
    return [new_markdown_cell(part) for part in parts] if len(parts) > 1 else [cell]


def _add_recall(cells: list[NotebookNode], lesson: int) -> None:
    """Just above the first heading, where code and prose with no mark make no slide and no note."""
    headings = [n for n, cell in enumerate(cells) if cell.source.startswith("## ")]
    if headings and earlier_than(lesson):
        code = f"from utils import drill\n\ndrill(before={lesson})"
        cells[headings[0] : headings[0]] = [
            new_markdown_cell(RECALL, metadata={"tags": ["recall"]}),
            new_code_cell(code, metadata={"tags": ["recall"]}),
        ]


def _add_you_are_here(cell: NotebookNode, lesson: int) -> None:
    title, _, rest = cell.source.partition("\n")
    alt = f"You are here: {', '.join(crisp_dm.phases_of(lesson)).lower()}"
    cell.source = f'{title}\n\n<img src="attachment:here.png" alt="{alt}" width="720">\n{rest}'
    cell.attachments = {"here.png": {"image/png": crisp_dm.you_are_here(lesson)}}
