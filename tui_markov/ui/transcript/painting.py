"""Turn one line of a block into styled segments. Each shade is a component class of the CSS."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from tui_markov.ui.transcript.layout import Block
from tui_markov.ui.transcript.tokens import Colouring, ReplyTokens
from tui_markov.ui.transcript.wrapping import visible

CSS = """
Transcript {
    height: 1fr;
    padding: 0 0 0 1;
    background: $background;
    color: $foreground;
    overflow: hidden auto;
    scrollbar-size-vertical: 1;
    scrollbar-gutter: stable;
    scrollbar-background: $background;

    & > .transcript--user-name { color: $text-accent; }
    & > .transcript--speaker-0 { color: $text-primary; }
    & > .transcript--speaker-1 { color: $text-success; }
    & > .transcript--speaker-2 { color: $text-error; }
    & > .transcript--speaker-3 { color: lightseagreen; }
    & > .transcript--speaker-4 { color: mediumorchid; }
    & > .transcript--speaker-5 { color: $text-warning; }
    & > .transcript--speaker-6 { color: $text-secondary; }
    & > .transcript--note-name { color: $text-secondary; }
    & > .transcript--user-text, & > .transcript--assistant-text { color: $foreground; }
    & > .transcript--note-text { color: $foreground 70%; }
    & > .transcript--label { color: $foreground 55%; }

    & > .transcript--run-0 { color: $text-primary; background: $primary 15%; }
    & > .transcript--run-1 {
        color: $text-warning; background: $warning 15%; text-style: underline;
    }
    & > .transcript--run-2 { color: $text-success; background: $success 15%; text-style: bold; }
    & > .transcript--run-3 {
        color: $text-error; background: $error 15%; text-style: bold underline;
    }

    & > .transcript--level-0 { color: $foreground 75%; }
    & > .transcript--level-1 { color: $text-success; text-style: bold; }
    & > .transcript--level-2 {
        color: $text-warning; background: $warning 12%; text-style: underline;
    }
    & > .transcript--level-3 {
        color: $text-error; background: $error 20%; text-style: bold underline;
    }

    & > .transcript--cursor {
        color: $text-accent; background: $background; text-style: bold reverse;
    }
    & > .transcript--selection { color: $foreground; background: $primary 45%; }
    &:nocolor > .transcript--selection, &:ansi > .transcript--selection {
        background: $background; text-style: reverse;
    }
}
"""
COMPONENTS = set(re.findall(r"transcript--[\w-]+", CSS))
SPEAKER_COLOURS = sum("--speaker-" in name for name in COMPONENTS)
MARGIN = 2
"""Cells before the text, for the bar that shows whose it is."""
_BARS = {"user": "┃ ", "assistant": "│ ", "note": "  "}


@dataclass
class Painter:
    """What is to be marked in one block."""

    block: Block
    name_shade: str
    style: Callable[..., Style]
    """Gives the style of shades from the stylesheet, laid over each other."""
    colouring: Colouring | None
    cursor: int | None
    selection: tuple[int, int]
    streaming: bool
    want: Callable[[ReplyTokens, int, int], None]
    """Asks for the tokens and shades of a span, which is drawn without them for now."""

    def line(self, number: int) -> list[Segment]:
        row = number - self.block.head
        below = row - len(self.block.rows)
        if below >= len(self.block.foot):
            return []
        bar = Segment(_BARS[self.block.message.role], self.style(self.name_shade))
        if row < 0:
            return [bar, *self._heading()]
        if below >= 0:
            return [bar, Segment(self.block.foot[below], self.style("label"))]
        return [bar, *self._row(row)]

    def _heading(self) -> Iterator[Segment]:
        name, width = self.block.speaker, self.block.rows.width
        if cell_len(name) > width:
            name = set_cell_size(name, width - 1) + "…"
        yield Segment(name, self.style(self.name_shade) + Style(bold=True))
        if not self.block.foot:
            yield Segment(f"  {self.block.label}", self.style("label"))

    def _row(self, row: int) -> Iterator[Segment]:
        rows = self.block.rows
        start, last = rows.starts[row], row == len(rows) - 1
        # The last row has a cell to spare, like the line break of the others, for a cursor.
        glyphs = list(rows.texts[row] + "\n" * last)
        shades: list[tuple[str, ...]] = [(f"{self.block.message.role}-text",)] * len(glyphs)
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
            yield Segment("▌", self.style(self.name_shade))

    def _marks(self, start: int, stop: int) -> Iterator[tuple[int, int, str]]:
        """Spans of the text and their shades, the lowest first."""
        tokens = self.block.tokens
        if tokens and self.colouring:
            title, numbers = self.colouring.title, tokens.read_between(start, stop)
            if not (
                tokens.has_read(stop - 1) and all((title, n) in tokens.shades for n in numbers)
            ):
                self.want(tokens, start, stop)
            for number in numbers:
                first, end = tokens.word_span(number)
                if first < stop and (shade := tokens.shades.get((title, number))):
                    joined = shade == tokens.shades.get((title, number - 1))
                    yield first - (joined and tokens.token(number).text[:1] == " "), end, shade
        if tokens and self.cursor is not None and 0 <= self.cursor < tokens.count:
            first, end = tokens.word_span(self.cursor)
            yield first, max(end, first + 1), "cursor"
        yield *self.selection, "selection"
