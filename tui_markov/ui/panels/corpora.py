"""The corpora, each with its size and state, and the chief voices under the one that speaks."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.content import Content

from tui_markov.conversation.events import ChoicesChanged, ModelFacts
from tui_markov.library import Entry
from tui_markov.text import one_line
from tui_markov.ui.bars import rounded, short_title, spread
from tui_markov.ui.panels.rows import RowList
from tui_markov.ui.themes import MUTED

_CHIEF_VOICES, _ROOM_FOR_VOICES = 6, 30
_MORE = Binding("plus,equals_sign", "act('weigh', 1)", "Blend in more")
_LESS = Binding("minus", "act('weigh', -1)", "Blend in less")
_RENAME = Binding("r", "act('rename')", "Rename")
_REMOVE = Binding("d,delete", "act('remove')", "Remove")


class CorpusRow(NamedTuple):
    """A corpus, one of its voices, or else a command to run."""

    title: str
    entry: Entry | None = None
    voice: str | None = None
    command: str = ""


class CorpusList(RowList[CorpusRow]):
    """The sidebar's rows of corpora and voices."""

    BORDER_TITLE = "Corpora"
    DEFAULT_CSS = "CorpusList { height: auto; max-height: 45%; scrollbar-size-vertical: 0; }"
    BINDINGS: ClassVar[list[BindingType]] = [_MORE, _LESS, _RENAME, _REMOVE]

    corpora: Sequence[Entry] = ()
    choices = ChoicesChanged()

    def update(self) -> None:
        """Call this after setting `corpora` or `choices`. "Add a text" has the other downloads."""
        rows = []
        downloads = [entry for entry in self.corpora if entry.state == "download"]
        for entry in (each for each in self.corpora if each not in downloads[1:]):
            rows.append(CorpusRow(short_title(entry.title), entry))
            if model := self._model_of(entry):
                rows += self._voices(entry, model.voices)
        rows.append(CorpusRow("+ Add a text", command="add"))
        if self.row in rows:
            self.cursor = rows.index(self.row)
        self.show(rows)
        self._mark_more()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._mark_more()

    def _mark_more(self) -> None:
        """A scrollbar would take a column that the names need."""
        subtitle = "^o add · more ▾" if self.scroll_y + self.size.height < len(self.rows) else None
        if subtitle != self.border_subtitle:
            self.border_subtitle = subtitle

    def _model_of(self, entry: Entry) -> ModelFacts | None:
        """The open model, if it is of this corpus alone."""
        model = self.choices.model
        return model if model and [part.name for part in model.blend] == [entry.name] else None

    def _voices(self, entry: Entry, names: Sequence[str]) -> list[CorpusRow]:
        shown = list(names[: min(self.app.size.height // 6 - 3, _CHIEF_VOICES)])
        if self.app.size.height < _ROOM_FOR_VOICES:
            shown = []
        if (voice := self.choices.settings.voice) and voice in names and voice not in shown:
            shown[-1:] = [voice]
        rows = [CorpusRow(name, entry, name) for name in shown]
        if (rest := len(names) - len(shown)) and self.app.size.height >= _ROOM_FOR_VOICES:
            rows.append(CorpusRow(f"    {rest:,} more…", command="voice"))
        return rows

    def on_resize(self) -> None:
        self.update()

    def _weight(self, entry: Entry) -> float:
        return next((p.weight for p in self.choices.blend if p.name == entry.name), 0)

    def draw(self, row: CorpusRow, width: int) -> Content:
        choices, entry = self.choices, row.entry
        if entry is None:
            return Content.styled(row.title, "$text-accent" if row.command == "add" else MUTED)
        title, weight = one_line(row.title), self._weight(entry)
        if row.voice:
            if weight and row.voice == choices.settings.voice:
                return Content.styled(f"  ● {title}", "bold $text-primary")
            return Content(f"    {title}")
        words = model.words if (model := self._model_of(entry)) else entry.words
        state = rounded(words) if words else ""
        if entry.state == "download":
            return spread(Content.styled(f"  {title}", MUTED), Content.styled("↓", MUTED), width)
        if weight and choices.progress and choices.progress[0]:
            state = "…" if choices.progress[1] is None else f"{choices.progress[1]:.0%}"
        elif weight and len(choices.blend) > 1:
            state = f"×{weight:g}"
        name = (
            Content.styled(f"● {title}", "bold $text-primary") if weight else Content(f"  {title}")
        )
        return spread(name, Content.styled(state, MUTED), width)

    def menu(self, row: CorpusRow) -> list[Binding]:
        if (entry := row.entry) is None or row.voice:
            return []
        weight, blended = self._weight(entry), len(self.choices.blend) > 1
        applies = blended or not weight, blended and weight, entry.own, entry.removable
        return [
            b for b, fits in zip((_MORE, _LESS, _RENAME, _REMOVE), applies, strict=True) if fits
        ]
