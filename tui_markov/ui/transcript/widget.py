"""The transcript: it holds the messages, scrolls, follows the mouse and has the token cursor."""

from __future__ import annotations

import sys
import time
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events, message
from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.scrollbar import ScrollBar
from textual.strip import Strip

from tui_markov.conversation.background import in_thread
from tui_markov.history import Exchange, Message
from tui_markov.ui.transcript.cursor import LAST, Cursor, Direction, moved, next_reply
from tui_markov.ui.transcript.layout import Block, Layout, Point, TextSelection
from tui_markov.ui.transcript.painting import COMPONENTS, CSS, MARGIN, SPEAKER_COLOURS, Painter
from tui_markov.ui.transcript.tokens import COLOURINGS, ReplyTokens

if TYPE_CHECKING:
    from tui_markov import Reply, Token

_LONGEST_LINE = 100
_WITHIN_REACH = 2000
"""The most tokens to read through on the event loop."""
_SHADING_SECONDS = 0.1
"""How often to draw the shades that are done, and to skip the rows that have scrolled away."""


class Inspected(NamedTuple):
    """The token under the cursor. With no `tokens`, its reply is awaited or cannot be restored."""

    message: Message
    tokens: ReplyTokens | None
    number: int
    awaited: bool = False


class Transcript(ScrollView, can_focus=False):
    """Inspect mode starts with `inspect` or a click on a reply, and ends with `stop_inspecting`.

    A reply keeps its whole index in memory. So only the latest is held, and while tokens are
    coloured or inspected, those near the view. The others are asked for again when needed.
    """

    ALLOW_SELECT = False
    DEFAULT_CSS = CSS
    COMPONENT_CLASSES: ClassVar[set[str]] = COMPONENTS

    colouring: reactive[str | None] = reactive(None)
    """A key of `COLOURINGS`."""

    class CursorMoved(message.Message):
        """`inspected` has changed, perhaps to None because its message has gone."""

    @dataclass
    class ReplyWanted(message.Message):
        """A message on screen has only text. Answer with `give_reply`."""

        shown: Message

    @dataclass
    class Selected(message.Message):
        """Text was selected with the mouse, and is to be copied."""

        text: str

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self.streaming: Block | None = None
        self._lines = Layout([], 80)
        self._following, self._settling = True, False
        self._place = Point(0, 0), 0
        """Unless following the end, the top of the view is so many lines below a point."""
        self._selection: TextSelection | None = None
        self._cursor: Cursor | None = None
        self._aim: Cursor | None = None
        """Where the cursor goes once the tokens before it have been read."""
        self._latest: Block | None = None
        self._replies: dict[Block, bool] = {}
        """The blocks whose replies were given or asked for, and whether each is still awaited."""
        self._unshaded: dict[tuple[ReplyTokens, int, int], None] = {}
        self._shade_styles: dict[tuple[str, ...], Style] = {}
        self._frame = Region()

    @property
    def blocks(self) -> Sequence[Block]:
        return self._lines.blocks

    @property
    def reply_text(self) -> str:
        """That of the reply that is being inspected, or else of the last."""
        if self._cursor:
            return self.blocks[self._cursor.block].text
        return next((block.text for block in reversed(self.blocks) if block.is_reply), "")

    def load(self, messages: Iterable[Message]) -> None:
        """Show these messages instead, scrolled to the end."""
        self._lines = Layout(messages, self._lines.width)
        self.streaming = self._latest = self._selection = None
        self.stop_inspecting()
        self.follow()

    def put(
        self,
        messages: Sequence[Message],
        exchange: Exchange,
        reply: Reply | None = None,
        streaming_from: int | None = None,
    ) -> None:
        """Show an exchange, in its old place or at the end. A reader who scrolled up stays put."""
        span, new = self._lines.span_of(exchange), [Block(each) for each in messages]
        if self.streaming and self.streaming.message.exchange is exchange:
            self.streaming = None
        if reply is not None and new:
            self._latest, self._replies[new[-1]] = new[-1], False
            self._latest.tokens = ReplyTokens(reply, streaming_from)
            self.streaming = None if streaming_from is None else self._latest
        self._lines.splice(span, new)
        growth, (point, below) = len(new) - len(span), self._place
        if point.block >= span.stop:
            self._place = point._replace(block=point.block + growth), below
        if growth and span:
            self._selection = self._aim = None
        if (cursor := self._cursor) and cursor.block >= span.start:
            if growth or not self.blocks[cursor.block].is_reply:
                self.stop_inspecting()
            elif cursor.block in span:
                self._put_cursor(cursor)
        self._settle()

    def remove_exchanges(self, exchanges: Collection[Exchange]) -> None:
        kept = [block for block in self.blocks if block.message.exchange not in exchanges]
        self._lines.splice(range(len(self.blocks)), kept)
        self._selection = None
        self.stop_inspecting()
        self.follow()

    def stream(self, tokens: Sequence[Token]) -> None:
        """Add the next tokens of the reply that is being written."""
        if not ((block := self.streaming) and block.tokens):
            return
        block.tokens.count += len(tokens)
        changed = block.extend("".join(token.text for token in tokens))
        if span := self._lines.span_of(block.message.exchange):
            height = self._lines.wrapped(span[-1]).height
            if self._lines.height != self.virtual_size.height:
                self._settle()
            else:
                self.refresh_lines(self._lines.top(span[-1]) + changed, height - changed)
        if block.tokens.count == len(tokens):
            self._tokens_arrived(block)
        if self._following:
            self._reveal_cursor()

    def give_reply(self, shown: Message, reply: Reply | None) -> None:
        """Answer `ReplyWanted`, with None if the reply cannot be restored."""
        for block in [block for block in self._replies if block.message is shown]:
            self._replies[block], block.tokens = (
                False,
                None if reply is None else ReplyTokens(reply),
            )
            self._tokens_arrived(block)

    def _want_reply(self, block: Block) -> None:
        if block.is_reply and block not in self._replies:
            self._replies[block] = True
            self.post_message(self.ReplyWanted(block.message).set_sender(self))

    def _release_replies(self) -> None:
        kept = {self._latest, self._cursor and self.blocks[self._cursor.block]}
        if self.blocks and (self.colouring or self._cursor):
            top, height = self.scroll_offset.y, self.size.height
            first, last = (self._lines.locate(line)[0] for line in (top - height, top + 2 * height))
            kept.update(self.blocks[first : last + 1])
        for block in self._replies.keys() - kept:
            block.tokens = None
            del self._replies[block]

    # Scrolling

    def follow(self) -> None:
        """Go to the end, and stay there as text arrives."""
        self._following = True
        self._settle()

    def page(self, pages: int) -> None:
        self.scroll_to(y=self.scroll_y + pages * max(self.size.height - 1, 1))

    def scroll_to(self, x: float | None = None, y: float | None = None, **_: Any) -> None:
        """Never animated, because a line's number may change on the way."""
        super().scroll_to(x, y, animate=False, force=True)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if self.blocks and not self._settling:
            line = round(new_value)
            self._following = line >= self.max_scroll_y
            self._lines.wrapped(self._lines.locate(line)[0])
            point = self._lines.point_at(line, 0)
            self._place = point, line - self._lines.line_of(point)
            self._settle()

    def watch_colouring(self) -> None:
        self._release_replies()

    def on_resize(self) -> None:
        # One cell is kept free for the streaming cursor.
        width = min(max(self.scrollable_content_region.width - MARGIN - 1, 4), _LONGEST_LINE)
        if width != self._lines.width:
            self._lines.set_width(width)
        self._settle()
        self.call_next(self._reveal_cursor)

    def _settle(self) -> None:
        """Wrap what is in and near the view, then scroll back to the reader's place."""
        lines, (point, below), last = self._lines, self._place, len(self.blocks) - 1
        if self.size:
            self._following |= point.block > last
            if self.blocks:
                lines.wrap_around(last if self._following else point.block, 2 * self.size.height)
            self._set_height(lines.height)
            line = self.max_scroll_y if self._following else lines.line_of(point) + below
            self._settling = True
            self.scroll_target_y = self.scroll_y = line
            self._settling, self._following = False, line >= self.max_scroll_y
            self.vertical_scrollbar.position = self.scroll_y
            self.refresh(self.size.region)
        self._release_replies()

    def _set_height(self, height: int) -> None:
        """In a stream, avoid a new layout of the screen, and redrawing a thumb that stays put."""
        bar, window, old = self.vertical_scrollbar, self.size.height, self.virtual_size.height
        if not (self.show_vertical_scrollbar and min(old, height) > window):
            self.virtual_size = Size(0, height)
            return
        self.set_reactive(ScrollView.virtual_size, Size(0, height))
        at_end = self._following and bar.position == old - window
        if at_end and window**2 // height == window**2 // old:
            bar.set_reactive(ScrollBar.window_virtual_size, height)
            bar.set_reactive(ScrollBar.position, height - window)
        bar.window_virtual_size = height

    # The mouse

    def _line_and_column(self, event: events.MouseEvent) -> tuple[int, int]:
        x, y = event.screen_offset - self.content_region.offset
        return self.scroll_offset.y + y, x - MARGIN

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and self.blocks:
            self._selection = TextSelection(self._lines.point_at(*self._line_and_column(event)))
            self.capture_mouse()
            self.refresh()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._selection and self._selection.dragging:
            line, column = self._line_and_column(event)
            self._selection.reached = self._lines.point_at(line, column)
            self.scroll_to(y=max(min(self.scroll_offset.y, line), line + 1 - self.size.height))
            self.refresh()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        if not ((selection := self._selection) and selection.dragging):
            return
        selection.dragging, point = False, selection.pressed
        (line, column), block = self._line_and_column(event), self._lines.wrapped(point.block)
        beside_text = column > block.rows.column_of(point.offset) + 1
        if text := selection.text(self._lines):
            self.post_message(self.Selected(text))
        elif block.is_reply and self._lines.line_of(point) == line and not beside_text:
            self._put_cursor(Cursor(point.block, 0, point.offset))

    # The token cursor

    @property
    def inspected(self) -> Inspected | None:
        if self._cursor is None:
            return None
        block, number = self.blocks[self._cursor.block], max(self._cursor.token, 0)
        return Inspected(block.message, block.tokens, number, self._replies.get(block, False))

    def inspect(self) -> bool:
        """Put the cursor on the last reply in view. False if there is no reply."""
        if not self.blocks:
            return False
        bottom = self._lines.locate(self.scroll_offset.y + self.size.height - 1)[0]
        for index in next_reply(self._lines, bottom + 1, -1), next_reply(self._lines, bottom, 1):
            if index is not None:
                self._put_cursor(Cursor(index, 0))
                return True
        return False

    def move_cursor(self, direction: Direction) -> None:
        if self._cursor and (to := moved(self._lines, self._cursor, direction)) != self._cursor:
            self._put_cursor(to)

    def stop_inspecting(self) -> None:
        if self._cursor or self._aim:
            self._cursor = self._aim = None
            self._release_replies()
            self.refresh()
            self.post_message(self.CursorMoved().set_sender(self))

    def _tokens_arrived(self, block: Block) -> None:
        if self._cursor and self.blocks[self._cursor.block] is block:
            self._put_cursor(self._cursor)
        self.refresh()

    def _put_cursor(self, cursor: Cursor) -> None:
        self._want_reply(block := self.blocks[index := cursor.block])
        before, tokens, self._aim = self._cursor, block.tokens, None
        if tokens and tokens.count:
            last = tokens.count - 1
            number = last if cursor.token == LAST or cursor.offset else min(cursor.token, last)
            if number > tokens.read + _WITHIN_REACH:
                self._aim = cursor
                self.run_worker(partial(self._reach, tokens, cursor))  # type: ignore[arg-type]
                if cursor is not before:
                    return
                number = 0  # The tokens are new, so the cursor waits at the first.
            elif cursor.offset is not None:
                number = tokens.number_at(cursor.offset)
            cursor = Cursor(index, number)
        self._cursor = cursor
        if tokens and before and before.block == index and 0 <= before.token < tokens.read:
            for span in map(tokens.word_span, (before.token, cursor.token)):
                first, last = (self._lines.line_of(Point(index, offset)) for offset in span)
                self.refresh_lines(first, last - first + 1)
        else:
            self.refresh()
        self._reveal_cursor()
        self.post_message(self.CursorMoved().set_sender(self))

    async def _reach(self, tokens: ReplyTokens, aim: Cursor) -> None:
        await in_thread(tokens.token, tokens.count - 1)
        if self._aim is aim:
            self._put_cursor(aim)

    def _reveal_cursor(self) -> None:
        if self._cursor is None or not self.size:
            return
        index, number, _ = self._cursor
        tokens = self.blocks[index].tokens
        offset = tokens.word_span(number)[0] if tokens and tokens.count else 0
        self._lines.wrap_around(index, self.size.height)
        if self._lines.height != self.virtual_size.height:
            self._settle()
        line = self._lines.line_of(Point(index, offset))
        # A line is left above for the heading, and one below for the legend.
        self.scroll_to(y=max(min(self.scroll_offset.y, line - 1), line + 2 - self.size.height))

    # Drawing

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._shade_styles.clear()

    def _style(self, *shades: str) -> Style:
        if shades not in self._shade_styles:
            names = [f"transcript--{shade}" for shade in shades]
            # The visual style blends the colours, but leaves out `reverse`.
            text_styles = (self.get_component_styles(name).text_style for name in names)
            self._shade_styles[shades] = sum(text_styles, self.get_visual_style(*names).rich_style)
        return self._shade_styles[shades]

    def render_lines(self, crop: Region) -> list[Strip]:
        # Looked up once a frame, because each look-up searches the screen's map of widgets.
        self._frame = self.scrollable_content_region.size.region.translate(self.scroll_offset)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line, segments = self._frame.y + y, []
        if y == self._frame.height - 1 and self.colouring:
            title, legend, _ = COLOURINGS[self.colouring]
            for shade, words in ({"label": f"{title}:"} | legend).items():
                segments += [Segment(words, self._style(shade)), Segment(" ", self._style())]
        elif line < self._lines.height:
            index, below = self._lines.locate(line)
            segments = self._painter(index).line(below)
        return Strip(segments).adjust_cell_length(self._frame.width, self._style())

    def _painter(self, index: int) -> Painter:
        block = self._lines.wrapped(index)
        if self.colouring or self._cursor:
            self._want_reply(block)
        cursor = self._cursor.token if self._cursor and self._cursor.block == index else None
        selected = self._selection.span_in(index) if self._selection else (0, 0)
        if cursor is not None and not block.token_count:
            selected = 0, sys.maxsize
        colouring, streaming = COLOURINGS.get(self.colouring or ""), block is self.streaming
        number = self._lines.speakers.get(block.message.speaker, 0) % SPEAKER_COLOURS
        name = f"speaker-{number}" if block.is_reply else f"{block.message.role}-name"
        return Painter(
            block, name, self._style, colouring, cursor, selected, streaming, self._want_shades
        )

    def _want_shades(self, tokens: ReplyTokens, start: int, stop: int) -> None:
        if not self._unshaded:
            self.run_worker(self._shade)  # type: ignore[arg-type]
        self._unshaded[tokens, start, stop] = None

    async def _shade(self) -> None:
        """A shade can take a whole distribution. Drawing asks again for any that are left."""
        deadline, colouring = time.monotonic() + _SHADING_SECONDS, self.colouring
        for tokens, start, stop in list(self._unshaded):
            if colouring and time.monotonic() < deadline:
                await in_thread(tokens.shade, COLOURINGS[colouring], start, stop)
        self._unshaded = {}
        self.refresh()
