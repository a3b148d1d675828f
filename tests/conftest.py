import os

import matplotlib
import pytest
from hypothesis import settings

from regression_course import speed_up_imports
from tests import california

speed_up_imports()
os.environ["OMP_NUM_THREADS"] = "1"  # the tests already run side by side
matplotlib.use("agg")
settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def california_without_a_download(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scikit-learn")
    california.put_in_cache(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCIKIT_LEARN_DATA", str(folder))
        yield


def pytest_collection_modifyitems(items):
    """The longest files first and the notebooks last, so that the workers finish together."""
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/teacher", "tests/test_pack")))
