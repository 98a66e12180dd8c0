"""Decide which indexes may stay on disk, and delete the others.

An index holds a copy of its text. So it may exist only while its source is in the state that it was
read in: `origins.is_current`. `sweep` enforces that, for half-written indexes too.

There is no lock. A writer creates its file and only then checks the rule, and whoever changes the
library sweeps afterwards. So either the writer sees the change, or the sweep sees the file.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from tui_markov.errors import CorpusError
from tui_markov.library.origins import is_current
from tui_markov.paths import cache_dir

_FOLDERS = "[0-9a-f]" * 8
"""Matches what `paths.index_dir` makes. Nothing else in the cache folder is touched."""
_ABANDONED_AFTER_SECONDS = 3600
_SWEEP_EVERY_SECONDS = 3600


class IndexLeftError(CorpusError):
    """The system refused to delete an index."""


def sweep(also: str | None = None) -> list[OSError]:
    """Delete the indexes that break the rule, and `also` those of this corpus. Return failures."""
    from tui_markov import arrayfile

    current = cache(is_current)

    def may_stay(file: Path) -> bool:
        try:
            _, name, fingerprint = arrayfile.read_facts(file)["key"]
            if file.suffix == ".partial" and _age(file) > _ABANDONED_AFTER_SECONDS:
                return False
            return bool(name != also and current(name, fingerprint))
        except (OSError, arrayfile.DamagedFileError, KeyError, TypeError, ValueError):
            return False

    return _delete_unless(may_stay)


def sweep_if_due() -> None:
    """Sweep if that was not done lately. The cache folder's time of change tells."""
    with suppress(OSError):
        if abs(_age(cache_dir())) > _SWEEP_EVERY_SECONDS:
            sweep()


def clear() -> None:
    """Delete every index."""
    report(_delete_unless(lambda _: False), "Not every index was deleted.")


def report(failures: list[OSError], outcome: str) -> None:
    """Raise `IndexLeftError` if there were failures. `outcome` opens its message."""
    if failures:
        raise IndexLeftError(
            f"{outcome} Cannot delete {failures[0].filename}: {failures[0].strerror}.\n"
            "Close any program that uses it, check its permissions, "
            "and run `tui-markov remove --indexes`."
        )


def _delete_unless(may_stay: Callable[[Path], bool]) -> list[OSError]:
    failures: list[OSError] = []

    def attempt(action: Callable[[], object]) -> None:
        try:
            action()
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            failures.append(error)

    def clean(folder: Path) -> None:
        # Partial files go first, so that one that is renamed meanwhile is seen as an index.
        for suffix in (".partial", ".index"):
            for file in list(folder.iterdir()):
                if file.suffix == suffix and not may_stay(file):
                    attempt(file.unlink)
        with suppress(OSError):
            folder.rmdir()  # only if it is empty

    def clean_all() -> None:
        for folder in list(cache_dir().iterdir()):
            if folder.match(_FOLDERS):
                attempt(partial(clean, folder))

    attempt(clean_all)
    with suppress(OSError):
        os.utime(cache_dir())
    return failures


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime
