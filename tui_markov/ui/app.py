"""The Textual app, and the one factory that builds it for the command line and the tests."""

import sys
from typing import TYPE_CHECKING, Any, NamedTuple

from textual import events
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.command import Provider
from textual.driver import Driver

from tui_markov.errors import MarkovError
from tui_markov.history import Mix, Part, preferences
from tui_markov.text import printable
from tui_markov.ui.screen import ChatScreen
from tui_markov.ui.themes import DARK, LIGHT

if TYPE_CHECKING:
    from tui_markov.ui.driver import TerminalDriver


class Launch(NamedTuple):
    """What the command line asked for, and what was remembered."""

    mix: Mix
    settings: dict[str, Any]
    resume: bool
    remembered: preferences.Preferences
    problem: MarkovError | None
    """Why nothing could be remembered."""
    keep_secrets: bool
    """It holds for every corpus of this run, and is never remembered."""


def _palette() -> type[Provider]:
    from tui_markov.ui.palette import Palette

    return Palette


class MarkovApp(App[MarkovError]):
    """It exits with an error if it cannot open what was asked for, or ends with a chat unsaved."""

    TITLE = "tui-markov"
    CSS = """
    CommandPalette {
        & > Vertical { width: 76; max-width: 100%; margin-top: 1; }
        #--input { border: round $primary; background: $background; }
        SearchIcon { display: none; }
        CommandInput { height: 1; padding: 0 1; border: none; }
        CommandList { border: round $border-blurred; background: $background; max-height: 70vh; }
        CommandList { scrollbar-size-vertical: 1; text-wrap: nowrap; text-overflow: ellipsis; }
        CommandList > .option-list--option { padding: 0 1; text-style: none; }
        CommandList:nocolor > .option-list--option-highlighted { text-style: reverse; }
    }
    """
    COMMANDS = {_palette}  # noqa: RUF012 - Textual's own declaration

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.chat_screen = ChatScreen(launch)
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        theme = launch.remembered.theme
        self.theme = theme if theme and theme in self.available_themes else DARK.name

    def get_driver_class(self) -> type[Driver]:
        chosen = super().get_driver_class()
        if sys.platform != "win32" and chosen.__name__ == "LinuxDriver":
            from tui_markov.ui.driver import TerminalDriver

            return TerminalDriver
        return chosen

    async def on_terminal_driver_signalled(self, event: "TerminalDriver.Signalled") -> None:
        """Keep the reply so far and quit, with no question, since nobody may be there."""
        error = None
        if workspace := self.chat_screen.workspace:
            await workspace.responder.settle()
            workspace.conversation.save()
            if workspace.conversation.unsaved:
                error = MarkovError(
                    f"The end of the chat could not be saved to {workspace.history.path()}. "
                    "Check the disk's free space and the file's permissions."
                )
        self.exit(error, return_code=128 + event.number)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Paste):
            event.text = printable(event.text)
        await super().on_event(event)

    def on_command_palette_opened(self) -> None:
        """Its box is Textual's own, which would draw a tab, or what ctrl+v pastes, as it is."""
        from textual.command import CommandInput

        from tui_markov.ui.field import Masking

        for box in self.screen.query(CommandInput):
            box.highlighter = Masking()

    def get_default_screen(self) -> ChatScreen:
        return self.chat_screen

    def pop_screen(self) -> AwaitComplete:
        """A double click outside the palette closes it twice, which Textual takes for a crash."""
        return super().pop_screen() if len(self.screen_stack) > 1 else AwaitComplete()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "command_palette" or self.screen is self.chat_screen

    def action_help_quit(self) -> None:
        """Ctrl+C stops what is going on, as in a shell."""
        if workspace := self.chat_screen.workspace:
            workspace.escape()
            workspace.tell("Press ctrl+q to quit.")

    async def action_quit(self) -> None:
        if workspace := self.chat_screen.workspace:
            await workspace.responder.settle()
            if not workspace.may_quit():
                return
        self.exit()


def create_app(
    weights: dict[str, float] | None = None,
    settings: dict[str, Any] | None = None,
    *,
    resume: bool = False,
    format: str | None = None,
    column: str | None = None,
    keep_secrets: bool = False,
) -> MarkovApp:
    mix = tuple(Part(name, weight, format, column) for name, weight in (weights or {}).items())
    remembered, problem = preferences.Preferences(), None
    try:
        remembered = preferences.load()
    except MarkovError as error:
        problem = error
    return MarkovApp(Launch(mix, settings or {}, resume, remembered, problem, keep_secrets))
