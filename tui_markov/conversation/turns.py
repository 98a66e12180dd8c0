"""Run turns, one at a time: make a reply, stream it, and save what was shown."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import asdict, replace
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any

from tui_markov.conversation.background import in_thread, with_progress
from tui_markov.conversation.channel import BusyError, Channel
from tui_markov.conversation.choices import Choices, ReadyModel, workable
from tui_markov.conversation.events import (
    ExchangeShown,
    Notice,
    ReplyRestored,
    Request,
    TokensSaid,
    TurnChanged,
)
from tui_markov.conversation.open_chat import OpenChat
from tui_markov.conversation.stream import Stream
from tui_markov.errors import MarkovError
from tui_markov.history import Blend, Exchange, Message, Version, messages
from tui_markov.progress import Progress
from tui_markov.settings import SEEDS

if TYPE_CHECKING:
    from tui_markov import Reply
    from tui_markov.replies.token import Candidate

_DUET_CUE = 300
"""A duet's prompt is the end of the reply before, so that continuations do not pile up."""


class Turns:
    """Starts, stops and saves the turns of the open chat."""

    def __init__(self, channel: Channel, choices: Choices, chat: OpenChat) -> None:
        self.chat = chat
        self.inspected: Exchange | None = None
        self._editing: Exchange | None = None
        self._channel, self._choices = channel, choices
        self._turn: asyncio.Task[None] | None = None
        self._stopping = self._keeping = False
        self._restoring = asyncio.Lock()

    @property
    def busy(self) -> bool:
        return self._turn is not None

    @property
    def target(self) -> Exchange:
        """What the commands for a reply act on: the exchange being inspected, or else the last."""
        if exchange := self.inspected or next(reversed(self.chat.exchanges), None):
            return exchange
        raise MarkovError("There is no reply yet. Say something first.")

    def send(self, prompt: str, in_place_of: Exchange | None = None) -> None:
        """Answer a prompt: as a new exchange, or as a version of one that is being edited."""
        self._check_idle()
        exchange = in_place_of or self._editing
        if exchange is None or self.chat.is_deleted(exchange):
            exchange = Exchange([])
        self.chat.add_version(exchange, Version(prompt))
        self._show(exchange)
        self._channel.emit(Notice())
        self._start(partial(self._answer, exchange), follow=True)

    def edit(self, prompt: str) -> None:
        """Replace the last typed prompt. With no new one, start or stop editing it."""
        if (exchange := next((e for e in reversed(self.chat.exchanges) if e.typed), None)) is None:
            raise MarkovError("There is no prompt to edit yet.")
        if prompt:
            self.send(prompt, in_place_of=exchange)
        elif not self.stop_editing():
            self._editing = exchange
            self._channel.emit(Request("start editing", exchange.version.prompt))

    def stop_editing(self) -> bool:
        was_editing, self._editing = self._editing is not None, None
        if was_editing:
            self._channel.emit(Request("stop editing"))
        return was_editing

    def again(self) -> None:
        self._start(partial(self._answer, self.target))

    def step(self, by: int) -> None:
        if len((exchange := self.target).versions) == 1:
            return self._channel.tell("This reply has one version. ctrl+r writes another.")
        self._check_idle()
        exchange.shown = (exchange.shown + by) % len(exchange.versions)
        self.chat.save(exchange)
        return self._show(exchange)

    def extend(self) -> None:
        """Let a reply run on, with the corpus and settings that it had and the current ban."""
        if (saved := (exchange := self.target).version.reply) is None:
            return self.again()
        change = exchange.version, saved.token_count, lambda reply: reply.extended()
        return self._start(partial(self._rewrite, exchange, *change))

    def branch(self, exchange: Exchange, number: int, candidate: "Candidate") -> None:
        """Make a version that has another token in the place of the one with this number."""
        change = Version(exchange.version.prompt), number, lambda r: r.branch(number, candidate)
        self._start(partial(self._rewrite, exchange, *change))

    def duet(self, blend: Blend, voice: str | None) -> None:
        """Let a guest and the chosen model answer each other until stopped."""
        self._start(partial(self._duet, blend, voice), follow=True)

    async def restore(self, message: Message) -> None:
        """Bring back the tokens of a saved reply, to be inspected or coloured."""
        reply = None
        try:
            async with self._restoring:
                record = await self.chat.record(message.exchange.version)
                reply = await in_thread(self._choices.models.restore, record)
        except MarkovError:
            pass  # The inspector says that only the text is left.
        finally:
            self._channel.emit(ReplyRestored(message, reply))

    def stop(self) -> None:
        """End the turn. What has been shown is kept."""
        if self._turn and not (self._stopping or self._keeping):
            self._turn.cancel()
        self._stopping = True

    async def finish(self) -> None:
        """Stop, and wait until the reply so far is in the chat."""
        while self._turn:
            self.stop()
            await asyncio.wait([self._turn])

    def announce(self) -> None:
        self._channel.emit(TurnChanged(self.busy))
        if not self.busy and any(not last.version.reply for last in self.chat.exchanges[-1:]):
            self._channel.emit(Notice("The last prompt has no reply. ctrl+r answers it.", "hint"))

    def _check_idle(self) -> None:
        if self.busy:
            raise BusyError("A reply is still being written. Wait for it, or stop it with Esc.")

    def _start(self, turn: Callable[[], Coroutine[Any, Any, None]], follow: bool = False) -> None:
        self._check_idle()
        self._stopping = False
        self._turn = self._channel.start(turn())
        self._turn.add_done_callback(self._ended)
        self.announce()
        if follow:
            self._channel.emit(Request("follow"))

    def _ended(self, _: object) -> None:
        self._turn = None
        self.announce()

    def _advance(self, stage: str, done: float | None) -> None:
        self._channel.emit(TurnChanged(True, (stage, done)))

    def _show(self, exchange: Exchange, reply: "Reply | None" = None) -> None:
        shown = [] if self.chat.is_deleted(exchange) else list(messages([exchange]))
        self._channel.emit(ExchangeShown(shown, exchange, reply))

    async def _chosen(self) -> ReadyModel:
        if not (self._choices.ready or self._choices.progress):
            raise MarkovError("No corpus is open. Choose one, and then press ctrl+r.")
        await self._choices.reload_if_changed()
        if (ready := await self._choices.wait()) is None:
            raise asyncio.CancelledError  # The reason has been reported.
        return ready

    async def _guest(self, blend: Blend, **settings: Any) -> ReadyModel:
        changed = workable(blend, self._choices.settings.changed(**settings))
        return await self._choices.prepare(blend, changed, self._advance)

    async def _answer(self, exchange: Exchange, speaker: ReadyModel | None = None) -> None:
        blend, model, settings, _ = speaker or await self._chosen()
        prompt, before = exchange.version.prompt, self.chat.before(exchange)
        if settings.seed is not None:  # each try at a prompt moves on to the next seed
            tries = sum(v.prompt == prompt and v.reply is not None for v in exchange.versions)
            settings = replace(settings, seed=(settings.seed + tries) % SEEDS)

        def say() -> Stream:
            from tui_markov.chat import Chat, Turn

            chat = Chat(model)
            chat.turns = [Turn(*turn) for turn in before]
            return Stream(chat.say(prompt, **asdict(settings)))

        version = Version(prompt) if exchange.version.reply else exchange.version
        await self._stream(exchange, version, blend, in_thread(say))

    async def _rewrite(
        self, exchange: Exchange, version: Version, kept: int, change: Callable[["Reply"], "Reply"]
    ) -> None:
        record, choices = await self.chat.record(exchange.version), self._choices

        def rewrite(progress: Progress) -> Stream:
            restored = choices.models.restore(record, progress)
            return Stream(change(restored.with_ban(choices.settings.ban)), kept)

        await self._stream(exchange, version, record.blend, with_progress(rewrite, self._advance))

    async def _stream(
        self, exchange: Exchange, version: Version, blend: Blend, making: Awaitable[Stream]
    ) -> None:
        stream, emit = await making, self._channel.emit
        reply = stream.reply
        shown = [message for message in messages([exchange]) if message.role != "assistant"]
        shown.append(Message("assistant", reply.speaker, stream.text, exchange, reply.mode))
        self.announce()
        emit(ExchangeShown(shown, exchange, reply, streaming_from=len(stream.texts)))
        try:
            await stream.play(
                lambda: self._choices.settings.speed, lambda tokens: emit(TokensSaid(tokens, reply))
            )
        finally:
            self._keeping, kept = True, None  # `stop` must not interrupt this.
            try:
                kept, version.reply, version.record = await in_thread(stream.outcome, blend)
                self.chat.add_version(exchange, version)
            finally:
                self._keeping = False
                self._show(exchange, kept)
        if self._stopping:
            raise asyncio.CancelledError

    async def _duet(self, blend: Blend, voice: str | None) -> None:
        host, guest = await self._chosen(), await self._guest(blend, voice=voice)
        said = [e.version.reply.text for e in self.chat.exchanges if e.version.reply]
        cue = said[-1] if said else host.model.prompts[0]
        for number in count(bool(said)):
            speaker = await (
                self._guest(guest.blend, voice=voice) if number % 2 else self._chosen()
            )
            speaker = speaker._replace(settings=replace(speaker.settings, mode="reply"))
            exchange = Exchange([Version(cue[-_DUET_CUE:])], typed=False)
            await self._answer(exchange, speaker)
            cue = exchange.version.reply.text if exchange.version.reply else cue
            await self._pause(tokens=20)

    async def _pause(self, tokens: int) -> None:
        """Leave time to read between automatic replies: as long as so many tokens take."""
        await asyncio.sleep(min(tokens / (self._choices.settings.speed or 1000), 4))
