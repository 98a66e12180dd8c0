"""Named sets of settings that set the model in one step."""

from typing import Any, NamedTuple

from tui_markov.conversation.events import ChoicesChanged
from tui_markov.errors import SettingError, suggestion
from tui_markov.settings import SETTINGS, Setting

_COVERED = ("tokens", "order", "temperature", "top_k", "top_p", "smoothing", "max_copy")


class Preset(NamedTuple):
    """A name for several settings at once."""

    name: str
    help: str
    changes: dict[str, Any]

    @property
    def values(self) -> dict[str, Any]:
        """Every setting that shapes the model, so that no earlier preset shows through."""
        return {name: SETTINGS[name].default for name in _COVERED} | self.changes


PRESETS = [
    Preset("Faithful", "Long, fluent stretches", {"order": 4, "temperature": 0.7, "max_copy": 25}),
    Preset("Balanced", "The corpus's own defaults", {}),
    Preset(
        "Wild", "One token of memory, and a taste for the rare", {"order": 1, "temperature": 1.5}
    ),
    Preset("Letter soup", "Invents words, letter by letter", {"tokens": "char", "order": 2}),
]
PRESET = Setting(
    "preset", None, str, "Set the model in one step.", choices=tuple(p.name for p in PRESETS)
)
"""The choice of a preset, described so that it can be listed with the settings."""


def preset(name: str) -> Preset:
    for each in PRESETS:
        if each.name.casefold() == name.casefold().replace("-", " "):
            return each
    names = [each.name for each in PRESETS]
    hint = suggestion(name, names) or f" The presets are {', '.join(names)}."
    raise SettingError(f"There is no preset called {name!r}.{hint}")


def current_value(setting: Setting, choices: ChoicesChanged) -> Any:
    """What the next reply will use. For `PRESET`, the name of any that the settings match."""
    if setting is not PRESET:
        return getattr(choices.resolved, setting.name)
    current = {name: getattr(choices.settings, name) for name in _COVERED}
    return next((each.name for each in PRESETS if each.values == current), None)
