"""Save, list, search and load chats."""

import json
import sqlite3
import time
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Self

from tui_markov.history.database import ChatGoneError, Database
from tui_markov.history.records import (
    Blend,
    ChatInfo,
    Exchange,
    Part,
    ReplyRecord,
    SavedReply,
    Version,
    renamed,
)
from tui_markov.paths import data_dir

_REPLY = "text, speaker, mode, tokens, sources, longest_copy, quoted, stopped"
"""The columns of a `SavedReply`, in its order."""
_NO_REPLY = (None,) * len(SavedReply._fields)
_SAVE_VERSION = f"""
    INSERT INTO versions (id, exchange, prompt, {_REPLY}) VALUES (?, ?, ?{", ?" * len(_NO_REPLY)})
    ON CONFLICT (id) DO UPDATE
    SET ({_REPLY}) = ({", ".join(f"excluded.{column}" for column in _REPLY.split(", "))})"""
_MENTIONS = """(instr(folded(title), ?) OR EXISTS (
    SELECT 1 FROM exchanges JOIN versions ON exchange = exchanges.id
    WHERE chat = chats.id AND instr(folded(prompt || ' ' || ifnull(text, '')), ?)))"""


class History:
    """Every saved chat. Several threads, and several apps, may use it at once."""

    def __init__(self, path: Path | None) -> None:
        self._database = Database(path)
        self.lasts = path is not None
        """False for a history in memory."""

    @staticmethod
    def path() -> Path:
        return data_dir() / "chats.db"

    @classmethod
    def open(cls) -> Self:
        return cls(cls.path())

    def close(self) -> None:
        self._database.close()

    def chats(self, search: str = "") -> list[ChatInfo]:
        """The chats that hold every word of `search`, in any case, the latest first."""
        words = list(dict.fromkeys(search.casefold().split()))[:20]
        where = " AND ".join([_MENTIONS] * len(words)) or "1"
        with self._database.reading() as db:
            rows = db.execute(
                f"SELECT id, title, updated FROM chats WHERE {where} ORDER BY 3 DESC, 1 DESC",
                [word for word in words for _ in range(2)],
            )
            return [ChatInfo(*row) for row in rows]

    def load(self, chat: int) -> tuple[str, list[Exchange]]:
        """A chat's title and exchanges."""
        with self._database.reading() as db:
            title = db.execute("SELECT title FROM chats WHERE id = ?", [chat]).fetchone()
            if title is None:
                raise ChatGoneError(f"There is no chat {chat}. `tui-markov history` lists them.")
            rows = db.execute(
                f"""SELECT exchange, typed, note, shown, versions.id, prompt, {_REPLY}
                FROM exchanges JOIN versions ON exchange = exchanges.id
                WHERE chat = ? ORDER BY exchanges.id, versions.id""",
                [chat],
            ).fetchall()
        exchanges = []
        for (number, typed, note, shown), group in groupby(rows, itemgetter(0, 1, 2, 3)):
            exchange = Exchange([], bool(typed), note, id=number)
            for row in group:
                if row[4] == shown:
                    exchange.shown = len(exchange.versions)
                reply = None if row[6] is None else SavedReply._make(row[6:])
                exchange.versions.append(Version(row[5], reply, id=row[4]))
            exchanges.append(exchange)
        return title[0], exchanges

    def record(self, version: Version) -> ReplyRecord | None:
        if version.record:
            return version.record
        with self._database.reading() as db:
            row = db.execute(
                "SELECT mix, settings, seed, record FROM recipes WHERE version = ?", [version.id]
            ).fetchone()
            if row is None:
                return None
            data = json.loads(row[3])
            format_version = data.pop("version", 0)
            return ReplyRecord(_blend(row[0]), json.loads(row[1]), row[2], data, format_version)

    def save(self, chat: int | None, title: str, exchanges: Sequence[Exchange]) -> int:
        """Add or update these exchanges, all or none, and return the chat's id.

        With no `chat`, they start a new one with this title.
        """
        now = time.time()
        ids: dict[Exchange | Version, int] = {}
        with self._database.writing() as db:
            if chat is None:
                chat = _insert(db, "INSERT INTO chats VALUES (NULL, ?, ?, ?)", title, now, now)
            elif not db.execute("UPDATE chats SET updated = ? WHERE id = ?", [now, chat]).rowcount:
                raise ChatGoneError(f"Chat {chat} was deleted.")
            for exchange in exchanges:
                ids |= _save_exchange(db, chat, exchange)
        for saved, number in ids.items():
            saved.id = number
        return chat

    def rename(self, chat: int, title: str) -> None:
        with self._database.writing() as db:
            db.execute("UPDATE chats SET title = ? WHERE id = ?", [title, chat])

    def delete(self, chat: int) -> None:
        """Delete a chat, and overwrite its text on the disk."""
        with self._database.writing() as db:
            db.execute("DELETE FROM chats WHERE id = ?", [chat])
        self._database.scrub()

    def rename_corpus(self, name: str, new_name: str) -> None:
        """Keep old replies inspectable when their corpus is renamed."""
        with self._database.writing() as db:
            for (stored,) in db.execute("SELECT DISTINCT mix FROM recipes").fetchall():
                blend = json.dumps(renamed(_blend(stored), name, new_name))
                if blend != stored:
                    db.execute("UPDATE recipes SET mix = ? WHERE mix = ?", [blend, stored])


def _blend(stored: str) -> Blend:
    return tuple(Part(*part) for part in json.loads(stored))


def _insert(db: sqlite3.Connection, statement: str, *values: object) -> int:
    return db.execute(statement, values).lastrowid or 0


def _save_exchange(
    db: sqlite3.Connection, chat: int, exchange: Exchange
) -> dict[Exchange | Version, int]:
    number = exchange.id
    if number is None:
        facts = chat, exchange.typed, exchange.note
        number = _insert(db, "INSERT INTO exchanges VALUES (NULL, ?, ?, ?, 0)", *facts)
    ids: dict[Exchange | Version, int] = {exchange: number}
    for version in exchange.versions:
        known = version.id
        if known is None or version.record:  # one that was only loaded has not changed
            row = known, number, version.prompt, *(version.reply or _NO_REPLY)
            added = _insert(db, _SAVE_VERSION, *row)
            known = known or added
        ids[version] = known
        if record := version.record:
            data = json.dumps({"version": record.version} | record.data)
            db.execute(
                "REPLACE INTO recipes VALUES (?, ?, ?, ?, ?)",
                [known, json.dumps(record.blend), json.dumps(record.settings), record.seed, data],
            )
    db.execute("UPDATE exchanges SET shown = ? WHERE id = ?", [ids[exchange.version], number])
    return ids
