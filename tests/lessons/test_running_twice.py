"""Students run cells again. No cell may use up what it needs."""

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from tests.lessons.test_lessons import code_cells, every_lesson


@every_lesson
def test_each_cell_can_run_twice_in_a_row(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, ran = {}, 0
    with mpl.rc_context(), np.printoptions(), pd.option_context("display.html.use_mathjax", True):
        for cell in code_cells(source):
            if not cell.source.startswith(("explore.", "quiz(")):  # these define nothing
                for _ in range(2):
                    exec(cell.source, names)
                ran += 1
    assert ran and not plt.get_fignums()
