"""No index outlives the text that it was made from."""

import errno
import mmap
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tui_markov import MarkovError, Model, arrayfile, library
from tui_markov.index import cache
from tui_markov.library import indexes, storage
from tui_markov.paths import index_dir
from tui_markov.reading import read_text

PRIVATE = "The cat likes marmalade. The dog likes the cat."
OTHER = "A bird flew to the door."


@pytest.fixture
def holders(home):
    """The names of our files that hold the private text."""
    files = lambda: (file for file in home.rglob("*") if file.is_file())  # noqa: E731
    return lambda: [file.name for file in files() if b"marmalade" in file.read_bytes()]


@pytest.fixture
def diary(tmp_path):
    (tmp_path / "texts").mkdir()
    (path := tmp_path / "texts" / "diary.txt").write_text(PRIVATE)
    return path


@pytest.fixture(autouse=True)
def stored():
    library.store("other", read_text(OTHER))


def add():
    library.store("diary", read_text(PRIVATE))


def killed(setup, action):
    code = f"import os, pathlib; from tui_markov import Model, library\n{setup}\n{action}"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9


@pytest.mark.parametrize("by_path", [False, True])
@pytest.mark.parametrize("stage", ["Sorting contexts", "Saving the index"])
def test_removing_while_it_is_indexed(holders, diary, stage, by_path):
    def progress(reached, done):
        if reached == stage and storage.find("diary"):
            library.remove("diary")

    add()
    assert Model.open(diary if by_path else "diary", progress=progress).say().text
    assert holders() == []


@pytest.mark.parametrize("moment", ["fdopen", "replace"])
def test_removing_while_its_index_is_written(holders, monkeypatch, moment):
    def remove_first(*arguments):
        monkeypatch.setattr(os, moment, real)
        library.remove("diary")
        return real(*arguments)

    add()
    real = getattr(os, moment)
    monkeypatch.setattr(os, moment, remove_first)
    Model.open("diary")
    assert holders() == []


@pytest.mark.parametrize(
    "change", [library.remove, lambda name: library.store(name, read_text(OTHER), replace=True)]
)
def test_what_was_open_saves_no_index_afterwards(holders, diary, change):
    models = [Model.open(diary), Model.open(diary.parent)]
    add()
    models.append(Model.open("diary"))
    Model.open("other")
    change("diary")
    assert all(model.say(tokens="char").text for model in models)
    assert holders() == []
    assert index_dir("other").exists()


def test_a_kill_just_after_deleting_the_corpus(holders, diary):
    add()
    Model.open("diary"), Model.open(diary)
    die = """def unlink(path):
    os.remove(path)
    if path.suffix == '.corpus': os._exit(9)
pathlib.Path.unlink = unlink"""
    killed(die, "library.remove('diary')")
    assert holders() == []


def test_a_kill_while_saving(holders, diary):
    die = "pathlib.Path.replace = lambda *_: os._exit(9)"
    killed(die, f"Model.open({str(diary)!r})")
    Model.open(diary)
    assert holders() == ["word.index"]
    killed(die, f"Model.open({str(diary)!r}, tokens='char')")
    diary.unlink()
    Model.open("other")
    assert holders() == []


@pytest.mark.parametrize("folder", [False, True])
@pytest.mark.parametrize("left", [OTHER, ""])
def test_text_that_leaves_a_file_leaves_every_index(holders, diary, folder, left):
    source = diary.parent if folder else diary
    for tokens in ("word", "symbol", "char"):
        Model.open(source, tokens=tokens, format="lines")
    assert not indexes.sweep() and len(holders()) == 3
    if folder:
        diary.unlink()
    diary.with_name("new.txt" if folder else diary.name).write_text(left)
    try:
        Model.open(source)
    except MarkovError:
        assert not left
    assert holders() == []


def test_what_the_first_release_left_is_swept_and_other_files_are_not(holders, home, diary):
    facts, arrays = Model.from_text(PRIVATE)._index().pack()
    for name in ("removed", str(diary)):
        key = [1, name, "0.1.0-0123456789abcdef"]
        arrayfile.save(index_dir(name) / "char.index", {**facts, "key": key}, arrays)
        (index_dir(name) / "tmpab12.partial").write_text(PRIVATE)
    strangers = [home / "cache" / "mine" / "a.index", index_dir("removed") / "notes.txt"]
    for path in strangers:
        path.parent.mkdir(exist_ok=True)
        path.touch()
    Model.open("other")
    assert holders() == []
    indexes.clear()
    assert all(path.exists() for path in strangers)


def test_an_index_that_cannot_be_deleted_is_reported(holders, monkeypatch):
    def unlink(path, missing_ok=False):
        if path.suffix == ".index":
            raise PermissionError(errno.EACCES, "In use", str(path))
        os.remove(path)  # noqa: PTH107

    add()
    Model.open("diary")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", unlink)
        with pytest.raises(MarkovError, match=r"was removed, but .*word\.index: In use"):
            library.remove("diary")
        with pytest.raises(MarkovError, match="In use"):
            indexes.clear()
    assert not indexes.sweep() and holders() == []


def test_where_a_mapped_file_cannot_be_deleted_nothing_is_mapped(monkeypatch):
    monkeypatch.setattr(cache, "_MAPPED", False)
    monkeypatch.delattr(mmap, "mmap")
    built = Model.open("other").say(seed=1).text
    assert Model.open("other", progress=pytest.fail).say(seed=1).text == built


def flipped(path):
    """Flip one bit in each byte of a file's header, in turn."""
    whole = path.read_bytes()
    for at in range(whole.index(b"]]}") + 3):
        with path.open("wb") as file:
            file.write(whole[:at] + bytes([whole[at] ^ 1 << (4, at % 8)[at % 2]]) + whole[at + 1 :])
        yield


def test_a_flipped_bit_in_an_index_harms_nothing_else():
    fingerprint = library.locate("other").fingerprint
    Model.open("other")
    for _ in flipped(path := index_dir("other") / "word.index"):
        assert cache.load("other", fingerprint, "word") is None
        assert not indexes.sweep()
        path.parent.mkdir(exist_ok=True)


def test_a_flipped_bit_in_a_corpus_is_reported_as_damage():
    for _ in flipped(storage.find("other").path):
        assert library.entries()[-1].name == "other"
        with pytest.raises(MarkovError, match="damaged"):
            library.locate("other").read()
