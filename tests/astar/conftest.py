import pytest

from conceptkit.core.towers import Towers


@pytest.fixture(scope="session")
def towers(private_cache):
    return Towers()
