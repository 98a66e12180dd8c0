"""The one main screen. It draws the prompt at once, and the workspace fills in around it."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.screen import Screen

from tui_markov.ui.bars import KeyBar, TitleBar
from tui_markov.ui.commands import COMMANDS
from tui_markov.ui.prompt import Prompt

if TYPE_CHECKING:
    from tui_markov.ui.app import Launch
    from tui_markov.ui.workspace import Workspace

_HEAD_START_SECONDS = 0.03
"""Keys typed during the launch are echoed before the rest of the app is loaded."""
_MOVE_FOCUS = ("search", "corpora", "chats", "settings")
"""Their keys act at once, so that the next key, however quick, goes to the panel."""


class ChatScreen(Screen[None]):
    """The screen that holds the prompt and the workspace."""

    AUTO_FOCUS = "Prompt"
    ALLOW_SELECT = False
    DEFAULT_CSS = """
    ChatScreen {
        /* Containers have nothing to show, and drawing them would slow every frame. */
        #columns { visibility: hidden; }
        #left > *, #right > *, Prompt, ChatPane > * { visibility: visible; }
        #left { width: 27; }
        #right { width: 31; }
        #centre { width: 1fr; min-width: 12; align-vertical: bottom; }
        &.-compact #left { width: 20; }
        &.-compact #right { width: 22; }
        &.-bare #left, &.-bare #right { display: none; }
        &.-left #left, &.-right #right { display: block; width: 1fr; }
        &.-left #centre, &.-right #centre { display: none; }
        CorpusList, ChatsPanel, SettingsList, Welcome, Transcript {
            border: round $border-blurred;
            border-title-color: $foreground 70%;
            border-subtitle-color: $foreground 70%;
        }
        CorpusList:focus, ChatsPanel:focus-within, SettingsList:focus {
            border: round $primary;
            border-title-color: $text-primary;
        }
        &.-compact NextToken { padding: 0; }
        NextToken { max-height: 100%; }
        &.-right SettingsList { max-height: 100%; }
        &.-short.-right NextToken { display: none; }
        &.-short TitleBar { display: none; }
        &.-short Prompt { max-height: 4; }
        &.-short.-inspecting Prompt { display: none; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "escape", show=False),
        *(
            Binding(command.key, f"command('{name}')", show=False, priority=name in _MOVE_FOCUS)
            for name, command in COMMANDS.items()
            if command.key
        ),
    ]

    prompt = getters.query_one(Prompt)
    title_bar = getters.query_one(TitleBar)
    key_bar = getters.query_one(KeyBar)

    def __init__(self, launch: Launch) -> None:
        super().__init__()
        self.launch = launch
        self.workspace: Workspace | None = None
        self.panels_hidden = False
        self._early: list[Callable[[Workspace], object]] = []
        """What the user asked for before the workspace was there."""

    def compose(self) -> ComposeResult:
        self.fit(self.app.size)
        yield TitleBar()
        columns = Vertical(id="left"), Vertical(Prompt(), id="centre"), Vertical(id="right")
        yield Horizontal(*columns, id="columns")
        yield KeyBar()

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._fill_in)

    async def _fill_in(self) -> None:
        await asyncio.sleep(_HEAD_START_SECONDS)
        await asyncio.to_thread(import_module, "tui_markov.ui.workspace")
        from tui_markov.ui.workspace import Workspace

        self.workspace = await Workspace.open(self)
        if not gc.isenabled():
            gc.freeze()  # Later collections need not look through all that is loaded by now.
            gc.enable()
        for request in self._early:
            self._request(request)

    def on_unmount(self) -> None:
        if self.workspace:
            self.workspace.close()

    def on_resize(self, event: events.Resize) -> None:
        self.fit(event.size)

    def fit(self, size: Size | None = None) -> None:
        """Decide which columns there is room for."""
        width, height = size or self.size
        inspecting = self.has_class("-inspecting") and width < 170
        bare = width < 80 or height < 16 or inspecting or self.panels_hidden
        classes = {"-compact": width < 110, "-short": height < 16, "-bare": bare}
        self.update_classes(classes if bare else classes | {"-left": False, "-right": False})
        if bare and self.focused and not self.has_class("-left") and not self.has_class("-right"):
            self.call_later(self._leave_hidden_panel)

    def _leave_hidden_panel(self) -> None:
        if not (self.focused and self.query_one("#centre") in self.focused.ancestors):
            self.focus_prompt()

    def focus_prompt(self) -> None:
        self.remove_class("-left", "-right")
        self.set_focus(self.prompt)

    def _request(self, request: Callable[[Workspace], object]) -> None:
        if self.workspace:
            self.workspace.attempt(request, self.workspace)
        else:
            self._early.append(request)

    def action_command(self, name: str, argument: str = "") -> None:
        self._request(lambda workspace: workspace.perform(name, argument))

    def action_escape(self) -> None:
        self._request(lambda workspace: workspace.escape())

    def on_prompt_submitted(self, event: Prompt.Submitted) -> None:
        self._request(lambda workspace: workspace.turns.submit(event.text))

    def on_prompt_paged(self, event: Prompt.Paged) -> None:
        self._request(lambda workspace: workspace.chat.page(event.pages))

    def on_prompt_paths_dropped(self, event: Prompt.PathsDropped) -> None:
        self._request(lambda workspace: workspace.library.add(*map(str, event.paths)))

    def on_descendant_focus(self) -> None:
        self._request(lambda workspace: workspace.show_keys())

    def on_key(self, event: events.Key) -> None:
        """A character that the focused panel has no use for is meant for the prompt."""
        unused = event.is_printable and event.key not in self.active_bindings
        if unused and self.workspace and event.character:
            self.workspace.back_to_prompt()
            self.prompt.insert(event.character)
