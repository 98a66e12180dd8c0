"""Read an export whose messages are records of JSON or CSV, from a description of its fields."""

import csv
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache
from io import StringIO
from operator import methodcaller
from typing import Any
from unicodedata import normalize

from tui_markov.corpus import MAX_BYTES
from tui_markov.reading.chats.messages import Thread, Utterance
from tui_markov.reading.document import Document
from tui_markov.reading.json_values import parse_all

FieldSource = str | Callable[[Any], Any]
"""A path such as `author.name`, several of which `|` may part, or else a function of the record."""


@dataclass(frozen=True, eq=False)
class Records:
    """Where an export keeps its messages, and which of them to leave out."""

    text: FieldSource
    speaker: FieldSource = ""
    chats: Callable[[Any, Document], Any] = lambda export, _: [export]
    """Takes the whole file's value, and gives the record of each chat."""
    title: FieldSource = ""
    messages: FieldSource = "messages"
    time: FieldSource = ""
    """What to sort by, unless the oldest message comes first."""
    type: FieldSource = ""
    types: Collection[str] = ()
    """The values of `type` that people write. A message without one is kept too."""
    skip: FieldSource = ""
    """True for a message to leave out."""

    def __call__(self, document: Document) -> Iterator[Thread]:
        title, messages = _getter(self.title), _getter(self.messages)
        for chat in self.chats(_parsed(document), document):
            records = messages(chat) or []
            if self.time:
                time = _getter(self.time)
                records = sorted(records, key=lambda record: time(record) or 0)
            yield title(chat) or "", self._messages(records, document)

    def _messages(self, records: list[Any], document: Document) -> Iterator[Utterance]:
        text, speaker, type, skip = map(_getter, (self.text, self.speaker, self.type, self.skip))
        nobody = "" if self.speaker else None
        is_written = cache(lambda name: not name or _spelling(name) in self.types)
        for record in document.watch(records):
            if is_written(type(record)) and not skip(record) and (words := text(record)):
                yield speaker(record) or nobody, words


def _getter(field: FieldSource) -> Callable[[Any], Any]:
    if not isinstance(field, str):
        return field
    if not field:
        return lambda _: None
    if "|" in field:
        first, rest = map(_getter, field.split("|", 1))
        return lambda record: first(record) or rest(record)
    if "." in field:
        outer, inner = map(_getter, field.split(".", 1))
        return lambda record: inner(outer(record) or {})
    return methodcaller("get", field)


def _spelling(type: object) -> str:
    return normalize("NFKC", str(type)).strip(" .").casefold()


def _parsed(document: Document) -> Any:
    """The file's JSON, or its rows. A row's keys are in lower case, with only their letters."""
    text = document.text.lstrip()
    if not re.match(r'"?\w+"? ?[,;\t]', text):
        values = parse_all(document)
        return values[0] if len(values) == 1 else values
    csv.field_size_limit(MAX_BYTES)
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    header, *rows = csv.reader(StringIO(text), delimiter=delimiter)
    names = [re.sub(r"[\W_]", "", name.lower()) for name in header]
    return [dict(zip(names, row, strict=False)) for row in rows if row != header]
