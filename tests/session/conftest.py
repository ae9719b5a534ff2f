import pytest

from tests.session.lane import Lane


@pytest.fixture
def lane(tmp_path):
    with Lane(tmp_path) as lane:
        yield lane
