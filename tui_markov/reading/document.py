"""What a reader is given, and the limits and refusals that all readers share."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any, NamedTuple, TypeVar

from tui_markov.errors import CorpusError
from tui_markov.progress import Progress, silent
from tui_markov.text import one_line

MAX_ITEMS = 20_000_000
"""The most lines, JSON values or tags in a file, and the most passages in a corpus."""
MAX_DEPTH = 1000
"""How deep tags may be nested."""

_Item = TypeVar("_Item")
_ITEMS_PER_REPORT = 4096


class Document(NamedTuple):
    """A text to be read, with its name and title."""

    text: str
    """Printable, with `\\n` line ends."""
    name: str
    """What messages call it: the file's name."""
    title: str
    column: str | None = None
    progress: Progress = silent
    beside: Callable[[str], Any] = lambda path: None
    """Takes a path relative to this file, and gives the JSON there, or None if there is none."""

    def named(self, name: str) -> "Document":
        """The document of another file, which has yet to get its text."""
        name = one_line(name)
        return self._replace(text="", name=name, title=PurePath(name).stem or name)

    def watch(self, items: Sequence[_Item]) -> Iterator[_Item]:
        """Go through the items, reporting progress."""
        for start in range(0, len(items), _ITEMS_PER_REPORT):
            self.progress("Reading", start / len(items))
            yield from items[start : start + _ITEMS_PER_REPORT]


class EmptyError(CorpusError):
    """A file holds no text, so a folder loses nothing by passing over it."""


class TooLargeError(CorpusError):
    """The input is past a limit on size. This refuses the whole folder or archive that it is in."""


def check_size(size: int, name: str) -> None:
    from tui_markov.corpus import MAX_BYTES

    if size > MAX_BYTES:
        raise TooLargeError(
            f"{name} is too large: a corpus may hold {MAX_BYTES / 1e6:g} MB of text. "
            "Use a part of it."
        )


def check_count(count: int, items: str, name: str) -> None:
    if count > MAX_ITEMS:
        raise TooLargeError(
            f"{name} is too large: it has over {MAX_ITEMS:,} {items}. Use a part of it."
        )


def check_depth(depth: int, name: str) -> None:
    if depth > MAX_DEPTH:
        raise CorpusError(
            f"{name} has tags nested over {MAX_DEPTH:,} deep. Save it as plain text first."
        )


def unreadable(path: Path | str, error: OSError) -> CorpusError:
    return CorpusError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.")
