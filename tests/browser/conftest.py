import pytest
from lab import LAPTOP, running_lab


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lessons")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    server.page.set_viewport_size(LAPTOP)
    yield server
    server.end_kernels()
