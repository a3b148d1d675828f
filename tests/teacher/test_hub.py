"""Two students on one real JupyterHub, and their teacher."""

import csv
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.hub import PASSWORD, Hub, needs_hub
from tests.lab import Lab, browser_page
from utils.files import ROOT

ANSWER = (
    "from utils import check, explore, made_up\n"
    "people = made_up.salaries()\n"
    'check("residuals-of-a-guess", people["salary"] - 40_000 - 3_000 * people["years"])\n'
    "explore.fit_a_line()"
)


def log_in(browser, hub, name, password=PASSWORD):
    page = browser.new_page(ignore_https_errors=True)  # the certificate is self-signed
    page.set_default_timeout(120_000)
    page.goto(hub.address)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    return Lab(page, hub.homes / name / "my-work", f"{hub.address}/user/{name}", "")


@needs_hub
def test_a_class_logs_in_works_in_private_and_is_still_counted_after_a_restart(tmp_path):
    hub = Hub(tmp_path, ["student1", "student2"], outsiders=["outsider"])
    with browser_page() as page:
        browser = page.context.browser
        with hub.running() as process:
            for name, password in [("student1", "wrong"), ("outsider", PASSWORD)]:
                refused = log_in(browser, hub, name, password).page
                expect(refused.get_by_text("Invalid username or password")).to_be_visible()
            first, second = (log_in(browser, hub, name) for name in ("student1", "student2"))
            for lab in (first, second):
                lab.find("h1").get_by_text("Start here").wait_for()
                lab.wait_until_idle()

            first.find(".jp-CodeCell .cm-content").first.fill(ANSWER)
            first.page.keyboard.press("Control+Enter")
            expect(first.find(".jp-OutputArea").first).to_contain_text("Right.")
            first.find(".noUi-handle").first.press("ArrowRight")
            expect(first.find(".course-readout").first).to_contain_text("ŷ = 30,500 + 4,000")

            kernel = next(p for p in process.children(True) if "ipykernel_launcher" in p.cmdline())
            sockets = Path(kernel.cmdline()[kernel.cmdline().index("-f") + 1]).parent
            assert len(list(sockets.glob("*-ipc-*"))) >= 5 and sockets.stat().st_mode & 0o77 == 0
            theirs = second.page.request.get(f"{first.address}/api/contents/record.jsonl")
            assert theirs.status == 403
            for name, may_read in [("student1", True), ("student2", False)]:
                reading = ["runuser", "-u", name, "cat", "/home/student1/my-work/record.jsonl"]
                assert ("residuals-of-a-guess" in hub.run(reading, check=False).stdout) == may_read
            first.page.close()
            second.page.close()

        assert not sockets.exists()
        (hub.homes / "student1" / "my-work" / "05_least_squares.ipynb").unlink()
        certify = "openssl req -x509 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out cert.pem"
        subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
        with hub.running():
            back = log_in(browser, hub, "student1")
            back.page.wait_for_url("https://**/lab/**")
            back.page.get_by_role("tab", name="04_fit_a_line.ipynb").wait_for()
            assert (back.folder / "05_least_squares.ipynb").exists()
            back.page.close()

        with hub.running(idle_hours=0.0005) as process:
            log_in(browser, hub, "student2").page.close()
            hub.wait_for("User student2 server took", process)  # said when it has stopped
            assert "Culling server student2" in hub.log.read_text("utf-8")
            assert not [child for child in process.children(True) if "--hub" in child.cmdline()]

    course = [sys.executable, "-m", "regression_course"]
    hub.run([*course, "progress", "/home", "--csv", tmp_path / "class.csv"], cwd=ROOT)
    with (tmp_path / "class.csv").open(encoding="utf-8-sig") as overview:
        rows = {row["folder"]: row for row in csv.DictReader(overview)}
    assert rows["student1"]["solved"] == rows["student1"]["04_fit_a_line"] == "1"
    assert rows["student2"]["solved"].startswith("no work yet")
