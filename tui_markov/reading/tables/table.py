"""Make a corpus of a table, whether it came from CSV or from JSON."""

from collections.abc import Callable, Iterable
from itertools import repeat
from typing import NamedTuple

from tui_markov.corpus import Corpus
from tui_markov.errors import CorpusError
from tui_markov.reading.books.songs import without_section_tags
from tui_markov.reading.chats import markup
from tui_markov.reading.chats.messages import add_messages
from tui_markov.reading.document import Document
from tui_markov.reading.lines import MANY_NAMES, are_names
from tui_markov.reading.passages import Passages
from tui_markov.reading.tables.columns import is_text_name, speaker_column, text_column

_MOST_COLUMNS = 500


class Table(NamedTuple):
    """Named columns of equal length."""

    names: list[str]
    length: int
    column: Callable[[int, int], list[str]]
    """Takes a column's number and a step, and gives its cell in every so-manyth row."""


def read_table(table: Table, document: Document, format: str) -> Corpus:
    names = table.names[:_MOST_COLUMNS]
    step = table.length // 500 + 1
    step += step % 2 == 0 or step % 3 == 0  # so that rows of kinds that take turns all show
    samples = [table.column(number, step) for number in range(len(names))]
    text = text_column(names, samples, document)
    speaker = speaker_column(names, samples, text)
    cells = list(filter(None, samples[text]))
    is_chosen = document.column is not None or is_text_name(names[text])
    if not is_chosen and 30 * step * sum(map(len, cells)) < len(document.text):
        raise CorpusError(
            f"{document.name} is mostly records, with no column of text. "
            "To learn one of its columns all the same, choose it with --column."
        )
    if is_text_name(names[text]) and len(names) > 1:
        is_names = table.length >= MANY_NAMES and speaker is None and are_names(cells)
    else:
        is_names = are_names(cells, most_words=3)
    texts: Iterable[str] = document.watch(table.column(text, 1))
    title = next((n for n, name in enumerate(names) if name.lower() == "title"), text)
    only_titled = sum(bool(a and not b) for a, b in zip(samples[title], samples[text], strict=True))
    if not document.column and 2 * only_titled > len(cells):  # as on Reddit, where many posts are
        texts = map("\n".join, zip(table.column(title, 1), texts, strict=True))
    if markup.is_html(cells):
        texts = map(markup.from_html, texts)
    if any("\n" in cell for cell in cells):
        texts = map(without_section_tags, texts)
    speakers = table.column(speaker, 1) if speaker is not None and not is_names else repeat(None)
    passages = Passages(document.title)
    add_messages(passages, zip(speakers, texts, strict=False))
    if is_names or passages.has_speakers:
        return passages.corpus("names" if is_names else "chat", format)
    return passages.corpus("prose" if sum(map(len, cells)) > 300 * len(cells) else "lines", format)
