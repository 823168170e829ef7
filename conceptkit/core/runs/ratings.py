"""Readers' answers in one SQLite file, beside a copy of what they were shown.

An output is named by the hash of its content, so an answer can never pass to another model's output.
Answers are only ever added: each change, and each undoing of one, is a new revision.
"""

import json
import sqlite3
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from conceptkit.core.errors import InputError

#: Version 2 added the column `undone`, and answers of the kind "disagreements".
FORMAT_VERSION = 2
FILE_NAME = "ratings.sqlite"
MAX_NAME_CHARACTERS = 40

Kind = Literal["findings", "predictions", "explanations", "disagreements", "templates"]

_APPLICATION_ID = int.from_bytes(b"CKRT")
_NOW = "TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))"
_ANSWER = "reader, item, revision, done, answer"
# As in version 1. `Ratings.create` upgrades new files and old ones alike.
_TABLES = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS readers (key TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS outputs (id TEXT PRIMARY KEY, kind TEXT, name TEXT, facts TEXT, first_rated {_NOW});
CREATE TABLE IF NOT EXISTS items (output TEXT, item INTEGER, shown TEXT, PRIMARY KEY (output, item));
CREATE TABLE IF NOT EXISTS answers (
    output TEXT, reader TEXT, item INTEGER, revision INTEGER, done INTEGER, answer TEXT, saved {_NOW},
    PRIMARY KEY (output, reader, item, revision)
);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = 1;
COMMIT;
"""


class Output(NamedTuple):
    """One thing that a run made and readers rate."""

    id: str
    kind: Kind
    name: str
    #: What scoring needs to know of the whole, such as its concepts.
    facts: dict[str, Any]


class Answer(NamedTuple):
    """One revision of what a reader says about one case."""

    reader: str
    item: int
    revision: int
    #: The reader has confirmed the item, and not merely begun it.
    done: bool
    content: dict[str, Any]


class StaleAnswerError(Exception):
    """The same reader has answered this item elsewhere since it was shown."""


class StoreError(InputError):
    """The file cannot be read or written just now."""


class Ratings:
    """A `ratings.sqlite`. Each call uses a connection of its own, so threads and processes may share the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._transaction() as database:
            [(owner,)] = database.execute("PRAGMA application_id")
            [(version,)] = database.execute("PRAGMA user_version")
        if owner != _APPLICATION_ID:
            raise InputError(f"{path}: holds no ratings. Name the {FILE_NAME} of `conceptkit review`.")
        if version > FORMAT_VERSION:
            raise InputError(
                f"{path}: format {version} is newer than this release reads. Upgrade conceptkit."
            )

    @classmethod
    def create(cls, path: Path) -> Self:
        """Open the file for writing, and make or upgrade it first. Only its owner may read it."""
        try:
            path.touch(0o600)
            if not path.stat().st_size:
                with closing(sqlite3.connect(path)) as database:
                    database.executescript(_TABLES)
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"{path}: cannot write here ({error}). Review a copy of the run.") from error
        ratings = cls(path)
        with ratings._transaction() as database:
            database.execute("BEGIN IMMEDIATE")
            if database.execute("PRAGMA user_version").fetchone() == (1,):
                database.execute("ALTER TABLE answers ADD COLUMN undone INTEGER NOT NULL DEFAULT 0")
                database.execute("PRAGMA user_version = 2")
        return ratings

    def readers(self) -> list[str]:
        """Everyone who has given a name."""
        with self._transaction() as database:
            return [name for (name,) in database.execute("SELECT name FROM readers ORDER BY key")]

    def enrol(self, name: str) -> str:
        """The reader's name as it was first written: case and spacing do not make another reader."""
        name = unicodedata.normalize("NFC", " ".join(name.split()))
        if not (0 < len(name) <= MAX_NAME_CHARACTERS and name.isprintable()):
            raise InputError(f"Give a name of 1 to {MAX_NAME_CHARACTERS} letters.")
        with self._transaction() as database:
            database.execute("INSERT OR IGNORE INTO readers VALUES (?, ?)", (name.casefold(), name))
            [(first,)] = database.execute("SELECT name FROM readers WHERE key = ?", (name.casefold(),))
        return first

    def add(self, output: Output, shown: dict[str, Any], answer: Answer) -> None:
        """Store an answer, which is on disk when this returns. Sending the same one again does no harm."""
        key = output.id, answer.reader, answer.item
        stated = answer.revision, answer.done, json.dumps(answer.content)
        with self._transaction() as database:
            database.execute("BEGIN IMMEDIATE")
            latest = database.execute(
                "SELECT revision, done, answer FROM answers WHERE output = ? AND reader = ? AND item = ? "
                "ORDER BY revision DESC",
                key,
            ).fetchone()
            if latest == stated:
                return
            if answer.revision != 1 + (latest[0] if latest else 0):
                raise StaleAnswerError("This case was changed in another window under the same name.")
            database.execute(
                "INSERT OR IGNORE INTO outputs (id, kind, name, facts) VALUES (?, ?, ?, ?)",
                (*output[:3], json.dumps(output.facts)),
            )
            database.execute(
                "INSERT OR IGNORE INTO items VALUES (?, ?, ?)", (output.id, answer.item, json.dumps(shown))
            )
            database.execute(
                "INSERT INTO answers (output, reader, item, revision, done, answer) VALUES (?, ?, ?, ?, ?, ?)",
                (*key, *stated),
            )

    def undo(self, output: str, reader: str, blank: Callable[[int], dict[str, Any]]) -> Answer:
        """Take back the reader's latest step that still stands, in whichever case, and return that step.

        `blank(item)` is the answer before the first step.
        """
        standing = "FROM answers WHERE output = :output AND reader = :reader AND NOT undone"
        key: dict[str, object] = {"output": output, "reader": reader}
        with self._transaction() as database:
            database.execute("BEGIN IMMEDIATE")
            [(row,)] = database.execute(f"SELECT max(rowid) {standing}", key)
            if row is None:
                raise InputError("There is nothing to undo.")
            [step] = _answers(
                database.execute(f"UPDATE answers SET undone = 1 WHERE rowid = ? RETURNING {_ANSWER}", (row,))
            )
            key |= {"item": step.item}
            done, content = database.execute(
                f"SELECT done, answer {standing} AND item = :item ORDER BY revision DESC", key
            ).fetchone() or (False, json.dumps(blank(step.item)))
            # The new revision only repeats an earlier one, so it is no step that could be undone in turn.
            database.execute(
                "INSERT INTO answers (output, reader, item, revision, done, answer, undone) "
                "SELECT output, reader, item, max(revision) + 1, :done, :content, 1 FROM answers "
                "WHERE output = :output AND reader = :reader AND item = :item",
                key | {"done": done, "content": content},
            )
        return step

    def outputs(self, since: str = "") -> list[Output]:
        """Those with answers, the earliest first. `since` is a time in ISO 8601 and UTC."""
        with self._transaction() as database:
            rows = database.execute(
                "SELECT id, kind, name, facts FROM outputs WHERE first_rated >= ? ORDER BY rowid", (since,)
            )
            return [Output(id, kind, name, json.loads(facts)) for id, kind, name, facts in rows]

    def answers(self, output: str, reader: str | None = None, item: int | None = None) -> list[Answer]:
        """The latest revision of each."""
        wanted = {"output": output, "reader": reader, "item": item}
        condition = " AND ".join(f"{name} = :{name}" for name, value in wanted.items() if value is not None)
        with self._transaction() as database:
            # Beside max(), SQLite takes the other columns from the row that holds the maximum.
            rows = database.execute(
                f"SELECT reader, item, max(revision), done, answer FROM answers WHERE {condition} "
                "GROUP BY reader, item",
                wanted,
            )
            return _answers(rows)

    def news(self, output: str, mark: int = 0) -> tuple[list[Answer], int]:
        """The latest revision of each answer that has changed since `mark`, and the mark to pass next time."""
        with self._transaction() as database:
            # The plus keeps SQLite from going through all of an output's answers by their index.
            rows = database.execute(
                f"SELECT {_ANSWER}, max(rowid) FROM answers WHERE rowid > ? AND +output = ? GROUP BY reader, item",
                (mark, output),
            ).fetchall()
        return _answers(rows), max((row[-1] for row in rows), default=mark)

    def progress(self, output: str, reader: str, item: int | None = None) -> dict[int, bool]:
        """Whether each item that the reader has begun is done. `item` asks about that one alone."""
        with self._transaction() as database:
            rows = database.execute(
                "SELECT item, done, max(revision) FROM answers WHERE output = ? AND reader = ? AND NOT undone "
                "AND item BETWEEN ? AND ? GROUP BY item",
                (output, reader, *((0, sys.maxsize) if item is None else (item, item))),
            )
            return {item: bool(done) for item, done, _ in rows}

    def shown(self, output: str) -> dict[int, dict[str, Any]]:
        """By item, what its first reader saw."""
        with self._transaction() as database:
            rows = database.execute("SELECT item, shown FROM items WHERE output = ?", (output,))
            return {item: json.loads(shown) for item, shown in rows}

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            # mode=rw: a file that has gone is an error, and is not made again empty.
            address = f"{self.path.resolve().as_uri()}?mode=rw"
            with closing(sqlite3.connect(address, uri=True)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise StoreError(f"{self.path}: {error}. Check the file and the space on its disk.") from error


def _answers(rows: Iterable[tuple[Any, ...]]) -> list[Answer]:
    return [
        Answer(name, at, revision, bool(done), json.loads(text))
        for name, at, revision, done, text, *_ in rows
    ]
