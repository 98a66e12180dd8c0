"""The transcript as the app sees it: drawing, the mouse, the token cursor and colouring."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar
from weakref import WeakKeyDictionary

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip

from tui_markov.ui.transcript import stylesheet
from tui_markov.ui.transcript.colouring import COLOURINGS, Colouring
from tui_markov.ui.transcript.cursor import LAST, Cursor, Direction, moved, next_reply
from tui_markov.ui.transcript.entry import Entry
from tui_markov.ui.transcript.layout import Spot
from tui_markov.ui.transcript.painting import Painter
from tui_markov.ui.transcript.selecting import SelectableView
from tui_markov.ui.transcript.shading import Shader

if TYPE_CHECKING:
    from tui_markov import Reply, Token

_WITHIN_REACH = 2000
"""The most tokens to read through on the event loop."""


class Transcript(SelectableView):
    """The conversation. `EntryView` has the methods that load, append, stream and replace.

    Inspect mode starts with `inspect()` or a click on a reply, and lasts until
    `stop_inspecting()`. Set `colouring` to a key of `COLOURINGS`, or None.
    """

    DEFAULT_CSS = stylesheet.CSS
    COMPONENT_CLASSES: ClassVar[set[str]] = stylesheet.COMPONENTS

    colouring: reactive[str | None] = reactive(None)

    @dataclass
    class Inspected(Message):
        """The cursor is on token `index` of `entry.reply`, or on an entry with no reply."""

        entry: Entry
        index: int

    class InspectionEnded(Message):
        """The entry under the cursor has gone, and inspect mode with it."""

    @dataclass
    class ReplyWanted(Message):
        """An entry on screen has only text. Answer with `give_reply`; it is asked for once."""

        entry: Entry

    _cursor: Cursor | None = None
    _aim: Cursor | None = None
    """Where the cursor goes once the tokens before it have been read."""
    _frame = Region()

    @cached_property
    def _shader(self) -> Shader:
        return Shader(self, self._colouring)

    def _colouring(self) -> Colouring | None:
        return COLOURINGS[self.colouring] if self.colouring else None

    @cached_property
    def _asked(self) -> WeakKeyDictionary[Entry, bool]:
        """The entries whose replies were asked for, and whether the answer has come."""
        return WeakKeyDictionary()

    @cached_property
    def _shades(self) -> dict[tuple[str, ...], Style]:
        return {}

    @property
    def inspected(self) -> tuple[Entry, int] | None:
        """The entry and token under the cursor; None outside inspect mode."""
        if self._cursor is None:
            return None
        return self.entries[self._cursor.entry], max(self._cursor.token, 0)

    def inspect(self, entry: Entry | None = None, index: int = 0) -> bool:
        """Put the cursor on a token, by default of the last reply in view. False if none."""
        if entry is not None:
            at = self._lines.index(entry)
        elif self.entries:
            bottom = self._lines.locate(self.scroll_offset.y + self.size.height - 1)[0]
            at = next_reply(self._lines, bottom + 1, -1)
            at = next_reply(self._lines, bottom, 1) if at is None else at
        else:
            at = None
        if at is not None:
            self._put_cursor(Cursor(at, index))
        return at is not None

    def stream(self, entry: Entry, tokens: Sequence[Token] = ()) -> None:
        first = not entry.token_count
        super().stream(entry, tokens)
        if first:
            self._tokens_arrived(entry)
        if self.following:
            self._reveal_cursor()

    def move_cursor(self, direction: Direction) -> None:
        if self._cursor and (to := moved(self._lines, self._cursor, direction)) != self._cursor:
            self._put_cursor(to)

    def stop_inspecting(self) -> None:
        self._cursor = self._aim = None
        self.refresh()

    def give_reply(self, entry: Entry, reply: Reply | None) -> None:
        """Answer `ReplyWanted`, with None if the reply cannot be restored."""
        self._asked[entry] = True
        if reply is not None:
            entry.reply, entry.shown = reply, None
        self._tokens_arrived(entry)

    def _tokens_arrived(self, entry: Entry) -> None:
        if self._cursor and self.entries[self._cursor.entry] is entry:
            self._put_cursor(self._cursor)
        self.refresh()

    def is_waiting_for(self, entry: Entry) -> bool:
        """Whether the entry's reply has been asked for, with no answer yet."""
        return not self._asked.get(entry, True)

    def _put_cursor(self, cursor: Cursor) -> None:
        entry = self.entries[cursor.entry]
        self._want_reply(entry)
        self._aim = None
        furthest = entry.token_count if cursor.token == LAST or cursor.offset else cursor.token
        if min(furthest, entry.token_count) > entry.read + _WITHIN_REACH:
            self._aim = cursor
            self.run_worker(partial(self._reach, entry, cursor))  # type: ignore[arg-type]
            if cursor is self._cursor:  # Its tokens are new, so it waits at the first.
                self._cursor = Cursor(cursor.entry, 0)
            return
        if count := entry.token_count:
            token = cursor.token if cursor.offset is None else entry.token_at(cursor.offset)
            cursor = Cursor(cursor.entry, count - 1 if token == LAST else min(token, count - 1))
        before, self._cursor = self._cursor, cursor
        if before and before.entry == cursor.entry and 0 <= before.token < count:
            self._refresh_token(before)
            self._refresh_token(cursor)
        else:
            self.refresh()
        self._reveal_cursor()
        self.post_message(self.Inspected(entry, max(cursor.token, 0)))

    async def _reach(self, entry: Entry, aim: Cursor) -> None:
        await asyncio.to_thread(entry.token, entry.token_count - 1)
        if self._aim is aim and self._lines.index(entry) == aim.entry:
            self._put_cursor(aim)

    def _refresh_token(self, cursor: Cursor) -> None:
        span = self.entries[cursor.entry].word_span(cursor.token)
        first, last = (self._lines.line_of(Spot(cursor.entry, offset)) for offset in span)
        self.refresh_lines(first, last - first + 1)

    def _reveal_cursor(self) -> None:
        if self._cursor is None or not self.size:
            return
        entry = self.entries[self._cursor.entry]
        offset = entry.word_span(self._cursor.token)[0] if entry.token_count else 0
        self._lines.wrap_around(self._cursor.entry, self.size.height)
        if self._lines.height != self.virtual_size.height:
            self._settle()
        line = self._lines.line_of(Spot(self._cursor.entry, offset))
        # A line is left above for the heading, and one below for the legend.
        self.scroll_to(y=max(min(self.scroll_offset.y, line - 1), line + 2 - self.size.height))

    def on_resize(self) -> None:
        self.call_next(self._reveal_cursor)

    def _want_reply(self, entry: Entry) -> None:
        if entry.role == "bot" and entry.reply is None and entry not in self._asked:
            self._asked[entry] = False
            self.post_message(self.ReplyWanted(entry))

    def _spliced(self, index: int, growth: int) -> None:
        super()._spliced(index, growth)
        if self._cursor is None or self._cursor.entry < index:
            return
        if growth or self.entries[self._cursor.entry].role != "bot":
            self.stop_inspecting()
            self.post_message(self.InspectionEnded())
        elif self._cursor.entry == index:
            self._put_cursor(self._cursor)

    def _clicked(self, spot: Spot) -> None:
        if self.entries[spot.entry].role == "bot":
            self._put_cursor(Cursor(spot.entry, 0, spot.offset))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._shades.clear()

    def _style(self, *shades: str) -> Style:
        if shades not in self._shades:
            names = [f"transcript--{shade}" for shade in shades]
            # The visual style blends the colours, but leaves out `reverse`.
            text_styles = (self.get_component_styles(name).text_style for name in names)
            self._shades[shades] = sum(text_styles, self.get_visual_style(*names).rich_style)
        return self._shades[shades]

    def render_lines(self, crop: Region) -> list[Strip]:
        # Looked up once a frame: each is a search of the screen's map of widgets.
        self._frame = self.scrollable_content_region.size.region.translate(self.scroll_offset)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line, segments = self._frame.y + y, []
        if y == self._frame.height - 1 and (legend := self._legend()):
            segments = legend
        elif line < self._lines.height:
            index, below = self._lines.locate(line)
            segments = self._painter(index).line(below)
        return Strip(segments).adjust_cell_length(self._frame.width, self._style())

    def _painter(self, index: int) -> Painter:
        entry, cursor = self.entries[index], self._cursor
        if self.colouring or cursor:
            self._want_reply(entry)
        selected = self._selected_in(index)
        if cursor and cursor.entry == index and not entry.token_count:
            selected = 0, sys.maxsize
        return Painter(
            entry,
            self._lines.block(index),
            self._style,
            self._colouring(),
            cursor=cursor.token if cursor and cursor.entry == index else None,
            selection=selected,
            streaming=entry is self.streaming,
            want=self._shader.want,
        )

    def _legend(self) -> list[Segment]:
        """The bottom line, which explains the marks in use."""
        parts = []
        if colouring := self._colouring():
            title, legend, _ = colouring
            parts = [(f"{title}:", "label"), *((words, shade) for shade, words in legend.items())]
        gap = Segment(" ", self._style())
        return [s for words, shade in parts for s in (Segment(words, self._style(shade)), gap)]
