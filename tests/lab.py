"""Real JupyterLab, started as a student starts it, in headless Chromium."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import Page, expect, sync_playwright

from regression_course.authoring.sources import KERNEL
from tests.hub import free_ports

# The shell is the same browser without its toolbars, which cost as much to update as a slide does.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]
PANEL = ".jp-NotebookPanel:not(.lm-mod-hidden)"
NOTE_A_STAR = """notebook => {
  window.hasBegun = false;
  new MutationObserver((changes, watcher) => {
    if (!changes.some(change => change.target.textContent === "[*]:")) return;
    window.hasBegun = true;
    watcher.disconnect();
  }).observe(notebook, {childList: true, subtree: true});
}"""
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"),
    reason="no Chromium on PATH; install it, or set CHROMIUM to a Chrome executable",
)
expect.set_options(timeout=60_000)


@dataclass
class Lab:
    page: Page
    folder: Path
    address: str
    token: str

    def write(self, name, *cells):
        code = [nbformat.v4.new_code_cell(cell) for cell in cells]
        notebook = nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": KERNEL})
        nbformat.write(notebook, self.folder / name)

    def open(self, name):
        self.page.goto(f"{self.address}/lab/tree/{name}?token={self.token}&reset")
        self.page.locator(f"{PANEL} .jp-Cell").first.wait_for()
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.wait_until_idle()

    def find(self, selector):
        return self.page.locator(f"{PANEL} {selector}")

    def centre(self, element):
        # Cells get their real height only as they come into view, which moves the target.
        for _ in range(4):
            element.evaluate("element => element.scrollIntoView({block: 'center'})")
            self.page.wait_for_timeout(150)

    def wait_until_idle(self):
        self.page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for(state="attached")

    def menu(self, *labels):
        self.page.get_by_role("menuitem", name=labels[0], exact=True).click()
        self.page.locator(".lm-Menu-itemLabel").get_by_text(labels[1], exact=True).click()

    def run_all(self):
        self.find(".jp-Notebook").evaluate(NOTE_A_STAR)
        self.menu("Run", "Run All Cells")
        self.page.wait_for_function("window.hasBegun")
        expect(self.find(".jp-InputPrompt").filter(has_text="*")).to_have_count(0)
        self.wait_until_idle()


def _is_listening(address):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(address).port)) == 0


@contextmanager
def serving(scratch, *options, command=None, program="regression_course"):
    """Yield the address and token of a server that shares no settings with the user's own."""
    private = {f"JUPYTER_{part}_DIR": str(scratch / part) for part in ("CONFIG", "DATA", "RUNTIME")}
    log = scratch / "server.log"
    start = [sys.executable, "-m", program, "start", scratch / "work", "--no-browser"]
    start += ["--port", str(*free_ports(1))]  # servers that start together would all pick 8888
    with log.open("wb") as output:
        server = subprocess.Popen(
            [*(command or start), *options], env=os.environ | private, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 300
        pattern = r"(http://127\.0\.0\.1:\d+)\S*token=(\w+)\s"
        while not (found := re.search(pattern, log.read_text(encoding="utf-8", errors="replace"))):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.1)
        while not _is_listening(found[1]):  # it prints its address a moment too soon
            assert server.poll() is None and time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.05)
        yield found.groups()
    finally:
        server.terminate()
        server.wait(30)


@contextmanager
def browser_page(width=1280, height=720, density=1):
    assert CHROMIUM, "CI must run the browser tests, and has no Chromium"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        size = {"width": width, "height": height}
        page = browser.new_page(viewport=size, device_scale_factor=density)
        page.set_default_timeout(60_000)
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
        browser.close()


@contextmanager
def running_lab(scratch, *options, program="regression_course", **screen):
    server = serving(scratch, *options, program=program)
    with server as (address, token), browser_page(**screen) as page:
        yield Lab(page, scratch / "work", address, token)
