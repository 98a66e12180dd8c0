"""Random use, during streaming and indexing, must leave the screen and the database agreeing."""

import asyncio
import os
from contextlib import suppress
from random import Random

import pytest
from textual import events

from tui_markov.conversation.commands import COMMANDS
from tui_markov.errors import MarkovError
from tui_markov.library.catalogue import catalogue
from tui_markov.ui import clipboard
from tui_markov.ui.dialogs import picker

SEEDS = range(int(os.environ.get("MONKEY_SEEDS", 1)))
KEYS = [
    *(command.key for command in COMMANDS.values() if command.key),
    *["escape", "enter", "up", "down", "left", "right"] * 2,
    *["tab", "pageup", "backspace", "plus", "minus", "d", "y", "r", "2", "m", "ctrl+p"],
]
LINES = [
    *["hello", "the goat", "Today the...", "a [/] b", "日本語 👩‍👩‍👧"] * 3,
    *["/corpus sea", "/corpus farm", "/corpus big-brother", "/blend sea 2", "/voice ANA"],
    *["/preset letter soup", "/preset balanced", "/set smoothing kneser-ney", "/set speed 0"],
    *["/duet sea", "/tour", "/delete", "/rename [b]", "/again", "/continue", "/edit the hen"],
]
SIZES = [(40, 12), (80, 24), (100, 30), (20, 6)]


@pytest.fixture(autouse=True)
def small_world(monkeypatch):
    """Nothing to download, nothing slow to index, no folders to roam and no clipboard."""

    async def copy(app, text):
        return clipboard.Copied.OFFERED

    monkeypatch.setattr(clipboard, "copy", copy)
    monkeypatch.setattr(picker, "completions", lambda typed: [])
    for name in catalogue().keys() - {"big-brother"}:
        del catalogue()[name]
    yield
    catalogue.cache_clear()


async def act(user, rng):
    app, roll = user.app, rng.random()
    if roll < 0.3:
        if app.screen is app.chat_screen:
            user.screen.go_to_prompt()
            user.prompt.draft = rng.choice(LINES)
        app.post_message(events.Key("enter" if app.screen is app.chat_screen else "escape", None))
    elif roll < 0.8:
        key = rng.choice(KEYS)
        app.post_message(events.Key(key, key if len(key) == 1 else None))
    elif roll < 0.95:
        x, y, button = rng.randrange(100), rng.randrange(24), rng.choice([1, 1, 3])
        if x < app.size.width and y < app.size.height:
            for kind in (events.MouseDown, events.MouseUp):
                app.post_message(kind(None, x, y, 0, 0, button, False, False, False))
    else:
        with suppress(TimeoutError):  # The pilot would wait for a stream to end.
            await asyncio.wait_for(user.pilot.resize_terminal(*rng.choice(SIZES)), 0.02)
    await asyncio.sleep(rng.choice([0.001, 0.005, 0.03]))


@pytest.mark.parametrize("seed", SEEDS)
async def test_monkey(launch, monkeypatch, seed):
    rng, errors = Random(seed), []
    async with launch(size=(80, 24), speed=100) as user:
        monkeypatch.setattr(user.channel, "report", errors.append)
        monkeypatch.setattr(user.app, "exit", lambda _: None)
        for _ in range(80):
            await act(user, rng)
        while await user.pilot.pause(0.05) or user.app.screen is not user.app.chat_screen:
            await user.press("escape")
        await user.turns.finish()
        await user.idle()
        assert [error for error in errors if not isinstance(error, MarkovError)] == []
        assert user.shown == user.saved
        assert user.transcript.streaming is None
