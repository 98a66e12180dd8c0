"""Choose, blend, download, rename and remove corpora."""

import re
from functools import partial
from math import isfinite
from pathlib import Path

from tui_markov import library
from tui_markov.conversation.background import in_thread, with_progress
from tui_markov.conversation.channel import Channel
from tui_markov.conversation.chats import Chats
from tui_markov.conversation.choices import Choices
from tui_markov.conversation.dropped_paths import dropped_paths
from tui_markov.conversation.events import ChoicesChanged, CorporaListed, Event, TextWanted, YesOrNo
from tui_markov.conversation.models import located
from tui_markov.conversation.speakers import Guest, find_speaker
from tui_markov.errors import CorpusError, MarkovError
from tui_markov.history import Blend, Part, renamed
from tui_markov.history.preferences import Preferences
from tui_markov.library import Entry, indexes, storage
from tui_markov.library.names import folded
from tui_markov.library.origins import existing_path
from tui_markov.progress import Progress, silent
from tui_markov.text import one_line

_BETWEEN_NAMES = re.compile(r"(?:,| and | & )(?![^()]*\))")
"""Not within brackets, as in `Nurse (Romeo and Juliet)`."""


class Corpora:
    """The corpora that can be chosen: the library's, and those opened by path in this run."""

    def __init__(self, channel: Channel, choices: Choices, chats: Chats) -> None:
        self._channel, self._choices, self._chats = channel, choices, chats
        self._listed: list[Entry] = []
        self._listed_at = 0
        self._files: dict[str, Part] = {}
        self._agreed_downloads: set[str] = set()
        channel.listeners.append(self._list_opened_files)

    async def update_if_changed(self) -> None:
        """Call this now and then, to notice what another program does to the library."""
        if await in_thread(storage.last_change) != self._listed_at:
            await self.update()

    async def update(self) -> None:
        self._listed_at = await in_thread(storage.last_change)
        self._listed = await in_thread(library.entries)
        self._channel.emit(CorporaListed(self.entries))

    def _list_opened_files(self, event: Event) -> None:
        for part in event.model.blend if isinstance(event, ChoicesChanged) and event.model else ():
            if part.name not in self._files and Path(part.name).is_absolute():
                self._files[part.name] = part._replace(weight=1.0)
                self._channel.emit(CorporaListed(self.entries))

    @property
    def entries(self) -> list[Entry]:
        """Those that are ready come first."""
        files = (Entry(path, one_line(Path(path).name), path) for path in self._files)
        return sorted([*self._listed, *files], key=lambda entry: entry.state != "ready")

    def entry(self, typed: str) -> Entry | None:
        """The corpus with this name, or else with this title."""
        wanted, entries = folded(typed), self.entries
        named = [entry for entry in entries if folded(entry.name) == wanted]
        return next(iter(named or [e for e in entries if folded(e.title) == wanted]), None)

    def part(self, typed: str) -> Part:
        if entry := self.entry(typed):
            return self._files.get(entry.name) or Part(entry.name)
        paths = dropped_paths(typed)
        try:  # Locating a folder would look at all its files, which is too slow for the loop.
            return Part(str(paths[0] if paths else existing_path(typed)))
        except library.NotFoundError:
            return located(Part(typed))

    def needs_download(self, blend: Blend) -> list[Entry]:
        names = {part.name for part in blend}
        return [entry for entry in self._listed if entry.name in names and entry.state != "ready"]

    def is_available(self, blend: Blend) -> bool:
        ready = {entry.name for entry in self._listed if entry.state == "ready"}
        return all(part.name in ready or Path(part.name).exists() for part in blend)

    def choose(self, name: str, voice: str | None = None) -> object:
        return self.switch_to((self.part(name),), voice)

    def weigh(self, name: str, weight: float) -> object:
        """Give a corpus this weight in the blend. 0 takes it out."""
        if not (isfinite(weight) and weight >= 0):
            raise MarkovError("A weight must be a number, 0 or more.")
        part = self.part(name)._replace(weight=weight)
        parts = {each.name: each for each in self._choices.blend} | {part.name: part}
        blend = tuple(each for each in parts.values() if each.weight)
        if not blend:
            raise MarkovError("A blend needs a corpus. Add another before you take this one out.")
        return self.switch_to(blend if len(blend) > 1 else (blend[0]._replace(weight=1.0),))

    def add_weight(self, name: str, by: float) -> object:
        now = next((part.weight for part in self._choices.blend if part.name == name), 0)
        return self.weigh(name, max(now + by, 0))

    def switch_to(self, blend: Blend, voice: str | None = None) -> object:
        """Switches at once if it can, so that a prompt sent straight after gets the new corpus."""

        async def download_first() -> None:
            if await self.download(blend):
                self._choices.choose(blend, voice)

        if self.needs_download(blend):
            return download_first()
        self._choices.choose(blend, voice)
        return None

    async def guests(self, typed: str) -> list[Guest]:
        """Names that commas or `and` part, or if need be only spaces."""
        found = []
        for name in filter(None, map(str.strip, _BETWEEN_NAMES.split(typed))):
            try:
                found.append(await self.guest(name))
            except MarkovError:
                if " " not in name:
                    raise
                found += [await self.guest(word) for word in name.split()]
        return list(dict.fromkeys(found))

    async def guest(self, typed: str) -> Guest:
        """A corpus, a speaker of any corpus, `corpus: speaker`, or a file."""
        ready = await self._choices.wait()
        corpus, _, voice = (each.strip() for each in typed.partition(":"))
        if self.entry(corpus):
            return Guest((self.part(corpus),), voice or None)
        blend = ready.blend if ready else Preferences.blend
        find = partial(find_speaker, typed, blend, self._listed, self._choices.models)
        return await with_progress(find, silent) or Guest((self.part(typed),), None)

    async def download(self, blend: Blend) -> bool:
        """Download whatever the blend lacks. False if the user declines or cancels."""
        await self.update()
        return all([await self._download(entry) for entry in self.needs_download(blend)])

    async def _download(self, entry: Entry) -> bool:
        question = YesOrNo(f"Download {entry.title}?", entry.notice, "Download")
        if entry.name not in self._agreed_downloads and not await self._channel.ask(question):
            return False
        self._agreed_downloads.add(entry.name)

        def download(progress: Progress) -> Entry:
            corpus = library.fetch([entry.name], progress=progress)
            progress("Saving", None)
            return library.store(entry.name, corpus)

        stored = await self._channel.wait_for(entry.title, download)
        await self.update()
        return stored is not None

    async def rename(self, entry: Entry) -> None:
        if not entry.own:
            raise CorpusError(
                f"{entry.title} keeps its name. Only texts that you added can change."
            )
        if new := await self._channel.ask_until_taken(
            TextWanted(f"Rename {entry.title}", entry.name),
            lambda name: in_thread(library.rename, entry.name, name),
        ):
            blend = renamed(self._choices.blend, entry.name, new.name)
            self._choices.choose(blend, self._choices.settings.voice)
            self._channel.do(self.update)
            await self._chats.rename_corpus(entry.name, new.name)

    async def remove(self, entry: Entry) -> None:
        if not entry.removable:
            raise CorpusError(f"{entry.title} is not a copy in your library, so it stays listed.")
        warning = "This deletes the library's copy. Your own file and your chats stay."
        if await self._channel.ask(YesOrNo(f"Remove {entry.title}?", warning, "Remove", True)):
            try:
                await in_thread(library.remove, entry.name)
            except indexes.IndexLeftError as error:  # The corpus itself is gone.
                self._channel.report(error)
            blend = tuple(part for part in self._choices.blend if part.name != entry.name)
            if blend != self._choices.blend:
                self._choices.choose(blend or Preferences.blend)
            await self.update()
