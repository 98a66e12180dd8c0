"""The saved chats: list, search, open, rename and delete them."""

import asyncio

from tui_markov.conversation.background import in_thread
from tui_markov.conversation.channel import Channel
from tui_markov.conversation.choices import Choices
from tui_markov.conversation.events import (
    ChatChanged,
    ChatOpened,
    ChatsListed,
    Event,
    ExchangeShown,
    Request,
    TextWanted,
    YesOrNo,
)
from tui_markov.conversation.open_chat import OpenChat
from tui_markov.conversation.turns import Turns
from tui_markov.errors import MarkovError
from tui_markov.history import ChatGoneError, ChatInfo, History, messages, renamed
from tui_markov.text import one_line


class Chats:
    """Decides which chat is open. The database is only ever used from a thread."""

    def __init__(self, channel: Channel, history: History, choices: Choices) -> None:
        self._channel, self.history = channel, history
        self.turns = Turns(channel, choices, self._new_chat())
        self._left: list[OpenChat] = []
        """Chats that were left before all of them had been saved."""
        self._warned: OpenChat | None = None
        self._search = ""
        self._listing = asyncio.Lock()
        channel.listeners.append(self._retry_left)

    @property
    def current(self) -> OpenChat:
        return self.turns.chat

    async def update(self, search: str | None = None) -> list[ChatInfo]:
        """List the chats that hold these words, by default those that were last searched for."""
        self._search = self._search if search is None else search
        async with self._listing:
            found = await in_thread(self.history.chats, self._search)
            self._channel.emit(ChatsListed(found))
        return found

    def start_new(self) -> object:
        """Switches at once if it can, so that a prompt sent straight after goes to the new chat."""
        if self.turns.busy or self.current.failed:
            return self._leave_for(self._new_chat())
        self.switch_to(self._new_chat())
        return None

    async def open(self, chat: int) -> None:
        opened = next((left for left in self._left if left.id == chat), None)
        if opened is None or not (opened.is_saving or opened.failed):
            opened = self._new_chat()
            try:
                opened.title, opened.exchanges = await in_thread(self.history.load, chat)
            except ChatGoneError:
                await self.update()
                raise ChatGoneError("Another tui-markov has deleted that chat.") from None
            opened.id = chat
        await self._leave_for(opened)

    async def resume(self) -> None:
        if saved := await self.update():
            await self.open(saved[0].id)
        else:
            self._channel.tell("There is no chat to resume, so this is a new one.")

    def switch_to(self, chat: OpenChat) -> None:
        """Show a chat, or show the same one afresh. No turn may be running."""
        unsaved = (c for c in (*self._left, self.current) if c.is_saving or c.failed)
        self._left = [each for each in unsaved if each not in (chat, self._warned)]
        self.turns.stop_editing()
        self.turns.chat, self.turns.inspected = chat, None
        self._channel.emit(Request("go to prompt"))
        self._channel.emit(ChatOpened(list(messages(chat.exchanges))))
        self._changed()
        self.turns.announce()

    async def rename(self, chat: ChatInfo | None = None, title: str = "") -> None:
        chat = chat or await self._saved_current()
        title = title or await self._channel.ask(TextWanted("Rename chat", chat.title)) or ""
        if title := one_line(title):
            await in_thread(self.history.rename, chat.id, title)
            for each in (self.current, *self._left):
                if each.id == chat.id:
                    each.title = title
            self._changed()

    async def delete(self, chat: ChatInfo | None = None) -> None:
        chat = chat or await self._saved_current()
        warning = f"“{chat.title}” will be gone for good."
        if not await self._channel.ask(YesOrNo("Delete chat?", warning, "Delete", risky=True)):
            return
        doomed = [each for each in (self.current, *self._left) if each.id == chat.id]
        if self.current in doomed:
            await self.turns.finish()
            self.switch_to(self._new_chat())
        self._left = [each for each in self._left if each not in doomed]
        try:
            for each in doomed:
                await each.flush()  # A save that came later would find the chat gone.
            await in_thread(self.history.delete, chat.id)
        finally:
            await self.update()

    async def rename_corpus(self, name: str, new_name: str) -> None:
        """Keep the replies of every chat inspectable."""
        for chat in (self.current, *self._left):
            for version in (v for exchange in chat.exchanges for v in exchange.versions):
                if record := version.record:
                    version.record = record._replace(blend=renamed(record.blend, name, new_name))
        await self.flush()
        await in_thread(self.history.rename_corpus, name, new_name)

    async def flush(self) -> bool:
        """Wait for all saving, with one more try at what has failed. True if all is saved."""
        return all(await asyncio.gather(*(each.flush() for each in (self.current, *self._left))))

    def _new_chat(self) -> OpenChat:
        return OpenChat(self._channel, self.history, self._changed)

    def _changed(self) -> None:
        chat = self.current
        self._warned = self._warned if chat.failed else None
        self._channel.emit(ChatChanged(chat.id, chat.title, self.history.lasts and not chat.failed))
        self._channel.do(self.update)

    def _retry_left(self, event: Event) -> None:
        """Like the open chat, one that was left unsaved is tried again with each message."""
        for chat in self._left if isinstance(event, ExchangeShown) else ():
            chat.save()

    async def _leave_for(self, chat: OpenChat) -> None:
        await self.turns.finish()
        if (leaving := self.current).failed and self._warned is not leaving:
            if not await leaving.flush():
                self._warned = leaving
                raise MarkovError(
                    "This chat is not saved. /export keeps it; ask again to leave it."
                )
            await self.turns.finish()
        leaving.save()
        self.switch_to(chat)

    async def _saved_current(self) -> ChatInfo:
        if (chat := self.current).id is None:
            await chat.flush()
        if chat.id is None:
            raise MarkovError("This chat is not saved yet. Say something first.")
        return ChatInfo(chat.id, chat.title, 0)
