"""The command palette, which finds commands and their arguments."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, cast

from textual.command import CommandInput, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.message import Message

from tui_markov.conversation.commands import COMMANDS, Options
from tui_markov.text import one_line
from tui_markov.ui.bars import key_name
from tui_markov.ui.field import Masking
from tui_markov.ui.themes import KEY, MUTED

_MOST = 40


class Palette(CommandPalette):
    """Takes the arguments to offer for each command."""

    SCOPED_CSS = False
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

    @dataclass
    class Chosen(Message):
        """A command is to be run."""

        name: str
        argument: str

    def __init__(self, options: Mapping[str, Options]) -> None:
        super().__init__([lambda: cast("type[Provider]", partial(_Commands, options))])

    def on_mount(self) -> None:
        """Textual's own box would draw a tab, or what ctrl+v pastes, as it is."""
        self.query_one(CommandInput).highlighter = Masking()


class _Commands(Provider):
    def __init__(self, options: Mapping[str, Options], *arguments: Any) -> None:
        super().__init__(*arguments)
        self._options = options

    async def discover(self) -> Hits:
        for line, *chosen in islice(self._lines(), len(COMMANDS)):
            yield DiscoveryHit(line, partial(self.app.post_message, Palette.Chosen(*chosen)))

    async def search(self, query: str) -> Hits:
        words = tuple(query.casefold().removeprefix("/").split())
        found = (
            each for each in self._lines() if all(w in each[0].plain.casefold() for w in words)
        )
        for rank, (line, *chosen) in enumerate(islice(found, _MOST)):
            named = any(part.casefold().startswith(words) for part in chosen)
            run = partial(self.app.post_message, Palette.Chosen(*chosen))
            yield Hit((1 + named) / 2 - rank / 1000, line, run)

    def _lines(self) -> Iterator[tuple[Content, str, str]]:
        """Each line with its command and argument. The commands alone come first."""
        for name, command in COMMANDS.items():
            key = f"  {key_name(command.key)}", KEY
            yield Content.assemble(f"{name:10}", (command.help, MUTED), key), name, ""
        for name, options in self._options.items():
            for value, remark in options:
                start = f"{name:10}{one_line(value)}  "
                yield Content.assemble(start, (one_line(remark), MUTED)), name, value
