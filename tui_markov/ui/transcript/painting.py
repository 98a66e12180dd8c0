"""Turn one line of an entry into styled segments."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from tui_markov.ui.transcript.colouring import Colouring
from tui_markov.ui.transcript.entry import Entry
from tui_markov.ui.transcript.layout import Block
from tui_markov.ui.transcript.wrapping import visible

_BARS = {"user": "┃ ", "bot": "│ ", "note": "  "}


@dataclass
class Painter:
    """What is to be marked in one entry."""

    entry: Entry
    block: Block
    style: Callable[..., Style]
    """Gives the style of shades from the stylesheet, laid over each other."""
    colouring: Colouring | None
    cursor: int | None
    selection: tuple[int, int]
    streaming: bool
    want: Callable[[Entry, int, int], None]
    """Asks for the tokens and shades of a span, which is drawn without them for now."""

    def line(self, number: int) -> list[Segment]:
        row = number - self.block.head
        below = row - len(self.block.rows)
        if below >= len(self.block.foot):
            return []
        bar = Segment(_BARS[self.entry.role], self.style(f"{self.entry.role}-name"))
        if row < 0:
            return [bar, *self._heading()]
        if below >= 0:
            return [bar, Segment(self.block.foot[below], self.style("label"))]
        return [bar, *self._row(row)]

    def _heading(self) -> Iterator[Segment]:
        who, width = self.block.who, self.block.rows.width
        if cell_len(who) > width:
            who = set_cell_size(who, width - 1) + "…"
        yield Segment(who, self.style(f"{self.entry.role}-name") + Style(bold=True))
        if not self.block.foot:
            yield Segment(f"  {self.block.label}", self.style("label"))

    def _row(self, row: int) -> Iterator[Segment]:
        rows = self.block.rows
        start, last = rows.starts[row], row == len(rows) - 1
        # The last row has a cell to spare, like the line break of the others, for a cursor.
        glyphs = list(rows.texts[row] + "\n" * last)
        shades: list[tuple[str, ...]] = [(f"{self.entry.role}-text",)] * len(glyphs)
        for first, stop, shade in self._marks(start, start + len(glyphs)):
            for at in range(max(first - start, 0), min(stop - start, len(glyphs))):
                shades[at] += (shade,)
                if shade == "cursor" and glyphs[at] == "\n":
                    glyphs[at] = "↵"
        if indent := rows.indent(row):
            yield Segment(" " * indent, self.style())
        for shade_names, run in groupby(zip(shades, glyphs, strict=True), lambda pair: pair[0]):
            yield Segment(visible("".join(glyph for _, glyph in run)), self.style(*shade_names))
        if last and self.streaming:
            yield Segment("▌", self.style("bot-name"))

    def _marks(self, start: int, stop: int) -> Iterator[tuple[int, int, str]]:
        """Spans of the text and their shades, the lowest first."""
        entry = self.entry
        if self.colouring and entry.token_count:
            indexes = entry.read_between(start, stop)
            if not entry.has_read(stop - 1) or (
                self.colouring and None in map(self._shade, indexes)
            ):
                self.want(entry, start, stop)
            for index in indexes:
                if entry.word_span(index)[0] < stop:
                    yield from self._token_marks(index)
        if self.cursor is not None and 0 <= self.cursor < entry.token_count:
            first, end = entry.word_span(self.cursor)
            yield first, max(end, first + 1), "cursor"
        yield *self.selection, "selection"

    def _shade(self, index: int) -> str | None:
        return self.entry.shades.get((self.colouring.title, index)) if self.colouring else None

    def _token_marks(self, index: int) -> Iterator[tuple[int, int, str]]:
        entry, token = self.entry, self.entry.token(index)
        start, stop = entry.word_span(index)
        if shade := self._shade(index):
            joined = shade == self._shade(index - 1)
            yield start - (1 if joined and token.text[:1] == " " else 0), stop, shade
