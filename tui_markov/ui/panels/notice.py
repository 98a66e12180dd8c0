"""The line above the prompt, for news that fades and errors that stay."""

from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static

from tui_markov.errors import MarkovError
from tui_markov.text import printable

_NEWS_SECONDS = 5


class Notice(Static):
    """Shows one message or error at a time."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    Notice {
        display: none;
        dock: bottom;
        max-height: 100%;
        padding: 0 1 0 2;
        color: $foreground 75%;
        &.-error { color: $text-error; background: $error 10%; }
        &.-error:ansi { background: $background; }
    }
    .-short Notice { padding: 0; }
    """

    text = ""
    _fading: Timer | None = None

    def show(self, news: str) -> None:
        self._put(news)
        self._fading = self.set_timer(_NEWS_SECONDS + len(news) / 30, self.clear)

    def show_error(self, error: Exception) -> None:
        expected = isinstance(error, MarkovError)
        self._put(str(error) if expected else f"Something went wrong: {error!r}", error=True)

    def clear(self) -> None:
        self._put("")

    def on_click(self) -> None:
        self.clear()

    def _put(self, text: str, *, error: bool = False) -> None:
        if self._fading:
            self._fading.stop()
        if text != self.text:
            self.text, self.display = text, bool(text)
            self.set_class(error, "-error")
            self.update(Content("! " * error + printable(text)))
            if error:
                self.screen.remove_class("-left", "-right")
