"""A dialog with much more of the passage that a token was drawn from."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from tui_markov.ui.inspector import panes

if TYPE_CHECKING:
    from tui_markov.replies.source import Source


class PassageScreen(ModalScreen[None]):
    """Shows a token's source with the text around it."""

    DEFAULT_CSS = """
    PassageScreen {
        align: center middle;
        & > VerticalScroll {
            width: 84;
            max-width: 100%;
            height: auto;
            max-height: 90%;
            padding: 0 1 0 2;
            border: round $primary;
            border-title-style: bold;
            border-subtitle-color: $text-muted;
            background: $background;
            scrollbar-size-vertical: 1;
            scrollbar-background: $background;
            scrollbar-gutter: stable;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,m,q,enter", "dismiss", "Close")]

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source = source

    def compose(self) -> ComposeResult:
        with VerticalScroll() as frame:
            frame.border_title = Content(panes.whereabouts(self.source))
            frame.border_subtitle = "↑↓ scroll · esc close"
            yield Static()

    def on_resize(self) -> None:
        self.call_after_refresh(self._fill)

    def _fill(self) -> None:
        frame = self.query_one(VerticalScroll)
        lines, row = panes.excerpt(self.source, frame.scrollable_content_region.width)
        self.query_one(Static).update(Content("\n").join(lines))
        frame.scroll_to(y=row - self.size.height // 3, animate=False)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss()
