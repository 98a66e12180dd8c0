"""CSV, with any usual delimiter, and perhaps a title above the header or no header at all."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from tui_markov.corpus import MAX_BYTES, Corpus
from tui_markov.errors import CorpusError
from tui_markov.reading.document import Document
from tui_markov.reading.tables.columns import is_known_name, is_text_name
from tui_markov.reading.tables.table import Table, read_table

_Row = list[str]
_NO_DELIMITER = "\x1f"
_SAMPLE = 30_000
_VALUE = re.compile(r"\W*\d[\d\W]*|.* .*[.!]|.{50,}", re.DOTALL)


def matches(text: str) -> bool:
    """Whether the content alone says CSV: a header, and a telling name or even rows."""
    delimiter, rows = _dialect(text)
    header = _header(rows, None)
    if delimiter == _NO_DELIMITER or header is None or header + 1 == len(rows):
        return False
    is_terse = all(name.count(" ") < 2 and name[:1] != " " for name in rows[header])
    is_grid = len(rows) > 5 and len(rows[header]) > 2 and len(set(map(len, rows[:-1]))) == 1
    reach = [len(row) >= len(rows[header]) for row in rows[header + 1 :]]
    is_filled = 2 * sum(reach) >= len(reach)  # which prose with a few tabs in it is not
    return is_terse and (is_grid or (is_filled and any(map(is_known_name, rows[header]))))


def has_header(text: str) -> bool:
    _, rows = _dialect(text)
    is_grid = len(rows) > 2 and len(set(map(len, rows))) == 1 and rows[1][1:2] != [""]
    is_terse = is_grid and not any(cell[:1] == " " for cell in rows[0]) and bool(rows[0][-1])
    return is_terse or (len(rows) > 1 and _is_header(rows[0], None))


def read(document: Document) -> Corpus:
    delimiter, sample = _dialect(document.text)
    rows = _all_rows(document, delimiter)
    header = _header(sample, document.column)
    if header is None:
        names = [str(number + 1) for number in range(max(map(len, sample), default=1))]
    else:
        names = [name.strip() or str(number) for number, name in enumerate(rows[header], 1)]
        rows = [row for row in rows[header + 1 :] if row != rows[header]]

    def column(number: int, step: int) -> list[str]:
        if number == len(names) - 1:  # a delimiter that was left unquoted belongs to the text
            return [delimiter.join(filter(None, row[number:])) for row in rows[::step]]
        return [row[number] if number < len(row) else "" for row in rows[::step]]

    return read_table(Table(names, len(rows), column), document, "csv")


def _all_rows(document: Document, delimiter: str) -> list[_Row]:
    lines = document.text.splitlines(keepends=True)
    reader = _reader(document.watch(lines), delimiter, document.text, strict=True)
    try:
        return list(_filled(reader))
    except csv.Error as error:
        if delimiter in ("\t", _NO_DELIMITER):  # such files often leave quotes as they are
            return list(_filled(line.rstrip("\n").split(delimiter) for line in lines))
        raise CorpusError(
            f"{document.name} has a misplaced or unclosed quote, at or before line "
            f"{reader.line_num}. Correct it, or use --format lines."
        ) from error


def _reader(lines: Iterable[str], delimiter: str, text: str, strict: bool = False) -> Any:
    csv.field_size_limit(MAX_BYTES)
    is_padded = f'{delimiter} "' in text[:_SAMPLE]
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=is_padded, strict=strict)


def _filled(rows: Iterable[_Row]) -> Iterator[_Row]:
    return (row for row in rows if "".join(row).strip())


def _dialect(text: str) -> tuple[str, list[_Row]]:
    """The delimiter that gives the most even rows, and the first of those rows."""
    head = text[:_SAMPLE]
    lines = head.splitlines(keepends=True)
    samples = {
        delimiter: list(islice(_filled(_reader(lines, delimiter, text)), 60))
        for delimiter in (_NO_DELIMITER, *filter(head.__contains__, "\t;|,"))
    }
    return max(samples.items(), key=lambda sample: _fitness(sample[1]))


def _fitness(rows: list[_Row]) -> tuple[int, float]:
    """How telling a header comes out, and the share of rows that have the usual width."""
    [(width, count)] = Counter(map(len, rows)).most_common(1) or [(1, 0)]
    if width == 1:
        return int(bool(rows) and len(rows[0]) == 1 and is_text_name(rows[0][0])), 0.4
    if any(len(row) > 1 and _is_header(row, None) for row in rows[:10]):
        return 2, count / len(rows)
    in_sentences = all(cell.startswith(" ") for row in rows for cell in row[1:])
    return 0, 0 if in_sentences else count / len(rows)


def _header(rows: list[_Row], column: str | None) -> int | None:
    """The row with a telling name, or else the first that is as full as the data but is none."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if max(filled, default=0) < 2:
        return 0 if rows and _is_header(rows[0], column) else None
    for number, row in enumerate(rows[:10]):
        if filled[number] > 1 and _is_header(row, column):
            return number
    [(usual, _)] = Counter(filled).most_common(1)
    first = next(number for number, count in enumerate(filled) if count >= usual)
    repeats = any(
        a == b != "" for row in rows[first + 1 :] for a, b in zip(row, rows[first], strict=False)
    )
    return None if repeats or _is_data(rows[first]) else first


def _is_header(row: _Row, column: str | None) -> bool:
    return column in row or (any(map(is_known_name, row)) and not _is_data(row))


def _is_data(row: _Row) -> bool:
    return any(_VALUE.fullmatch(cell[:60]) for cell in row)
