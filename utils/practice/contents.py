"""The lessons, with what is done and what comes next."""

import html
from itertools import groupby
from pathlib import Path

from utils.display.outputs import show_or_print
from utils.practice import record
from utils.practice.drills.schedule import review_due
from utils.practice.library import Quiz, everything
from utils.practice.links import link_to
from utils.practice.mysteries.standing import standings
from utils.practice.saved import PRIMER, shipped_lessons, student_notebooks, title_of
from utils.practice.work import MYSTERIES, Work, by_lesson, lessons_in_order, read_work

AS_OF = "Your progress when this cell was last run:"
COURSE, FURTHER, ALONE = "The course", "Going further", "On your own"
FIRST_NUMBER = {ALONE: 19, FURTHER: 16, COURSE: 0}
REFERENCE, PRACTICE = "reference", "practice"
HEADER = ["Lesson", "Exercises solved", "Questions answered", ""]


def number_of(lesson: str) -> int | None:
    start = lesson.partition("_")[0]
    return int(start) if start.isdecimal() else None


def part_of(lesson: str) -> str:
    return next(part for part, first in FIRST_NUMBER.items() if (number_of(lesson) or 0) >= first)


def _needed(lesson: str) -> list[str]:
    return [name for name in by_lesson().get(lesson, []) if not everything()[name].optional]


def is_done(lesson: str, work: Work) -> bool:
    needed = _needed(lesson)
    return bool(needed) and work.solved.issuperset(needed)


def next_lesson(work: Work) -> str:
    """Where the student left off; or, if that lesson is done, the first after it that is not.

    The primer and "Going further" are side roads, to which nobody is sent from elsewhere.
    """
    lessons = lessons_in_order()
    last = work.last_lesson or lessons[0]
    route = [
        lesson
        for lesson in lessons[lessons.index(last) :]
        if (lesson != PRIMER or last == PRIMER)
        and (part_of(lesson) != FURTHER or part_of(last) == FURTHER)
    ]

    def is_behind(lesson: str) -> bool:
        """A lesson with nothing to solve is never done, so having worked in it must do."""
        return is_done(lesson, work) if _needed(lesson) else lesson in work.last_worked

    return next((lesson for lesson in route if not is_behind(lesson)), route[-1])


def _row(cells: list[str], tag: str = "td", style: str = "", span: int = 1) -> str:
    start = f'<{tag} colspan="{span}" style="text-align: left; padding: 3px 10px; {style}">'
    return "<tr>" + "".join(f"{start}{cell}</{tag}>" for cell in cells) + "</tr>"


def contents() -> None:
    """Show the lessons as links, with what you have done in each and where to go on."""
    folder = record.work_folder() or Path()  # with no record, saved verdicts still count
    work = read_work(folder)
    following, exercises, quizzes = next_lesson(work), by_lesson(), by_lesson(Quiz)
    mysteries = list(standings(record.read(folder)).values())

    def count(done: set[str], names: list[str]) -> str:
        return f"{len(done.intersection(names))} of {len(names)}" if names else ""

    def link(path: Path) -> str:
        return link_to(path.stem, html.escape(title_of(path)))

    lines, rows = [" | ".join(HEADER)], [_row(HEADER, "th")]
    for part, paths in groupby(shipped_lessons(), lambda path: part_of(path.stem)):
        lines.append(part)
        rows.append(_row([part], "th", "padding-top: 10px; font-size: 0.9em", len(HEADER)))
        for path in paths:
            lesson = path.stem
            solved = count(work.solved, exercises.get(lesson, []))
            state = "done" if is_done(lesson, work) else "optional" if lesson == PRIMER else ""
            if not solved and lesson in work.last_worked:
                state = "worked in"
            if lesson == MYSTERIES and mysteries:
                solved = f"{mysteries.count('solved')} of {len(mysteries)} tried"
            cells = [
                solved,
                count(work.answered, quizzes.get(lesson, [])),
                "← go on here" if lesson == following else state,
            ]
            lines.append(" | ".join([title_of(path), *cells]))
            rows.append(
                _row([link(path), *cells], style="font-weight: bold" * (lesson == following))
            )
    page = f"<p><b>{AS_OF}</b></p>"
    if due := review_due(folder):
        lines.insert(0, f"{due} Open {PRACTICE}.ipynb.")
        page += f"<p>{due} {link_to(PRACTICE, 'Practise for ten minutes')}.</p>"
    page += f"<table>{''.join(rows)}</table>"
    beside = [p for stem in (REFERENCE, PRACTICE) for p in student_notebooks() if p.stem == stem]
    if beside:
        lines.append(f"At any time: {' · '.join(map(title_of, beside))}")
        page += f"<p>At any time: {' · '.join(map(link, beside))}</p>"
    show_or_print({"text/html": page, "text/plain": "\n".join(lines)})
