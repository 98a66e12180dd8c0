"""Parse JSON, and say where it is broken or not what was expected."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tui_markov.errors import CorpusError
from tui_markov.reading.document import Document, check_count

_NOT_SPACE = re.compile(r"[^\s;]")
_ASSIGNMENT = re.compile(r"\s*+[\w.]++ *+=\s*+")
"""X's archive is JavaScript that gives its JSON a name."""
_DECODER = json.JSONDecoder(strict=False)


def parse_all(document: Document) -> list[Any]:
    """Every value in the text: one in JSON, and one a line in JSON Lines."""
    text = document.text
    check_count(text.count(","), "values", document.name)
    start = assignment.end() if (assignment := _ASSIGNMENT.match(text)) else _end_of_space(text, 0)
    values: list[Any] = []
    try:
        while start < len(text):
            if len(values) % 4096 == 0:
                document.progress("Reading", None)
            value, start = _DECODER.raw_decode(text, start)
            values.append(value)
            start = _end_of_space(text, start)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise CorpusError(
            f"{document.name} is not valid JSON: {cause}. "
            "Export it again, or use --format text to read it as it is."
        ) from error
    return values


def _end_of_space(text: str, start: int) -> int:
    return found.start() if (found := _NOT_SPACE.search(text, start)) else len(text)


@contextmanager
def expecting(what: str, document: Document) -> Iterator[None]:
    """Inside, JSON or CSV of another shape than expected is the user's mistake."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError, csv.Error) as error:
        raise CorpusError(
            f"{document.name} is not laid out as {what}. Export it again, or try another --format."
        ) from error
