import os
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tui_markov.history import (
    ChatGoneError,
    Exchange,
    History,
    HistoryError,
    Part,
    ReplyRecord,
    SavedReply,
    Version,
    database,
    markdown,
    messages,
)
from tui_markov.history.migrations import MIGRATIONS

FIRST_SCHEMA = (Path(__file__).parent / "first_schema.sql").read_text(encoding="utf-8")
RECORD = ReplyRecord(
    (Part("a", 1.0), Part("b.csv", 2.0, "csv", "text")), {"order": 3}, 2**63 - 1, {}
)


def version(prompt, text):
    return Version(prompt, SavedReply(text, "Bot", "reply", 2, 1, 2), RECORD)


def exchange(prompt="hello", text="well met"):
    return Exchange([version(prompt, text)])


def texts(history, chat):
    return [message.text for message in messages(history.load(chat)[1])]


def run_sql(script):
    History.path().parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(History.path())) as db:
        db.executescript(script)


@pytest.fixture
def history():
    with closing(History.open()) as opened:
        yield opened


def test_versions_and_records_come_back(history):
    saved = Exchange([version("hi", "one"), version("hi", "two"), version("ho", "three")], shown=1)
    chat = history.save(None, "Title", [saved, Exchange([Version("unanswered")])])
    title, (first, second) = history.load(chat)
    assert (title, first.shown, second.version.reply) == ("Title", 1, None)
    assert [v.reply for v in first.versions] == [v.reply for v in saved.versions]
    assert history.record(first.version) == RECORD


def test_saving_again_updates_in_place(history):
    asked = Exchange([Version("hello")])
    chat = history.save(None, "Title", [asked])
    asked.version.reply, asked.version.record = version("", "later").reply, RECORD
    history.save(chat, "Title", [asked])
    assert texts(history, chat) == ["hello", "later"]


def test_the_first_schema_still_opens():
    run_sql(FIRST_SCHEMA)
    with closing(History.open()) as history:
        assert texts(history, 1) == ["Any tea?", "Tea is at four.", "So they say.", "Still there?"]
        first = history.load(1)[1][0]
        assert len(first.versions) == 2
        assert history.record(first.version).blend == (Part("big-brother"),)
        history.save(1, "", [exchange()])
        assert texts(history, 1)[-1] == "well met"


def test_a_failed_migration_changes_nothing(monkeypatch):
    run_sql(FIRST_SCHEMA)
    monkeypatch.setattr(database, "MIGRATIONS", [*MIGRATIONS, ["DELETE FROM chats", "NOT SQL"]])
    with pytest.raises(HistoryError):
        History.open()
    monkeypatch.setattr(database, "MIGRATIONS", MIGRATIONS)
    with closing(History.open()) as history:
        assert len(history.chats()) == 1


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: run_sql("PRAGMA user_version = 999"), "newer"),
        (lambda path: run_sql("PRAGMA user_version = 0"), "damaged"),
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-8192] + b"\xff" * 8192), "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_left_alone(harm, message):
    run_sql(FIRST_SCHEMA)
    harm(History.path())
    before = History.path().read_bytes()
    with pytest.raises(HistoryError, match=message):
        History.open()
    assert History.path().read_bytes() == before


def test_search_takes_every_word_in_any_case_and_literally(history):
    wine = history.save(None, "Wine", [exchange("Is there 100% ÉCLAIR?", "a cup of sack")])
    history.save(None, "Ghosts", [exchange("boo", "a cup of fear")])
    for search in ("wine", "éclair", "SACK cup", "%", "100%"):
        assert [chat.id for chat in history.chats(search)] == [wine]
    assert history.chats("'; DROP TABLE chats; --") == []
    assert [chat.title for chat in history.chats()] == ["Ghosts", "Wine"]


def test_deleted_text_leaves_the_disk(history, home):
    chat = history.save(None, "secret title", [exchange("secret " * 5000, "secret reply")])
    kept = history.save(None, "kept", [exchange()])
    history.delete(chat)
    assert not any(b"secret" in file.read_bytes() for file in home.iterdir())
    assert texts(history, kept) == ["hello", "well met"]
    with pytest.raises(ChatGoneError):
        history.save(chat, "", [exchange()])


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_only_the_user_can_read_it(history, home):
    history.save(None, "Title", [exchange()])
    assert all(stat.S_IMODE(path.stat().st_mode) & 0o077 == 0 for path in [home, *home.iterdir()])


def test_apps_that_start_and_write_at_once_lose_nothing():
    def chat_away(name):
        with closing(History.open()) as history:
            chat = None
            for _ in range(20):
                chat = history.save(chat, name, [exchange(name, name)])
            return texts(history, chat)

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(chat_away, "abcd")) == [[name] * 40 for name in "abcd"]


def test_what_was_saved_survives_a_kill():
    script = """if True:
        import os
        from tui_markov.history import *
        history = History.open()
        history.save(None, "Title", [Exchange([Version("last words")])])
        os._exit(9)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    with closing(History.open()) as history:
        assert texts(history, 1) == ["last words"]


def test_a_renamed_corpus_is_renamed_in_records(history):
    chat = history.save(None, "Title", [exchange()])
    history.rename_corpus("a", "z")
    record = history.record(history.load(chat)[1][0].version)
    assert [part.name for part in record.blend] == ["z", "b.csv"]


@pytest.mark.parametrize(
    "text",
    ["Plain words.", "a *b* <i>", "1. one", "verse\nlines", "  def f():", "````\n# x", "- a"],
)
def test_markdown_keeps_the_text_intact(text):
    exported = markdown("a [/] *b*", [exchange("hi", text)])
    last = [token for token in MarkdownIt().parse(exported) if token.content][-1]
    shown = last.content[:-1] if last.type == "fence" else last.children[0].content
    assert shown == text
    assert text in exported
    assert MarkdownIt().render(exported).startswith("<h1>a [/] *b*</h1>")
