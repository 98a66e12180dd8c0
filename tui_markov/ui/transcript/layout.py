"""Which line of the transcript shows what. Only messages that come near the screen are wrapped.

The others have a guessed height, so a line's number may change as its neighbours are wrapped.
A `Point` names a place in the text instead, and stays true.
"""

import sys
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from rich.cells import cell_len

from tui_markov.history import Exchange, Message
from tui_markov.text import one_line, printable
from tui_markov.ui.transcript.tokens import ReplyTokens
from tui_markov.ui.transcript.wrapping import Rows

_JOINT = " · "


class Point(NamedTuple):
    """A character of one block's text."""

    block: int
    offset: int


class Block:
    """A message's lines: a heading, the text, the label if it does not fit above, and a gap."""

    rows = Rows("", 0)
    tokens: ReplyTokens | None = None

    def __init__(self, message: Message) -> None:
        self.message, self.is_reply = message, message.role == "assistant"
        self._pieces = [message.text]

    @property
    def text(self) -> str:
        # Streamed pieces are joined only on demand, so a long reply is not copied at each token.
        self._pieces = ["".join(self._pieces)]
        return self._pieces[0]

    @property
    def token_count(self) -> int:
        return self.tokens.count if self.tokens else 0

    @property
    def height(self) -> int:
        return self.head + len(self.rows) + len(self.foot) + 1

    def extend(self, text: str) -> int:
        """Add text, and return the first line that changed."""
        self._pieces.append(text)
        return self.head + self.rows.extend(printable(text)) if self.rows.width else 0

    def wrap(self, width: int, rows: Rows | None = None) -> None:
        self.rows = rows or Rows(printable(self.text), width)
        self.speaker, self.label = one_line(self.message.speaker), one_line(self.message.label)
        self.head = 1 if self.speaker else 0
        self.foot: list[str] = []
        if self.label and not (self.head and cell_len(f"{self.speaker}  {self.label}") <= width):
            for part in self.label.split(_JOINT):
                if self.foot and cell_len(self.foot[-1] + _JOINT + part) <= width:
                    self.foot[-1] += _JOINT + part
                else:
                    self.foot.append(part)


class Layout:
    """The transcript's blocks as lines of one width."""

    def __init__(self, messages: Iterable[Message], width: int) -> None:
        self.blocks = [Block(message) for message in messages]
        self.speakers: dict[str, int] = {}
        """A number for each who has replied, in the order of their first reply."""
        self._meet(self.blocks)
        self.set_width(width)

    def _meet(self, blocks: Iterable[Block]) -> None:
        for block in filter(attrgetter("is_reply"), blocks):
            self.speakers.setdefault(block.message.speaker, len(self.speakers))

    def set_width(self, width: int) -> None:
        self.width, self._tops = width, [0]
        self._heights = [self._guess(block) for block in self.blocks]

    def _guess(self, block: Block) -> int:
        return 3 + len(block.message.text) // self.width + block.message.text.count("\n")

    def span_of(self, exchange: Exchange) -> range:
        """Where an exchange's blocks are, or else the end. Most changes are near the end."""
        for last in range(len(self.blocks) - 1, -1, -1):
            if self.blocks[last].message.exchange is exchange:
                first = last
                while first and self.blocks[first - 1].message.exchange is exchange:
                    first -= 1
                return range(first, last + 1)
        return range(len(self.blocks), len(self.blocks))

    def splice(self, span: range, new: Sequence[Block]) -> None:
        """Put blocks in the place of others. A text that is the same is not wrapped again."""
        for old, block in zip(self.blocks[span.start : span.stop], new, strict=False):
            if old.rows.width == self.width and old.text == block.text:
                block.wrap(self.width, old.rows)
        self._meet(new)
        self.blocks[span.start : span.stop] = new
        self._heights[span.start : span.stop] = map(self._guess, new)
        del self._tops[span.start + 1 :]

    def wrapped(self, index: int) -> Block:
        if (block := self.blocks[index]).rows.width != self.width:
            block.wrap(self.width)
        if self._heights[index] != block.height:
            self._heights[index] = block.height
            del self._tops[index + 1 :]
        return block

    def wrap_around(self, index: int, lines: int) -> None:
        """Make the heights exact for so many lines before and after a block."""
        self.wrapped(index)
        for neighbours in range(index - 1, -1, -1), range(index + 1, len(self.blocks)):
            left = lines
            for neighbour in neighbours:
                if (left := left - self.wrapped(neighbour).height) <= 0:
                    break

    def top(self, index: int) -> int:
        known = len(self._tops) - 1
        if known < len(self._heights):
            self._tops[known:] = accumulate(self._heights[known:], initial=self._tops[known])
        return self._tops[index]

    @property
    def height(self) -> int:
        return self.top(len(self.blocks))

    def locate(self, line: int) -> tuple[int, int]:
        """The nearest block to a line, and how far below that block's top the line is."""
        index = bisect_right(self._tops, min(max(line, 0), self.height - 1)) - 1
        return index, line - self._tops[index]

    def point_at(self, line: int, column: int) -> Point:
        index, below = self.locate(line)
        block = self.wrapped(index)
        return Point(index, block.rows.offset_at(below - block.head, column))

    def line_of(self, point: Point) -> int:
        block = self.wrapped(point.block)
        return self.top(point.block) + block.head + block.rows.row_of(point.offset)


class TextSelection:
    """The text that the mouse is dragged over."""

    def __init__(self, pressed: Point) -> None:
        self.pressed = self.reached = pressed
        self.dragging = True

    def text(self, layout: Layout) -> str:
        """As it was written, with a blank line between messages."""
        start, stop = sorted([self.pressed, self.reached])
        texts = [printable(block.text) for block in layout.blocks[start.block : stop.block + 1]]
        texts[-1] = texts[-1][: stop.offset]
        texts[0] = texts[0][start.offset :]
        return "\n\n".join(filter(None, texts))

    def span_in(self, index: int) -> tuple[int, int]:
        start, stop = sorted([self.pressed, self.reached])
        if not start.block <= index <= stop.block:
            return 0, 0
        first = start.offset if index == start.block else 0
        return first, stop.offset if index == stop.block else sys.maxsize
