"""The chosen corpus and settings, and the model that is made ready for them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from tui_markov.conversation.background import in_thread, with_progress
from tui_markov.conversation.channel import Channel
from tui_markov.conversation.events import (
    ChoicesChanged,
    ModelFacts,
    OneOf,
    ProgressReport,
    TextWanted,
)
from tui_markov.conversation.models import OpenModels, located, revisions
from tui_markov.conversation.presets import PRESET, current_value, preset
from tui_markov.conversation.remembered import Remembered
from tui_markov.errors import MarkovError
from tui_markov.history import Blend
from tui_markov.history.preferences import Preferences
from tui_markov.progress import Progress
from tui_markov.settings import Setting, Settings

if TYPE_CHECKING:
    from tui_markov import Model

_PREPARED = ("tokens", "order", "smoothing", "voice")
"""The settings for which a model builds something, and which it may refuse."""


class ReadyModel(NamedTuple):
    """A model that is ready to speak with these settings."""

    blend: Blend
    model: "Model"
    settings: Settings
    revisions: dict[str, str]
    """Those of its stored corpora when it was opened."""


class Choices:
    """Choices take effect at once. The model follows, and a choice that fails is taken back."""

    def __init__(
        self,
        channel: Channel,
        blend: Blend,
        settings: Settings,
        models: OpenModels,
        remembered: Remembered,
        failed: Callable[[Exception], None],
    ) -> None:
        self.blend, self.settings, self.models = blend, settings, models
        self.ready: ReadyModel | None = None
        """The last choice that worked."""
        self.progress: ProgressReport | None = None
        """What the model is busy with, or None when it is ready."""
        self.learning = False
        """Whether the corpus learns each prompt. This is never remembered for the next run."""
        self._channel, self._remembered, self._failed = channel, remembered, failed
        self._loading: asyncio.Task[bool] | None = None

    def choose(self, blend: Blend, voice: str | None = None) -> None:
        is_new, for_this_run = blend != self.blend, self._remembered.for_this_run
        if is_new and "voice" in for_this_run:  # The usual voice is another corpus's.
            for_this_run["voice"] = for_this_run["voice"][0], None
        self.blend, self.settings = blend, self.settings.changed(voice=voice)
        self._keep_workable()
        self.load(restart=is_new)

    def change(self, **values: Any) -> None:
        before, self.settings = self.settings, self.settings.changed(**values)
        chosen = {name: getattr(self.settings, name) for name in values}
        for_this_run = self._remembered.for_this_run
        for name in chosen.keys() & for_this_run.keys():
            if chosen[name] == for_this_run[name][0]:  # Chosen again in the app, so it lasts.
                del for_this_run[name]
        self._remembered.store(chosen)
        if "smoothing" not in values:
            self._keep_workable()
        if _prepared(before) != _prepared(self.settings):
            self.load(restart=before.tokens != self.settings.tokens)
        else:
            self._announce()

    def adjust(self, setting: Setting, value: Any) -> None:
        """Give a setting, or `PRESET`, another value. None is its default."""
        if value is None or value != current_value(setting, self.state):
            is_preset = setting is PRESET
            self.change(
                **preset(value or "Balanced").values if is_preset else {setting.name: value}
            )

    async def ask_for(self, setting: Setting) -> None:
        """Let the user pick or type a setting's value."""
        title, value = setting.flag.capitalize(), current_value(setting, self.state)
        if options := setting.choices:
            question = OneOf(title, options, options.index(value or options[0]), setting.help)
            if (picked := await self._channel.ask(question)) is not None:
                self.adjust(setting, options[picked])
            return

        async def take(typed: str) -> None:
            self.adjust(setting, setting.parse(typed or "default"))

        shown = ", ".join(value) if setting.type is tuple else "" if value is None else str(value)
        help = f"{setting.help} Give {setting.accepts}, or nothing for the default."
        await self._channel.ask_until_taken(TextWanted(title, shown, help), take)

    def set_learning(self, learning: bool) -> None:
        self.learning = learning
        self._announce()

    def reset(self) -> None:
        self.settings, self.learning = Settings(), False
        self._remembered.for_this_run.clear()
        self._remembered.store(asdict(self.settings), theme=None)
        self.choose(Preferences.blend)

    def load(self, restart: bool = False) -> None:
        """Make the model ready. Work in hand goes on, unless `restart` says that it is useless."""
        if self._loading and restart:
            self._loading.cancel()
        if restart or not self._loading or self._loading.done():
            self.progress = ("", None)
            self._loading = asyncio.create_task(self._load())
        self._announce()

    async def reload_if_changed(self) -> None:
        """Open the corpus again if the library has changed it, here or in another program."""
        if (old := self.ready) is None:
            return
        now = await in_thread(revisions, old.blend)
        if now.items() <= old.revisions.items() or self.ready is not old:
            return
        blend, voice = self.blend, self.settings.voice
        self.ready = None  # It may hold forgotten text, so there is no going back to it.
        self.settings = self.settings.changed(voice=None)  # The speaker may have gone.
        self.load(restart=True)
        if (ready := await self.wait()) and voice and self.blend == blend:
            with suppress(MarkovError):
                self.choose(blend, full_name(ready.model, voice))

    def cancel_loading(self) -> bool:
        """Stop loading and go back to the last choice that worked, if there is one."""
        if not (self.progress and self.ready and self._loading):
            return False
        self.close()
        self._go_back()
        return True

    def close(self) -> None:
        if self._loading:
            self._loading.cancel()
        self._loading = None

    async def wait(self) -> ReadyModel | None:
        """Wait for the model. None if it failed, which has been reported."""
        while self._loading and not self._loading.done():
            await asyncio.wait([loading := self._loading])
            superseded = self._loading not in (loading, None)
            if not superseded and (loading.cancelled() or not loading.result()):
                return None
        return self.ready and self.ready._replace(settings=self.settings)

    async def prepare(self, blend: Blend, settings: Settings, progress: Progress) -> ReadyModel:
        """Make any model ready, without choosing it."""
        return await with_progress(partial(self._prepare, blend, settings), progress)

    def suggest(self, draft: str) -> str:
        """Words to follow a draft. This blocks. A model that is being prepared is left alone."""
        ready = None if self.progress else self.ready
        return ready.model.complete(draft, **asdict(self.settings)) if ready else ""

    @property
    def state(self) -> ChoicesChanged:
        facts = None
        if self.ready:
            blend, model, settings, _ = self.ready
            resolved, voices = model.resolve(settings), [voice.name for voice in model.voices]
            words, traits = model.corpus.words, model.corpus.traits
            facts = ModelFacts(blend, resolved, model.title, words, voices, model.prompts, traits)
        resolved = self.ready.model.resolve(self.settings) if self.ready else self.settings
        return ChoicesChanged(
            self.blend, self.settings, resolved, facts, self.progress, self.learning
        )

    def _prepare(self, blend: Blend, settings: Settings, progress: Progress) -> ReadyModel:
        blend = tuple(map(located, blend))
        opened = revisions(blend)
        model = self.models.open(blend, settings.tokens, progress)
        model.prepare(progress, **asdict(settings))
        _ = model.voices, model.prompts, model.corpus.words  # worked out here, off the loop
        return ReadyModel(blend, model, settings, opened)

    async def _load(self) -> bool:
        try:
            ready = await self.prepare(self.blend, self.settings, self._advance)
            while _prepared(ready.settings) != _prepared(self.settings):
                ready = await self.prepare(self.blend, self.settings, self._advance)
        except Exception as error:
            self._go_back()
            self._failed(error)
            return False
        if ready.model.corpus.skipped and not (self.ready and self.ready.model is ready.model):
            self._channel.tell("\n".join(ready.model.corpus.skipped))
        if (typed := self.settings.voice) and (voice := full_name(ready.model, typed)) != typed:
            self.settings = self.settings.changed(voice=voice)
            ready, for_this_run = (
                ready._replace(settings=self.settings),
                self._remembered.for_this_run,
            )
            if "voice" in for_this_run and for_this_run["voice"][0] == typed:
                for_this_run["voice"] = voice, for_this_run["voice"][1]
        self.ready, self.blend, self.progress = ready, ready.blend, None
        self._remembered.store({"voice": ready.settings.voice}, blend=ready.blend)
        self._announce()
        return True

    def _keep_workable(self) -> None:
        if (settings := workable(self.blend, self.settings)) != self.settings:
            self.settings = settings
            self._remembered.store({"smoothing": settings.smoothing})
            self._channel.tell("Smoothing is backoff again: Kneser-Ney has no voices or blends.")

    def _go_back(self) -> None:
        self.progress = None
        if self.ready:
            failed, worked = _prepared(self.settings), _prepared(self.ready.settings)
            self.blend, self.settings = self.ready.blend, self.settings.changed(**worked)
            self._remembered.store(dict(worked.items() - failed.items()))
        self._announce()

    def _advance(self, stage: str, done: float | None) -> None:
        self.progress = stage, done
        self._announce()

    def _announce(self) -> None:
        self._channel.emit(self.state)


def full_name(model: "Model", voice: str) -> str:
    """`Jake 🎸` for `jake`."""
    from tui_markov.replies.voices import find_voice

    return find_voice(model.voices, voice, model.title).name


def workable(blend: Blend, settings: Settings) -> Settings:
    """Kneser-Ney needs one whole corpus, so with a voice or a blend it becomes backoff."""
    return settings.changed(smoothing=None) if settings.voice or len(blend) > 1 else settings


def _prepared(settings: Settings) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in _PREPARED}
