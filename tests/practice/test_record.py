"""The student's record, and what `start`, `progress` and the contents make of it."""

import json
import os
import re
import subprocess
import sys
import time
from datetime import UTC, datetime

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from regression_course.cli import main
from tests.lessons.test_first_release import ARCHIVE
from utils import check, contents, quiz
from utils.practice import record
from utils.practice.contents import next_lesson
from utils.practice.library import Exercise
from utils.practice.work import read_work

RMSE = 3549.648


@pytest.fixture
def folder(tmp_path, monkeypatch):
    main(["copy", str(tmp_path / "work")])
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


def test_a_pass_stays_passed_unsaved_undone_or_reset(folder, capsys):
    check("rmse-by-hand", RMSE**2), check("rmse-by-hand", RMSE), check("rmse-by-hand", RMSE**2)
    check("adjusted-r2", ...)
    main(["reset", "6", str(folder)])
    work = read_work(folder)
    assert work.solved == work.tried == {"rmse-by-hand"}
    assert work.mistakes == {("rmse-by-hand", "mse")}
    main(["progress", str(folder)])
    assert re.search(r"06_measuring_error +1 of ", capsys.readouterr().out)


def test_the_format_is_as_documented(folder):
    check("rmse-by-hand", RMSE**2)
    header, line = map(json.loads, (folder / "record.jsonl").read_text("utf-8").splitlines())
    assert header == {"record": "regression_course", "format": 1}
    assert line.pop("time").endswith("+00:00")
    assert line == {
        "format": 1,
        "kind": "check",
        "name": "rmse-by-hand",
        "verdict": "wrong",
        "mistake": "mse",
    }


def test_verdicts_saved_by_the_first_release_outlast_a_reset(tmp_path):
    name = "07_multiple_regression.ipynb"
    (tmp_path / name).write_bytes((ARCHIVE / name).read_bytes())
    before = read_work(tmp_path)
    main(["reset", "7", str(tmp_path)])
    after = read_work(tmp_path)
    assert len(before.solved) == 4 and (after.solved, after.mistakes) == (
        before.solved,
        before.mistakes,
    )
    kept = (tmp_path / record.RECORD).read_bytes()
    main(["copy", str(tmp_path)])
    assert (tmp_path / record.RECORD).read_bytes() == kept


def test_a_quiz_opens_with_last_times_answer(folder):
    first = quiz("doubling-the-size")
    assert first.choice.index is None
    first.choice.index = 1
    first.button.click()
    again = quiz("doubling-the-size")
    assert again.choice.index == 1 and "last time" in again.feedback.value
    assert read_work(folder).answered == {"doubling-the-size"}


@pytest.mark.parametrize("theirs", [None, "my own notes\n"])
def test_nothing_is_written_in_a_folder_that_copy_did_not_make(tmp_path, monkeypatch, theirs):
    monkeypatch.chdir(tmp_path)
    if theirs:
        (tmp_path / record.RECORD).write_text(theirs)
    assert check("rmse-by-hand", RMSE).passed
    assert [path.read_text() for path in tmp_path.iterdir()] == [theirs] * bool(theirs)


def test_a_notebook_in_a_subfolder_counts(folder, monkeypatch, capsys):
    (folder / "week 1").mkdir()
    monkeypatch.chdir(folder / "week 1")
    check("rmse-by-hand", RMSE)
    assert read_work(folder).solved == {"rmse-by-hand"}


def test_a_record_that_cannot_be_written_spoils_no_check(folder, monkeypatch):
    opened = type(folder).open

    def read_only(path, mode="r", *args, **kwargs):
        if "a" in mode:
            raise PermissionError
        return opened(path, mode, *args, **kwargs)

    monkeypatch.setattr(type(folder), "open", read_only)
    assert check("rmse-by-hand", RMSE).passed and not record.read(folder)


