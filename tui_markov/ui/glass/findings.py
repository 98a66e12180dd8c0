"""The facts about one token that take time to work out."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tui_markov import Reply, Token
    from tui_markov.replies.token import Candidate, Rung
    from tui_markov.ui.transcript import Entry

_MOST_CANDIDATES = 50


class Findings(NamedTuple):
    """What the inspector shows about one token."""

    entry: Entry
    reply: Reply
    number: int
    token: Token
    candidates: list[Candidate]
    rungs: list[Rung]
    surprise: float

    @property
    def drawn(self) -> int:
        return next(n for n, each in enumerate(self.candidates) if each.drawn)


def look_up(entry: Entry, number: int) -> Findings | None:
    """None if the entry has no such token. This blocks."""
    if entry.reply is None or number >= entry.token_count:
        return None
    token = entry.token(number)
    facts = token.candidates(_MOST_CANDIDATES), token.ladder(), token.surprise
    return Findings(entry, entry.reply, number, token, *facts)
