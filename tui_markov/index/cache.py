"""Keep indexes on disk. One that is missing, damaged or out of date loads as None."""

import os
from contextlib import suppress
from pathlib import Path

from tui_markov import arrayfile
from tui_markov.index.index import Index
from tui_markov.library.origins import is_current
from tui_markov.paths import index_dir

_VERSION = 3
"""Raise this when a change to reading or indexing makes stored indexes wrong."""

_MAPPED = os.name != "nt"
"""Windows cannot delete a file that any process has mapped, so there an index is read."""


def load(name: str, fingerprint: str, tokenizer_name: str) -> Index | None:
    try:
        facts, arrays = arrayfile.load(_path(name, tokenizer_name), mapped=_MAPPED)
    except (OSError, arrayfile.DamagedFileError):
        return None
    if facts.get("key") != [_VERSION, name, fingerprint]:
        return None
    return Index.unpack(facts, arrays)


def save(name: str, fingerprint: str, index: Index) -> None:
    """Store an index, if there is room and its source has not changed or gone since it was read.

    A failure is ignored: it only makes the next start slower.
    """
    facts, arrays = index.pack()
    facts["key"] = [_VERSION, name, fingerprint]
    path = _path(name, index.tokenizer.name)
    with suppress(OSError):
        arrayfile.save(path, facts, arrays, wanted=lambda: is_current(name, fingerprint))
        if path.exists():
            for superseded in path.parent.glob(f"{path.stem}.*.partial"):
                superseded.unlink()


def _path(name: str, tokenizer_name: str) -> Path:
    return index_dir(name) / f"{tokenizer_name}.index"