@given(st.binary(max_size=30) | st.sampled_from([b'{"format": 1, "ti', b'{"format": 2}\n', b"[]"]))
def test_a_torn_line_costs_only_itself(tmp_path_factory, torn):
    folder = tmp_path_factory.mktemp("torn")
    record.begin(folder)
    entry = record.Entry(record.datetime(2027, 1, 2, tzinfo=record.UTC), "check", "a", "passed")
    record.append(folder, [entry])
    with (folder / record.RECORD).open("ab") as file:
        file.write(torn)
    record.append(folder, [entry._replace(name="b")])
    assert record.read(folder) == [entry, entry._replace(name="b")]


def test_kernels_that_write_at_once_lose_nothing(folder):
    code = (
        "from utils.practice.record import note\nfor n in range(100): note('check', 'a', 'wrong')"
    )
    for writer in [subprocess.Popen([sys.executable, "-c", code]) for _ in range(4)]:
        writer.wait()
    assert len(record.read(folder)) == 400


def test_the_last_lesson_is_where_new_work_was_done(folder):
    assert read_work(folder).last_lesson is None
    check("price-per-square-foot", 125), check("rmse-by-hand", 1)
    check("price-per-square-foot", 125)  # as Run All in lesson 00 would
    assert read_work(folder).last_lesson == "06_measuring_error"
    own_data = nbformat.read(folder / "15_your_own_data.ipynb", as_version=4)
    own_data.cells[-1].source += " mine"
    nbformat.write(own_data, folder / "15_your_own_data.ipynb")
    assert read_work(folder).last_lesson == "15_your_own_data"


def test_the_contents_say_what_is_done_and_what_is_next(folder, capsys):
    check("price-per-square-foot", 125)
    capsys.readouterr()
    contents()
    shown = capsys.readouterr().out
    assert re.search(r"\nThe course\n00 · Start here \| 1 of 1 \| 0 of \d \| done\n", shown)
    assert re.search(r"\n01 · .*go on here", shown)
    check("rmse-by-hand", RMSE), contents()
    shown = capsys.readouterr().out
    assert re.search(r"06 · Measuring error \| 1 of \d+ \| 0 of \d+ \| ← go on here", shown)


def test_the_contents_count_mysteries(folder, capsys):
    tries = [("mystery-1", "wrong"), ("mystery-1", "passed"), ("mystery-sam", "wrong")]
    record.append(folder, [record.Entry(datetime.now(UTC), "judge", *one) for one in tries])
    contents()
    assert "22 · Mysteries | 1 of 2 tried |" in capsys.readouterr().out


GROWN = ["00_a", "python_primer", "01_b", "14_c", "15_d", "16_e", "18_f", "19_g", "22_h"]


@pytest.fixture
def grown(tmp_path, monkeypatch):
    """A course with every kind of notebook. Each lesson but 15 has one exercise, of its name."""
    for stem in [*GROWN, "reference", "practice"]:
        (tmp_path / f"{stem}.ipynb").touch()
        (tmp_path / f"{stem}.md").write_text(f"# <{stem}>")
    blank = {"setup": "", "answer": "", "solution": "", "why": "", "hints": [], "mistakes": {}}
    items = {s: Exercise(name=s, lesson=s, **blank) for s in [*GROWN, "practice"] if s != "15_d"}
    for module in ("work", "contents"):
        monkeypatch.setattr(f"utils.practice.{module}.everything", lambda: items)
    for place in ("LESSONS", "SOURCES"):
        monkeypatch.setattr(f"utils.practice.saved.{place}", tmp_path)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    record.begin(tmp_path / "work")
    return tmp_path / "work"


@pytest.mark.parametrize(
    ("last", "verdict", "following"),
    [
        ("00_a", "passed", "01_b"),
        ("python_primer", "wrong", "python_primer"),
        ("python_primer", "passed", "01_b"),
        ("14_c", "passed", "15_d"),
        ("16_e", "wrong", "16_e"),
        ("16_e", "passed", "18_f"),
        ("18_f", "passed", "19_g"),
        ("22_h", "passed", "22_h"),
        ("practice", "passed", "00_a"),
    ],
)
def test_nobody_is_sent_down_a_side_road(grown, last, verdict, following):
    record.note("check", last, verdict)
    assert next_lesson(read_work(grown)) == following


