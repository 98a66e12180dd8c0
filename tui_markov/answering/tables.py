"""Make a corpus's tables once, and keep them: in memory, and on disk beside a cached index.

After a corpus has learned messages, its tables are those of the original with the messages added.
"""

import threading
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tui_markov.answering.cues import Cues
from tui_markov.answering.related import Closeness
from tui_markov.answering.usage import Usage
from tui_markov.answering.words import Words
from tui_markov.arrayfile import Arrays
from tui_markov.index.arrays import Ints
from tui_markov.index.cache import load_arrays, save_arrays
from tui_markov.index.index import Index

_WORD_ARRAYS = ("ends", "stems", "breaks", "clause_starts", "sayable")
_CUE_ARRAYS = ("moves", "covering", "lasts")
_LEAST_TOKENS_ON_DISK = 20_000  # for fewer, making the tables takes no longer than saving them


class Tables(NamedTuple):
    """The fields of a `PreparedCorpus`. None refers to the index, so it can be freed."""

    words: Words
    usage: Usage
    cues: Cues
    closeness: Closeness
    frames: dict[str, Ints]


_by_index: WeakKeyDictionary[Index, Tables] = WeakKeyDictionary()
_lock = threading.RLock()


def tables_of(index: Index) -> Tables:
    with _lock:
        if index not in _by_index:
            _by_index[index] = _loaded_or_made(index)
        return _by_index[index]


def _loaded_or_made(index: Index) -> Tables:
    if not index.cache_key or len(index.ids) < _LEAST_TOKENS_ON_DISK:
        return _made(index)
    stem = f"{index.tokenizer.name}-tables"
    if (stored := load_arrays(*index.cache_key, stem)) and stored[0].get("code") == _code():
        return _unpacked(index, stored[1])
    tables = _made(index)
    save_arrays(*index.cache_key, stem, {"code": _code()}, _packed(tables))
    return tables


def _made(index: Index) -> Tables:
    original, lexicon = index.settled_start, index.lexicon
    start = tables_of(original) if original and original.has_spoken_text else None
    if start and not len(start.words):
        start = None
    words = Words.of(index, start.words if start else None)
    usage = Usage(lexicon, words)
    cues = Cues.of(lexicon, words, usage, start.cues if start else None)
    closeness = Closeness.of(lexicon, start.closeness if start else None)
    return Tables(words, usage, cues, closeness, {})


def _packed(tables: Tables) -> Arrays:
    return {
        **{name: getattr(tables.words, name) for name in _WORD_ARRAYS},
        **{name: getattr(tables.cues, name) for name in _CUE_ARRAYS},
        "roles": tables.usage.roles,
        "ranks": tables.closeness.ranks,
    }


def _unpacked(index: Index, arrays: Arrays) -> Tables:
    ends, stems, breaks, clause_starts, sayable = (arrays[name] for name in _WORD_ARRAYS)
    words = Words(ends, stems, breaks, clause_starts, sayable, index.lexicon.counts)
    usage = Usage(index.lexicon, words)
    usage.roles = arrays["roles"]
    cues = Cues(*(arrays[name] for name in _CUE_ARRAYS))
    return Tables(words, usage, cues, Closeness(arrays["ranks"]), {})


@cache
def _code() -> int:
    """In a checkout, the code and the data that make the tables change while the version stays."""
    files = sorted(file for file in Path(__file__).parent.iterdir() if file.is_file())
    return zlib.crc32(repr([(file.name, file.stat().st_size) for file in files]).encode())
