"""The one-line box of the dialogs and the search."""

from rich.highlighter import Highlighter
from rich.text import Text
from textual.widgets import Input

from tui_markov.text import printable


class Masking(Highlighter):
    """Draws each control character as a replacement mark."""

    def highlight(self, text: Text) -> None:
        text.plain = "".join(c if printable(c).strip("\n\t") else "�" for c in text.plain)


class Field(Input):
    """A file's name or a paste may hold control characters. They are kept, but never drawn."""

    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(value, placeholder, Masking(), id=id, compact=True)
