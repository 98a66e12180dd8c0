"""The main screen: which widgets there is room for, which has the focus, and the keys to hint."""

import asyncio
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from tui_markov.conversation.commands import COMMANDS
from tui_markov.conversation.events import ChatChanged, ChoicesChanged, Notice, TurnChanged
from tui_markov.conversation.welcome import greeting, greeting_while_opening
from tui_markov.text import one_line
from tui_markov.ui.bars import KeyBar, TitleBar, progress_line
from tui_markov.ui.inspector.next_token import NextToken
from tui_markov.ui.inspector.widget import Inspector
from tui_markov.ui.panels.chats import ChatsPanel
from tui_markov.ui.panels.corpora import CorpusList
from tui_markov.ui.panels.notice import NoticeLine
from tui_markov.ui.panels.rows import RowList
from tui_markov.ui.panels.settings import SettingsList
from tui_markov.ui.panels.welcome import Welcome
from tui_markov.ui.prompt import Prompt
from tui_markov.ui.transcript.widget import Transcript

_MOVE_FOCUS = ("search", "corpora", "chats", "settings")
"""Their keys act at once, so that the next key, however quick, goes to the panel."""
_ROOM_FOR_ALL = 36
"""The rows that it takes to show all four side panels."""


class ChatScreen(Screen[None]):
    """It opens with only the prompt, so that typing can start before `fill_in` adds the rest."""

    AUTO_FOCUS = "Prompt"
    ALLOW_SELECT = False
    DEFAULT_CSS = """
    ChatScreen {
        /* Containers have nothing to show, and drawing them would slow every frame. */
        #columns { visibility: hidden; align-horizontal: center; }
        #side > *, Prompt, #chat > * { visibility: visible; }
        #chat { height: 1fr; }
        Inspector { display: none; }
        &.-inspecting Inspector { display: block; }
        &.-compact Transcript { padding: 0; }
        #side { width: 25%; max-width: 56; }
        &.-compact #side { width: 22; }
        #centre { width: 1fr; min-width: 12; max-width: 108; align-vertical: bottom; }
        &.-inspecting #centre { max-width: 170; }
        &.-bare #side, &.-opened #centre { display: none; }
        &.-opened #side { display: block; width: 1fr; max-width: 100%; }
        &.-opened #side > * { max-height: 100%; }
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
        &.-short TitleBar { display: none; }
        &.-short Prompt { max-height: 4; }
        &.-short.-inspecting Prompt { display: none; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "app.escape", show=False),
        *(
            Binding(command.key, f"app.command('{name}')", show=False, priority=name in _MOVE_FOCUS)
            for name, command in COMMANDS.items()
            if command.key
        ),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.title_bar, self.prompt, self.key_bar = TitleBar(), Prompt(), KeyBar()
        self.welcome, self.transcript, self.notice = Welcome(), Transcript(), NoticeLine()
        self.corpora, self.chats, self.settings = CorpusList(), ChatsPanel(), SettingsList()
        self.inspector, self.next_token = Inspector(), NextToken()
        self.transcript.display = False
        self._choices, self._turn = ChoicesChanged(), TurnChanged()
        self._panels_hidden = False
        self._opened: Widget | None = None
        """The side panel that the user went to, which is shown even if there is little room."""

    def compose(self) -> ComposeResult:
        self._arrange()
        columns = Vertical(id="side"), Vertical(self.prompt, id="centre")
        yield from (self.title_bar, Horizontal(*columns, id="columns"), self.key_bar)

    async def fill_in(self) -> None:
        chat = Vertical(self.welcome, self.transcript, self.inspector, self.notice, id="chat")
        await asyncio.gather(
            self.query_one("#centre").mount(chat, before=0)(),
            self.query_one("#side").mount(
                self.corpora, self.settings, self.chats, self.next_token
            )(),
        )

    def show_choices(self, choices: ChoicesChanged) -> None:
        self._choices = self.title_bar.choices = self.settings.choices = choices
        self.corpora.choices = choices
        self.corpora.update()
        listed = (entry for entry in self.corpora.corpora if entry.name == choices.blend[0].name)
        if (model := choices.model) and model.blend == choices.blend:
            self.welcome.show(greeting(model))
        elif entry := next(listed, None):
            self.welcome.show(greeting_while_opening(entry))
        self.show_turn(self._turn)

    def show_turn(self, turn: TurnChanged) -> None:
        """The chat's frame shows any progress that the title bar does not."""
        self._turn = turn
        progress = turn.progress or (self._choices.progress if self._short else None)
        line = progress_line(*progress) if progress and progress[0] else None
        if line or self.transcript.border_subtitle:
            self.welcome.border_subtitle = self.transcript.border_subtitle = line
        self.show_keys()

    def show_chat(self, chat: ChatChanged) -> None:
        warning = "" if chat.saved else "not saved · ", "bold $text-error"
        title = Content.assemble(warning, one_line(chat.title) or "New chat")
        self.welcome.border_title = self.transcript.border_title = title
        self.chats.list.open_chat = chat.id

    def show_messages(self) -> None:
        """Call this after a change to the transcript. If it is empty, the welcome shows."""
        empty = not self.transcript.blocks
        self.welcome.display, self.transcript.display = empty, not empty
        self.show_keys()

    def show_notice(self, notice: Notice) -> None:
        self.notice.show(notice)
        if notice.kind == "error" and self._bare and self._opened:
            self._opened = None
            self._arrange()

    def show_keys(self) -> None:
        """The keys that matter now, the most useful first."""
        if isinstance(self.focused, RowList):
            self.key_bar.keys = self.focused.hints()
            return
        first, shown = [], {"add": "Add a text", "chats": "Chats", "theme": "Theme"}
        panels = {"corpora": "Corpora", "chats": "Chats", "settings": "Model"}
        if self._turn.busy:
            first, shown = [("escape", "Stop")], {"inspect": "Inspect", "colour": "Colour"}
        elif self.transcript.inspected:
            first = [("escape", "Close")]
            shown = {"colour": "Colour", "again": "Again", "copy": "Copy"}
        elif blocks := self.transcript.blocks:
            shown = {"again": "Again", "previous": "Previous", "inspect": "Inspect"}
            shown |= {"new": "New chat", "chats": "Chats", "colour": "Colour", "continue": "Go on"}
            shown |= {"edit": "Edit", "copy": "Copy"}
            if len(blocks[-1].message.exchange.versions) == 1:
                del shown["previous"]
        if not first:
            shown = panels | shown if self._bare else shown | panels
        keys = [(COMMANDS[name].key, words) for name, words in shown.items()]
        self.key_bar.keys = [*first, *keys, ("ctrl+p", "Commands")]

    @property
    def _short(self) -> bool:
        return self.app.size.height < 16

    @property
    def _bare(self) -> bool:
        """Whether the side panels are hidden."""
        least_width = 160 if self.transcript.inspected else 80
        return self._panels_hidden or self._short or self.app.size.width < least_width

    def _panels_with_room(self) -> list[Widget]:
        """The corpora and the settings always show. The others share any room that is left."""
        wanted = self.chats if self._opened in (self.chats.list, self.chats.box) else self._opened
        if self._bare and wanted:
            return [wanted]
        room = self.app.size.height - 14 * self.settings.unfolded
        if wanted is self.chats and room < _ROOM_FOR_ALL:
            return [self.corpora, self.chats]
        others = [self.next_token] * (room >= 22) + [self.chats] * (room >= _ROOM_FOR_ALL)
        return [self.corpora, self.settings, *others]

    def _arrange(self) -> None:
        """Tell the stylesheet what to show. Nothing reads these classes back."""
        height, opened = self.app.size.height, self._opened
        shown = self._panels_with_room()
        for panel in (self.corpora, self.settings, self.chats, self.next_token):
            panel.display = panel in shown
        self.settings.set_class(shown[-1] is self.settings, "-last")
        self.update_classes(
            {
                "-compact": self.app.size.width < 100,
                "-low": height < 30,
                "-short": self._short,
                "-bare": self._bare,
                "-inspecting": bool(self.transcript.inspected),
                "-opened": self._bare and opened is not None,
            }
        )
        in_a_panel = (self.corpora, self.chats.list, self.chats.box, self.settings)
        if self._bare and not self._opened and self.focused in in_a_panel:
            self.set_focus(self.prompt)
        self.show_keys()

    def toggle_panels(self) -> None:
        self._panels_hidden = not self._panels_hidden
        self._arrange()

    def go_to(self, panel: Widget) -> None:
        """Focus a side panel, in the chat's place if need be. Asked twice, come back."""
        if self.focused is panel:
            return self.go_to_prompt()
        self.transcript.stop_inspecting()
        self._opened = panel
        self.set_focus(None)  # Hiding the focused widget would move the focus, a moment later.
        self._arrange()
        return self.set_focus(panel)

    def go_to_prompt(self) -> None:
        self.transcript.stop_inspecting()
        self.chats.search(None)
        self._opened = None
        self._arrange()
        self.set_focus(self.prompt)

    def toggle_inspector(self) -> None:
        if self.transcript.inspected:
            self.go_to_prompt()
        elif not self.transcript.inspect():
            problem = "There is no reply to inspect yet. Say something first."
            self.show_notice(Notice(problem, "error"))

    def on_transcript_cursor_moved(self) -> None:
        self.inspector.show(inspected := self.transcript.inspected)
        self._opened = None if inspected else self._opened
        self._arrange()
        if bool(inspected) != (self.focused is self.inspector):
            self.set_focus(self.inspector if inspected else self.prompt)

    def on_inspector_moved(self, event: Inspector.Moved) -> None:
        self.transcript.move_cursor(event.direction)

    def on_prompt_paged(self, event: Prompt.Paged) -> None:
        self.transcript.page(event.pages)

    def on_settings_list_folded(self) -> None:
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()

    def on_descendant_focus(self) -> None:
        if self._opened and self.focused is self.prompt:  # reached by Tab or a click
            self._opened = None
            self._arrange()
        self.on_row_list_moved()

    def on_row_list_moved(self) -> None:
        self.show_keys()
        if self.focused is self.settings and (setting := self.settings.row) and setting.help:
            self.notice.show(Notice(f"{setting.flag}: {setting.help}"))

    def on_key(self, event: events.Key) -> None:
        """A character that the focused panel has no use for is meant for the prompt."""
        if event.character and event.is_printable and event.key not in self.active_bindings:
            self.go_to_prompt()
            self.prompt.insert(event.character)
