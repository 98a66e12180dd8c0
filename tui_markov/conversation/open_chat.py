"""One chat in memory, saved in the background as it changes."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from textwrap import shorten

from tui_markov.conversation.background import in_thread
from tui_markov.conversation.channel import Channel
from tui_markov.conversation.events import ExchangesRemoved
from tui_markov.history import ChatGoneError, Exchange, History, HistoryError, ReplyRecord, Version
from tui_markov.text import one_line

_TITLE_LENGTH = 60


class OpenChat:
    """What fails to save is reported, stays in memory, and goes with the next save."""

    def __init__(self, channel: Channel, history: History, changed: Callable[[], None]) -> None:
        self.id: int | None = None
        self.title = ""
        self.exchanges: list[Exchange] = []
        self.failed = False
        """Whether the last try at saving failed."""
        self._channel, self._history, self._changed = channel, history, changed
        self._unsaved: dict[Exchange, None] = {}
        self._saving: asyncio.Task[None] | None = None
        self._due = False

    def is_deleted(self, exchange: Exchange) -> bool:
        """Whether another app has deleted it. If so, it is never saved again."""
        return exchange.id is not None and exchange not in self.exchanges

    def add_version(self, exchange: Exchange, version: Version) -> None:
        """Show a version, of a new exchange or an old one. The others stay, to step back to."""
        if self.is_deleted(exchange):
            return
        if exchange not in self.exchanges:
            self.exchanges.append(exchange)
        if version not in exchange.versions:
            exchange.versions.append(version)
        exchange.shown = exchange.versions.index(version)
        self.entitle(version.prompt)
        self.save(exchange)

    def entitle(self, words: str) -> None:
        """Give the chat a title, unless it has one."""
        if not self.title:
            self.title = _title(words)
            self._changed()

    def before(self, exchange: Exchange) -> list[tuple[str, str]]:
        """The prompts and replies that lead up to an exchange."""
        earlier = (e.version for e in takewhile(lambda e: e is not exchange, self.exchanges))
        return [(version.prompt, version.reply.text) for version in earlier if version.reply]

    async def record(self, version: Version) -> ReplyRecord:
        if record := version.record or await in_thread(self._history.record, version):
            return record
        raise HistoryError("This reply was deleted from the history, so only its text is left.")

    def save(self, *changed: Exchange) -> None:
        """Start saving these exchanges, and any that failed before."""
        self._unsaved.update(dict.fromkeys(changed))
        self._due = True
        if self._unsaved and not self.is_saving:
            self._saving = self._channel.start(self._save_while_due())

    @property
    def is_saving(self) -> bool:
        return self._saving is not None and not self._saving.done()

    async def flush(self) -> bool:
        """Try once more to save what is left, and wait. Return whether all is saved."""
        self.save()
        if self._saving:
            await asyncio.wait([self._saving])
        return not self._unsaved

    async def _save_while_due(self) -> None:
        while self._due and self._unsaved:
            batch, self._unsaved, self._due = list(self._unsaved), {}, False
            try:
                await self._write(batch)
                self.failed = False
            except ChatGoneError:
                self._start_afresh()
            except Exception as error:
                self._unsaved, self.failed = dict.fromkeys(batch) | self._unsaved, True
                self._channel.report(HistoryError(f"This chat is not saved. {error}"))
            self._changed()

    async def _write(self, exchanges: list[Exchange]) -> None:
        """The thread gets copies, because the chat goes on changing meanwhile."""
        copies = [replace(e, versions=[replace(v) for v in e.versions]) for e in exchanges]
        self.id = await in_thread(self._history.save, self.id, self.title, copies)
        for exchange, copy in zip(exchanges, copies, strict=True):
            exchange.id = copy.id
            for version, saved in zip(exchange.versions, copy.versions, strict=False):
                version.id = saved.id

    def _start_afresh(self) -> None:
        """Drop what another app has deleted. The prompts typed since then start a new chat."""
        kept = []
        for exchange in self.exchanges:
            deleted = {version.prompt for version in exchange.versions if version.id is not None}
            if exchange.typed and (shown := exchange.version).prompt not in deleted:
                exchange.versions = [v for v in exchange.versions if v.prompt not in deleted]
                exchange.shown, exchange.id = exchange.versions.index(shown), None
                kept.append(exchange)
        removed = set(self.exchanges) - set(kept)
        self.id, self.exchanges, self._unsaved, self.failed = None, kept, {}, False
        self.title = _title(kept[0].version.prompt) if kept else ""
        self._channel.emit(ExchangesRemoved(removed))
        self._channel.report(
            ChatGoneError("Another tui-markov deleted that chat, so this is a new one.")
        )
        self.save(*kept)


def _title(prompt: str) -> str:
    line = one_line(prompt[: 10 * _TITLE_LENGTH])
    short = shorten(line, _TITLE_LENGTH, placeholder="…")
    return (line[:_TITLE_LENGTH] if short == "…" else short) or "Untitled"
