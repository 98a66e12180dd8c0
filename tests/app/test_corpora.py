import time
from pathlib import Path

from tui_markov import library
from tui_markov.conversation import models
from tui_markov.conversation.session import Launch
from tui_markov.errors import MarkovError
from tui_markov.history import Part
from tui_markov.ui.app import MarkovApp


def row_of(user, title):
    return [row.title for row in user.corpora.rows].index(title)


def names():
    return {entry.name for entry in library.entries() if entry.state == "ready"}


async def test_the_sidebar_chooses_voices_and_blends(launch):
    async with launch() as user:
        await user.click_row(user.corpora, row_of(user, "BEN"))
        await user.say("hello")
        assert user.shown[-1][0] == "BEN"
        await user.press("f4")
        user.corpora.move_to(row_of(user, "sea"))
        await user.press("plus", "plus")
        await user.idle()
        assert user.choices.ready.model.weights == {"farm": 1, "sea": 2}
        await user.press("escape")
        await user.say("hello", "/blend farm 0")
        assert user.shown[-1][0] == "farm + sea"
        assert user.choices.blend == (Part("sea"),)


async def test_progress_is_shown_until_escape_calls_it_off(launch, monkeypatch):
    def endless(work, progress):
        while True:
            progress("Indexing", 0.25)
            time.sleep(0.002)

    monkeypatch.setattr(models, "in_process", endless)
    async with launch() as user:
        await user.enter("/corpus python")
        await user.until(lambda: user.picture.count("25%") == 2)
        await user.press("escape")
        assert user.choices.blend == (Part("farm"),) and "25%" not in user.picture


async def test_adding_renaming_and_removing_a_text(launch):
    Path("my notes.txt").write_text("The cat sat on the mat.\nThe dog sat on the cat.\n")
    async with launch() as user:
        await user.press("ctrl+o")
        dialog = await user.dialog("AddText")
        await user.press("m", "y")
        await user.until(lambda: "../" not in user.picture)
        await user.press("tab", "enter")
        await user.until(lambda: "12 words" in user.picture and user.app.screen is dialog)
        assert "my-notes" not in names()
        dialog.query_one("#name").value = "sea"
        await user.press("enter")
        await user.until(lambda: "already has" in user.picture and user.app.screen is dialog)
        dialog.query_one("#name").value = "cats"
        await user.press("enter")
        await user.until(lambda: user.choices.ready.model.name == "cats")
        await user.say("cat")

        await user.click_row(user.corpora, row_of(user, "cats"), button=3)
        await user.dialog("Pick")
        await user.press("enter")
        (await user.dialog("Ask")).query_one("Input").value = "a [/] b"
        await user.press("enter")
        await user.until(lambda: user.choices.ready.model.name == "a [/] b")
        await user.say("/continue")
        assert not user.notice

        await user.press("f4")
        user.corpora.move_to(row_of(user, "a [/] b"))
        await user.press("d")
        await user.dialog("Confirm")
        await user.press("y")
        await user.until(lambda: user.choices.blend == (Part("shakespeare"),))
        assert "a [/] b" not in names()
        assert Path("my notes.txt").exists()


async def test_a_corpus_from_the_command_line_that_fails_ends_the_app():
    Path("empty.txt").touch()
    error = await MarkovApp(Launch((Part("empty.txt"),))).run_async(headless=True)
    assert isinstance(error, MarkovError) and "empty" in str(error)
