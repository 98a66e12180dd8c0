import errno
import json
import sqlite3
import threading
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner

from tui_markov import Model
from tui_markov.cli.history import history as history_command
from tui_markov.conversation.events import ChatChanged, ChatsListed, Ended, YesOrNo
from tui_markov.history import History, database, preferences


def holders(home, text):
    return [f.name for f in home.rglob("*") if f.is_file() and text.encode() in f.read_bytes()]


@pytest.fixture
def stalled(monkeypatch):
    """Saving waits, as for a locked database, until this event is set."""

    def stall(owner, name):
        def waiting(*arguments, **keywords):
            assert threading.current_thread() is not threading.main_thread() and released.wait(20)
            return original(*arguments, **keywords)

        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, waiting)

    released = threading.Event()
    stall(History, "save")
    stall(preferences, "remember")
    yield released
    released.set()


async def test_chatting_goes_on_while_saving_waits_and_quitting_loses_nothing(launch, stalled):
    async with launch() as user:
        for text in ("first", "/again", "/order 3", "/new", "second", "third"):
            user.enter(text)
            await user.until(lambda: not user.turns.busy)
        user.enter("/quit")
        assert len(user.shown) == 4 and user.titles == []
        stalled.set()
        await user.until(lambda: user.heard(Ended))
        assert user.saved == user.shown and sorted(user.titles) == ["first", "second"]
        first = user.chats.history.load(3 - user.chat.id)[1]
        assert [bool(version.reply) for version in first[0].versions] == [True, True]
    assert preferences.load().settings.order == 3


async def test_closing_waits_for_the_reply_so_far_to_be_saved(launch, stalled):
    async with launch() as user:
        await user.start_endless_reply()
        threading.Timer(0.01, stalled.set).start()
        assert await user.close() is None
        assert user.saved[1][1].startswith("Today the ")


@pytest.fixture
def lock(monkeypatch):
    def lock():
        other = sqlite3.connect(History.path(), isolation_level=None, check_same_thread=False)
        other.execute("BEGIN EXCLUSIVE")
        return closing(other)

    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    return lock


async def test_a_failure_to_save_warns_once_and_is_made_good(launch, lock):
    async with launch() as user:
        with lock():
            await user.say("first")
            assert "not saved" in user.notice and not user.heard(ChatChanged)[-1].saved
            await user.say("/new")
            assert "ask again" in user.notice and len(user.shown) == 2
            await user.say("/quit")
            assert "again quits" in user.notice and not user.heard(Ended)
        await user.say("second", "/quit")
        assert len(user.saved) == 4 and user.saved == user.shown
        assert user.heard(ChatChanged)[-1].saved and user.heard(Ended)


async def test_closing_can_outlast_a_lock(launch, lock, monkeypatch):
    def save(*arguments):
        if next(tries) == 3:
            other.rollback()
        return original(*arguments)

    tries, original = count(1), History.save
    async with launch() as user:
        with lock() as other:
            await user.say("first")
            monkeypatch.setattr(History, "save", save)
            assert await user.close(tries=5) is None
        assert len(user.saved) == 2


async def test_closing_says_when_the_chat_could_not_be_saved(launch, lock):
    async with launch() as user:
        with lock():
            await user.say("first")
            assert "could not be saved" in str(await user.close())


async def test_a_chat_that_fails_to_save_after_it_was_left_is_tried_again(launch, lock, stalled):
    async with launch() as user:
        with lock():
            user.enter("first")
            await user.until(lambda: not user.turns.busy)
            user.enter("/new")
            stalled.set()
            await user.idle()
            assert "not saved" in user.notice and user.shown == []
        await user.say("second")
        assert sorted(user.titles) == ["first", "second"]


@pytest.mark.parametrize(
    ("then", "kept"),
    [("second", ["second"]), ("/edit second", ["second"]), ("/again", []), ("/continue", [])],
)
async def test_a_chat_that_another_app_deletes_stays_deleted(launch, home, then, kept):
    async with launch() as user:
        await user.say("marmalade")
        with closing(History.open()) as other:
            other.delete(user.chat.id)
        await user.say(then)
        assert "deleted that chat" in user.notice
        assert user.titles == kept
        assert len(user.shown) == 2 * len(kept) and user.saved == user.shown
        await user.say("third")
        assert user.saved == user.shown and holders(home, "marmalade") == []


async def test_a_chat_that_is_deleted_during_a_reply_stays_deleted(launch):
    async with launch() as user:
        await user.start_endless_reply()
        await user.chats.flush()
        with closing(History.open()) as other:
            other.delete(user.chat.id)
        user.cancel()
        await user.idle()
        assert (user.chats.history.chats(), user.shown) == ([], [])


async def test_deleting_a_chat_says_when_its_text_has_to_stay(launch, home, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    async with launch() as user:
        await user.say("marmalade")
        with closing(sqlite3.connect(History.path(), isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM chats").fetchall()
            user.enter("/delete")
            (await user.question(YesOrNo)).answer(True)
            await user.until(lambda: "still on the disk" in user.notice)
            assert not user.heard(ChatsListed)[-1].chats and holders(home, "marmalade")
        await user.say("second")
        assert holders(home, "marmalade") == []


async def test_a_full_disk_leaves_no_empty_file(launch, home, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with launch() as user:
        await user.say("hello")
        with monkeypatch.context() as patch:
            patch.setattr(Path, "write_bytes", full)
            patch.setattr(Path, "write_text", full)
            await user.say("/set order 3", "/export out.md")
        assert "No space left" in user.notice
        assert [*Path().iterdir(), *home.glob("*.tmp")] == []
        await user.say("/export out.md")
        assert Path("out.md").read_text(encoding="utf-8").startswith("# hello")


async def test_starting_sweeps_the_indexes(launch, home):
    Model.open("farm")
    (diary := Path("diary.txt")).write_text("I like marmalade.")
    Model.open(diary)
    diary.unlink()
    async with launch() as user:
        await user.until(lambda: len([*home.glob("cache/*")]) == 1)
    assert holders(home, "marmalade") == []


async def test_damaged_files_are_left_alone_and_chatting_goes_on(launch, home):
    files = [History.path(), home / "preferences.json"]
    for path in files:
        path.write_text("damaged " * 50)
    async with launch() as user:
        assert "not being saved" in user.notice and "not remembered" in user.notice
        await user.say("hello", "/set order 3")
        assert len(user.shown) == 2
    assert [path.read_text() for path in files] == ["damaged " * 50] * 2


async def test_the_history_command_prints_what_the_app_saved(launch):
    def printed(*arguments):
        return CliRunner().invoke(history_command, arguments, catch_exceptions=False).stdout

    assert printed() == "" and not History.path().exists()
    async with launch(seed=4) as user:
        await user.say("hello")
        reply = user.shown[1][1]
    chat = json.loads(printed("--json"))
    prompt, answer = map(json.loads, printed(str(chat["id"]), "--json").splitlines())
    assert (chat["title"], prompt["role"], prompt["text"]) == ("hello", "user", "hello")
    assert (answer["role"], answer["text"], answer["seed"]) == ("assistant", reply, 4)
    assert printed("1") == f"You:\nhello\n\nfarm:\n{reply}\n\n"
    assert printed("1", "--markdown").startswith("# hello\n\n## You")
    assert printed("--search", "xyzzy") == ""
