"""Where the arrow keys take the token cursor, within a reply and from one reply to the next."""

from typing import Literal, NamedTuple

from tui_markov.ui.transcript.layout import Layout

Direction = Literal["left", "right", "up", "down", "home", "end"]

LAST = -1


class Cursor(NamedTuple):
    """The token of the transcript that is being inspected."""

    block: int
    token: int
    """`LAST` stands for the last token of a reply that has not been restored yet."""
    offset: int | None = None
    """Where such a reply was clicked, which tells the token once it is restored."""


def moved(layout: Layout, cursor: Cursor, direction: Direction) -> Cursor:
    count = layout.blocks[cursor.block].token_count
    step = -1 if direction in ("left", "up") else 1
    if direction in ("home", "end"):
        return Cursor(cursor.block, 0 if direction == "home" else LAST)
    if count:
        sideways = direction in ("left", "right")
        token = cursor.token + step if sideways else _on_next_row(layout, cursor, step)
        if 0 <= token < count:
            return Cursor(cursor.block, token)
    other = next_reply(layout, cursor.block, step)
    return cursor if other is None else Cursor(other, LAST if step < 0 else 0)


def next_reply(layout: Layout, index: int, step: int) -> int | None:
    others = range(index + step, len(layout.blocks) if step > 0 else -1, step)
    return next((other for other in others if layout.blocks[other].is_reply), None)


def _on_next_row(layout: Layout, cursor: Cursor, step: int) -> int:
    """The token nearest to the cursor's column on the next row that has one, or else -1."""
    tokens, rows = (block := layout.wrapped(cursor.block)).tokens, block.rows
    assert tokens
    start = tokens.word_span(cursor.token)[0]
    column = rows.column_of(start)
    for row in range(rows.row_of(start) + step, len(rows) if step > 0 else -1, step):
        last = rows.starts[row] + len(rows.texts[row].rstrip()) - 1
        token = tokens.number_at(min(rows.offset_at(row, column), last))
        if token != cursor.token and rows.row_of(tokens.word_span(token)[0]) == row:
            return token
    return -1
