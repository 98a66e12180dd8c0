"""Store the user's choices for the next run, except those given for this run only."""

import asyncio
from dataclasses import asdict
from functools import partial
from typing import Any

from tui_markov.conversation.background import in_thread
from tui_markov.conversation.channel import Channel
from tui_markov.errors import MarkovError
from tui_markov.history import preferences
from tui_markov.settings import Settings


class Remembered:
    """Writes the preferences in the background, in order, and gives up after one failure."""

    def __init__(self, channel: Channel, given: Settings, usual: Settings, works: bool) -> None:
        self._channel, self._works = channel, works
        now, instead = asdict(given), asdict(usual)
        self.for_this_run = {n: (now[n], instead[n]) for n in now if now[n] != instead[n]}
        """For each setting from the command line: its value, and what to store in its place."""
        self._writing: asyncio.Task[None] | None = None

    def store(self, settings: dict[str, Any] | None = None, **others: Any) -> None:
        settings = dict(settings or {})
        for name, (given, usual) in self.for_this_run.items():
            if name in settings and settings[name] == given:
                settings[name] = usual
        changes = others | {"settings": settings}
        self._writing = self._channel.start(self._write(changes, after=self._writing))

    async def flush(self) -> None:
        if self._writing:
            await asyncio.wait([self._writing])

    async def _write(self, changes: dict[str, Any], after: asyncio.Task[None] | None) -> None:
        if after:
            await asyncio.wait([after])
        try:
            if self._works:
                await in_thread(partial(preferences.remember, **changes))
        except MarkovError:
            self._works = False
            raise
