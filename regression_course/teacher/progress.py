"""Show which exercises are solved, for one student or for a class."""

import sys
import textwrap
from collections import Counter
from pathlib import Path

from regression_course.teacher.handins import Found, hand_ins
from regression_course.teacher.spreadsheet import NAME, NO_WORK, OUT_OF, SOLVED, Table, write_csv
from utils.practice.contents import number_of
from utils.practice.library import Exercise, find, worded
from utils.practice.mysteries.standing import standings
from utils.practice.work import Work, by_lesson, tally

NOTICE = "This is feedback, not grading: records and notebooks can be edited."


def work_in(found: list[Found]) -> Work | str:
    """The work, or the reason why there is none."""
    recorded = [entry for item in found if item.kind == "record" for entry in item.entries]
    saved = [entry for item in found if item.kind == "notebook" for entry in item.entries]
    work, kinds = tally(recorded, saved), {item.kind for item in found}
    if work.solved or work.tried:
        return work
    if "damaged" in kinds:
        return f"{NO_WORK} that could be read"
    if kinds & {"record", "notebook"}:
        return f"{NO_WORK} yet: no exercise has been checked"
    return f"{NO_WORK} found: no notebook or record"


def solved_among(names: list[str], work: Work) -> str:
    """Empty if none was tried, so that 0 always means tried and not solved."""
    started = (work.solved | work.tried).intersection(names)
    return str(len(work.solved.intersection(names))) if started else ""


def overview(class_work: dict[str, Work | str]) -> Table:
    lessons = by_lesson()
    groups = [[name for names in lessons.values() for name in names], *lessons.values()]
    rows = [[NAME, SOLVED, *lessons], [OUT_OF, *(str(len(names)) for names in groups)]]
    for student, work in class_work.items():
        if isinstance(work, str):
            rows.append([printable(student), work, *[""] * len(lessons)])
        else:
            rows.append([printable(student), *(solved_among(names, work) for names in groups)])
    return rows


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def short_title(lesson: str) -> str:
    number = number_of(lesson)
    return lesson[:2] if number is None else f"{number:02}"


def show_one(student: str, work: Work | str) -> None:
    if isinstance(work, str):
        print(f"{printable(student)}: {work}.")
        return
    lessons = by_lesson()
    for lesson, names in lessons.items():
        solved, to_do = solved_among(names, work), [n for n in names if n not in work.solved]
        state = f"{solved} of {len(names)}" if solved else "not started"
        print(f"{lesson:30} {state}" + f"   to do: {', '.join(to_do)}" * bool(solved and to_do))
    print(f"{'In all':30} {len(work.solved)} of {sum(map(len, lessons.values()))}")


def show_class(table: Table) -> None:
    header, *rows = table
    width = max(len(row[0]) for row in table)
    for name, solved, *counts in [[*header[:2], *map(short_title, header[2:])], *rows]:
        cells = "" if solved.startswith(NO_WORK) else " ".join(f"{n or '-':>2}" for n in counts)
        print(f"{name:{width}} {solved:>6} {cells}".rstrip())
    print("A dash means that no exercise of that lesson was tried.")


def show_mistakes(class_work: list[Work]) -> None:
    made = Counter(mistake for work in class_work for mistake in work.mistakes)
    standing = Counter(mistake for work in class_work for mistake in work.standing)
    mended = made - standing
    lists = {
        "Mistakes that still stand, and how many students are at each:": (standing, 10),
        "Mistakes that were made, and have been mended since:": (mended, 5),
    }
    for heading, (counts, most) in lists.items():
        if counts:
            print(f"\n{heading}")
        for key in sorted(counts, key=lambda key: (-counts[key], key))[:most]:
            exercise, mistake = find(key[0], Exercise), key[1]
            lesson = exercise.lesson
            where = lesson if number_of(lesson) is None else f"lesson {short_title(lesson)}"
            print(f"{counts[key]:3} x {where}, {exercise.name}: {printable(mistake)}")
            if counts is standing and mistake in exercise.mistakes:
                message = worded(exercise.mistakes[mistake]["say"], exercise)
                print(textwrap.indent(textwrap.fill(message, 90), " " * 6))


def show_mysteries(students: dict[str, list[Found]]) -> None:
    lines = []
    for student, found in students.items():
        entries = [entry for item in found if item.kind == "record" for entry in item.entries]
        by_state: dict[str, list[str]] = {"solved": [], "revealed": [], "tried": []}
        for seed, state in standings(sorted(entries, key=lambda entry: entry.time)).items():
            by_state[state].append(f'"{seed}"')
        if parts := [f"{state} {', '.join(seeds)}" for state, seeds in by_state.items() if seeds]:
            who = f"{student}: " * (len(students) > 1)
            lines.append(printable(f"  {who}{'; '.join(parts)}"))
    if lines:
        others = ". Whoever is not listed has tried none" * (len(students) > 1)
        print(f"\nMysteries, by seed{others}:", *lines, sep="\n")


def warn(students: dict[str, list[Found]], strays: list[str]) -> None:
    warnings = [
        f"Skipped: {name} is not a folder, a zip, a notebook or a record" for name in strays
    ]
    for student, found in students.items():
        warnings += [f"Skipped: {item.damage}" for item in found if item.damage]
        if (records := sum(item.kind == "record" for item in found)) > 1:
            warnings.append(f"{student} holds {records} records, counted as one student's.")
    for warning in warnings:
        print(printable(warning), file=sys.stderr)


def progress(folders: list[Path], csv_path: Path | None) -> None:
    students, strays = hand_ins(folders)
    class_work = {student: work_in(found) for student, found in students.items()}
    table = overview(class_work)
    # Before anything is printed, since `| head` may end the command at any line.
    left_alone = write_csv(table, csv_path) if csv_path else ([], [])
    warn(students, strays)
    if len(class_work) == 1:
        show_one(*class_work.popitem())
    else:
        show_class(table)
        show_mistakes([work for work in class_work.values() if isinstance(work, Work)])
    show_mysteries(students)
    if csv_path:
        print(f"\nWrote {csv_path}.")
    for kind, names in zip(("Rows", "Columns"), left_alone, strict=True):
        if names:
            print(f"{kind} left alone: {printable(', '.join(names))}.")
    print(f"\n{NOTICE}")
