import pytest

from tests.lessons.forked_kernels import CAN_FORK, ForkedKernel


@pytest.fixture(autouse=True)
def kernels_start_at_once(monkeypatch):
    if CAN_FORK:
        launch = "jupyter_client.provisioning.local_provisioner.launch_kernel"
        monkeypatch.setattr(launch, ForkedKernel)
