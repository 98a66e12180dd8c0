"""Every action, declared once. Slash commands, keys, the palette and F1 are made from this."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tui_markov.ui.workspace import Workspace


class Command(NamedTuple):
    """One action, with its name, help and key."""

    name: str
    help: str
    run: Callable[[Workspace, str], object]
    """Takes the argument as typed. It may return a coroutine, which goes on in a worker."""
    key: str = ""
    argument: str = ""
    """How the argument is described; in brackets if it may be left out."""
    options: Callable[[Workspace], Iterable[tuple[str, str]]] = lambda _: ()
    """Arguments to offer, each with a remark."""

    @property
    def needs_argument(self) -> bool:
        return bool(self.argument) and not self.argument.startswith("[")

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.argument}".rstrip()


_ALL = (
    Command(
        "corpus",
        "Talk to another corpus, file or folder",
        lambda w, name: w.library.choose(name),
        argument="NAME",
        options=lambda w: w.library.options(),
    ),
    Command(
        "voice",
        "Speak as one of the corpus's speakers",
        lambda w, name: w.tuning.set("voice", name),
        argument="NAME",
        options=lambda w: w.tuning.voices(),
    ),
    Command(
        "set",
        "Change a setting",
        lambda w, typed: w.tuning.set_typed(typed),
        argument="NAME VALUE",
        options=lambda w: w.tuning.options(),
    ),
    Command(
        "ban", "Never say a word or a phrase", lambda w, t: w.tuning.ban(t), argument="[WORDS]"
    ),
    Command(
        "unban",
        "Allow a banned word again",
        lambda w, typed: w.tuning.unban(typed),
        argument="WORDS",
        options=lambda w: [(entry, "") for entry in w.stage.settings.ban],
    ),
    Command(
        "preset",
        "Set the model in one step",
        lambda w, name: w.tuning.preset(name),
        argument="NAME",
        options=lambda w: w.tuning.presets(),
    ),
    Command(
        "blend",
        "Mix another corpus in; weight 0 takes it out",
        lambda w, typed: w.library.blend_typed(typed),
        argument="NAME [WEIGHT]",
        options=lambda w: w.library.options(),
    ),
    Command(
        "duet",
        "Let a corpus or a voice talk to this one",
        lambda w, name: w.turns.duet(name),
        argument="NAME",
        options=lambda w: [*w.library.options(), *w.tuning.voices()],
    ),
    Command("tour", "See how it works", lambda w, text: w.turns.tour(text), argument="[PROMPT]"),
    Command(
        "add",
        "Add a text: a file, a folder or a URL",
        lambda w, source: w.library.add(source),
        "ctrl+o",
        "[SOURCE]",
    ),
    Command("again", "Write another version of the reply", lambda w, _: w.turns.again(), "ctrl+r"),
    Command("previous", "Show the reply's previous version", lambda w, _: w.turns.step(-1), "f7"),
    Command("next", "Show the reply's next version", lambda w, _: w.turns.step(1), "f8"),
    Command("continue", "Let the reply go on", lambda w, _: w.turns.extend(), "ctrl+g"),
    Command(
        "edit", "Edit and resend the last prompt", lambda w, t: w.turns.edit(t), "f9", "[PROMPT]"
    ),
    Command("copy", "Copy the reply", lambda w, _: w.chat.copy(), "ctrl+y"),
    Command("inspect", "See why each word was said", lambda w, _: w.chat.toggle_inspect(), "f2"),
    Command(
        "colour",
        "Colour by source, surprise or order",
        lambda w, by: w.chat.colour(by),
        "f3",
        "[BY]",
        lambda w: w.chat.colourings(),
    ),
    Command("new", "Start a new chat", lambda w, _: w.chats.start_new(), "ctrl+n"),
    Command(
        "search", "Search the chats", lambda w, words: w.chats.search(words), "ctrl+f", "[WORDS]"
    ),
    Command("rename", "Rename this chat", lambda w, t: w.chats.rename(title=t), argument="[TITLE]"),
    Command("delete", "Delete this chat", lambda w, _: w.chats.delete()),
    Command("export", "Save as Markdown", lambda w, to: w.chats.export(to), argument="[PATH]"),
    Command("corpora", "Go to the corpora", lambda w, _: w.go_to(w.corpora), "f4"),
    Command("chats", "Go to the chats", lambda w, _: w.go_to(w.chats.list), "f5"),
    Command("settings", "Go to the settings", lambda w, _: w.go_to(w.settings), "f6"),
    Command("panels", "Hide or show the side panels", lambda w, _: w.toggle_panels(), "ctrl+l"),
    Command(
        "theme",
        "Switch between dark and light, or name a theme",
        lambda w, name: w.tuning.theme(name),
        "ctrl+t",
        "[NAME]",
        lambda w: [(name, "") for name in sorted(w.app.available_themes)],
    ),
    Command("reset", "Reset the corpus, settings and theme", lambda w, _: w.tuning.reset()),
    Command("help", "Explain the keys and settings", lambda w, _: w.help(), "f1"),
    Command("quit", "Quit", lambda w, _: w.app.action_quit(), "ctrl+q"),
)

COMMANDS = {command.name: command for command in _ALL}
SYNONYMS = {
    "exit": "quit",
    "clear": "new",
    "color": "colour",
    "retry": "again",
    "regenerate": "again",
    "history": "chats",
}
"""What other chat programs call them."""
