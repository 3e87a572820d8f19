import os
import tempfile
from pathlib import Path

import pytest

from browser import Page, start_chromium
from programs import SAMPLE, Nobody, Programs
from stand_in import StandIn
from web_server import WebServer


@pytest.fixture
def fresh(tmp_path):
    """No index yet."""
    return Programs(tmp_path)


@pytest.fixture
def other(tmp_path_factory):
    """A second one."""
    return Programs(tmp_path_factory.mktemp("other"))


@pytest.fixture
def shared():
    """Root's programs in a folder that everybody can read, and the same for a user without rights."""
    if os.geteuid() != 0:
        pytest.skip("only root can act as another user")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Programs(Path(folder)), Nobody(Path(folder))


@pytest.fixture
def serve():
    """Starts stand-in forums, each with topics 1 to `count`."""
    forums = []

    def start(count=0, **quirks):
        forums.append(StandIn(**quirks))
        for id in range(1, count + 1):
            forums[-1].create(id)
        return forums[-1]

    yield start
    for forum in forums:
        forum.close()


@pytest.fixture
def web():
    """Starts priorfix-serve on the index of some programs."""
    servers = []

    def start(programs, *options):
        servers.append(WebServer(programs, *options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sample forum, indexed. Tests must not change it."""
    programs = Programs(tmp_path_factory.mktemp("sample"))
    programs.index("add", "--forum", "sample", SAMPLE)
    return programs


@pytest.fixture(scope="session")
def chromium():
    with start_chromium() as driver:
        yield driver


@pytest.fixture
def page(chromium):
    chromium.get("about:blank")
    page = Page(chromium)
    page.resize(1100, 800)
    page.requested()
    yield page
    assert [entry for entry in chromium.get_log("browser") if entry["source"] != "network"] == []
