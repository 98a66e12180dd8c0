"""JSON and JSON Lines: every record in the file, wherever it is nested."""

import re
from typing import Any

from tui_markov.corpus import Corpus
from tui_markov.reading.document import Document
from tui_markov.reading.json_values import expecting, parse_all
from tui_markov.reading.tables.columns import is_known_name, is_text_name
from tui_markov.reading.tables.table import Table, read_table

_Record = dict[str, str]
_ITEMS = "items"
"""The column of the strings that have no field's name, such as those in a list of lists."""
_THREAD = re.compile(r"(?i)replies|comments|children|answers|responses|messages|posts")
"""What a record with a text of its own calls a list of further texts. Its other lists are facts."""


def read(document: Document, format: str = "json") -> Corpus:
    values = parse_all(document)
    finder = _RecordFinder(document)
    with expecting("a list of records", document):
        if len(values) > 1 or format == "jsonl":
            format = "jsonl"
            finder.add_rows(values, _ITEMS, {})
        else:
            finder.add_wrapped(values[0], _ITEMS)
    records = finder.records
    names = list(dict.fromkeys(name for record in records for name in record))
    if not document.column:
        names = _merge_text_columns(names, records)

    def column(number: int, step: int) -> list[str]:
        return [record.get(names[number], "") for record in records[::step]]

    return read_table(Table(names, len(records), column), document, format)


class _RecordFinder:
    """Turns nested values into flat records, in the order of the file."""

    def __init__(self, document: Document) -> None:
        self.records: list[_Record] = []
        self._document = document

    def add_wrapped(self, value: Any, name: str) -> None:
        """Add what lies outside any list, where objects such as `{"data": ...}` group things."""
        name = name if self._is_text(name) else _ITEMS
        if not isinstance(value, dict):
            self.add_rows(value if isinstance(value, list) else [value], name, {})
            return
        inner = {key: cell for key, cell in value.items() if isinstance(cell, dict | list)}
        if rows := self._rows_of_columns(value) or _by_id(value):
            self.add_rows(rows, name, {})
        elif any(self._is_text(key) and isinstance(cell, str) for key, cell in value.items()):
            lists = [cell for cell in inner.values() if isinstance(cell, list) and len(cell) > 1]
            parts = [rows for rows in lists if self._hold_text(rows)]
            self.add_rows(parts or [value], name, {})
        elif inner:
            for key, cell in inner.items():
                self.add_wrapped(cell, key if name == _ITEMS else name)
        elif any(map(is_known_name, value)):
            self.add_rows([value], name, {})
        else:
            self.add_rows(list(value.values()), name, {})

    def add_rows(self, rows: list[Any], name: str, around: _Record) -> None:
        """`around` has the fields, such as the speaker, of the record that holds these rows."""
        header = rows[0] if rows and isinstance(rows[0], list) else []
        if any(isinstance(key, str) and self._is_text(key) for key in header):
            rows = [dict(zip(header, row, strict=False)) for row in rows[1:]]
        for row in self._document.watch(rows) if len(rows) > 999 else rows:
            if isinstance(row, str):
                self.records.append(around | {name: row})
            elif isinstance(row, list):
                self.add_rows(row, name, around)
            elif isinstance(row, dict) and len(row) == 1 and (groups := _groups(row)):
                self.add_rows(groups, name, around)
            elif isinstance(row, dict):
                self._add_record(row, around)

    def _add_record(self, row: dict[str, Any], around: _Record) -> None:
        record: _Record = {}
        lists = _flatten(row, "", record)
        self.records.append(around | record if around else record)
        if not lists:
            return
        has_text = any(map(self._is_text, record))
        shared = {} if has_text else around | {k: v for k, v in record.items() if is_known_name(k)}
        for name, rows in lists:
            if not has_text or _THREAD.fullmatch(name.rpartition(".")[2]):
                self.add_rows(rows, name, shared)

    def _rows_of_columns(self, value: dict[str, Any]) -> list[Any]:
        """The rows of a table that is stored a column at a time, as pandas does."""
        columns = [list(c.values()) if isinstance(c, dict) else c for c in value.values()]
        is_flat = all(
            isinstance(c, list) and c and not isinstance(c[0], dict | list) for c in columns
        )
        if is_flat and len(set(map(len, columns))) == 1 and any(map(self._is_text, value)):
            return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
        return []

    def _hold_text(self, rows: list[Any]) -> bool:
        return isinstance(rows[0], dict) and any(map(self._is_text, rows[0]))

    def _is_text(self, name: str) -> bool:
        if column := self._document.column:
            return column.casefold() in (name.casefold(), name.rpartition(".")[2].casefold())
        return is_text_name(name)


def _by_id(value: dict[str, Any]) -> list[Any]:
    """The values of an object that is a collection of like records, or else nothing."""
    first = next(iter(value.values()), None)
    if len(value) < 2 or not isinstance(first, dict):
        return []
    alike = all(
        isinstance(cell, dict) and 2 * len(cell.keys() & first) > len(first)
        for cell in value.values()
    )
    return list(value.values()) if alike and not any(map(is_known_name, value)) else []


def _flatten(row: dict[str, Any], prefix: str, record: _Record) -> list[tuple[str, list[Any]]]:
    """Put the strings in `record`, under names such as `author.name`, and return the lists."""
    lists = []
    for name, cell in row.items():
        if isinstance(cell, str):
            record[prefix + name] = cell
        elif not cell:
            continue
        elif isinstance(cell, list):
            lists.append((prefix + name, cell))
        elif not isinstance(cell, dict):
            continue
        elif rows := _by_id(cell) or _groups(cell):
            lists.append((prefix + name, rows))
        else:
            lists += _flatten(cell, f"{prefix}{name}.", record)
    return lists


def _groups(value: dict[str, Any]) -> list[Any]:
    """The lists of an object that only sorts things under headings, or else nothing."""
    is_grouping = all(isinstance(cell, list) for cell in value.values())
    return list(value.values()) if is_grouping and not any(map(is_known_name, value)) else []


def _merge_text_columns(names: list[str], records: list[_Record]) -> list[str]:
    """Posts may have a `text` and comments a `body`. If no record has both, they are one column."""
    first, *others = [name for name in names if "." not in name and is_text_name(name)] or [""]
    merged = {first, *others}
    if not others or any(len(merged & record.keys()) > 1 for record in records):
        return names
    for record in records:
        for name in merged & record.keys():
            record[first] = record.pop(name)
    return [name for name in names if name not in others]
