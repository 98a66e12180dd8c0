"""Choose, blend, download, add, rename and remove corpora."""

import asyncio
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING

from tui_markov import library
from tui_markov.conversation.models import located
from tui_markov.errors import CorpusError, MarkovError
from tui_markov.history import Mix, Part, Recipe, renamed
from tui_markov.history.preferences import Preferences
from tui_markov.library import Entry, indexes, shelf
from tui_markov.library.names import folded
from tui_markov.library.origins import existing_path
from tui_markov.progress import Progress
from tui_markov.text import one_line
from tui_markov.ui.prompt import dropped_paths

if TYPE_CHECKING:
    from tui_markov.ui.workspace import Workspace


class LibraryActions:
    """The commands that act on corpora."""

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self._stage, self._app = workspace, workspace.stage, workspace.app
        self._listed: list[Entry] = []
        self._files: dict[str, Part] = {}
        """The files and folders that were opened by path in this run."""
        self._agreed: set[str] = set()

    async def list_corpora(self) -> None:
        self._listed = await asyncio.to_thread(library.entries)
        self._workspace.corpora.update()

    def entries(self) -> list[Entry]:
        """The library, and after it what is open by path."""
        for part in self._stage.cast.mix if self._stage.cast else ():
            if Path(part.name).is_absolute():
                self._files[part.name] = part._replace(weight=1.0)
        files = (Entry(path, one_line(Path(path).name), path) for path in self._files)
        return sorted([*self._listed, *files], key=lambda entry: entry.state != "ready")

    def options(self) -> list[tuple[str, str]]:
        return [(entry.name, entry.description) for entry in self.entries()]

    def entry(self, typed: str) -> Entry | None:
        """The corpus with this name, or else with this title."""
        wanted, entries = folded(typed), self.entries()
        named = [entry for entry in entries if folded(entry.name) == wanted]
        return next(iter(named or [e for e in entries if folded(e.title) == wanted]), None)

    def part(self, typed: str) -> Part:
        if entry := self.entry(typed):
            return self._files.get(entry.name) or Part(entry.name)
        paths = dropped_paths(typed)
        try:  # Locating a folder would look at all its files, which is the stage's work.
            return Part(str(paths[0] if paths else existing_path(typed)))
        except library.NotFoundError:
            return located(Part(typed))

    def needs_download(self, name: str) -> bool:
        return any(entry.name == name and entry.state == "download" for entry in self._listed)

    def choose(self, name: str, voice: str | None = None) -> object:
        return self._switch((self.part(name),), voice)

    def return_to(self, recipe: Recipe | None) -> None:
        """Bring back whoever gave an old reply, if they are still here."""
        ready = {entry.name for entry in self._listed if entry.state == "ready"}
        if recipe and all(part.name in ready or Path(part.name).exists() for part in recipe.mix):
            self._stage.choose(recipe.mix, recipe.settings["voice"])

    def blend_typed(self, typed: str) -> object:
        name, _, last = typed.rpartition(" ")
        try:
            weight = float(last) if name and not self.entry(typed) else None
        except ValueError:
            weight = None
        return self.blend(typed, 1.0) if weight is None else self.blend(name, weight)

    def blend(self, name: str, weight: float) -> object:
        if not (isfinite(weight) and weight >= 0):
            raise MarkovError("A weight must be a number, 0 or more.")
        part = self.part(name)._replace(weight=weight)
        parts = {each.name: each for each in self._stage.mix} | {part.name: part}
        mix = tuple(each for each in parts.values() if each.weight)
        if not mix:
            raise MarkovError("A blend needs a corpus. Add another before you take this one out.")
        return self._switch(mix if len(mix) > 1 else (mix[0]._replace(weight=1.0),), None)

    def _switch(self, mix: Mix, voice: str | None) -> object:
        """At once if possible, so that a prompt sent straight after gets the new corpus."""
        if any(self.needs_download(part.name) for part in mix):
            return self.open(mix, voice)
        self._stage.choose(mix, voice)
        return None

    async def open(self, mix: Mix, voice: str | None) -> None:
        if await self.downloaded(mix):
            self._stage.choose(mix, voice)

    async def downloaded(self, mix: Mix) -> bool:
        """Download whatever the mix lacks. False if the user declines or cancels."""
        await self.list_corpora()
        missing = [e for e in self._listed for part in mix if e.name == part.name]
        return all([e.state == "ready" or await self._download(e) for e in missing])

    async def _download(self, entry: Entry) -> bool:
        from tui_markov.ui.dialogs.questions import Confirm, Working

        question = Confirm(f"Download {entry.title}?", entry.notice, "Download")
        if entry.name not in self._agreed and not await self._app.push_screen_wait(question):
            return False
        self._agreed.add(entry.name)

        def download(progress: Progress) -> Entry:
            corpus = library.fetch([entry.name], progress=progress)
            progress("Saving", None)
            return library.store(entry.name, corpus)

        outcome = await self._app.push_screen_wait(Working(entry.title, download))
        await self.list_corpora()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome is not None

    async def add(self, *sources: str) -> None:
        from tui_markov.ui.dialogs.add_text import AddText

        name = await self._app.push_screen_wait(AddText([s for s in sources if s]))
        await self.list_corpora()
        if name:
            await self.open((Part(name),), None)
            stored = shelf.find(name)
            if stored and (self._stage.models.keep_secrets or stored.label().keep_secrets):
                self._workspace.tell("Its secrets are learned after all, by --keep-secrets.")

    async def rename(self, entry: Entry) -> None:
        from tui_markov.ui.dialogs.questions import Ask

        if not entry.own:
            raise CorpusError(
                f"{entry.title} keeps its name. Only texts that you added can change."
            )
        new = await self._app.push_screen_wait(
            Ask(f"Rename {entry.title}", entry.name, lambda name: library.rename(entry.name, name))
        )
        if new:
            mix = renamed(self._stage.mix, entry.name, new.name)
            self._stage.choose(mix, self._stage.settings.voice)
            await self.list_corpora()
            self._workspace.conversation.rename_corpus(entry.name, new.name)

    async def remove(self, entry: Entry) -> None:
        from tui_markov.ui.dialogs.questions import Confirm

        if not entry.removable:
            raise CorpusError(f"{entry.title} is not a copy in your library, so it stays listed.")
        warning = "This deletes the library's copy. Your own file and your chats stay."
        if await self._app.push_screen_wait(
            Confirm(f"Remove {entry.title}?", warning, "Remove", risky=True)
        ):
            try:
                await asyncio.to_thread(library.remove, entry.name)
            except indexes.IndexLeftError as error:  # The corpus itself is gone.
                self._workspace.report(error)
            mix = tuple(part for part in self._stage.mix if part.name != entry.name)
            if mix != self._stage.mix:
                self._stage.choose(mix or Preferences.mix)
            await self.list_corpora()
