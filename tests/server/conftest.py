import shutil

import pytest

from tests.server.serving import serving


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served") / "my dåta", ["arena.example"]) as client:
        yield client


@pytest.fixture
def server(shared_server):
    """With an empty data folder."""
    shared_server.data.mkdir()
    yield shared_server
    shutil.rmtree(shared_server.data)
