"""Passages that a program gives one by one. Each stays one passage, whatever is in it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from tui_markov.corpus import Corpus, Passage, Speaker
from tui_markov.errors import CorpusError, NotTextError
from tui_markov.kinds import Kind
from tui_markov.messages import LearnedMessage
from tui_markov.reading.document import EmptyError, check_count, check_size
from tui_markov.reading.formats import check_format
from tui_markov.reading.lines import MANY_NAMES, are_names
from tui_markov.reading.passages import Passages
from tui_markov.text import one_line

_KINDS: dict[str, Kind] = {"lines": "lines", "text": "prose", "play": "play", "code": "code"}
_SAMPLE = 1000  # passages, to tell a list of names


def read_items(
    items: Iterable[str | Passage], title: str, format: str | None, column: str | None
) -> Corpus:
    """With no format they are a list, or a chat if any has a speaker. Blank ones are left out."""
    check_format(format)
    if column is not None or format not in (None, *_KINDS):
        raise CorpusError(
            f"Separate passages take no column, and no format but {', '.join(_KINDS)}. "
            "To read a file's format, give its text as one string."
        )
    passages, size, sample = Passages(title := one_line(title)), 0, list[str]()
    for text, speaker in _messages(items):
        passages.add(text, Speaker(speaker) if speaker else None)
        check_size(size := size + len(text), title)
        check_count(len(passages), "passages", title)
        if text and len(sample) < _SAMPLE:
            sample.append(text)
    if not len(passages):
        raise EmptyError(f"{title} has no passage with any text. Give at least one.")
    corpus = passages.corpus(_KINDS[format or "lines"], format or "lines")
    if corpus.kind == "lines" and len(corpus) >= MANY_NAMES and are_names(sample):
        return replace(corpus, kind="names")
    return replace(corpus, kind="chat") if passages.has_speakers and not format else corpus


def _messages(items: Iterable[str | Passage]) -> Iterator[LearnedMessage]:
    if isinstance(items, bytes | bytearray | Mapping) or not isinstance(items, Iterable):
        raise NotTextError(
            f"The text must be one str or an iterable of them, not {type(items).__name__}. "
            "Decode bytes first, and give a path to `Model.open`."
        )
    for number, item in enumerate(items):
        if isinstance(item, Passage):
            yield LearnedMessage.checked(item.text, item.speaker.name if item.speaker else None)
        elif isinstance(item, str):
            yield LearnedMessage.checked(item, None)
        else:
            raise NotTextError(
                f"The passage at index {number} is of type {type(item).__name__}, not str. "
                "Give the text of each passage, and leave out those that have none."
            )
