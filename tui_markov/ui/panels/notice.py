"""The line above the prompt, for news that fades and errors that stay."""

from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static

from tui_markov.conversation.events import Notice
from tui_markov.text import printable

_NEWS_SECONDS = 5


class NoticeLine(Static):
    """Shows one message or error at a time."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    NoticeLine {
        display: none;
        dock: bottom;
        max-height: 100%;
        padding: 0 1 0 2;
        color: $foreground 75%;
        &.-error { color: $text-error; background: $error 10%; }
        &.-error:ansi { background: $background; }
    }
    .-short NoticeLine { padding: 0; }
    """

    text = ""
    _fading: Timer | None = None

    def show(self, notice: Notice) -> None:
        text, is_error = notice.text, notice.kind == "error"
        if notice.kind == "hint" and self.text:
            return
        if self._fading:
            self._fading.stop()
        if text and not is_error:
            self._fading = self.set_timer(_NEWS_SECONDS + len(text) / 30, self.clear)
        if text != self.text:
            self.text, self.display = text, bool(text)
            self.set_class(is_error, "-error")
            self.update(Content("! " * is_error + printable(text)))

    def clear(self) -> None:
        self.show(Notice())

    def on_click(self) -> None:
        self.clear()
