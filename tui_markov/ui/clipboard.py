"""Copy text, and say truthfully how far it got.

Textual copies with the OSC 52 escape alone. Some terminals ignore that and none answers it, so
only a tool's exit status counts as a copy. (pyperclip runs the same tools, but ignores their
status and lets them write on the screen.)
"""

import os
import subprocess
from enum import Enum
from typing import Any, NamedTuple

from textual.app import App

from tui_markov.conversation.background import in_thread

_TIMEOUT_SECONDS = 3.0


class Copied(Enum):
    """Each value is the message to show."""

    CLIPBOARD = "Copied."
    TMUX = "Copied to tmux's buffer, and offered to the terminal's clipboard."
    OFFERED = "Offered to the terminal's clipboard. If it does not paste, use /export."


class _Tool(NamedTuple):
    command: str
    needs: str = ""
    """The variable that says where to copy to. A tool with none copies to this computer."""
    encoding: str = "utf-8"

    def copy(self, text: str) -> bool:
        remote = "SSH_CONNECTION" in os.environ
        if not (os.environ.get(self.needs) if self.needs else not remote):
            return False
        try:
            subprocess.run(
                self.command.split(),
                input=text.encode(self.encoding),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "LC_CTYPE": "UTF-8"},  # pbcopy decodes by the locale
                timeout=_TIMEOUT_SECONDS,
                check=True,
            )
        except (OSError, subprocess.SubprocessError):
            return False
        return True


_TMUX = _Tool("tmux load-buffer -w -", "TMUX")
_SYSTEM = (
    _Tool("pbcopy"),
    _Tool("clip.exe", encoding="utf-16-le"),
    _Tool("wl-copy --type text/plain;charset=utf-8", "WAYLAND_DISPLAY"),
    _Tool("xclip -selection clipboard", "DISPLAY"),
    _Tool("xsel --clipboard --input", "DISPLAY"),
    _Tool("termux-clipboard-set"),
)


async def copy(app: App[Any], text: str) -> Copied:
    """Try every way at hand. Await this in a worker, and show the result's `value`."""
    app.copy_to_clipboard(text)
    return await in_thread(_copy_with_tools, text)


def _copy_with_tools(text: str) -> Copied:
    in_tmux = _TMUX.copy(text)
    if any(tool.copy(text) for tool in _SYSTEM):
        return Copied.CLIPBOARD
    return Copied.TMUX if in_tmux else Copied.OFFERED
