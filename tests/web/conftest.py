import pytest

from tests.support.server import serving


@pytest.fixture(scope="session")
def data_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def client(data_folder):
    with serving(data_folder) as (connected, _):
        yield connected
