"""Run turns, one at a time: make a reply, stream it to an audience, and save what was shown."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, Protocol

from tui_markov.conversation.saved import Conversation
from tui_markov.conversation.stage import Cast, Stage, workable
from tui_markov.conversation.stream import Stream
from tui_markov.conversation.threads import in_thread
from tui_markov.errors import MarkovError
from tui_markov.history import Exchange, Mix, Version
from tui_markov.progress import Progress
from tui_markov.settings import SEEDS, Settings

if TYPE_CHECKING:
    from tui_markov import Reply, Token
    from tui_markov.replies.token import Candidate

_DUET_CUE = 300
"""A duet's prompt is the end of the reply before, so that continuations do not pile up."""


class BusyError(MarkovError):
    """There is one stream at a time."""


class Audience(Protocol):
    """Whatever shows a turn while it runs."""

    def show(self, exchange: Exchange, reply: "Reply | None" = None) -> None:
        """An exchange is new, or shows another version."""

    def begin(self, exchange: Exchange, stream: Stream) -> None: ...

    def hear(self, tokens: Sequence["Token"]) -> None: ...

    def turn_changed(self) -> None:
        """`Responder.busy` has changed."""

    def advance(self, stage: str, done: float | None) -> None:
        """The `Progress` of a model that only this turn needs."""

    def report(self, error: Exception) -> None: ...


