"""Run turns, one at a time: make a reply, stream it, and save what was shown."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import replace
from functools import partial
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
from tui_markov.conversation.learning import learn_prompt
from tui_markov.conversation.open_chat import OpenChat
from tui_markov.conversation.replying import reply_to
from tui_markov.conversation.scene import HOST, Scene
from tui_markov.conversation.speakers import Guest, addressee
from tui_markov.conversation.stream import Stream
from tui_markov.errors import MarkovError
from tui_markov.history import Blend, Exchange, Message, Version, messages
from tui_markov.progress import Progress
from tui_markov.settings import SEEDS

if TYPE_CHECKING:
    from tui_markov import Reply
    from tui_markov.replies.token import Candidate

_CUE = 300
"""In a scene the prompt is the end of the reply before, so that continuations do not pile up."""


class Turns:
    """Starts, stops and saves the turns of the open chat."""

    def __init__(self, channel: Channel, choices: Choices, chat: OpenChat) -> None:
        self.chat = chat
        self.inspected: Exchange | None = None
        self.scene: Scene | None = None
        self.held = False
        """Whether the user is typing or inspecting. A scene waits for them."""
        self._queue: deque[Exchange] = deque()
        """The prompts that were sent during a turn. They are in the chat already."""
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

    def send(self, prompt: str, in_place_of: Exchange | None = None, typed: bool = True) -> None:
        """Answer a prompt, now or in its turn: as a new exchange, or as a version of an old one."""
        if exchange := in_place_of or self._editing:
            self._check_idle()
        if typed and (ready := self._choices.ready) and not self._choices.progress:
            self._addressee(prompt, ready)  # A mistyped name is refused while it can be corrected.
        if exchange is None or self.chat.is_deleted(exchange):
            exchange = Exchange([], typed)
        self.chat.add_version(exchange, Version(prompt))
        self._show(exchange)
        self._channel.emit(Notice())
        if self.busy:
            self._queue.append(exchange)
        else:
            self._start(partial(self._answer, exchange))
        self._channel.emit(Request("follow"))

    def more_names(self) -> None:
        """On a list of names, an empty prompt asks for more like the last."""
        if (ready := self._choices.ready) and ready.model.corpus.traits.has_names:
            last = [exchange.version.prompt for exchange in self.chat.exchanges[-1:]]
            self.send(last[0] if last else "Ten names", typed=not last)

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
        self._start(partial(self._again, self.target))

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

    def play(self, guests: list[Guest]) -> None:
        """Let these answer each other, and the user, until stopped."""
        self._start(partial(self._play, Scene(guests, self._choices.settings.seed)))
        self._channel.emit(Request("follow"))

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
        """End the turn. What has been shown is kept, and any prompt that waits is answered."""
        if self._turn and not (self._stopping or self._keeping):
            self._turn.cancel()
        self._stopping = True

    async def finish(self) -> None:
        """Stop, and wait until the reply so far is in the chat."""
        while self._turn:
            self._queue.clear()
            self.stop()
            await asyncio.wait([self._turn])

    def announce(self) -> None:
        self._channel.emit(TurnChanged(self.busy))
        if not self.busy and any(not last.version.reply for last in self.chat.exchanges[-1:]):
            self._channel.emit(Notice("The last prompt has no reply. ctrl+r answers it.", "hint"))

    def _check_idle(self) -> None:
        if self.scene:
            raise BusyError("They are still talking. Esc ends that.")
        if self.busy:
            raise BusyError("A reply is still being written. Wait for it, or stop it with Esc.")

    def _start(self, turn: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._check_idle()
        self._stopping = False
        self._turn = self._channel.start(turn())
        self._turn.add_done_callback(self._ended)
        self.announce()

    def _ended(self, _: object) -> None:
        self._turn = self.scene = None
        if self._queue:
            self._start(partial(self._answer, self._queue.popleft()))
        else:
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

    def _addressee(self, prompt: str, ready: ReadyModel) -> tuple[Guest | None, str]:
        return addressee(prompt, ready.blend, ready.model, self.scene.guests if self.scene else ())

    async def _again(self, exchange: Exchange) -> None:
        """A line of a scene is said again by the same speaker."""
        if exchange.typed or not exchange.version.reply:
            return await self._answer(exchange)
        record = await self.chat.record(exchange.version)
        guest = Guest(record.blend, record.settings.get("voice"))
        return await self._answer(exchange, guest, mode=record.settings.get("mode", "auto"))

    async def _answer(self, exchange: Exchange, guest: Guest = HOST, **changes: Any) -> None:
        ready, prompt = await self._chosen(), exchange.version.prompt
        if exchange.typed:
            asked, prompt = self._addressee(prompt, ready)
            guest = asked or guest
        if guest != HOST:
            ready = await self._guest(guest.blend, voice=guest.voice)
        if self.scene:
            self.scene.spoke(guest)
        blend, model, settings = ready.blend, ready.model, ready.settings.changed(**changes)
        before, sent = self.chat.before(exchange), exchange.version.prompt
        if settings.seed is not None:  # each try at a prompt moves on to the next seed
            tries = sum(v.prompt == sent and v.reply is not None for v in exchange.versions)
            settings = replace(settings, seed=(settings.seed + tries) % SEEDS)

        def say() -> Stream:
            return Stream(reply_to(prompt, before, model, settings, exchange.typed))

        version = Version(sent) if exchange.version.reply else exchange.version
        is_first_try = exchange.typed and not exchange.version.reply
        await self._stream(exchange, version, blend, in_thread(say))
        if self._choices.learning and is_first_try and prompt:  # Any sooner, it would be echoed.
            await learn_prompt(self._choices, prompt)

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
        if exchange.id is None and exchange not in self.chat.exchanges:  # a line of a scene
            if self._queue:  # The user spoke first.
                return
            self.chat.add_version(exchange, version)
        shown = [message for message in messages([exchange]) if message.role != "assistant"]
        shown.append(Message("assistant", reply.speaker, stream.text, exchange))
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

    async def _play(self, scene: Scene) -> None:
        self.scene, host = scene, await self._chosen()
        said = [e.version.reply for e in self.chat.exchanges if e.version.reply]
        cue = said[-1].text if said else scene.opening(host.model.prompts)
        self.chat.entitle(scene.title(host.settings.voice or host.model.title))
        if said and said[-1].speaker == scene.guests[0].voice:  # Nobody answers themselves.
            scene.spoke(scene.guests[0])
        self._channel.tell("Type to join in, and Esc to end it.")
        while True:
            if self._choices.blend != host.blend and HOST not in scene.guests:
                host = await self._chosen()
                self._channel.tell("The scene goes on with its own speakers. Esc ends it.")
            line = Exchange([Version(cue[-_CUE:])], typed=False)
            line = self._queue.popleft() if self._queue else line
            await self._answer(line, scene.next_speaker(line.version.prompt), mode="reply")
            if reply := line.version.reply:
                cue = reply.text
                await self._pause(tokens=20 + 2 * reply.token_count)

    async def _pause(self, tokens: int) -> None:
        """Leave time to read a line, as long as so many tokens take, and time to type one."""
        until = time.monotonic() + min(tokens / (self._choices.settings.speed or 1000), 5)
        while not self._queue and (self.held or time.monotonic() < until):
            await asyncio.sleep(0.02)
