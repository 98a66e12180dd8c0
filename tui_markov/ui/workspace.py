"""Everything around the prompt: the panels, what they share, and how actions reach them."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import asdict
from inspect import iscoroutine
from typing import Any, Self

from textual.app import App
from textual.widget import Widget

from tui_markov.conversation.models import OpenModels
from tui_markov.conversation.responder import BusyError, Responder
from tui_markov.conversation.saved import Conversation
from tui_markov.conversation.stage import Stage
from tui_markov.errors import MarkovError
from tui_markov.history import History, HistoryError
from tui_markov.ui.actions.library import LibraryActions
from tui_markov.ui.actions.opening import Opening
from tui_markov.ui.actions.tuning import TuningActions
from tui_markov.ui.actions.turns import TurnActions
from tui_markov.ui.commands import COMMANDS
from tui_markov.ui.glass import NextToken
from tui_markov.ui.palette import completions
from tui_markov.ui.panels.chat import ChatPane
from tui_markov.ui.panels.chats import ChatsPanel
from tui_markov.ui.panels.corpora import CorpusList
from tui_markov.ui.panels.rows import RowList
from tui_markov.ui.panels.settings import SettingsList
from tui_markov.ui.prompt import Prompt
from tui_markov.ui.screen import ChatScreen
from tui_markov.ui.status import keys_now, status_line


class Workspace:
    """The panels and the state that the actions work on."""

    def __init__(self, screen: ChatScreen, history: History) -> None:
        self.screen, self.history = screen, history
        self.app: App[Any] = screen.app
        self.prompt: Prompt = screen.prompt
        self.opening: Opening = Opening(self)
        models = OpenModels(screen.launch.keep_secrets)
        self.stage: Stage = Stage(*self.opening.choices(), models, self.opening.report, self.tell)
        self.turns: TurnActions = TurnActions(self)
        self.tuning: TuningActions = TuningActions(self)
        self.library: LibraryActions = LibraryActions(self)
        self.corpora: CorpusList = CorpusList(self)
        self.chats: ChatsPanel = ChatsPanel(self)
        self.settings: SettingsList = SettingsList(self)
        self.next_token: NextToken = NextToken()
        self.chat: ChatPane = ChatPane(self)
        conversation = Conversation(history, self.report)
        self.responder: Responder = Responder(self.stage, conversation, self.chat.view)
        self._warned = False

    @classmethod
    async def open(cls, screen: ChatScreen) -> Self:
        problem = None
        try:
            history = await asyncio.to_thread(History.open)
        except HistoryError as error:
            history, problem = History(None), HistoryError(f"Chats are not being saved. {error}")
        self = cls(screen, history)
        with self.app.batch_update():
            await asyncio.gather(
                screen.query_one("#centre").mount(self.chat, before=0)(),
                screen.query_one("#left").mount(self.corpora, self.chats)(),
                screen.query_one("#right").mount(self.settings, self.next_token)(),
            )
        self.prompt.complete = lambda draft: completions(self, draft)
        self.prompt.suggest = self._ghost_text
        self.stage.watchers += [self.show_stage, self.corpora.update, self.settings.update]
        await self.opening.begin(problem)
        return self

    def close(self) -> None:
        self.responder.stop()
        self.stage.close()
        self.history.close()

    @property
    def conversation(self) -> Conversation:
        return self.responder.conversation

    def perform(self, name: str, argument: str = "") -> object:
        """Run a command. One that lacks its argument is put in the prompt, to be completed."""
        command = COMMANDS[name]
        self.chat.notice.clear()
        if argument.endswith(" ") or (command.needs_argument and not argument):
            self.turns.offer(f"/{name} {argument}")
            return None
        return command.run(self, argument)

    def attempt(self, action: Callable[..., object], *arguments: Any) -> None:
        """Do something for the user, in a worker if it is async, and show what goes wrong."""
        try:
            if iscoroutine(result := action(*arguments)):
                self.screen.run_worker(self._finish(result))
        except Exception as error:
            self.report(error)

    async def _finish(self, work: Coroutine[Any, Any, object]) -> None:
        try:
            await work
        except Exception as error:
            self.report(error)

    def report(self, error: Exception) -> None:
        if isinstance(error, BusyError):  # It will soon be untrue, so it must not stay.
            self.tell(str(error))
        else:
            self.chat.notice.show_error(error)

    def tell(self, news: str) -> None:
        self.chat.notice.show(news)

    def may_quit(self) -> bool:
        """A chat that cannot be saved holds up the first request to quit."""
        self.conversation.save()
        lost = self.conversation.unsaved or (self.conversation.id and not self.history.lasts)
        if lost and not self._warned:
            self._warned = True
            self.report(
                MarkovError("This chat is not saved. /export keeps it; ctrl+q again quits.")
            )
            return False
        return True

    def escape(self) -> None:
        """Undo the innermost thing that is going on."""
        if self.prompt.close_completions():
            return
        if self.responder.busy:
            self.responder.stop()
        elif self.screen.focused is not self.prompt:
            self.back_to_prompt()
        elif not (self.turns.stop_editing() or self.stage.give_up()):
            self.chat.notice.clear()

    def back_to_prompt(self) -> None:
        self.chat.stop_inspecting()
        self.chats.end_search()
        self.screen.focus_prompt()

    def go_to(self, panel: Widget) -> None:
        """Focus a side panel, in the chat's place if need be. Asked twice, come back."""
        if self.screen.focused is panel:
            return self.back_to_prompt()
        self.chat.stop_inspecting()
        bare, right = self.screen.has_class("-bare"), panel is self.settings
        self.screen.update_classes({"-left": bare and not right, "-right": bare and right})
        return self.screen.set_focus(panel)

    def toggle_panels(self) -> None:
        self.screen.panels_hidden = not self.screen.panels_hidden
        self.screen.fit()

    def help(self) -> None:
        from tui_markov.ui.dialogs.help import Help

        self.app.push_screen(Help())

    def show_keys(self) -> None:
        focused = self.screen.focused
        self.screen.key_bar.show(
            focused.hints() if isinstance(focused, RowList) else keys_now(self)
        )

    def show_stage(self) -> None:
        self.screen.title_bar.show(status_line(self.stage))
        self.chat.view.show_stage()

    def _ghost_text(self, draft: str) -> str:
        """Called in a thread. A model that is still being prepared is left alone."""
        cast, settings = self.stage.cast, self.stage.settings
        if cast is None or self.stage.progress:
            return ""
        return cast.model.complete(draft, **asdict(settings))
