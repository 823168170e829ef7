"""How busy the client keeps a scripted server with 64 slots and 50 ms latency, beside a plain loop."""

import asyncio
import json
import multiprocessing
import socket
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import ClientSession, web
from pydantic import BaseModel

from benchmarks._size import Size
from conceptkit.core.cache import Cache
from conceptkit.llm import Client, Failed, LLMSettings, Request

SLOTS = 64
LATENCY = 0.05
# As long as the instructions derived from the chest X-ray schema.
INSTRUCTIONS = "Read the report. " * 400


class Answer(BaseModel):
    found: list[str]


def serve(listener: socket.socket) -> None:
    slots = asyncio.Semaphore(SLOTS)
    choice = {"message": {"content": '{"found":["1 heart absent"]}'}, "finish_reason": "stop"}
    completion = json.dumps({"choices": [choice], "usage": {"prompt_tokens": 1601, "completion_tokens": 9}})
    spans: list[tuple[float, float]] = []

    async def models(_: web.Request) -> web.Response:
        return web.json_response({"data": [{"id": "scripted", "max_model_len": 8192}]})

    async def chat(request: web.Request) -> web.Response:
        await request.read()
        async with slots:
            start = time.monotonic()
            await asyncio.sleep(LATENCY)
            spans.append((start, time.monotonic()))
        return web.json_response(text=completion)

    async def busy(_: web.Request) -> web.Response:
        elapsed = max(end for _, end in spans) - min(start for start, _ in spans)
        occupied, count = sum(end - start for start, end in spans), len(spans)
        spans.clear()
        return web.json_response(
            {"busy": occupied / (SLOTS * elapsed), "requests_per_second": count / elapsed}
        )

    app = web.Application()
    app.add_routes(
        [web.get("/v1/models", models), web.post("/v1/chat/completions", chat), web.get("/busy", busy)]
    )
    web.run_app(app, sock=listener, print=None, access_log=None, backlog=1024)


def ask_with_client(address: str, requests: list[Request[Answer]], **settings: Any) -> None:
    with tempfile.TemporaryDirectory() as folder:
        answers = Client(LLMSettings(address=address, **settings), Cache(Path(folder))).ask(requests)
    if any(isinstance(answer, Failed) for answer in answers):
        raise RuntimeError("The scripted server left requests unanswered.")


def ask_with_aiohttp(address: str, requests: list[Request[Answer]]) -> None:
    """A plain loop at our concurrency, with no cache and no retries."""
    settings = LLMSettings(address=address)
    waiting = iter(requests)

    async def work(session: ClientSession) -> None:
        for request in waiting:
            async with session.post(f"{address}/chat/completions", json=request.body(settings)) as response:
                Answer.model_validate_json((await response.json())["choices"][0]["message"]["content"])

    async def ask() -> None:
        async with ClientSession() as session:
            await asyncio.gather(*(work(session) for _ in range(settings.concurrency)))

    asyncio.run(ask())


def run(data: Path | None, size: Size) -> dict[str, Any]:
    from http.client import HTTPConnection

    requests = [
        Request(INSTRUCTIONS, f"Report {number}.", Answer) for number in range(size.pick(10, 1_280, 6_400))
    ]
    systems: dict[str, Callable[[str, list[Request[Answer]]], None]] = {
        "conceptkit": ask_with_client,
        "conceptkit_concurrency_128": partial(ask_with_client, concurrency=128),
        "plain_aiohttp": ask_with_aiohttp,
    }
    results = {}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        server = multiprocessing.get_context("spawn").Process(target=serve, args=(listener,))
        server.start()
        try:
            for name, ask in systems.items():
                started = time.process_time()
                ask(f"http://127.0.0.1:{port}/v1", requests)
                cpu = 1000 * (time.process_time() - started) / len(requests)
                connection = HTTPConnection("127.0.0.1", port)
                connection.request("GET", "/busy")
                results[name] = json.load(connection.getresponse()) | {"cpu_ms_per_request": cpu}
                connection.close()
        finally:
            server.terminate()
            server.join()
    return results
