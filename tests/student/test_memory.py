"""Which kernels are ended, in theory and in a real JupyterLab."""

import psutil
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from regression_course.student.memory import Kernel, kernels_to_end
from tests.lab import needs_chromium, running_lab


def lesson(name, size, started, used=0):
    return Kernel(name, size, started, used, is_lesson=True, is_busy=False)


def test_lessons_that_were_only_looked_at_go_before_one_that_was_worked_in():
    kernels = [lesson("older", 250, 1, used=2), lesson("current", 250, 3, used=4)]
    kernels += [lesson(f"look {n}", 60, 5 + n) for n in range(4)]
    assert kernels_to_end(kernels, 740) == []
    assert kernels_to_end(kernels, 650) == ["look 0", "look 1"]
    assert kernels_to_end(kernels, 0) == ["look 0", "look 1", "look 2", "older"]


@given(st.lists(st.tuples(st.integers(50, 400), st.integers(0, 9), *[st.booleans()] * 2)))
def test_what_is_left_fits_or_is_in_use(drawn):
    kernels = [Kernel(str(n), size, n, *rest) for n, (size, *rest) in enumerate(drawn)]
    ended = kernels_to_end(kernels, 650)
    latest = max([1, *(kernel.used for kernel in kernels)])
    needed = {k for k in kernels if k.is_busy or not k.is_lesson or k.used == latest}
    needed |= set(kernels[-1:])
    left = {kernel for kernel in kernels if kernel.id not in ended}
    assert needed <= left and (left == needed or sum(kernel.size for kernel in left) <= 650)


@needs_chromium
def test_a_student_stays_under_a_gigabyte_and_can_go_back_to_any_lesson(tmp_path):
    heavy = "import sklearn.linear_model, statsmodels.api, matplotlib.pyplot\n'loaded'"
    names = ["04_fit_a_line", "05_least_squares", "06_measuring_error", "10_uncertainty"]
    with running_lab(tmp_path) as lab:
        everyone = psutil.process_iter(["cmdline"])
        server = next(p for p in everyone if str(lab.folder) in (p.info["cmdline"] or []))

        def running():
            sessions = lab.page.request.get(f"{lab.address}/api/sessions?token={lab.token}").json()
            return {session["path"].removesuffix(".ipynb") for session in sessions}

        def run_cell(name, index, kernel):
            panel = lab.page.get_by_role("tabpanel", name=name)
            panel.get_by_text(kernel).wait_for()
            if kernel != "No Kernel":  # its name shows before it is ready to take a cell
                panel.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]').wait_for()
            cell = panel.locator(".jp-CodeCell").nth(index)
            cell.locator(".cm-content").click()
            lab.page.keyboard.press("Control+Enter")
            return expect(cell.locator(".jp-OutputArea"))

        for name in names:
            lab.write(f"{name}.ipynb", heavy, "print(6 * 7)")
        lab.open(f"{names[0]}.ipynb")
        for name in names:
            lab.page.locator(".jp-DirListing-item").filter(has_text=name).dblclick()
            run_cell(name, 0, "Python 3").to_contain_text("loaded")
        for _ in range(300):
            if names[0] not in running():
                break
            lab.page.wait_for_timeout(100)
        assert names[0] not in running() and set(names[-2:]) <= running()
        ours = {server, *server.children()}
        sizes = [p.info["memory_info"] for p in psutil.process_iter(["memory_info"]) if p in ours]
        assert 4e8 < sum(size.rss for size in sizes if size) < 1e9

        lab.page.get_by_role("tab", name=names[0]).click()
        run_cell(names[0], 1, "No Kernel").to_contain_text("42")
