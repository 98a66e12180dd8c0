"""Store, extend, cut, rename and remove corpora. Each change happens whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tui_markov.errors import CorpusError, suggestion
from tui_markov.library import indexes, learned, names, storage
from tui_markov.library.catalogue import catalogue
from tui_markov.library.forgotten import without
from tui_markov.library.learned import Learned
from tui_markov.library.listing import Entry, near_miss, stored_entry
from tui_markov.reading.document import check_size

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus


class NameTakenError(CorpusError):
    """The library already has a corpus of that name."""


class Selection(NamedTuple):
    """Some passages of a corpus, by their numbers in one revision of it."""

    name: str
    revision: tuple[str, str]
    numbers: list[int]
    """Of a stored corpus's own passages."""
    learned: list[int]
    """Of the messages that it has learned."""


def store(
    name: str, corpus: "Corpus", *, replace: bool = False, keep_secrets: bool = False
) -> Entry:
    """Keep a whole copy of a corpus.

    What a replaced one had forgotten stays forgotten, and the messages that it had learned go.
    """
    name = names.checked(name)
    _check_size(name, corpus)
    with changing():
        if not (stored := storage.find(name)):
            (stored := storage.place_for(name)).write(corpus, keep_secrets)
            indexes.sweep()
        elif replace:
            stored.read()  # This refuses a damaged or newer file, which we never overwrite.
            forgotten = stored.label().forgotten
            if not len(corpus := without(corpus, forgotten.found_in(corpus))):
                raise CorpusError(
                    f"'{stored.name}' has forgotten all of this text. To learn it again, "
                    "remove the corpus first."
                )
            with _taking_out(stored, "replaced"):
                stored.write(corpus, keep_secrets, forgotten)
                Learned(stored.name).write([])
        else:
            raise _taken(stored.name, "Choose another name, or append to it.")
        return stored_entry(stored.name, stored.label())


def append(name: str, corpus: "Corpus", *, keep_secrets: bool = False) -> tuple[Entry, int]:
    """Add to a stored corpus, less the messages that it has or has forgotten.

    Also return how many were new. A corpus that keeps its secrets goes on keeping them.
    """
    from tui_markov.library.overlap import merged

    with changing():
        stored = find_to_append(name)
        old, label = stored.read(), stored.label()
        corpus = without(corpus, label.forgotten.found_in(corpus))
        whole = merged(old, corpus) if len(corpus) else old
        if (added := len(whole) - len(old)) or (keep_secrets and not label.keep_secrets):
            _check_size(stored.name, whole)
            stored.write(whole, keep_secrets or label.keep_secrets, label.forgotten)
        indexes.sweep()
        return stored_entry(stored.name, stored.label()), added


def forget(selection: Selection) -> None:
    """Delete passages for good, and every index that may hold them."""
    from tui_markov.redaction import remainders

    name, revision, numbers, learned_numbers = selection
    with changing():
        if revision_of(name) != revision:
            raise CorpusError(f"'{name}' changed meanwhile, so it forgot nothing. Try again.")
        taught, gone = Learned(name).read(), set(learned_numbers)
        kept = [each for number, each in enumerate(taught) if number not in gone]
        if not (stored := storage.find(name)):
            Learned(name).write(kept)
            return
        label, corpus = stored.label(), stored.read()
        texts, left = corpus.texts(), remainders(corpus)
        # An open model has what redaction left of a passage, and must know that when it is saved.
        lost = [text for number in numbers for text in (texts[number], left.get(number)) if text]
        forgotten = label.forgotten.including([*lost, *(taught[number].text for number in gone)])
        with _taking_out(stored, "changed"):
            stored.write(without(corpus, numbers), label.keep_secrets, forgotten)
            Learned(name).write(kept)


def remove(name: str) -> None:
    """Delete the library's copy of a corpus, and every index that may hold its text."""
    with changing():
        stored = find_to_change(name, "removed")
        with _taking_out(stored, "removed"):
            Learned(stored.name).write([])
            stored.path.unlink()


def rename(name: str, new_name: str) -> Entry:
    renamed = storage.place_for(names.checked(new_name))
    with changing():
        stored = find_to_change(name, "renamed")
        label = stored.label()
        if (other := storage.find(renamed.name)) and other != stored:
            raise _taken(other.name, "Choose another name.")
        # The messages are under both names for a moment. Those with no corpus are then deleted.
        Learned(renamed.name).write(Learned(stored.name).read())
        stored.path.rename(renamed.path)
        indexes.sweep()
        return stored_entry(renamed.name, label)


def revision_of(name: str) -> tuple[str, str]:
    """That of the library's copy of a corpus, if there is one, and that of what it has learned."""
    stored = storage.find(name)
    return stored.label().revision if stored else "", Learned(name).revision()


@contextmanager
def changing() -> Iterator[None]:
    """`storage.changing`, with no learned messages left before or after it whose corpus is gone."""
    with storage.changing():
        _delete_orphans()
        try:
            yield
        finally:
            _delete_orphans()


def _delete_orphans() -> None:
    """A file that was opened by path may come back, so its messages stay."""
    known = {stored.name for stored in storage.everything()}
    known |= {name for name, offered in catalogue().items() if offered.built_in}
    for each in learned.everything():
        if each.name not in known and not Path(each.name).is_absolute():
            each.write([])


def find_to_append(name: str) -> storage.Stored:
    """The stored corpus, or an error that suggests the one that was meant."""
    if stored := storage.find(names.checked(name)):
        return stored
    hint = suggestion(name, (each.name for each in storage.everything()))
    raise CorpusError(
        f"The library has no corpus called {name!r} to append to.{hint}\n"
        "`tui-markov list` shows the library. To start a corpus, leave out --append."
    )


def find_to_change(name: str, changed: str) -> storage.Stored:
    """The stored corpus, or an error that says why it cannot be `changed`."""
    if stored := storage.find(name):
        return stored
    if offered := catalogue().get(names.folded(name)):
        state = "built in" if offered.built_in else "not downloaded"
        raise CorpusError(f"'{offered.name}' is {state}, so it cannot be {changed}.")
    raise CorpusError(f"The library has no corpus called {name!r}.{near_miss(name)}")


def _taken(name: str, remedy: str) -> NameTakenError:
    return NameTakenError(f"The library already has a corpus called '{name}'. {remedy}")


def _check_size(name: str, corpus: "Corpus") -> None:
    check_size(corpus.text_bytes, f"With this text, '{name}'")


@contextmanager
def _taking_out(stored: storage.Stored, changed: str) -> Iterator[None]:
    """Indexes go before their corpus, so that a kill cannot leave them without it.

    The second sweep finds any that another process began to save in between.
    """
    try:
        storage.note_removal()
    except OSError:  # The disk is too full even for an empty file, and removing must make room.
        with suppress(indexes.IndexLeftError):
            indexes.clear()
    indexes.sweep(also=stored.name)
    yield
    indexes.report(
        indexes.sweep(), f"'{stored.name}' was {changed}, but an index may hold its text."
    )
