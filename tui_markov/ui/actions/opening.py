"""Start on what the command line asked for, or else on what was remembered."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tui_markov.conversation.stage import workable
from tui_markov.conversation.threads import in_thread
from tui_markov.errors import MarkovError
from tui_markov.history import Mix
from tui_markov.history.preferences import Preferences
from tui_markov.library import indexes
from tui_markov.settings import Settings

if TYPE_CHECKING:
    from tui_markov.ui.workspace import Workspace


class Opening:
    """The app's first choice of corpus and settings."""

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self._launch = workspace, workspace.screen.launch
        self._fell_back = False

    def _usual_choices(self) -> tuple[Mix, Settings]:
        """The corpus, and the settings that it would have with none on the command line."""
        mix, settings = self._launch.remembered.mix, self._launch.remembered.settings
        if self._launch.mix and self._launch.mix != mix:
            return self._launch.mix, replace(settings, voice=None)
        return mix, settings

    def choices(self) -> tuple[Mix, Settings]:
        mix, settings = self._usual_choices()
        given = self._launch.settings
        if given.get("smoothing") == "kneser-ney":
            return mix, settings.changed(**{"voice": None} | given)
        return mix, workable(mix, settings.changed(**given))

    async def begin(self, problem: Exception | None) -> None:
        workspace, launch = self._workspace, self._launch
        workspace.stage.remembers = launch.problem is None
        workspace.stage.remember_instead(self._usual_choices()[1])
        await workspace.library.list_corpora()
        if any(workspace.library.needs_download(part.name) for part in launch.mix):
            workspace.stage.mix = launch.remembered.mix
            workspace.stage.settings = replace(workspace.stage.settings, voice=None)
            workspace.attempt(workspace.library.open, launch.mix, launch.settings.get("voice"))
        workspace.stage.load()
        try:
            await workspace.chats.begin(resume=launch.resume)
        except MarkovError as error:
            problem = error
        if problems := [str(each) for each in (problem, launch.problem) if each]:
            workspace.report(MarkovError("\n".join(problems)))
        workspace.attempt(self._sweep)

    async def _sweep(self) -> None:
        await self._workspace.stage.ready()
        await in_thread(lambda _: indexes.sweep())

    def report(self, error: Exception) -> None:
        """What the stage reports. If it has no model at all, find it one, or give up."""
        stage, launch = self._workspace.stage, self._launch
        if stage.cast is None and not stage.progress and not self._fell_back:
            asked = stage.mix == launch.mix or launch.settings.keys() & {"voice", "smoothing"}
            if asked and isinstance(error, MarkovError):
                return self._workspace.app.exit(error)
            self._fell_back = True
            stage.choose(Preferences.mix)
        return self._workspace.report(error)
