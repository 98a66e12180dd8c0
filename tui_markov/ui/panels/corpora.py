"""The corpora, each with its size and state, and the chief voices under the one that speaks."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.content import Content

from tui_markov.library import Entry
from tui_markov.text import one_line
from tui_markov.ui.bars import spread
from tui_markov.ui.panels.rows import RowList
from tui_markov.ui.status import rounded
from tui_markov.ui.themes import MUTED

if TYPE_CHECKING:
    from tui_markov import Model

_CHIEF_VOICES = 6
_MORE = Binding("plus,equals_sign", "weigh(1)", "Blend in more")
_LESS = Binding("minus", "weigh(-1)", "Blend in less")
_RENAME = Binding("r", "rename", "Rename")
_REMOVE = Binding("d,delete", "remove", "Remove")


class Item(NamedTuple):
    """A corpus, one of its voices, or else a command to run."""

    title: str
    entry: Entry | None = None
    voice: str | None = None
    command: str = ""


class CorpusList(RowList[Item]):
    """The sidebar's rows of corpora and voices."""

    BORDER_TITLE = "Corpora"
    DEFAULT_CSS = "CorpusList { height: auto; max-height: 70%; scrollbar-size-vertical: 0; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose"),
        *(_MORE, _LESS, _RENAME, _REMOVE),
    ]

    def update(self) -> None:
        rows = []
        for entry in self.workspace.library.entries():
            rows.append(Item(entry.title, entry))
            if model := self._model_of(entry):
                rows += self._voices(entry, [voice.name for voice in model.voices])
        ready = sum(not row.entry or row.entry.state == "ready" for row in rows)
        rows.insert(ready, Item("+ Add a text", command="add"))
        if self.row in rows:
            self.cursor = rows.index(self.row)
        self.show(rows)
        self._mark_more()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._mark_more()

    def _mark_more(self) -> None:
        """A scrollbar would take a column that the names need."""
        subtitle = "more ▾" if self.scroll_y + self.size.height < len(self.rows) else None
        if subtitle != self.border_subtitle:
            self.border_subtitle = subtitle

    def _model_of(self, entry: Entry) -> "Model | None":
        """The open model, if it is of this corpus alone."""
        cast = self.workspace.stage.cast
        return cast.model if cast and [part.name for part in cast.mix] == [entry.name] else None

    def _voices(self, entry: Entry, names: list[str]) -> list[Item]:
        shown = names[: _CHIEF_VOICES if self.app.size.height >= 32 else 3]
        if (voice := self.workspace.stage.settings.voice) in names and voice not in shown:
            shown[-1] = voice
        rows = [Item(name, entry, name) for name in shown]
        if rest := len(names) - len(shown):
            rows.append(Item(f"    {rest:,} more…", command="voice"))
        return rows

    def on_resize(self) -> None:
        self.update()

    def _weight(self, entry: Entry) -> float:
        return next((p.weight for p in self.workspace.stage.mix if p.name == entry.name), 0)

    def draw(self, row: Item, width: int) -> Content:
        stage, entry = self.workspace.stage, row.entry
        if entry is None:
            return Content.styled(row.title, "$text-accent" if row.command == "add" else MUTED)
        title, weight = one_line(row.title), self._weight(entry)
        if row.voice:
            if weight and row.voice == stage.settings.voice:
                return Content.styled(f"  ● {title}", "bold $text-primary")
            return Content(f"    {title}")
        words = model.corpus.words if (model := self._model_of(entry)) else entry.words
        state = rounded(words) if words else ""
        if entry.state == "download":
            return spread(Content.styled(f"  {title}", MUTED), Content.styled("↓", MUTED), width)
        if weight and stage.progress and stage.progress[0]:
            state = "…" if stage.progress[1] is None else f"{stage.progress[1]:.0%}"
        elif weight and len(stage.mix) > 1:
            state = f"×{weight:g}"
        name = (
            Content.styled(f"● {title}", "bold $text-primary") if weight else Content(f"  {title}")
        )
        return spread(name, Content.styled(state, MUTED), width)

    def menu(self, row: Item) -> list[Binding]:
        if (entry := row.entry) is None or row.voice:
            return []
        weight, blended = self._weight(entry), len(self.workspace.stage.mix) > 1
        applies = blended or not weight, blended and weight, entry.own, entry.removable
        return [
            b for b, fits in zip((_MORE, _LESS, _RENAME, _REMOVE), applies, strict=True) if fits
        ]

    def choose(self, row: Item) -> object:
        self.workspace.back_to_prompt()
        self.workspace.chat.notice.clear()
        if row.entry is None:
            return self.workspace.perform(row.command)
        return self.workspace.library.choose(row.entry.name, row.voice)

    def action_weigh(self, by: int) -> None:
        if self.row and (entry := self.row.entry):
            weight = max(self._weight(entry) + by, 0)
            self.workspace.attempt(self.workspace.library.blend, entry.name, weight)
            self.workspace.show_keys()

    def action_rename(self) -> None:
        if self.row and self.row.entry:
            self.workspace.attempt(self.workspace.library.rename, self.row.entry)

    def action_remove(self) -> None:
        if self.row and self.row.entry:
            self.workspace.attempt(self.workspace.library.remove, self.row.entry)
