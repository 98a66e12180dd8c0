"""Make one corpus of what `add` is given: paths, addresses and books of the catalogue."""

import os
import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tui_markov import reading
from tui_markov.errors import CorpusError
from tui_markov.library import names
from tui_markov.library.catalogue import CatalogueEntry, catalogue
from tui_markov.library.exported_chats import only_chat
from tui_markov.library.origins import existing_path, is_remote, locate
from tui_markov.progress import Progress, share, silent
from tui_markov.reading.document import check_size
from tui_markov.reading.formats import check_format
from tui_markov.text import one_line

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus

_Reader = Callable[[Progress], "Corpus"]
_CHAPTER = re.compile(r"(?:volume|chapter) \w+")
_GENERIC_NAMES = ("", "chat", "result", "messages", "message_1")
"""File names that chat exports use for every chat, and so make poor names for a corpus."""


def fetch(
    sources: Sequence[str],
    *,
    format: str | None = None,
    column: str | None = None,
    chat: str | None = None,
    progress: Progress = silent,
) -> "Corpus":
    """Read or download the sources, in order. Nothing is stored."""
    check_format(format)
    paths = [path for source in sources if (path := _local(source))]
    if len(paths) == len(sources):
        corpus = reading.read_paths(paths, format=format, column=column, progress=progress)
    else:
        corpus = _joined([_reader(source, format, column) for source in sources], progress)
    return corpus if chat is None else only_chat(corpus, chat)


def book_for(source: str) -> CatalogueEntry | None:
    """The book of the catalogue that `fetch` would download for this source, if any."""
    offered = catalogue().get(names.folded(source))
    return offered if offered and offered.downloads else None


def suggest_name(sources: Sequence[str], corpus: "Corpus", *, one_chat: bool = False) -> str:
    """A valid name: the first file's or folder's, or the title if `one_chat` was chosen."""
    if len(sources) == 1 and (book := book_for(sources[0])):
        return book.name
    path = _local(sources[0])
    title = (path.name if path.is_dir() else path.stem) if path else ""
    if one_chat or names.slug(title) in _GENERIC_NAMES:
        title = corpus.title
    name = names.slug(title) or "text"
    if corpus.traits.has_messages and _holds_secret(title):  # such as a phone number for a name
        return f"chat-{zlib.crc32(name.encode()) % 0x10000:04x}"
    return f"my-{name}" if names.is_reserved(name) else name


def _holds_secret(title: str) -> bool:
    from tui_markov.redaction.labels import secret_kinds

    return bool(secret_kinds([one_line(title)]))


def _local(source: str) -> Path | None:
    """The source as a file or a folder, if it is one."""
    if source == "-" or is_remote(source) or book_for(source):
        return None
    if not os.path.lexists(os.path.expanduser(source)):  # noqa: PTH111
        return None
    path = existing_path(source)
    return path if path.is_file() or path.is_dir() else None


def _reader(source: str, format: str | None, column: str | None) -> _Reader:
    """A function that reads the source. A mistyped path is refused now, before any download."""
    if book := book_for(source):
        return partial(_read_book, book)
    if is_remote(source):
        from tui_markov.library.web import read_source

        return partial(read_source, source, format, column)
    return locate(_local(source) or source, format=format, column=column).read_copy


def _read_book(book: CatalogueEntry, progress: Progress) -> "Corpus":
    from tui_markov.library.web import mirrored, read_source

    def read(source: str, progress: Progress) -> "Corpus":
        edition = read_source(mirrored(source), None, None, progress)
        if source in book.bounds:
            edition = _between(edition, *book.bounds[source])
        return _without(edition, book.omit)

    try:
        corpus = _joined([partial(read, source) for source in book.downloads], progress)
    except CorpusError as error:
        raise CorpusError(
            f"{error}\nUse a copy of your own with `tui-markov add FILE --name {book.name}`. "
            "big-brother is ready now, and needs no network."
        ) from error
    return replace(corpus, title=book.title)


def _between(book: "Corpus", first_words: str, last_words: str) -> "Corpus":
    """Cut what stands before and after the novel. Where words are not found, nothing is cut."""
    texts = [_words(text) for text in book.texts()]
    first_words, last_words = _words(first_words), _words(last_words)
    start = min((n for n, text in enumerate(texts) if text.startswith(first_words)), default=0)
    stop = max((n + 1 for n, text in enumerate(texts) if text.endswith(last_words)), default=None)
    while start and _CHAPTER.fullmatch(texts[start - 1]):
        start -= 1
    if start and not _CHAPTER.fullmatch(texts[start]):
        # The first chapter has no heading, so it was read as part of the preface's section.
        places, first = list(book.places), book.place_ids[start]
        places[first] = places[first]._replace(section="")
        book = replace(book, places=places)
    return book.edited(dict.fromkeys([*range(start), *range(stop or len(book), len(book))], ""))


def _without(book: "Corpus", openings: Sequence[str]) -> "Corpus":
    """Drop the passages that open with one of these phrases."""
    phrases = tuple(map(_words, openings))
    texts = book.texts() if phrases else []
    return book.edited({n: "" for n, text in enumerate(texts) if _words(text).startswith(phrases)})


def _words(text: str) -> str:
    """The text without capitals and punctuation, in which editions differ."""
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def _joined(readers: Sequence[_Reader], progress: Progress) -> "Corpus":
    from tui_markov.corpus import Corpus

    if len(readers) == 1:
        return readers[0](progress)
    parts: list[Corpus] = []
    for number, read in enumerate(readers):
        parts.append(read(share(progress, number, len(readers))))
        check_size(sum(len(part.data) for part in parts), "Together, the text")
    return Corpus.join(parts, ", ".join(part.title for part in parts[:3]))
