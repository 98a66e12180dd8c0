"""Work beside the event loop: in a thread, in a child process, and ahead of a stream."""

import asyncio
import os
import threading
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from tui_markov import library
from tui_markov.conversation.background import in_process, in_thread
from tui_markov.conversation.models import OpenModels
from tui_markov.conversation.stream import Stream
from tui_markov.errors import MarkovError
from tui_markov.history import Part
from tui_markov.index.index import Index
from tui_markov.progress import CancelledError, silent


@pytest.fixture
def book():
    Path("book.txt").write_text("The kettle sang all day, and the cat sat by the stove.\n\n" * 6000)
    Path("numpy.py").write_text("raise SystemExit('the working folder was imported from')")
    return (Part(str(Path("book.txt").absolute())),)


def test_a_large_text_is_read_and_indexed_elsewhere_and_once(book, monkeypatch):
    monkeypatch.delattr(Index, "build")
    monkeypatch.delattr("tui_markov.corpus.Corpus.of")
    assert OpenModels().open(book, "char", silent).say("cat", tokens="char").text
    OpenModels().open(book, "char", lambda *_: pytest.fail("It is indexed already."))


def test_only_a_missing_index_starts_a_child(book, monkeypatch):
    def counted(work, progress):
        children.append(work(progress=progress))

    children = []
    monkeypatch.setattr("tui_markov.conversation.models.in_process", counted)
    models = OpenModels()
    for tokens, started in (None, 1), ("word", 1), ("symbol", 2), ("symbol", 2):
        assert models.open(book, tokens, silent) is models.open(book, None, silent)
        assert len(children) == started


@pytest.mark.parametrize("error", [StopIteration, SystemExit])
async def test_a_thread_returns_whatever_its_work_raises(error):
    def work():
        raise error

    with pytest.raises(RuntimeError, match=error.__name__):
        await asyncio.wait_for(in_thread(work), 20)


def spin(progress):
    """Work that reports once and never again."""
    try:
        progress("Spinning", 0.5)
        while True:
            time.sleep(0.01)
    finally:
        Path("tidied").touch()


def test_a_cancelled_child_stops_between_reports_and_tidies_up():
    def cancel(stage, done):
        seen.append((stage, done))
        if seen.count(("Spinning", 0.5)) == 2:
            raise CancelledError

    seen = []
    with pytest.raises(CancelledError):
        in_process(spin, cancel)
    assert Path("tidied").exists()


def die(progress):
    os._exit(1)


def test_a_childs_error_or_death_is_explained():
    with pytest.raises(library.NotFoundError, match=r"nowhere\.txt"):
        in_process(partial(library.fetch, ["nowhere.txt"]), silent)
    with pytest.raises(MarkovError, match="cut short"):
        in_process(die, silent)


async def test_a_stream_asks_for_the_next_block_before_it_runs_dry(monkeypatch):
    def reply():
        yield from [SimpleNamespace(text="a")] * 8
        in_hand.append(8 - len(stream.texts))
        asked.set()
        yield SimpleNamespace(text="b")

    def show(_):
        if len(stream.texts) == 7:
            assert asked.wait(10)

    in_hand, asked = [], threading.Event()
    monkeypatch.setattr("tui_markov.conversation.stream._BATCH_TOKENS", 8)
    stream = Stream(reply())
    await asyncio.wait_for(stream.play(lambda: 20, show), 20)
    assert "".join(stream.texts) == "aaaaaaaab" and stream.finished and in_hand[0] > 0
