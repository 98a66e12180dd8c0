"""Short strings that change whenever reading some files would give another corpus."""

import time
import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tui_markov.version import VERSION

_FINE_TICK_SECONDS = 0.02
_COARSE_TICK_SECONDS = 2.0  # FAT


def of_facts(*facts: object) -> str:
    """A fingerprint of these facts, and of the code that reads."""
    described = repr((_readers(), facts)).encode()
    return f"{VERSION}-{zlib.crc32(described):08x}{zlib.crc32(described[::-1]):08x}"


def of_files(files: Sequence[Path], *facts: object) -> str:
    """A fingerprint of these facts, and of the files' names, sizes and times of change."""
    states = [file.stat() for file in files]
    _wait_for_the_clock(max((max(s.st_mtime_ns, s.st_ctime_ns) for s in states), default=0))
    marks = [(s.st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino) for s in states]
    return of_facts([*map(str, files)], marks, *facts)


def _wait_for_the_clock(changed_ns: int) -> None:
    """Two edits within one tick of a file system's clock get the same time, so let it pass."""
    tick = _FINE_TICK_SECONDS if changed_ns % 10**9 else _COARSE_TICK_SECONDS
    age = (time.time_ns() - changed_ns) / 1e9
    if abs(age) < tick:
        time.sleep(tick - age)


@cache
def _readers() -> list[tuple[str, int]]:
    """In a checkout the readers and the finder of secrets change while the version stays."""
    folders = (Path(__file__).parents[1] / name for name in ("reading", "redaction"))
    files = (file for folder in folders for file in folder.rglob("*.py"))
    return sorted((file.name, file.stat().st_size) for file in files)
