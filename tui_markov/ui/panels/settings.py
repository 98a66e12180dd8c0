"""The model's settings, a row each, made from `SETTINGS`."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content

from tui_markov.conversation.presets import PRESETS, preset_of
from tui_markov.settings import SETTINGS, Setting
from tui_markov.text import one_line
from tui_markov.ui.bars import spread
from tui_markov.ui.panels.rows import RowList
from tui_markov.ui.themes import MUTED

_PRESET = Setting(
    "preset", None, str, "Set the model in one step.", choices=tuple(p.name for p in PRESETS)
)
_STOPS: dict[str, Sequence[Any]] = {
    "order": [*range(9), 10, 12, 16, 24, 32],
    "temperature": [*(tenths / 10 for tenths in range(16)), 1.75, 2.0, 3.0, 5.0],
    "top_k": [0, 1, 2, 3, 5, 10, 20, 50, 100],
    "top_p": [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1.0],
    "sentences": [None, 1, 2, 3, 4, 5, 10, 20, 0],
    "max_tokens": [None, 10, 20, 50, 100, 200, 500, 1000, 5000],
    "max_copy": [3, 4, 5, 6, 8, 10, 15, 20, 25, 50, 0],
    "speed": [2.0, 5.0, 10.0, 20.0, 30.0, 50.0, 100.0, 300.0, 0.0],
}
"""Where each slider rests. Any other value can be typed."""
_ZERO = {"top_k": "off", "max_copy": "off", "sentences": "∞", "speed": "max"}
_UNSET = {"seed": "random", "voice": "anyone", "preset": "custom"}
_VALUE_WIDTH, _SHORT_TRACK = 5, 7


class SettingsList(RowList[Setting]):
    """The rows in which settings are seen and changed."""

    BORDER_TITLE = "Model"
    DEFAULT_CSS = "SettingsList { height: auto; max-height: 73%; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose"),
        Binding("left", "nudge(-1)"),
        Binding("right", "nudge(1)"),
        Binding("backspace,delete", "default"),
    ]

    _held: Setting | None = None

    def on_mount(self) -> None:
        self.show([_PRESET, *SETTINGS.values()])

    def update(self) -> None:
        self.refresh()

    def hints(self) -> list[tuple[str, str]]:
        keys = [("left", "Less"), ("right", "More"), ("enter", "Choose"), ("backspace", "Default")]
        return [("escape", "Back"), *keys]

    def _value(self, row: Setting) -> Any:
        """What the next reply will use, the corpus's own default included."""
        stage = self.workspace.stage
        if row is _PRESET:
            return (chosen := preset_of(stage.settings)) and chosen.name
        resolves = stage.cast and row.name in ("tokens", "order")
        settings = (
            stage.cast.model.resolve(stage.settings) if stage.cast and resolves else stage.settings
        )
        return getattr(settings, row.name)

    def _stops(self, row: Setting) -> Sequence[Any]:
        if row.name == "voice":
            return [None, *(name for name, _ in self.workspace.tuning.voices())]
        if row.name == "seed":
            seed = self._value(row)
            return [None, 0] if seed is None else [seed - 1 if seed else None, seed, seed + 1]
        return row.choices or _STOPS.get(row.name, [row.default])

    def _place(self, row: Setting) -> int:
        """The stop that is nearest to the value."""
        stops, value = self._stops(row), self._value(row)
        if value in stops or not isinstance(value, int | float):
            return stops.index(value) if value in stops else 0
        return min(range(len(stops)), key=lambda n: abs((stops[n] or -1) - value))

    def _track(self, row: Setting, width: int) -> range:
        """The columns of a row's slider."""
        start = 12 if width > 22 else 10
        return range(start, min(width - _VALUE_WIDTH, 30) if row.name in _STOPS else start)

    def draw(self, row: Setting, width: int) -> Content:
        value, track = self._value(row), self._track(row, width)
        name = row.flag.capitalize().replace("Max-", "Max ")
        if len(name) >= track.start and track:
            name = {"temperature": "Temp.", "max_tokens": "Length"}.get(row.name, name)
        line = Content(name.ljust(track.start if track else 0))
        if track:
            knob = round(self._place(row) * (len(track) - 1) / (len(self._stops(row)) - 1))
            rest = "─" * (len(track) - 1 - knob), "$foreground 25%"
            line += Content.assemble(("━" * knob + "●", "$primary"), rest)
        usual = row is _PRESET or getattr(self.workspace.stage.settings, row.name) == row.default
        shown = Content.styled(
            _spelled(row, value), "$text-primary" if usual else "bold $text-accent"
        )
        if row.choices and len(name) + len(shown) + 3 <= width:
            shown += Content.styled(" ▾", MUTED)
        return spread(line, shown.truncate(width - 6, ellipsis=True), width)

    def _change(self, row: Setting, value: Any) -> None:
        values = PRESETS[row.choices.index(value or "Balanced")].values if row is _PRESET else None
        if value != self._value(row) or value is None:
            self.workspace.attempt(
                lambda: self.workspace.stage.change(**values or {row.name: value})
            )

    def action_nudge(self, by: int) -> None:
        if row := self.row:
            stops, place = self._stops(row), self._place(row) + by
            if row.choices or 0 <= place < len(stops):
                self._change(row, stops[place % len(stops)])

    def action_default(self) -> None:
        if self.row:
            self._change(self.row, None)

    async def choose(self, row: Setting) -> None:
        from tui_markov.ui.dialogs.questions import Ask, Pick

        title = row.flag.capitalize()
        if row.name == "voice":
            self.workspace.perform("voice")
        elif row.choices:
            question = Pick(title, row.choices, self._place(row), row.help)
            if (picked := await self.app.push_screen_wait(question)) is not None:
                self._change(row, row.choices[picked])
        else:
            value = self._value(row)
            await self.app.push_screen_wait(
                Ask(
                    title,
                    ", ".join(value) if row.type is tuple else "" if value is None else str(value),
                    lambda typed: self._change(row, row.parse(typed or "default")),
                    f"{row.help} Give {row.accepts}, or nothing for the default.",
                )
            )

    def clicked(self, row: Setting, event: events.Click) -> None:
        """A slider too short to aim at steps towards the half that was clicked."""
        track, column = self._track_now(row), self.column_under(event)
        if column not in track:
            self.action_choose()
        elif len(track) < _SHORT_TRACK:
            self.action_nudge(1 if 2 * track.index(column) >= len(track) else -1)
        else:
            self._slide(row, column)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._held = self.row_under(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1 and self._held and self._held is self.row_under(event):
            self._slide(self._held, self.column_under(event))

    def _track_now(self, row: Setting) -> range:
        return self._track(row, self.scrollable_content_region.width - 2 * self.margin)

    def _slide(self, row: Setting, column: int) -> None:
        track, stops = self._track_now(row), self._stops(row)
        if column in track and len(track) >= _SHORT_TRACK:
            share = track.index(column) / (len(track) - 1)
            self._change(row, stops[round(share * (len(stops) - 1))])

    def move_to(self, index: int) -> None:
        super().move_to(index)
        self.on_focus()

    def on_focus(self) -> None:
        if self.row:
            self.workspace.tell(f"{self.row.flag}: {self.row.help}")


def _spelled(row: Setting, value: Any) -> str:
    if value is None:
        return _UNSET.get(row.name, "auto")
    if row.type is tuple:
        return ", ".join(value) or "nothing"
    if value == 0 and row.name in _ZERO:
        return _ZERO[row.name]
    return f"{value:g}" if isinstance(value, float) else one_line(str(value))
