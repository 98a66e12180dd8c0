"""The Textual app, which connects the session to the widgets.

The session's events become calls that give the widgets plain data, and the widgets' messages become
commands for the session. Nothing else knows of both.
"""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, assert_never

from textual.app import App
from textual.await_complete import AwaitComplete
from textual.driver import Driver
from textual.events import Event, Paste

from tui_markov.conversation import commands, events
from tui_markov.conversation.adding import TextToAdd, add_text
from tui_markov.conversation.session import Launch, Session
from tui_markov.conversation.welcome import Suggestion
from tui_markov.errors import MarkovError
from tui_markov.history import ChatInfo, preferences
from tui_markov.library import Entry
from tui_markov.settings import Setting
from tui_markov.text import printable
from tui_markov.ui.inspector.widget import Inspector
from tui_markov.ui.panels.chats import ChatsPanel
from tui_markov.ui.panels.corpora import CorpusRow
from tui_markov.ui.panels.rows import RowList
from tui_markov.ui.panels.settings import nudged
from tui_markov.ui.prompt import Prompt
from tui_markov.ui.screen import ChatScreen
from tui_markov.ui.themes import DARK, LIGHT
from tui_markov.ui.transcript.widget import Transcript

if TYPE_CHECKING:
    from tui_markov.ui.dialogs.dialog import Dialog
    from tui_markov.ui.driver import TerminalDriver
    from tui_markov.ui.palette import Palette

_RECALLED_MESSAGES = 400
_TRIES_ON_SIGNAL = 15
"""Each waits two seconds for a locked database."""
_LIBRARY_SECONDS = 2
"""How often to look for a corpus that another program has added."""


