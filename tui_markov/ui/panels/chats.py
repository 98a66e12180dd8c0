"""The saved chats: open, search, rename, delete and export."""

import asyncio
import time
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content

from tui_markov.conversation.saved import Conversation
from tui_markov.errors import MarkovError
from tui_markov.history import ChatGoneError, ChatInfo
from tui_markov.text import one_line
from tui_markov.ui.bars import spread
from tui_markov.ui.field import Field
from tui_markov.ui.panels.rows import RowList
from tui_markov.ui.themes import MUTED

if TYPE_CHECKING:
    from tui_markov.ui.workspace import Workspace

_RENAME = Binding("r", "rename", "Rename")
_DELETE = Binding("d,delete", "delete", "Delete")
_SEARCH = Binding("slash", "screen.command('search')", "Search")
_DAY = 24 * 60 * 60


class ChatList(RowList[ChatInfo]):
    """The saved chats, a row each."""

    DEFAULT_CSS = "ChatList { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose"), _RENAME, _DELETE, _SEARCH]
    EMPTY = Content.styled("No chats", MUTED)

    def draw(self, row: ChatInfo, width: int) -> Content:
        title = one_line(row.title)
        line = Content(f"  {title}")
        if row.id == self.workspace.conversation.id:
            line = Content.styled(f"● {title}", "bold $text-primary")
        old = width > 20 and time.time() - row.updated > _DAY
        day = time.strftime("%d %b", time.localtime(row.updated)) if old else ""
        return spread(line, Content.styled(day, MUTED), width)

    def menu(self, row: ChatInfo) -> list[Binding]:
        return [_RENAME, _DELETE, _SEARCH]

    async def choose(self, row: ChatInfo) -> None:
        workspace = self.workspace
        if row.id == workspace.conversation.id:
            workspace.back_to_prompt()
        else:
            await workspace.chats.open(row.id)
            workspace.library.return_to(workspace.conversation.last_recipe())

    def on_focus(self) -> None:
        self.workspace.attempt(self.workspace.chats.update)  # Another app may have saved some.

    def action_rename(self) -> None:
        if self.row:
            self.workspace.attempt(self.workspace.chats.rename, self.row)

    def action_delete(self) -> None:
        if self.row:
            self.workspace.attempt(self.workspace.chats.delete, self.row)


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
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "to_list", show=False)]

    def __init__(self, workspace: "Workspace") -> None:
        super().__init__()
        self._workspace, self._history = workspace, workspace.history
        self.list: ChatList = ChatList(workspace)
        self.box = Field(placeholder="Search")
        self.box.cursor_blink = False
        self._listing = asyncio.Lock()
        self._warned: Conversation | None = None

    def compose(self) -> ComposeResult:
        yield self.box
        yield self.list

    async def begin(self, *, resume: bool) -> None:
        await self.update()
        if resume and self.list.rows:
            await self.open(self.list.rows[0].id)
        else:
            self._workspace.chat.view.load()
            if resume:
                self._workspace.tell("There is no chat to resume, so this is a new one.")

    async def update(self) -> None:
        async with self._listing:
            self.list.show(await asyncio.to_thread(self._history.chats, self.box.value))

    def start_new(self) -> object:
        """At once if possible, so that a prompt sent straight after goes to the new chat."""
        if self._workspace.responder.busy:
            return self.open(None)
        self._switch(Conversation(self._history, self._workspace.report))
        return None

    async def open(self, chat: int | None) -> None:
        workspace = self._workspace
        try:
            opened = await asyncio.to_thread(Conversation, self._history, workspace.report, chat)
        except ChatGoneError:
            await self.update()
            raise ChatGoneError("Another tui-markov has deleted that chat.") from None
        await workspace.responder.settle()
        self._switch(opened)

    def _switch(self, opened: Conversation) -> None:
        workspace, leaving = self._workspace, self._workspace.conversation
        leaving.save()
        if leaving.unsaved and self._warned is not leaving:
            self._warned = leaving
            raise MarkovError("This chat is not saved. /export keeps it; ask again to leave it.")
        workspace.turns.stop_editing()
        workspace.back_to_prompt()
        workspace.responder.conversation = opened
        workspace.chat.view.load()
        self.list.refresh()

    def search(self, words: str) -> None:
        self.box.display, self.box.value = True, words
        self._workspace.go_to(self.box)

    def end_search(self) -> None:
        self.box.display, self.box.value = False, ""

    def on_input_changed(self) -> None:
        self.list.cursor = 0
        self._workspace.attempt(self.update)

    def on_input_submitted(self) -> None:
        self.action_to_list()

    def action_to_list(self) -> None:
        self.list.focus()

    def _this_chat(self) -> ChatInfo:
        conversation = self._workspace.conversation
        if conversation.id is None:
            raise MarkovError("This chat is not saved yet. Say something first.")
        return ChatInfo(conversation.id, conversation.title, 0)

    async def rename(self, chat: ChatInfo | None = None, title: str = "") -> None:
        from tui_markov.ui.dialogs.questions import Ask

        chat = chat or self._this_chat()
        if not title:
            typed = await self.app.push_screen_wait(Ask("Rename chat", chat.title, str))
            title = typed or ""
        if title := one_line(title):
            self._history.rename(chat.id, title)
            if chat.id == self._workspace.conversation.id:
                self._workspace.conversation.title = title
                self._workspace.chat.view.show_title()
            await self.update()

    async def delete(self, chat: ChatInfo | None = None) -> None:
        from tui_markov.ui.dialogs.questions import Confirm

        workspace, chat = self._workspace, chat or self._this_chat()
        warning = f"“{chat.title}” will be gone for good."
        if await self.app.push_screen_wait(Confirm("Delete chat?", warning, "Delete", risky=True)):
            if chat.id == workspace.conversation.id:
                await workspace.responder.settle()
                workspace.conversation.unsaved.clear()
                self.start_new()
            try:
                await asyncio.to_thread(self._history.delete, chat.id)
            finally:
                await self.update()

    def export(self, path: str) -> None:
        self._workspace.tell(f"Exported to {self._workspace.conversation.export(path)}")
