"""From what a user types (a name, a path or `-`) to where a corpus can be read."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from tui_markov import reading
from tui_markov.errors import CorpusError, suggestion
from tui_markov.library import fingerprint, names, storage
from tui_markov.library.catalogue import CatalogueEntry, catalogue
from tui_markov.library.exported_chats import only_chat
from tui_markov.library.learned import Learned, left_of
from tui_markov.library.listing import near_miss, stored_entry
from tui_markov.library.streams import read_all
from tui_markov.messages import LearnedMessage
from tui_markov.progress import Progress, silent
from tui_markov.reading.containers.binary import OURS
from tui_markov.reading.containers.folders import files_in
from tui_markov.reading.document import unreadable
from tui_markov.text import one_line

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus
    from tui_markov.parts import Parts


class NotFoundError(CorpusError):
    """Nothing in the library or on the disk has that name."""


class NotDownloadedError(CorpusError):
    """The name is of a book in the catalogue that has not been downloaded."""


@dataclass(frozen=True)
class Origin:
    """Where a corpus comes from. No text is taken from there until `read`."""

    name: str
    """Given to `locate`, this finds it again: a name in the library, or an absolute path."""
    title: str
    fingerprint: str | None
    """Changes whenever `read_original` would differ. None for a stream: do not cache it.

    It is the state of the source, a slash, and then any options for reading it.
    """
    read_whole: Callable[[Progress], "Corpus"]
    """The text with its secrets, and without what it has been taught."""
    prompts: tuple[str, ...] = ()
    keep_secrets: bool = False
    is_clean: bool = False
    """Its own text is known to have no secrets, so none are looked for."""
    chat: str | None = None
    parts: "Parts | None" = None
    """Those of a saved model."""

    def revision(self) -> tuple[str | None, str]:
        """Changes whenever `read` would give something else, also by learning."""
        return self.fingerprint, Learned(self.name).revision()

    def learned(self) -> list[LearnedMessage]:
        """The messages that it has been taught, with their secrets."""
        return Learned(self.name).messages(self.chat)

    def read(self, progress: Progress = silent) -> "Corpus":
        """The text that the model learns: the original, and then what it has been taught."""
        corpus = self.read_original(progress)
        return corpus.with_learned(left_of(self.learned(), corpus, self.keep_secrets))

    def read_copy(self, progress: Progress = silent) -> "Corpus":
        """The same with its secrets, to be stored."""
        return self.read_whole(progress).with_learned(self.learned())

    def read_original(self, progress: Progress = silent) -> "Corpus":
        """The text that an index on disk may hold."""
        corpus = self.read_whole(progress)
        if self.keep_secrets or self.is_clean:
            return corpus
        from tui_markov.redaction import redact

        progress("Looking for secrets", None)
        return redact(corpus)[0]


def locate(
    name_or_path: str | os.PathLike[str],
    *,
    format: str | None = None,
    column: str | None = None,
    chat: str | None = None,
    keep_secrets: bool = False,
) -> Origin:
    """Find a corpus in the library, or else on the disk. `format` and `column` are for files."""
    origin = _find(name_or_path, format, column)
    if chat is not None:
        origin = _of_one_chat(origin, chat)
    if origin.keep_secrets or not keep_secrets:
        return origin
    mark = origin.fingerprint and origin.fingerprint + "/with secrets" * (not origin.is_clean)
    return replace(origin, fingerprint=mark, keep_secrets=True)


def _of_one_chat(origin: Origin, chat: str) -> Origin:
    mark = origin.fingerprint and f"{origin.fingerprint}/chat {chat!r}"
    read = origin.read_whole
    return replace(
        origin,
        fingerprint=mark,
        chat=chat,
        parts=None,
        read_whole=lambda p: only_chat(read(p), chat),
    )


def _find(name_or_path: str | os.PathLike[str], format: str | None, column: str | None) -> Origin:
    if not isinstance(name_or_path, str):
        return at_path(os.fspath(name_or_path), format, column)
    offered = catalogue().get(names.folded(name_or_path))
    if offered and offered.built_in:
        return _built_in(offered)
    if stored := storage.find(name_or_path):
        return _stored(stored)
    if offered and not os.path.lexists(name_or_path):
        raise NotDownloadedError(
            f"{offered.title} is not downloaded yet. Get it with `tui-markov add {offered.name}`."
        )
    return at_path(name_or_path, format, column)


def at_path(typed: str, format: str | None, column: str | None) -> Origin:
    """A file, a folder or a stream, whatever the library holds."""
    if typed == "-":
        return Origin("-", "stdin", None, lambda p: _read_stream(None, format, column, p))
    path = existing_path(typed)
    title = one_line(path.name if path.is_dir() else path.stem) or str(path)
    if not (path.is_dir() or path.is_file()):
        return Origin(str(path), title, None, lambda p: _read_stream(path, format, column, p))

    def read(progress: Progress) -> "Corpus":
        return reading.read_paths([path], format=format, column=column, progress=progress)

    try:
        files = files_in(path)[0] if path.is_dir() else [path]
        # Any file may hold the text of a corpus that is removed, so a removal changes its state.
        state = fingerprint.of_files(files, storage.last_removal())
        parts = _saved_parts(path)
    except OSError as error:
        raise unreadable(error.filename, error) from error
    mark = f"{state}/{format!r}/{column!r}"
    # A saved model lost its secrets once. Looking again would take other lines for answers.
    return Origin(str(path), title, mark, read, is_clean=parts is not None, parts=parts)


def _saved_parts(path: Path) -> "Parts | None":
    if path.is_dir():
        return None
    with path.open("rb") as file:
        if file.read(len(OURS)) != OURS:
            return None
    from tui_markov.reading.saved import parts_in

    return parts_in(path)


def is_current(name: str, fingerprint: str) -> bool:
    """Whether the source of an `Origin` is still there, in the state that it had then."""
    try:
        state, slash, _ = (locate(name).fingerprint or "").partition("/")
    except CorpusError:
        return False
    return bool(slash) and fingerprint.startswith(state + slash)


def is_remote(source: str) -> bool:
    return bool(re.match(r"(?i)[a-z]{2,}://|gutenberg:|wikipedia:", source))


def absolute(typed: str) -> Path:
    """A link keeps its own name, which may tell the format."""
    return Path(os.path.abspath(os.path.expanduser(typed)))  # noqa: PTH100, PTH111


def existing_path(typed: str) -> Path:
    """The absolute path."""
    path = absolute(typed)
    try:
        if typed:
            path.stat()
            return path
    except PermissionError as error:
        raise unreadable(typed, error) from error
    except (OSError, ValueError):
        pass
    raise NotFoundError(f"There is no corpus, file or folder called {typed!r}.{_hint(typed, path)}")


def _hint(typed: str, path: Path) -> str:
    if is_remote(typed):
        return " Download it first, with `tui-markov add`."
    if not (path.suffix or os.sep in typed):
        return near_miss(typed)
    try:
        return suggestion(path.name, (p.name for p in path.parent.iterdir())) or " Check the path."
    except (OSError, ValueError):
        return " Check the path."


def _built_in(offered: CatalogueEntry) -> Origin:
    def read(progress: Progress) -> "Corpus":
        from tui_markov.reading.books.shakespeare import read_plays

        progress("Reading", None)
        if offered.reader == "plays":
            corpus = read_plays(offered.paths())
        else:
            corpus = reading.read_paths(offered.paths(), progress=progress)
        if offered.reader == "text":
            places = [place._replace(work=offered.title) for place in corpus.places]
            corpus = replace(corpus, places=places)
        return replace(corpus, title=offered.title)

    if offered.reader == "text":
        mark = fingerprint.of_files(offered.paths())
    else:
        mark = fingerprint.of_facts(offered, offered.reader == "stdlib" and sys.version)
    is_clean = offered.reader != "stdlib"  # A test checks the texts that we ship.
    prompts = tuple(offered.prompts)
    return Origin(offered.name, offered.title, f"{mark}/", read, prompts, is_clean=is_clean)


def _stored(stored: storage.Stored) -> Origin:
    label = stored.label()
    entry = stored_entry(stored.name, label)
    mark = fingerprint.of_facts(label.revision, entry.title)
    return Origin(
        entry.name,
        entry.title,
        f"{mark}/",
        lambda _: replace(stored.read(), title=entry.title),
        entry.prompts,
        label.keep_secrets,
    )


def _read_stream(
    path: Path | None, format: str | None, column: str | None, progress: Progress
) -> "Corpus":
    """Read a pipe, or standard input if there is no path."""
    name = path.name if path else "stdin"
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
            data = read_all(stream, name)
    except OSError as error:
        raise unreadable(name, error) from error
    return reading.read_bytes(data, name=name, format=format, column=column, progress=progress)
