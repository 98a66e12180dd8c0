"""F1: every key, command and setting in a line."""

from collections.abc import Collection, Iterator
from textwrap import wrap
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content

from tui_markov.conversation.commands import COMMANDS
from tui_markov.settings import SETTINGS
from tui_markov.ui.dialogs.dialog import ScrollingDialog
from tui_markov.ui.themes import KEY

_KEYS = {
    "enter": "Send; ctrl+j or shift+enter adds a line",
    "esc": "Stop the reply, or go back to the prompt",
    "@name": "Start a prompt with it to ask that speaker",
    "ctrl+c": "As Esc; twice, quit",
    "up, down": "Recall earlier prompts",
    "right": "Accept the grey suggestion",
    "pgup, pgdn": "Scroll the chat",
    "tab": "Complete a command, or go to the next panel",
    "ctrl+p": "Find a command, a corpus or a voice",
    "mouse": "Click a word to inspect it; drag to copy; right-click for a menu",
}


class Help(ScrollingDialog):
    """The dialog that lists keys, commands and settings."""

    DEFAULT_CSS = "Help #frame { width: 90; max-height: 94%; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f1,q,enter", "close")]

    def __init__(self) -> None:
        super().__init__("Help")

    def on_resize(self, event: events.Resize) -> None:
        width = min(event.size.width, 90) - 7
        keys = _KEYS | {c.key: c.help for c in COMMANDS.values() if c.key}
        sections = {
            "Keys": list(keys.items()),
            "Settings (/set NAME VALUE)": [(each.flag, each.help) for each in SETTINGS.values()],
            "Commands": [(command.usage, command.help) for command in COMMANDS.values()],
        }
        blocks = (Content("\n").join(_table(*each, width)) for each in sections.items())
        self.text.update(Content("\n\n").join(blocks))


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
