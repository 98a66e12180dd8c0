"""The first screen of a chat: what this is, and a few things to say."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from tui_markov.conversation.welcome import Greeting, Suggestion
from tui_markov.text import one_line
from tui_markov.ui.bars import spread
from tui_markov.ui.panels.rows import RowList
from tui_markov.ui.themes import KEY, MUTED

_TIPS = {
    "/tour": "a short lesson on how it works",
    "f2": "why each word was said",
    "^o": "add your own text",
}
_CHAIN = """\
╭────╮   ╭────╮   ╭────╮
│ to ├──▸│ be ├──▸│ or │
╰────╯   ╰────╯   ╰────╯"""


class SuggestedPrompts(RowList[Suggestion]):
    """The suggested prompts, a row each."""

    DEFAULT_CSS = "SuggestedPrompts { height: auto; max-height: 6; margin: 1 0; }"

    margin = 0

    def draw(self, row: Suggestion, width: int) -> Content:
        line = Content.assemble(("› ", KEY), one_line(row.text))
        fits = line.cell_length + len(row.remark) + 2 <= width
        return spread(line, Content.styled(row.remark, MUTED), width) if fits else line


class Welcome(Vertical):
    """What an empty chat shows."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    Welcome {
        height: 1fr;
        padding: 0 1;
        align: center middle;
        & > * { width: 50; max-width: 100%; }
        & > #chain { margin-bottom: 1; }
    }
    .-low Welcome #chain, .-short Welcome #chain, .-short Welcome #tips { display: none; }
    .-short Welcome SuggestedPrompts { margin: 0; }
    .-short Welcome #about { max-height: 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.prompts, self._about = SuggestedPrompts(), Static(id="about")
        self._shown: Greeting | None = None

    def compose(self) -> ComposeResult:
        chain = Content.styled(_CHAIN, "$primary").highlight_regex(
            r"\w+", style="bold $text-accent"
        )
        tips = (Content.assemble((f"{key:6}", KEY), (tip, MUTED)) for key, tip in _TIPS.items())
        yield Static(chain, id="chain")
        yield self._about
        yield self.prompts
        yield Static(Content("\n").join(tips), id="tips")

    def show(self, greeting: Greeting) -> None:
        if greeting != self._shown:
            self._shown = greeting
            heading = f"{one_line(greeting.heading)}\n", "bold"
            self._about.update(Content.assemble(heading, (greeting.about, "$foreground 75%")))
            self.prompts.show(greeting.suggestions)
