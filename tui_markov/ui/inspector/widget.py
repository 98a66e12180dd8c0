"""Everything that is known about one token: its rivals, its backoff ladder and its source."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, ClassVar, NamedTuple, get_args

from rich.cells import cell_len
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from tui_markov.conversation.background import in_thread
from tui_markov.history import Exchange
from tui_markov.text import counted
from tui_markov.ui.inspector import figures, panes
from tui_markov.ui.inspector.passage import PassageDialog
from tui_markov.ui.transcript.cursor import Direction
from tui_markov.ui.transcript.tokens import ReplyTokens
from tui_markov.ui.transcript.widget import Inspected

if TYPE_CHECKING:
    from tui_markov import Token
    from tui_markov.replies.token import Candidate, Rung

GONE = (
    "This reply cannot be inspected: its corpus has changed or gone since it was written. "
    "Its text is kept as it was."
)
_THREE_COLUMNS, _TWO_COLUMNS, _TWO_ROWS_OF_PANES = 114, 58, 10
_PAGES = ("odds", "ladder", "source")
_MOST_CANDIDATES = 50


class Findings(NamedTuple):
    """The facts about one token that take time to work out."""

    exchange: Exchange
    tokens: ReplyTokens
    number: int
    token: Token
    candidates: list[Candidate]
    rungs: list[Rung]
    surprise: float
    is_at_seam: bool
    """Whether it comes from another place in the corpus than the token before it."""

    @property
    def drawn(self) -> int:
        return next(n for n, each in enumerate(self.candidates) if each.drawn)


def _look_up(inspected: Inspected, ban: Sequence[str]) -> Findings | None:
    """None if there is no such token. This blocks."""
    message, tokens, number, _ = inspected
    if tokens is None or number >= tokens.count:
        return None
    token = tokens.token(number)
    facts = token.candidates(_MOST_CANDIDATES, ban), token.ladder(), token.surprise
    is_at_seam = number > 0 and tokens.token(number - 1).run != token.run
    return Findings(message.exchange, tokens, number, token, *facts, is_at_seam)


class Inspector(Widget, can_focus=True):
    """Holds the focus in inspect mode. With little room, it shows one part at a time."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Inspector {
        height: 50vh;
        min-height: 6;
        max-height: 20;
        padding: 0 1;
        border: round $border-blurred;
        border-title-color: $foreground;
        border-subtitle-color: $text-muted;
        text-wrap: nowrap;
        text-overflow: clip;
        &:focus { border: round $accent; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"move('{key}')", show=False) for key in get_args(Direction)),
        *(Binding(str(n + 1), f"choose({n})", show=False) for n in range(9)),
        Binding("j,shift+down", "highlight(1)", "Next candidate", show=False),
        Binding("k,shift+up", "highlight(-1)", "Previous candidate", show=False),
        Binding("enter", "choose", "Say this instead", show=False),
        Binding("m", "passage", "More of the passage", show=False),
        Binding("f", "forget", "Forget the passage", show=False),
        Binding("w", "why", "Why this reply won", show=False),
        Binding("space,tab", "page", "Next part", show=False),
    ]

    ban: Sequence[str] = ()
    """What is banned now, and so is not offered as a candidate."""

    @dataclass
    class Moved(Message):
        """An arrow key was pressed, for the transcript's token cursor."""

        direction: Direction

    @dataclass
    class Chosen(Message):
        """The user wants `candidate` in the place of the reply's token with this number."""

        exchange: Exchange
        number: int
        candidate: Candidate

    @dataclass
    class ForgetAsked(Message):
        """The user wants the reply's corpus to forget the passage with this text."""

        exchange: Exchange
        passage: str

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = self._shows_why = self._stale = False
        self.findings: Findings | None = None
        self._notice = ""
        self._inspected: Inspected | None = None
        self._highlighted = self._page = 0
        self._looking = asyncio.Lock()

    def show(self, inspected: Inspected | None) -> None:
        """Explain a token, or why it cannot be explained. None lets go of the last reply."""
        self._inspected, self._stale = inspected, True
        self.run_worker(self._find)  # type: ignore[arg-type]

    async def _find(self) -> None:
        """The odds of a common context in a large corpus are too slow for the event loop."""
        async with self._looking:
            if not self._stale:
                return
            found, notice, self._stale = None, "", False
            if inspected := self._inspected:
                missing = "Opening this reply's corpus…" if inspected.awaited else GONE
                notice = "This reply has no tokens." if inspected.tokens else missing
                try:
                    found = await in_thread(_look_up, inspected, self.ban)
                except Exception as error:  # A worker's error would end the app.
                    notice = f"Something went wrong: {error!r}"
            self.findings, self._notice = found, notice
            self._highlighted = found.drawn if found else 0
            self._redraw()

    def on_resize(self) -> None:
        self._redraw()

    @property
    def _paged(self) -> bool:
        width, height = self.size
        return width < _TWO_COLUMNS or (width < _THREE_COLUMNS and height < _TWO_ROWS_OF_PANES)

    def _redraw(self) -> None:
        name, keys = "Inspect", ["←→ move", "esc close"]
        if found := self.findings:
            name = figures.head(figures.token_name(found.token.word), 20)
            keys = ["w why it won", "1-9 say instead", "m more source", "f forget", *keys]
            keys += ["j/k, enter pick"]
            if self._paged:
                keys[:3] = [f"tab {_PAGES[(self._page + 1) % 3]}", "w why", "1-9 swap", "m more"]
            if self._shows_why:
                keys = ["w back to the word", "esc close"]
        facts = _fitting(self._statistics(), self.size.width - cell_len(name) - 5)
        self.border_title = Content.assemble((name, figures.DRAWN), " · " * bool(facts), facts)
        self.border_subtitle = Content(_fitting(keys, self.size.width - 2))
        self.refresh()

    def _statistics(self) -> list[str]:
        """Those of the whole reply are saved with it, so they need no corpus."""
        found, message = self.findings, self._inspected.message if self._inspected else None
        facts = [f"token {found.number + 1:,} of {found.tokens.count:,}"] if found else []
        saved = message.exchange.version.reply if message else None
        if saved and message and saved.text == message.text:  # Otherwise it is being written.
            facts = facts or [counted(saved.token_count, "token")]
            facts += [saved.mode, counted(saved.sources, "source")]
            facts += [f"longest copy {counted(saved.longest_copy, 'word')}"]
        return facts

    def render(self) -> Content:
        width, height = self.size
        if (found := self.findings) is None:
            return Content("\n").join(figures.muted(self._notice).wrap(width))
        if self._shows_why:
            return Content("\n").join(panes.why(found.tokens.reply, width, height))
        roomy = height >= 14
        two_lines = roomy or (self._paged and height >= 8)
        lines = panes.summary(found.tokens.reply, found.token, width, 1 + two_lines)
        if height >= 6:
            drawn = found.candidates[found.drawn]
            lines.append(panes.surprise(drawn, found.surprise, width, found.token.chosen))
        lines += [Content()] * roomy
        return Content("\n").join(lines + self._panes(found, width, height - len(lines)))

    def _panes(self, found: Findings, width: int, height: int) -> list[Content]:
        settings = found.tokens.reply.settings
        sampler = panes.sampler_settings(settings)
        odds = partial(panes.candidates, found.candidates, self._highlighted, sampler)
        ladder = partial(panes.ladder, found.rungs, found.token, settings)
        source = partial(panes.source, found.token, found.is_at_seam)
        if self._paged:
            return (odds, ladder, source)[self._page](width, height)
        if width >= _THREE_COLUMNS:
            columns = (odds, 42), (ladder, 24), (source, width - 72)
            return panes.beside(*((pane(room, height), room) for pane, room in columns))
        upper = height - max(3, height * 2 // 5)
        left = max(32, width * 9 // 16)
        right = width - left - 3
        top = panes.beside((odds(left, upper), left), (ladder(right, upper), right))
        top += [Content()] * (upper - len(top) + (height > 10))
        return top + source(width, height - len(top))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._paged if action == "page" else True

    def action_move(self, direction: Direction) -> None:
        self.post_message(self.Moved(direction))

    def action_highlight(self, step: int) -> None:
        last = len(self.findings.candidates) - 1 if self.findings else 0
        self._highlighted = max(min(self._highlighted + step, last), 0)
        self._page = 0
        self._redraw()

    def action_choose(self, number: int | None = None) -> None:
        self.run_worker(partial(self._choose, number))  # type: ignore[arg-type]

    async def _choose(self, number: int | None) -> None:
        async with self._looking:  # Wait for the facts of the token that the cursor is now on.
            number = self._highlighted if number is None else number
            if (found := self.findings) and number < len(found.candidates):
                chosen = self.Chosen(found.exchange, found.number, found.candidates[number])
                self.post_message(chosen.set_sender(self))

    async def action_forget(self) -> None:
        async with self._looking:
            if found := self.findings:
                self.post_message(self.ForgetAsked(found.exchange, found.token.passage()))

    def action_passage(self) -> None:
        if self.findings:
            self.app.push_screen(PassageDialog(self.findings.token.wider_source()))

    def action_why(self) -> None:
        self._shows_why = not self._shows_why
        self._redraw()

    def action_page(self) -> None:
        self._page = (self._page + 1) % len(_PAGES)
        self._redraw()

    def on_click(self, event: events.Click) -> None:
        if "candidate" in event.style.meta:
            self.action_choose(event.style.meta["candidate"])
        elif self._paged:
            self.action_page()

    def on_mouse_scroll_down(self) -> None:
        self.action_highlight(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_highlight(-1)


def _fitting(parts: list[str], width: int) -> str:
    """As many of the first parts as there is room for."""
    while len(parts) > 1 and cell_len(" · ".join(parts)) > width:
        parts = parts[:-1]
    return " · ".join(parts)
