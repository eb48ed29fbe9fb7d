import pytest

from tests.support.logs import LogFolder


@pytest.fixture
def logs(tmp_path):
    return LogFolder(tmp_path)
