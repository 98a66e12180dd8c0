"""The ways in: text, bytes, and files or folders."""

from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from tui_markov.errors import CorpusError
from tui_markov.progress import Progress, silent
from tui_markov.reading.document import Document, check_size, unreadable
from tui_markov.reading.formats import check_format
from tui_markov.text import one_line, printable

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus


def read_text(
    text: str, *, title: str = "text", format: str | None = None, column: str | None = None
) -> "Corpus":
    from tui_markov.reading.recognition import read_as

    if not isinstance(text, str):
        raise TypeError(f"The text must be one str, not {type(text).__name__}.")
    document = _document(title, format, column, silent)
    check_size(len(text), document.name)
    return read_as(format, document._replace(text=printable(text)))


def read_bytes(
    data: bytes,
    *,
    name: str,
    format: str | None = None,
    column: str | None = None,
    progress: Progress = silent,
) -> "Corpus":
    """Read the content of a file. Its name hints at the format and gives the title."""
    from tui_markov.reading.containers.collection import read_file
    from tui_markov.reading.containers.files import File

    document = _document(name, format, column, progress).named(name)
    return read_file(File(document.name, len(data), lambda: BytesIO(data)), format, document)


def read_paths(
    paths: Sequence[Path],
    *,
    format: str | None = None,
    column: str | None = None,
    progress: Progress = silent,
) -> "Corpus":
    """Read files and folders into one corpus. A file that is named here must be readable."""
    from tui_markov.reading.containers.collection import read_named

    if not paths:
        raise CorpusError("There is nothing to read. Give a file or a folder.")
    names = [path.resolve().name if path.name in ("", "..") else path.name for path in paths]
    title = ", ".join(names[:3]) + ", …" * (len(names) > 3)
    document = _document(title, format, column, progress)
    namesakes = Counter(names)
    named = [
        (f"{path.parent.name}/{name}" if namesakes[name] > 1 else name, path)
        for name, path in zip(names, paths, strict=True)
    ]
    try:
        return read_named(named, format, document)
    except OSError as error:
        raise unreadable(error.filename or title, error) from error


def _document(
    title: str, format: str | None, column: str | int | None, progress: Progress
) -> Document:
    """From Python, a column's number may come as a number."""
    check_format(format)
    progress("Reading", None)
    title = one_line(title)
    return Document("", title, title, None if column is None else str(column), progress)
