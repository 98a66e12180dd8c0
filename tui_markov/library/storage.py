"""The stored corpora: one file each, which is replaced whole or not at all."""

import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tui_markov.errors import CorpusError
from tui_markov.kinds import TRAITS
from tui_markov.library import names
from tui_markov.library.forgotten import NOTHING_FORGOTTEN, Forgotten
from tui_markov.paths import data_dir, make_private
from tui_markov.version import CORPUS_VERSION

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus

_COARSEST_TICK_SECONDS = 2  # FAT


class Label(NamedTuple):
    """What a stored file's header tells without its text being read."""

    title: str
    kind: str
    format: str
    words: int
    revision: str
    """Made afresh at each save."""
    keep_secrets: bool = False
    forgotten: Forgotten = NOTHING_FORGOTTEN


class Stored(NamedTuple):
    """A corpus's file in the library."""

    name: str
    path: Path

    def label(self) -> Label:
        from tui_markov import arrayfile

        with self._explained():
            facts = arrayfile.read_facts(self.path)
            if facts["version"] != CORPUS_VERSION:  # Only the checksum tells newer from damaged.
                self._check_version(arrayfile.load(self.path)[0])
            if facts["kind"] not in TRAITS:
                raise arrayfile.DamagedFileError
            label = Label(**{field: facts[field] for field in Label._fields if field in facts})
            return label._replace(forgotten=Forgotten(*label.forgotten))

    def read(self) -> "Corpus":
        from tui_markov import arrayfile
        from tui_markov.corpus import Corpus

        with self._explained():
            facts, arrays = arrayfile.load(self.path)
            self._check_version(facts)
            return Corpus.unpack(facts, arrays)

    def write(
        self, corpus: "Corpus", keep_secrets: bool = False, forgotten: Forgotten = NOTHING_FORGOTTEN
    ) -> None:
        from tui_markov import arrayfile

        facts, arrays = replace(corpus, skipped=(), secret_hashes=()).pack()
        revision = os.urandom(8).hex()
        facts |= {"version": CORPUS_VERSION, "words": corpus.words, "revision": revision}
        facts |= {"keep_secrets": keep_secrets, "forgotten": forgotten}
        arrayfile.save(self.path, facts, arrays, durable=True)

    def _check_version(self, facts: dict[str, Any]) -> None:
        refuse_newer(facts, CORPUS_VERSION, f"'{self.name}'")

    def _explained(self) -> AbstractContextManager[None]:
        return explained(self.path, f"'{self.name}'", "remove the corpus and add it again")


def refuse_newer(facts: dict[str, Any], version: int, subject: str) -> None:
    if facts["version"] > version:
        raise CorpusError(f"{subject} was stored by a newer tui-markov. Upgrade to open it.")


@contextmanager
def explained(path: Path, subject: str, remedy: str) -> Iterator[None]:
    """Turn a failure to read one of the library's files into an error for the user."""
    from tui_markov import arrayfile

    try:
        yield
    except (arrayfile.DamagedFileError, KeyError, TypeError):
        raise CorpusError(
            f"{subject} is damaged. Restore {path} from a backup, or {remedy}."
        ) from None
    except OSError as error:
        raise CorpusError(f"Cannot read {path}: {error.strerror}.") from error


def everything() -> list[Stored]:
    files = folder().glob(f"*{names.SUFFIX}")
    found = [Stored(names.from_file_name(file.name), file) for file in files]
    return sorted(found, key=lambda stored: names.folded(stored.name))


def find(name: str) -> Stored | None:
    wanted = names.folded(name)
    return next((each for each in everything() if names.folded(each.name) == wanted), None)


def place_for(name: str) -> Stored:
    return Stored(name, folder() / names.to_file_name(name))


def last_change() -> int:
    """A number that changes whenever a corpus is stored, renamed or removed."""
    try:
        return folder().stat().st_mtime_ns
    except OSError:
        return 0


def last_removal() -> int:
    """A number that changes whenever text is taken out of the library."""
    try:
        return (folder() / "last-removal").stat().st_mtime_ns
    except OSError:
        return 0


def note_removal() -> None:
    """The number is the time of an empty file, so that a full disk has room for it."""
    later = max(time.time_ns(), last_removal() + _COARSEST_TICK_SECONDS * 10**9)
    (marker := folder() / "last-removal").touch(mode=0o600)
    os.utime(marker, ns=(later, later))


@contextmanager
def changing() -> Iterator[None]:
    """Keep other writers out, and clear up after one that was killed."""
    from filelock import FileLock

    try:
        with FileLock(make_private(folder()) / "lock", mode=0o600):
            for abandoned in folder().glob("*.partial"):
                abandoned.unlink()
            yield
    except OSError as error:
        raise CorpusError(
            f"Cannot write to {folder()}: {error.strerror}. The library is as it was.\n"
            "Make room there, or set TUI_MARKOV_HOME to a folder that you can write to."
        ) from error


def folder() -> Path:
    return data_dir() / "corpora"
