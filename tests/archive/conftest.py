import pytest

from tests.postgres import Postgres


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running
