"""Time how soon each deck is shown and live, and each slider beside its `interact` twin.

python -m benchmarks.slides [START OF A NAME ...]
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.sliders import ROUNDS, WATCH, single_moves
from regression_course.teacher.slides.server import decks
from tests.lab import browser_page, serving

SCREEN = {"width": 1920, "height": 1080}
EXPLORER_STEPS = """steps.filter((step) => !step.opened && step.slide.querySelector(".explorer"))
    .map((step) => step.address)"""
IS_LIVE = "!document.querySelector('.explorer:not(.live)')"
SHOW_TWINS = """() => explorers.every((explorer) =>
    explorer.querySelector(".twin .noUi-handle, .twin input, .twin select")
    && (explorer.classList.add("live"), true))"""
# The same server, in whose kernels `explore` makes twins.
SERVE_TWINS = f"""
import regression_course.teacher.slides.server as server
server.OPENING += '''
%config InlineBackend.figure_format = "retina"
import sys; sys.path.insert(0, {str(Path(__file__).parents[1])!r})
from benchmarks.twin import Twins
import utils
explore = utils.explore = Twins()'''
from regression_course import main
main()
"""


def on_show(page: Any, address: str, selector: str) -> Any:
    page.evaluate("address => { location.hash = address; followAddress() }", address)
    root = page.locator(f".shown {selector}")
    root.evaluate(WATCH)
    return root


def compare_sliders(page: Any, twin_page: Any) -> list[tuple[float, float]]:
    """The median milliseconds of each slider, and of its twin."""
    pairs = []
    for address in page.evaluate(EXPLORER_STEPS):
        ours, twin = (
            on_show(page, address, ".course-explorer"),
            on_show(twin_page, address, ".twin"),
        )
        for index in range(ours.locator(".noUi-target").count()):
            fast, slow = list[float](), list[float]()
            for _ in range(ROUNDS - 1):
                fast += single_moves(ours, index)
                slow += single_moves(twin, index)
            pairs.append((median(fast), median(slow)))
    return pairs


def main(wanted: list[str]) -> None:
    print("| Deck | Shown, s | Live, s | Each slider and its twin, ms |\n|---|--:|--:|---|")
    ratios = []
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        twins = [sys.executable, "-c", SERVE_TWINS, "start", other, "--no-browser"]
        with (
            serving(Path(one), "--present") as (address, token),
            serving(Path(other), "--present", command=twins) as (twin_address, twin_token),
            browser_page(**SCREEN) as page,
        ):
            twin_page = page.context.browser.new_page(viewport=SCREEN)
            page.goto(f"{address}/slides?token={token}")
            twin_page.goto(f"{twin_address}/slides?token={twin_token}")
            page.wait_for_timeout(3_000)  # the lecturer reads the list
            for name in (name for name in decks() if not wanted or name.startswith(tuple(wanted))):
                start = time.perf_counter()
                page.goto(f"{address}/slides/{name}", wait_until="commit")
                page.locator("section.shown").wait_for()
                shown = time.perf_counter() - start
                page.wait_for_function(IS_LIVE)
                live = time.perf_counter() - start
                twin_page.goto(f"{twin_address}/slides/{name}")
                twin_page.wait_for_function(SHOW_TWINS)
                pairs = compare_sliders(page, twin_page)
                ratios += [slow / fast for fast, slow in pairs]
                times = ", ".join(f"{fast:.0f} / {slow:.0f}" for fast, slow in pairs)
                print(f"| {name} | {shown:.1f} | {live:.1f} | {times} |", flush=True)
    print(f"{len(ratios)} sliders: median ratio {median(ratios):.1f}, lowest {min(ratios):.1f}")


if __name__ == "__main__":
    main(sys.argv[1:])
