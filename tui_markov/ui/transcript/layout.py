"""Which line of the transcript shows what. Only entries that come near the screen are wrapped.

The others have a guessed height, so a line's number may change as its neighbours are wrapped.
A `Spot` names a place in the text instead, and stays true.
"""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len

from tui_markov.text import one_line, printable
from tui_markov.ui.transcript.entry import Entry
from tui_markov.ui.transcript.wrapping import Rows

_JOINT = " · "


class Spot(NamedTuple):
    """A place in the text of one entry."""

    entry: int
    offset: int


class Block:
    """An entry's lines: a heading, the text, the label if it does not fit above, and a gap."""

    def __init__(self, entry: Entry, width: int, rows: Rows | None = None) -> None:
        self.rows = rows or Rows(printable(entry.text), width)
        self.who, self.label = one_line(entry.who), one_line(entry.label)
        self.head = 1 if self.who else 0
        self.foot: list[str] = []
        if self.label and not (self.who and cell_len(f"{self.who}  {self.label}") <= width):
            for part in self.label.split(_JOINT):
                if self.foot and cell_len(self.foot[-1] + _JOINT + part) <= width:
                    self.foot[-1] += _JOINT + part
                else:
                    self.foot.append(part)

    @property
    def height(self) -> int:
        return self.head + len(self.rows) + len(self.foot) + 1


class Layout:
    """The transcript's entries as lines of one width."""

    def __init__(self, entries: Iterable[Entry], width: int) -> None:
        self.entries = list(entries)
        self.set_width(width)

    def set_width(self, width: int) -> None:
        self.width = width
        self._blocks: dict[Entry, Block] = {}
        self._heights = [self._guess(entry) for entry in self.entries]
        self._tops = [0]

    def _guess(self, entry: Entry) -> int:
        return 3 + len(entry.text) // self.width + entry.text.count("\n")

    def index(self, entry: Entry) -> int | None:
        """Looks from the end, where nearly every change is."""
        last_first = range(len(self.entries) - 1, -1, -1)
        return next((index for index in last_first if self.entries[index] is entry), None)

    def splice(self, index: int, count: int, *new: Entry) -> None:
        """Put entries in the place of `count` others."""
        for entry in self.entries[index : index + count]:
            block = self._blocks.pop(entry, None)
            if block and new and new[-1].text == entry.text:  # A long text is not wrapped again.
                self._blocks[new[-1]] = Block(new[-1], self.width, block.rows)
        self.entries[index : index + count] = new
        self._heights[index : index + count] = map(self._guess, new)
        del self._tops[index + 1 :]

    def extend(self, index: int, text: str) -> int:
        """Note text added to an entry, and return the first of its lines that changed."""
        block = self._blocks.get(self.entries[index])
        return block.head + block.rows.extend(printable(text)) if block else 0

    def block(self, index: int) -> Block:
        entry = self.entries[index]
        if (block := self._blocks.get(entry)) is None:
            block = self._blocks[entry] = Block(entry, self.width)
        if self._heights[index] != block.height:
            self._heights[index] = block.height
            del self._tops[index + 1 :]
        return block

    def wrap_around(self, index: int, lines: int) -> None:
        """Make the heights exact for so many lines before and after an entry."""
        self.block(index)
        for neighbours in range(index - 1, -1, -1), range(index + 1, len(self.entries)):
            left = lines
            for neighbour in neighbours:
                if (left := left - self.block(neighbour).height) <= 0:
                    break

    def top(self, index: int) -> int:
        known = len(self._tops) - 1
        if known < len(self._heights):
            self._tops[known:] = accumulate(self._heights[known:], initial=self._tops[known])
        return self._tops[index]

    @property
    def height(self) -> int:
        return self.top(len(self.entries))

    def locate(self, line: int) -> tuple[int, int]:
        """The nearest entry to a line, and how far below that entry's top the line is."""
        index = bisect_right(self._tops, min(max(line, 0), self.height - 1)) - 1
        return index, line - self._tops[index]

    def spot_at(self, line: int, column: int) -> Spot:
        index, below = self.locate(line)
        block = self.block(index)
        return Spot(index, block.rows.offset_at(below - block.head, column))

    def line_of(self, spot: Spot) -> int:
        block = self.block(spot.entry)
        return self.top(spot.entry) + block.head + block.rows.row_of(spot.offset)

    def text_between(self, start: Spot, stop: Spot) -> str:
        """The text as it was written, with a blank line between entries."""
        texts = [printable(entry.text) for entry in self.entries[start.entry : stop.entry + 1]]
        texts[-1] = texts[-1][: stop.offset]
        texts[0] = texts[0][start.offset :]
        return "\n\n".join(filter(None, texts))
