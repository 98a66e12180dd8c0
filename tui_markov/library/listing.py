"""The library as people see it: the catalogue and the stored corpora, in one list."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlsplit

from tui_markov.errors import CorpusError, suggestion
from tui_markov.library import names, shelf
from tui_markov.library.catalogue import Listing, catalogue
from tui_markov.reading import LABELS

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus

_GUTENBERG_NOTICE = (
    "{title} comes from Project Gutenberg (www.gutenberg.org). "
    "It is in the public domain in the United States."
)


@dataclass(frozen=True)
class Entry:
    """One corpus in the list."""

    name: str
    title: str
    description: str
    state: Literal["ready", "download"] = "ready"
    words: int | None = None
    own: bool = False
    """It is the user's, and so can be renamed."""
    removable: bool = False
    source: str = ""
    """Where a download comes from."""
    notice: str = ""
    """What to tell the user before downloading."""
    prompts: tuple[str, ...] = ()


def entries() -> list[Entry]:
    """The catalogue in its own order, and then the user's corpora by name."""
    offered = {name: offered_entry(listing) for name, listing in catalogue().items()}
    return [*(offered | {each.name: _listed(each) for each in shelf.everything()}).values()]


def offered_entry(listing: Listing) -> Entry:
    source = notice = ""
    if listing.downloads:
        source = urlsplit(listing.downloads[0]).hostname or "www.gutenberg.org"
        notice = listing.notice or _GUTENBERG_NOTICE.format(title=listing.title)
    return Entry(
        listing.name,
        listing.title,
        listing.description,
        "ready" if listing.built_in else "download",
        listing.words,
        source=source,
        notice=notice,
        prompts=tuple(listing.prompts),
    )


def stored_entry(name: str, label: shelf.Label) -> Entry:
    listing = catalogue().get(name)
    # A chat with a friend called Alice is not the book.
    if listing and label.kind not in ("chat", "code", "names"):
        title, description, prompts = listing.title, listing.description, tuple(listing.prompts)
        return Entry(name, title, description, words=label.words, removable=True, prompts=prompts)
    title = label.title if names.slug(label.title) == name else name
    description = _description(label.kind, label.format)
    return Entry(name, title, description, words=label.words, own=True, removable=True)


def summary(corpus: "Corpus") -> str:
    """Say what was found: `WhatsApp chat: 120 passages, 900 words, 3 speakers`."""
    speakers = sum(speaker is not None for speaker in corpus.speakers)
    length = ("word", corpus.words) if corpus.spaced else ("character", corpus.characters)
    counts = [("passage", len(corpus)), length, ("speaker", speakers)]
    found = [f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in counts if n]
    return f"{_description(corpus.kind, corpus.format)}: {', '.join(found)}"


def near_miss(name: str) -> str:
    """Suggest the corpus that was meant, or say how to see them all."""
    known = [*catalogue(), *(stored.name for stored in shelf.everything())]
    return suggestion(name, known) or " `tui-markov list` shows the library."


def _description(kind: str, format: str) -> str:
    return "List of names" if kind == "names" else LABELS.get(format, format)


def _listed(stored: shelf.Stored) -> Entry:
    """A file that cannot be opened is still listed, so that it can be removed."""
    try:
        return stored_entry(stored.name, stored.label())
    except CorpusError as error:
        return Entry(stored.name, stored.name, str(error), own=True, removable=True)
