"""A list of one-line rows, drawn by hand: a widget for each row would slow every start."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region, Size, clamp
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.visual import Visual

from tui_markov.conversation.events import OneOf
from tui_markov.ui.bars import spread

Row = TypeVar("Row")


class RowList(ScrollView, Generic[Row], can_focus=True):
    """Its shown bindings act on the row at the cursor. The mouse gets them as a menu."""

    ALLOW_SELECT = False
    FOCUS_ON_CLICK = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--cursor", "rows--hover"}
    DEFAULT_CSS = """
    RowList {
        overflow: hidden auto;
        scrollbar-size-vertical: 1;
        scrollbar-background: $background;
        & > .rows--cursor { background: $primary 30%; }
        & > .rows--hover { background: $foreground 8%; }
        &:nocolor > .rows--cursor, &:ansi > .rows--cursor { text-style: reverse; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "act('choose')"),
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
    ]
    EMPTY = Content()
    """What to show when there are no rows."""

    @dataclass
    class Acted(Message):
        """The user did something to a row: `choose`, or an action that the list binds to a key."""

        action: str
        row: Any
        value: Any = None

    class Moved(Message):
        """The cursor is on another row."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Row] = ()
        self.cursor = 0
        self._hovered: int | None = None

    def draw(self, row: Row, width: int) -> Content:
        raise NotImplementedError

    def menu(self, row: Row) -> list[Binding]:
        """The bindings that apply to a row, apart from choosing it."""
        return []

    def hints(self) -> list[tuple[str, str]]:
        keys = [(each.key, each.description) for each in self.menu(self.row)] if self.row else []
        return [("escape", "Back"), ("enter", "Choose"), *keys]

    @property
    def row(self) -> Row | None:
        return self.rows[self.cursor] if self.rows else None

    @property
    def margin(self) -> int:
        return int(self.scrollable_content_region.width > 21)

    @property
    def room(self) -> int:
        """The width of a row, less its margins."""
        return self.scrollable_content_region.width - 2 * self.margin

    def show(self, rows: Sequence[Row]) -> None:
        self.rows, self.cursor = rows, clamp(self.cursor, 0, max(len(rows) - 1, 0))
        self.virtual_size = Size(0, len(rows))
        self.refresh()

    def move_to(self, index: int) -> None:
        self.cursor = clamp(index, 0, max(len(self.rows) - 1, 0))
        self.scroll_to_region(Region(0, self.cursor, 1, 1), animate=False, x_axis=False)
        self.post_message(self.Moved())
        self.refresh()

    def action_move(self, by: int) -> None:
        self.move_to(self.cursor + by)

    def action_act(self, action: str, value: Any = None) -> None:
        if self.row is not None:
            self.post_message(self.Acted(action, self.row, value))

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        room, shades = self.room, []
        line = self.EMPTY if index == 0 else Content()
        if index < len(self.rows):
            line = self.draw(self.rows[index], room)
            if index == self._hovered:
                shades = ["rows--hover"]
                if self.menu(self.rows[index]):
                    line = spread(self.draw(self.rows[index], room - 2), Content("⋯"), room)
            if index == self.cursor and self.has_focus:
                shades = ["rows--cursor"]
        line = line.truncate(room, ellipsis=True, pad=True).pad(self.margin, self.margin)
        style = self.get_visual_style(*shades)
        strips = Visual.to_strips(self, line, width, 1, style)
        return strips[0] if strips else Strip.blank(width, style.rich_style)

    def index_under(self, event: events.MouseEvent) -> int | None:
        offset = event.get_content_offset(self)
        index = offset.y + self.scroll_offset.y if offset is not None else len(self.rows)
        return index if index < len(self.rows) else None

    def column_under(self, event: events.MouseEvent) -> int:
        return event.screen_x - self.content_region.x - self.margin

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (index := self.index_under(event)) != self._hovered:
            self._hovered = index
            self.refresh()

    def on_leave(self) -> None:
        self._hovered = None
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        if (index := self.index_under(event)) is not None:
            self.move_to(index)
            self.clicked(self.rows[index], event)

    def clicked(self, row: Row, event: events.Click) -> None:
        at_end = self.column_under(event) >= self.room - 2
        if (menu := self.menu(row)) and (at_end or event.button == 3):
            self.run_worker(self._offer(row, menu))
        else:
            self.action_act("choose")

    async def _offer(self, row: Row, menu: list[Binding]) -> None:
        from tui_markov.ui.dialogs.questions import Pick

        title = self.draw(row, 40).plain.lstrip("● ").split("  ")[0]
        picked = await self.app.push_screen_wait(Pick(OneOf(title, [b.description for b in menu])))
        if picked is not None and row in self.rows:
            self.cursor = self.rows.index(row)
            await self.run_action(menu[picked].action)
