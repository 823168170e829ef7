"""`batch:DIR`: requests leave as OpenAI batch JSON Lines, and answers come back the same way."""

import json
import shlex
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from conceptkit.core.errors import AwaitingAnswersError, InputError
from conceptkit.core.files import atomic_write, digest, read_text
from conceptkit.core.progress import log
from conceptkit.llm.backends import Backend, Replies, Reply, read_completion, read_error
from conceptkit.llm.request import Body
from conceptkit.llm.settings import LLMSettings

REQUESTS = "requests.jsonl"
ANSWERS = "answers.jsonl"
#: Copies of earlier answer files, since the next round's file overwrites the last.
KEPT = "answered"


class BatchBackend(Backend):
    """Replies from the folder's answers. `finish` writes out the requests that have none, and stops the run."""

    def __init__(self, settings: LLMSettings) -> None:
        self.model = settings.model
        self.folder = Path(settings.target).expanduser()
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            (self.folder / KEPT).mkdir(0o700, exist_ok=True)
        except OSError as error:
            raise InputError(f"{self.folder}: {error.strerror}. Name a folder after batch:.") from error
        self._unanswered: IO[bytes] | None = None
        self._count = 0
        self._replies: dict[str, Reply] | None = None

    def complete(self, bodies: Iterable[tuple[str, Body]], sharers: int = 1) -> Replies:
        if self._replies is None:
            self._replies = self._read_answers()
        for key, body in bodies:
            custom_id = digest([key, self.model])
            if custom_id in self._replies:
                yield key, self._replies[custom_id]
                continue
            named = {"model": self.model} | body if self.model else body
            line = {"custom_id": custom_id, "method": "POST", "url": "/v1/chat/completions", "body": named}
            self._unanswered = self._unanswered or tempfile.TemporaryFile(dir=self.folder)  # noqa: SIM115
            self._unanswered.write(json.dumps(line).encode() + b"\n")
            self._count += 1

    def finish(self) -> None:
        lines, count = self._unanswered, self._count
        if lines is None:
            return
        self._unanswered, self._count, self._replies = None, 0, None
        requests, answers = self.folder / REQUESTS, self.folder / ANSWERS
        with lines, atomic_write(requests) as file:
            lines.seek(0)
            shutil.copyfileobj(lines, file)
        command = ["vllm", "run-batch", "-i", str(requests), "-o", str(answers), "--model"]
        raise AwaitingAnswersError(
            f"Requests waiting for answers: {count:,}, in {requests}, which holds patient data. "
            f"Answer them, for example with\n    {shlex.join([*command, self.model or 'MODEL'])}\n"
            "and run the same command again."
        )

    def _read_answers(self) -> dict[str, Reply]:
        kept = sorted((self.folder / KEPT).glob("*.jsonl"))
        replies = {key: reply for path in kept for key, reply in _parse(read_text(path, "utf-8"), path)}
        latest = self.folder / ANSWERS
        if latest.exists() and latest.stat().st_size:
            text = read_text(latest)
            fresh = dict(_parse(text, latest))
            if any(replies.get(key) != reply for key, reply in fresh.items()):
                number = int(kept[-1].stem) + 1 if kept else 1
                with atomic_write(self.folder / KEPT / f"{number:05}.jsonl") as file:
                    file.write(text.encode())
            replies |= fresh
        return replies


def _parse(text: str, path: Path) -> Iterator[tuple[str, Reply]]:
    """The replies in an answers file. A request that met a server's error counts as unanswered."""
    lines = text.split("\n")
    errors: list[str] = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record: Any = json.loads(line)
            key, response = str(record["custom_id"]), record["response"] or {}
            status = int(response.get("status_code", 200))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            if number == len(lines) > 1 and isinstance(error, json.JSONDecodeError):
                break  # The job was killed while it wrote this line.
            raise InputError(
                f"{path}, line {number}: not a batch answer. Each line is one JSON object with "
                "custom_id and response.body, as `vllm run-batch` writes it."
            ) from None
        if status == 200 and not record.get("error"):
            yield key, read_completion(response.get("body"))
        elif (failure := read_error(status, str([record.get("error"), response]))).kind == "too_long":
            yield key, Reply(failure)
        else:
            errors.append(failure.reason)
    if errors and path.name == ANSWERS:
        log.warning(
            "%s: %d answers are errors and will be asked for again: %s.", path, len(errors), errors[0]
        )
