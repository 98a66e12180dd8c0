"""The list of saved chats, with its search."""

import time
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive

from tui_markov.history import ChatInfo
from tui_markov.text import one_line
from tui_markov.ui.bars import spread
from tui_markov.ui.field import Field
from tui_markov.ui.panels.rows import RowList
from tui_markov.ui.themes import MUTED

_MENU = [
    Binding("r", "act('rename')", "Rename"),
    Binding("d,delete", "act('delete')", "Delete"),
    Binding("slash", "app.command('search')", "Search"),
]
_DAY = 24 * 60 * 60


class ChatList(RowList[ChatInfo]):
    """The saved chats, a row each."""

    DEFAULT_CSS = "ChatList { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [*_MENU]
    EMPTY = Content.styled("No chats", MUTED)

    open_chat: reactive[int | None] = reactive(None)

    def draw(self, row: ChatInfo, width: int) -> Content:
        title = one_line(row.title)
        line = Content(f"  {title}")
        if row.id == self.open_chat:
            line = Content.styled(f"● {title}", "bold $text-primary")
        old = width > 20 and time.time() - row.updated > _DAY
        day = time.strftime("%d %b", time.localtime(row.updated)) if old else ""
        return spread(line, Content.styled(day, MUTED), width)

    def menu(self, row: ChatInfo) -> list[Binding]:
        return _MENU


class ChatsPanel(Vertical):
    """The list of saved chats, with its search."""

    BORDER_TITLE = "Chats"
    DEFAULT_CSS = """
    ChatsPanel {
        height: 1fr;
        min-height: 4;
        & > Input { display: none; padding: 0 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "app.focus_next", show=False)]

    @dataclass
    class ListWanted(Message):
        """The search has changed, or the panel has the focus and may be out of date."""

        search: str

    def __init__(self) -> None:
        super().__init__()
        self.list, self.box = ChatList(), Field(placeholder="Search")
        self.box.cursor_blink = False

    def compose(self) -> ComposeResult:
        yield from (self.box, self.list)

    def search(self, words: str | None) -> None:
        """Show the search box with these words, or with None, hide it."""
        self.box.display, self.box.value = words is not None, words or ""

    def on_descendant_focus(self) -> None:
        self.post_message(self.ListWanted(self.box.value))

    def on_input_changed(self) -> None:
        self.list.cursor = 0
        self.post_message(self.ListWanted(self.box.value))

    def on_input_submitted(self) -> None:
        self.list.focus()
