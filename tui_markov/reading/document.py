"""What a reader is given, and the two refusals that all readers share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from tui_markov.errors import CorpusError
from tui_markov.progress import Progress, silent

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

    def watch(self, items: Sequence[_Item]) -> Iterator[_Item]:
        """Go through the items, reporting progress."""
        for start in range(0, len(items), _ITEMS_PER_REPORT):
            self.progress("Reading", start / len(items))
            yield from items[start : start + _ITEMS_PER_REPORT]


class NoTextError(CorpusError):
    """There is nothing to learn here. A folder or an archive passes over such a file."""


def check_size(size: int, name: str) -> None:
    from tui_markov.corpus import MAX_BYTES

    if size > MAX_BYTES:
        raise CorpusError(
            f"{name} is too large: a corpus may hold {MAX_BYTES / 1e6:g} MB of text. "
            "Use a part of it."
        )
