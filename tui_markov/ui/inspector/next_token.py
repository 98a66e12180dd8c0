"""A bar chart of what the model might have said, for one token of its latest reply."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.content import Content
from textual.widget import Widget

from tui_markov.conversation.background import in_thread
from tui_markov.ui.inspector import figures
from tui_markov.ui.themes import MUTED

if TYPE_CHECKING:
    from tui_markov import Reply, Token

_REDRAW_SECONDS = 0.25
_SEARCHED = 200
"""So many tokens of a reply are searched for its most open choice."""
_IDLE = "The odds of each next token show here as the bot writes."
_PICKED = "picked, not rolled"
_NO_CHOICE = "It had no choice: each token was the only one that fits."


class NextToken(Widget):
    """It follows a reply a few times a second, and then rests on that reply's most open choice."""

    ALLOW_SELECT = False
    BORDER_TITLE = _TITLE = "Next token"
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

    ban: Sequence[str] = ()
    """What is banned now, and so is not shown as a candidate."""
    _reply: Reply | None = None
    _token: Token | None = None
    _lines: Sequence[Content] = ()
    _charting = _stale = False

    def show(self, reply: Reply | None, token: Token | None = None) -> None:
        """With no token, the reply has ended. With no reply, the panel explains itself."""
        self._reply, self._token, self._stale = reply, token, True
        if not self._charting:
            self._charting = True
            self.run_worker(self._chart)  # type: ignore[arg-type]

    def on_resize(self) -> None:
        if self._reply is not None:
            self.show(self._reply, self._token)

    async def _chart(self) -> None:
        """A distribution over a large vocabulary is too slow to work out on the event loop."""
        while self._stale:
            reply, token, size, self._stale = self._reply, self._token, self.size, False
            title, lines = self._TITLE, []
            if reply is not None and size:
                if token is None:
                    title, token = await in_thread(most_open_choice, reply)
                mixed = reply.settings.smoothing == "kneser-ney"
                if token:
                    lines = await in_thread(chart, token, *size, mixed, self.ban)
                elif reply[:1]:
                    lines = figures.muted(_NO_CHOICE).wrap(size.width)
            self.border_title, self._lines = title, lines
            self.refresh()
            await asyncio.sleep(_REDRAW_SECONDS * bool(self._token))
        self._charting = False

    def render(self) -> Content:
        return Content("\n").join(self._lines) if self._lines else figures.muted(_IDLE)


def most_open_choice(reply: Reply) -> tuple[str, Token | None]:
    """A title, and the token whose favourite had the least chance. None if none had a rival."""
    tokens = list(islice(reply, _SEARCHED + 1))
    title = "Most open choice" if len(tokens) <= _SEARCHED else "An open choice"
    ranked = [
        (token.chosen, pair[0].before, number)  # A token that was drawn tells more.
        for number, token in enumerate(tokens)
        if len(pair := token.candidates(2)) > 1
    ]
    return title, tokens[min(ranked)[2]] if ranked else None


def _heading(token: Token, width: int, mixed: bool) -> Content:
    """For mixed odds it names the longest context in the corpus, not the one that was used."""
    context = (
        next(rung.context for rung in token.ladder() if rung.count) if mixed else token.context
    )
    if not context:
        return figures.muted(_PICKED if token.chosen else "with no context")
    name = figures.tail(figures.context_name(context), width - 8)
    return Content.assemble(("after “", MUTED), name, ("”", MUTED))


def chart(
    token: Token, width: int, height: int, mixed: bool, ban: Sequence[str] = ()
) -> list[Content]:
    lines = [_heading(token, width, mixed)]
    notes = [_PICKED] * (token.chosen and lines[0].plain != _PICKED) + [
        "! copy guard"
    ] * token.guarded
    notes = notes or ["all orders mixed"] * (mixed and height > 4)
    notes = notes if height > 3 else []
    room = max(height - 1 - bool(notes), 1)
    candidates = token.candidates(room, ban)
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
