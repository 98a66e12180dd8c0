"""The first screen of a chat: what this is, and a few things to say."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from tui_markov.text import one_line
from tui_markov.ui.panels.rows import RowList
from tui_markov.ui.themes import KEY, MUTED

_ABOUT = (
    "It draws each word from what follows the last few in the text. "
    "No neural network and no server, only counts."
)
_TIPS = {"/tour": "see how it works", "f2": "why each word was said", "^o": "add your own text"}
_CHAIN = """\
╭────╮   ╭────╮   ╭────╮
│ to ├──▸│ be ├──▸│ or │
╰────╯   ╰────╯   ╰────╯"""


class SuggestedPrompts(RowList[str]):
    """The suggested prompts, a row each."""

    DEFAULT_CSS = "SuggestedPrompts { height: auto; max-height: 4; margin: 1 0; }"

    margin = 0

    def draw(self, row: str, width: int) -> Content:
        return Content.assemble(("› ", KEY), one_line(row))


class Welcome(Vertical):
    """What an empty chat shows."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    Welcome {
        height: 1fr;
        padding: 0 1;
        align: center middle;
        & > * { width: 46; max-width: 100%; }
        & > #chain { margin-bottom: 1; }
    }
    .-compact Welcome #chain, .-short Welcome #chain, .-short Welcome #tips { display: none; }
    .-short Welcome SuggestedPrompts { margin: 0; }
    .-short Welcome #about { max-height: 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.prompts, self._about = SuggestedPrompts(), Static(id="about")
        self._shown: tuple[str, Sequence[str]] | None = None

    def compose(self) -> ComposeResult:
        chain = Content.styled(_CHAIN, "$primary").highlight_regex(
            r"\w+", style="bold $text-accent"
        )
        tips = (Content.assemble((f"{key:6}", KEY), (tip, MUTED)) for key, tip in _TIPS.items())
        yield Static(chain, id="chain")
        yield self._about
        yield self.prompts
        yield Static(Content("\n").join(tips), id="tips")

    def show(self, title: str, prompts: Sequence[str]) -> None:
        if (title, prompts) != self._shown:
            self._shown = title, prompts
            heading = f"Chat with {one_line(title)}\n", "bold"
            self._about.update(Content.assemble(heading, (_ABOUT, "$foreground 75%")))
            self.prompts.show(prompts[:4])
