"""The corpus, settings and theme that the app starts with. Only the app reads them.

They are a small JSON file rather than a table, so that the first frame need not wait for SQLite.
"""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tui_markov.errors import MarkovError
from tui_markov.history.records import Blend, Part
from tui_markov.paths import data_dir, make_private
from tui_markov.settings import Settings

VERSION = 1


@dataclass(frozen=True)
class Preferences:
    """The choices that are remembered between runs."""

    blend: Blend = (Part("shakespeare"),)
    settings: Settings = field(default_factory=Settings)
    theme: str | None = None


def load() -> Preferences:
    return _read()[1]


def load_or_default() -> tuple[Preferences, str]:
    """What was remembered, or else the defaults and the reason."""
    try:
        return load(), ""
    except MarkovError as error:
        return Preferences(), str(error)


def remember(**changes: Any) -> None:
    """Store `blend`, `theme` or some `settings` (a dict), and keep what other apps have stored."""
    stored = _read()[0]
    settings = stored.get("settings", {}) | changes.pop("settings", {})
    if "blend" in changes:
        changes["mix"] = changes.pop("blend")  # its name in the file
    path = _path()
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        make_private(path.parent)
        draft.touch(mode=0o600)
        text = json.dumps(stored | changes | {"settings": settings, "version": VERSION}, indent=1)
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise MarkovError(
            f"Cannot save {path}: {error.strerror}. Check the disk's free space and permissions."
        ) from error


def _path() -> Path:
    return data_dir() / "preferences.json"


def _read() -> tuple[dict[str, Any], Preferences]:
    path = _path()
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] <= VERSION:
            return stored, _parse(stored)
        problem = "comes from a newer tui-markov"
    except (FileNotFoundError, NotADirectoryError):
        return {}, Preferences()
    except (OSError, ValueError, LookupError, TypeError):
        problem = "cannot be read"
    raise MarkovError(
        f"{path} {problem}, and was left as it is. Settings are not remembered until it is moved."
    )


def _parse(stored: dict[str, Any]) -> Preferences:
    blend = tuple(Part(str(n), float(w), *rest) for n, w, *rest in stored.get("mix", []))
    settings = Settings().changed(**stored.get("settings", {}))
    theme = stored.get("theme")
    return Preferences(blend or Preferences.blend, settings, theme and str(theme))
