"""Keep indexes on disk. One that is missing, damaged or out of date loads as None."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from tui_markov import arrayfile
from tui_markov.arrayfile import Arrays
from tui_markov.index.index import Index
from tui_markov.library.origins import is_current
from tui_markov.paths import index_dir

_VERSION = 4
"""Raise this when a change to reading or indexing makes stored indexes wrong."""

_MAPPED = os.name != "nt"
"""Windows cannot delete a file that any process has mapped, so there an index is read."""


def load(name: str, fingerprint: str, tokenizer_name: str) -> Index | None:
    if (stored := load_arrays(name, fingerprint, tokenizer_name)) is None:
        return None
    index = Index.unpack(*stored)
    index.cache_key = name, fingerprint
    return index


def save(name: str, fingerprint: str, index: Index) -> None:
    index.cache_key = name, fingerprint
    save_arrays(name, fingerprint, index.tokenizer.name, *index.pack())


def load_arrays(name: str, fingerprint: str, stem: str) -> tuple[dict[str, Any], Arrays] | None:
    """One file of a corpus's folder: an index, or tables that were made from one."""
    try:
        facts, arrays = arrayfile.load(_path(name, stem), mapped=_MAPPED)
    except (OSError, arrayfile.DamagedFileError):
        return None
    return (facts, arrays) if facts.get("key") == [_VERSION, name, fingerprint] else None


def save_arrays(
    name: str, fingerprint: str, stem: str, facts: dict[str, Any], arrays: Arrays
) -> None:
    """Store a file, if there is room and its source has not changed or gone since it was read.

    A failure is ignored: it only makes the next start slower.
    """
    facts, path = facts | {"key": [_VERSION, name, fingerprint]}, _path(name, stem)
    with suppress(OSError):
        arrayfile.save(path, facts, arrays, wanted=lambda: is_current(name, fingerprint))
        if path.exists():
            for superseded in path.parent.glob(f"{path.stem}.*.partial"):
                superseded.unlink()


def _path(name: str, stem: str) -> Path:
    return index_dir(name) / f"{stem}.index"
