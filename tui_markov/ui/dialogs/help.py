"""F1: every key, command and setting in a line."""

from collections.abc import Collection, Iterator
from textwrap import wrap
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from tui_markov.conversation.commands import COMMANDS
from tui_markov.conversation.events import Question
from tui_markov.settings import SETTINGS
from tui_markov.ui.dialogs.dialog import Dialog
from tui_markov.ui.themes import KEY

_KEYS = {
    "enter": "Send; ctrl+j or shift+enter adds a line",
    "esc": "Stop the reply, or go back to the prompt",
    "up, down": "Recall earlier prompts",
    "right": "Accept the grey suggestion",
    "pgup, pgdn": "Scroll the chat",
    "tab": "Complete a command, or go to the next panel",
    "ctrl+p": "Find a command, a corpus or a voice",
    "mouse": "Click a word to inspect it; drag to copy; right-click for a menu",
}


class Help(Dialog[Question[None]]):
    """The dialog that lists keys, commands and settings."""

    DEFAULT_CSS = "Help #frame { width: 90; max-height: 94%; scrollbar-gutter: stable; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f1,q,enter", "close")]

    def __init__(self) -> None:
        super().__init__(Question("Help"))
        self._text = Static()

    def contents(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        frame = self.query_one("#frame")
        frame.can_focus, frame.border_subtitle = True, "↑↓ scroll · esc"
        frame.focus()

    def on_resize(self, event: events.Resize) -> None:
        width = min(event.size.width, 90) - 7
        keys = _KEYS | {c.key: c.help for c in COMMANDS.values() if c.key}
        sections = {
            "Keys": list(keys.items()),
            "Settings (/set NAME VALUE)": [(each.flag, each.help) for each in SETTINGS.values()],
            "Commands": [(command.usage, command.help) for command in COMMANDS.values()],
        }
        blocks = (Content("\n").join(_table(*each, width)) for each in sections.items())
        self._text.update(Content("\n\n").join(blocks))


def _table(title: str, rows: Collection[tuple[str, str]], width: int) -> Iterator[Content]:
    yield Content.styled(title, "bold $text-primary")
    indent = min(max(len(name) for name, _ in rows) + 2, width // 3 + 2)
    for name, text in rows:
        if len(name) >= indent:
            yield Content.styled(name, KEY)
            name = ""
        for line in wrap(text, max(width - indent, 8)):
            yield Content.assemble((name.ljust(indent), KEY), line)
            name = ""
