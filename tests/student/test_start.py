"""Copies of the lessons, and the set-up check."""

import errno
import json
import shutil
import socket
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from urllib.parse import quote

import pytest

from regression_course.cli import main
from regression_course.student.copies import bring_up_to_date
from regression_course.student.start import prepare
from tests.lab import serving
from utils import files, setup_check
from utils.errors import PlainError
from utils.practice import record
from utils.practice.record import COURSE_KEY
from utils.practice.saved import shipped_lessons

LESSONS = [path for path in shipped_lessons() if path.stem < "04"]


def edit(path, change):
    notebook = json.loads(path.read_bytes())
    change(notebook)
    path.write_text(json.dumps(notebook))


def make_older(notebook):
    notebook["metadata"][COURSE_KEY]["source_hash"] = "older"


def test_an_update_refreshes_only_what_is_untouched(tmp_path):
    folder = tmp_path / "mes leçons"
    assert bring_up_to_date(folder, LESSONS) == {"added": [path.stem for path in LESSONS]}
    untouched, touched, damaged, current = (folder / path.name for path in LESSONS)
    for path in (untouched, touched):
        edit(path, make_older)
    for path in (touched, current):
        edit(path, lambda notebook: notebook["cells"][1]["source"].append("# mine"))
    damaged.write_text("{ my work")
    before = [path.read_bytes() for path in (touched, damaged, current)]

    assert list(bring_up_to_date(folder, LESSONS)) == ["refreshed", "kept", "damaged", "current"]
    assert untouched.read_bytes() == LESSONS[0].read_bytes()
    assert [path.read_bytes() for path in (touched, damaged, current)] == before


@pytest.mark.parametrize("moved_to", ["done/02_data_understanding.ipynb", "my lesson #2.ipynb"])
def test_a_lesson_that_was_moved_is_opened_and_not_the_blank_one(tmp_path, capsys, moved_to):
    assert prepare(tmp_path) == "/lab/tree/00_start_here.ipynb"
    assert "added afresh" not in capsys.readouterr().out
    lesson = tmp_path / "02_data_understanding.ipynb"
    edit(lesson, lambda notebook: notebook["cells"][1]["source"].append("# mine"))
    record.append(
        tmp_path, [record.Entry(datetime.now(UTC), "check", "share-below-the-mean", "passed", "")]
    )
    assert prepare(tmp_path) == f"/lab/tree/{lesson.name}"
    (tmp_path / "done").mkdir()
    lesson.rename(tmp_path / moved_to)
    assert prepare(tmp_path) == f"/lab/tree/{quote(moved_to)}"
    assert "added afresh: 02_data_understanding." in capsys.readouterr().out


def test_inside_a_work_folder_a_command_takes_that_folder(tmp_path):
    main(["copy", str(tmp_path)])
    (tmp_path / "04_fit_a_line.ipynb").write_text("mine")
    subprocess.run(
        [sys.executable, "-m", "regression_course", "reset", "04"], cwd=tmp_path, check=True
    )
    assert (tmp_path / "backups" / "04_fit_a_line-1.ipynb").read_text() == "mine"


def test_a_solved_exercise_counts_as_work_even_if_the_text_is_unchanged(tmp_path):
    bring_up_to_date(tmp_path, LESSONS[:1])
    copy = tmp_path / LESSONS[0].name
    copy.write_bytes(copy.read_bytes().replace(b'"verdict": "blank"', b'"verdict": "passed"'))
    edit(copy, make_older)
    assert list(bring_up_to_date(tmp_path, LESSONS[:1])) == ["kept"]


