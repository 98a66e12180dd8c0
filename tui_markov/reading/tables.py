"""Make a corpus of a table, whether it came from CSV or from JSON."""

from collections.abc import Callable
from typing import NamedTuple

from tui_markov.corpus import Corpus
from tui_markov.reading import discord
from tui_markov.reading.columns import is_text_name, speaker_column, text_column
from tui_markov.reading.document import Document
from tui_markov.reading.lines import MANY_NAMES, are_names
from tui_markov.reading.messages import chat
from tui_markov.reading.passages import Passages
from tui_markov.text import printable

_MOST_COLUMNS = 500


class Table(NamedTuple):
    """Named columns of equal length."""

    names: list[str]
    length: int
    column: Callable[[int, int], list[str]]
    """Takes a column's number and a step, and gives its cell in every so-manyth row."""


def read_table(table: Table, document: Document, format: str) -> Corpus:
    names = table.names[:_MOST_COLUMNS]
    samples = [table.column(number, table.length // 500 + 1) for number in range(len(names))]
    text = text_column(names, samples, document)
    speaker = speaker_column(names, samples, text)
    texts = table.column(text, 1)
    if is_text_name(names[text]) and len(names) > 1:
        is_names = len(texts) >= MANY_NAMES and speaker is None and are_names(samples[text])
    else:
        is_names = are_names(samples[text], most_words=3)
    if speaker is not None and not is_names:
        rows = zip(table.column(speaker, 1), document.watch(texts), strict=True)
        if discord.has_columns(names):
            return discord.from_rows(rows, document.title)
        return chat(rows, document.title, format)
    passages = Passages(document.title)
    for cell in document.watch(texts):
        passages.add(cell if cell.isprintable() else printable(cell))
    is_long = sum(map(len, samples[text])) > 300 * len(samples[text])
    return passages.corpus("names" if is_names else "prose" if is_long else "lines", format)
