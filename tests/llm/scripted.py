"""An OpenAI-compatible server on loopback that does what a test tells it to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from conceptkit.llm import Client, LLMSettings

HANG, DROP, TRICKLE = "hang", "drop", "trickle"


class Raw(NamedTuple):
    status: int
    content: object = ""
    headers: dict | None = None


def completion(content, finish_reason="stop", prompt_tokens=100, completion_tokens=7):
    text = content if content is None or isinstance(content, str) else json.dumps(content)
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": completion_tokens}
    return Raw(200, {"choices": [choice], "usage": usage})


def question(body):
    """The user's message, without any correction appended to it."""
    return body["messages"][-1]["content"].partition("\n\nAn earlier answer")[0]


class Server(ThreadingHTTPServer):
    """`script(body)` returns a `Raw` response, HANG, DROP or TRICKLE. `pages` are served to GET."""

    request_queue_size = 256

    def __init__(self, script, card=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script = script
        self.pages = {"/v1/models": Raw(200, {"data": [card or {"id": "scripted"}]})}
        self.bodies, self.headers = [], []
        self.closing = threading.Event()
        self.address = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Clients hang up on purpose here."""

    def settings(self, **changes):
        return LLMSettings(**{"address": self.address, "backoff": 0, **changes})

    def client(self, **changes):
        return Client(self.settings(**changes))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.headers.append(self.headers)
        self.respond(self.server.pages.get(self.path, Raw(404)))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.headers.append(self.headers)
        self.respond(self.server.script(body))

    def respond(self, action):
        if action == HANG:
            self.server.closing.wait()
        elif action == TRICKLE:
            self.send_response(200)
            self.end_headers()
            while not self.server.closing.wait(0.02):
                self.wfile.write(b" ")
        elif action != DROP:
            content = (
                action.content if isinstance(action.content, str) else json.dumps(action.content)
            ).encode()
            self.send_response(action.status)
            for name, value in {"Content-Length": len(content), **(action.headers or {})}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


def answer_batch(folder, script):
    """Answer a batch folder's requests, overwriting its answers as `vllm run-batch` does."""
    requests = [json.loads(line) for line in (folder / "requests.jsonl").read_text().splitlines()]
    with (folder / "answers.jsonl").open("w") as file:
        for request in reversed(requests):
            status, content, _ = script(request["body"])
            response = {"status_code": status, "body": content if status == 200 else None}
            error = None if status == 200 else {"error": {"message": content}}
            print(
                json.dumps({"custom_id": request["custom_id"], "response": response, "error": error}),
                file=file,
            )
    return requests
