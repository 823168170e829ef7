import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import conceptkit as ck


def test_the_app_serves_while_python_goes_on_and_frees_its_port_when_closed(tmp_path):
    (tmp_path / "reports.csv").write_text("id,report\n1,No pneumothorax.\n")
    ck.structure(tmp_path / "reports.csv", "chest_xray", tmp_path / "run")
    with ck.review(str(tmp_path / "run")) as app:
        url = urlsplit(app.url)
        connection = HTTPConnection(url.netloc, timeout=30)
        connection.request("GET", f"/?{url.query}")
        assert connection.getresponse().status in (200, 303)
        connection.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((url.hostname, url.port))
