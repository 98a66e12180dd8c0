"""Open the SQLite file safely, and run transactions on it from any thread."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tui_markov.errors import MarkovError
from tui_markov.history.migrations import MIGRATIONS
from tui_markov.paths import make_private

BUSY_SECONDS = 2.0
"""How long to wait for another app's write."""


class HistoryError(MarkovError):
    """Something remembered cannot be read or saved."""


class ChatGoneError(HistoryError):
    """The chat was deleted, perhaps by another running app."""


class Database:
    """The file at `path`, or with None a database in memory."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._lock = threading.Lock()
        self._log_holds_deleted = False
        with self._explained("open"):
            if path:
                make_private(path.parent)
                if not path.exists():
                    path.touch(mode=0o600)  # SQLite gives its side files the same mode
            self._connection = sqlite3.connect(
                path or ":memory:",
                timeout=BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        try:
            self._prepare()
        except HistoryError:
            self._connection.close()
            raise
        self._scrub_if_free()  # An app may have been killed between deleting and scrubbing.

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained("read"), self._connection:
            self._connection.execute("BEGIN")
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained("save to"), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection
        if self._log_holds_deleted:
            self._scrub_if_free()

    def scrub(self) -> None:
        """Empty the write-ahead log, which still holds text that was deleted.

        A reader can prevent that. It is then tried again after each write, and on closing.
        """
        self._log_holds_deleted = True
        self._empty_log(BUSY_SECONDS)
        if self._log_holds_deleted:
            raise HistoryError(
                f"The chat is deleted, but another program is reading {self._path}, so its text "
                "is still on the disk. Close that program; the text goes when you next send a "
                "message or quit."
            )

    def close(self) -> None:
        self._scrub_if_free()
        with self._lock:
            self._connection.close()

    def _scrub_if_free(self) -> None:
        with suppress(HistoryError):
            self._empty_log(0)

    def _empty_log(self, wait_seconds: float) -> None:
        with self._lock, self._explained("save to"):
            execute = self._connection.execute
            execute(f"PRAGMA busy_timeout = {wait_seconds * 1000:.0f}")
            try:
                busy = execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            finally:
                execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
            if not busy:
                self._log_holds_deleted = False

    def _prepare(self) -> None:
        """Nothing is written until the file is known to be ours, sound and not too new."""
        with self.reading() as db:
            version = self._version(db)
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it fails SQLite's check")
        with self._explained("open"):
            self._use_write_ahead_log()
            for pragma in ("synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
                self._connection.execute(f"PRAGMA {pragma}")
        self._connection.create_function("folded", 1, str.casefold, deterministic=True)
        if version < len(MIGRATIONS):
            with self.writing() as db:
                for step in MIGRATIONS[self._version(db) :]:  # another app may have been quicker
                    for statement in step:
                        db.execute(statement)
                db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _use_write_ahead_log(self) -> None:
        """SQLite does not wait for a busy file here, as it does elsewhere."""
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _version(self, db: sqlite3.Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise HistoryError(
                f"{self._path} comes from a newer tui-markov, and was left as it is. "
                "Upgrade to use those chats."
            )
        if version <= 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it holds something other than chats")
        return version

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", None) or error
            raise HistoryError(
                f"Cannot {verb} {self._path}: {cause}. Check the disk's free space, the file's "
                "permissions, and that no other program holds it."
            ) from error
        except (sqlite3.DatabaseError, ValueError) as error:
            raise HistoryError(
                f"{self._path} is damaged ({error}), and was left as it is. "
                "Restore it from a backup, or move it away to start afresh."
            ) from error