def test_lesson_15_leads_to_the_projects(grown):
    (grown / "15_d.ipynb").write_text('{"cells": [{"source": "mine"}], "metadata": {}}')
    assert next_lesson(read_work(grown)) == "19_g"


def test_the_contents_come_in_parts_and_link_to_the_reference(grown, monkeypatch):
    shown = {}
    monkeypatch.setattr("utils.practice.contents.show_or_print", shown.update)
    monkeypatch.setattr("utils.practice.contents.review_due", lambda folder: "")  # it has no drills
    contents()
    assert [line.split(" |")[0].strip("<>") for line in shown["text/plain"].splitlines()[1:-1]] == [
        *["The course", *GROWN[:5]],
        *["Going further", *GROWN[5:7]],
        *["On your own", *GROWN[7:]],
    ]
    assert '<a href="reference.ipynb">&lt;reference&gt;</a>' in shown["text/html"]
    assert "Going further</th>" in shown["text/html"]


def test_a_mistake_stands_until_another_answer_replaces_it(folder):
    check("rmse-by-hand", RMSE**2)
    assert read_work(folder).standing == {("rmse-by-hand", "mse")}
    check("rmse-by-hand", 3400)
    assert read_work(folder).standing == {("rmse-by-hand", "mae")}
    check("rmse-by-hand", RMSE), check("rmse-by-hand", 3400)
    assert not read_work(folder).standing and len(read_work(folder).mistakes) == 2


def test_going_back_to_write_in_a_lesson_makes_it_the_last(folder):
    check("rmse-by-hand", RMSE), check("four-times-as-precise", 400)
    path = folder / "06_measuring_error.ipynb"
    path.write_text(path.read_text("utf-8").replace("Click here, and write", "Mine"), "utf-8")
    assert read_work(folder).last_lesson == "10_uncertainty"  # that may have been an autosave
    os.utime(path, (time.time() + 600,) * 2)
    assert read_work(folder).last_lesson == "06_measuring_error"


@pytest.mark.parametrize(
    ("names", "last"),
    [
        (["rmse-by-hand", "four-times-as-precise"], "10_uncertainty"),
        (["four-times-as-precise", "rmse-by-hand"], "06_measuring_error"),
        (["rmse-by-hand", "four-times-as-precise", "adjusted-r2"], "06_measuring_error"),
        (["score-a-line", "rmse-by-hand"], "06_measuring_error"),
    ],
)
@pytest.mark.parametrize("edited", ["mine", "06_measuring_error", "10_uncertainty"])
def test_of_answers_in_one_millisecond_the_later_line_is_the_last(tmp_path, names, last, edited):
    (tmp_path / f"{edited}.ipynb").write_text('{"cells": [], "metadata": {}}')
    now = record.datetime.fromtimestamp(time.time() + 1, record.UTC)
    record.begin(tmp_path)
    record.append(tmp_path, [record.Entry(now, "check", name, "passed") for name in names])
    assert read_work(tmp_path).last_lesson == last


def test_a_mystery_is_work_in_its_lesson_and_a_drill_is_not(folder):
    check("rmse-by-hand", RMSE)
    record.note("judge", "mystery-7", "wrong", "curve")
    record.note("drill", "residuals-of-a-guess", "wrong")
    assert read_work(folder).last_lesson == "22_mysteries"


def test_an_emptied_record_begins_again_and_a_foreign_one_is_named(folder, capsys):
    (folder / record.RECORD).write_text("")
    main(["copy", str(folder)])
    check("rmse-by-hand", RMSE)
    assert read_work(folder).solved == {"rmse-by-hand"}
    (folder / record.RECORD).write_text("mine")
    main(["copy", str(folder)])
    assert "is not the course's" in capsys.readouterr().out
    assert (folder / record.RECORD).read_text() == "mine"
