import pytest

from programs import SAMPLE, Programs


@pytest.fixture
def fresh(tmp_path):
    """No index yet."""
    return Programs(tmp_path)


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample forum, indexed. Tests must not change it."""
    programs = Programs(tmp_path_factory.mktemp("sample"))
    programs.index("add", "--forum", "sample", SAMPLE)
    return programs
