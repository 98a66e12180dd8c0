"""The list of ways to finish a slash command."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList

from tui_markov.text import one_line

_MOST_COMPLETIONS = 6


class Completion(NamedTuple):
    """One way to finish a slash command."""

    draft: str
    """The whole draft once this is accepted. End it with a space if an argument must follow."""
    label: str = ""
    """What the list shows; the draft by default."""
    help: str = ""


class CompletionList(OptionList, can_focus=False):
    """Floats above the prompt, which keeps the focus."""

    DEFAULT_CSS = """
    CompletionList {
        display: none;
        layer: completions;
        overlay: screen;
        position: absolute;
        padding: 0 1;
        border: round $primary;
        border-subtitle-color: $text-muted;
        background: $background;
        scrollbar-size-vertical: 1;
        scrollbar-background: $background;
        text-wrap: nowrap;
        text-overflow: ellipsis;
        & > .option-list--option-highlighted { background: $primary 30%; text-style: bold; }
        &:nocolor > .option-list--option-highlighted { text-style: bold reverse; }
    }
    """

    def __init__(self, prompt: Widget, accept: Callable[[], None]) -> None:
        super().__init__()
        self.border_subtitle = "tab"
        self.completions: Sequence[Completion] = ()
        self._prompt, self._accept = prompt, accept

    def show(self, completions: Sequence[Completion]) -> None:
        if completions != self.completions and completions:
            labels = [one_line(each.label or each.draft) for each in completions]
            width = max(map(cell_len, labels)) + 2
            self.set_options(
                Content.assemble(label, " " * (width - cell_len(label)), (one_line(c.help), "dim"))
                for label, c in zip(labels, completions, strict=True)
            )
            self.highlighted = 0
        self.completions, self.display = completions, bool(completions)
        if completions:
            below = self._prompt.region
            height = min(len(completions) + 2, _MOST_COMPLETIONS + 2, max(below.y, 3))
            self.styles.width, self.styles.height = below.width, height
            self.styles.offset = below.x, below.y - height

    @property
    def chosen(self) -> str:
        return self.completions[self.highlighted or 0].draft

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        event.stop()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._accept()
