import os
import shlex

import pytest
from textual.events import Key, Paste
from textual.widgets import Static

from tui_markov.conversation.commands import Completion
from tui_markov.conversation.dropped_paths import dropped_paths
from tui_markov.ui.prompt import CompletionList, Prompt


def commands(draft):
    known = ["/corpus ", "/copy", "/corpus a [/] b", "/corpus hamlet"]
    fitting = [c for c in known if c.startswith(draft) and c.count(" ") <= 3 * draft.count(" ") + 1]
    return [Completion(c, c, "[/] help") for c in fitting if " " in draft or c in known[:2]]


def submitted(app):
    return [message.text for message in app.posted(Prompt.Submitted)]


async def test_enter_submits_and_the_draft_stays_until_it_is_taken(mounted):
    prompt = Prompt()
    async with mounted(prompt) as (app, pilot):
        await pilot.press("a", "ctrl+j", "b", "shift+enter", "c", "enter")
        assert submitted(app) == ["a\nb\nc"] == [prompt.draft]
        assert prompt.size.height == 3
        await pilot.press("d")
        prompt.sent("a\nb\nc")
        assert prompt.draft == "d"


async def test_recall_gives_the_draft_back(mounted):
    prompt = Prompt(complete=commands)
    async with mounted(prompt) as (_, pilot):
        prompt.remember(["old", "/copy"])
        prompt.draft, seen = "unsent", []
        for key in "up", "up", "up", "down", "down":
            await pilot.press(key)
            seen.append(prompt.draft)
        assert seen == ["/copy", "old", "old", "/copy", "unsent"]
        await pilot.press("up")
        prompt.sent()
        await pilot.press("up", "up")
        assert prompt.draft == "unsent"


async def test_keys_that_arrive_together_are_taken_as_typed(mounted):
    prompt = Prompt(complete=commands)
    async with mounted(prompt) as (app, pilot):
        await pilot.press("/")
        for character in "x\u200d\u3000":
            prompt.post_message(Key(character, character))
        prompt.post_message(Key("enter", "\r"))
        await pilot.pause()
        assert submitted(app) == ["/x\u200d\u3000"]


async def test_a_paste_is_one_draft_and_a_dropped_file_is_not(mounted, tmp_path):
    prompt = Prompt()
    async with mounted(prompt) as (app, pilot):
        app.post_message(Paste(str(tmp_path)))
        app.post_message(Paste("one\r\x1b[1mtwo\x07\r\nthree"))
        await pilot.pause()
        assert (prompt.draft, submitted(app)) == ("one\ntwo\nthree", [])
        assert [message.paths for message in app.posted(Prompt.PathsDropped)] == [[tmp_path]]


async def test_commands_and_their_arguments_complete(mounted):
    prompt = Prompt(complete=commands)
    async with mounted(Static("\n" * 9), prompt) as (app, pilot):
        place = prompt.region
        await pilot.press("/")
        choices = app.query_one(CompletionList)
        assert (choices.region.bottom, prompt.region) == (place.y, place)
        await pilot.press("enter")
        assert (prompt.draft, submitted(app)) == ("/corpus ", [])
        assert "a [/] b" in app.text(choices)
        await pilot.press("up", "tab", "enter")
        assert submitted(app) == ["/corpus hamlet"]
        assert not choices.display


async def test_ghost_text_is_accepted_only_at_the_end_and_as_far_as_it_shows(mounted):
    prompt = Prompt(suggest=lambda draft: " be or not to be, that is the question")
    async with mounted(prompt, size=(20, 5)) as (app, pilot):
        await pilot.press("T", "o")
        await app.workers.wait_for_complete()
        await pilot.press("left", "right")
        assert prompt.draft == "To"
        prompt.draft = "to"
        await pilot.pause()
        await app.workers.wait_for_complete()
        await pilot.press("right")
        assert prompt.draft == "to be or not to"


async def test_keys_that_are_not_the_prompts(mounted):
    async with mounted(Prompt()) as (app, pilot):
        await pilot.press("pageup", "pagedown")
        assert [message.pages for message in app.posted(Prompt.Paged)] == [-1, 1]
        assert not {"ctrl+y", "f6", "f7", "escape"} & set(app.active_bindings)


@pytest.mark.skipif(os.name == "nt", reason="these are a POSIX shell's ways to quote")
def test_the_ways_that_terminals_drop_files(tmp_path):
    book, other = tmp_path / "Bob's café.txt", tmp_path / "b.txt"
    book.touch()
    other.touch()
    escaped = str(book).replace(" ", "\\ ").replace("'", "\\'")
    for pasted in f"{book}\n", f'"{book}"', shlex.quote(str(book)), f"{escaped} ", book.as_uri():
        assert dropped_paths(pasted) == [book]
    assert dropped_paths(f"{escaped} {other}") == [book, other]
    for pasted in "", "/", ".", "/corpus hamlet", f"{other} is good", "it's", "/" + "x" * 9000:
        assert dropped_paths(pasted) == []


async def test_a_burst_of_keys_keeps_its_order(mounted):
    prompt = Prompt()
    async with mounted(prompt) as (app, pilot):
        for key in ("a", "b", "c", "backspace", "d", "left", "e"):
            app.post_message(Key(key, key if len(key) == 1 else None))
        await pilot.press("enter")
        assert submitted(app) == ["abed"]