def test_copy_says_which_lessons_have_a_newer_version(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    edit(
        tmp_path / LESSONS[1].name, lambda notebook: (make_older(notebook), notebook["cells"].pop())
    )
    assert main(["copy", str(tmp_path)]) == 0
    assert (
        f"newer version exists (`reset` fetches it): {LESSONS[1].stem}." in capsys.readouterr().out
    )


@pytest.mark.parametrize("name", ["15_your_own_data.ipynb", "my project.ipynb"])
def test_a_touched_copy_of_the_faulty_lesson_15_is_named_until_it_is_reset(tmp_path, capsys, name):
    def first_release(notebook):
        notebook["metadata"][COURSE_KEY]["source_hash"] = "e6fe1e99c736c9d6"
        notebook["cells"].pop()

    main(["copy", str(tmp_path)])
    assert "Do not rely" not in capsys.readouterr().out
    edit((tmp_path / "15_your_own_data.ipynb").rename(tmp_path / name), first_release)
    main(["copy", str(tmp_path)])
    printed = capsys.readouterr().out
    assert f"Do not rely on {name}" in printed and "reset 15" in printed
    main(["reset", "15", str(tmp_path)])
    main(["copy", str(tmp_path)])
    assert ("Do not rely" in capsys.readouterr().out) == name.startswith("my")


def test_the_lecture_can_be_reset_too(tmp_path):
    assert main(["reset", "lecture_90_minutes", str(tmp_path)]) == 0
    assert (tmp_path / "lecture_90_minutes.ipynb").exists()


def test_every_reset_keeps_a_backup(tmp_path):
    copy = tmp_path / LESSONS[3].name
    for work in ("first", "second"):
        copy.write_text(work)
        assert main(["reset", "3", str(tmp_path)]) == 0
    assert copy.read_bytes() == LESSONS[3].read_bytes()
    assert [path.read_text() for path in sorted(tmp_path.glob("backups/*"))] == ["first", "second"]


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_copy_leaves_nothing_half_written(tmp_path, monkeypatch, failure):
    def fail_halfway(source, target):
        target.write_text("half")
        raise failure

    monkeypatch.setattr(shutil, "copyfile", fail_halfway)
    with pytest.raises((PlainError, KeyboardInterrupt)):
        bring_up_to_date(tmp_path, LESSONS)
    assert not list(tmp_path.iterdir())
    (tmp_path / LESSONS[0].name).write_text("mine")
    assert main(["reset", "0", str(tmp_path)]) == 1
    assert [path.read_text() for path in tmp_path.rglob("*.ipynb")] == ["mine"]


def test_a_file_in_place_of_the_folder(tmp_path, capsys):
    (tmp_path / "taken").write_text("")
    assert main(["start", str(tmp_path / "taken")]) == 1
    assert "name another folder" in capsys.readouterr().err


def test_a_busy_port_gives_way_to_the_next(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = str(other.getsockname()[1])
        with serving(tmp_path, "--port", busy) as (address, _):
            assert not address.endswith(busy)
    assert "already in use" in (tmp_path / "server.log").read_text(encoding="utf-8")


def test_doctor_finds_nothing_wrong_here(capsys):
    assert main(["doctor"]) == 0
    assert all(line.endswith("ready") for line in capsys.readouterr().out.splitlines())


def test_doctor_names_each_cause(tmp_path, monkeypatch, capsys):
    (tmp_path / "utils.py").touch()
    monkeypatch.setattr(files, "DATA", shutil.copytree(files.DATA, tmp_path / "data"))
    (files.DATA / "ames.csv").write_text("Order;PID")
    (tmp_path / "labconfig").mkdir()
    switched_off = {"disabledExtensions": {setup_check.SLIDERS: True}}
    (tmp_path / "labconfig" / "page_config.json").write_text(json.dumps(switched_off))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path))
    (tmp_path / "statsmodels.py").write_text("raise ImportError('half installed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert main(["doctor", str(tmp_path)]) == 1
    report = capsys.readouterr().out
    for words in ["utils.py hides", ": ames.csv.", "labextensions enable", "half installed"]:
        assert words in report
    assert "`pip" not in report and sys.executable in report


def test_a_read_only_folder_is_not_ready(tmp_path, monkeypatch, capsys):
    def refuse(dir):  # root can write anywhere, so permissions would show nothing
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    assert not setup_check.check_setup(tmp_path / "my-work")
    assert f"Nothing can be saved in {tmp_path}" in capsys.readouterr().out


def test_reset_makes_no_folder_for_a_typo(tmp_path, capsys):
    (tmp_path / "my-work").mkdir()
    assert main(["reset", "4", str(tmp_path / "my-wrok")]) == 1
    assert "Did you mean 'my-work'" in capsys.readouterr().err
    assert not (tmp_path / "my-wrok").exists()


def test_what_a_killed_copy_left_is_cleared(tmp_path):
    (tmp_path / ".copying-abc").mkdir()
    (tmp_path / ".copying-abc" / LESSONS[0].name).write_text("half")
    bring_up_to_date(tmp_path, LESSONS[:1])
    assert [path.name for path in tmp_path.iterdir()] == [LESSONS[0].name]


@pytest.mark.parametrize("foreign", [True, False])
def test_lesson_00_explains_why_utils_cannot_be_imported(tmp_path, foreign):
    cells = ["".join(cell["source"]) for cell in json.loads(LESSONS[0].read_bytes())["cells"]]
    (code,) = [cell for cell in cells if "check_setup()" in cell]
    if foreign:
        (tmp_path / "utils.py").touch()
    bare_python = [sys.executable, "-S", "-E", "-c", code]
    printed = subprocess.check_output(bare_python, cwd=tmp_path, text=True)
    assert ("utils.py" if foreign else "python run.py") in printed


def test_the_command_explains_a_foreign_utils(tmp_path):
    (tmp_path / "utils.py").touch()
    command = [sys.executable, "-m", "regression_course", "doctor"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "An unrelated utils hides" in result.stderr and "Traceback" not in result.stderr
