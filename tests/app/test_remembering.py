import sqlite3
from contextlib import closing

from tui_markov.history import History, Part, database, preferences
from tui_markov.settings import Settings


def titles(user):
    return [chat.title for chat in user.app.session.chats.history.chats()]


async def test_choices_come_back_and_can_be_reset(launch):
    async with launch(seed=3) as user:
        await user.say("/corpus sea", "/voice cleo", "/set top-k=5", "/theme")
    async with launch(None) as user:
        assert user.choices.blend == (Part("sea"),)
        assert user.choices.settings == Settings(voice="CLEO", top_k=5, speed=0)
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
        await user.until(lambda: user.choices.blend == (Part("farm"),))

        await user.say("/rename a [/] b", "/delete")
        await user.dialog("Confirm")
        assert "a [/] b" in user.picture
        await user.press("enter")
        await user.dialog("ChatScreen")
        assert titles(user) == [
            "about turnips",
            "a [/] b",
        ]

        await user.start_endless_reply()
        await user.enter("/delete")
        await user.dialog("Confirm")
        await user.press("y")
        await user.until(lambda: len(user.chats.list.rows) == 1)
        assert (titles(user), user.shown) == (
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
            await user.until(lambda: "again quits" in user.notice)
        await user.say("second")
        assert len(user.saved) == 4 and user.saved == user.shown
        assert "not saved" not in user.picture
