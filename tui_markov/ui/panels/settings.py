"""The model's settings, a row each, made from `SETTINGS`."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from tui_markov.conversation.events import ChoicesChanged
from tui_markov.conversation.presets import PRESET, current_value
from tui_markov.settings import SETTINGS, Setting
from tui_markov.text import one_line
from tui_markov.ui.bars import spread
from tui_markov.ui.panels.rows import RowList
from tui_markov.ui.themes import MUTED

_NOTCHES: dict[str, Sequence[Any]] = {
    "order": [*range(9), 10, 12, 16, 24, 32],
    "temperature": [*(tenths / 10 for tenths in range(16)), 1.75, 2.0, 3.0, 5.0],
    "top_k": [0, 1, 2, 3, 5, 10, 20, 50, 100],
    "top_p": [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0],
    "sentences": [None, 1, 2, 3, 4, 5, 10, 20, 0],
    "max_tokens": [None, 10, 20, 50, 100, 200, 500, 1000, 5000],
    "max_chars": [None, 40, 80, 140, 280, 500, 1000, 2000],
    "min_words": [0, 3, 5, 8, 12, 20, 50, 100],
    "max_copy": [3, 4, 5, 6, 8, 10, 15, 20, 25, 50, 0],
    "speed": [2.0, 5.0, 10.0, 20.0, 30.0, 50.0, 100.0, 300.0, 0.0],
}
"""The values along each slider. Any other value can be typed."""
_ZERO = {"top_k": "off", "max_copy": "off", "min_words": "off", "sentences": "∞", "speed": "max"}
_UNSET = {
    "seed": "random",
    "voice": "anyone",
    "preset": "custom",
    "max_chars": "off",
    "contains": "anything",
}
_VALUE_WIDTH, _SHORT_TRACK = 5, 7
_MAIN = PRESET, *(SETTINGS[name] for name in ("mode", "order", "temperature", "voice"))
_FOLD = Setting("more", None, str, "")


class SettingsList(RowList[Setting]):
    """The rows in which settings are seen and changed."""

    BORDER_TITLE = "Model"
    DEFAULT_CSS = """
    SettingsList { height: auto; max-height: 60%; }
    SettingsList.-last { height: 1fr; max-height: 100%; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "act('nudge', -1)"),
        Binding("right", "act('nudge', 1)"),
        Binding("backspace,delete", "act('set')"),
    ]

    class Folded(Message):
        """The other settings were shown or hidden."""

    choices = reactive(ChoicesChanged())
    unfolded = False
    _held: int | None = None

    def on_mount(self) -> None:
        self._list()

    def watch_choices(self) -> None:
        self._list()

    def _list(self) -> None:
        """A setting that is not at its default is never folded away."""
        others = [each for each in SETTINGS.values() if each not in _MAIN]
        if not self.unfolded:
            kept = self.row if self.has_focus else None
            changed = self.choices.settings
            others = [s for s in others if s is kept or getattr(changed, s.name) != s.default]
        rows = [*_MAIN, *others, _FOLD] if not self.unfolded else [*_MAIN, _FOLD, *others]
        self.cursor = rows.index(self.row) if self.row in rows else self.cursor
        self.show(rows)

    def action_act(self, action: str, value: Any = None) -> None:
        if self.row is not _FOLD:
            return super().action_act(action, value)
        self.unfolded = not self.unfolded
        self._list()
        self.post_message(self.Folded())
        return None

    def hints(self) -> list[tuple[str, str]]:
        keys = [("left", "Less"), ("right", "More"), ("enter", "Choose"), ("backspace", "Default")]
        return [("escape", "Back"), *keys]

    def _track(self, row: Setting, width: int) -> range:
        """The columns of a row's slider."""
        start = 12 if width > 22 else 10
        return range(start, min(width - _VALUE_WIDTH, 30) if row.name in _NOTCHES else start)

    def draw(self, row: Setting, width: int) -> Content:
        if row is _FOLD:
            return Content.styled("▾ Fewer settings" if self.unfolded else "▸ More settings", MUTED)
        value, track = current_value(row, self.choices), self._track(row, width)
        name = row.flag.capitalize().replace("Max-", "Max ").replace("Min-", "Min ")
        if len(name) >= track.start and track:
            name = {"temperature": "Temp.", "max_tokens": "Length"}.get(row.name, name)
        line = Content(name.ljust(track.start if track else 0))
        if track:
            notches, place = _notches(row, self.choices)
            knob = round(place * (len(track) - 1) / (len(notches) - 1))
            rest = "─" * (len(track) - 1 - knob), "$foreground 25%"
            line += Content.assemble(("━" * knob + "●", "$primary"), rest)
        usual = row is PRESET or getattr(self.choices.settings, row.name) == row.default
        shown = Content.styled(
            _spelled(row, value), "$text-primary" if usual else "bold $text-accent"
        )
        if row.choices and len(name) + shown.cell_length + 3 <= width:
            shown += Content.styled(" ▾", MUTED)
        return spread(line, shown.truncate(width - 6, ellipsis=True), width)

    def clicked(self, row: Setting, event: events.Click) -> None:
        """A slider too short to aim at steps towards the half that was clicked."""
        track, column = self._track(row, self.room), self.column_under(event)
        if column not in track:
            self.action_act("choose")
        elif len(track) < _SHORT_TRACK:
            self.action_act("nudge", 1 if 2 * track.index(column) >= len(track) else -1)
        else:
            self._slide(row, column)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._held = self.index_under(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1 and self._held is not None and self._held == self.index_under(event):
            self._slide(self.rows[self._held], self.column_under(event))

    def _slide(self, row: Setting, column: int) -> None:
        if column in (track := self._track(row, self.room)) and len(track) >= _SHORT_TRACK:
            notches, share = _NOTCHES[row.name], track.index(column) / (len(track) - 1)
            self.post_message(self.Acted("set", row, notches[round(share * (len(notches) - 1))]))


def nudged(row: Setting, choices: ChoicesChanged, by: int) -> Any:
    """The value at the next notch. A list of choices goes round, and a slider ends."""
    notches, place = _notches(row, choices)
    if row.choices or 0 <= place + by < len(notches):
        return notches[(place + by) % len(notches)]
    return current_value(row, choices)


def _notches(row: Setting, choices: ChoicesChanged) -> tuple[Sequence[Any], int]:
    """The values to step through, and the place of the one nearest to the present value."""
    value = current_value(row, choices)
    notches: Sequence[Any] = row.choices or _NOTCHES.get(row.name, [row.default])
    if row.name == "voice":
        notches = [None, *(choices.model.voices if choices.model else ())]
    elif row.name == "seed":
        notches = [None, 0] if value is None else [value - 1 if value else None, value, value + 1]
    if value in notches or not isinstance(value, int | float):
        return notches, notches.index(value) if value in notches else 0
    return notches, min(range(len(notches)), key=lambda n: abs((notches[n] or -1) - value))


def _spelled(row: Setting, value: Any) -> str:
    if value is None:
        return _UNSET.get(row.name, "auto")
    if row.type is tuple:
        return ", ".join(value) or "nothing"
    if value == 0 and row.name in _ZERO:
        return _ZERO[row.name]
    return f"{value:g}" if isinstance(value, float) else one_line(str(value))
