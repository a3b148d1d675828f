"""Links from an output to a lesson, wherever in the work folder its notebook is."""

import html
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from utils.practice import record


def _anchor(heading: str, notebook: Path) -> str:
    """JupyterLab names a heading by its words, but never finds one that a URL must encode."""
    words = re.sub(r"[`*]", "", heading).replace(" ", "-")
    if not words.isascii() or '"' in words:
        with suppress(OSError, ValueError, LookupError, TypeError):
            for cell in json.loads(notebook.read_bytes())["cells"]:
                if re.search(rf"(?m)^#+ {re.escape(heading)}$", "".join(cell["source"])):
                    return f"cell-id={cell['id']}"
    return words


def link_to(lesson: str, words: str, heading: str = "") -> str:
    """`words` are HTML."""
    notebook = Path(os.path.relpath(record.work_folder() or Path()), f"{lesson}.ipynb")
    address = quote(notebook.as_posix()) + (heading and f"#{_anchor(heading, notebook)}")
    return f'<a href="{html.escape(address)}">{words}</a>'
