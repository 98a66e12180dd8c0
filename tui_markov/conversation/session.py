"""One run of the app: its parts, how it starts, and how it ends."""

import math
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Self

from tui_markov.conversation.background import in_thread
from tui_markov.conversation.channel import Channel
from tui_markov.conversation.chats import Chats
from tui_markov.conversation.choices import Choices, workable
from tui_markov.conversation.corpora import Corpora
from tui_markov.conversation.events import Ended, Listener, LookChanged, Notice, Request
from tui_markov.conversation.models import OpenModels
from tui_markov.conversation.remembered import Remembered
from tui_markov.errors import MarkovError
from tui_markov.history import Blend, History, HistoryError, preferences
from tui_markov.history.preferences import Preferences
from tui_markov.library import indexes

_SECOND_PRESS_SECONDS = 3


class Launch(NamedTuple):
    """What the command line asked for. It holds for this run only."""

    blend: Blend = ()
    settings: Mapping[str, Any] = {}
    resume: bool = False
    keep_secrets: bool = False


class Session:
    """Holds the parts, each of which owns some state. Give it commands through `channel.do`."""

    def __init__(
        self, launch: Launch, listener: Listener, themes: Mapping[str, bool], history: History
    ) -> None:
        """`themes` has the name of each theme, and whether it is dark."""
        self.channel, self.themes, self._launch = Channel(listener), themes, launch
        last, problem = preferences.load_or_default()
        self._last_blend, self._problems = last.blend, [problem]
        blend, given = launch.blend or last.blend, launch.settings
        usual = last.settings if blend == last.blend else replace(last.settings, voice=None)
        if given.get("smoothing") == "kneser-ney":
            settings = usual.changed(**{"voice": None, **given})
        else:
            settings = workable(blend, usual.changed(**given))
        self.remembered = Remembered(self.channel, settings, usual, works=not problem)
        models = OpenModels(launch.keep_secrets)
        self.choices = Choices(self.channel, blend, settings, models, self.remembered, self._failed)
        self.chats = Chats(self.channel, history, self.choices)
        self.turns = self.chats.turns
        self.corpora = Corpora(self.channel, self.choices, self.chats)
        self.look = LookChanged(last.theme if last.theme and last.theme in themes else "dark")
        self._interrupted = -math.inf
        self._fell_back = self._warned = self._closed = False

    @classmethod
    async def start(cls, launch: Launch, listener: Listener, themes: Mapping[str, bool]) -> Self:
        """Open the history, and start on what was asked for or else on what was remembered."""
        try:
            self = cls(launch, listener, themes, await in_thread(History.open))
        except HistoryError as error:
            self = cls(launch, listener, themes, History(None))
            self._problems.insert(0, f"Chats are not being saved. {error}")
        await self.corpora.update()
        if self.corpora.needs_download(launch.blend):  # Open the last corpus until that is done.
            self.choices.blend = self._last_blend
            self.choices.settings = replace(self.choices.settings, voice=None)
            voice = launch.settings.get("voice")
            self.channel.do(lambda: self.corpora.switch_to(launch.blend, voice))
        self.choices.load()
        self.chats.switch_to(self.chats.current)
        try:
            if launch.resume:
                await self.chats.resume()
        except MarkovError as error:
            self._problems.insert(0, str(error))
        if problems := "\n".join(filter(None, self._problems)):
            self.channel.report(MarkovError(problems))
        self.channel.start(self._sweep())
        return self

    async def _sweep(self) -> None:
        await self.choices.wait()
        await in_thread(indexes.sweep)

    def _failed(self, error: Exception) -> None:
        """With no model at all, exit if the command line is at fault, or else open the default."""
        if self.choices.ready is None and not self._fell_back:
            blend, given, *_ = self._launch
            asked_for = self.choices.blend == blend or given.keys() & {"voice", "smoothing"}
            if asked_for and isinstance(error, MarkovError):
                return self.channel.emit(Ended(error))
            self._fell_back = True
            self.choices.choose(Preferences.blend)
        return self.channel.report(error)

    def change_look(self, **changes: Any) -> None:
        self.look = self.look._replace(**changes)
        self.channel.emit(self.look)

    async def return_to_chat(self, chat: int) -> None:
        """Open a chat, with the corpus and voice of its last reply if they are still here."""
        if chat == self.chats.current.id:
            return self.channel.emit(Request("go to prompt"))
        await self.chats.open(chat)
        typed = (e.version for e in reversed(self.chats.current.exchanges) if e.typed)
        last = next((version for version in typed if version.reply), None)
        record = await in_thread(self.chats.history.record, last) if last else None
        if record and self.corpora.is_available(record.blend):
            self.choices.choose(record.blend, record.settings.get("voice"))
        return None

    def cancel(self) -> None:
        """Call off the turn, or else the edit, or else the loading, or else clear the notice."""
        if self.turns.busy:
            self.turns.stop()
        elif not (self.turns.stop_editing() or self.choices.cancel_loading()):
            self.channel.emit(Notice())

    def interrupt(self) -> object:
        """Ctrl+C. A second, soon after the first, quits."""
        before, self._interrupted = self._interrupted, time.monotonic()
        if self._interrupted - before < _SECOND_PRESS_SECONDS:
            return self.quit()
        self.channel.tell("Press ctrl+c again to quit.")
        return None

    async def quit(self) -> None:
        """A chat that cannot be saved holds up the first request to quit."""
        await self.turns.finish()
        if not self._warned:
            saved = await self.chats.flush()
            if not saved or (self.chats.current.id and not self.chats.history.lasts):
                self._warned = True
                raise MarkovError("This chat is not saved. /export keeps it; ctrl+q again quits.")
        self.channel.emit(Ended())

    async def close(self, tries: int = 1) -> MarkovError | None:
        """Save everything, the reply so far included, with no more events. Return any failure."""
        if self._closed:
            return None
        self._closed = True
        self.channel.listeners.clear()
        await self.turns.finish()
        self.choices.close()
        await self.remembered.flush()
        saved = any([await self.chats.flush() for _ in range(tries)])
        for task in self.channel.tasks:
            task.cancel()
        await in_thread(self.chats.history.close)
        if saved:
            return None
        return MarkovError(
            f"The end of the chat could not be saved to {History.path()}. "
            "Check the disk's free space and the file's permissions."
        )
