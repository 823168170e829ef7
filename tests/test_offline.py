import socket
import sys
from contextlib import suppress

import pytest

from conceptkit.core.encoders.hub import Pretrained
from tests.main_jobs import ENCODERS, REMOTE
from tests.network import closed_network
from tests.system_calls import run_offline


@pytest.mark.slow
def test_with_the_encoders_on_disk_no_job_and_no_page_asks_for_the_network(tmp_path):
    for name in ENCODERS:
        Pretrained.fetch(name)
    # In a new process, so that what libraries do on import counts too.
    run_offline([sys.executable, "-m", "tests.main_jobs", tmp_path])


def test_an_attempt_is_noticed_even_if_its_failure_is_swallowed():
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket() as client:
        with pytest.raises(AssertionError, match=r"127\.0\.0\.1"), closed_network(), suppress(Exception):
            client.connect(server.getsockname())
        client.connect(server.getsockname())


@pytest.mark.parametrize(
    "page",
    ['<script src="https://a.example/b.js">', "<link href=//a.example>", "@import url('http://a.example')"],
)
def test_a_page_that_loads_from_another_host_is_noticed(page):
    assert REMOTE.search(page)
