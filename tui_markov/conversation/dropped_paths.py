"""Recognise files that were dropped on the terminal, which pastes their paths."""

import os
import shlex
from contextlib import suppress
from pathlib import Path


def dropped_paths(pasted: str) -> list[Path]:
    """The files that a terminal names when they are dropped on it: bare, quoted or as URLs."""
    readings = [pasted.strip().splitlines()]
    with suppress(ValueError):
        readings.append(shlex.split(pasted, posix=os.name != "nt") if len(pasted) < 20_000 else [])
    for names in readings:
        with suppress(OSError, ValueError, RuntimeError):
            if names and all(p.is_absolute() and p.name and p.exists() for p in map(_path, names)):
                return [_path(name) for name in names]
    return []


def _path(name: str) -> Path:
    if name.startswith("file://"):
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        return Path(url2pathname(urlsplit(name).path))
    return Path(name.strip('"')).expanduser()
