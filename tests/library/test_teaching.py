"""Messages that a corpus learns and keeps."""

import os
import shutil
import stat
from pathlib import Path

import pytest

from tui_markov import MarkovError, Model, arrayfile, library
from tui_markov.index import suffix_array
from tui_markov.library import forgetting
from tui_markov.library.learned import Learned
from tui_markov.reading import read_text

TEXT = "The cat sat on the mat. The dog sat on the log."
NEW = "The quokka smiles."


@pytest.fixture(autouse=True)
def stored():
    library.store("notes", read_text(TEXT))


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "diary.txt").write_text(TEXT)
    return str(path)


@pytest.fixture(params=["notes", "big-brother", "file"])
def name(request, file):
    return file if request.param == "file" else request.param


@pytest.fixture
def holders(home):
    return lambda: [f.suffix for f in home.rglob("*.*") if b"quokka" in f.read_bytes()]


def learned(name, **options):
    """What a model has of its messages. `cat` must agree."""
    corpus = Model.open(name, **options).corpus
    assert list(library.locate(name, **options).read()) == list(corpus)
    return [p.text for p in corpus if p.place.work == "Learned messages"]


def test_any_corpus_learns_and_unlearns_with_no_copy_in_an_index(name, holders):
    before = library.locate(name).revision()
    for text in "One.", NEW, "Three.":
        assert library.learn(name, text, "Ana")
    assert library.locate(name).revision() != before
    assert library.unlearn(name) == [("Three.", "Ana")]
    assert library.learned_by(name) == [("One.", "Ana"), (NEW, "Ana")]
    assert learned(name) == ["One.", NEW]
    assert holders() == [".learned"]
    assert len(library.unlearn(name, everything=True)) == 2
    assert holders() == library.unlearn(name) == learned(name) == []
    assert library.locate(name).revision() == before


def test_opening_does_not_read_or_sort_the_corpus_again(monkeypatch):
    Model.open("notes")
    library.learn("notes", NEW)
    sizes, sort = [], suffix_array.sort_contexts
    monkeypatch.setattr(
        suffix_array, "sort_contexts", lambda i, p: sizes.append(len(i)) or sort(i, p)
    )
    assert Model.open("notes", progress=pytest.fail).next_tokens("quokka") == {"smiles.": 1}
    assert max(sizes) < 5


def test_secrets_are_kept_privately_and_not_learned():
    said = ["whats the wifi password", "bluebadger", "is it still bluebadger at your place"]
    for text in said:
        library.learn("notes", text)
    assert learned("notes") == said[:1]
    assert learned("notes", keep_secrets=True) == said
    assert os.name == "nt" or stat.S_IMODE(Learned("notes").path.stat().st_mode) == 0o600
    library.store("copy", library.fetch(["notes"]))
    assert Model.open("copy").corpus.texts() == [TEXT, said[0]]


def test_what_cannot_be_learned():
    assert not library.learn("notes", " \n")
    for name, message in ("note", "Did you mean 'notes'"), ("-", "stream"):
        with pytest.raises(MarkovError, match=message):
            library.learn(name, NEW)


def test_each_chat_of_an_export_has_its_own(file):
    for chat in "Ana", "Ben":
        library.learn(file, f"For {chat}.", chat=chat)
    assert len(library.learned_by(file)) == 2
    assert library.unlearn(file, chat="Ana") == [("For Ana.", None)]
    assert library.learned_by(file, chat="Ana") == []
    assert library.locate(file, chat="Ben").learned() == [("For Ben.", None)]


def test_they_follow_a_corpus_through_appending_and_renaming(holders):
    library.learn("NOTES", NEW)
    library.append("notes", read_text("More text."))
    for old, new in ("notes", "Notes"), ("Notes", "Notes"), ("Notes", "diary"):
        library.rename(old, new)
        assert learned(new) == [NEW] and holders() == [".learned"]


@pytest.mark.parametrize(
    "change", [library.remove, lambda name: library.store(name, read_text("Other."), replace=True)]
)
def test_they_go_with_their_corpus(holders, change):
    library.learn("notes", NEW)
    Model.open("notes").say()
    change("notes")
    assert holders() == []


def test_a_new_corpus_does_not_get_what_a_killed_rename_left(holders):
    Learned("diary").write([(NEW, None, None)])
    library.store("diary", read_text(TEXT))
    assert holders() == []


def test_a_file_that_has_gone_can_still_unlearn(file, holders):
    library.learn(file, NEW)
    Path(file).unlink()
    library.remove("notes")
    assert library.unlearn(file) == [(NEW, None)] and holders() == []


def test_any_corpus_forgets_a_learned_message(name, holders):
    for text in NEW, "Another.":
        library.learn(name, text, "Ana")
    proposal = forgetting.by_passage(name, NEW)
    assert proposal.lines == [f"Ana: {NEW}"]
    library.forget(proposal.selection)
    assert learned(name) == ["Another."] and holders() == []
    assert library.learn(name, NEW) == (name != "notes"), "only a stored corpus keeps it out"


def test_forgetting_covers_both_the_corpus_and_its_messages(file):
    library.append("notes", read_text("A quokka hides."))
    for name in "notes", file:
        library.learn(name, NEW)
    stale = forgetting.by_phrase("notes", "quokka").selection
    library.learn("notes", "Another.")
    with pytest.raises(MarkovError, match="changed meanwhile"):
        library.forget(stale)
    library.forget(selection := forgetting.by_phrase("notes", "quokka").selection)
    assert Model.open("notes").corpus.texts() == [TEXT, "Another."]
    assert file in forgetting.copies_elsewhere(selection)


def test_a_full_disk_loses_nothing(monkeypatch):
    def full(_):
        raise OSError(28, "No space left")

    library.learn("notes", NEW)
    monkeypatch.setattr(os, "fsync", full)
    for change in lambda: library.learn("notes", "More."), lambda: library.rename("notes", "new"):
        with pytest.raises(MarkovError, match="No space left"):
            change()
    assert learned("notes") == [NEW]


def test_the_first_version_opens():
    shutil.copy(Path(__file__).with_name("version-1.learned"), Learned("notes").path)
    assert library.learned_by("notes") == [("Le quokka sourit, é.", "Ana"), ("Two\nlines", None)]


@pytest.mark.parametrize("message", ["damaged.*remove --learned notes", "newer"])
def test_a_damaged_or_newer_file_is_reported_and_never_overwritten(message):
    library.learn("notes", NEW)
    path = Learned("notes").path
    if message == "newer":
        arrayfile.save(path, arrayfile.read_facts(path) | {"version": 2}, {})
    else:
        path.write_bytes(path.read_bytes().replace(b"quokka", b"quakka"))
    before = path.read_bytes()
    for use in Model.open, library.unlearn, lambda name: library.learn(name, "More."):
        with pytest.raises(MarkovError, match=message):
            use("notes")
    assert path.read_bytes() == before
    library.unlearn("notes", everything=True)
    assert learned("notes") == []
