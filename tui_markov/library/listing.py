"""The library as people see it: the catalogue and the stored corpora, in one list."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlsplit

from tui_markov.errors import CorpusError, suggestion
from tui_markov.kinds import TRAITS
from tui_markov.library import names, storage
from tui_markov.library.catalogue import CatalogueEntry, catalogue
from tui_markov.reading import LABELS
from tui_markov.text import counted, one_line

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus

_SAMPLE_BYTES = 400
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
    offered = {name: offered_entry(entry) for name, entry in catalogue().items()}
    return [*(offered | {each.name: _listed(each) for each in storage.everything()}).values()]


def offered_entry(offered: CatalogueEntry) -> Entry:
    source = notice = ""
    if offered.downloads:
        source = urlsplit(offered.downloads[0]).hostname or "www.gutenberg.org"
        notice = offered.notice or _GUTENBERG_NOTICE.format(title=offered.title)
    return Entry(
        offered.name,
        offered.title,
        offered.description,
        "ready" if offered.built_in else "download",
        offered.words,
        source=source,
        notice=notice,
        prompts=tuple(offered.prompts),
    )


def stored_entry(name: str, label: storage.Label) -> Entry:
    offered = catalogue().get(name)
    # A chat with a friend called Alice is not the book.
    if offered and TRAITS[label.kind].may_be_book:
        title, description, prompts = offered.title, offered.description, tuple(offered.prompts)
        return Entry(name, title, description, words=label.words, removable=True, prompts=prompts)
    title = label.title if names.slug(label.title) == name else name
    description = _description(label.kind, label.format)
    return Entry(name, title, description, words=label.words, own=True, removable=True)


def summary(corpus: "Corpus") -> str:
    """Say what was found: `WhatsApp chat: 120 passages, 900 words, 3 speakers`."""
    speakers = sum(speaker is not None for speaker in corpus.speakers)
    length = ("word", corpus.words) if corpus.spaced else ("character", corpus.characters)
    counts = [("passage", len(corpus)), length, ("speaker", speakers)]
    found = [counted(n, noun) for noun, n in counts if n]
    return f"{_description(corpus.kind, corpus.format)}: {', '.join(found)}"


def samples(corpus: "Corpus") -> list[str]:
    """Three passages from all through the text, each on one line after its speaker."""
    import numpy as np

    from tui_markov.corpus import Role

    boundaries = np.flatnonzero(corpus.data == 0)
    numbers = np.flatnonzero(corpus.roles == Role.TEXT)
    lines = []
    for third in filter(len, np.array_split(numbers, 3)):
        near_middle = third[len(third) // 2 :][:5]
        lengths = np.diff(boundaries)[near_middle].clip(max=_SAMPLE_BYTES // 10)
        number = near_middle[lengths.argmax()]  # "ok" would show nothing
        start, stop = boundaries[number : number + 2].tolist()
        speaker = corpus.speakers[corpus.speaker_ids[number]]
        text = one_line(corpus.text(start + 1, min(stop, start + _SAMPLE_BYTES)))
        lines.append(f"{speaker.name}: {text}" if speaker else text)
    return lines


def near_miss(name: str) -> str:
    """Suggest the corpus that was meant, or say how to see them all."""
    known = [*catalogue(), *(stored.name for stored in storage.everything())]
    return suggestion(name, known) or " `tui-markov list` shows the library."


def _description(kind: str, format: str) -> str:
    return TRAITS[kind].description or LABELS.get(format, format)


def _listed(stored: storage.Stored) -> Entry:
    """A file that cannot be opened is still listed, so that it can be removed."""
    try:
        return stored_entry(stored.name, stored.label())
    except CorpusError as error:
        return Entry(stored.name, stored.name, str(error), own=True, removable=True)