class Responder:
    """Starts, stops and saves the turns of one conversation."""

    def __init__(self, stage: Stage, conversation: Conversation, audience: Audience) -> None:
        self.stage, self.conversation = stage, conversation
        self._audience = audience
        self._turn: asyncio.Task[None] | None = None
        self._stopping = self._saving = False

    @property
    def busy(self) -> bool:
        return self._turn is not None

    def send(self, prompt: str) -> None:
        self._check_idle()
        self._start(partial(self._answer, self._ask(prompt)))

    def edit(self, exchange: Exchange, prompt: str) -> None:
        """Answer another prompt in this exchange's place."""
        self._check_idle()
        self.conversation.add_version(exchange, Version(prompt))
        if exchange in self.conversation.deleted:
            exchange = self.conversation.ask(prompt)
        self._audience.show(exchange)
        self._start(partial(self._answer, exchange))

    def regenerate(self, exchange: Exchange) -> None:
        self._start(partial(self._answer, exchange))

    def step(self, exchange: Exchange, by: int) -> None:
        self._check_idle()
        self.conversation.step(exchange, by)
        self._audience.show(exchange)

    def extend(self, exchange: Exchange) -> None:
        """Let a reply run on, with the corpus and settings that it had and the current ban."""
        if (answer := exchange.version.answer) is None:
            return self.regenerate(exchange)
        change = exchange.version, answer.tokens, lambda reply: reply.extended()
        return self._start(partial(self._rework, exchange, *change))

    def branch(self, exchange: Exchange, index: int, candidate: "Candidate") -> None:
        """Make a version that takes another token at `index`."""
        change = Version(exchange.version.prompt), index, lambda r: r.branch(index, candidate)
        self._start(partial(self._rework, exchange, *change))

    def duet(self, mix: Mix, voice: str | None) -> None:
        """Let a guest and whoever is on the stage answer each other until stopped."""
        self._start(partial(self._duet, mix, voice))

    def demonstrate(self, prompt: str, steps: Sequence[tuple[str, dict[str, Any]]]) -> None:
        """Run one prompt through several settings, each under its note."""
        self._start(partial(self._demonstrate, prompt, steps))

    def stop(self) -> None:
        """End the turn. What has been shown is kept."""
        if self._turn and not (self._stopping or self._saving):
            self._turn.cancel()
        self._stopping = True

    async def settle(self) -> None:
        """Stop, and wait until all is saved."""
        while self._turn:
            self.stop()
            await asyncio.wait([self._turn])

    def _check_idle(self) -> None:
        if self.busy:
            raise BusyError("A reply is still being written. Wait for it, or stop it with Esc.")

    def _start(self, turn: Callable[[], Any]) -> None:
        self._check_idle()
        self._stopping = False
        self._turn = asyncio.create_task(turn())
        self._turn.add_done_callback(self._ended)
        self._audience.turn_changed()

    def _ended(self, turn: "asyncio.Task[None]") -> None:
        self._turn = None
        if not turn.cancelled() and isinstance(error := turn.exception(), Exception):
            self._audience.report(error)
        self._audience.turn_changed()

    def _ask(self, prompt: str) -> Exchange:
        exchange = self.conversation.ask(prompt)
        self._audience.show(exchange)
        return exchange

    async def _cast(self) -> Cast:
        if not (self.stage.cast or self.stage.progress):
            raise MarkovError("No corpus is open. Choose one, and then press ctrl+r.")
        await self.stage.renew()
        if (cast := await self.stage.ready()) is None:
            raise asyncio.CancelledError  # the stage has said why
        return cast

    async def _answer(self, exchange: Exchange, cast: Cast | None = None) -> None:
        mix, model, settings = cast or await self._cast()
        prompt = exchange.version.prompt
        if settings.seed is not None:  # each try at a prompt moves on to the next seed
            tries = sum(v.prompt == prompt and v.answer is not None for v in exchange.versions)
            settings = replace(settings, seed=(settings.seed + tries) % SEEDS)
        before = self.conversation.before(exchange)

        def say() -> "Reply":
            from tui_markov.chat import Chat, Turn

            chat = Chat(model)
            chat.turns = [Turn(*turn) for turn in before]
            return chat.say(prompt, **asdict(settings))

        version = Version(prompt) if exchange.version.answer else exchange.version
        await self._tell(exchange, version, mix, in_thread(lambda _: Stream(say())))

    async def _rework(
        self, exchange: Exchange, version: Version, kept: int, change: Callable[["Reply"], "Reply"]
    ) -> None:
        recipe, ban = self.conversation.recipe(exchange.version), self.stage.settings.ban

        def rework(progress: Progress) -> Stream:
            return Stream(change(self.stage.models.restore(recipe, progress).with_ban(ban)), kept)

        await self._tell(exchange, version, recipe.mix, in_thread(rework, self._audience.advance))

    async def _tell(
        self, exchange: Exchange, version: Version, mix: Mix, making: Awaitable[Stream]
    ) -> None:
        stream = await making
        self._audience.begin(exchange, stream)
        try:
            await stream.play(lambda: self.stage.settings.speed, self._audience.hear)
        finally:
            self._saving, reply = True, None
            try:
                reply, answer, recipe = await in_thread(lambda _: stream.outcome(mix))
                version.answer, version.recipe = answer, recipe
                self.conversation.add_version(exchange, version)
            finally:
                self._saving = False
                self._audience.show(exchange, reply)
        if self._stopping:
            raise asyncio.CancelledError

    async def _guest(self, mix: Mix, **settings: Any) -> Cast:
        changed = workable(mix, self.stage.settings.changed(**settings))
        return await self.stage.cast_for(mix, changed, self._audience.advance)

    async def _duet(self, mix: Mix, voice: str | None) -> None:
        host, guest = await self._cast(), await self._guest(mix, voice=voice)
        said = [e.version.answer.text for e in self.conversation.exchanges if e.version.answer]
        cue = said[-1] if said else host.model.prompts[0]
        for number in count(bool(said)):
            cast = await (self._guest(guest.mix, voice=voice) if number % 2 else self._cast())
            cast = cast._replace(settings=replace(cast.settings, mode="reply"))
            exchange = Exchange([Version(cue[-_DUET_CUE:])], typed=False)
            await self._answer(exchange, cast)
            cue = exchange.version.answer.text if exchange.version.answer else cue
            await self._pause(tokens=20)

    async def _demonstrate(self, prompt: str, steps: Sequence[tuple[str, dict[str, Any]]]) -> None:
        mix = (await self._cast()).mix
        for number, (note, settings) in enumerate(steps):
            await self._pause(tokens=90 if number else 0)
            cast = await self._guest(
                mix, **asdict(Settings(ban=self.stage.settings.ban)) | settings
            )
            await self._answer(Exchange([Version(prompt)], typed=False, note=note), cast)

    async def _pause(self, tokens: int) -> None:
        """Leave as long to read as so many tokens take, between replies that nobody typed for."""
        await asyncio.sleep(min(tokens / (self.stage.settings.speed or 1000), 4))
