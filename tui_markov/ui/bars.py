"""The lines at the top and the bottom of the screen."""

from collections.abc import Sequence

from textual import events
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from tui_markov.ui.themes import KEY, MUTED

_BAR_WIDTH = 12


def key_name(key: str) -> str:
    """A key as it is shown: `^r` for `ctrl+r`."""
    names = {"escape": "esc", "plus": "+", "minus": "-", "slash": "/", "backspace": "bksp"}
    names |= {"left": "←", "right": "→"}
    first = key.partition(",")[0]
    return names.get(first, first).replace("ctrl+", "^")


def spread(left: Content, right: Content, width: int) -> Content:
    """One line with a part at each end. The left one gives way."""
    room = max(width - right.cell_length - bool(right), 0)
    return left.truncate(room, ellipsis=True, pad=True) + " " * bool(right) + right


def progress_line(stage: str, done: float | None) -> Content:
    if done is None:
        return Content(f"{stage or 'Opening'}…")
    filled = round(min(done, 1) * _BAR_WIDTH)
    bar = ("━" * filled, "$accent"), ("─" * (_BAR_WIDTH - filled), MUTED)
    return Content.assemble(f"{stage} ", *bar, f" {done:4.0%}")


class TitleBar(Widget):
    """The top line of the screen."""

    DEFAULT_CSS = "TitleBar { height: 1; padding: 0 1; }"

    status = Content()

    def show(self, status: Content) -> None:
        self.status = status
        self.refresh()

    def render(self) -> Content:
        name = Content.assemble(("tui", MUTED), ("-", MUTED), ("markov", "bold $text-primary"))
        status = self.status.truncate(self.size.width - len(name) - 2, ellipsis=True)
        return spread(name, status, self.size.width)


class KeyBar(Widget):
    """The keys that matter now, which can be clicked. Textual's Footer costs a widget a key."""

    DEFAULT_CSS = "KeyBar { height: 1; background: $surface; }"

    keys: Sequence[tuple[str, str]] = ()
    _LAST = ("f1", "Help"), ("ctrl+q", "Quit")

    def show(self, keys: Sequence[tuple[str, str]]) -> None:
        """Each key with what it does. Those at the end are left out when room is short."""
        if keys != self.keys:
            self.keys = keys
            self.refresh()

    def render(self) -> Content:
        width = self.size.width
        roomy = width >= 60
        last = Content().join(_hint(*each, roomy) for each in self._LAST[: 1 + roomy])
        line = Content()
        for each in self.keys:
            if len(longer := line + _hint(*each, roomy)) + len(last) >= width:
                break
            line = longer
        return spread(line, last, width)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)


def _hint(key: str, label: str, roomy: bool) -> Content:
    hint = Content.assemble(" ", (key_name(key), KEY), f" {label}", " " * roomy)
    return hint.stylize(Style.from_meta({"key": key.partition(",")[0]}))
