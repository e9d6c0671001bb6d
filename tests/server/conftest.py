import pytest
from support import serving


@pytest.fixture(scope="session")
def server(built):
    with serving(built) as client:
        yield client
