"""Open the student's lessons in JupyterLab, or the lecturer's slides."""

from pathlib import Path
from urllib.parse import quote

from regression_course.student.copies import copy_lessons, make_folder, working_copy
from utils.practice.drills.schedule import review_due
from utils.practice.saved import student_notebooks
from utils.practice.work import read_work

SETTINGS = Path(__file__).parent / "lab_settings"
SLIDES = "regression_course.teacher.slides.server"


def server_options(folder: Path, present: bool = False) -> list[str]:
    return [
        f"--ServerApp.root_dir={folder.resolve()}",
        "--ServerApp.kernel_manager_class=regression_course.student.memory.ThriftyKernels",
        "--ServerApp.kernel_spec_manager_class=regression_course.student.kernel.OwnKernel",
        # News, update checks and the extension catalogue would all reach for the network.
        f"--LabApp.app_settings_dir={SETTINGS}",
        "--LabApp.extension_manager=readonly",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",  # it would search for language servers
        f"--ServerApp.jpserver_extensions=voila.server_extension={present}",
        *[f"--ServerApp.jpserver_extensions={SLIDES}=True"] * present,
    ]


def prepare(folder: Path) -> str:
    """Bring the lessons up to date, and give the address of the one to open."""
    copy_lessons(folder, student_notebooks())
    if due := review_due(folder):
        print(f"{due} Open practice.ipynb, for about ten minutes.")
    lesson = read_work(folder).last_lesson or student_notebooks()[0].stem
    return f"/lab/tree/{quote(working_copy(lesson, folder).as_posix())}"


def start(folder: Path, present: bool, browser: bool, port: int | None) -> None:
    from jupyterlab.labapp import LabApp

    folder = folder.resolve()
    make_folder(folder)
    first = "/slides" if present else prepare(folder)
    print("Leave this window open while you work. Press Ctrl-C twice to stop.", flush=True)
    LabApp.launch_instance(
        [
            *server_options(folder, present),
            "--ServerApp.ip=127.0.0.1",
            f"--LabApp.default_url={first}",
            f"--LabApp.open_browser={browser}",
            f"--ServerApp.open_browser={browser}",
            "--MappingKernelManager.transport_encryption=auto",
            "--ServerApp.allow_root=True",  # in a container, root is often the only user
            *([] if port is None else [f"--ServerApp.port={port}"]),
        ]
    )
