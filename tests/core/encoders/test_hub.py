import json
import threading
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub as hub
import pytest
from huggingface_hub import constants

from conceptkit.core.encoders.hub import Pretrained

COMMIT = "a" * 40
FILES = {"config.json": b"{}", "model.safetensors": b"weights"}


class Mirror(BaseHTTPRequestHandler):
    def do_HEAD(self):
        entries = [
            {
                "type": "file",
                "path": name,
                "rfilename": name,
                "size": len(data),
                "oid": sha1(data).hexdigest(),
            }
            for name, data in FILES.items()
        ]
        listing = entries if "/tree/" in self.path else {"id": "some/vit", "sha": COMMIT, "siblings": entries}
        body = FILES.get(self.path.rpartition("/")[2]) or json.dumps(listing).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", sha1(body).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        yield
        hub.close_session()
        server.shutdown()


def test_a_model_downloads_from_a_mirror_with_an_endless_timeout(mirror, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 1_500_000_000)
    assert [path.read_bytes() for path in Pretrained.fetch("some/vit").weights] == [b"weights"]
