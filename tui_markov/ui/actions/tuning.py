"""Change the settings, the voice and the theme."""

from typing import TYPE_CHECKING

from tui_markov.conversation.presets import PRESETS, preset
from tui_markov.errors import MarkovError, suggestion
from tui_markov.settings import SETTINGS, comma_separated, setting
from tui_markov.ui.status import counted
from tui_markov.ui.themes import DARK, LIGHT

if TYPE_CHECKING:
    from tui_markov.ui.workspace import Workspace

Options = list[tuple[str, str]]


class TuningActions:
    """The commands that change settings."""

    def __init__(self, workspace: "Workspace") -> None:
        self._workspace, self._stage, self._app = workspace, workspace.stage, workspace.app

    def set_typed(self, typed: str) -> None:
        """Take `top-k 5` or `top-k=5`. A name alone is explained."""
        name, *value = typed.replace("=", " ", 1).split(maxsplit=1) or [""]
        if value:
            return self.set(name, value[0])
        found = setting(name)
        now = getattr(self._stage.settings, found.name)
        now = "unset" if now in (None, ()) else ", ".join(now) if found.type is tuple else now
        return self._workspace.tell(
            f"{found.flag} is {now}, and takes {found.accepts}. {found.help}"
        )

    def set(self, name: str, typed: str) -> None:
        found = setting(name)
        value = found.parse(typed)
        if found.name == "ban":
            self._stage.change(ban=value)
            return self._tell_banned()
        if found.name == "voice":
            value = next((v for v, _ in self.voices() if v.casefold() == typed.casefold()), value)
        self._workspace.tell(f"{found.flag} is now {'its default' if value is None else value}.")
        return self._stage.change(**{found.name: value})

    def ban(self, typed: str) -> None:
        """Add words or phrases, separated by commas. With none, list those that are banned."""
        if typed:
            self._stage.change(ban=[*self._stage.settings.ban, *comma_separated(typed)])
        self._tell_banned()

    def unban(self, typed: str) -> None:
        banned = {entry.casefold(): entry for entry in self._stage.settings.ban}
        for entry in setting("ban").check(comma_separated(typed)):
            if banned.pop(entry.casefold(), None) is None:
                hint = suggestion(entry, banned.values()) or " /ban lists what is."
                raise MarkovError(f"{entry!r} is not banned.{hint}")
        self._stage.change(ban=list(banned.values()))
        self._tell_banned()

    def _tell_banned(self) -> None:
        banned = ", ".join(self._stage.settings.ban)
        self._workspace.tell(f"Never said: {banned}." if banned else "Nothing is banned.")

    def preset(self, name: str) -> None:
        chosen = preset(name)
        self._stage.change(**chosen.values)
        self._workspace.tell(f"{chosen.name}: {chosen.help}.")

    def theme(self, name: str) -> None:
        name = name.lower() or (LIGHT if self._app.current_theme.dark else DARK).name
        if name not in self._app.available_themes:
            hint = suggestion(name, self._app.available_themes) or " Try dark or light."
            raise MarkovError(f"There is no theme called {name!r}.{hint}")
        self._app.theme = name
        self._stage.remember(theme=name)

    def reset(self) -> None:
        self._app.theme = DARK.name
        self._stage.reset()
        self._workspace.tell("The corpus, the settings and the theme are back to their defaults.")

    def options(self) -> Options:
        return [(f"{each.flag} ", each.help) for each in SETTINGS.values()]

    def values(self, flag: str) -> Options:
        """Completions for `/set` once the setting is named."""
        if (found := SETTINGS.get(flag.replace("-", "_"))) is None:
            return []
        if found.name == "voice":
            return [(f"{flag} {name}", remark) for name, remark in self.voices()]
        choices = [(f"{flag} {choice}", "") for choice in found.choices]
        return choices or [(f"{flag} default", f"or {found.accepts}")]

    def voices(self) -> Options:
        voices = self._stage.cast.model.voices if self._stage.cast else []
        return [(voice.name, counted(voice.words, "word")) for voice in voices]

    def presets(self) -> Options:
        return [(each.name, each.help) for each in PRESETS]
