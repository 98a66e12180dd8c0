"""The chosen corpus and settings, and the model that is being made ready for them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from tui_markov.conversation.models import OpenModels, located, revisions
from tui_markov.conversation.threads import in_thread
from tui_markov.errors import MarkovError
from tui_markov.history import Mix
from tui_markov.history.preferences import Preferences, remember
from tui_markov.progress import Progress
from tui_markov.settings import Settings

if TYPE_CHECKING:
    from tui_markov.model import Model

_PREPARED = ("tokens", "order", "smoothing", "voice")
"""The settings for which a model builds something, and which it may refuse."""


class Cast(NamedTuple):
    """A model that is ready to speak with these settings."""

    mix: Mix
    model: "Model"
    settings: Settings


class Stage:
    """Choices take effect at once; the model follows, and one that fails is taken back."""

    def __init__(
        self,
        mix: Mix,
        settings: Settings,
        models: OpenModels,
        report: Callable[[Exception], None],
        tell: Callable[[str], None],
    ) -> None:
        self.mix, self.settings = mix, settings
        self.models = models
        self.cast: Cast | None = None
        """The last choice that worked."""
        self.progress: tuple[str, float | None] | None = None
        """What the model is busy with, or None when it is ready."""
        self.watchers: list[Callable[[], None]] = []
        self.remembers = True
        self._for_this_run: dict[str, tuple[Any, Any]] = {}
        """For each setting from the command line: its value, and what to remember in its place."""
        self._report, self._tell = report, tell
        self._revisions: dict[str, str] = {}
        """Those of the stored corpora when `cast` was opened."""
        self._loading: asyncio.Task[bool] | None = None

    def remember_instead(self, usual: Settings) -> None:
        """Where the settings differ from `usual`, they are for this run only."""
        now, instead = asdict(self.settings), asdict(usual)
        self._for_this_run = {n: (now[n], instead[n]) for n in now if now[n] != instead[n]}

    def choose(self, mix: Mix, voice: str | None = None) -> None:
        superseded = mix != self.mix
        if superseded and "voice" in self._for_this_run:  # The usual voice is another corpus's.
            self._for_this_run["voice"] = self._for_this_run["voice"][0], None
        self.mix, self.settings = mix, self.settings.changed(voice=voice)
        self._give_way()
        self.load(restart=superseded)

    def change(self, **values: Any) -> None:
        before, self.settings = self.settings, self.settings.changed(**values)
        chosen = {name: getattr(self.settings, name) for name in values}
        for name in chosen.keys() & self._for_this_run.keys():
            if chosen[name] == self._for_this_run[name][0]:
                del self._for_this_run[name]
        self.remember(settings=chosen)
        if "smoothing" not in values:
            self._give_way()
        if _prepared(before) != _prepared(self.settings):
            self.load(restart=before.tokens != self.settings.tokens)
        else:
            self._announce()

    def _give_way(self) -> None:
        if (settings := workable(self.mix, self.settings)) != self.settings:
            self.settings = settings
            self.remember(settings={"smoothing": settings.smoothing})
            self._tell("Smoothing is backoff again: Kneser-Ney has no voices or blends.")

    def reset(self) -> None:
        self.settings, self._for_this_run = Settings(), {}
        self.remember(settings=asdict(self.settings), theme=None)
        self.choose(Preferences.mix)

    def remember(self, **changes: Any) -> None:
        settings = changes.get("settings", {})
        for name, (given, usual) in self._for_this_run.items():
            if name in settings and settings[name] == given:
                settings[name] = usual
        try:
            if self.remembers:
                remember(**changes)
        except MarkovError as error:
            self.remembers = False
            self._report(error)

    def load(self, restart: bool = False) -> None:
        """Follow the choices. Work in hand goes on unless `restart` says that it is now useless."""
        if self._loading and restart:
            self._loading.cancel()
        if restart or not self._loading or self._loading.done():
            self.progress = ("", None)
            self._loading = asyncio.create_task(self._follow())
        self._announce()

    async def renew(self) -> None:
        """Open the corpus again if the library has changed it, here or in another program."""
        if not self.cast or revisions(self.cast.mix).items() <= self._revisions.items():
            return
        mix, voice = self.mix, self.settings.voice
        self.cast = None  # It may hold forgotten text, so there is no going back to it.
        self.settings = self.settings.changed(voice=None)  # The speaker may have gone.
        self.load(restart=True)
        if (cast := await self.ready()) and voice and self.mix == mix:
            from tui_markov.replies.voices import find_voice

            with suppress(MarkovError):
                find_voice(cast.model.voices, voice, cast.model.title)
                self.choose(mix, voice)

    def give_up(self) -> bool:
        """Stop loading and go back to the last choice that worked, if there is one."""
        if not (self.progress and self.cast and self._loading):
            return False
        self._loading.cancel()
        self._loading = None
        self._go_back(self.cast)
        return True

    def close(self) -> None:
        self.watchers.clear()
        if self._loading:
            self._loading.cancel()

    async def ready(self) -> Cast | None:
        """Wait for the model. None if it failed, which has been reported."""
        while self._loading and not self._loading.done():
            await asyncio.wait([loading := self._loading])
            superseded = self._loading not in (loading, None)
            if not superseded and (loading.cancelled() or not loading.result()):
                return None
        return self.cast and self.cast._replace(settings=self.settings)

    async def cast_for(self, mix: Mix, settings: Settings, progress: Progress) -> Cast:
        return await in_thread(partial(self._prepare, mix, settings), progress)

    def _prepare(self, mix: Mix, settings: Settings, progress: Progress) -> Cast:
        mix = tuple(map(located, mix))
        model = self.models.open(mix, settings.tokens, progress)
        model.prepare(progress, **asdict(settings))
        _ = model.voices, model.prompts, model.corpus.words  # worked out here, off the loop
        return Cast(mix, model, settings)

    async def _follow(self) -> bool:
        try:
            opened = revisions(self.mix)
            cast = await self.cast_for(self.mix, self.settings, self._advance)
            while _prepared(cast.settings) != _prepared(self.settings):
                cast = await self.cast_for(self.mix, self.settings, self._advance)
        except Exception as error:
            self._go_back(self.cast)
            self._report(error)
            return False
        self.cast, self.mix, self.progress, self._revisions = cast, cast.mix, None, opened
        self.remember(mix=cast.mix, settings={"voice": cast.settings.voice})
        self._announce()
        return True

    def _go_back(self, cast: Cast | None) -> None:
        self.progress = None
        if cast:
            failed, worked = _prepared(self.settings), _prepared(cast.settings)
            self.mix, self.settings = cast.mix, self.settings.changed(**worked)
            self.remember(settings=dict(worked.items() - failed.items()))
        self._announce()

    def _advance(self, stage: str, done: float | None) -> None:
        self.progress = stage, done
        self._announce()

    def _announce(self) -> None:
        for watcher in self.watchers:
            watcher()


def workable(mix: Mix, settings: Settings) -> Settings:
    """Kneser-Ney needs one whole corpus, so it gives way to a voice or a blend."""
    return settings.changed(smoothing=None) if settings.voice or len(mix) > 1 else settings


def _prepared(settings: Settings) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in _PREPARED}
