import errno
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from tui_markov import Model
from tui_markov.cli.history import history as history_command
from tui_markov.history import History, Part, database, preferences
from tui_markov.settings import Settings


async def test_choices_come_back_and_can_be_reset(launch):
    async with launch(seed=3) as user:
        await user.say("/corpus sea", "/voice cleo", "/set top-k=5", "/theme")
    async with launch(None) as user:
        assert user.stage.mix == (Part("sea"),)
        assert user.stage.settings == Settings(voice="CLEO", top_k=5, speed=0)
        assert user.app.theme == "light"
        await user.say("/reset")
    assert preferences.load() == preferences.Preferences()


async def test_chats_are_searched_opened_renamed_and_deleted(launch):
    async with launch() as user:
        await user.say("about marmalade")
        first = user.shown
        await user.say("/new", "/corpus sea", "about turnips", "/search MARMALADE")
        await user.until(lambda: len(user.chats.list.rows) == 1)
        await user.press("enter", "enter")
        await user.until(lambda: user.shown == first)
        assert user.stage.mix == (Part("farm"),)

        await user.say("/rename a [/] b", "/delete")
        await user.dialog("Confirm")
        assert "a [/] b" in user.picture
        await user.press("enter")
        await user.dialog("ChatScreen")
        assert [chat.title for chat in user.history.chats()] == ["about turnips", "a [/] b"]

        await user.start_endless_reply()
        await user.enter("/delete")
        await user.dialog("Confirm")
        await user.press("y")
        await user.until(lambda: len(user.chats.list.rows) == 1)
        assert ([chat.title for chat in user.history.chats()], user.shown) == (
            ["about turnips"],
            [],
        )


async def test_a_failure_to_save_is_shown_and_made_good(launch, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    async with launch() as user:
        with closing(sqlite3.connect(History.path(), isolation_level=None)) as other:
            other.execute("BEGIN EXCLUSIVE")
            await user.say("first")
            assert "not saved" in user.notice and "not saved ·" in user.picture
            await user.press("ctrl+q")
            assert "again quits" in user.notice
        await user.say("second")
        assert len(user.saved) == 4 and user.saved == user.shown
        assert "not saved" not in user.picture


def holders(home, text):
    return [f.name for f in home.rglob("*") if f.is_file() and text.encode() in f.read_bytes()]


@pytest.mark.parametrize(
    ("then", "kept"),
    [("second", ["second"]), ("/edit second", ["second"]), ("/again", []), ("/continue", [])],
)
async def test_a_chat_that_another_app_deletes_stays_deleted(launch, home, then, kept):
    async with launch() as user:
        await user.say("marmalade")
        with closing(History.open()) as other:
            other.delete(user.conversation.id)
        await user.say(then)
        assert "deleted that chat" in user.notice
        assert [chat.title for chat in user.history.chats()] == kept
        assert len(user.shown) == 2 * len(kept) and user.saved == user.shown
        await user.say("third")
        assert user.saved == user.shown and holders(home, "marmalade") == []


async def test_a_chat_that_is_deleted_during_a_reply_stays_deleted(launch):
    async with launch() as user:
        await user.start_endless_reply()
        with closing(History.open()) as other:
            other.delete(user.conversation.id)
        await user.responder.settle()
        assert (user.history.chats(), user.shown) == ([], [])


async def test_deleting_a_chat_says_when_its_text_has_to_stay(launch, home, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    async with launch() as user:
        await user.say("marmalade")
        with closing(sqlite3.connect(History.path(), isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM chats").fetchall()
            await user.enter("/delete")
            await user.dialog("Confirm")
            await user.press("y")
            await user.until(lambda: "still on the disk" in user.notice)
            assert not user.chats.list.rows and holders(home, "marmalade")
        await user.say("second")
        assert holders(home, "marmalade") == []


async def test_settings_from_the_command_line_last_for_one_run(launch):
    async with launch(voice="ANA", order=3) as user:
        await user.say("/set tokens char", "/voice nobody", "/set top-k 5")
        assert user.stage.settings.voice == "ANA"
    assert preferences.load().settings == Settings(tokens="char", top_k=5)
    async with launch(voice="ANA") as user:
        await user.say("/voice ANA")
    for flags in ({"voice": "BEN"}, {"smoothing": "kneser-ney"}):
        async with launch(**flags):
            pass
        assert preferences.load().settings == Settings(tokens="char", top_k=5, voice="ANA")
    async with launch(voice="BEN") as user:
        await user.say("/corpus sea")
    assert preferences.load().settings.voice is None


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
