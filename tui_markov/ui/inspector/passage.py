"""A dialog with much more of the passage that a token was drawn from."""

from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content

from tui_markov.ui.dialogs.dialog import ScrollingDialog
from tui_markov.ui.inspector import panes

if TYPE_CHECKING:
    from tui_markov.replies.source import Source


class PassageDialog(ScrollingDialog):
    """Shows a token's source with the text around it."""

    DEFAULT_CSS = """
    PassageDialog #frame {
        width: 84; max-height: 90%; padding: 0 1 0 2; scrollbar-background: $background;
        border-title-color: $primary; border-subtitle-color: $text-muted;
    }
    PassageDialog.-short #frame { padding: 0 1 0 2; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("m,q,enter", "close")]
    KEYS = "↑↓ scroll · esc close"

    def __init__(self, source: "Source") -> None:
        super().__init__(panes.whereabouts(source))
        self._source = source

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._fill)

    def _fill(self) -> None:
        frame = self.query_one("#frame")
        lines, row = panes.excerpt(self._source, frame.scrollable_content_region.width)
        self.text.update(Content("\n").join(lines))
        frame.scroll_to(y=row - self.size.height // 3, animate=False)
