import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tui_markov import MarkovError, Model
from tui_markov.answering import tables
from tui_markov.index import cache
from tui_markov.library.indexes import sweep
from tui_markov.progress import CancelledError


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "book.txt"
    path.write_text("The cat sat on the mat. The dog sat on the cat.")
    return path


def stages(book, **options):
    seen = []
    model = Model.open(book, progress=lambda stage, done: seen.append(stage), **options)
    assert model.next_tokens("sat", tokens="word") == {"on": 1}
    return seen


def indexes(home):
    return sorted(home.glob("cache/*/*"))


def test_an_index_is_built_once_and_serves_every_order(book, home):
    assert "Sorting contexts" in stages(book)
    assert stages(book) == []
    model = Model.open(book)
    assert all(model.say("The", order=order).text for order in range(33))
    assert [path.name for path in indexes(home)] == ["word.index"]
    assert (
        model.say("cat?", seed=1).text == Model.from_text(book.read_text()).say("cat?", seed=1).text
    )


def test_the_tokens_asked_for_once_do_not_become_the_default(book):
    Model.open(book, tokens="char")
    assert Model.open(book).say("The").settings.tokens == "word"


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"",
        lambda b: b[:-8],
        lambda b: b[:-99] + b"\xff" + b[-98:],
        lambda b: bytes(len(b)),
    ],
)
def test_a_damaged_index_is_rebuilt(book, home, damage):
    stages(book)
    (path,) = indexes(home)
    path.write_bytes(damage(path.read_bytes()))
    assert stages(book)
    assert not stages(book)


def test_an_outdated_index_is_rebuilt(book, monkeypatch):
    stages(book)
    monkeypatch.setattr(cache, "_VERSION", 0)
    assert stages(book)


def test_a_changed_file_is_indexed_again(book):
    stages(book)
    book.write_text(book.read_text().replace("mat", "rug"))
    assert "rug." in Model.open(book).next_tokens("on the")


def test_the_index_of_a_deleted_file_does_not_linger(book, home, tmp_path):
    stages(book)
    stages(book.rename(tmp_path / "moved.txt"))
    assert len(indexes(home)) == 1


def test_a_full_disk_only_costs_the_cache(book, home, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert stages(book)
    assert indexes(home) == []


def test_cancelling_leaves_nothing(book, home):
    def cancel(stage, done):
        if stage == "Sorting contexts":
            raise CancelledError

    with pytest.raises(CancelledError):
        Model.open(book, progress=cancel)
    assert indexes(home) == []


def test_several_may_index_at_once(book, home):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(stages, [book] * 4))
    assert len(indexes(home)) == 1
    assert not stages(book)


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_an_index_is_private(book, home):
    stages(book)
    assert all(path.stat().st_mode & 0o077 == 0 for path in [home, *home.rglob("*")])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"temprature": 1}, "Did you mean 'temperature'"),
        ({"order": 33}, "from 0 to 32"),
        ({"order": 1.5}, "whole number"),
        ({"top_p": float("nan")}, "from 0 to 1"),
        ({"max_tokens": 10_000_001}, "10,000,000"),
        ({"mode": "replay"}, "Did you mean 'reply'"),
    ],
)
def test_a_bad_setting_is_refused_at_once(settings, message):
    with pytest.raises(MarkovError, match=message):
        Model.from_text("a b").say("a", **settings)


def test_the_library_loads_no_textual():
    code = "import sys; from tui_markov import *; print('textual' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_answering_tables_are_cached_and_go_with_the_index(home, monkeypatch):
    def answers():
        model = Model.open("big-brother")
        return [model.say(prompt, seed=1).facts() for prompt in ("hello", "Do you like my dog?")]

    made = answers()
    with monkeypatch.context() as patch:
        patch.delattr(tables, "_made")
        assert answers() == made
    monkeypatch.setattr(tables, "_code", lambda: 0)
    monkeypatch.delattr(tables, "_unpacked")
    assert answers() == made
    assert not sweep() and len(indexes(home)) == 2
    sweep(also="big-brother")
    assert indexes(home) == []
