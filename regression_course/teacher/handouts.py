"""The course as linked HTML pages that need no network and no JavaScript."""

import hashlib
import html
import os
import re
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import groupby
from multiprocessing import get_context
from pathlib import Path

import nbformat

from regression_course import speed_up_imports
from regression_course.teacher.handout_page import body_of
from regression_course.teacher.writing import write_whole
from utils.display.crisp_dm import phases_of
from utils.errors import PlainError
from utils.practice.contents import REFERENCE, number_of, part_of
from utils.practice.saved import is_lesson, shipped_lessons, student_notebooks, title_of

INDEX, TITLE = "index.html", "Linear regression"
EDITIONS = {False: "Student edition: no solutions", True: "WITH SOLUTIONS"}
MARK = '<meta name="generator" content="regression-course">'
SEAL = re.compile(rb'<meta name="checksum" content="(\w*)">')
PAGE = f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">{MARK}<meta name="checksum" content="">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{title}}</title><style>{{style}}</style></head><body class="{{look}}">
<header>{{edition}}</header>
<nav>{{links}}</nav>
<main>{{body}}</main>
<footer>Text and figures: CC BY 4.0, the regression-course authors.</footer></body></html>
"""


def notebooks() -> dict[str, Path]:
    """By the name of the page. The practice page is nothing without Python."""
    wanted = [path for path in student_notebooks() if is_lesson(path) or path.stem == REFERENCE]
    return {f"{path.stem}.html": path for path in wanted}


def _link(lesson: Path) -> str:
    return f'<a href="{lesson.stem}.html">{html.escape(title_of(lesson))}</a>'


def _remark(lesson: Path) -> str:
    """Its phase, if it has just one and the title does not say so."""
    number = number_of(lesson.stem)
    if number is None:
        return "Optional"
    phase, *others = phases_of(number)
    return "" if others or phase in title_of(lesson) else phase


def _index() -> str:
    body = (
        f"<h1>{TITLE}</h1><p>The lessons are notebooks, in which code runs and figures have "
        "controls. Where the text tells you to move one, these pages show pictures instead.</p>"
    )
    for part, lessons in groupby(shipped_lessons(), lambda path: part_of(path.stem)):
        body += f'<h2>{part}</h2><ul class="lessons">'
        for lesson in lessons:
            body += f"<li>{_link(lesson)} <small>{_remark(lesson)}</small></li>"
        body += "</ul>"
    if reference := notebooks().get(f"{REFERENCE}.html"):
        body += f"<p>At any time: {_link(reference)}</p>"
    return body


def _relink(body: str) -> str:
    """A link to a notebook leads to its page. One to any other file becomes plain words."""
    pages = notebooks()

    def to_page(link: re.Match) -> str:
        name, place, words = re.sub(r"\.ipynb$", ".html", link[1]), link[2], link[3]
        if place == "#Where-you-are":
            return f'<a href="{INDEX}">{words}</a>'
        return f'<a href="{name}{place}">{words}</a>' if name in pages else words

    return re.sub(r'(?s)<a href="(\w+\.\w+)([^"]*)">(.*?)</a>', to_page, body)


def page_for(name: str, solutions: bool) -> bytes:
    pages = notebooks()
    if name == INDEX:
        title, body = TITLE, _index()
    else:
        title = title_of(pages[name])
        body = _relink(body_of(nbformat.read(pages[name], as_version=4), solutions))
    links = [f'<a href="{INDEX}">Contents</a>']
    if f"{REFERENCE}.html" in pages:
        links.append(f'<a href="{REFERENCE}.html">Glossary and reference</a>')
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    page = PAGE.format(
        title=html.escape("With solutions · " * solutions + title),
        style=style.replace("EDITION", EDITIONS[solutions]),
        look="solutions" if solutions else "student",
        edition=EDITIONS[solutions],
        links=" · ".join(links),
        # What may scroll sideways on a phone must be reachable by keyboard.
        body=re.sub(r'<(pre|table|div class="math block")', r'<\1 tabindex="0"', body),
    )
    return _sealed(page.encode())


def _become_a_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command itself
    speed_up_imports()


def _pages(names: list[str], solutions: bool) -> Iterator[bytes]:
    """Drawing the explorers takes most of the time, so several processes share the pages."""
    make = partial(page_for, solutions=solutions)
    workers = min(os.cpu_count() or 1, 4, len(names) // 4)
    if workers < 2:
        yield from map(make, names)
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _become_a_worker)
    try:
        yield from pool.map(make, names)
    finally:
        pool.shutdown(cancel_futures=True)


def _sealed(page: bytes) -> bytes:
    """With the checksum of all the rest, by which an edit shows. Git may change line ends."""
    page = page.replace(b"\r\n", b"\n")
    checksum = hashlib.sha256(SEAL.sub(b"", page, count=1)).hexdigest()[:16]
    return SEAL.sub(f'<meta name="checksum" content="{checksum}">'.encode(), page, count=1)


def _reason_to_keep(page: bytes, solutions: bool) -> str:
    if MARK.encode() not in page:
        return "it is not one of our pages, or has been edited"
    if not SEAL.search(page):
        return "it is from an earlier version, which may show answers and may have been edited"
    if _sealed(page) == page.replace(b"\r\n", b"\n"):
        return ""
    shows_solutions = not solutions and EDITIONS[True].encode() in page
    return "it has been edited" + ", AND IT HAS THE SOLUTIONS" * shows_solutions


def handouts(folder: Path, solutions: bool) -> None:
    names = [*notebooks(), INDEX]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        there = {name: (folder / name).read_bytes() for name in names if (folder / name).exists()}
        if there and not any(MARK.encode() in page for page in there.values()):
            raise PlainError(
                f"{folder / min(there)} is not one of our handouts. Choose another folder."
            )
        reasons = {name: _reason_to_keep(page, solutions) for name, page in there.items()}
        to_write = [name for name in names if not reasons.get(name)]
        for done, page in enumerate(_pages(to_write, solutions)):
            write_whole(folder / to_write[done], page)
            print(f"[{done + 1}/{len(to_write)}] {to_write[done]}", flush=True)
    except OSError as error:
        raise PlainError(f"Could not write to {folder}: {error.strerror}.") from error
    for name in names:
        if name not in to_write:
            print(f"Left alone: {name}, as {reasons[name]}.")
    if to_write != names:
        print("To get a fresh page, rename or delete yours and run this again.")
    print(f"{EDITIONS[solutions]}. Open {folder / INDEX}")
