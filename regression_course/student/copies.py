"""The student's own copies of the lessons. Nothing that they have worked on is ever lost."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from utils.errors import PlainError, did_you_mean
from utils.files import IS_CHECKOUT, LESSONS, ROOT
from utils.practice.record import RECORD, is_record, work_folder
from utils.practice.saved import find_lesson, read_saved
from utils.practice.work import by_lesson, take_in_saved_verdicts

# A terminal in JupyterLab, the only kind that a student on a hub has, opens in the work folder.
DEFAULT_FOLDER = work_folder() or (ROOT / "my-work" if IS_CHECKOUT else Path("my-work"))
SCRATCH = ".copying-"
KEPT_ASIDE = ("backups", "scratch")
NEWS = {
    "refreshed": "Updated, as you had not changed them",
    "kept": "Kept as you left them, though a newer version exists (`reset` fetches it)",
    "damaged": "Not readable as notebooks, and left alone (`reset` replaces one)",
}
# Released lessons that give wrong results, by the hash of their source.
RECALLED = {
    "e6fe1e99c736c9d6": "It comes from a version of lesson 15 whose scores are wrong whenever rows "
    "are missing, dropped or sorted. Run `python run.py reset 15` (or `regression-course reset "
    "15`), which keeps your copy as a backup. Then enter your settings again and redo any report."
}


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for left_by_a_kill in [*folder.glob(f"{SCRATCH}*"), *folder.glob(f"backups/{SCRATCH}*")]:
            shutil.rmtree(left_by_a_kill, ignore_errors=True)
        yield
    except OSError as error:
        raise PlainError(
            f"Could not write to {folder}: {error.strerror}. Nothing there was lost.\n"
            "Put that right, or name another folder."
        ) from error


def _copy_whole(source: Path, target: Path) -> None:
    """Moved into place when complete, so that an interrupted copy leaves the target as it was."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=SCRATCH) as scratch:
        shutil.copyfile(source, Path(scratch, target.name)).replace(target)


def _state(copy: Path, lesson: Path) -> str:
    if not (copy.exists() or copy.is_symlink()):
        return "added"
    try:
        saved = read_saved(copy)
    except PlainError:
        return "damaged"
    if not saved.origin or saved.origin == read_saved(lesson).origin:
        return "current"
    tried = any(result["verdict"] != "blank" for result in saved.results)
    touched = tried or copy.is_symlink() or saved.cells_hash != saved.origin.get("cells_hash")
    return "kept" if touched else "refreshed"


def bring_up_to_date(folder: Path, lessons: list[Path]) -> dict[str, list[str]]:
    """Add missing lessons and refresh untouched ones. Returns the names, by what happened."""
    done: dict[str, list[str]] = {}
    with _writing_to(folder):
        for lesson in lessons:
            state = _state(folder / lesson.name, lesson)
            if state in ("added", "refreshed"):
                _copy_whole(lesson, folder / lesson.name)
            done.setdefault(state, []).append(lesson.stem)
    return done


def recalled_copies(folder: Path) -> Iterator[tuple[Path, str]]:
    """Notebooks made from a faulty version of a lesson, under whatever name they were saved."""
    for path in sorted(folder.glob("*.ipynb")):
        with suppress(PlainError):
            if advice := RECALLED.get(read_saved(path).origin.get("source_hash", "")):
                yield path, advice


def copy_lessons(folder: Path, lessons: list[Path]) -> None:
    done = bring_up_to_date(folder, lessons)
    try:
        take_in_saved_verdicts(folder)
    except OSError as error:  # lessons that are all there can still be read
        print(f"Your answers cannot be noted in {folder / RECORD}: {error.strerror}.")
    else:
        if not is_record(folder / RECORD):
            print(f"{folder / RECORD} is not the course's. Rename it, to have your answers noted.")
    print(f"Your work is in {folder}.")
    if "added" in done and len(done) > 1:
        print(f"Not found there, so added afresh: {', '.join(done['added'])}.")
    for state, news in NEWS.items():
        if state in done:
            print(f"{news}: {', '.join(done[state])}.")
    for path, advice in recalled_copies(folder):
        print(f"\nDo not rely on {path.name}. {advice}\n")


def working_copy(lesson: str, folder: Path) -> Path:
    """Relative to the folder. Once a lesson is moved or renamed, a blank one takes its place."""
    usual, exercises = Path(f"{lesson}.ipynb"), set(by_lesson().get(lesson, []))
    others = [*folder.glob("*.ipynb"), *folder.glob("[!.]*/*.ipynb")]
    others = [path for path in others if path.is_file() and path.parent.name not in KEPT_ASIDE]
    for path in [folder / usual, *sorted(others, key=lambda path: -path.stat().st_mtime)]:
        with suppress(PlainError):
            saved = read_saved(path)
            is_edited = saved.cells_hash != saved.origin.get("cells_hash")
            has_its_exercises = exercises & {result["exercise"] for result in saved.results}
            if is_edited and (path == folder / usual or has_its_exercises):
                return path.relative_to(folder)
    return usual


def make_folder(folder: Path) -> None:
    with _writing_to(folder):
        pass


def scratch_copy(lesson: Path, folder: Path) -> Path:
    """A clean copy to type in before a class. One that has been typed in is kept."""
    with _writing_to(folder / "scratch"):
        names = (folder / "scratch" / f"{lesson.stem}-{n}.ipynb" for n in count(1))
        copy = next(path for path in names if not path.exists() or _is_clean(path, lesson))
        if not copy.exists():
            _copy_whole(lesson, copy)
    return copy


def _is_clean(copy: Path, lesson: Path) -> bool:
    with suppress(PlainError):
        return read_saved(copy).cells_hash == read_saved(lesson).cells_hash
    return False


def reset(name: str, folder: Path) -> None:
    lesson = find_lesson(name, sorted(LESSONS.glob("*.ipynb")))
    copy = folder / lesson.name
    if not folder.is_dir():
        beside = [other.name for other in folder.parent.glob("*") if other.is_dir()]
        raise PlainError(f"There is no folder {folder}.{did_you_mean(folder.name, beside)}")
    with _writing_to(folder):
        take_in_saved_verdicts(folder)
        if not copy.exists():
            print(f"{folder} had no copy of this lesson.")
        else:
            (folder / "backups").mkdir(exist_ok=True)
            names = (folder / "backups" / f"{lesson.stem}-{n}.ipynb" for n in count(1))
            backup = next(path for path in names if not path.exists())
            _copy_whole(copy, backup)
            print(f"Your version is now {backup}.")
        _copy_whole(lesson, copy)
    print(f"{copy} is a clean copy. If it is open, choose File > Reload Notebook from Disk.")
