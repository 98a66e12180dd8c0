"""A bar chart of what the model might have said, for the token that it has just said."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.content import Content
from textual.widget import Widget

from tui_markov.conversation.background import in_thread
from tui_markov.ui.inspector import figures
from tui_markov.ui.themes import MUTED

if TYPE_CHECKING:
    from tui_markov import Token

_REDRAW_SECONDS = 0.25


class NextToken(Widget):
    """`show` may be called for every token. The latest is drawn a few times a second."""

    ALLOW_SELECT = False
    BORDER_TITLE = "Next token"
    DEFAULT_CSS = """
    NextToken {
        height: 1fr;
        min-height: 5;
        max-height: 12;
        padding: 0 1;
        border: round $border-blurred;
        border-title-color: $text-muted;
    }
    """

    token: Token | None = None
    _mixed = False
    _lines: Sequence[Content] = ()
    _charting = _stale = False

    def show(self, token: Token | None, *, mixed: bool = False) -> None:
        """None goes back to the panel's explanation of itself. Kneser-Ney's odds are `mixed`."""
        self.token, self._mixed, self._stale = token, mixed, True
        if not self._charting:
            self._charting = True
            self.run_worker(self._chart)  # type: ignore[arg-type]

    def on_resize(self) -> None:
        if self.token:
            self.show(self.token, mixed=self._mixed)

    async def _chart(self) -> None:
        """A distribution over a large vocabulary is too slow to work out on the event loop."""
        while self._stale:
            token, size, self._stale = self.token, self.size, False
            if token and size:
                self._lines = await in_thread(chart, token, *size, self._mixed)
            else:
                self._lines = ()
            self.refresh()
            await asyncio.sleep(_REDRAW_SECONDS * bool(self._lines))
        self._charting = False

    def render(self) -> Content:
        if not (self.token and self._lines):
            return figures.muted("The odds of each next token show here as the bot writes.")
        return Content("\n").join(self._lines)


def _heading(token: Token, width: int, mixed: bool) -> Content:
    """For mixed odds it names the longest context in the corpus, not the one that was used."""
    context = (
        next(rung.context for rung in token.ladder() if rung.count) if mixed else token.context
    )
    if not context:
        return figures.muted("with no context")
    name = figures.tail(figures.context_name(context), width - 8)
    return Content.assemble(("after “", MUTED), name, ("”", MUTED))


def chart(token: Token, width: int, height: int, mixed: bool) -> list[Content]:
    lines = [_heading(token, width, mixed)]
    notes = ["chosen, not drawn"] * token.chosen + ["! copy guard"] * token.guarded
    notes = notes or ["all orders mixed"] * (mixed and height > 4)
    room = max(height - 1 - bool(notes), 1)
    candidates = token.candidates(room)
    names = [figures.token_name(each.token) for each in candidates]
    name_width = min(max(map(cell_len, names), default=0), width - 9)
    name_width = min(max(name_width, (width - 7) // 2), 14)
    tallest = max((each.after for each in candidates), default=0) or 1
    for name, each in zip(names, candidates, strict=True):
        style = figures.emphasis(each)
        lines.append(
            Content.assemble(
                (f"{'▸' if each.drawn else ' '}{figures.padded(name, name_width)} ", style),
                figures.bar(each, tallest, width - name_width - 7),
                (f"{figures.odds(each):>5}", style or MUTED),
            )
        )
    return lines + [figures.muted(figures.head(" ".join(notes), width))] * bool(notes)