class MarkovApp(App[MarkovError]):
    """It exits with an error if it cannot open what was asked for, or ends with a chat unsaved."""

    TITLE = "tui-markov"

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.chat_screen = ChatScreen()
        self.session: Session | None = None
        self._launch = launch
        # These two wait until the session has started and the panels are there.
        self._early_commands: list[Callable[[Session], object]] = []
        self._early_events: list[events.Event] = []
        self._dialogs: dict[events.Question[Any], Dialog[Any]] = {}
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        last = preferences.load_or_default()[0]
        self.theme = last.theme if last.theme and last.theme in self.available_themes else DARK.name
        self.chat_screen.title_bar.choices = events.ChoicesChanged(launch.blend or last.blend)

    def get_default_screen(self) -> ChatScreen:
        return self.chat_screen

    def on_ready(self) -> None:
        self.run_worker(self._start)  # type: ignore[arg-type]

    async def _start(self) -> None:
        themes = {name: theme.dark for name, theme in self.available_themes.items()}
        session = await Session.start(self._launch, self._show, themes)
        with self.batch_update():  # The panels appear once, already filled.
            await self.chat_screen.fill_in()
            self.session = session
            while self._early_events:
                self._show(self._early_events.pop(0))
        self.chat_screen.prompt.complete = lambda draft: commands.completions(session, draft)
        self.chat_screen.prompt.suggest = session.choices.suggest
        self.set_interval(
            _LIBRARY_SECONDS, lambda: session.channel.do(session.corpora.update_if_changed)
        )
        for command in self._early_commands:
            self._do(command)

    # From the session to the widgets

    def _show(self, event: events.Event) -> None:
        screen, transcript = self.chat_screen, self.chat_screen.transcript
        if self.session is None or not self.is_running:
            self._early_events.append(event)
            return
        match event:
            case events.TokensSaid(tokens, reply):
                transcript.stream(tokens)
                screen.next_token.show(reply, tokens[-1])
            case events.ExchangeShown():
                transcript.put(*event)
                if event.streaming_from is None and event.exchange.version.reply:
                    screen.next_token.show(event.reply)
                screen.show_messages()
            case events.ExchangesRemoved(exchanges):
                transcript.remove_exchanges(exchanges)
                screen.show_messages()
            case events.ChatOpened(messages):
                transcript.load(messages)
                screen.show_messages()
                screen.next_token.show(None)
                if recent := messages[-_RECALLED_MESSAGES:]:
                    screen.prompt.remember(each.text for each in recent if each.role == "user")
            case events.ReplyRestored(message, reply):
                transcript.give_reply(message, reply)
            case events.ChoicesChanged():
                screen.inspector.ban = screen.next_token.ban = event.settings.ban
                screen.show_choices(event)
            case events.TurnChanged():
                screen.show_turn(event)
            case events.ChatChanged():
                screen.show_chat(event)
            case events.Notice():
                screen.show_notice(event)
            case events.CorporaListed(corpora):
                screen.corpora.corpora = corpora
                screen.corpora.update()
            case events.ChatsListed(chats):
                screen.chats.list.show(chats)
            case events.LookChanged(theme, colouring):
                self.theme, transcript.colouring = theme, colouring
            case events.Request():
                self._carry_out(event)
            case events.Question():
                self.call_later(self._show_question, event)
            case events.Ended(error):
                self.exit(error)
            case _:
                assert_never(event)

    def _carry_out(self, request: events.Request) -> None:
        screen, prompt, text = self.chat_screen, self.chat_screen.prompt, request.text
        match request.action:
            case "take draft":
                prompt.sent(text)
            case "offer draft" | "start editing" as action:
                screen.go_to_prompt()
                (prompt.offer if action == "offer draft" else prompt.start_editing)(text)
            case "stop editing":
                prompt.stop_editing()
            case "follow":
                screen.transcript.follow()
            case "go to prompt":
                screen.go_to_prompt()
            case "go to panel":
                screen.go_to(screen.chats.list if text == "chats" else getattr(screen, text))
            case "search":
                screen.chats.search(text)
                screen.go_to(screen.chats.box)
            case "toggle panels":
                screen.toggle_panels()
            case "inspect":
                screen.toggle_inspector()
            case "copy":
                self._do(lambda session: self._copy(session, text or screen.transcript.reply_text))
            case "help":
                from tui_markov.ui.dialogs.help import Help

                self.push_screen(Help())

    async def _show_question(self, question: events.Question[Any]) -> None:
        from tui_markov.ui.dialogs.add_text import AddText
        from tui_markov.ui.dialogs.questions import Ask, Confirm, Pick, Wait

        if question.closed:
            if question in self._dialogs:
                self._dialogs.pop(question).close(None)
        elif question in self._dialogs:
            self._dialogs[question].update()
        else:
            kinds: dict[type, Any] = {events.YesOrNo: Confirm, events.TextWanted: Ask}
            kinds |= {events.OneOf: Pick, events.Working: Wait, TextToAdd: AddText}
            if type(question) not in kinds:  # The lesson is imported only when it is opened.
                from tui_markov.ui.lesson.screen import LessonScreen

                kinds[type(question)] = LessonScreen
            self._dialogs[question] = kinds[type(question)](question)
            await self.push_screen(self._dialogs[question], question.answer)

    async def _copy(self, session: Session, text: str) -> None:
        from tui_markov.ui import clipboard

        if not text:
            raise MarkovError("There is no reply to copy yet.")
        session.channel.tell((await clipboard.copy(self, text)).value)

    # From the widgets to the session

    def _do(self, command: Callable[[Session], object]) -> None:
        if (session := self.session) is None:
            return self._early_commands.append(command)
        inspected = self.chat_screen.transcript.inspected
        session.turns.inspected = inspected.message.exchange if inspected else None
        return session.channel.do(lambda: command(session))

    def action_command(self, name: str, argument: str = "") -> None:
        self._do(lambda session: commands.perform(session, name, argument))

    def action_escape(self) -> None:
        """Undo the innermost thing that is going on."""
        screen, turns = self.chat_screen, self.session and self.session.turns
        busy = turns and turns.busy and not (turns.scene and screen.transcript.inspected)
        if not screen.prompt.close_completions():
            if busy or screen.focused is screen.prompt:
                self._do(Session.cancel)
            else:
                screen.go_to_prompt()

    def action_help_quit(self) -> None:
        """Ctrl+C stops what is going on, as in a shell."""
        self.action_escape()
        self._do(Session.interrupt)

    async def action_quit(self) -> None:
        return self._do(Session.quit) if self.session else self.exit()

    def action_command_palette(self) -> None:
        from tui_markov.ui.palette import Palette

        known = commands.COMMANDS.values()
        session = self.session
        self.push_screen(Palette({c.name: c.options(session) for c in known} if session else {}))

    def on_palette_chosen(self, event: "Palette.Chosen") -> None:
        self.action_command(event.name, event.argument)

    def on_prompt_submitted(self, event: Prompt.Submitted) -> None:
        self._do(lambda s: commands.submit(s, self.chat_screen.prompt.untaken(event.text)))

    def on_text_area_changed(self) -> None:
        if self.session:
            screen = self.chat_screen
            self.session.turns.held = bool(screen.prompt.draft or screen.transcript.inspected)

    def on_transcript_cursor_moved(self) -> None:
        self.on_text_area_changed()

    def on_prompt_paths_dropped(self, event: Prompt.PathsDropped) -> None:
        self._do(lambda session: add_text(session, *map(str, event.paths)))

    def on_dialog_answered(self, event: "Dialog.Answered") -> None:
        event.question.answer(event.answer)

    def on_chats_panel_list_wanted(self, event: ChatsPanel.ListWanted) -> None:
        self._do(lambda session: session.chats.update(event.search))

    def on_transcript_reply_wanted(self, event: Transcript.ReplyWanted) -> None:
        self._do(lambda session: session.turns.restore(event.shown))

    def on_transcript_selected(self, event: Transcript.Selected) -> None:
        self._do(lambda session: self._copy(session, event.text))

    def on_inspector_chosen(self, event: Inspector.Chosen) -> None:
        self._do(lambda s: s.turns.branch(event.exchange, event.number, event.candidate))

    def on_inspector_forget_asked(self, event: Inspector.ForgetAsked) -> None:
        from tui_markov.conversation.forgetting import forget_passage

        self._do(lambda session: forget_passage(session, event.exchange, event.passage))

    def on_row_list_acted(self, event: RowList.Acted) -> None:
        match event.action, event.row, event.value:
            case "choose", Suggestion(text=prompt), _:
                self.chat_screen.go_to_prompt()
                self._do(lambda s: commands.submit(s, prompt))
            case "choose", ChatInfo() as chat, _:
                self._do(lambda s: s.return_to_chat(chat.id))
            case "rename", ChatInfo() as chat, _:
                self._do(lambda s: s.chats.rename(chat))
            case "delete", ChatInfo() as chat, _:
                self._do(lambda s: s.chats.delete(chat))
            case "choose", CorpusRow(entry=None, command=name), _:
                self.chat_screen.go_to_prompt()
                self.action_command(name)
            case "choose", CorpusRow(entry=Entry() as corpus, voice=voice), _:
                self.chat_screen.go_to_prompt()
                self.chat_screen.notice.clear()
                self._do(lambda s: s.corpora.choose(corpus.name, voice))
            case "weigh", CorpusRow(entry=Entry() as corpus), by:
                self._do(lambda s: s.corpora.add_weight(corpus.name, by))
            case "rename", CorpusRow(entry=Entry() as corpus), _:
                self._do(lambda s: s.corpora.rename(corpus))
            case "remove", CorpusRow(entry=Entry() as corpus), _:
                self._do(lambda s: s.corpora.remove(corpus))
            case "choose", Setting(name="voice"), _:
                self.action_command("voice")
            case "choose", Setting() as setting, _:
                self._do(lambda s: s.choices.ask_for(setting))
            case "set", Setting() as setting, value:
                self._do(lambda s: s.choices.adjust(setting, value))
            case "nudge", Setting() as setting, by:
                self._do(lambda s: s.choices.adjust(setting, nudged(setting, s.choices.state, by)))

    async def on_terminal_driver_signalled(self, event: "TerminalDriver.Signalled") -> None:
        """Keep the reply so far and quit, with no question, since nobody may be there."""
        error = await self.session.close(_TRIES_ON_SIGNAL) if self.session else None
        self.exit(error or self.return_value, return_code=128 + event.number)

    async def on_unmount(self) -> None:
        if self.session:
            await self.session.close()

    # Repairs to Textual's behaviour

    def get_driver_class(self) -> type[Driver]:
        chosen = super().get_driver_class()
        if sys.platform != "win32" and chosen.__name__ == "LinuxDriver":
            from tui_markov.ui.driver import TerminalDriver

            return TerminalDriver
        return chosen

    async def on_event(self, event: Event) -> None:
        if isinstance(event, Paste):
            event.text = printable(event.text)
        await super().on_event(event)

    def pop_screen(self) -> AwaitComplete:
        """A double click outside the palette closes it twice, which Textual takes for a crash."""
        return super().pop_screen() if len(self.screen_stack) > 1 else AwaitComplete()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "command_palette" or self.screen is self.chat_screen
