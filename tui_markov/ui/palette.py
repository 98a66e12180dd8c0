"""Find commands and their arguments: after a `/` in the prompt, and in the command palette."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, cast

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tui_markov.text import one_line
from tui_markov.ui.bars import key_name
from tui_markov.ui.commands import COMMANDS, Command
from tui_markov.ui.prompt import Completion
from tui_markov.ui.themes import KEY, MUTED

if TYPE_CHECKING:
    from tui_markov.ui.app import MarkovApp
    from tui_markov.ui.workspace import Workspace

_MOST = 40


def completions(workspace: "Workspace", draft: str) -> list[Completion]:
    name, space, typed = draft[1:].casefold().partition(" ")
    if not space:
        found = (command for command in COMMANDS.values() if command.name.startswith(name))
        return [Completion(f"/{c.name}{' ' * c.needs_argument}", c.usage, c.help) for c in found]
    if name not in COMMANDS:
        return []
    if name == "set" and " " in typed:
        options = workspace.tuning.values(typed.partition(" ")[0])
    else:
        options = list(COMMANDS[name].options(workspace))
    matching = [option for option in options if typed in option[0].casefold()]
    matching.sort(key=lambda option: not option[0].casefold().startswith(typed))
    return [Completion(f"/{name} {value}", value, remark) for value, remark in matching[:_MOST]]


class Palette(Provider):
    """Offers the commands to Textual's command palette."""

    async def discover(self) -> Hits:
        for line, command, argument in self._lines(with_arguments=False):
            yield DiscoveryHit(line, self._action(command, argument))

    async def search(self, query: str) -> Hits:
        words = query.casefold().removeprefix("/").split()
        lines = self._lines(with_arguments=True)
        found = (each for each in lines if all(word in each[0].plain.casefold() for word in words))
        for rank, (line, command, argument) in enumerate(islice(found, _MOST)):
            named = any(
                part.casefold().startswith(tuple(words)) for part in (command.name, argument)
            )
            yield Hit((1 + named) / 2 - rank / 1000, line, self._action(command, argument))

    def _lines(self, with_arguments: bool) -> Iterator[tuple[Content, Command, str]]:
        for command in COMMANDS.values():
            key = f"  {key_name(command.key)}", KEY
            yield Content.assemble(f"{command.name:10}", (command.help, MUTED), key), command, ""
        workspace = cast("MarkovApp", self.app).chat_screen.workspace
        for command in COMMANDS.values() if with_arguments and workspace else ():
            assert workspace
            for value, remark in command.options(workspace):
                start = f"{command.name:10}{one_line(value)}  "
                yield Content.assemble(start, (one_line(remark), MUTED)), command, value

    def _action(self, command: Command, argument: str) -> partial[None]:
        screen = cast("MarkovApp", self.app).chat_screen
        return partial(screen.action_command, command.name, argument)
