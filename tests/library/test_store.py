import errno
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from tui_markov import Model, library
from tui_markov.corpus import Corpus, Passage, Place, Role, Speaker
from tui_markov.errors import CorpusError
from tui_markov.library import storage
from tui_markov.paths import index_dir


def corpus(*texts, kind="prose", title="Some notes"):
    return Corpus.of(texts, title=title, kind=kind, format="text")


def texts(name):
    return [passage.text for passage in library.locate(name).read()]


def own():
    return [entry.name for entry in library.entries() if entry.removable]


def python(code):
    setup = "from tui_markov import library; from tui_markov.reading import read_text\n"
    return subprocess.Popen([sys.executable, "-c", setup + code])


def test_the_first_format_always_opens(home):
    (home / "corpora").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("version-1.corpus"), home / "corpora" / "_tea.corpus")
    place = Place("Tea", "Act I")
    assert list(library.locate("tea").read()) == [
        Passage("ACT I", Role.HEADING, None, place),
        Passage("Is the kettle on?", Role.TEXT, Speaker("Zoë"), place),
        Passage("It is.\nIt sings.", Role.TEXT, Speaker("Cook", "Tea"), place),
    ]
    assert library.append("tea", corpus("More."))[0].words == 11


def test_a_corpus_is_replaced_only_when_that_is_asked():
    library.store("notes", corpus("One."))
    before = library.locate("notes").fingerprint
    with pytest.raises(library.NameTakenError):
        library.store("NOTES", corpus("Two."))
    assert texts("notes") == ["One."]
    library.store("Notes", corpus("Two."), replace=True)
    assert (own(), texts("notes")) == (["notes"], ["Two."])
    assert library.locate("notes").fingerprint != before


def test_processes_that_append_at_once_lose_nothing():
    library.store("log", corpus("Start."))
    code = "for n in range(10): library.append('log', read_text(f'{}{{n}}'))"
    writers = [python(code.format(letter)) for letter in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert sorted(texts("log")[1:]) == [f"{letter}{n}" for letter in "ab" for n in range(10)]


def test_a_kill_while_writing_leaves_the_library_as_it_was(home):
    library.store("notes", corpus("One."))
    die = "import os; os.fsync = lambda _: os._exit(9)\n"
    assert python(die + "library.append('notes', read_text('Two.'))").wait() == 9
    assert (own(), texts("notes")) == (["notes"], ["One."])
    library.append("notes", corpus("Three."))
    assert texts("notes") == ["One.", "Three."]
    assert not [*home.rglob("*.partial")]


def test_a_full_disk_leaves_the_library_as_it_was(home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    library.store("notes", corpus("One."))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CorpusError, match="No space left"):
        library.store("notes", corpus("Two."), replace=True)
    assert ([*home.rglob("*.partial")], texts("notes")) == ([], ["One."])


def test_appending_cannot_pass_the_limit(monkeypatch):
    monkeypatch.setattr("tui_markov.corpus.MAX_BYTES", 10)
    library.store("notes", corpus("0123456789"))
    with pytest.raises(CorpusError, match="MB"):
        library.append("notes", corpus("x"))


@pytest.mark.parametrize("fault", ["newer", "damaged"])
def test_a_newer_or_damaged_file_is_listed_and_never_overwritten(monkeypatch, fault):
    with monkeypatch.context() as patch:
        patch.setattr(storage, "CORPUS_VERSION", 99 if fault == "newer" else 1)
        storage.place_for("notes").write(corpus("One."))
    path = storage.find("notes").path
    if fault == "damaged":
        path.write_bytes(path.read_bytes().replace(b"One.", b"Onf."))
    before = path.read_bytes()
    for change in (library.append, partial(library.store, replace=True)):
        with pytest.raises(CorpusError, match=fault):
            change("notes", corpus("Two."))
    assert (own(), path.read_bytes()) == (["notes"], before)
    library.remove("notes")
    assert own() == []


def test_renaming_and_removing_delete_the_indexes():
    for name in ("old", "other"):
        library.store(name, corpus("One."))
        Model.open(name)
        assert index_dir(name).exists()
    with pytest.raises(library.NameTakenError):
        library.rename("old", "Other")
    assert library.rename("OLD", "new").title == "new"
    assert library.rename("new", "New").name == "New"
    library.remove("OTHER")
    assert (own(), texts("new")) == (["New"], ["One."])
    assert not index_dir("old").exists() and not index_dir("other").exists()


@pytest.mark.parametrize(
    ("name", "message"),
    [("shakespeare", "built in"), ("1984", "not downloaded"), ("note", "Did you mean 'notes'")],
)
def test_what_cannot_be_removed(name, message):
    library.store("notes", corpus("One."))
    with pytest.raises(CorpusError, match=message):
        library.remove(name)


@pytest.mark.skipif(os.name != "posix", reason="Modes are POSIX")
def test_only_the_user_can_read_what_is_stored(home):
    library.store("notes", corpus("One."))
    assert {path.stat().st_mode & 0o077 for path in [home, *home.rglob("*")]} == {0}


@pytest.mark.parametrize(
    "name",
    [
        *("", " ", "..", "../x", "a/b", "a\\b", "/x", "C:\\x", "~x", "-x", "a\x1b[31m", "a\nb"),
        *("x" * 61, "say", "LIST", "ｓａｙ", "Shakespeare", "python", "\udcff"),
    ],
    ids=ascii,
)
def test_names_that_are_refused(name, home):
    with pytest.raises(CorpusError, match="cannot name a corpus"):
        library.store(name, corpus("One."))
    assert not home.exists()


@pytest.mark.parametrize(
    "name", ["家族", "Zoë & co", "a [/] b", "CON", "why?", "100%25", "end.", "😀" * 60, "a: *b*"]
)
def test_names_that_are_kept(name, home):
    library.store(name, corpus("One."))
    assert (own(), texts(name)) == ([name], ["One."])
    [file] = home.rglob("*.corpus")
    assert file.parent == home / "corpora"
    assert not set(file.name) & set('/\\:*?"<>|') and file.stem != "CON"


def test_case_and_unicode_form_do_not_matter():
    library.store("Zoe\u0308", corpus("One."))
    assert library.locate("ZOË").name == "Zoë"


def test_an_own_copy_takes_a_book_s_place_but_a_chat_does_not():
    book = library.store("1984", corpus("One."))
    assert (book.state, book.own, bool(library.locate("1984").prompts)) == ("ready", False, True)
    friend = library.store("alice", corpus("hi", kind="chat"))
    assert (friend.own, library.locate("alice").prompts) == (True, ())
    library.remove("1984")
    assert {entry.name: entry.state for entry in library.entries()}["1984"] == "download"


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("My Diary.TXT", "my-diary"),
        ("list.txt", "my-list"),
        ("Python.md", "my-python"),
        ("_chat.txt", "some-notes"),
        ("हिन्दी.txt", "हिन्दी"),
        ("!!!.txt", "some-notes"),
    ],
)
def test_suggested_names(tmp_path, file, name):
    (tmp_path / file).touch()
    assert library.suggest_name([str(tmp_path / file)], corpus("One.")) == name


def test_a_summary_counts_passages_words_and_speakers():
    chat = Corpus.of(
        ["tea at six", "yes"], title="t", kind="chat", format="whatsapp", speakers=[Speaker("A")]
    )
    assert library.summary(chat) == "WhatsApp chat: 2 passages, 4 words, 1 speaker"
