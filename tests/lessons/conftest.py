import pytest

from tests.forked_kernels import forking


@pytest.fixture(autouse=True)
def kernels_start_at_once():
    with forking():
        yield
