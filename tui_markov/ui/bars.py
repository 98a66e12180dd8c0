"""The lines at the top and the bottom of the screen."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from textual import events
from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget

from tui_markov.conversation.events import ChoicesChanged
from tui_markov.text import one_line
from tui_markov.ui.themes import KEY, MUTED

_BAR_WIDTH = 12


def key_name(key: str) -> str:
    """A key as it is shown: `^r` for `ctrl+r`."""
    names = {"escape": "esc", "plus": "+", "minus": "-", "slash": "/", "backspace": "bksp"}
    names |= {"left": "←", "right": "→"}
    first = key.partition(",")[0]
    return names.get(first, first).replace("ctrl+", "^")


def rounded(number: int) -> str:
    """A size in at most four characters.

    >>> [rounded(n) for n in (950, 1_480, 902_000, 999_700, 84_000_000)]
    ['950', '1.5k', '902k', '1.0M', '84M']
    """
    for unit, size in (("M", 1e6), ("k", 1e3)):
        if (scaled := number / size) >= 0.9995:
            return f"{scaled:.{int(scaled < 9.95)}f}{unit}"
    return str(number)


def short_title(title: str) -> str:
    """Without the words that WhatsApp starts every export's name with, which take all the room."""
    return re.sub(r"(?i)\Awhatsapp.chat[ -]+(?:(?:with|mit|met)[ -])?", "", title) or title


def spread(left: Content, right: Content, width: int) -> Content:
    """One line with a part at each end. The left one is cut if there is no room."""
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

    choices = reactive(ChoicesChanged())

    def render(self) -> Content:
        name = Content.assemble(("tui-", MUTED), ("markov", "bold $text-primary"))
        status, progress = Content(), self.choices.progress
        if progress and progress[0]:
            status = progress_line(*progress)
        elif model := self.choices.model:
            used = model.resolved
            who = one_line(" · ".join(filter(None, [used.voice, short_title(model.title)])))
            facts = f" · {rounded(model.words)} words · {used.tokens} · order {used.order}"
            learning = "learning what you type · " * self.choices.learning, "$text-warning"
            status = Content.assemble(learning, (who, "bold"), (facts, MUTED))
        else:
            names = " + ".join(PurePath(part.name).name for part in self.choices.blend)
            status = progress_line(one_line(f"Opening {names}"), None)
        status = status.truncate(self.size.width - name.cell_length - 2, ellipsis=True)
        return spread(name, status, self.size.width)


class KeyBar(Widget):
    """The keys that matter now, which can be clicked. Textual's Footer is slower to start."""

    DEFAULT_CSS = "KeyBar { height: 1; background: $surface; }"

    last: Sequence[tuple[str, str]] = ("f1", "Help"), ("ctrl+q", "Quit")

    keys: reactive[Sequence[tuple[str, str]]] = reactive(())
    """Each key with what it does. Those at the end are left out when room is short."""

    def render(self) -> Content:
        width = self.size.width
        roomy = width >= 60
        last = Content().join(_hint(*each, roomy) for each in self.last[: 1 + roomy])
        line = Content()
        for each in self.keys:
            if (longer := line + _hint(*each, roomy)).cell_length + last.cell_length >= width:
                break
            line = longer
        return spread(line, last, width)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)


def _hint(key: str, label: str, roomy: bool) -> Content:
    hint = Content.assemble(" ", (key_name(key), KEY), f" {label}", " " * roomy)
    return hint.stylize(Style.from_meta({"key": key.partition(",")[0]}))
